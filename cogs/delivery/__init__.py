"""Sending the outbox, keeping sent messages up to date, and the sweep."""
