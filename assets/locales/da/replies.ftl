# Answers to one person.

## Refusals

refusal-no-game = Det spil findes ikke længere.
refusal-stale = Den knap har gjort sit, så der skete ikke noget.
refusal-not-your-turn = Den knap er ikke til dig.
refusal-illegal = Det kan ikke lade sig gøre længere.
refusal-board-changed = Brættet har ændret sig, så kortet ville gøre noget andet nu. Se dine kort igen, og vælg et.
refusal-not-seated = Du er ikke med i det her spil.
refusal-already-seated = Én plads til hver, og vedkommende har allerede en.
refusal-already-joined = Du er allerede med.
refusal-no-such-player = Jeg ved ikke, hvilken spiller du mener. Vælg en fra listen.
refusal-host-only = Det kan kun værten eller en serveradministrator.
refusal-host-starts = Kun værten kan starte spillet.
refusal-full = Alle seks pladser er taget, men du kan åbne et bord mere eller følge med.
refusal-colour-taken = Den farve er lige blevet taget. Vælg en anden.
refusal-too-few = Der skal to til. Vent på en ven, eller tilføj en computer under **Tilpas spillet**.
refusal-not-alone = Du er ikke længere alene ved bordet, så tryk **Start**.
refusal-deck-too-small = I variant 2 skal alle have tre karakterkort på hånden. Sættet har kun { $cards } i alt, og det er ikke nok til { $players } spillere. Vær færre, eller vælg variant 1 eller et andet kortsæt.
refusal-started = Spillet er i gang. Fra menuen kan værten stadig give en plads videre til en ny.
refusal-not-started = Spillet er ikke begyndt endnu.
refusal-paused = Spillet er på pause.
refusal-not-paused = Spillet er ikke på pause.
refusal-over = Det er for sent.
refusal-already-swapped = Du kan kun bytte kort én gang pr. aktivitet. Du kan stadig springe over.
refusal-already-away = Du er allerede meldt væk.
refusal-not-away = Den knap er til spillere, der er meldt væk, og det er du ikke.
refusal-all-away = Der er for få til stede. Spillet fortsætter, når en af de fraværende trykker **Jeg er tilbage**.
refusal-no-offer = Det tilbud er ikke til dig eller gælder ikke længere.
refusal-knows-a-hand = Vedkommende har haft andre karakterkort på hånden i det her spil og kan derfor ikke overtage pladsen.
refusal-server-full = Serveren har { $limit } åbne spil, og det er grænsen. Spil et færdigt, eller afslut et med `/spasmager stop`.
refusal-hosting-too-many = Du er vært for { $limit } åbne spil, og det er grænsen. Se dem med `/spasmager games`, og afslut et med `/spasmager stop`.
refusal-deck-full = Det er der ikke plads til: Et kortsæt kan højst have { $limit } kort.
refusal-deck-gone = Det kortsæt er lige blevet slettet. Vælg et andet.
refusal-too-many-decks = Serveren har { $limit } kortsæt, og det er grænsen. Gør plads med `/spasmager deck delete`.
refusal-no-draft = Den forhåndsvisning er brugt eller over et døgn gammel. Importér filen igen.

## Mistakes and mishaps

