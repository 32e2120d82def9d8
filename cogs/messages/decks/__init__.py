"""Messages about a server's own decks."""
