# What the whole table reads, and the judge's DM.

## Names

colour-red = rød
colour-orange = orange
colour-yellow = gul
colour-teal = turkis
colour-blue = blå
colour-purple = lilla
place-start = start
place-goal = mål
way = fra { $origin } til { $to }
way-by-arrow = fra { $origin } ad pilen til { $to }
forgotten-name = En tidligere spiller
computer-name = { $number ->
        [1] Bip-Bot
        [2] Dyt-Bot
        [3] Klonk-Bot
        [4] Pling-Bot
       *[5] Svup-Bot
    }
computer-excuses =
    Det ville jeg gerne, men kortet er ikke dækket af garantien.
    Jeg gjorde det fejlfrit på 0,003 sekunder. I blinkede.
    Det må jeg ikke, før jeg har fået installeret en opdatering.
    Det kræver hænder, og mine er i restordre.
    Mit svar er 97 % færdigt. Det har det været siden i tirsdags.
    Svaret ligger i din Digitale Post. Held og lykke med at logge ind.
    Tak for dit kort. Du er nu nummer 14 i køen.
    Jeg havde været genial, men jeg har kun 2 % strøm.
board-name-short = kort bræt
board-name-long = langt bræt
deck-mixed = blandet
deck-typing = kun tekst
deck-room = samme rum
deck-mixed-about = Blandet: tekst, tegninger, fotos og lyde
deck-typing-about = Kun tekst: til bussen og kontoret
deck-room-about = Samme rum eller opkald: med skuespil og sang

## The lobby

lobby-title = ## 🎲 Spasmager · { $game }
lobby-title-rematch = ## 🎲 Revanchen · { $game }
lobby-explanation =
    🏁 Få tre brikker først i mål.
    🎭 På lyserøde felter optræder du.
    📝 Karakteren flytter din brik.
lobby-variant-1 = 🍀 Variant 1: Heldet afgør det. Du får bunkens øverste kort.
lobby-variant-2 = ⚖️ Variant 2: En ven vælger din karakter blandt tre skjulte kort.
lobby-takes-days = Med { $people } deltagere plejer det at tage { $length ->
        [one] en dags tid
       *[other] omkring { $length } dage
    }.
lobby-takes-minutes = { $people ->
        [1] Alene tager det
       *[other] Det tager
    } omkring { $length } minutter.
lobby-choices = Variant { $variant } · { $board } · { $pace ->
        [live] live
        [together] ved samme bord
       *[days] over flere dage
    }, { $limit } · kortsæt: { $deck }
lobby-no-limit = ingen tidsfrist
lobby-minutes = { $minutes } minutter til at svare
lobby-hours = { $hours } timer til at svare
lobby-dms = { $hands ->
        [1] Karakterkort, påmindelser
       *[0] Påmindelser
    } og nyt kommer som DM. Når du melder dig, siger du ja til at få dem.
lobby-next = { $alone ->
        [1] Hvem er med? { $host } kan også prøve det alene mod to computere.
       *[0] { $host } trykker Start, når alle er med.
    }
seat-question = Du er { $colour }. Den yngste begynder: Er det dig?
seat-youngest = Du er { $colour } og siger, at du er yngst. 🍼
lobby-few-cards = ⚠️ Kortsættet har kun { $count ->
        [one] 1 aktivitet
       *[other] { $count } aktiviteter
    }. Under **Tilpas spillet** kan I tage de indbyggede kort med.
lobby-starts-by-itself = Alle er med igen, så spillet starter af sig selv { $when }. { $host } kan starte det før.
select-colour = Vælg en anden farve
button-join = Jeg er med
button-youngest = Jeg er yngst
button-not-youngest = Jeg er ikke yngst
button-leave = Meld fra
button-start = Start
button-solo = Prøv alene
button-add-computer = Tilføj computer
button-remove-computer = Fjern computer

## Prompts

judge-is-choosing = ⚖️ Over til dommeren, { $judge }.
hint-judge = Kun du kan se dine kort.
deadline = Frist { $when }.
pause-closes = Hvis ingen fortsætter spillet, lukker det { $when }.
lead-turn = 📭 Jeg kunne ikke sende dig en DM, så vi klarer det her.
message-lost = Her er en besked, som ikke kunne vises, men spillet fortsætter.
picture-lost = Et billede kunne ikke vises.
reason-arrow = { $count ->
        [1] Brik { $piece }: skal følge pilen.
       *[other] Brik { $piece }: står på en pil, og de brikker skal flyttes først.
    }
