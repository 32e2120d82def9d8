"""A server's own decks."""
