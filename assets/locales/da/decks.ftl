## Names

decks-unknown = Serveren har ikke noget kortsæt, der hedder »{ $name }«. Se dem, den har, med `/spasmager deck list`.
decks-bad-name = Navnet på et kortsæt skal være på 1 til { $limit } tegn.
decks-built-in-name = »{ $name }« er et indbygget kortsæt, så det kan hverken ændres eller slettes. Jeres eget skal have et andet `navn`.

## Importing

decks-refused = ❌ Filen blev ikke importeret, og intet er ændret:
decks-more-problems = Alle { $count } fejl står i denne fil:
decks-problems-file = fejl.txt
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
decks-adds = { $count ->
        [one] **Føj til sættet** beholder alle sættets kort og tilføjer det ene, der er nyt.
       *[other] **Føj til sættet** beholder alle sættets kort og tilføjer de { $count } nye.
    }
decks-replaces = { $count ->
        [0] **Erstat sættet** sætter filen i stedet for **{ $name }**. Alle sættets kort er også med i filen.
        [one] ⚠️ **Erstat sættet** sætter filen i stedet for **{ $name }**, og **1 kort går tabt**:
        [2] ⚠️ **Erstat sættet** sætter filen i stedet for **{ $name }**, og **2 kort går tabt**:
        [3] ⚠️ **Erstat sættet** sætter filen i stedet for **{ $name }**, og **3 kort går tabt**:
       *[other] ⚠️ **Erstat sættet** sætter filen i stedet for **{ $name }**, og **{ $count } kort går tabt**, blandt andet:
    }
decks-games-keep = Spil, der er i gang, beholder deres kort.
decks-import-again = ✋ Intet er importeret endnu. **{ $name }** kan være ændret, siden du fik forhåndsvisningen, så kig lige en gang til.
decks-button-import = Importér
decks-button-add = Føj til sættet
decks-button-replace = Erstat sættet
decks-saved = ✅ **{ $name }** er gemt.

## How a file was read

decks-left-out = **Ikke taget med:**
decks-pick-sheets = **Hvilke ark står kortene i?**
decks-pick-columns = **Forkerte kort? Vælg de kolonner, der kun er aktiviteter.**
decks-sheet = Ark: { $name }
decks-column = { $letter }: { $top }
decks-button-heading = Første række er en overskrift
decks-button-no-heading = Første række er et kort
decks-button-no-titles = Overskrifterne er også kort
decks-button-list = Fjern punkttegn og numre
decks-button-no-list = Behold punkttegn og numre
decks-button-split = Del linjerne op i kolonner
decks-button-whole-lines = Hele linjen er ét kort

## Adding a card

decks-form-title = En ny aktivitet
decks-form-text = Hvad skal spilleren gøre?
decks-names-hint = Skriv {"{"}spiller{"}"} eller {"{"}dommer{"}"} på et kort, så sætter spillet et navn ind.
decks-bad-card = Kortet blev ikke gemt. { $problem }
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
decks-list-yours = ### 🃏 De kortsæt, du kan kigge i
decks-list-pick = Se kortene i et sæt
decks-list-member-note = Skriv et kort til et åbent sæt med `/spasmager deck add`.
decks-empty = **{ $name }** har ingen kort endnu. Skriv det første med `/spasmager deck add`.
decks-list-built-in = de indbyggede
decks-list-note = Indbygget: blandet, kun tekst og samme rum. Lav jeres eget med `/spasmager deck add` eller `/spasmager deck template`, eller lad alle skrive med: `/spasmager deck open`.

## Deleting

