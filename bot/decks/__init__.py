"""Card decks: the built-in ones, and reading and writing spreadsheets."""
