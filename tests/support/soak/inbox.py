"""Every message that the bot posts or edits, private ones too, read once for each change."""

from dataclasses import dataclass

from tests.support.party import Seen

_BUTTON = 2


@dataclass(frozen=True)
class Button:
    message: Seen
    id: str
    # The one person who can see it, or None if it is public.
    reader: int | None

    @property
    def action(self):
        return self.id.split(":")[1]

    @property
    def game_id(self):
        given = self.id.split(":")[2]
        return int(given) if given.isdigit() else None

    @property
    def number(self):
        """The prompt or the post that it is about."""
        return int(self.id.split(":")[3])


@dataclass(frozen=True)
class Written:
    message: Seen
    text: str
    # What the message said before this edit; None if it is new.
    earlier: str | None
    reader: int | None
    new_buttons: list[Button]


class Inbox:
    def __init__(self, env):
        self._env, self._touched, self._button_ids = env, {}, {}
        # By message id: each public message, and what every message says now.
        self.public, self.texts = {}, {}
        # The simulator announces no private message, so they are all picked up where they are stored.
        for name in ("commit_message", "edit_message"):
            setattr(env.backend, name, self._noting(getattr(env.backend, name)))

    def _noting(self, store):
        def noted(*arguments, **options):
            stored = store(*arguments, **options)
            if stored.author_id == self._env.backend.bot_user.id:
                self._touched[stored.id] = stored, self._reader(stored)
            return stored

        return noted

    def _reader(self, stored):
        if stored.is_ephemeral:
            return int(stored.interaction_metadata["user"]["id"])
        return next(iter(self._env.backend.get_channel(stored.channel_id).recipient_ids), None)

    def take_new(self):
        touched, self._touched = self._touched, {}
        return [self._read(Seen(self._env, stored), reader) for stored, reader in touched.values()]

    def _read(self, message, reader):
        known = self._button_ids.setdefault(message.id, set())
        ids = [part["custom_id"] for part in message.parts if part["type"] == _BUTTON and "custom_id" in part]
        buttons = [Button(message, custom_id, reader) for custom_id in ids if custom_id not in known]
        known.update(ids)
        earlier, self.texts[message.id] = self.texts.get(message.id), message.text
        if reader is None:
            self.public[message.id] = message
        return Written(message, self.texts[message.id], earlier, reader, buttons)

    def exists(self, message):
        return message.id in self._env.backend.messages.get(message.channel_id, ())

    def still_lies(self, button):
        """In a channel or a DM, where it can be found days later."""
        message = button.message
        return self.exists(message) and not message.ephemeral and button.id in message.ids