decks-confirm-delete = { $count ->
        [0] Vil du slette det tomme kortsæt **{ $name }**?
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

## Decks that everyone writes

command-deck-open = åbn
command-deck-open-about = Lad alle skrive kort til et sæt, og invitér kanalen her (serveradministratorer)
command-deck-open-name = Et af jeres sæt eller navnet på et nyt
command-deck-close = luk
command-deck-close-about = Luk et kortsæt, så medlemmerne ikke kan skrive i det (serveradministratorer)
command-deck-close-name = Hvilket sæt
decks-opened =
    ### ✍️ Skriv med på { $name }
    Hvad kunne du tænke dig at se de andre gøre? Alle her kan skrive aktiviteter til kortsættet, og ti er nok til at komme i gang.
decks-how-to-play = Vil I spille med det, så vælg **{ $deck }** under `kortsæt` i `/spasmager new`.
# After a deck's name and a plus.
decks-plus-built-in = indbyggede
decks-closed = 🔒 Nu kan kun administratorer skrive i **{ $name }**. Kortene bliver, og medlemmerne kan stadig fjerne deres egne.
decks-is-open = åbent for alle
decks-is-closed = kun administratorer skriver her
decks-not-open = Der er ikke noget åbent kortsæt, der hedder »{ $name }«. Den, der har tilladelsen **Administrer server**, kan åbne et med `/spasmager deck open`.
decks-none-open = Ingen kortsæt er åbne for alle endnu. Den, der har tilladelsen **Administrer server**, kan åbne et med `/spasmager deck open`.
decks-muted = Serveren giver dig ikke lov til at skrive her lige nu, så intet er ændret.

## Browsing and editing

command-deck-cards = kort
command-deck-cards-about = Bladr eller søg i et kortsæt, og ret eller fjern kort
command-deck-cards-name = Hvilket sæt
option-search = søg
command-deck-cards-search = Et ord eller to fra kortet
cards-built-in = De indbyggede kort skal helst komme som en overraskelse. En administrator, der ikke kan vente, kan hente dem med `/spasmager deck export`.
cards-all = { $count ->
        [0] Ingen kort endnu
       *[other] { $count } kort
    }
cards-found = { $count ->
        [0] Ingen
       *[other] { $count }
    } kort med »{ $search }«
cards-mine = { $count ->
        [0] Ingen
       *[other] { $count }
    } kort fra dig
cards-by = { $count ->
        [0] Ingen
       *[other] { $count }
    } kort fra { $author }
cards-page = side { $page } af { $pages }
cards-written-by = Skrevet af { $author }
cards-copies = Kortet ligger { $count } gange i sættet, og en ændring gælder dem alle.
cards-button-browse = Se kortene
cards-button-write = Skriv et kort
cards-button-search = Søg
cards-button-mine = Mine
cards-button-all = Vis alle
cards-button-theirs = Alle kort fra samme person
cards-button-previous = ‹ Forrige
cards-button-next = Næste ›
cards-button-edit = Ret
cards-button-remove = Fjern
cards-button-really-remove = Fjern kortet
cards-button-back = Tilbage
cards-search-title = Find et kort
cards-search-label = Et ord eller to fra kortet
cards-edit-title = Ret kortet
cards-edit-label = Hvad skal der stå?
cards-saved = ✅ Gemt. Spil, der er i gang, beholder den gamle tekst.
cards-same = Teksten er den samme, så intet er ændret.
cards-was = Før stod der: { $text }
cards-repeated = Det kort findes allerede i **{ $name }**.
cards-changed = ✋ Kortet er blevet rettet eller fjernet, siden du så det, så der er ikke sket noget.
refusal-deck-closed = Kortsættet er ikke længere åbent for alle. Den, der har tilladelsen **Administrer server**, kan åbne det med `/spasmager deck open`.
refusal-card-changed = { cards-changed }
refusal-card-repeated = Det kort findes allerede i sættet.
cards-confirm-remove = Vil du fjerne dette kort fra **{ $name }**?
cards-remove-note = Det kan ikke fortrydes. Spil, der er i gang, beholder deres kort.
cards-removed = 🗑️ Fjernet: { $text }

## A server's usual game

command-defaults = standard
command-defaults-about = Se eller vælg serverens sædvanlige kortsæt, bræt, variant og tempo
command-defaults-deck = De kort, I plejer at spille med (serveradministratorer)
command-defaults-board = Det bræt, I plejer at spille på (serveradministratorer)
command-defaults-variant = Hvem der plejer at vælge karakteren (serveradministratorer)
command-defaults-pace = Hvordan I plejer at spille (serveradministratorer)
defaults-title = { $changed ->
        [1] ### ✅ Sådan plejer I at spille
       *[other] ### 🎲 Sådan plejer I at spille
    }
defaults-deck = Kortsæt: **{ $deck }**
defaults-board = På **{ $board }**
defaults-variant = { $variant ->
        [1] **Variant 1**: det øverste karakterkort afgør det
       *[other] **Variant 2**: dommeren vælger karakteren
    }
defaults-pace = { $pace ->
        [live] **Live**, med alle på én gang
       *[other] **Over flere dage**, et tryk, når man har tid
    }
defaults-note = `/spasmager new` åbner sådan et spil, medmindre værten vælger noget andet. Administratorer ændrer det med valgmulighederne i `/spasmager defaults`.
defaults-lost-deck = Serverens sædvanlige kortsæt, **{ $name }**, er slettet, så I får de indbyggede kort. En administrator kan vælge et andet med `/spasmager defaults`.
defaults-would-lose-deck = ⚠️ **Det er det kortsæt, I plejer at spille med.** Uden det åbner `/spasmager new` spil med de indbyggede kort.
defaults-would-lack-grades = ⚠️ **Det er det kortsæt, I plejer at spille med**, og { $count } karakterkort er for lidt til variant 2. Så virker `/spasmager new` ikke, før I lægger flere i eller vælger et andet sæt eller en anden variant med `/spasmager defaults`.
defaults-button-reset = Tilbage til bottens standard
defaults-were = Før: { $choices }
