# Help, the rules and privacy.

help =
    ## 🎲 Spasmager
    Få tre brikker ind til midten, svar på fjollede kort, og få karakter af dine venner.
    Jeg siger til, når det er din tur, og som regel er ét tryk nok. Alt andet ligger under **Menu** ved brættet.
    -# Kan du ikke se brættet eller kortene? Slå indlejringer og forhåndsvisning af links til under Indstillinger → Chat.
    -# En uofficiel udgave af brætspillet, med eget bræt og egne kort.
button-rules = Reglerne
button-privacy = Privatliv
contact = Problemer eller spørgsmål? Kontakt { $contact }
contact-unknown = Problemer eller spørgsmål? Kontakt den, der har føjet botten til serveren.

rules-key = 📜 står i spillets trykte regler. ⚖️ er vores afgørelse, hvor de ikke siger noget.
rules-start =
    📜 Alle vælger et farvet startfelt og stiller tre brikker på det. Begge bunker blandes.
    📜 Den yngste begynder, og turen går med uret.
    📜 Bliver I uenige, så hold en kort pause, og find reglen.
    ⚖️ I kan være to til seks. Med uret er startfelterne rødt, orange, gult, turkis, blåt og lilla. Spilleren til venstre for dig er den næste i tur.
    ⚖️ Hvis ingen eller flere siger, at de er yngst, trækker vi lod.
rules-moving =
    📜 Slå med terningen, og flyt præcis én af dine brikker så mange felter.
    📜 Du må passere de andres brikker, men aldrig dine egne, og du må ikke lande på et optaget felt.
    ⚖️ Fra start tæller dit indgangsfelt som 1. Der er plads til alle på startfelterne og i mål, og brikker dér spærrer ikke.
    ⚖️ Ringene går hele vejen rundt, og alle farver må bruge alle baner ind mod midten.
    ⚖️ Kan du ikke flytte, går turen videre. En sekser giver ikke ekstra slag.
rules-arrows =
    📜 Lander en brik på et grønt pilefelt, er det den, du skal flytte i din næste tur, og den skal følge pilen.
    ⚖️ At følge pilen tæller som ét skridt. En brik, der bare passerer en pil på et terningslag, fortsætter ligeud.
    ⚖️ Har du flere brikker på pile, vælger du mellem dem, der kan flytte. Kan ingen af dem, må du flytte en anden.
    ⚖️ Pilen binder også, når det er en karakter, der har sendt brikken derhen.
rules-activities =
    📜 På et aktivitetsfelt trækker du et aktivitetskort, viser det til alle og udfører det. Så bedømmes du med et karakterkort, som gælder for den brik, der landede.
    📜 Et brugt kort lægges nederst i sin bunke. Bunkerne blandes ikke igen.
    ⚖️ Du må bede om et nyt kort én gang eller springe over. Du får karakter alligevel.
    ⚖️ En karakter udløser aldrig en ny aktivitet.
    ⚖️ Aktiviteter, som serveren har set for nylig, blandes ind under de andre.
    ⚖️ I et spil over flere dage må du trække din næste aktivitet på forhånd og forberede den. Den vises til alle, når du lander.
    ⚖️ Grin og andres svar på dit kort flytter ingen brikker og ændrer ingen karakterer.
rules-grades =
    📜 Variant 1: En modspiller læser det øverste karakterkort op.
    📜 Variant 2: Alle har tre karakterkort på hånden. Spilleren til venstre for den optrædende vælger et, læser det op, lægger det under bunken og trækker et nyt.
    ⚖️ Vi bruger 7-trinsskalaen. Et kort flytter brikken op til seks felter frem eller tilbage, lader den stå eller sender den tilbage til start, hvilket intet kan spærre for.
    ⚖️ Brikken går felt for felt og standser foran sin egen farve. Den ender på det fjerneste ledige felt, den nåede, eller bliver stående.
    ⚖️ Fremad følger den alle pile på sin vej. Baglæns bliver den i sin ring, og fra en bane træder den tilbage på banens pilefelt.
rules-winning =
    📜 Den, der først har alle tre brikker på spasmagerfeltet, vinder.
    ⚖️ Med terningen skal du slå præcist for at komme i mål.
    ⚖️ Med en karakter kommer brikken i mål, også selvom der er skridt til overs, og det kan afgøre spillet.
    ⚖️ Er der kun én spiller tilbage, vinder vedkommende på walkover. Det gør en computer aldrig.
