## Names

decks-unknown = This server has no deck called “{ $name }”. `/spasmager deck list` shows the ones it has.
decks-bad-name = A deck's name needs 1 to { $limit } characters.
decks-built-in-name = “{ $name }” is a built-in deck, so it can't be changed or deleted. A deck of your own needs another `name`.

## Importing

decks-refused = ❌ The file wasn't imported, and nothing was changed:
decks-more-problems = All { $count } problems are in this file:
decks-problems-file = problems.txt
decks-preview = ### 🃏 { $name }
decks-activities = { $count ->
        [0] No activities, so the built-in ones are used.
        [one] 1 activity:
        [2] 2 activities:
        [3] 3 activities:
       *[other] { $count } activities, beginning with:
    }
decks-grades = { $count ->
        [0] No grade cards, so the built-in ones are used.
        [one] 1 grade card:
        [2] 2 grade cards:
        [3] 3 grade cards:
       *[other] { $count } grade cards, beginning with:
    }
decks-spare-texts = { $count ->
        [one] And 1 spare grade text.
       *[other] And { $count } spare grade texts.
    }
decks-serves = { $players ->
        [0] ⚠️ That is too few for variant 2, where each player holds three grade cards. Variant 1 works.
        [one] ⚠️ That is too few for variant 2, where each player holds three grade cards. Variant 1 works.
       *[other] In variant 2 that is enough for up to { $players } players.
    }
decks-unchanged = Nothing is saved until you tap Import.
decks-adds = { $count ->
        [one] **Add to the deck** keeps all its cards, and adds the 1 that is new.
       *[other] **Add to the deck** keeps all its cards, and adds the { $count } that are new.
    }
decks-replaces = { $count ->
        [0] **Replace the deck** puts the file in place of **{ $name }**. All of its cards are in the file too.
        [one] ⚠️ **Replace the deck** puts the file in place of **{ $name }**, and **1 card will be lost**:
        [2] ⚠️ **Replace the deck** puts the file in place of **{ $name }**, and **2 cards will be lost**:
        [3] ⚠️ **Replace the deck** puts the file in place of **{ $name }**, and **3 cards will be lost**:
       *[other] ⚠️ **Replace the deck** puts the file in place of **{ $name }**, and **{ $count } cards will be lost**, among them:
    }
decks-games-keep = Games under way keep their cards.
decks-import-again = ✋ Nothing is imported yet. **{ $name }** may have changed since this preview was made, so take another look.
decks-button-import = Import
decks-button-add = Add to the deck
decks-button-replace = Replace the deck
decks-saved = ✅ **{ $name }** is saved.

## How a file was read

decks-left-out = **Left out:**
decks-pick-sheets = **Which sheets hold the cards?**
decks-pick-columns = **Wrong cards? Pick the columns that hold activities and nothing else.**
decks-sheet = Sheet: { $name }
decks-column = { $letter }: { $top }
decks-button-heading = The first row is a heading
decks-button-no-heading = The first row is a card
decks-button-no-titles = The headings are cards too
decks-button-list = Remove bullets and numbers
decks-button-no-list = Keep bullets and numbers
decks-button-split = Split lines into columns
decks-button-whole-lines = Each whole line is a card

## Adding a card

decks-form-title = A new activity
decks-form-text = What must the player do?
decks-names-hint = Write {"{"}player{"}"} or {"{"}judge{"}"} on a card, and the game fills in a name.
decks-bad-card = The card wasn't saved. { $problem }
decks-card-added = ✅ **{ $name }** now has { $count ->
        [one] 1 activity.
       *[other] { $count } activities.
    }
decks-button-add-another = Add another

## Exporting and listing

decks-exported = Here is **{ $name }**. Edit it, and bring it back with `/spasmager deck import`.
decks-exported-built-in = Here is the built-in deck **{ $name }**. Edit it, and bring it back with `/spasmager deck import` under a `name` of your own.
decks-template = Write your own cards in this, and bring it back with `/spasmager deck import`.
decks-list-title = { $count ->
        [0] ### 🃏 This server has no decks of its own yet
       *[other] ### 🃏 This server has { $count } of { $limit } possible decks
    }
decks-list-row = - **{ $name }** · activities: { $activities } · grade cards: { $grades }
decks-list-yours = ### 🃏 The decks that you can look in
decks-list-pick = See a deck's cards
decks-list-member-note = Write a card for an open deck with `/spasmager deck add`.
decks-empty = **{ $name }** has no cards yet. Write the first with `/spasmager deck add`.
decks-list-built-in = the built-in ones
decks-list-note = Built in: mixed, typing only and same room. Make your own with `/spasmager deck add` or `/spasmager deck template`, or let everyone write one with `/spasmager deck open`.

## Deleting

decks-confirm-delete = { $count ->
        [0] Delete **{ $name }**, which has no cards?
        [one] Delete **{ $name }** and its one card?
        [2] Delete **{ $name }** and both its cards?
        [3] Delete **{ $name }** and its 3 cards?
       *[other] Delete **{ $name }** and its { $count } cards? The last ones are:
    }
