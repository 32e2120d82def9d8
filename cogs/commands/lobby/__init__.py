"""Opening a game, and getting it ready to start."""
