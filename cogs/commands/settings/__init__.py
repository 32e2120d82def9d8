"""People's and servers' settings, and a person's own data."""
