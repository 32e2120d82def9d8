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
        [unset] not set
       *[other] { $zone }, where it is { $time } now
    }
settings-quiet = 🌙 Quiet hours: { $hours ->
        [unset] not set (22–08{ $has_zone ->
            [0] {" "}Danish time
           *[1] {""}
        } in Danish games)
        [off] none
       *[other] { $hours }{ $has_zone ->
            [0] {" "}UTC, until I have your time zone
           *[1] {""}
        }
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
settings-digest = 💌 A daily DM with the best new answers and the open card, from games you play or follow: { $digest ->
        [off] off
       *[on] on
    }
settings-audience = 🙋 **Me too** is open to: { $audience ->
        [players] the players
       *[everyone] everyone who can see the game
    }
settings-automod = ⚠️ AutoMod never sees what is typed into my forms, so your word filters don't apply to answers, comments or cards.
settings-note = In quiet hours your turn arrives silently and your clock stands still. Live games have none. A person's own settings come before the server's, and `default` undoes one.
personal-setting = Everyone chooses `moves` and `digest` for themselves, so nothing was changed. Leave `scope` out.
bad-quiet-hours = I can't read "{ $given }" as quiet hours. Write two different times, like `22-08` or `10:30pm-7am`, or `off`.
unknown-place = I don't know "{ $given }", but the time will do.
zone-question = 🌍 **What time is it { $scope ->
        [server] for most of this server
       *[me] where you are
    }?**{ $hours ->
        [off] {""}
       *[other] {" "}Tell me, and I'll save { $hours } as quiet hours.
    }
long-night = 🌙 { $hours } is **{ $length } hours** of quiet every day. Did you mean { $likelier }?
button-keep-night = No, { $hours }
button-set-zone = Set time zone
button-no-quiet-hours = None
button-reminders = { $where ->
        [dm] DM
        [off] Off
       *[thread] Thread
    }
button-digest = { $digest ->
        [off] Off
       *[on] On
    }
moves-saved = ♟️ { $moves ->
        [auto] From now on I choose your moves, in all your games. The cards are still yours to answer.
       *[ask] From now on you choose your own moves.
    }
zone-offer = 🌙 **What time is it where you are?** Tell me, and I'll let you sleep: no notifications at night, and your clock stands still.
zone-choice = { $time } · { $city }
select-zone = Another time
zone-saved = 🌙 { $hours ->
        [off] You're on { $city } time, with no quiet hours.
       *[other] Your quiet hours are { $hours }, { $city } time.
    } `/spasmager settings` changes that.
