"""`spasmager doctor`: checking an installation."""
