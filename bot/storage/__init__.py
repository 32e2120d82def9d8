"""The database: its tables, the queries on them, and their migrations."""
