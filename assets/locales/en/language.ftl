# What the code needs to know of this language.

language-name = English

# For a player who has chosen none, in a game in this language. The zone is unknown if the language is
# spoken in several. Hours are like 22:00-08:00, or off.
language-zone = unknown
language-quiet-hours = off

# Words that people type in settings, with spaces between.
typed-off = off none no
typed-until = to
typed-default = default reset
# Time zones as people look for them, like Europe/Rome=Roma, with spaces between.
typed-zones = Asia/Kolkata=Delhi Asia/Shanghai=Beijing
