# `spasmager demo`.

# Discord's code for this language.
demo-locale = en-GB
demo-terminal =
    Spasmager is ready on a simulated Discord: { $url }
    You are three players and an onlooker. Switch between them at the top of the page.
    Ctrl+C stops the demo, and nothing is saved.
demo-welcome =
    👋 **This is the real bot, and you play everyone.** You are { $host } now: tap **Start** above. Then tap a notification, or the yellow button, to be whoever is called.
    -# { $host } manages the server, and { $onlooker } looks on. Time stands still until you tap ⏩. Type `/` for the commands.

demo-dms = ✉️ DMs
demo-wait = ⏩ { $hours } h
demo-turn = Go on as { $name } →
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
