# What the whole table reads, and the judge's DM.

## Names

colour-red = red
colour-orange = orange
colour-yellow = yellow
colour-teal = teal
colour-blue = blue
colour-purple = purple
place-start = start
place-goal = goal
way = from { $origin } to { $to }
way-by-arrow = from { $origin } along the arrow to { $to }
forgotten-name = A former player
computer-name = { $number ->
        [1] Beep Bot
        [2] Clank Bot
        [3] Gizmo Bot
        [4] Whirr Bot
       *[5] Zap Bot
    }
computer-excuses =
    I'd love to, but this card isn't covered by my warranty.
    I did it perfectly, in 0.003 seconds. You blinked.
    I'm not allowed to until I have installed an update.
    That takes hands, and mine are on back order.
    My answer is 97% finished, and has been since Tuesday.
    I had a brilliant one, and then somebody cleared my cache.
    First, please select every square with a traffic light.
    The dog ate my homework. It was a robot dog, and is under investigation.
board-name-short = short board
board-name-long = long board
deck-mixed = mixed
deck-typing = typing only
deck-room = same room
deck-mixed-about = Mixed: typing, drawing, photos and sounds
deck-typing-about = Typing only: for the bus and the office
deck-room-about = Same room or call: with acting and singing

## The lobby

lobby-title = ## 🎲 Spasmager · { $game }
lobby-title-rematch = ## 🎲 The rematch · { $game }
lobby-explanation =
    🏁 Race three pieces to the middle.
    🎭 On a pink field, you perform.
    📝 Your grade moves your piece.
lobby-variant-1 = 🍀 Variant 1: luck decides. You get the card on top of the pile.
lobby-variant-2 = ⚖️ Variant 2: a friend decides your grade, from three secret cards.
lobby-takes-days = With { $people } people it tends to take { $length ->
        [one] a day
       *[other] about { $length } days
    }.
lobby-takes-minutes = { $people ->
        [1] Alone it
       *[other] It
    } takes about { $length } minutes.
lobby-choices = Variant { $variant } · { $board } · { $pace ->
        [live] live
        [together] round one table
       *[days] played over days
    }, { $limit } · deck: { $deck }
lobby-no-limit = no time limit
lobby-minutes = { $minutes } minutes to answer
lobby-hours = { $hours } hours to answer
lobby-dms = { $hands ->
        [1] Grade cards, reminders
       *[0] Reminders
    } and news come by DM. By joining, you say yes to those.
lobby-next = { $alone ->
        [1] Who's in? { $host } can also try it alone, against two computers.
       *[0] { $host } taps Start when everyone is in.
    }
seat-question = You play { $colour }. The youngest begins: is that you?
seat-youngest = You play { $colour }, and say that you're the youngest. 🍼
lobby-few-cards = ⚠️ This deck has only { $count ->
        [one] 1 activity
       *[other] { $count } activities
    }. **Change the game** can add the built-in cards.
lobby-starts-by-itself = Everyone is back, so the game starts by itself { $when }. { $host } can start it sooner.
select-colour = Pick another colour
button-join = Join
button-youngest = I'm the youngest
button-not-youngest = I'm not the youngest
button-leave = Leave
button-start = Start
button-solo = Try it alone
button-add-computer = Add computer
button-remove-computer = Remove computer

## Prompts

judge-is-choosing = ⚖️ Over to the judge, { $judge }.
hint-judge = Only you will see your cards.
deadline = Deadline { $when }.
pause-closes = If nobody resumes it, the game closes { $when }.
lead-turn = 📭 I couldn't send you a DM, so we'll do it here.
message-lost = A message couldn't be shown here, but the game goes on.
picture-lost = A picture couldn't be shown.
reason-arrow = { $count ->
        [1] Piece { $piece }: must follow its arrow.
       *[other] Piece { $piece }: on an arrow, and those go first.
    }
