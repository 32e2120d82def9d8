"""Reading and writing decks as spreadsheets and text files."""