apology = Undskyld, der gik noget galt hos mig. Dit spil er i behold: `/spasmager board` viser stillingen.
try-again = Discord svarede ikke lige. Prøv igen, hvis der ikke skete noget.
uploads-limited = Discord har begrænset upload på denne server, så jeg kan ikke sende filen her.
database-away = Jeg kan ikke komme til mine noter lige nu. Dit spil er i behold, så prøv igen om et minut.
newer-format = Det her er gemt af en nyere udgave af mig. Det er i behold og kan fortsætte, når den, der driver botten, har opdateret den.
restarting = Jeg er ved at genstarte. Prøv igen om et øjeblik.
your-text = Her er det, du skrev, så det ikke går tabt:
unknown-button = Den knap kender jeg ikke. Med `/spasmager board` får du dem, der virker.
unknown-command = Den kommando forstod jeg ikke. Genstart Discord, og prøv igen.
server-only = Det virker kun på en server, ikke i en DM.
managers-only = Det kræver tilladelsen **Administrer server**.
may-not-see = Det spil foregår i en kanal, du ikke kan se.
may-not-write = Serveren giver dig ikke lov til at skrive i det spil lige nu, så intet er ændret.
cannot-see-the-game = Vedkommende kan ikke se spillets kanal.
not-here-either = Spillet kan ikke fortsætte her, fordi { $why }. Skriv `/spasmager resume` i en anden kanal.
no-game-here = Der er ikke noget spil i gang her. Start et med `/spasmager new`, eller find dine med `/spasmager games`.
no-such-game = Jeg kan ikke finde det spil. Vælg et fra listen.
which-game = Det kan være flere spil. Skriv kommandoen i spillets tråd, eller vælg det i feltet `spil`.
no-hands = I variant 1 har ingen kort på hånden. Det øverste bliver læst op.
not-for-bots = Botter kan ikke få en plads.
live-limit = I et livespil har alle 5 minutter. Udelad `frist`, vælg ingen, eller spil over flere dage.
empty-answer = Svaret var tomt. Skriv noget, eller vedhæft et billede.
replay-under-way = Filmen er ved at blive tegnet og kommer om et øjeblik.
missing-permissions = Jeg kan ikke styre et spil her uden: { $names }. Den, der administrerer kanalen, kan give mig lov under Rediger kanal → Tilladelser.
missing-thread-permissions = Vi spiller her i kanalen, for en tråd kræver: { $names }. Den, der administrerer kanalen, kan give mig lov under Rediger kanal → Tilladelser.
permission-view-channel = Vis kanal
permission-send-messages = Send beskeder
permission-embed-links = Indlejr links
permission-attach-files = Vedhæft filer
permission-read-message-history = Læs beskedhistorik
permission-create-public-threads = Opret offentlige tråde
permission-send-messages-in-threads = Send beskeder i tråde

## Games and seats

lobby-opened = Der er dækket op, og du er vært.
solo-started = To computere har sat sig, og spillet er i gang i sin egen tråd.
lobby-for-friends = Dine venner kan melde sig i { $link }
rematch-joined = Du er med i revanchen.
board-posted = Brættet ligger i { $link }
no-games = Du er ikke med i noget spil lige nu. Start et med `/spasmager new` på en server.
games-title = ### { $count ->
        [one] Dit spil
       *[other] Dine { $count } spil
    }
games-away = 🌴 Du er meldt væk.
game-lobby = Tilmelding
game-playing = I gang
game-paused = På pause
button-cancel = Fortryd
cancelled = Fortrudt. Intet er ændret.
confirm-skip = Vil du springe aktiviteten over? Du kan ikke svare bagefter, og du får karakter alligevel, for en tom scene. Karakteren kan sende din brik tilbage.
button-skip-it = Spring over
done-skip = Du sprang over.
done-nothing-found = Jeg kan ikke se noget fra dig siden kortet, så de andre har ikke noget at grine ad. Optrådte du for dem?
done-found = 👏 Jeg har taget [denne besked]({ $link }) som din optræden.
confirm-quit = Vil du forlade { $game } med { $players } ({ $link })?{ $started ->
        [1] {" "}Dine brikker ryger af brættet for altid. Har du bare travlt, beholder du pladsen med `/spasmager away`.
       *[0] {""}
    }
confirm-stop = Vil du stoppe { $game } med { $players } ({ $link })? Det slutter for alle, og ingen vinder.
confirm-remove = Vil du fjerne { $who } fra { $game } med { $players } ({ $link })? Det kan ikke fortrydes.
confirm-walkover = **Så er spillet slut**, og { $who } vinder på walkover.
confirm-closes = **Så er spillet slut**, for der er ingen mennesker tilbage.
changed-meanwhile = Spillet har ændret sig, siden jeg spurgte, så jeg spørger lige igen.
button-quit = Forlad spillet
button-stop = Stop spillet
button-remove = Fjern spilleren
done-quit = Du har forladt { $game }.
done-stop = { $game } er stoppet.
done-away = En vikar spiller for dig i { $game }, indtil du trykker på knappen.
done-away-paused = Du er meldt væk. { $game } står på pause indtil videre, og med knappen er du tilbage.
done-pause = { $game } er sat på pause.
done-resume = { $game } fortsætter.
done-waits = { $game } er klar og fortsætter, når nok spillere er tilbage.
done-remove = { $who } er fjernet fra { $game }.
done-offer = Tilbuddet om en plads i { $game } er givet. Pladsen skifter ejer, når der bliver sagt ja.

