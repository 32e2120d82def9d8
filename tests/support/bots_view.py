"""What Discord tells a bot of its servers, where that is less than, or other than, what simcord holds."""

from contextlib import contextmanager
from functools import partial
from unittest.mock import patch

import discord
from simcord.backend import serializers

from tests.support.formats import EMBED_PICTURES

_VIEW = discord.Permissions(view_channel=True).value
_OBFUSCATED = 1 << 17
_CHANGE_WHO_SEES = {"CHANNEL_CREATE", "CHANNEL_UPDATE", "GUILD_ROLE_UPDATE", "GUILD_MEMBER_UPDATE"}


class BotsView:
    def __init__(self, backend):
        self._backend, self._emit = backend, backend.emit
        self.unavailable, self._age_restricted, self._hidden = set(), set(), set()

    def begin_outage(self, guild_id):
        """The bot keeps what it knew of the server, and hears of no change until `make_available`."""
        self._emit("GUILD_DELETE", {"id": str(guild_id), "unavailable": True})
        self.unavailable.add(guild_id)

    def reconnect(self):
        """A READY, after which the bot knows only each server's id until `make_available`."""
        self.unavailable.update(self._backend.guilds)
        self._emit(
            "READY",
            {
                "v": 10,
                "user": dict(serializers.user_payload(self._backend.bot_user)),
                "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in self._backend.guilds],
                "session_id": "reconnected",
                "resume_gateway_url": "wss://simcord.invalid",
                "shard": [0, 1],
                "application": {"id": str(self._backend.application_id), "flags": 0},
            },
        )

    def make_available(self):
        missed, self.unavailable = self.unavailable, set()
        for guild in map(self._backend.get_guild, missed):
            self._emit("GUILD_CREATE", serializers.guild_create_payload(self._backend, guild))

    def restrict_age(self, channel_id, restricted=True):
        (self._age_restricted.add if restricted else self._age_restricted.discard)(channel_id)
        self._backend.announce_channel_update(channel_id)

    def is_age_restricted(self, channel_id):
        return self._backend.get_channel(channel_id).permission_channel_id() in self._age_restricted

    def is_hidden(self, channel_id):
        """Whether the bot may not view a channel, or the one above a thread."""
        backend = self._backend
        channel = backend.channels.get(channel_id)
        if not (channel and channel.guild_id and channel.permission_channel_id() in backend.channels):
            return False
        return not backend.compute_permissions(channel.guild_id, backend.bot_user.id, channel_id) & _VIEW

    @contextmanager
    def installed(self):
        changed = {
            "channel_payload": partial(self._channel, serializers.channel_payload),
            "guild_create_payload": partial(self._guild, serializers.guild_create_payload),
            "message_payload": partial(_message, serializers.message_payload),
        }
        with patch.multiple(serializers, **changed), patch.object(self._backend, "emit", self._tell):
            yield

    def _tell(self, event, payload):
        guild_id = int(payload.get("guild_id") or 0)
        about = int(payload.get("channel_id") or payload.get("parent_id") or 0)
        if event.startswith(("MESSAGE_", "THREAD_")) and self.is_hidden(about):
            return
        if event == "GUILD_CREATE" and int(payload["id"]) in self.unavailable:
            # simcord has started a bot, and would hand it the whole server at once.
            self.reconnect()
        elif guild_id not in self.unavailable or event == "INTERACTION_CREATE":
            self._emit(event, payload)
        if event in _CHANGE_WHO_SEES and guild_id:
            self._tell_what_is_hidden(self._backend.get_guild(guild_id), int(payload.get("id") or 0))

    def _tell_what_is_hidden(self, guild, told_of):
        """A change of roles can hide or show a channel too. One that shows again brings its threads."""
        for channel_id in guild.channel_ids:
            if self.is_hidden(channel_id) == (channel_id in self._hidden):
                continue
            self._hidden ^= {channel_id}
            if channel_id != told_of:
                self._backend.announce_channel_update(channel_id)
            if channel_id not in self._hidden:
                threads = [t for t in self._backend.active_threads(guild.id) if t.parent_id == channel_id]
                self._tell(
                    "THREAD_LIST_SYNC",
                    {
                        "guild_id": str(guild.id),
                        "channel_ids": [str(channel_id)],
                        "threads": [serializers.thread_payload(self._backend, thread) for thread in threads],
                        "members": [],
                    },
                )

    def _channel(self, plain, backend, channel):
        payload = plain(backend, channel)
        if backend is not self._backend or channel.is_thread or not channel.guild_id:
            return payload
        if not self.is_hidden(channel.id):
            return payload | {"nsfw": channel.id in self._age_restricted}
        nobody = {"id": str(channel.guild_id), "type": 0, "allow": "0", "deny": str(_VIEW)}
        return payload | {"name": "___hidden___", "flags": _OBFUSCATED, "permission_overwrites": [nobody]}

    def _guild(self, plain, backend, guild):
        payload = plain(backend, guild)
        payload["threads"] = [
            thread
            for thread in payload["threads"]
            if not (thread["thread_metadata"]["archived"] or self.is_hidden(int(thread["id"])))
        ]
        return payload


def _message(plain, backend, message, **options):
    """A file that an embed shows gives it its address, and is no longer among the attachments."""
    payload = plain(backend, message, **options)
    files = {f"attachment://{file['filename']}": file for file in payload["attachments"]}
    for number, embed in enumerate(payload["embeds"]):
        for place in EMBED_PICTURES:
            if file := files.get(embed.get(place, {}).get("url")):
                shown = embed[place] | {"url": file["url"]}
                payload["embeds"][number] = payload["embeds"][number] | {place: shown}
                payload["attachments"] = [other for other in payload["attachments"] if other is not file]
    return payload
