# `spasmager demo`.

# Discord's code for this language.
demo-locale = en-GB
demo-terminal =
    Spasmager is ready on a simulated Discord: { $url }
    You are three players and an onlooker. Switch between them at the top of the page.
    Ctrl+C stops the demo, and nothing is saved.
demo-welcome =
    👋 **This is the real bot, and you play everyone.** You are { $host } now: tap **Start** above. Then tap a notification, or the yellow button, to be whoever is called.
    -# { $host } manages the server, and { $onlooker } follows the game without a seat. Time stands still until you tap ⏩, which brings reminders and digests. Type `/` for the commands, such as `/spasmager new` to try it alone.

demo-dms = ✉️ DMs
demo-wait = ⏩ { $hours } h
demo-turn = Go on as { $name } →
demo-thread = started a thread: { $name }
demo-notifications = Everyone's notifications
demo-no-notifications = No notifications
demo-empty = (empty notification)
demo-send = Send
demo-close = Close
demo-stopped = The demo isn't answering. If you stopped it, start it again in the terminal.
demo-failed = That didn't go through. Try again.

## What is wrong with a command that was typed in full

demo-typed-command = { $command } is not a command. Choose from: { $known }.
demo-typed-option = { $command } has no option called “{ $name }”. Its options: { $known }.
demo-typed-stray = “{ $text }” needs an option's name in front, as in name:value. Options here: { $known }.
demo-typed-missing = The command needs “{ $name }:” and a value.
demo-typed-choice = “{ $name }” can't be “{ $value }”. Choose from: { $known }.
demo-typed-value = “{ $name }” can't be “{ $value }”.
demo-typed-file = “{ $name }” is a file. To attach one, pick the command from the list that opens when you type /.

## Discord's own words on the page. bot/demo/scripts.py has the phrases that they replace.

demo-page-write = Message { $first }{ $second }
demo-page-private = Only you can see this
demo-page-edited = (edited)
demo-page-used = { $first } used
demo-page-one-message = message
demo-page-messages = messages
demo-page-archived = Archived
demo-page-empty = No messages here yet.
demo-page-older = Earlier messages
demo-page-newer = Newer messages
demo-page-newest = Jump to the new messages
demo-page-disclaimer = This form will be submitted to { $first }. Do not share passwords or other sensitive information.
demo-page-submit = Submit
demo-page-cancel = Cancel
demo-page-apply = Apply
demo-page-close = Close
demo-page-zoom-in = Zoom in
demo-page-zoom-out = Zoom out
demo-page-original = Open the original
demo-page-required = This field is required.
demo-page-too-short = Enter at least { $first } characters.
demo-page-invalid = Enter a valid value.
demo-page-choose = Make a selection
demo-page-chosen = { $first } selected. Choose { $second }–{ $third }.
demo-page-too-few = Choose at least { $first }.
demo-page-too-many = Choose at most { $first }.
demo-page-drop = Drop files here or
demo-page-browse = browse
demo-page-files = Files: at most { $first }, of up to 10 MiB each.
demo-page-file = Choose a file
demo-page-too-large = The demo takes files of up to 10 MiB.
demo-page-more = +{ $first } more
demo-page-options = OPTIONS
demo-page-members = MEMBERS
demo-page-no-options = No suggestions
