# Help, the rules and privacy.

help =
    ## 🎲 Spasmager
    Race three pieces to the middle, answer silly cards, and be graded by your friends.
    I call you when it's your turn, and one tap usually does it. Everything else is behind **Menu**, under the board.
    -# Can't see the board or the cards? Turn on Settings → Chat → Embeds and link previews.
    -# An unofficial version of the Danish board game, with its own board and cards.
button-rules = The rules
button-privacy = Privacy
contact = Problems or questions? Contact { $contact }
contact-unknown = Problems or questions? Contact whoever added this bot to your server.

rules-key = 📜 is from the game's printed rules. ⚖️ is our ruling, where they are silent.
rules-start =
    📜 Everyone picks a coloured start and puts three pieces on it. Both piles are shuffled.
    📜 The youngest begins, and play goes clockwise.
    📜 In a dispute, stop for a moment and find the rule.
    ⚖️ Two to six can play. Clockwise, the starts are red, orange, yellow, teal, blue and purple. The player on your left is the next to play.
    ⚖️ If nobody claims to be the youngest, or several do, we draw lots.
rules-moving =
    📜 Roll the die, and move exactly one of your pieces that many fields.
    📜 You may pass other players' pieces, but never your own, and you may not land on a taken field.
    ⚖️ From the start, your entry field counts as 1. The starts and the goal hold any number of pieces, and block nobody.
    ⚖️ The rings are loops, and any colour may use any lane.
    ⚖️ With no legal move, you pass. A six gives no extra turn.
rules-arrows =
    📜 A piece that lands on a green arrow must be the one you move on your next turn, the way the arrow points.
    ⚖️ Following the arrow counts as one step. With the die, a piece that only passes over an arrow goes straight on.
    ⚖️ With several pieces on arrows, you choose among those that can move. If none of them can, any other piece may.
    ⚖️ An arrow binds a piece just the same when a grade put it there.
rules-activities =
    📜 On an activity field, draw an activity card, show it to everyone and perform it. A grade card then judges you, and its effect applies to the piece that landed.
    📜 A used card goes to the bottom of its pile. The piles are never shuffled again.
    ⚖️ You may ask for another card once, or skip. You're graded all the same.
    ⚖️ A grade never sets off a second activity.
    ⚖️ Activities that this server has seen lately are shuffled in under the rest.
    ⚖️ In a game over days you may draw your next activity ahead, and rehearse it. It is shown to everyone when you land.
    ⚖️ Laughs, and other people's answers to your card, move no piece and change no grade.
rules-grades =
    📜 Variant 1: an opponent reads out the top grade card.
    📜 Variant 2: everyone holds three grade cards. The player on the performer's left picks one, reads it out, puts it under the pile and draws a new one.
    ⚖️ The Danish school scale runs -3, 00, 02, 4, 7, 10, 12. A card moves the piece up to six fields either way, leaves it, or sends it back to the start, which nothing can block.
    ⚖️ The piece walks field by field and halts before its own colour. It rests on the furthest free field it reached, or stays put.
    ⚖️ Going forward, it takes every arrow on its way. Going back, it stays on its ring, and steps out of a lane on to that lane's arrow.
rules-winning =
    📜 The first to have all three pieces in the goal, the spasmagerfelt, wins.
    ⚖️ With the die, the goal takes an exact roll.
    ⚖️ With a grade, a piece enters the goal even with steps to spare, and that can win the game.
    ⚖️ The last player left wins by walkover. A computer never does.
rules-time =
    ⚖️ In a game over days the bot rolls for you. Passes and only-moves play themselves, but a winning move waits for your tap, unless you let the bot choose your moves.
    ⚖️ Miss a deadline, and you are away until you tap **I'm back**. Halfway there, and after 12 hours at the earliest, two or more others may go on without you.
    ⚖️ While you are away, a stand-in moves your pieces but never wins. You draw no cards, and the next player judges in your place.
    ⚖️ Your clock stands still in your quiet hours, in a pause, and while the bot is down.
    ⚖️ Nobody races on alone: a game for two or more people waits while fewer than two are there. After 48 hours (live: 15 minutes), whoever is left can offer the seat or stop the game.
    ⚖️ A lobby closes after 7 days, and a paused game after 60.

privacy =
    ## 🔒 Privacy
    ### What is stored
    - Your Discord id and display name, in each game you take part in or are offered a seat in, your language, and the id of our DM channel.
    - The games: moves, cards and grades, and the ids of their server, channels and messages.
    - Answers, rehearsals and comments that you type in a form. A picture from a form is kept until it stands in the game's thread. What the game couldn't use, I hand back and keep for you.
    - Secret cards, and which cards you wrote for the server's decks.
    - Which games you follow, and which answers you have laughed at. Others see only how many laughed.
    - Your wins and laughs by game and month. The server sees them in a series' score and on the leaderboard.
    - Your settings, and the server's defaults and decks. An uploaded deck file is kept for a day at most.
    A game's best answers are shown once a day in the channel above its thread, and a rehearsal that is left at a win in its encore. Words whose message is deleted are hidden, and stay yours.
    I can't read your other messages, but I'm told when one is deleted. After Done, or when your time to perform runs out, I note which message you last posted in the game, so as to link to it. Nothing is sold or passed on.
    ### For how long
    Games are kept for statistics and replays while the bot is on the server, and all of a server's data is erased 30 days after the bot is removed. Your own settings stay until you erase them.
    ### Erasing it
    `/spasmager export` gives you your own part of it in a file, and `/spasmager withdraw` takes one answer back. `/spasmager forget` leaves your games and erases your id, name, answers, rehearsals, secret cards, comments, laughs and settings at once, whether you played or looked on. Your words go from my messages too, and I delete the DMs to you that I still keep up to date. Your name stays on past turns, and cards that you put in the server's decks stay there without your name. The bot's own backups normally hold erased data for up to 8 days. Any others stay until the operator deletes them.
pick-topic = Pick a topic
which-rule = What do you want to look up?
help-title-playing = Playing
help-playing =
    `/spasmager new` opens a table for 2 to 6, or lets you try it alone.
    `/spasmager games` lists your games, and who they wait for.
    `/spasmager board` posts the board and the buttons again.
    `/spasmager hand` shows your grade cards.
    `/spasmager rules` settles a dispute.
    `/spasmager stats` shows games, wins, grades and laughs, and leads to the month's leaderboard.
help-title-between = Between turns, or without a seat
help-between =
    Tap 😂 under an answer, or **Me too** to have a go at someone else's card. **Follow** gets you the best of a game once a day.
    `/spasmager rehearse` lets you answer your next card ahead.
    `/spasmager recap` tells what you missed, and `/spasmager best` what made people laugh.
    `/spasmager withdraw` takes an answer back.
help-title-life = When life gets in the way
help-life =
    `/spasmager away` lets the game go on without you until you're back.
    `/spasmager settings` sets quiet hours and reminders, and lets the bot choose your moves.
    `/spasmager pause` stops the clock until `/spasmager resume`.
    `/spasmager leave` leaves a game. `/spasmager export` shows your data, and `/spasmager forget` erases it.
help-title-hosts = Hosts and server managers
help-hosts =
    `/spasmager remove`, `/spasmager offer` and `/spasmager stop` look after a table.
    `/spasmager deck add` and `/spasmager deck import` bring in your own cards, and `/spasmager deck open` lets everyone write some.
    `/spasmager defaults` sets the server's usual game.
