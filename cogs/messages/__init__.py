"""What the bot says and shows. Nothing here talks to Discord or the database."""
