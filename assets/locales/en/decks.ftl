## Names

decks-unknown = This server has no deck called “{ $name }”. `/spasmager deck list` shows the ones it has.
decks-bad-name = A deck's name needs 1 to { $limit } characters.
decks-built-in-name = “{ $name }” is a built-in deck, so it can't be changed or deleted. A deck of your own needs another `name`.

## Importing

decks-refused = ❌ The file wasn't imported, and nothing was changed:
decks-more-problems = All { $count } problems are in this file:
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
decks-replaces = { $count ->
        [0] This replaces the server's deck **{ $name }**. All of its cards are in the file too.
        [one] ⚠️ This replaces the server's deck **{ $name }**, and **1 card will be lost**:
        [2] ⚠️ This replaces the server's deck **{ $name }**, and **2 cards will be lost**:
        [3] ⚠️ This replaces the server's deck **{ $name }**, and **3 cards will be lost**:
       *[other] ⚠️ This replaces the server's deck **{ $name }**, and **{ $count } cards will be lost**, among them:
    }
decks-games-keep = Games under way keep their cards.
decks-import-again = ✋ Nothing is imported yet. **{ $name }** may have changed since this preview was made, so take another look.
decks-button-import = Import
decks-button-replace = Import and replace
decks-saved = ✅ **{ $name }** is saved. Pick it under `deck` in `/spasmager new`.

## A file that can be read in several ways

decks-ambiguous = The file has no header, and can be read in more than one way. Which looks right?
decks-reading-lines = **Each line is a card**
decks-reading-cells = **Each line holds several cards**
decks-reading-column = **Only one column holds cards**
decks-button-reading = { $count ->
        [one] Import 1 card like this
       *[other] Import { $count } cards like this
    }

## Adding a card

decks-form-title = A new activity
decks-form-text = What must the player do?
decks-names-hint = Write {"{"}player{"}"} or {"{"}judge{"}"} on a card, and the game fills in a name.
decks-bad-card = The card wasn't added. { $problem }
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
decks-list-built-in = the built-in ones
decks-list-note = Built in: mixed, typing only and same room. Make your own with `/spasmager deck add` or `/spasmager deck template`.

## Deleting

decks-confirm-delete = { $count ->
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
