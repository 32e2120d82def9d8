"""People who play whole games on the loopback server. They know only what the bot has sent them."""

import asyncio
from dataclasses import dataclass, field
from random import Random

from tests.support.loopback.world import Changes, Channel, Interaction, Message, User

# What a game waits for. Of the ways to perform, posting in the thread and tapping Done costs the bot most.
AWAITED = ("roll", "move", "done", "grade")
PATIENCE = 60


@dataclass(eq=False)
class Prompt:
    number: int
    action: str
    user: User
    message: Message
    buttons: list


@dataclass(eq=False)
class Tap:
    prompt: Prompt
    interaction: Interaction
    next_message: Message | None = None
    next_prompt_at: float | None = None

    @property
    def seconds_to_acknowledge(self):
        return self.interaction.acknowledged_at - self.interaction.sent_at

    @property
    def seconds_to_next_message(self):
        return self.next_message.arrived_at - self.interaction.sent_at

    @property
    def seconds_to_next_prompt(self):
        return self.next_prompt_at - self.interaction.sent_at


@dataclass(eq=False)
class Game:
    id: int
    lobby: Message
    prompt: Prompt  # the newest that has arrived; in the lobby, Start
    thread: Channel | None = None
    results: Message | None = None
    taps: list = field(default_factory=list, repr=False)
    changes: Changes = field(default_factory=Changes, repr=False)

    @property
    def over(self):
        return self.results is not None

    async def moved_on(self, prompt, within=PATIENCE):
        """Wait for a later prompt than this one, or for the results."""
        await self.changes.until(lambda: self.over or self.prompt.number > prompt.number, within)


class Players:
    def __init__(self, server, seed=0):
        self.games = {}
        self.taps = []
        self.random = Random(seed)
        self._server = server
        self._by_thread = {}
        self._opening = {}
        server.subscribe(self._read)

    async def open_game(self, guild, players=None, **options):
        """A lobby that the guild's first so many users (by default all) have joined, waiting for Start."""
        users, channel = guild.users[:players], guild.channels[0]
        # In turns, since a host may have only so many games.
        host = users[len(guild.threads) % len(users)]
        # One at a time in a channel, or there is no telling whose lobby is whose.
        async with self._opening.setdefault(channel, asyncio.Lock()):
            asked = self._server.slash(host, channel, "new", **options)
            lobby = await channel.next_message(lambda m: _buttons(m, "join"), after=asked, within=PATIENCE)
        for user in users:
            if user is not host:
                self._server.click(user, lobby, "spasmager:join")
        await channel.changes.until(lambda: all(_names(lobby, user) for user in users), PATIENCE)
        return self.take_up(lobby, host)

    def take_up(self, lobby, host):
        """Play the game of this lobby from now on."""
        start = _buttons(lobby, "start") or _buttons(lobby, "solo")
        game = Game(int(start[0].split(":")[2]), lobby, Prompt(0, "start", host, lobby, start))
        # A rematch stays in its thread, and a thread under a message has that message's id.
        self.games[game.id] = self._by_thread[lobby.channel.id if lobby.channel.parent else lobby.id] = game
        return game

    async def start_game(self, guild, players=None, **options):
        game = await self.open_game(guild, players, **options)
        await self.step(game)
        return game

    def tap(self, game):
        """Answer the game's prompt with any of its buttons."""
        prompt = game.prompt
        if prompt.action == "done":
            self._server.post(prompt.user, game.thread, "A voice message")
        tap = Tap(prompt, self._server.click(prompt.user, prompt.message, self.random.choice(prompt.buttons)))
        game.taps.append(tap)
        if prompt.action in AWAITED:
            self.taps.append(tap)
        return tap

    async def step(self, game):
        tap = self.tap(game)
        try:
            await game.moved_on(tap.prompt)
        except TimeoutError as error:
            replies = [reply.text for reply in tap.interaction.followups]
            newest = [message.text for message in (game.thread or game.lobby.channel).messages[-3:]]
            error.add_note(f"{tap.prompt} got the replies {replies}. The newest messages: {newest}")
            raise
        return tap

    async def play(self, game, until=lambda: False):
        """Tap until the game is over, or the condition holds."""
        while not (game.over or until()):
            await self.step(game)

    async def reach(self, action, guild, **options):
        """A new game, played until it waits for this action."""
        while True:
            game = await self.open_game(guild, **options)
            await self.play(game, lambda game=game: game.prompt.action == action)
            if not game.over:
                return game

    def _read(self, message):
        named = [int(id.split(":")[2]) for id in message.custom_ids if id.split(":")[1] in AWAITED]
        game = self.games.get(named[0]) if named else self._by_thread.get(message.channel.id)
        if game is None or message.ephemeral or message.author is not self._server.world.bot:
            return
        if message.channel.parent and (named or message.channel is not game.lobby.channel):
            game.thread = message.channel
        before = game.prompt
        if _buttons(message, "rematch"):
            game.results = game.results or message
        elif named:
            game.prompt = self._newest_prompt(before, message)
        if game.taps:
            tap = game.taps[-1]
            tap.next_message = tap.next_message or message
            if game.over or game.prompt.number > tap.prompt.number:
                tap.next_prompt_at = tap.next_prompt_at or message.arrived_at
        game.changes.notify()

    def _newest_prompt(self, before, message):
        action = next(action for action in AWAITED if _buttons(message, action))
        buttons = _buttons(message, action)
        number = int(buttons[0].split(":")[3])
        # News for others comes first. Whoever has just tapped, and is asked again, may get no ping.
        pinged = (self._server.world.users[user_id] for user_id in reversed(message.pinged_ids))
        user = message.channel.recipient or next(pinged, before.user)
        return Prompt(number, action, user, message, buttons) if number >= before.number else before


def _names(message, user):
    return user.name in message.text or f"<@{user.id}>" in message.text


def _buttons(message, action):
    return [id for id in message.custom_ids if id.startswith(f"spasmager:{action}:")]
