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
        [unset] ikke valgt
       *[other] { $zone }, hvor klokken er { $time } nu
    }
settings-quiet = 🌙 Nattero: { $hours ->
        [unset] ikke valgt (22–08{ $has_zone ->
            [0] {" "}dansk tid
           *[1] {""}
        } i danske spil)
        [off] ingen
       *[other] { $hours }{ $has_zone ->
            [0] {" "}UTC, indtil jeg kender din tidszone
           *[1] {""}
        }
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
settings-digest = 💌 En daglig DM med de bedste nye svar og det åbne kort fra spil, du er med i eller følger: { $digest ->
        [off] slået fra
       *[on] slået til
    }
settings-audience = 🙋 **Også mig** er åben for: { $audience ->
        [players] spillerne
       *[everyone] alle, der kan se spillet
    }
settings-automod = ⚠️ AutoMod ser aldrig, hvad der skrives i mine formularer, så jeres ordfiltre gælder ikke for svar, kommentarer og kort.
settings-note = Under natteroen kommer din tur lydløst, og dit ur står stille. Livespil har ingen nattero. Ens egne indstillinger går forud for serverens, og med `standard` nulstiller du en.
personal-setting = `træk` og `referat` vælger man selv, så intet er ændret. Udelad `gælder`.
bad-quiet-hours = Jeg kan ikke læse "{ $given }" som nattero. Skriv to forskellige klokkeslæt, fx `22-08` eller `23.30-07.00`, eller skriv `fra`.
unknown-place = Jeg kender ikke "{ $given }", men jeg kan nøjes med klokkeslættet.
zone-question = 🌍 **Hvad er klokken hos { $scope ->
        [server] de fleste på serveren
       *[me] dig
    }?**{ $hours ->
        [off] {""}
       *[other] {" "}Når jeg ved det, gemmer jeg { $hours } som nattero.
    }
long-night = 🌙 { $hours } er **{ $length } timers** nattero i døgnet. Mente du { $likelier }?
button-keep-night = Nej, { $hours }
button-set-zone = Vælg tidszone
button-no-quiet-hours = Ingen
button-reminders = { $where ->
        [dm] DM
        [off] Fra
       *[thread] I tråden
    }
button-digest = { $digest ->
        [off] Fra
       *[on] Til
    }
moves-saved = ♟️ { $moves ->
        [auto] Fra nu af vælger jeg dine træk i alle dine spil. Kortene skal du stadig selv svare på.
       *[ask] Fra nu af vælger du selv dine træk.
    }
zone-offer = 🌙 **Hvad er klokken hos dig?** Så lader jeg dig sove: ingen notifikationer om natten, og dit ur står stille.
zone-choice = { $time } · { $city }
select-zone = Et andet klokkeslæt
zone-saved = 🌙 { $hours ->
        [off] Din tidszone er { $city }, uden nattero.
       *[other] Du har nattero { $hours } ({ $city }).
    } Det kan du ændre med `/spasmager settings`.
