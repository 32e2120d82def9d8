"""The rules of Spasmager. Pure, immutable, and standard library only."""
