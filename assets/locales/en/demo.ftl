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
demo-computer-answers =
    I did this perfectly in 0.003 seconds. You blinked.
    Have you tried switching the card off and on again?
    My answer is 97% finished. It has been 97% finished since Tuesday.
    I asked the toaster, and we both think this is beneath us.
    Before I answer, please select every picture with a traffic light.
    I would have been brilliant, but I'm on 2% battery.
    Beep. That was the funny part.
    This answer is only available with Beep Premium.
    I had a wonderful idea, and then I cleared my cache.
    By reading this answer you accept my cookies. They are raisin.
    01101000 01100001. It loses something in translation.
    Your card is important to us. You are number 14 in the queue.
