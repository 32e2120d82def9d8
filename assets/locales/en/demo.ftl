# `spasmager demo`. "Viewing as" is the page's own label, in English in every language.

demo-terminal =
    Spasmager is ready on a simulated Discord: { $url }
    You play all three players. Switch with "Viewing as" at the top of the page.
    Ctrl+C stops the demo, and nothing is saved.
demo-topic = Switch player with “Viewing as” ↑
demo-welcome =
    👋 **Welcome! This is the real bot, and you play all three players.**
    You are { $host } now: tap **Start** above. When the game calls someone else, pick them under **Viewing as** at the top of the page.
    -# On Discord each game gets its own thread and a time limit. Type `/` for the commands.