reason-own-piece = Piece { $piece }: blocked by its own colour.
reason-occupied = Piece { $piece }: field taken.
reason-overshoot = Piece { $piece }: the goal takes an exact roll.
button-roll = 🎲 Roll
button-move-plain = Piece { $piece } → { $to }, nothing happens
button-move-activity = Piece { $piece } → { $to }, pink: perform
button-move-arrow = Piece { $piece } → { $to }, green arrow inward
button-move-goal = Piece { $piece } → { $to } 👑
button-move-win = Piece { $piece } → { $to } 👑 and win!
button-answer = Answer
button-done = Done
button-automove = Let the bot choose from now on
button-aloud = I did it aloud
button-swap = Another card
button-skip = Skip…
button-hand = My hand
button-back = I'm back
button-resume = Resume
button-to-game = To the game
button-to-lobby = To the table
form-answer-title = Your performance
form-answer-text = Your answer

## What happened

story-started = ## 🎲 The game is on!
story-bot-rolls = I roll for you, and call you when there is something to do.
deck-lost = The deck has been deleted, so this game uses the built-in cards.
story-by-itself = Everyone was back, so the rematch started by itself.
story-first = { $claims ->
        [0] Nobody admitted to being the youngest, so we drew lots: { $who } begins.
        [1] { $who } is the youngest, and begins.
       *[other] { $claims } of you claim to be the youngest, so we drew lots: { $who } begins.
    }
# The spaces in "piece 1 → 16" are no-break ones, since the line is narrow beside its board.
story-moved = { $who } rolled { $roll }: piece { $piece } → { $to }{ $arrow ->
        [1] {" "}(arrow)
       *[0] {""}
    }
story-passed = { $who } rolled { $roll }, but is blocked
story-too-high = { $who } rolled { $roll }: too high for the goal
by-auto = bot's pick
by-stand-in = stand-in
story-swapped = { $who } would like another card, please.
story-done = { $who } takes a bow. 👏
story-done-link = { $who } takes a bow. 👏 [See the performance]({ $link })
story-skipped = { $who } sits this one out, and is graded all the same.
story-missed = { $who } never came on stage, and is graded all the same.
story-computer = { $who } just beeps.
story-graded-read = { $judge } reads out the top card for { $who }:
story-graded-picked = { $judge } grades { $who }:
story-graded-briefly = { $who } gets { $grade }: piece { $piece } → { $to }
story-graded-stays = { $who } gets { $grade }: piece { $piece } stays on { $to }
grade-heading = Grade { $grade }
grade-stopped = 🚧 But something is in the way.
effect-forward = { $steps } forward
effect-back = { $steps } back
effect-none = No move
effect-start = Back to the start
effect-moves = { $effect }: piece { $piece } goes { $way }.
effect-cut-short = { $effect }, but something is in the way: piece { $piece } goes { $way }.
effect-blocked = { $effect }, but the way is blocked. Piece { $piece } stays on { $place }.
effect-stays = Piece { $piece } stays on { $place }.
story-away-asked = 🌴 { $who } is away for a while.
story-away-missed = ⏰ Time is up for { $who }, who is away until they tap **I'm back**.
story-away-gone = 🌴 { $who } is no longer on this server, or can't see this channel.
story-back = 👋 { $who } is back!
story-left = 🚪 { $who } has left the game.
story-removed = 🚪 { $by } removed { $who } from the game.
story-host = { $who } is the host now.
story-declined = { $who } said no thanks to the seat.
story-took-seat = 🪑 { $who } takes over from { $holder }.
story-paused-dispute = ⏸️ { $by } paused the game. Look up the rule in the menu, shake hands, and resume.
story-paused-all-away = ⏸️ Nobody races on alone.
story-paused-unwatched = ⏸️ A stand-in is about to end the game, and nobody has tapped for a whole round. Tap **Resume** to see how it ends.
story-paused-channel = ⏸️ The game was paused, because I could no longer write in its channel.
story-resumed = ▶️ { $by } resumed the game.
story-goes-on = ▶️ The game goes on.
story-ended-won = ## { $who } wins! 🏆
story-ended-walkover = ## { $who } is the last one left, and wins by walkover! 🏆
story-ended-abandoned = 🚪 Everyone has left, so this game is closed.
story-ended-stopped = ⏹️ { $by } stopped the game.
story-ended-expired = ⏹️ This game has been paused for 60 days, and is now closed.
story-ended-lobby = ⏹️ This game wasn't started within 7 days, and is now closed.
button-accept = Take the seat
button-decline = No thanks
offer-lapses = The offer lapses { $when }.
button-unoffer = Withdraw offer
offer-withdrawn = 🪑 The offer of a seat to { $who } is no longer open.

