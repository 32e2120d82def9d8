"""Every message that the bot posts or edits, private ones too, read once for each change."""

from dataclasses import dataclass

from tests.support.party import Seen

BUTTON, LIST, LIST_OF_PEOPLE = 2, 3, 5


@dataclass(frozen=True)
class Button:
    """A button, or one option of a list. An option that stands for a button has that button's id."""

    message: Seen
    id: str
    # The one person who can see it, or None if it is public.
    reader: int | None
    kind: int = BUTTON
    list_id: str | None = None
    value: str | None = None

    @property
    def action(self):
        """For an entry of the menu that runs a command, that command."""
        _, action, *rest = self.id.split(":")
        return f"/{rest[-1]}" if action == "do" else action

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
        # By message id: what it says now.
        self.texts = {}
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
        buttons = [button for button in _buttons(message, reader) if (button.id, button.value) not in known]
        known.update((button.id, button.value) for button in buttons)
        earlier, self.texts[message.id] = self.texts.get(message.id), message.text
        return Written(message, self.texts[message.id], earlier, reader, buttons)

    def exists(self, message):
        return message.id in self._env.backend.messages.get(message.channel_id, ())

    def still_lies(self, button):
        """In a channel or a DM, where it can be found days later."""
        message = button.message
        return self.exists(message) and not message.ephemeral and button.id in message.ids


def _buttons(message, reader):
    for part in (part for part in message.parts if "custom_id" in part):
        custom_id = part["custom_id"]
        if part["type"] != LIST:
            yield Button(message, custom_id, reader, part["type"])
        for value in (option["value"] for option in part.get("options", ())):
            meant = value if value.startswith("spasmager:") else custom_id
            yield Button(message, meant, reader, LIST, custom_id, value)
