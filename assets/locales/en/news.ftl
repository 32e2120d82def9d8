# The first lines of notifications. With a mention and the game's title, each must fit 100 characters.

game-title = Game { $number }
game-title-with = Game { $number } with { $others }
ask-roll = roll
ask-move = choose a move
ask-perform = perform
ask-judge = judge { $performer }
news-asked = { $who }, your turn to { $ask }
news-reminder = ⏰ { $who }, we're waiting for you to { $ask }
news-graded-and-asked-read = { $who }, you get **{ $grade }**. Your turn to { $ask }
news-graded-and-asked-picked = { $who }, { $judge } gives you **{ $grade }**. Your turn to { $ask }
news-graded-read = { $who }, { $judge } reads out your grade: **{ $grade }**
news-graded-picked = { $who }, { $judge } gives you **{ $grade }**
news-judge = { $reminder ->
        [1] ⏰ { $performer } is waiting for your grade
       *[0] ⚖️ Your turn to judge { $performer }
    }
news-hand = 🃏 You're in, and these are your grade cards
news-nudge = { $who }, there are { $players } of you, so you can tap Start
news-invitation = { $who }, { $by } offers you { $holder }'s seat
news-won = 🏆 { $who } wins { $game }! The diploma is ready.
news-stopped = ⏹️ { $who } has stopped { $game }, so nobody wins.
news-closed = ⏹️ { $game } has closed without a winner.
news-rematch = 🔁 { $who } has called for a rematch! Are you in for { $game }?
news-no-channel = ⚠️ I can no longer post in { $game }, and need your help.
news-digest = { $count ->
        [one] 😂 The answer of the day
       *[other] 😂 The answers of the day
    }
news-lost = There is news for { $who }
new-laughs = { $count ->
        [one] 😂 Your answers got 1 new laugh.
       *[other] 😂 Your answers got { $count } new laughs.
    }
news-graded-and-asked-top = { $who }, you get **{ $grade }**. Your turn to { $ask }
news-graded-top = { $who }, the top card gives you **{ $grade }**
news-digest-waiting = ⏳ The game is still waiting for { $who }
news-digest-card = 🎭 Here's a card for you to try
news-digest-channel = 😂 Today at Spasmager with { $players }
news-following = 👀 You're following, and the best of it comes here
news-rematch-follower = 🔁 The game that you follow goes on with a rematch: { $game }.
news-away = 🌴 { $who }, the game goes on without you for now
news-host = 🎩 { $who }, you're the host now
news-stuck = ⏳ { $who }, you don't have to wait any longer
news-waits = ⏸️ { $who }, the game waits until someone is back
news-away-waits = 🌴 { $who }, the game is waiting for you to come back
news-paused = ⏸️ { $who }, the game is paused, and so is your clock
news-removed = 🚪 { $who }, you have been removed from the game
