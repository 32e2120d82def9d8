# A person's settings, and a server's defaults for them.

settings-me = ### Your settings{ $changed ->
        [1] {" "}are saved
       *[0] {""}
    }
settings-server = ### This server's defaults{ $changed ->
        [1] {" "}are saved
       *[0] {""}
    }
settings-zone = 🌍 Time zone: { $zone ->
        [unset] not set, so each game goes by its language
       *[other] { $zone }, where it is { $time } now
    }
settings-quiet = 🌙 Quiet hours: { $hours ->
        [unset] not set (22–08 in Danish games, none in English ones)
        [off] none
       *[other] { $hours }
    }
settings-reminders = ⏰ Reminders: { $where ->
        [dm] by DM
        [off] off
       *[thread] in the thread
    }
settings-moves = ♟️ Moves: { $moves ->
        [auto] the bot chooses for you
       *[ask] you choose
    }
settings-digest = 😂 The best answers by DM, after a day without news: { $digest ->
        [off] off
       *[on] on
    }
settings-audience = 🙋 **Me too** is open to: { $audience ->
        [players] the players
       *[everyone] everyone who can see the game
    }
settings-note = In quiet hours your turn arrives silently and your clock stands still. Live games have none. A person's own settings come before the server's, and `default` undoes one.
personal-setting = Everyone chooses `moves` and `digest` for themselves, so nothing was changed. Leave `scope` out.
bad-quiet-hours = I can't read "{ $given }" as quiet hours. Write two different times, like `22-08` or `23:30-07:00`, or `off`.
bad-time-zone = I don't know the time zone "{ $given }". Type a large city near you, or something like `CET` or `UTC+1`.
zone-offer = 🌙 **What time is it where you are?** Tell me, and I'll let you sleep: no notifications at night, and your clock stands still.
zone-choice = { $time } · { $city }
select-zone = Another time
zone-saved = 🌙 { $hours ->
        [off] You're on { $city } time, with no quiet hours.
       *[other] Your quiet hours are { $hours }, { $city } time.
    } `/spasmager settings` changes that.