## Pictures in words

alt-turn = { $die ->
        [0] { $name }'s turn.
       *[other] { $name }'s turn, with a roll of { $die }.
    }
alt-winner = { $name } has won.
alt-team = { $name } ({ $colour }), pieces { $places }.
alt-choice = Piece { $piece } can move { $way }.
alt-answer = The picture that { $name } answered with
alt-diploma = An exam certificate.
alt-replay = An animation of the board, turn by turn, from the start to the win

## The hand

hand-intro = You play one when the player before you has performed, and can read its joke then. Don't show anyone!
hand-played = ✅ Your grade has been read out. You now hold:
hand-played-last = ✅ Your grade has been read out.
judge-see = [See the performance]({ $link })
judge-done = They performed without posting anything. Grade what you saw or heard.
judge-answered = The answer has been withdrawn. Grade what is left.
judge-skipped = They skipped it. Grade the silence.
judge-missed = They never turned up. Grade the empty stage.
judge-computer = A computer performs nothing. Grade it as you please.
judge-would-win = 🏆 This would win them the game!
judge-effect-plain = { $effect }
judge-effect-goal = { $effect }, goal
judge-effect-stopped = { $effect }, { $taken ->
        [0] blocked
       *[other] stops after { $taken }
    }
judge-comment = 💬 **Read out with your card:** { $comment }
button-grade = { $letter } · Give { $grade }
button-comment = Add a comment
button-change-comment = Change the comment
form-comment-title = The judge's comment
form-comment-text = Read out with the card you pick

## The ending

average = { NUMBER($value, minimumFractionDigits: 1, maximumFractionDigits: 1) }
results-row = { $rank }. { $who }, { $home } in the goal, average { $average }.
honour-top = Top of the class
honour-average = { $highest ->
        [1] An average of { $average }
       *[0] An average of { $average }. Computers and one-off performers don't count
    }
honour-funniest = Most laughs
honour-laughs = { $count ->
        [one] 1 laugh
       *[other] { $count } laughs
    }
honour-answer = The answer of the game
honour-unquotable = You had to be there.
honour-harshest = Harshest judge
honour-kindest = Kindest judge
honour-harshest-detail = Picked { $by } below their hand's average
honour-kindest-detail = Picked { $by } above their hand's average
honour-best = Best performance
honour-performance = Grade { $grade }: { $card }
diploma-title = Exam Certificate
diploma-school = The Royal Academy of Tomfoolery
diploma-statement = This is to certify that the following have sat the examination in Spasmager, in full view of their friends.
diploma-rank = No.
diploma-name = Candidate
diploma-home = In goal
diploma-average = Average
diploma-date = { DATETIME($date, dateStyle: "long") }
diploma-signature = The examiner
diploma-stamp = PASSED
button-rematch = Rematch
ending-solo = That was the warm-up. Friends are funnier, and far harsher judges.
button-leaderboard = Leaderboard
button-encore = 🎤 Encore
button-friends = 🎲 Play with friends
button-replay = Replay
button-yearbook = Yearbook
replay-title = 🎬 The whole game, in fast forward:
announcement = 🏆 { $who } has won a game of Spasmager! At the table: { $players }. Fancy a go?
button-see-game = See the game
series-score = **The series:** { $score }
series-laughs = 😂 most laughs: { $who } ({ $count })
series-remark = { $streak ->
        [1] 🎉 That was { $who }'s first win.
       *[other] 🔥 { $who } has won { $streak } in a row.
    }

## Where a game stands

