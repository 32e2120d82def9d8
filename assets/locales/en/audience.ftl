# Laughs, other people's answers, rehearsals, and looking back.

answer-withdrawn = 🗑️ An answer was withdrawn.
quote-withdrawn = 🗑️ This message quoted something that has been withdrawn.
extras-heading = 🙋 Others had a go too
laughs = { $count ->
        [one] 😂 1 laugh
       *[other] 😂 { $count } laughs
    }
own-laugh = No laughing at your own jokes. { $count ->
        [0] Give the others a moment.
        [one] One person has done it for you.
       *[other] { $count } people have done it for you.
    }
laugh-taken-back = You took your laugh back. Tap again if it was funny after all.
button-metoo = { $count ->
        [0] 🙋 Me too
        [one] 🙋 Me too · 1 has answered
       *[other] 🙋 Me too · { $count } have answered
    }
button-answered = 🙋 Answered ✓
form-metoo-title = Have a go yourself
metoo-sealed = 🤐 Got it! Your answer stays hidden until the performer has been graded. Tap **Me too** again to change it.
metoo-late = 🙋 That card has had its turn, so your answer is added to the game as a late one.
metoo-nowhere = That game is over, and I can't add your answer to it, because { $why }.
players-only = On this server only the players can answer too. You can still laugh.
refusal-own-activity = This card is yours. **Me too** is for everyone else.
refusal-answered-too = Your answer to that card has been shown already.
refusal-activity-closed = That card is finished. Catch the next one!
refusal-activity-full = That card has { $limit } extra answers, which is the limit.
button-withdraw = Withdraw it
confirm-withdraw = Withdraw these words by { $who } from { $game }? They go from the thread, the recap, the yearbook and the best answers, with any laughs. This can't be undone.
done-withdraw = It has been withdrawn.
done-withdraw-later = It has been withdrawn, but some messages still show it. I edit them as soon as Discord lets me.
answer-gone = That answer is no longer in the game.
answer-without-text = (a picture or a performance)
which-answer = I can't tell which answer you mean. Pick one from the list.
not-your-answer = Only its author or a moderator can withdraw an answer.
button-rehearse = Rehearse my next card
rehearsal-offer = Answer your next card now, and the game won't have to wait for you.
rehearsal-title = Your next activity in { $game }
rehearsal-note = The card stays yours, and nobody else sees it until you land on a pink field.
rehearsal-ready = ✅ Ready. It is posted when you land on a pink field, and you can change it until then.
rehearsal-picture = 🖼️ With a picture.
rehearsal-performed = You landed on a pink field while you wrote, so your answer is on stage now.
button-rehearsal-answer = Answer now
button-rehearsal-change = Change the answer
button-rehearsal-drop = Drop the answer
form-rehearsal-title = Rehearse your next activity
rehearsal-not-now = You have a card on the table, so that one comes first.
form-rehearsal-encore = If someone wins before you get to perform it, everyone can see it in the encore.
encore-title = 🎤 Encore: rehearsed, but never performed
refusal-live-game = There's no rehearsing in a live game. You perform on the spot.
refusal-no-card-to-spare = This deck has no card to spare for a rehearsal.
refusal-card-gone = That rehearsal is over. Your next card is in the menu.
recap-title = ## Since you last played · { $game }
recap-title-lately = ## Lately in { $game }
recap-nothing = Nobody has performed since.
recap-standings = ### The race
past-grade = 📝 **{ $grade }** from { $judge }
past-grade-drawn = 📝 **{ $grade }**
link-to-answer = [in the game]({ $link })
done-digest-off = You won't get those again. `/spasmager recap` is there when you want one.
yearbook-title = 📖 **Yearbook** · { $game } · { $page } of { $pages }
yearbook-empty = Nobody got to perform in that game.
button-previous = Back
button-next = Next
best-title = ## 😂 This server's best answers
best-nothing = No laughs yet in the channels that you can see. Tap 😂 under an answer that deserves it.
answer-withheld = 🙈 This answer can't be shown here.
laugh-counted = 😂 Your laugh is counted.
refusal-rehearsal-changed = You have changed that answer since, so it is still there. Here it is as it stands.
more-answers = …and { $count } more in the yearbook.
news-returned = 📬 Here is what you wrote, so that it isn't lost
returned-barred = The server didn't let you post in the game when its turn came, so it wasn't shown.
returned-refused = Discord wouldn't let me post it.
returned-card-gone = The secret card that you rehearsed it for has left the game. You can rehearse another.
returned-unused = The game went on without it, so nobody has seen it.
returned-in-thread = 📬 { $who }, something that you wrote wasn't used, and I couldn't send it to you by DM
button-returned = Show it to me
nothing-returned = Nothing of yours is waiting here.
form-answer-description = Only a picture? Describe it
form-answer-description-about = For those who can't see it.
form-answer-keeps-picture = Your picture stays, unless you add another.
button-more-answers = { $count ->
        [one] 1 more answer
       *[other] { $count } more answers
    }
page-of = Page { $page } of { $pages }