reason-own-piece = Brik { $piece }: spærret af egen farve.
reason-occupied = Brik { $piece }: feltet er optaget.
reason-overshoot = Brik { $piece }: mål kræver et præcist slag.
button-roll = 🎲 Slå
button-move-plain = Brik { $piece } → { $to }, intet sker
button-move-activity = Brik { $piece } → { $to }, lyserød: optræd
button-move-arrow = Brik { $piece } → { $to }, grøn pil indad
button-move-goal = Brik { $piece } → { $to } 👑
button-move-win = Brik { $piece } → { $to } 👑 og sejr!
button-answer = Svar
button-done = Færdig
button-automove = Lad botten vælge fremover
button-aloud = Jeg optrådte for dem
button-swap = Nyt kort
button-skip = Spring over…
button-hand = Mine kort
button-back = Jeg er tilbage
button-resume = Fortsæt
button-to-game = Til spillet
button-to-lobby = Til bordet
form-answer-title = Din optræden
form-answer-text = Dit svar

## What happened

story-started = ## 🎲 Så er vi i gang!
story-bot-rolls = Jeg slår for jer og siger til, når der er noget at gøre.
deck-lost = Kortsættet er slettet, så spillet bruger de indbyggede kort.
story-by-itself = Alle var med igen, så revanchen startede af sig selv.
story-first = { $claims ->
        [0] Ingen ville indrømme at være yngst, så vi trak lod: { $who } begynder.
        [1] { $who } er yngst og begynder.
       *[other] Hele { $claims } påstår at være yngst, så vi trak lod: { $who } begynder.
    }
# The spaces in "brik 1 → 16" are no-break ones, since the line is narrow beside its board.
story-moved = { $who } slog { $roll }: brik { $piece } → { $to }{ $arrow ->
        [1] {" "}(pil)
       *[0] {""}
    }
story-passed = { $who } slog { $roll }, men vejen er spærret
story-too-high = { $who } slog { $roll }: for højt til at gå i mål
by-auto = bottens valg
by-stand-in = vikar
story-swapped = { $who } vil gerne bede om et andet kort.
story-done = { $who } bukker og takker. 👏
story-done-link = { $who } bukker og takker. 👏 [Se optrædenen]({ $link })
story-skipped = { $who } springer over og får karakter alligevel.
story-missed = { $who } kom aldrig på scenen, men får karakter alligevel.
story-computer = { $who } bipper bare.
story-graded-read = { $judge } læser det øverste kort op for { $who }:
story-graded-picked = { $judge } bedømmer { $who }:
story-graded-briefly = { $who } får { $grade }: brik { $piece } → { $to }
story-graded-stays = { $who } får { $grade }: brik { $piece } bliver på { $to }
grade-heading = Karakter { $grade }
grade-stopped = 🚧 Men der står nogen i vejen.
effect-forward = Ryk { $steps } frem
effect-back = Ryk { $steps } tilbage
effect-none = Bliv stående
effect-start = Tilbage til start
effect-moves = { $effect }: Brik { $piece } går { $way }.
effect-cut-short = { $effect }, men der står nogen i vejen: Brik { $piece } går { $way }.
effect-blocked = { $effect }, men vejen er spærret. Brik { $piece } bliver på { $place }.
effect-stays = Brik { $piece } bliver på { $place }.
story-away-asked = 🌴 { $who } er væk for en tid.
story-away-missed = ⏰ Tiden er gået for { $who }, som er meldt væk indtil videre.
story-away-gone = 🌴 { $who } er ikke på serveren længere eller kan ikke se kanalen.
story-back = 👋 { $who } er tilbage!
story-left = 🚪 { $who } har forladt spillet.
story-removed = 🚪 { $by } har fjernet { $who } fra spillet.
story-host = { $who } er vært nu.
story-declined = { $who } takkede nej til pladsen.
story-took-seat = 🪑 { $who } tager over efter { $holder }.
story-paused-dispute = ⏸️ { $by } har sat spillet på pause. Slå reglen op i menuen, bliv gode venner, og fortsæt.
story-paused-all-away = ⏸️ Ingen ræser videre alene.
story-paused-unwatched = ⏸️ En vikar er ved at afgøre spillet, og ingen har trykket i en hel runde. Tryk **Fortsæt** for at se, hvordan det ender.
story-paused-channel = ⏸️ Spillet blev sat på pause, fordi jeg ikke længere kunne skrive i dets kanal.
story-resumed = ▶️ { $by } har sat spillet i gang igen.
story-goes-on = ▶️ Spillet fortsætter.
story-ended-won = ## { $who } vinder! 🏆
story-ended-walkover = ## { $who } er ene tilbage og vinder på walkover! 🏆
story-ended-abandoned = 🚪 Alle er gået, så spillet er lukket.
story-ended-stopped = ⏹️ { $by } har stoppet spillet.
story-ended-expired = ⏹️ Spillet har stået på pause i 60 dage og er nu lukket.
story-ended-lobby = ⏹️ Spillet kom ikke i gang på 7 dage og er nu lukket.
button-accept = Tag pladsen
button-decline = Nej tak
offer-lapses = Tilbuddet udløber { $when }.
button-unoffer = Træk tilbage
offer-withdrawn = 🪑 Tilbuddet om en plads til { $who } gælder ikke længere.