decks-delete-note = This can't be undone, but you can save a copy first with `/spasmager deck export`. Games under way keep their cards.
decks-delete-again = ✋ Nothing is deleted yet. **{ $name }** may have changed since you were asked, so take another look.
decks-button-delete = Delete the deck
decks-deleted = 🗑️ **{ $name }** has been deleted.
decks-already-deleted = **{ $name }** has already been deleted.

## Decks that everyone writes

command-deck-open = open
command-deck-open-about = Let every member write cards for a deck, and invite this channel (server managers)
command-deck-open-name = One of your decks, or a name for a new one
command-deck-close = close
command-deck-close-about = Stop members from writing in a deck (server managers)
command-deck-close-name = Which deck
decks-opened =
    ### ✍️ Help write { $name }
    What would you like to see the others do? Everyone here can write activities for this deck, and ten are enough to begin.
decks-how-to-play = To play with it, pick **{ $deck }** under `deck` in `/spasmager new`.
# After a deck's name and a plus.
decks-plus-built-in = built-in
decks-closed = 🔒 Only managers can write in **{ $name }** now. Its cards stay, and members can still remove their own.
decks-is-open = open to all
decks-is-closed = only managers write here
decks-not-open = No deck called “{ $name }” is open to everyone. Someone with **Manage Server** can open one with `/spasmager deck open`.
decks-none-open = No deck is open to everyone yet. Someone with **Manage Server** can open one with `/spasmager deck open`.
decks-muted = The server doesn't let you post here just now, so nothing was changed.

## Browsing and editing

command-deck-cards = cards
command-deck-cards-about = Browse or search a deck, and edit or remove cards
command-deck-cards-name = Which deck
option-search = search
command-deck-cards-search = A word or two from the card
cards-built-in = The built-in cards are meant as a surprise. A manager who must know can get them with `/spasmager deck export`.
cards-all = { $count ->
        [0] No cards yet
        [one] 1 card
       *[other] { $count } cards
    }
cards-found = { $count ->
        [0] No cards
        [one] 1 card
       *[other] { $count } cards
    } with “{ $search }”
cards-mine = { $count ->
        [0] No cards
        [one] 1 card
       *[other] { $count } cards
    } of yours
cards-by = { $count ->
        [0] No cards
        [one] 1 card
       *[other] { $count } cards
    } by { $author }
cards-page = page { $page } of { $pages }
cards-written-by = Written by { $author }
cards-copies = The deck has { $count } of this card, and a change goes for them all.
cards-button-browse = See the cards
cards-button-write = Write a card
cards-button-search = Search
cards-button-mine = Mine
cards-button-all = Show all
cards-button-theirs = All their cards
cards-button-previous = ‹ Previous
cards-button-next = Next ›
cards-button-edit = Edit
cards-button-remove = Remove
cards-button-really-remove = Remove the card
cards-button-back = Back
cards-search-title = Find a card
cards-search-label = A word or two from it
cards-edit-title = Edit the card
cards-edit-label = What should it say?
cards-saved = ✅ Saved. Games under way keep the old text.
cards-same = The text is the same, so nothing was changed.
cards-was = It said: { $text }
cards-repeated = **{ $name }** has that card already.
cards-changed = ✋ That card has been edited or removed since you saw it, so nothing was done.
refusal-deck-closed = That deck is no longer open to everyone. Someone with **Manage Server** can open it with `/spasmager deck open`.
refusal-card-changed = { cards-changed }
refusal-card-repeated = The deck has that card already.
cards-confirm-remove = Remove this card from **{ $name }**?
cards-remove-note = This can't be undone. Games under way keep their cards.
cards-removed = 🗑️ Removed: { $text }

## A server's usual game

command-defaults = defaults
command-defaults-about = See or choose this server's usual deck, board, variant and pace
command-defaults-deck = The cards you usually play with (server managers)
command-defaults-board = The board you usually play on (server managers)
command-defaults-variant = Who usually picks the grade (server managers)
command-defaults-pace = How you usually play (server managers)
defaults-title = { $changed ->
        [1] ### ✅ The server's usual game
       *[other] ### 🎲 The server's usual game
    }
defaults-deck = Deck: **{ $deck }**
defaults-board = On the **{ $board }**
defaults-variant = { $variant ->
        [1] **Variant 1**: the top grade card decides
       *[other] **Variant 2**: the judge picks the grade
    }
defaults-pace = { $pace ->
        [live] **Live**, with everyone here at once
       *[other] **Over days**, a tap when you have time
    }
defaults-note = `/spasmager new` opens this game, unless the host chooses otherwise. Managers change it with the options of `/spasmager defaults`.
defaults-lost-deck = The server's usual deck, **{ $name }**, has been deleted, so the built-in cards are used. A manager can choose another with `/spasmager defaults`.
defaults-would-lose-deck = ⚠️ **This is the server's usual deck.** Without it, `/spasmager new` opens games with the built-in cards.
defaults-would-lack-grades = ⚠️ **This is the server's usual deck**, and { $count ->
        [one] 1 grade card is
       *[other] { $count } grade cards are
    } too few for variant 2. `/spasmager new` would stop working until you add more, or choose another deck or variant with `/spasmager defaults`.
defaults-button-reset = Back to the bot's defaults
defaults-were = Before: { $choices }
