"""What the extensions share."""
