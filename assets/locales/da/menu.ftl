# The menu, the lobby's settings, following a game, and the digest.

button-menu = ☰ Menu
menu-more = Mere…
menu-away = 🌴 Jeg er væk for en tid
menu-board = Læg brættet frem igen
menu-hand = Mine kort
menu-leave = Forlad spillet…
menu-pause = Sæt spillet på pause
menu-recap = Hvad er der sket?
menu-resume = Fortsæt
menu-stop = Stop spillet…
menu-offer = Tilbyd nogen en plads…
menu-remove = Fjern en spiller…
menu-rule = Slå en regel op
menu-rehearsal = Mit forberedte kort
menu-notifications = Mine beskeder
menu-moves-auto = Lad botten vælge mine træk
menu-moves-ask = Vælg selv mine træk igen
menu-channel-digest = { $wanted ->
        [1] Vis dagens bedste svar i kanalen
       *[0] Hold svarene i tråden
    }
done-channel-digest = { $allowed ->
        [1] Kanalen får de bedste svar én gang om dagen.
       *[0] Kanalen får ikke flere svar fra dette spil.
    }
whose-seat-offer = Hvis plads vil du tilbyde?
whose-seat-remove = Hvem skal fjernes?
offer-to-whom = Hvem skal have pladsen tilbudt?
hello = 👋 Jeg er Spasmager, et selskabsspil, hvor I ræser mod midten, svarer på fjollede kort og får karakter af hinanden.
button-new = 🎲 Nyt spil
button-second-table = Åbn et bord mere
may-not-open-here = Serveren giver dig ikke lov til at åbne et spil i denne kanal. Skriv `/spasmager new` i en, hvor du må skrive.
button-change-game = Tilpas spillet
setup-title = ### Hvordan vil I spille?
setup-variant-1 = Variant 1: Øverste kort afgør det
setup-variant-2 = Variant 2: En ven vælger din karakter
setup-pace-days = Over flere dage: et tryk, når det passer
setup-pace-live = Live: alle på én gang, 5 minutter pr. tur
setup-pace-together = Vi er samlet: live, mundtligt og uden bip
setup-secrets-on = Spillerne må smugle hemmelige kort ind
setup-secrets-off = Ingen hemmelige kort
setup-limit = { $hours ->
        [none] Ingen tidsfrist
       *[other] { $hours } timer til at svare
    }
setup-channel-on = Vis dagens bedste svar i kanalen
setup-channel-off = Hold svarene i tråden
button-follow = 👀 Følg med
button-unfollow = Følg ikke længere
follow-seated = Du sidder med ved bordet, så du hører fra spillet alligevel.
follow-no-dms = Jeg kan ikke sende dig DM'er, så du følger ikke spillet. Tillad direkte beskeder under serverens privatlivsindstillinger, og tryk **Følg med** igen.
done-follow-sent = 👀 Du følger { $game } og eventuelle revancher. Højst én gang om dagen sender jeg dig de bedste svar og et kort at prøve, og du får at vide, hvordan det ender.
done-follow-later = 👀 Du følger { $game }. Discord lader mig vente med nye DM'er, så den første kommer senere. Viser dine sig at være lukkede, følger du ikke længere med.
done-follow-off = 👀 Du følger { $game }, men du har slået den daglige DM fra. Slå den til under **Mine beskeder**, hvis du vil høre nyt.
done-unfollow = Du følger ikke længere { $game }.
digest-open-card = 🎭 Prøv selv den her: **{ $card }**
button-next-step = ✍️ Hvad kan jeg nu?
nothing-next = Du er helt ajour.
digest-same-card = { $cards ->
        [one] 🙋 Hvad ville du have svaret?
       *[other] 🙋 Dit bud på det sidste kort?
    }
