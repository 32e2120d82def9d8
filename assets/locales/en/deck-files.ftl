## Where a problem is

deckfile-in-row = Row { $row }: { $cause }
deckfile-in-sheet-row = Sheet “{ $sheet }”, row { $row }: { $cause }

## Problems with the whole file

deckfile-file-too-large = The file is too large. The limit is { $megabytes } MB.
deckfile-unsupported-format = This kind of file ({ $value }) can't be read. Save or export it as .xlsx, .csv, .tsv, .txt or .md.
deckfile-old-or-locked-workbook = This is an old Excel file (.xls), or it has a password. Save it as .xlsx without a password.
deckfile-broken-workbook = The file is damaged, or isn't really an .xlsx workbook. Open it in your spreadsheet program and save it as .xlsx again.
deckfile-workbook-too-large = The workbook holds far more rows, columns, sheets or formatting than a deck of { $cards } cards needs. Copy just the cards into a new workbook, or save it as CSV.
deckfile-not-text = The file can't be read as text. Save it as .xlsx or as “CSV UTF-8”.
deckfile-no-cards = There are no cards in the file. Write one card per row.
deckfile-too-many-cards = There are too many cards in the file. A deck holds up to { $cards }.
deckfile-too-many-rows = The file has far more rows than a deck of { $cards } cards needs. Delete the extra rows, including the empty ones.
deckfile-no-header = A table with grade cards needs a header row, and a column called “text”. Name the columns above the cards: type, text, grade, effect.

## Problems in a row

deckfile-repeated-column = There is more than one “{ $value }” column. Rename or delete all but one.
deckfile-unclosed-quote = A quotation mark is never closed in “{ $value }”. Close it or remove it; inside a quoted text, write it twice ("").
deckfile-cell-past-header = “{ $value }” falls outside the table's columns. If a text contains a comma or semicolon, put it in quotation marks.
deckfile-formula-error = A cell holds the formula error { $value }. Format the cell as text and type it again.
deckfile-formula-without-result = The formula “{ $value }” has no saved result. Replace it with text, or open the file in a spreadsheet program and save it again.
deckfile-converted-cell = The spreadsheet has turned a cell into a date, time, percentage or true/false value ({ $value }). Format the cell as text and type it again.
deckfile-unknown-type = “{ $value }” is not a card type. Use activity or grade.
deckfile-missing-text = The card has no text. Write between 1 and { $characters } characters.
deckfile-text-too-long = “{ $value }” is too long. A card holds up to { $characters } characters.
deckfile-missing-grade = The grade card has no grade. Use one of these: { $grades }.
deckfile-unknown-grade = “{ $value }” is not a grade. Use one of these: { $grades }.
deckfile-missing-effect = The grade card has no effect. Use one of these: { $effects }.
deckfile-unknown-effect = “{ $value }” is not an effect. Use one of these: { $effects }.
deckfile-graded-activity = An activity has no grade or effect, but this one has “{ $value }”. Clear those cells, or change the type to grade.
deckfile-spare-with-effect = A spare text has no effect of its own, but this one has “{ $value }”. Clear that cell, or change the type to grade.

## What a reading leaves out

deckfile-quoted = “{ $value }”
deckfile-left-sheets = { $count ->
        [one] The sheet
       *[other] { $count } sheets:
    } { $names }
deckfile-left-hidden-sheets = { $count ->
        [one] The hidden sheet
       *[other] { $count } hidden sheets:
    } { $names }
deckfile-left-columns = { $count ->
        [one] Column
       *[other] { $count } columns:
    } { $names }
deckfile-left-headings = { $count ->
        [one] The heading
       *[other] { $count } headings:
    } { $names }
deckfile-left-repeats = { $count ->
        [one] 1 repeat of an activity
       *[other] { $count } repeats of activities
    }

## Words in a deck file. Each message lists, between commas, the words that an import accepts in
## any server. An export writes the first.

deckfile-sheet-name = Cards
deckfile-column-type = Type, card type
deckfile-column-text = Text, card text
deckfile-column-grade = Grade
deckfile-column-effect = Effect
deckfile-type-activity = Activity, activities, activity card
deckfile-type-grade = Grade, grades, grade card
deckfile-type-spare = Spare text, spare, spare grade text
deckfile-effect-start = start, to start, back to start
# Headings in tables that were not made for this game: above cards, above notes, and above anything else.
deckfile-label-cards = text, card text, activity, activities, activity card, card, cards, question, questions, prompt, prompts, task, tasks, challenge, challenges, truth, truths, dare, dares, word, words, phrase, phrases, idea, ideas, suggestion, suggestions, content
deckfile-label-notes = notes, note, instructions, read me, help, guide, comment, comments
deckfile-label-other = id, no, nr, number, timestamp, date, name, author, email, email address, category, level, difficulty, rating, answer, description
# What spreadsheets in this language show for a failed formula, between spaces.
deckfile-errors = #NAME? #N/A #VALUE! #REF! #DIV/0! #NUM! #NULL! #ERROR!

## Names in an activity. A "name" in braces is filled in; a "mistaken-name" only gets a warning.

deckfile-name-player = player
deckfile-name-judge = judge
deckfile-mistaken-name-player = name, person, opponent, user, other player, player name
deckfile-mistaken-name-judge = examiner, referee, judge name
deckfile-misspelt-name = “{ $typed }” looks like a typo. For a name, write { $meant }.
deckfile-name-in-grade = Names are filled in only on activities. On a grade card the braces are shown as typed.

## The template's activities

deckfile-example-complaint = Write a noise complaint about the neighbours as a very polite bat.
deckfile-example-forecast = Give tomorrow's weather forecast for the inside of your fridge.
deckfile-example-speech = You have come last in a snail race. Give your victory speech.
deckfile-example-recipe = Write the recipe for a glass of water as if you had three Michelin stars.
