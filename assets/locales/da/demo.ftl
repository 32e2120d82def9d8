# `spasmager demo`.

# Discord's code for this language.
demo-locale = da
demo-terminal =
    Spasmager er klar på en simuleret Discord: { $url }
    Du er tre spillere og en tilskuer. Skift mellem dem øverst på siden.
    Ctrl+C stopper demoen, og intet bliver gemt.
demo-welcome =
    👋 **Det her er den rigtige bot, og du spiller alle roller.** Lige nu er du { $host }: Tryk **Start** herover. Tryk så på en notifikation eller den gule knap for at skifte til den, der har tur.
    -# { $host } bestyrer serveren, og { $onlooker } ser på. Tiden står stille, til du trykker ⏩. Skriv `/` for at se kommandoerne.

demo-dms = ✉️ DM
demo-wait = ⏩ { $hours } t
demo-turn = Fortsæt som { $name } →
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
demo-computer-answers =
    Jeg løste opgaven fejlfrit på 0,003 sekunder. I blinkede.
    Har I prøvet at slukke for kortet og tænde det igen?
    Mit svar er 97 % færdigt. Det har det været siden i tirsdags.
    Jeg har vendt det med brødristeren, og vi er begge overkvalificerede.
    Svaret ligger i din Digitale Post. Held og lykke med at logge ind.
    Jeg havde været genial, men jeg har kun 2 % strøm.
    Bip. Det var det sjove.
    Det her svar kan kun læses af abonnenter.
    Jeg fik en fantastisk idé, og så ryddede jeg min cache.
    Når du læser svaret, accepterer du mine cookies. Der er rosiner i.
    01101000 01100001. Det er sjovere på originalsproget.
    Tak for dit kort. Du er nu nummer 14 i køen.
