# A person's settings, and a server's defaults for them.

settings-me = ### Dine indstillinger{ $changed ->
        [1] {" "}er gemt
       *[0] {""}
    }
settings-server = ### Serverens standarder{ $changed ->
        [1] {" "}er gemt
       *[0] {""}
    }
settings-zone = 🌍 Tidszone: { $zone ->
        [unset] ikke valgt, så hvert spil går efter sit sprog
       *[other] { $zone }, hvor klokken er { $time } nu
    }
settings-quiet = 🌙 Nattero: { $hours ->
        [unset] ikke valgt (22–08 i danske spil, ingen i engelske)
        [off] ingen
       *[other] { $hours }
    }
settings-reminders = ⏰ Påmindelser: { $where ->
        [dm] som DM
        [off] slået fra
       *[thread] i tråden
    }
settings-moves = ♟️ Træk: { $moves ->
        [auto] botten vælger for dig
       *[ask] du vælger selv
    }
settings-digest = 😂 De bedste svar som DM efter et døgn uden nyt: { $digest ->
        [off] slået fra
       *[on] slået til
    }
settings-audience = 🙋 **Også mig** er åben for: { $audience ->
        [players] spillerne
       *[everyone] alle, der kan se spillet
    }
settings-note = Under natteroen kommer din tur lydløst, og dit ur står stille. Livespil har ingen nattero. Ens egne indstillinger går forud for serverens, og med `standard` nulstiller du en.
personal-setting = `træk` og `referat` vælger man selv, så intet er ændret. Udelad `gælder`.
bad-quiet-hours = Jeg kan ikke læse "{ $given }" som nattero. Skriv to forskellige klokkeslæt, fx `22-08` eller `23.30-07.00`, eller skriv `fra`.
bad-time-zone = Jeg kender ikke tidszonen "{ $given }". Skriv en storby i nærheden eller fx `CET` eller `UTC+1`.
zone-offer = 🌙 **Hvad er klokken hos dig?** Så lader jeg dig sove: ingen notifikationer om natten, og dit ur står stille.
zone-choice = { $time } · { $city }
select-zone = Et andet klokkeslæt
zone-saved = 🌙 { $hours ->
        [off] Din tidszone er { $city }, uden nattero.
       *[other] Du har nattero { $hours } ({ $city }).
    } Det kan du ændre med `/spasmager settings`.
