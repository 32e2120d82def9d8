"""What is read from a game's events: recaps, honours and statistics. Pure."""
