"""Messages that look back on a game."""
