## Where a problem is

deckfile-in-row = Række { $row }: { $cause }
deckfile-in-sheet-row = Arket »{ $sheet }«, række { $row }: { $cause }

## Problems with the whole file

deckfile-file-too-large = Filen er for stor. Den må højst fylde { $megabytes } MB.
deckfile-unsupported-format = Denne filtype ({ $value }) kan ikke læses. Gem eller eksportér filen som .xlsx, .csv, .tsv, .txt eller .md.
deckfile-old-or-locked-workbook = Det er en gammel Excel-fil (.xls), eller også er den låst med en adgangskode. Gem den som .xlsx uden adgangskode.
deckfile-broken-workbook = Filen er beskadiget eller er ikke en rigtig .xlsx-fil. Åbn den i dit regnearksprogram, og gem den som .xlsx igen.
deckfile-workbook-too-large = Regnearket har langt flere rækker, kolonner, ark eller formateringer, end { $cards } kort kræver. Kopiér kun kortene over i et nyt regneark, eller gem det som CSV.
deckfile-not-text = Filen kan ikke læses som tekst. Gem den som .xlsx eller som »CSV UTF-8«.
deckfile-no-cards = Der er ingen kort i filen. Skriv ét kort pr. række.
deckfile-too-many-cards = Der er for mange kort i filen. Der er højst plads til { $cards }.
deckfile-too-many-rows = Filen har langt flere rækker, end { $cards } kort kræver. Slet de overflødige rækker, også de tomme.
deckfile-no-header = En tabel med karakterkort skal have overskrifter og en kolonne, der hedder »tekst«. Skriv kolonnernes navne over kortene: type, tekst, karakter, effekt.

## Problems in a row

deckfile-repeated-column = Der er flere kolonner med overskriften »{ $value }«. Behold én, og omdøb eller slet resten.
deckfile-unclosed-quote = Et anførselstegn bliver aldrig lukket i »{ $value }«. Luk det, eller fjern det; inde i en tekst i anførselstegn skrives det dobbelt ("").
deckfile-cell-past-header = »{ $value }« står uden for kolonnerne. Sæt teksten i anførselstegn, hvis den indeholder komma eller semikolon.
deckfile-formula-error = En celle indeholder formelfejlen { $value }. Formatér cellen som tekst, og skriv indholdet igen.
deckfile-formula-without-result = Formlen »{ $value }« har ikke noget gemt resultat. Erstat den med tekst, eller åbn filen i et regnearksprogram, og gem den igen.
deckfile-converted-cell = Regnearket har lavet en celle om til dato, klokkeslæt, procent eller sand/falsk ({ $value }). Formatér cellen som tekst, og skriv indholdet igen.
deckfile-unknown-type = »{ $value }« er ikke en korttype. Skriv aktivitet eller karakter.
deckfile-missing-text = Kortet mangler en tekst. Skriv mellem 1 og { $characters } tegn.
deckfile-text-too-long = Teksten »{ $value }« er for lang. Der kan højst stå { $characters } tegn på et kort.
deckfile-missing-grade = Karakterkortet mangler en karakter. Brug en af disse: { $grades }.
deckfile-unknown-grade = »{ $value }« er ikke en karakter. Brug en af disse: { $grades }.
deckfile-missing-effect = Karakterkortet mangler en effekt. Brug en af disse: { $effects }.
deckfile-unknown-effect = »{ $value }« er ikke en effekt. Brug en af disse: { $effects }.
deckfile-graded-activity = En aktivitet har hverken karakter eller effekt, men her står der »{ $value }«. Tøm de celler, eller ret typen til karakter.
deckfile-spare-with-effect = En ekstratekst har ikke sin egen effekt, men her står der »{ $value }«. Tøm cellen, eller ret typen til karakter.

## What a reading leaves out

deckfile-quoted = »{ $value }«
deckfile-left-sheets = { $count ->
        [one] Arket
       *[other] { $count } ark:
    } { $names }
deckfile-left-hidden-sheets = { $count ->
        [one] Det skjulte ark
       *[other] { $count } skjulte ark:
    } { $names }
deckfile-left-columns = { $count ->
        [one] Kolonne
       *[other] { $count } kolonner:
    } { $names }
deckfile-left-headings = { $count ->
        [one] Overskriften
       *[other] { $count } overskrifter:
    } { $names }
deckfile-left-repeats = { $count ->
        [one] 1 gentagelse af en aktivitet
       *[other] { $count } gentagelser af aktiviteter
    }

## Words in a deck file. Each message lists, between commas, the words that an import accepts in
## any server. An export writes the first.

deckfile-sheet-name = Kort
deckfile-column-type = Type, korttype
deckfile-column-text = Tekst, korttekst
deckfile-column-grade = Karakter
deckfile-column-effect = Effekt, virkning
deckfile-type-activity = Aktivitet, aktiviteter, aktivitetskort
deckfile-type-grade = Karakter, karakterer, karakterkort
deckfile-type-spare = Ekstratekst, ekstra, ekstra karaktertekst
deckfile-effect-start = start, til start, tilbage til start
# Headings in tables that were not made for this game: above cards, above notes, and above anything else.
deckfile-label-cards = tekst, korttekst, aktivitet, aktiviteter, aktivitetskort, kort, spørgsmål, opgave, opgaver, udfordring, udfordringer, sandhed, konsekvens, ord, sætning, sætninger, idé, ide, idéer, ideer, forslag, indhold
deckfile-label-notes = noter, vejledning, læs mig, hjælp, kommentar, kommentarer
deckfile-label-other = nummer, tidsstempel, dato, navn, forfatter, mail, mailadresse, kategori, niveau, sværhedsgrad, svar, beskrivelse
# What spreadsheets in this language show for a failed formula, between spaces.
deckfile-errors = #NAVN? #I/T #VÆRDI! #REFERENCE! #DIVISION/0! #NUM!

## Names in an activity. A "name" in braces is filled in; a "mistaken-name" only gets a warning.

deckfile-name-player = spiller
deckfile-name-judge = dommer
deckfile-mistaken-name-player = navn, medspiller, modspiller, deltager, spillernavn
deckfile-mistaken-name-judge = censor, bedømmer
deckfile-misspelt-name = »{ $typed }« ser ud til at være skrevet forkert. Skriv { $meant }, hvis der skal stå et navn.
deckfile-name-in-grade = Navne bliver kun sat ind i aktiviteter. På et karakterkort bliver klammerne stående.

## The template's activities

deckfile-example-complaint = Klag over naboens larm som en meget høflig flagermus.
deckfile-example-forecast = Giv morgendagens vejrudsigt for dit køleskab.
deckfile-example-speech = Du er lige blevet sidst i et sneglevæddeløb. Hold din sejrstale.
deckfile-example-recipe = Skriv opskriften på et glas vand, som om du havde tre michelinstjerner.