## Statistics

stats-title = ### 🎓 { $name } på denne server
stats-games = { $games ->
        [0] Ingen færdige spil endnu.
       *[other] 🎲 { $games } spil, { $wins } vundet
    }
stats-received = 🎭 Et snit på **{ $average }** efter { $count ->
        [one] 1 aktivitet
       *[other] { $count } aktiviteter
    }
stats-given = ⚖️ Giver **{ $average }** i snit efter { $count ->
        [one] 1 bedømmelse
       *[other] { $count } bedømmelser
    }
leaderboard-title = ### 😂 Flest grin i { $month ->
        [1] januar
        [2] februar
        [3] marts
        [4] april
        [5] maj
        [6] juni
        [7] juli
        [8] august
        [9] september
        [10] oktober
        [11] november
       *[12] december
    }
leaderboard-row = { $rank }\. **{ $who }** · 😂 { $laughs }{ $wins ->
        [0] {""}
       *[other] {" "}· 🏆 { $wins }
    }
leaderboard-last-month = Sidste måned: { $who } med 😂 { $laughs }.
leaderboard-not-yet = Du er ikke på listen endnu. Alle kan komme med ved at trykke **Også mig**.
leaderboard-you = Dig
leaderboard-empty = Ingen har fået et grin endnu i denne måned, så førstepladsen er ledig.

## Personal data

confirm-forget = Skal jeg glemme dig? Du forlader alle dine spil, og et spil, der ikke kan fortsætte uden dig, slutter. Dine svar, forberedte svar, hemmelige kort og kommentarer bliver trukket tilbage fra alle mine beskeder, og dit id, dit navn, dine grin og dine indstillinger bliver slettet, og dermed din statistik. Dit navn bliver stående ved gamle ture og på gamle brætter, og kort, du har lagt i serverens kortsæt, bliver der uden dit navn. Det kan ikke fortrydes.
button-forget = Glem mig
done-forget = Du er glemt{ $games ->
        [0] .
       *[other] {" "}og har forladt { $games } spil.
    }
done-export = Her er dine navne, indstillinger og grin og alt, hvad du har skrevet. Du kan slette det med `/spasmager forget`.

## Decks

no-such-deck = Serveren har ikke noget kortsæt, der hedder "{ $name }". Vælg et fra listen.
refusal-thread-taken = Spil { $number } er i gang i denne tråd, og en tråd har kun plads til ét spil ad gangen. Brug kanalen ovenover.
rematch-under-way = Revanchen er allerede begyndt.
lobby-delayed = Spillet er gemt, og du er vært. Bordet dukker op, så snart Discord lader mig sende det.
lobby-not-posted = Jeg kunne ikke dække op, fordi { $why }. Prøv i en anden kanal.
board-delayed = Brættet kommer, så snart Discord lader mig sende det.
resume-age-restricted = Spillet foregik i en aldersbegrænset kanal, så det kan kun fortsætte i en anden af slagsen.
join-age-restricted = Spillet foregår i en aldersbegrænset kanal, så det skal du gøre derinde: { $link }
refusal-must-wait = Du kan ikke spille videre uden den spiller lige nu.
refusal-no-more-time = Man kan kun tage mere tid én gang, og kun til en optræden eller en karakter i et livespil.
done-go-on = { $game } går videre.
done-more-time = ⏱️ Fristen er rykket fem minutter.
stats-answers = ✍️ { $answers } svar, { $laughs } grin
