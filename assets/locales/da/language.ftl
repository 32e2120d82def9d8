# What the code needs to know of this language.

language-name = Dansk

# For a player who has chosen none, in a game in this language. The zone is unknown if the language is
# spoken in several. Hours are like 22:00-08:00, or off.
language-zone = Europe/Copenhagen
language-quiet-hours = 22:00-08:00

# Words that people type in settings, with spaces between.
typed-off = fra ingen nej
typed-until = til
typed-default = standard nulstil
# Time zones as people look for them, like Europe/Rome=Roma, with spaces between.
typed-zones = Europe/Copenhagen=København Atlantic/Faroe=Færøerne America/Nuuk=Grønland
