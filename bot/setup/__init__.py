"""`spasmager setup`, and what the doctor shares with it."""
