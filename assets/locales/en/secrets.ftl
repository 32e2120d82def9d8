# Activities that the players write for one game.

button-secrets = { $count ->
        [0] 🤫 Add secret cards
       *[other] 🤫 Secret cards · { $count }
    }
form-secret-title = Your secret cards
form-secret-about = Slip up to three activities into this game. Nobody sees one until it is drawn, and your name comes out with the grade. Write {"{"}player{"}"} or {"{"}judge{"}"} for a name from the table.
form-secret-text = Card { $number }
secrets-saved = { $count ->
        [0] You have no secret cards in this game now.
        [one] 🤫 Your card is in. Mind you, you may draw it yourself.
       *[other] 🤫 Your { $count } cards are in. Mind you, you may draw them yourself.
    }
join-first = Join the game first, and then add your cards.
refusal-no-secrets = The host has turned secret cards off for this game.
secret-author = 🤫 That card was slipped in by { $who }!
secret-withdrawn = This card has been withdrawn.
secret-replaced = 🤫 The last card has been withdrawn, so here's a new one.
confirm-withdraw-secret = Withdraw this secret card from { $game }? It goes from the pile, from every message, and from any deck that it was kept in. This can't be undone.
button-keep-secret = Keep the card
secret-deck = Secret cards
secret-kept = ✅ The card is in the deck **{ $name }**.
no-open-deck = This server has no deck that is open to everyone, so it takes a server manager to keep the card.
secret-withheld = This card can't be shown here.
keep-which-deck = Which deck should the card go in?
keep-age-restricted = A card from an age-restricted channel can't go in a deck that the whole server plays with.
