"""Getting owed messages to Discord: in order, once, and under its rate limit."""
