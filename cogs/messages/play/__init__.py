"""The messages of a turn."""
