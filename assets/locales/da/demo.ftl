# `spasmager demo`. "Viewing as" is the page's own label, in English in every language.

demo-terminal =
    Spasmager er klar på en simuleret Discord: { $url }
    Du styrer alle tre spillere. Skift med "Viewing as" øverst på siden.
    Ctrl+C stopper demoen, og intet bliver gemt.
demo-topic = Skift spiller med “Viewing as” ↑
demo-welcome =
    👋 **Velkommen! Det her er den rigtige bot, og du styrer alle tre spillere.**
    Lige nu er du { $host }: Tryk **Start** herover. Når spillet kalder på en anden, skifter du under **Viewing as** øverst på siden.
    -# På Discord får hvert spil sin egen tråd og en tidsfrist. Skriv `/` for at se kommandoerne.
