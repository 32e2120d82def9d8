"""Data only: boards, cards, translations and fonts."""
