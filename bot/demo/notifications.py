"""What each person's phone would show, with Discord's usual setting: mentions and DMs only."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from simcord import Env
from simcord.backend.models import Message
from simcord.preview._markdown import markdown_summary, markdown_tokens

_SILENT = 1 << 12
_CHARACTERS_SHOWN = 100


@dataclass(frozen=True)
class Notification:
    user_id: int
    channel_id: int
    message_id: int
    title: str
    # Only `content` reaches a lock screen, so this is empty for a Components V2 message.
    text: str


class Notifications:
    """Collects them as messages are sent. An edit notifies nobody, and changes none."""

    def __init__(self, env: Env) -> None:
        self._backend = env.backend
        self.sent: list[Notification] = []
        env.backend.subscribers.append(self._on_event)

    def _on_event(self, event: str, payload: Any) -> None:
        if event != "MESSAGE_CREATE":
            return
        message = self._backend.get_message(int(payload["channel_id"]), int(payload["id"]))
        if message.flags & _SILENT or message.is_ephemeral:
            return
        channel, author = self._backend.get_channel(message.channel_id), self._name(message.author_id)
        title = f"{author} (#{channel.name})" if channel.guild_id else author
        for user_id in message.ping_user_ids if channel.guild_id else channel.recipient_ids:
            if user_id != message.author_id:
                self.sent.append(Notification(user_id, channel.id, message.id, title, self._text(message)))

    def _text(self, message: Message) -> str:
        known = {
            "users": {str(user_id): self._name(user_id) for user_id in self._backend.users},
            "channels": {str(channel.id): channel.name for channel in self._backend.channels.values()},
        }
        content = re.sub(r"<t:(\d{1,10})(:\w)?>", _clock_time, message.content)
        # simcord would run paragraphs together without a space.
        content = re.sub(r"\n+", "\n", content)
        return markdown_summary(markdown_tokens(content, context=known), _CHARACTERS_SHOWN)

    def _name(self, user_id: int) -> str:
        user = self._backend.users[user_id]
        return user.global_name or user.name


def _clock_time(timestamp: re.Match[str]) -> str:
    return f"{datetime.fromtimestamp(int(timestamp[1]), UTC).astimezone():%d/%m %H:%M}"
