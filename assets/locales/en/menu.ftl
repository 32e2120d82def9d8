# The menu, the lobby's settings, following a game, and the digest.

button-menu = ☰ Menu
menu-more = More…
menu-away = 🌴 I'm away for a while
menu-board = Post the board again
menu-hand = My hand
menu-leave = Leave the game…
menu-pause = Pause the game
menu-recap = What did I miss?
menu-resume = Resume
menu-stop = Stop the game…
menu-offer = Offer someone a seat…
menu-remove = Remove a player…
menu-rule = Look up a rule
menu-rehearsal = My rehearsed card
menu-notifications = My notifications
menu-moves-auto = Let the bot choose my moves
menu-moves-ask = Choose my own moves again
menu-channel-digest = { $wanted ->
        [1] Show the day's best in the channel
       *[0] Keep the answers in the thread
    }
done-channel-digest = { $allowed ->
        [1] The channel gets the best answers once a day.
       *[0] The channel gets no more answers from this game.
    }
whose-seat-offer = Whose seat do you want to offer?
whose-seat-remove = Who is to be removed?
offer-to-whom = Who should be offered the seat?
hello = 👋 I'm Spasmager, a party game where you race to the middle, answer silly cards, and get graded by your friends.
button-new = 🎲 New game
button-second-table = Open a second table
may-not-open-here = The server doesn't let you open a game in this channel. Type `/spasmager new` in one where you can write.
button-change-game = Change the game
setup-title = ### How do you want to play?
setup-variant-1 = Variant 1: the top card decides
setup-variant-2 = Variant 2: a friend picks your grade
setup-pace-days = Over days: a tap when it suits you
setup-pace-live = Live: all at once, 5 minutes a turn
setup-pace-together = We're together: live, aloud and no pings
setup-secrets-on = Players may slip in secret cards
setup-secrets-off = No secret cards
setup-limit = { $hours ->
        [none] No time limit
       *[other] { $hours } hours to answer
    }
setup-channel-on = Show the day's best in this channel
setup-channel-off = Keep the answers in the thread
button-follow = 👀 Follow
button-unfollow = Stop following
follow-seated = You have a seat, so you'll hear from this game anyway.
follow-no-dms = Your DMs are closed to me, so you don't follow the game. Allow direct messages in this server's Privacy Settings, and tap **Follow** again.
done-follow-sent = 👀 You follow { $game } and its rematches. Once a day at most, I'll DM you the best answers and a card to try, and I'll tell you how it ends.
done-follow-later = 👀 You follow { $game }. Discord has me wait with new DMs, so the first comes later. If yours turn out to be closed, you stop following.
done-follow-off = 👀 You follow { $game }, but you have turned the daily DM off. Turn it on under **My notifications** to hear from it.
done-unfollow = You no longer follow { $game }.
digest-open-card = 🎭 Have a go at this one: **{ $card }**
button-next-step = ✍️ What's next for me?
nothing-next = You're all caught up.
digest-same-card = { $cards ->
        [one] 🙋 What would you have said?
       *[other] 🙋 Your go at that last card?
    }
