"""A scene (plain data) in, picture bytes out. Knows no rules and no Discord."""
