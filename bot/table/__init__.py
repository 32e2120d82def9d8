"""Around the rules: lobby, seats, clocks and stand-ins. Pure: time and dice are passed in."""