rules-time =
    ⚖️ I et spil over flere dage slår botten for dig. Kan du ikke flytte, eller har du kun ét træk, sker det af sig selv, men et vindertræk venter på dit tryk, medmindre du lader botten vælge dine træk.
    ⚖️ Overskrider du en frist, er du væk, til du trykker **Jeg er tilbage**. Når halvdelen af tiden og mindst 12 timer er gået, kan de andre spille videre uden dig, hvis de er mindst to.
    ⚖️ Mens du er væk, flytter en vikar dine brikker, men den vinder aldrig. Du trækker ingen kort, og den næste spiller dømmer i dit sted.
    ⚖️ Dit ur står stille under din nattero, under en pause, og mens botten er nede.
    ⚖️ Ingen ræser videre alene: Et spil for to eller flere mennesker venter, når færre end to er til stede. Efter 48 timer (live: 15 minutter) kan den, der er tilbage, tilbyde en anden pladsen eller stoppe spillet.
    ⚖️ Et spil, der ikke er startet, lukker efter 7 dage, og et spil på pause efter 60.

privacy =
    ## 🔒 Privatliv
    ### Det bliver gemt
    - Dit Discord-id og dit viste navn i hvert spil, du er med i eller får tilbudt en plads i, dit sprog samt id'et på vores DM-kanal.
    - Spillene: træk, kort og karakterer samt id'er på deres server, kanaler og beskeder.
    - Svar, forberedte svar og kommentarer, du skriver i en formular. Et billede fra en formular gemmes, til det står i spillets tråd. Det, spillet ikke kunne bruge, får du tilbage, og jeg gemmer det til dig.
    - Hemmelige kort, og hvilke kort du har skrevet til serverens kortsæt.
    - Hvilke spil du følger, og hvilke svar du har grinet ad. Andre ser kun antallet.
    - Dine sejre og grin pr. spil og måned. Serveren ser dem i seriens stilling og på månedens top.
    - Dine indstillinger samt serverens standarder og kortsæt. En uploadet fil med kort gemmes højst et døgn.
    Et spils bedste svar vises én gang om dagen i kanalen over tråden, og et forberedt svar, der er tilovers efter en sejr, vises som ekstranummer. Bliver en besked slettet, skjules dens ord, men de er stadig dine.
    Jeg kan ikke læse dine øvrige beskeder, men får at vide, når en bliver slettet. Når du trykker Færdig, eller din tid til at optræde løber ud, noterer jeg din seneste besked i spillet for at kunne linke til den. Intet bliver solgt eller givet videre.
    ### Så længe
    Spil gemmes til statistik og film af spillene, så længe botten er på serveren, og alle serverens data slettes 30 dage efter, at botten er fjernet. Dine egne indstillinger gemmes, til du sletter dem.
    ### Sådan sletter du
    Med `/spasmager export` får du din egen del af det i en fil, og med `/spasmager withdraw` trækker du ét svar tilbage. Med `/spasmager forget` forlader du dine spil, og dit id, dit navn, dine svar, forberedte svar, hemmelige kort, kommentarer, grin og indstillinger slettes med det samme, hvad enten du har spillet eller set på. Dine ord forsvinder også fra mine beskeder, og jeg sletter de DM'er til dig, som jeg stadig holder ajour. Dit navn bliver stående ved gamle ture, og kort, du har lagt i serverens kortsæt, bliver der uden dit navn. Bottens egne sikkerhedskopier rummer normalt slettede data i op til 8 dage. Andre kopier findes, til den, der driver botten, sletter dem.
pick-topic = Vælg et emne
which-rule = Hvad vil du slå op?
help-title-playing = Sådan spiller I
help-playing =
    `/spasmager new` åbner et bord til 2-6 spillere, og du kan prøve det alene.
    `/spasmager games` viser dine spil, og hvem de venter på.
    `/spasmager board` lægger brættet og knapperne frem igen.
    `/spasmager hand` viser dine karakterkort.
    `/spasmager rules` afgør en tvist.
    `/spasmager stats` viser spil, sejre, karakterer og grin og fører til månedens top.
help-title-between = Mellem turene eller uden en plads
help-between =
    Tryk 😂 under et svar, eller **Også mig** for at give dit bud på en andens kort. Med **Følg med** får du det bedste fra et spil én gang om dagen.
    `/spasmager rehearse` lader dig svare på dit næste kort på forhånd.
    `/spasmager recap` fortæller, hvad du gik glip af, og `/spasmager best`, hvad folk har grinet ad.
    `/spasmager withdraw` trækker et svar tilbage.
help-title-life = Når livet kommer i vejen
help-life =
    `/spasmager away` lader spillet fortsætte uden dig, til du er tilbage.
    `/spasmager settings` indstiller nattero og påmindelser og kan lade botten vælge dine træk.
    `/spasmager pause` standser uret indtil `/spasmager resume`.
    `/spasmager leave` forlader et spil. `/spasmager export` viser dine data, og `/spasmager forget` sletter dem.
help-title-hosts = Værter og serveradministratorer
help-hosts =
    `/spasmager remove`, `/spasmager offer` og `/spasmager stop` holder orden ved bordet.
    `/spasmager deck add` og `/spasmager deck import` lægger jeres egne kort ind, og med `/spasmager deck open` kan alle skrive med.
    `/spasmager defaults` vælger serverens sædvanlige spil.
