# Laughs, other people's answers, rehearsals, and looking back.

answer-withdrawn = 🗑️ Et svar er trukket tilbage.
quote-withdrawn = 🗑️ Her stod noget, som er trukket tilbage.
extras-heading = 🙋 Andre gav også et bud
laughs = 😂 { $count } grin
own-laugh = Man griner ikke ad sine egne vittigheder. { $count ->
        [0] Giv de andre et øjeblik.
        [one] Én har gjort det for dig.
       *[other] { $count } har gjort det for dig.
    }
laugh-taken-back = Du har taget dit grin tilbage. Tryk igen, hvis det alligevel var sjovt.
button-metoo = { $count ->
        [0] 🙋 Også mig
       *[other] 🙋 Også mig · { $count } har svaret
    }
button-answered = 🙋 Besvaret ✓
form-metoo-title = Giv dit eget bud
metoo-sealed = 🤐 Det er gemt! Dit svar er skjult, indtil der er givet karakter. Tryk **Også mig** igen, hvis du vil rette det.
metoo-late = 🙋 Det kort har haft sin tur, så dit svar kommer med i spillet som efternøler.
metoo-nowhere = Spillet er slut, og jeg kan ikke føje dit svar til det, fordi { $why }.
players-only = På denne server kan kun spillerne give et bud. Du må gerne grine med.
refusal-own-activity = Det er dit eget kort. **Også mig** er til de andre.
refusal-answered-too = Dit svar på det kort er allerede vist.
refusal-activity-closed = Det kort er overstået. Vær med på det næste!
refusal-activity-full = Kortet har fået { $limit } ekstra svar, og det er grænsen.
button-withdraw = Træk det tilbage
confirm-withdraw = Vil du trække det, { $who } skrev i { $game }, tilbage? Det forsvinder fra tråden, referatet, den blå bog og de bedste svar sammen med eventuelle grin. Det kan ikke fortrydes.
done-withdraw = Det er trukket tilbage.
done-withdraw-later = Det er trukket tilbage, men står stadig i nogle beskeder. Dem retter jeg, så snart Discord lader mig.
answer-gone = Det svar er ikke med i spillet længere.
answer-without-text = (et billede eller en optræden)
which-answer = Jeg ved ikke, hvilket svar du mener. Vælg et fra listen.
not-your-answer = Kun afsenderen eller en moderator kan trække et svar tilbage.
button-rehearse = Forbered næste kort
rehearsal-offer = Svar på dit næste kort nu, så behøver spillet ikke vente på dig.
rehearsal-title = Din næste aktivitet i { $game }
rehearsal-note = Kortet er dit, og ingen andre ser det, før du lander på et lyserødt felt.
rehearsal-ready = ✅ Klar. Det bliver sendt, når du lander på et lyserødt felt, og du kan rette det indtil da.
rehearsal-picture = 🖼️ Med billede.
rehearsal-performed = Du landede på et lyserødt felt, mens du skrev, så dit svar er på scenen nu.
button-rehearsal-answer = Svar nu
button-rehearsal-change = Ret svaret
button-rehearsal-drop = Slet svaret
form-rehearsal-title = Forbered din næste aktivitet
rehearsal-not-now = Du har et kort på bordet, så det kommer først.
form-rehearsal-encore = Vinder nogen, før du når at optræde med det, kan alle se det som ekstranummer.
encore-title = 🎤 Ekstranummer: forberedt, men aldrig opført
refusal-live-game = I et livespil kan man ikke forberede sig. Man optræder på stedet.
refusal-no-card-to-spare = Sættet har ikke et kort tilovers, som du kan få på forhånd.
refusal-card-gone = Det forberedte svar gælder ikke længere. Dit næste kort ligger i menuen.
recap-title = ## Siden du sidst var på · { $game }
recap-title-lately = ## Sidste nyt fra { $game }
recap-nothing = Ingen har optrådt siden.
recap-standings = ### Stillingen
past-grade = 📝 **{ $grade }** fra { $judge }
past-grade-drawn = 📝 **{ $grade }**
link-to-answer = [i spillet]({ $link })
done-digest-off = Dem får du ikke flere af. Du kan altid selv hente et referat med `/spasmager recap`.
yearbook-title = 📖 **Blå bog** · { $game } · { $page } af { $pages }
yearbook-empty = Ingen nåede at optræde i det spil.
button-previous = Forrige
button-next = Næste
best-title = ## 😂 Serverens bedste svar
best-nothing = Der er ikke grinet endnu i de kanaler, du kan se. Tryk 😂 under et svar, der fortjener det.
answer-withheld = 🙈 Svaret kan ikke vises her.
laugh-counted = 😂 Dit grin er talt med.
refusal-rehearsal-changed = Du har rettet svaret siden, så det er der stadig. Sådan ser det ud nu.
more-answers = …og { $count } mere i den blå bog.
news-returned = 📬 Her er det, du skrev, så det ikke går tabt
returned-barred = Serveren gav dig ikke lov til at skrive i spillet, da turen kom til det, så det blev ikke vist.
returned-refused = Discord ville ikke lade mig sende det.
returned-card-gone = Det hemmelige kort, du forberedte det til, er ude af spillet. Du kan forberede et nyt.
returned-unused = Spillet gik videre uden det, så ingen har set det.
returned-in-thread = 📬 { $who }, noget af det, du skrev, blev ikke brugt, og jeg kunne ikke sende det som DM
button-returned = Vis mig det
nothing-returned = Der ligger ikke noget til dig her.
form-answer-description = Kun et billede? Beskriv det
form-answer-description-about = Til dem, der ikke kan se det.
form-answer-keeps-picture = Dit billede bliver, medmindre du vedhæfter et andet.
button-more-answers = { $count } svar mere
page-of = Side { $page } af { $pages }
