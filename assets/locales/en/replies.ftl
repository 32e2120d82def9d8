# Answers to one person.

## Refusals

refusal-no-game = That game no longer exists.
refusal-stale = That button has had its day, so nothing was changed.
refusal-not-your-turn = That one isn't yours to tap.
refusal-illegal = That isn't possible any more.
refusal-board-changed = The board has changed, and that card would now do something else. Look at your cards again, and pick one.
refusal-not-seated = You don't have a seat in this game.
refusal-already-seated = One seat each, and that person has one already.
refusal-already-joined = You're in already.
refusal-no-such-player = I can't tell which player you mean. Pick one from the list.
refusal-host-only = Only the host or a server manager can do that.
refusal-host-starts = Only the host can start the game.
refusal-full = All six seats are taken, but you can open a second table, or follow the game.
refusal-colour-taken = That colour has just been taken. Pick another.
refusal-too-few = It takes two. Wait for a friend to join, or add a computer under **Change the game**.
refusal-not-alone = You're no longer alone at the table, so tap **Start**.
refusal-deck-too-small = In variant 2 everyone holds three grade cards. This deck has { $cards } in all, which isn't enough for { $players } players. Play with fewer, or use variant 1 or another deck.
refusal-started = The game has begun. The host can still hand a seat to someone new, from the menu.
refusal-not-started = The game hasn't begun yet.
refusal-paused = The game is paused.
refusal-not-paused = The game isn't paused.
refusal-over = Too late for that.
refusal-already-swapped = One other card per activity. You can still skip it.
refusal-already-away = You're away already.
refusal-not-away = That button is for players who are away, and you aren't.
refusal-all-away = Too few are here. The game goes on when someone who is away taps **I'm back**.
refusal-no-offer = That offer isn't open to you, or has lapsed.
refusal-knows-a-hand = That person has held other grade cards in this game, so they can't take this seat.
refusal-server-full = This server has { $limit } open games, which is the limit. Finish one, or end one with `/spasmager stop`.
refusal-hosting-too-many = You host { $limit } open games, which is the limit. `/spasmager games` lists them, and `/spasmager stop` ends one.
refusal-deck-full = There is no room for that: a deck holds up to { $limit } cards.
refusal-deck-gone = That deck has just been deleted. Pick another.
refusal-too-many-decks = This server has { $limit } decks, which is the limit. Make room with `/spasmager deck delete`.
refusal-no-draft = That preview has been used, or is over a day old. Import the file again.

## Mistakes and mishaps

apology = Sorry, something went wrong at my end. Your game is safe: `/spasmager board` shows where it stands.
try-again = Discord didn't answer just then. If nothing happened, try again.
uploads-limited = Discord has limited this server's uploads, so I can't send the file here.
database-away = I can't reach my notes just now. Your game is safe, so try again in a minute.
newer-format = This was saved by a newer version of me. It's safe, and carries on once whoever runs the bot has upgraded it.
restarting = I'm restarting. Try again in a moment.
your-text = Here is what you wrote, so that it isn't lost:
unknown-button = I don't know that button. `/spasmager board` posts the live ones.
unknown-command = I didn't understand that command. Restart Discord and try again.
server-only = That works in a server, not in a DM.
managers-only = That takes the permission **Manage Server**.
may-not-see = That game is in a channel that you can't see.
may-not-write = The server doesn't let you post in that game just now, so nothing was changed.
cannot-see-the-game = That person can't see the game's channel.
not-here-either = The game can't go on here, because { $why }. Type `/spasmager resume` in another channel.
no-game-here = There's no game going on here. Start one with `/spasmager new`, or find yours with `/spasmager games`.
no-such-game = I can't find that game. Pick one from the list.
which-game = That could be more than one game. Type the command in the game's thread, or pick it with the option `game`.
no-hands = Nobody holds cards in variant 1: the top one is read out.
not-for-bots = Bots can't take a seat.
live-limit = A live game gives everyone 5 minutes. Leave `limit` out, choose none, or play over days.
empty-answer = The form was empty. Write something, or add a picture.
replay-under-way = The replay is being drawn, and will be here in a moment.
missing-permissions = I can't run a game here without: { $names }. Someone who manages this channel can give them to me under Edit Channel → Permissions.
missing-thread-permissions = We'll play right here, because a thread would take: { $names }. Someone who manages this channel can give me that under Edit Channel → Permissions.
permission-view-channel = View Channel
permission-send-messages = Send Messages
permission-embed-links = Embed Links
permission-attach-files = Attach Files
permission-read-message-history = Read Message History
permission-create-public-threads = Create Public Threads
permission-send-messages-in-threads = Send Messages in Threads

## Games and seats

