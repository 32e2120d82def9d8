"""The REST routes that the bot uses. Permissions and most sizes are left to the strict simulator."""

import time

from tests.support.loopback import message_rules, payloads
from tests.support.loopback.world import (
    EPHEMERAL,
    LOADING,
    PRIVATE_THREAD,
    PUBLIC_THREAD,
    TEXT,
    Edit,
    Message,
    Refusal,
)

REPLY, DEFER_REPLY, DEFER_UPDATE, UPDATE, MODAL = 4, 5, 6, 7, 9
NONCE_SECONDS = 180


class Rest:
    def __init__(self, world, gateway, deduplicate, answer_within):
        self.deduplicate = deduplicate
        self.answer_within = answer_within
        self.repeats = 0  # sends that a known nonce kept from making a second message
        self._world = world
        self._gateway = gateway
        self._nonces = {}

    def answer(self, method, path, query, body, files):
        """Do what is asked, and return the JSON to answer with. Files are (name, size) pairs."""
        world = self._world
        match method, *path.strip("/").split("/"):
            case "POST", "interactions", _, token, "callback":
                return self._acknowledge(token, body["type"], body.get("data") or {}, files)
            case "POST", "channels", channel_id, "messages":
                return payloads.message(world, self._send(self._channel(channel_id), body, files))
            case "POST", "webhooks", _, token:
                return payloads.message(world, self._follow_up(self._acknowledged(token), body, files))
            case _, "webhooks", _, token, "messages", which:
                return self._on_reply(method, self._acknowledged(token), which, body, files)
            case _, "channels", channel_id, "messages", message_id:
                return self._on_message(method, self._message(channel_id, message_id), body, files)
            case "GET", "channels", channel_id, "messages":
                history = self._channel(channel_id).messages
                return [
                    payloads.message(world, m) for m in reversed(_page(history, query, 50, "after" in query))
                ]
            case "POST", "channels", channel_id, "messages", message_id, "threads":
                message = self._message(channel_id, message_id)
                return self._start_thread(message.channel, body["name"], PUBLIC_THREAD, message.id)
            case "POST", "channels", channel_id, "threads":
                kind = body.get("type", PRIVATE_THREAD)
                return self._start_thread(self._channel(channel_id), body["name"], kind)
            case "GET", "channels", channel_id:
                return payloads.channel(world, self._channel(channel_id))
            case (("PUT" | "DELETE"), "channels", channel_id, "thread-members", user_id):
                return self._set_thread_member(self._channel(channel_id), user_id, method == "PUT")
            case "GET", "channels", channel_id, "thread-members", user_id:
                return self._thread_member(self._channel(channel_id), self._user(user_id))
            case "PATCH", "channels", channel_id:
                channel = self._channel(channel_id)
                channel.name = body.get("name", channel.name)
                return payloads.channel(world, channel)
            case "GET", "users", "@me", "guilds":
                return [payloads.partial_guild(guild) for guild in _page(world.guilds, query, 200, True)]
            case "GET", "guilds", guild_id:
                return payloads.guild(world, self._guild(guild_id))
            case "GET", "guilds", guild_id, "roles":
                return payloads.roles(self._guild(guild_id))
            case "POST", "users", "@me", "channels":
                return payloads.channel(world, self._user(body["recipient_id"]).dm)
            case "GET", "guilds", guild_id, "members", user_id:
                return payloads.member(world, self._member(self._guild(guild_id), user_id))
            case "GET", "users", user_id:
                return payloads.user(world, world.bot if user_id == "@me" else self._user(user_id))
            case ("GET", "oauth2", "applications", "@me") | ("GET", "applications", "@me"):
                return payloads.application(world)
            case "GET", "gateway", "bot":
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                return {"url": self._gateway.url, "shards": world.shard_count, "session_start_limit": limit}
            case "PUT", "applications", owner, "commands":
                world.commands = [{"id": str(world.new_id()), "application_id": owner, **c} for c in body]
                return world.commands
            case "GET", "applications", _, "commands":
                return world.commands
        raise NotImplementedError(f"The loopback server has no route for {method} {path}")

    def forget_nonce(self, nonce):
        """As Discord does after a few minutes."""
        del self._nonces[nonce]

    def _channel(self, channel_id):
        if channel := self._world.channels.get(int(channel_id)):
            return channel
        raise Refusal(404, 10003, "Unknown Channel")

    def _message(self, channel_id, message_id):
        channel, message = self._channel(channel_id), self._world.messages.get(int(message_id))
        if message and message.channel is channel and not message.ephemeral:
            return message
        raise Refusal(404, 10008, "Unknown Message")

    def _user(self, user_id):
        if user := self._world.users.get(int(user_id)):
            return user
        raise Refusal(404, 10013, "Unknown User")

    def _guild(self, guild_id):
        if guild := next((guild for guild in self._world.guilds if guild.id == int(guild_id)), None):
            return guild
        raise Refusal(404, 10004, "Unknown Guild")

    def _member(self, guild, user_id):
        if user_id in ("@me", str(self._world.bot.id)):
            return self._world.bot
        if (user := self._user(user_id)) in guild.users:
            return user
        raise Refusal(404, 10007, "Unknown Member")

    def _set_thread_member(self, thread, user_id, joins):
        if not thread.parent:
            raise Refusal(400, 50024, "Cannot execute action on this channel type")
        (thread.members.add if joins else thread.members.discard)(self._member(thread.guild, user_id))
        thread.changes.notify()

    def _thread_member(self, thread, user):
        if user not in thread.members:
            raise Refusal(404, 10007, "Unknown Member")
        return payloads.thread_member(thread, user)

    def _send(self, channel, body, files):
        if channel.recipient and not channel.recipient.dms_open:
            raise Refusal(403, 50007, "Cannot send messages to this user")
        earlier = self._nonces.get(body.get("nonce"))
        recent = earlier and time.perf_counter() - earlier.arrived_at < NONCE_SECONDS
        if recent and self.deduplicate and body.get("enforce_nonce"):
            self.repeats += 1
            return earlier
        message = self._create(channel, body, files)
        if message.nonce is not None:
            self._nonces[message.nonce] = message
        return message

    def _create(self, channel, body, files):
        world = self._world
        message = Message(
            world.new_id(),
            channel,
            world.bot,
            allowed_mentions=body.get("allowed_mentions"),
            nonce=body.get("nonce"),
        )
        self._fill(message, body, [world.new_file(*file) for file in files], body.get("flags") or 0)
        if channel.parent and not message.ephemeral:
            channel.members.update(user for user in channel.guild.users if user.id in message.pinged_ids)
        self._gateway.tell_of(message, "MESSAGE_CREATE")
        return world.add_message(message)

    def _edit(self, message, body, files):
        stored, before = message.files, Edit(time.perf_counter(), message.content, message.components)
        # An edit that neither lists nor uploads files keeps them all, also one that no embed shows any more.
        if "attachments" in body or files:
            kept = {int(attachment["id"]) for attachment in body.get("attachments") or ()}
            stored = [file for file in stored if file.id in kept]
        if message.flags & LOADING:
            message.allowed_mentions = body.get("allowed_mentions")
        # The first answer fixed whether the message is private, and V2 cannot be taken off again.
        flags = message.flags & ~LOADING | (body.get("flags") or 0) & ~EPHEMERAL
        self._fill(message, body, stored + [self._world.new_file(*file) for file in files], flags)
        message.edits.append(before)
        self._gateway.tell_of(message, "MESSAGE_UPDATE")
        message.channel.changes.notify()
        return message

    def _fill(self, message, body, files, flags):
        """What the body leaves out stays as it was."""
        content = body.get("content", message.content) or ""
        embeds = body.get("embeds", message.embeds) or []
        components = body.get("components", message.components) or []
        message_rules.check(content, embeds, components, files, flags)
        message_rules.link_files(components, embeds, files)
        message.content, message.embeds, message.components = content, embeds, components
        message.files, message.flags = files, flags

    def _on_message(self, method, message, body, files):
        if method == "DELETE":
            del self._world.messages[message.id]
            self._gateway.tell_of(message, "MESSAGE_DELETE")
            if not message.ephemeral:
                message.channel.messages.remove(message)
                message.channel.changes.notify()
            return None
        if method == "PATCH":
            if message.author is not self._world.bot:
                raise Refusal(403, 50005, "Cannot edit a message authored by another user")
            self._edit(message, body, files)
        return payloads.message(self._world, message)

    def _start_thread(self, parent, name, kind, message_id=None):
        if parent.type != TEXT:
            raise Refusal(400, 50024, "Cannot execute action on this channel type")
        if message_id in self._world.channels:
            raise Refusal(400, 160004, "A thread has already been created for this message")
        thread = self._world.add_channel(kind, name, message_id, guild=parent.guild, parent=parent)
        parent.guild.threads.append(thread)
        payload = payloads.channel(self._world, thread)
        self._gateway.dispatch(parent.guild, "THREAD_CREATE", payload | {"newly_created": True})
        return payload

    def _acknowledge(self, token, kind, data, files):
        now = time.perf_counter()
        interaction = self._world.interactions.get(int(token))
        if interaction and interaction.acknowledged_at:
            raise Refusal(400, 40060, "Interaction has already been acknowledged")
        if interaction is None or now - interaction.sent_at > self.answer_within:
            raise Refusal(404, 10062, "Unknown interaction")
        if kind == REPLY:
            interaction.original = self._create(interaction.channel, data, files)
        elif kind == DEFER_REPLY:
            thinking = {"flags": LOADING | (data.get("flags") or 0)}
            interaction.original = self._create(interaction.channel, thinking, [])
        elif kind == DEFER_UPDATE:
            interaction.original = interaction.source
        elif kind == UPDATE:
            interaction.original = self._edit(interaction.source, data, files)
        elif kind == MODAL:
            interaction.modal = data
        interaction.acknowledged_at, interaction.callback_type = now, kind
        interaction.responses.append(data)
        interaction.changes.notify()

        answer = {"interaction": {"id": token, "type": interaction.type}, "resource": {"type": kind}}
        if kind in (REPLY, DEFER_REPLY, UPDATE):
            answer["interaction"]["response_message_id"] = str(interaction.original.id)
            answer["resource"]["message"] = payloads.message(self._world, interaction.original)
        return answer

    def _acknowledged(self, token):
        interaction = self._world.interactions.get(int(token))
        if interaction and interaction.acknowledged_at:
            return interaction
        raise Refusal(404, 10015, "Unknown Webhook")

    def _follow_up(self, interaction, body, files):
        if interaction.original and interaction.original.flags & LOADING:
            message = self._edit(interaction.original, body, files)
        else:
            message = self._create(interaction.channel, body, files)
        interaction.followups.append(message)
        interaction.changes.notify()
        return message

    def _on_reply(self, method, interaction, which, body, files):
        message = interaction.original if which == "@original" else self._world.messages.get(int(which))
        if message is None or message.id not in self._world.messages:
            raise Refusal(404, 10008, "Unknown Message")
        answer = self._on_message(method, message, body, files)
        if method == "PATCH" and message is interaction.original:
            interaction.responses.append(body)
        interaction.changes.notify()
        return answer


def _page(things, query, limit, from_the_oldest):
    limit, after, before = int(query.get("limit", limit)), query.get("after", 0), query.get("before", 1 << 64)
    found = [thing for thing in things if int(after) < thing.id < int(before)]
    return found[:limit] if from_the_oldest else found[-limit:]
