# Activities that the players write for one game.

button-secrets = { $count ->
        [0] 🤫 Smugl kort ind
       *[other] 🤫 Hemmelige kort · { $count }
    }
form-secret-title = Dine hemmelige kort
form-secret-about = Smugl op til tre aktiviteter ind i spillet. Ingen ser dem, før de bliver trukket, og du bliver afsløret, når karakteren falder. Skriv {"{"}spiller{"}"} eller {"{"}dommer{"}"} for at få et navn fra bordet.
form-secret-text = Kort { $number }
secrets-saved = { $count ->
        [0] Nu har du ingen hemmelige kort i spillet.
        [one] 🤫 Dit kort er smuglet ind. Du kan selv komme til at trække det.
       *[other] 🤫 Dine { $count } kort er smuglet ind. Du kan selv komme til at trække dem.
    }
join-first = Meld dig til spillet først, så kan du smugle kort ind.
refusal-no-secrets = Værten har slået hemmelige kort fra i det her spil.
secret-author = 🤫 Det kort har { $who } smuglet ind!
secret-withdrawn = Kortet er trukket tilbage.
secret-replaced = 🤫 Det forrige kort er trukket tilbage, så her er et nyt.
confirm-withdraw-secret = Vil du trække dette hemmelige kort tilbage fra { $game }? Det forsvinder fra bunken, fra alle beskeder og fra de kortsæt, det er gemt i. Det kan ikke fortrydes.
button-keep-secret = Gem kortet
secret-deck = Hemmelige kort
secret-kept = ✅ Kortet ligger nu i sættet **{ $name }**.
no-open-deck = Serveren har ikke et kortsæt, der er åbent for alle, så det kræver en serveradministrator at gemme kortet.
secret-withheld = Kortet kan ikke vises her.
keep-which-deck = Hvilket kortsæt skal kortet i?
keep-age-restricted = Et kort fra en aldersbegrænset kanal kan ikke gemmes i et kortsæt, som hele serveren spiller med.
