"""Running until asked to stop."""
