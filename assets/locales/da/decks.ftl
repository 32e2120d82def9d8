## Names

decks-unknown = Serveren har ikke noget kortsæt, der hedder »{ $name }«. Se dem, den har, med `/spasmager deck list`.
decks-bad-name = Navnet på et kortsæt skal være på 1 til { $limit } tegn.
decks-built-in-name = »{ $name }« er et indbygget kortsæt, så det kan hverken ændres eller slettes. Jeres eget skal have et andet `navn`.

## Importing

decks-refused = ❌ Filen blev ikke importeret, og intet er ændret:
decks-more-problems = Alle { $count } fejl står i denne fil:
decks-preview = ### 🃏 { $name }
decks-activities = { $count ->
        [0] Ingen aktiviteter, så de indbyggede bliver brugt.
        [one] 1 aktivitet:
        [2] 2 aktiviteter:
        [3] 3 aktiviteter:
       *[other] { $count } aktiviteter. De første er:
    }
decks-grades = { $count ->
        [0] Ingen karakterkort, så de indbyggede bliver brugt.
        [one] 1 karakterkort:
        [2] 2 karakterkort:
        [3] 3 karakterkort:
       *[other] { $count } karakterkort. De første er:
    }
decks-spare-texts = { $count ->
        [one] Og 1 ekstra karaktertekst.
       *[other] Og { $count } ekstra karaktertekster.
    }
decks-serves = { $players ->
        [0] ⚠️ Det er for lidt til variant 2, hvor hver spiller har tre karakterkort på hånden. Variant 1 kan I godt spille.
        [one] ⚠️ Det er for lidt til variant 2, hvor hver spiller har tre karakterkort på hånden. Variant 1 kan I godt spille.
       *[other] I variant 2 er det nok til { $players } spillere.
    }
decks-unchanged = Intet bliver gemt, før du trykker på Importér.
decks-replaces = { $count ->
        [0] Filen erstatter serverens kortsæt **{ $name }**. Alle sættets kort er også med i filen.
        [one] ⚠️ Filen erstatter serverens kortsæt **{ $name }**, og **1 kort går tabt**:
        [2] ⚠️ Filen erstatter serverens kortsæt **{ $name }**, og **2 kort går tabt**:
        [3] ⚠️ Filen erstatter serverens kortsæt **{ $name }**, og **3 kort går tabt**:
       *[other] ⚠️ Filen erstatter serverens kortsæt **{ $name }**, og **{ $count } kort går tabt**, blandt andet:
    }
decks-games-keep = Spil, der er i gang, beholder deres kort.
decks-import-again = ✋ Intet er importeret endnu. **{ $name }** kan være ændret, siden du fik forhåndsvisningen, så kig lige en gang til.
decks-button-import = Importér
decks-button-replace = Importér og erstat
decks-saved = ✅ **{ $name }** er gemt. Vælg det under `kortsæt` i `/spasmager new`.

## A file that can be read in several ways

decks-ambiguous = Filen har ingen overskrifter og kan læses på flere måder. Hvad ser rigtigt ud?
decks-reading-lines = **Hver linje er ét kort**
decks-reading-cells = **Der er flere kort på hver linje**
decks-reading-column = **Kortene står kun i én af kolonnerne**
decks-button-reading = Importér { $count } kort på den måde

## Adding a card

decks-form-title = En ny aktivitet
decks-form-text = Hvad skal spilleren gøre?
decks-names-hint = Skriv {"{"}spiller{"}"} eller {"{"}dommer{"}"} på et kort, så sætter spillet et navn ind.
decks-bad-card = Kortet blev ikke tilføjet. { $problem }
decks-card-added = ✅ **{ $name }** har nu { $count ->
        [one] 1 aktivitet.
       *[other] { $count } aktiviteter.
    }
decks-button-add-another = Tilføj en til

## Exporting and listing

decks-exported = Her er **{ $name }**. Ret i det, og læg det ind igen med `/spasmager deck import`.
decks-exported-built-in = Her er det indbyggede kortsæt **{ $name }**. Ret i det, og læg det ind med `/spasmager deck import` under et nyt `navn`.
decks-template = Skriv jeres egne kort i arket, og læg det ind med `/spasmager deck import`.
decks-list-title = { $count ->
        [0] ### 🃏 Serveren har ingen egne kortsæt endnu
       *[other] ### 🃏 Serveren har { $count } af { $limit } mulige kortsæt
    }
decks-list-row = - **{ $name }** · aktiviteter: { $activities } · karakterkort: { $grades }
decks-list-built-in = de indbyggede
decks-list-note = Indbygget: blandet, kun tekst og samme rum. Lav jeres eget med `/spasmager deck add` eller `/spasmager deck template`.

## Deleting

decks-confirm-delete = { $count ->
        [one] Vil du slette **{ $name }** og sættets eneste kort?
        [2] Vil du slette **{ $name }** og begge sættets kort?
        [3] Vil du slette **{ $name }** og sættets 3 kort?
       *[other] Vil du slette **{ $name }** og alle { $count } kort? De sidste er:
    }
decks-delete-note = Det kan ikke fortrydes, men du kan gemme en kopi først med `/spasmager deck export`. Spil, der er i gang, beholder deres kort.
decks-delete-again = ✋ Intet er slettet endnu. **{ $name }** kan være ændret, siden du blev spurgt, så kig lige en gang til.
decks-button-delete = Slet kortsættet
decks-deleted = 🗑️ **{ $name }** er slettet.
decks-already-deleted = **{ $name }** er allerede slettet.
