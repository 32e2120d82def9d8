"""The websocket side: identify, heartbeats, resuming, and sending each event to the right shard."""

import asyncio
import contextlib
import json
from collections import deque

from aiohttp import WSMsgType, web

from tests.support.loopback import payloads
from tests.support.loopback.world import PATIENCE, Changes

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
AUTHENTICATION_FAILED = 4004
_GUILD_MESSAGES = 1 << 9


class Connection:
    """One socket. Frames are queued, so that code which is not async can send them in order."""

    def __init__(self, socket, transport):
        self.transport = transport
        self.frames = asyncio.Queue()
        self._socket = socket

    def send(self, op, data=None):
        self.frames.put_nowait(json.dumps({"op": op, "d": data}))

    async def write(self):
        with contextlib.suppress(ConnectionError):
            while True:
                await self._socket.send_str(await self.frames.get())


class Session:
    """One shard's stream of events, which outlives a dropped connection."""

    def __init__(self, id, connection, intents):
        self.id = id
        self.intents = intents
        self.connection = connection
        self._sequence = 0
        self._recent = deque(maxlen=1000)

    @property
    def connected(self):
        return not self.connection.transport.is_closing()

    def dispatch(self, event, data):
        self._sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self._sequence, "d": data})
        self._recent.append((self._sequence, frame))
        if self.connected:
            self.connection.frames.put_nowait(frame)

    def resume(self, connection, last_seen):
        self.connection = connection
        for sequence, frame in self._recent:
            if sequence > last_seen:
                connection.frames.put_nowait(frame)
        self.dispatch("RESUMED", {})


class Gateway:
    def __init__(self, world, token):
        self.identifies = []  # what the bot sent: its shard, intents and so on
        self.resumes = []  # shard ids
        self._world = world
        self._token = token
        self._sessions = {}
        self._changes = Changes()

    @property
    def url(self):
        return self._world.url.replace("http", "ws") + "/gateway"

    def shard_of(self, guild):
        return (guild.id >> 22) % self._world.shard_count if guild else 0

    def dispatch(self, guild, event, data):
        """Return the shard that got the event or can get it by resuming, if any."""
        shard_id = self.shard_of(guild)
        if shard_id not in self._sessions:
            return None
        self._sessions[shard_id].dispatch(event, data)
        return shard_id

    def tell_of(self, message, event):
        """Dispatch a message's creation, update or deletion, if the bot has the intent for it."""
        guild = message.channel.guild
        session = self._sessions.get(self.shard_of(guild))
        if guild and session and session.intents & _GUILD_MESSAGES and not message.ephemeral:
            session.dispatch(event, payloads.message_event(self._world, message, event))

    async def ready(self, shards=None, within=PATIENCE):
        """Wait until the shards (by default all) are connected, and have been sent their guilds."""

        def all_connected():
            wanted = range(self._world.shard_count) if shards is None else shards
            return all(shard in self._sessions and self._sessions[shard].connected for shard in wanted)

        await self._changes.until(all_connected, within)

    def drop(self, shard_id=0, resumable=True):
        """Cut the connection without a goodbye. Events from now on wait for a resume, or are lost."""
        session = self._sessions[shard_id] if resumable else self._sessions.pop(shard_id)
        session.connection.transport.abort()

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        connection = Connection(socket, request.transport)
        connection.send(HELLO, {"heartbeat_interval": 41250})
        writer = asyncio.create_task(connection.write())
        try:
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT:
                    break
                op, data = (packet := frame.json())["op"], packet["d"]
                if op == HEARTBEAT:
                    connection.send(HEARTBEAT_ACK)
                elif op in (IDENTIFY, RESUME) and data["token"] != self._token:
                    await socket.close(code=AUTHENTICATION_FAILED)
                elif op == IDENTIFY:
                    self._identify(connection, data)
                elif op == RESUME:
                    self._resume(connection, data)
                self._changes.notify()
        finally:
            writer.cancel()
        return socket

    def _identify(self, connection, data):
        world = self._world
        self.identifies.append(data)
        # The count that Discord recommends is only advice: the bot's own decides.
        shard_id, world.shard_count = data.get("shard", (0, 1))
        session = self._sessions[shard_id] = Session(str(world.new_id()), connection, data["intents"])
        guilds = [guild for guild in world.guilds if self.shard_of(guild) == shard_id]
        ready = {
            "user": payloads.user(world, world.bot),
            "application": {"id": str(world.bot.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard_id, world.shard_count],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", payloads.guild(world, guild))

    def _resume(self, connection, data):
        for shard_id, session in self._sessions.items():
            if session.id == data["session_id"]:
                self.resumes.append(shard_id)
                session.resume(connection, data["seq"] or 0)
                return
        connection.send(INVALID_SESSION, False)
