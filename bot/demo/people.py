"""What the page says of each person: where they can go, what they have not read, and whose turn it is.

Ids go to the page as text, since JavaScript would round them.
"""

from collections.abc import Sequence
from typing import Any

from simcord import ChannelHandle, Env, MemberActor

from bot.demo.notifications import Notifications
from bot.i18n import Texts

_NOTIFICATIONS_LISTED = 200


class People:
    def __init__(self, env: Env, room: ChannelHandle, members: Sequence[MemberActor], texts: Texts) -> None:
        self._env, self._room, self._texts = env, room, texts
        self._members = {member.id: member for member in members}
        self.names = {member.id: member.user.global_name or member.name for member in members}
        self.notifications = Notifications(env)
        # By person and channel.
        self._last_read: dict[tuple[int, int], int] = {}
        self._first_banner = 0
        self._turns: list[dict[str, str]] = []

    def message_ids(self, user_id: int, channel_id: int) -> list[int]:
        messages = self._env.backend.messages.get(channel_id, {}).values()
        return sorted(message.id for message in messages if message.visible_to(user_id))

    def has_unread(self, user_id: int, channel_id: int) -> bool:
        return self._is_unread(user_id, channel_id, max(self.message_ids(user_id, channel_id), default=0))

    def mark_read(self, user_id: int, channel_id: int) -> None:
        self._last_read[user_id, channel_id] = max(self.message_ids(user_id, channel_id), default=0)

    def clear_banners(self) -> None:
        self._first_banner = len(self.notifications.sent)

    async def find_turns(self) -> None:
        """Whom the games wait for, and where they can answer."""
        bot: Any = self._env.bot
        turns = []
        for user_id, member in self._members.items():
            for stored in await bot.stores.games.open_with_user(user_id):
                number = stored.number_of(user_id)
                if stored.table.waits_for(number):
                    judging = stored.table.is_judging(number)
                    place = member.user.dm_channel.id if judging else stored.home_channel_id
                    label = self._texts("demo-turn", name=self.names[user_id])
                    turns.append({"personId": str(user_id), "channelId": str(place), "label": label})
        self._turns = turns

    def as_seen_by(self, user_id: int) -> dict[str, Any]:
        places = [
            (self._room, f"# {self._room.name}"),
            (self._members[user_id].user.dm_channel, self._texts("demo-dms")),
            *((thread, thread.name) for thread in reversed(self._room.threads)),
        ]
        return {
            "people": [{"id": str(person_id), "name": name} for person_id, name in self.names.items()],
            "places": [
                {"id": str(channel.id), "name": name, "unread": self.has_unread(user_id, channel.id)}
                for channel, name in places
            ],
            "turns": self._turns,
            "notifications": [
                {
                    "personId": str(each.user_id),
                    "channelId": str(each.channel_id),
                    "messageId": str(each.message_id),
                    "title": each.title,
                    "text": each.text,
                    "unread": self._is_unread(each.user_id, each.channel_id, each.message_id),
                    "banner": number >= self._first_banner,
                }
                for number, each in list(enumerate(self.notifications.sent))[-_NOTIFICATIONS_LISTED:]
            ],
        }

    def _is_unread(self, user_id: int, channel_id: int, message_id: int) -> bool:
        return message_id > self._last_read.get((user_id, channel_id), 0)
