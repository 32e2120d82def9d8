"""What SQLite and PostgreSQL each need in order to be used."""