## Pictures in words

alt-turn = { $die ->
        [0] { $name } har turen.
       *[other] { $name } har turen og slog { $die }.
    }
alt-winner = { $name } har vundet.
alt-team = { $name } ({ $colour }), brik { $places }.
alt-choice = Brik { $piece } kan flytte { $way }.
alt-answer = Det billede, som { $name } svarede med
alt-diploma = Et eksamensbevis.
alt-replay = En animation af brættet, tur for tur, fra start til sejr

## The hand

hand-intro = Du spiller et af dem, når spilleren før dig har optrådt, og først da kan du læse teksten. Vis dem ikke til nogen!
hand-played = ✅ Din karakter er læst op. Nu har du:
hand-played-last = ✅ Din karakter er læst op.
judge-see = [Se optrædenen]({ $link })
judge-done = Der blev optrådt, uden at noget blev sendt. Bedøm det, du så eller hørte.
judge-answered = Svaret er trukket tilbage. Bedøm det, der er tilbage.
judge-skipped = Aktiviteten blev sprunget over. Bedøm stilheden.
judge-missed = Eksaminanden mødte ikke op. Bedøm den tomme scene.
judge-computer = En computer optræder ikke. Giv den, hvad du har lyst til.
judge-would-win = 🏆 Så er spillet vundet!
judge-effect-plain = { $effect }
judge-effect-goal = { $effect }, i mål
judge-effect-stopped = { $effect }, { $taken ->
        [0] spærret
       *[other] stopper efter { $taken }
    }
judge-comment = 💬 **Læses op sammen med dit kort:** { $comment }
button-grade = { $letter } · Giv { $grade }
button-comment = Skriv en kommentar
button-change-comment = Ret kommentaren
form-comment-title = Dommerens kommentar
form-comment-text = Læses op sammen med dit kort

## The ending

average = { NUMBER($value, minimumFractionDigits: 1, maximumFractionDigits: 1) }
results-row = { $rank }. { $who }, { $home } i mål, snit { $average }.
honour-top = Klassens duks
honour-average = { $highest ->
        [1] Et snit på { $average }
       *[0] Et snit på { $average }. Computere og enkeltstående optrædener tæller ikke
    }
honour-funniest = Flest grin
honour-laughs = { $count } grin
honour-answer = Spillets sjoveste svar
honour-unquotable = Man skulle have været der.
honour-harshest = Strengeste dommer
honour-kindest = Mildeste dommer
honour-harshest-detail = Valgte { $by } under håndens snit
honour-kindest-detail = Valgte { $by } over håndens snit
honour-best = Bedste optræden
honour-performance = Karakter { $grade }: { $card }
diploma-title = Eksamensbevis
diploma-school = Det Kongelige Akademi for Spas og Løjer
diploma-statement = Det bevidnes herved, at nedenstående har aflagt prøve i Spasmager for øjnene af deres venner.
diploma-rank = Nr.
diploma-name = Eksaminand
diploma-home = I mål
diploma-average = Snit
diploma-date = { DATETIME($date, dateStyle: "long") }
diploma-signature = Censor
diploma-stamp = BESTÅET
button-rematch = Revanche
ending-solo = Det var opvarmningen. Venner er sjovere og langt strengere dommere.
button-leaderboard = Månedens top
button-encore = 🎤 Ekstranummer
button-friends = 🎲 Spil med venner
button-replay = Se filmen
button-yearbook = Blå bog
replay-title = 🎬 Hele spillet i hurtig gengivelse:
announcement = 🏆 { $who } har vundet et spil Spasmager! Ved bordet: { $players }. Vil du prøve?
button-see-game = Se spillet
series-score = **Serien:** { $score }
series-laughs = 😂 flest grin: { $who } ({ $count })
series-remark = { $streak ->
        [1] 🎉 Det var første sejr til { $who }.
       *[other] 🔥 { $who } har vundet { $streak } i træk.
    }

## Where a game stands

