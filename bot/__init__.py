"""The game without Discord's messages: rules, table, storage and the command line."""