lobby-opened = The table is set, and you're the host.
solo-started = Two computers have sat down, and the game is on in its own thread.
lobby-for-friends = Your friends can join in { $link }
rematch-joined = You're in for the rematch.
board-posted = The board is in { $link }
no-games = You're not in any game just now. Start one with `/spasmager new` in a server.
games-title = ### Your { $count ->
        [one] game
       *[other] { $count } games
    }
games-away = 🌴 You're away.
game-lobby = Lobby
game-playing = Under way
game-paused = Paused
button-cancel = Cancel
cancelled = Cancelled. Nothing was changed.
confirm-skip = Skip this activity? You can't answer it afterwards, and you're graded all the same, on an empty stage. The grade can send your piece back.
button-skip-it = Skip it
done-skip = You skipped it.
done-nothing-found = I can't see anything from you since the card, so the others would have nothing to laugh at. Did you do it aloud?
done-found = 👏 I took [this message]({ $link }) for your performance.
confirm-quit = Leave { $game } with { $players } ({ $link })?{ $started ->
        [1] {" "}Your pieces come off the board for good. If you're only busy, `/spasmager away` keeps your seat.
       *[0] {""}
    }
confirm-stop = Stop { $game } with { $players } ({ $link })? It ends for everyone, with no winner.
confirm-remove = Remove { $who } from { $game } with { $players } ({ $link })? This can't be undone.
confirm-walkover = **That ends the game**, and { $who } wins by walkover.
confirm-closes = **That ends the game**, since no people would be left.
changed-meanwhile = The game has changed since I asked, so here is the question again.
button-quit = Leave the game
button-stop = Stop the game
button-remove = Remove the player
done-quit = You have left { $game }.
done-stop = { $game } has been stopped.
done-away = A stand-in plays for you in { $game } until you tap the button.
done-away-paused = You're away. { $game } is paused for now, and the button brings you back.
done-pause = { $game } is paused.
done-resume = { $game } goes on.
done-waits = { $game } is ready, and goes on when enough players are back.
done-remove = { $who } has been removed from { $game }.
done-offer = The offer of a seat in { $game } is made. The seat changes hands when they accept.

## Statistics

stats-title = ### 🎓 { $name } on this server
stats-games = { $games ->
        [0] No finished games yet.
        [one] 🎲 1 game, { $wins } won
       *[other] 🎲 { $games } games, { $wins } won
    }
stats-received = 🎭 Average grade **{ $average }**, from { $count ->
        [one] 1 activity
       *[other] { $count } activities
    }
stats-given = ⚖️ Gives **{ $average }** on average, over { $count ->
        [one] 1 judgement
       *[other] { $count } judgements
    }
leaderboard-title = ### 😂 Most laughs in { $month ->
        [1] January
        [2] February
        [3] March
        [4] April
        [5] May
        [6] June
        [7] July
        [8] August
        [9] September
        [10] October
        [11] November
       *[12] December
    }
leaderboard-row = { $rank }\. **{ $who }** · 😂 { $laughs }{ $wins ->
        [0] {""}
       *[other] {" "}· 🏆 { $wins }
    }
leaderboard-last-month = Last month: { $who }, with 😂 { $laughs }.
leaderboard-not-yet = You're not on it yet. Anyone can get there with **Me too**.
leaderboard-you = You
leaderboard-empty = Nobody has got a laugh yet this month, so the top spot is free.

## Personal data

confirm-forget = Forget you? You leave all your games, and any that can't go on without you ends. Your answers, rehearsals, secret cards and comments are withdrawn from all my messages, and your id, name, laughs and settings are erased, and with them your statistics. Your name stays on past turns and boards, and cards that you added to the server's decks stay there, without it. This can't be undone.
button-forget = Forget me
done-forget = You have been forgotten{ $games ->
        [0] .
        [one] , and have left 1 game.
       *[other] , and have left { $games } games.
    }
done-export = Here are your names, settings and laughs, and all that you have written. `/spasmager forget` erases it.

## Decks

no-such-deck = This server has no deck called "{ $name }". Pick one from the list.
refusal-thread-taken = Game { $number } is open in this thread, and a thread holds one game at a time. Use the channel above it.
rematch-under-way = The rematch has begun already.
lobby-delayed = The game is saved, and you're the host. Its lobby appears as soon as Discord lets me post it.
lobby-not-posted = I couldn't set the table, because { $why }. Try another channel.
board-delayed = The board appears as soon as Discord lets me post it.
resume-age-restricted = That game was played in an age-restricted channel, so it can only go on in another such.
join-age-restricted = That game is played in an age-restricted channel, so please do this there: { $link }
refusal-must-wait = You can't go on without them just now.
refusal-no-more-time = More time can be taken once, and only for a performance or a grade in a live game.
done-go-on = { $game } goes on.
done-more-time = ⏱️ The deadline is five minutes later now.
stats-answers = ✍️ { $answers ->
        [one] 1 answer
       *[other] { $answers } answers
    }, { $laughs ->
        [one] 1 laugh
       *[other] { $laughs } laughs
    }
