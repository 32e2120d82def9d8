"""Discord: slash commands, buttons, forms, the messages, and their delivery."""