status-won = The game is over: { $who } won.
status-over = The game has been closed.
standing = { $rank }\. { $who } · { $home } of 3 in the goal
status-lobby = The lobby is open, and waits for { $host } to tap Start.
status-you = 🔔 The game is waiting for **you** to { $step }.
status-waiting = The game is waiting for { $who } to { $step }.
status-deadline = Deadline { $when }.
status-paused-dispute = ⏸️ Paused. Any player can tap **Resume**, under the board or in the menu.
status-paused-all-away = ⏸️ Paused, because too few are here. It goes on when someone who is away taps **I'm back**.
status-paused-unwatched = ⏸️ Paused just before the end. Any player can tap **Resume**, under the board or in the menu.
status-paused-channel = ⏸️ Paused. Any player can tap **Resume**, under the board or in the menu.
status-unreachable = ⏸️ Paused, because { $why }. Nothing is lost: type `/spasmager resume` in another channel of that server to carry on there.
fault-no-access = I am not allowed to post in its channel
fault-locked = its thread is locked
fault-deleted = its channel or thread was deleted
fault-no-embeds = I lack the permission Embed Links in its channel
fault-purged = its buttons keep being deleted
fault-removed = I was removed from the server (invite me back first)
step-roll = roll
step-move = choose a move
step-perform = perform
step-judge = pick a grade
lobby-started = 🎲 The game has begun.
prompt-roll = ### 🎲 Over to { $who }
prompt-move = ### 🎲 { $who } rolled { $roll }
prompt-perform = A card for { $who }:
prompt-judge = ### ⚖️ Over to the judge, { $who }
outcome-answered = ✔️ That's done.
outcome-moved-on = ⬇️ The game goes on below.
outcome-stand-in = ⏰ The game went on without an answer to this.
outcome-seat = 🚪 This was called off, since a player left their seat.
outcome-card = 🤫 This was called off, since the card was withdrawn.
outcome-ended = ⏹️ The game ended before this was answered.
outcome-paused = ⏸️ The game is paused, and so is the clock.
outcome-repeated = ⬇️ A newer message has taken over from this one.
race = { $home ->
        [0] 🏁 None in the goal yet.
       *[other] 🏁 { $who } leads, with { $home } in the goal.
    }
at-the-table = 🪑 At the table: { $players }
offer-taken = 🪑 { $who } took the seat.
channel-is-back = ✔️ I can post in { $game } again.
prompt-graded = 📝 Grade **{ $grade }**. { $effect }
post-here = here
post-in-game = in the game
how-to-type = Tap Answer, or post it { $where } and tap Done.
how-to-post = 📲 Post a picture, voice message or video { $where } and tap **Done**, or tap **Answer** and type it.
how-to-aloud = 🎤 Do it out loud, or post a voice message or video { $where }, and tap **Done**. Or tap **Answer** and type it.
how-to-together = 🎤 Do it aloud for the others, and tap **Done**.
hint-others = Everyone else can tap Me too.
button-more-time = ⏱️ +5 min
button-go-on = Go on without { $who }
story-passed-over = { $who } doesn't perform, and gets no grade.
story-stand-in-passed = { $who } rolled { $roll }, but a stand-in never makes the winning move
story-graded-top = Nobody is here to judge, so { $who } gets the top card:
story-away-passed-over = ⏩ { $by } chose to go on without { $who }, who can come back at any time.
resume-here = ⏸️ Paused, because { $why }. Nothing is lost, and a player can carry on in this channel.
button-resume-here = Carry on here
outcome-left = 🚪 The seat has been given up.
told-away = A stand-in moves your pieces, but can't perform, judge or win for you. Your seat is waiting.
told-host = As the host, you can offer a seat, remove a player or stop the game from the menu.
told-stuck = { $status } You can keep waiting, or end the wait with a button. The menu in the game also lets you offer the seat to someone else.
told-waits = You're the only one here, and nobody races on alone. If it drags on, I'll give you a way out.
told-away-waits = Too few are left to play on, so nothing moves until you or another player is back.
no-longer-away = 👋 { $who } is back in { $game }.
no-longer-paused = ▶️ { $game } is under way again.
no-longer-host = Someone else is the host of { $game } now.
no-longer-stuck = ▶️ The wait in { $game } is over.
no-longer-waits = ▶️ The wait in { $game } is over.
