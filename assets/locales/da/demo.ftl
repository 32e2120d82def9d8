# `spasmager demo`.

# Discord's code for this language.
demo-locale = da
demo-terminal =
    Spasmager er klar på en simuleret Discord: { $url }
    Du er tre spillere og en tilskuer. Skift mellem dem øverst på siden.
    Ctrl+C stopper demoen, og intet bliver gemt.
demo-welcome =
    👋 **Det her er den rigtige bot, og du spiller alle roller.** Lige nu er du { $host }: Tryk **Start** herover. Tryk så på en notifikation eller den gule knap for at skifte til den, der har tur.
    -# { $host } bestyrer serveren, og { $onlooker } følger spillet uden at være med. Tiden står stille, til du trykker ⏩, og så kommer påmindelserne og dagens svar. Skriv `/` for at se kommandoerne, fx `/spasmager new` for at prøve alene.

demo-dms = ✉️ DM
demo-wait = ⏩ { $hours } t
demo-turn = Fortsæt som { $name } →
demo-thread = startede en tråd: { $name }
demo-notifications = Alles notifikationer
demo-no-notifications = Ingen notifikationer
demo-empty = (tom notifikation)
demo-send = Send
demo-close = Luk
demo-stopped = Demoen svarer ikke. Har du stoppet den, så start den igen i terminalen.
demo-failed = Det gik ikke igennem. Prøv igen.

## What is wrong with a command that was typed in full

demo-typed-command = { $command } er ikke en kommando. Vælg mellem: { $known }.
demo-typed-option = { $command } har ikke noget felt, der hedder “{ $name }”. Den har: { $known }.
demo-typed-stray = Der mangler et feltnavn foran “{ $text }”, som i navn:værdi. Felterne her: { $known }.
demo-typed-missing = Kommandoen mangler “{ $name }:” og en værdi.
demo-typed-choice = “{ $name }” kan ikke være “{ $value }”. Vælg mellem: { $known }.
demo-typed-value = “{ $name }” kan ikke være “{ $value }”.
demo-typed-file = “{ $name }” er en fil. Vælg kommandoen på listen, der kommer frem, når du skriver /, så kan du vedhæfte en.

## Discord's own words on the page. bot/demo/scripts.py has the phrases that they replace.

demo-page-write = Skriv til { $first }{ $second }
demo-page-private = Kun du kan se dette
demo-page-edited = (redigeret)
demo-page-used = { $first } brugte
demo-page-one-message = besked
demo-page-messages = beskeder
demo-page-archived = Arkiveret
demo-page-empty = Her er ingen beskeder endnu.
demo-page-older = Ældre beskeder
demo-page-newer = Nyere beskeder
demo-page-newest = Gå til de nye beskeder
demo-page-disclaimer = Formularen sendes til { $first }. Del ikke adgangskoder eller andre følsomme oplysninger.
demo-page-submit = Indsend
demo-page-cancel = Annullér
demo-page-apply = Vælg
demo-page-close = Luk
demo-page-zoom-in = Zoom ind
demo-page-zoom-out = Zoom ud
demo-page-original = Åbn originalen
demo-page-required = Feltet skal udfyldes.
demo-page-too-short = Skriv mindst { $first } tegn.
demo-page-invalid = Det kan der ikke stå her.
demo-page-choose = Vælg fra listen
demo-page-chosen = { $first } valgt. Vælg { $second }–{ $third }.
demo-page-too-few = Vælg mindst { $first }.
demo-page-too-many = Vælg højst { $first }.
demo-page-drop = Slip filer her, eller
demo-page-browse = find dem
demo-page-files = Filer: højst { $first }, på op til 10 MiB hver.
demo-page-file = Vælg en fil
demo-page-too-large = Demoen tager filer på op til 10 MiB.
demo-page-more = +{ $first } mere
demo-page-options = MULIGHEDER
demo-page-members = MEDLEMMER
demo-page-no-options = Ingen forslag
