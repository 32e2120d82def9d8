# The first lines of notifications. With a mention and the game's title, each must fit 100 characters.

game-title = Spil { $number }
game-title-with = Spil { $number } med { $others }
ask-roll = slå
ask-move = vælge et træk
ask-perform = optræde
ask-judge = bedømme { $performer }
news-asked = { $who }, det er din tur til at { $ask }
news-reminder = ⏰ { $who }, du mangler at { $ask }
news-graded-and-asked-read = { $who }, du får **{ $grade }**. Nu skal du { $ask }
news-graded-and-asked-picked = { $who }, { $judge } giver dig **{ $grade }**. Nu skal du { $ask }
news-graded-read = { $who }, { $judge } læser din karakter op: **{ $grade }**
news-graded-picked = { $who }, { $judge } giver dig **{ $grade }**
news-judge = { $reminder ->
        [1] ⏰ { $performer } venter på din karakter
       *[0] ⚖️ Du skal bedømme { $performer }
    }
news-hand = 🃏 Du er med, og her er dine karakterkort
news-nudge = { $who }, I er { $players } ved bordet, så du kan trykke Start
news-invitation = { $who }, { $by } tilbyder dig pladsen efter { $holder }
news-won = 🏆 { $who } vinder { $game }! Eksamensbeviset er klar.
news-stopped = ⏹️ { $who } har stoppet { $game }, så ingen vinder.
news-closed = ⏹️ { $game } er lukket uden en vinder.
news-rematch = 🔁 { $who } kræver revanche! Er du med i { $game }?
news-no-channel = ⚠️ Jeg kan ikke længere skrive i { $game } og har brug for din hjælp.
news-digest = { $count ->
        [one] 😂 Dagens svar
       *[other] 😂 Dagens bedste svar
    }
news-lost = Der er nyt til { $who }
new-laughs = { $count ->
        [one] 😂 Dine svar har fået 1 nyt grin.
       *[other] 😂 Dine svar har fået { $count } nye grin.
    }
news-graded-and-asked-top = { $who }, du får **{ $grade }**. Nu skal du { $ask }
news-graded-top = { $who }, det øverste kort giver dig **{ $grade }**
news-digest-waiting = ⏳ Spillet venter stadig på { $who }
news-digest-card = 🎭 Her er et kort, du kan prøve
news-digest-channel = 😂 Dagens Spasmager med { $players }
news-following = 👀 Du følger med, og det bedste lander her
news-rematch-follower = 🔁 Det spil, du følger, fortsætter med en revanche: { $game }.
news-away = 🌴 { $who }, spillet fortsætter uden dig indtil videre
news-host = 🎩 { $who }, nu er du vært
news-stuck = ⏳ { $who }, du behøver ikke vente længere
news-waits = ⏸️ { $who }, spillet venter, til nogen er tilbage
news-away-waits = 🌴 { $who }, spillet venter på, at du kommer tilbage
news-paused = ⏸️ { $who }, spillet er på pause, og dit ur står stille
news-removed = 🚪 { $who }, du er blevet fjernet fra spillet