status-won = Spillet er slut: { $who } vandt.
status-over = Spillet er lukket.
standing = { $rank }\. { $who } · { $home } af 3 i mål
status-lobby = Der er åbent for tilmelding, indtil { $host } trykker Start.
status-you = 🔔 Spillet venter på, at **du** { $step }.
status-waiting = Spillet venter på, at { $who } { $step }.
status-deadline = Fristen udløber { $when }.
status-paused-dispute = ⏸️ På pause. Alle spillere kan trykke **Fortsæt** under brættet eller i menuen.
status-paused-all-away = ⏸️ På pause, fordi der er for få til stede. Spillet fortsætter, når en af de fraværende trykker **Jeg er tilbage**.
status-paused-unwatched = ⏸️ På pause lige før afgørelsen. Alle spillere kan trykke **Fortsæt** under brættet eller i menuen.
status-paused-channel = ⏸️ På pause. Alle spillere kan trykke **Fortsæt** under brættet eller i menuen.
status-unreachable = ⏸️ På pause, fordi { $why }. Intet er gået tabt: Skriv `/spasmager resume` i en anden kanal på serveren for at spille videre dér.
fault-no-access = jeg ikke må skrive i kanalen
fault-locked = tråden er låst
fault-deleted = kanalen eller tråden er slettet
fault-no-embeds = jeg mangler tilladelsen Indlejr links i kanalen
fault-purged = spillets knapper bliver slettet igen og igen
fault-removed = jeg er blevet fjernet fra serveren (invitér mig først igen)
step-roll = slår
step-move = vælger et træk
step-perform = optræder
step-judge = giver en karakter
lobby-started = 🎲 Spillet er begyndt.
prompt-roll = ### 🎲 Så er det { $who }
prompt-move = ### 🎲 { $who } slog { $roll }
prompt-perform = Et kort til { $who }:
prompt-judge = ### ⚖️ Over til dommeren, { $who }
outcome-answered = ✔️ Det er klaret.
outcome-moved-on = ⬇️ Spillet fortsætter nedenfor.
outcome-stand-in = ⏰ Spillet gik videre uden et svar på det her.
outcome-seat = 🚪 Det blev aflyst, fordi en spiller forlod sin plads.
outcome-card = 🤫 Det blev aflyst, fordi kortet blev trukket tilbage.
outcome-ended = ⏹️ Spillet sluttede, før der blev svaret.
outcome-paused = ⏸️ Spillet er på pause, og uret står stille.
outcome-repeated = ⬇️ En nyere besked har afløst den her.
race = { $home ->
        [0] 🏁 Ingen i mål endnu.
       *[other] 🏁 { $who } fører med { $home } i mål.
    }
at-the-table = 🪑 Ved bordet: { $players }
offer-taken = 🪑 { $who } tog pladsen.
channel-is-back = ✔️ Jeg kan skrive i { $game } igen.
prompt-graded = 📝 Karakter **{ $grade }**. { $effect }
post-here = her
post-in-game = i spillet
how-to-type = Tryk Svar, eller send det { $where }, og tryk Færdig.
how-to-post = 📲 Send et billede, en talebesked eller en video { $where }, og tryk **Færdig**. Du kan også trykke **Svar** og skrive det.
how-to-aloud = 🎤 Gør det for de andre, eller send en talebesked eller video { $where }, og tryk **Færdig**. Du kan også trykke **Svar** og skrive det.
how-to-together = 🎤 Optræd for de andre ved bordet, og tryk **Færdig**.
hint-others = Alle andre kan trykke Også mig.
button-more-time = ⏱️ +5 min.
button-go-on = Spil videre uden { $who }
story-passed-over = { $who } optræder ikke og får ingen karakter.
story-stand-in-passed = { $who } slog { $roll }, men en vikar tager aldrig vindertrækket
story-graded-top = Der er ingen til at dømme, så { $who } får det øverste kort:
story-away-passed-over = ⏩ { $by } valgte at spille videre uden { $who }, som altid kan komme tilbage.
resume-here = ⏸️ På pause, fordi { $why }. Intet er gået tabt, og en spiller kan fortsætte i denne kanal.
button-resume-here = Spil videre her
outcome-left = 🚪 Pladsen er opgivet.
told-away = En vikar flytter dine brikker, men kan hverken optræde, dømme eller vinde for dig. Din plads venter på dig.
told-host = Som vært kan du fra menuen tilbyde en plads, fjerne en spiller eller stoppe spillet.
told-stuck = { $status } Du kan vente videre eller gøre en ende på det med en knap. Fra menuen inde i spillet kan du også tilbyde en anden pladsen.
told-waits = Du er den eneste til stede, og ingen ræser videre alene. Trækker det ud, får du en udvej af mig.
told-away-waits = Der er for få tilbage til at spille videre, så intet sker, før du eller en anden er tilbage.
no-longer-away = 👋 { $who } er tilbage i { $game }.
no-longer-paused = ▶️ { $game } er i gang igen.
no-longer-host = En anden er vært for { $game } nu.
no-longer-stuck = ▶️ Ventetiden i { $game } er forbi.
no-longer-waits = ▶️ Ventetiden i { $game } er forbi.
