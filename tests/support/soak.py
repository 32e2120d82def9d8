"""A seeded soak: anyone taps anything, while Discord fails, the bot restarts and the days go by."""

import re
import sqlite3
from collections import Counter
from random import Random

import aiohttp

from bot.decks.builtin import builtin_deck
from bot.decks.card_set import CardSet
from bot.engine.events import Graded, Moved, Passed, Rolled
from bot.table.events import Performed
from bot.table.position import Position, walk
from cogs.messages.text import plain
from tests.support.party import Seen

_ANNOUNCED_TURN = re.compile(r"\*\* (?:rolled|slog) \d(?:\. | and | og )")
_ANNOUNCED_GRADE = re.compile(r"^## (?:Grade|Karakter) ", re.MULTILINE)
_TRANSIENT = (500, 503, TimeoutError, aiohttp.ServerDisconnectedError)
_FAULTY_ROUTES = (
    ("POST", "/channels/*/messages"),
    ("POST", "/channels/*/messages"),
    ("POST", "/channels/*/threads"),
    ("POST", "/users/@me/channels"),
    ("GET", "*"),
    ("PATCH", "*"),
    ("POST", "/webhooks/*"),
)
_MOST_STEPS_A_GAME = 600


class Watched:
    """One game, in channels of its own, and all that has been seen of it."""

    def __init__(self, game_id, room):
        self.id, self.channels = game_id, [room]
        self.mark, self.record, self.events = None, None, []
        self.buttons = []
        self.announced = Counter()
        self.held = {}

    @property
    def link_end(self):
        return f"/{self.record.home_channel_id}"


class Soak:
    def __init__(self, party, seed):
        self.party, self.rng, self.figures = party, Random(seed), Counter()
        self.database = sqlite3.connect(party.bot.stores.database.file)
        self.cards = {language: CardSet(builtin_deck("mixed", language)) for language in ("da", "en")}
        self.people = [party.ann, party.bo, party.cy, party.eve, party.boss]
        self.people += [party.add_member(name) for name in ("__Søren__", "🎲🎲", "محمد")]
        self.gone, self.games, self.read = [], [], set()
        # Few enough in each mishap that most games reach their end.
        self.steps = {
            self.answer_prompt: 150,
            self.tap_anything: 30,
            self.look: 6,
            self.fail_calls: 10,
            self.fail_acknowledgement: 3,
            self.restart: 2,
            self.pass_time: 4,
            self.toggle_dms: 4,
            self.step_away: 2,
            self.pause: 1,
            self.leave: 1,
            self.hand_over: 1,
            self.leave_server: 0.5,
            self.lock_thread: 0.7,
        }

    async def run(self, games):
        for _ in range(games):
            await self.open_game()
        while unfinished := [game for game in self.games if game.record.table.status != "over"]:
            [step] = self.rng.choices(list(self.steps), list(self.steps.values()))
            await step(self.rng.choice(unfinished))
            await self.check()
            self.figures.update(["steps", step.__name__])
            assert self.figures["steps"] < _MOST_STEPS_A_GAME * games, "a game does not end"
        for game in self.games:
            self.figures.update(["games", f"ended {game.record.table.ending.reason}"])
            self.figures.update(f"event {event.kind}" for event in game.events)
        self.database.close()
        return self.figures

    async def open_game(self):
        party, rng = self.party, self.rng
        party.room = party.guild.create_text_channel(f"games-{len(self.games)}")
        host, *guests = rng.sample(self.people, rng.choice([2] * 7 + [3] * 4 + [5]))
        pace = rng.choice(["days", "days", "live"])
        limit = {"limit": rng.choice(["12", "24", "none"])} if pace == "days" else {}
        options = {"variant": rng.choice([1, 2, 2]), "board": rng.choice(["short"] * 11 + ["long"]), **limit}
        lobby = await party.open(*guests, host=host, pace=pace, language=rng.choice(["da", "en"]), **options)
        if rng.random() < 0.15:
            await party.click(host, lobby, "computer")
        await party.click(host, lobby, "start")
        self.games.append(Watched(party.game_id, party.room))
        await self.check()

    # What happens

    async def answer_prompt(self, game):
        party, table = self.party, game.record.table
        if table.status == "paused":
            return await self.resume(game)
        member = self.member(game, table.waiting_for)
        if member in self.gone:
            return await self.rejoin_or_wait(game, member)
        if table.is_judging(table.waiting_for.holder) and self.rng.random() < 0.2:
            message = self.live_messages(game, member)[-1]
        else:
            message = self.rng.choice(self.live_messages(game, member))
        if "hand" in message.actions:
            shown = party.replies(await party.click(member, message, "hand"))
            message = next((reply for reply in shown if "grade" in reply.actions), None)
        if message:
            await self.tap(
                game, member, message, self.rng.choice([i for i in message.ids if ":back:" not in i])
            )

    async def tap_anything(self, game):
        message, custom_id = self.rng.choice(game.buttons)
        able = [member for member in self.present if message._message.visible_to(member.id)]
        recipients = self.party.env.backend.get_channel(message.channel_id).recipient_ids
        able = [member for member in able if not recipients or member.id in recipients]
        if able:
            await self.tap(game, self.rng.choice(able), message, custom_id)

    async def tap(self, game, member, message, custom_id):
        _, action, _, *rest = custom_id.split(":")
        before = game.record
        result = await self.party.click_gone(member, message, custom_id)
        assert result.acknowledged
        if result.modal:
            await self.party.submit(member, result, text=f"`x` @everyone {self.rng.random()}")
        self.figures["taps"] += 1
        if rest and not (
            before.table.asks(int(rest[0])) and before.table.waits_for(before.number_of(member.id))
        ):
            assert (await self.party.bot.stores.games.load(game.id)).version == before.version, (
                f"a stale {action} counted"
            )
            self.figures["taps refused"] += 1

    async def look(self, game):
        await self.command(game, self.rng.choice(self.present), self.rng.choice(["board", "hand"]))

    async def fail_calls(self, game):
        method, path = self.rng.choice(_FAULTY_ROUTES)
        fault, lost_answer = self.rng.choice(_TRANSIENT), self.rng.random() < 0.4
        self.party.strict.fail(method, path, fault, times=self.rng.randint(1, 3), after=lost_answer)
        await self.answer_prompt(game)

    async def fail_acknowledgement(self, game):
        table = game.record.table
        if table.status == "playing" and (member := self.member(game, table.waiting_for)) not in self.gone:
            message = self.live_messages(game, member)[-1]
            self.party.strict.fail("POST", "/interactions/*", (404, 10062))
            await self.party.click_gone(member, message, message.ids[0])
            assert (await self.party.bot.stores.games.load(game.id)).version == game.record.version

    async def restart(self, game):
        await self.party.restart(minutes=self.rng.choice([0, 1, 30, 2000]))

    async def pass_time(self, game):
        minutes = self.rng.choice([3, 6, 6, 6, 400, 800])
        await self.party.wait(minutes=minutes)
        self.figures["hours"] += minutes / 60

    async def toggle_dms(self, game):
        strict = self.party.strict
        self.rng.choice([strict.close_dms, strict.open_dms])(self.rng.choice(self.people).id)

    async def step_away(self, game):
        await self.command(game, self.rng.choice(self.present), "away")

    async def pause(self, game):
        await self.command(game, self.rng.choice(self.present), "pause")

    async def leave(self, game):
        member = self.rng.choice(self.present)
        for question in self.party.replies(await self.command(game, member, "leave")):
            if "quit" in question.actions:
                await self.party.click(member, question, "quit")

    async def hand_over(self, game):
        seat, other = f"#{self.rng.choice(game.record.table.seats).holder}", self.rng.choice(self.present)
        if self.rng.random() < 0.3:
            await self.command(game, self.party.boss, "remove", player=seat)
            return
        await self.command(game, self.party.boss, "offer", player=seat, to=other)
        await self.check()
        for message, custom_id in game.buttons[-2:]:
            if ":accept:" in custom_id:
                await self.party.click_gone(other, message, custom_id)

    async def leave_server(self, game):
        member = self.rng.choice(self.present)
        if member is not self.party.boss and len(self.gone) < 2:
            self.party.guild.remove_member(member)
            self.gone.append(member)

    async def rejoin_or_wait(self, game, member):
        if self.rng.random() < 0.3:
            return await self.pass_time(game)
        self.party.guild.add_member(member.user)
        self.gone.remove(member)

    async def lock_thread(self, game):
        if self.party.channel(game.record.home_channel_id).is_thread:
            self.rng.choice([self.party.strict.lock, self.party.strict.archive])(game.record.home_channel_id)

    async def resume(self, game):
        member = self.member(game, self.rng.choice(game.record.table.humans))
        if member in self.gone:
            return await self.rejoin_or_wait(game, member)
        if game.record.table.unreachable:
            game.channels.append(self.party.guild.create_text_channel(f"elsewhere-{self.figures['steps']}"))
        await self.command(game, member, "resume")

    async def command(self, game, member, name, **options):
        return await self.party.slash(member, name, game.channels[-1], game=str(game.id), **options)

    # What must hold

    async def check(self):
        """Once Discord has answered again, and the bot has had its few seconds to notice."""
        await self.reload()
        for _ in range(20):
            if not any(game.record.owes_messages for game in self.games):
                break
            await self.party.wait(seconds=3)
            await self.reload()
        self.party.strict.heal()
        self.read_new_messages()
        for game in self.games:
            table = game.record.table
            assert not game.record.owes_messages
            told = Counter(grades=sum(isinstance(event, Graded) for event in game.events))
            told["turns"] = sum(isinstance(event, Moved | Passed) for event in game.events)
            assert game.announced <= told if table.unreachable else game.announced == told
            if table.status == "playing":
                assert self.live_messages(game, self.member(game, table.waiting_for)), "no live button"
        assert not self.party.strict.violations
        self.party.strict.clear_logs()

    async def reload(self):
        marks = {row[0]: row for row in self.database.execute("SELECT id, version, send_at FROM games")}
        for game in self.games:
            if game.mark == marks[game.id] and game.record.table_channel_id:
                continue
            game.mark = marks[game.id]
            record = await self.party.bot.stores.games.load(game.id)
            if game.record is None or record.version != game.record.version:
                game.events = await self.party.bot.stores.games.events(game.id)
                _check_history(record.table, game.events)
            game.record = record
            self.note_hands(game)

    def note_hands(self, game):
        record = game.record
        for seat in record.table.humans:
            cards = record.table.game.hands.get(seat.colour, ())
            game.held.setdefault(record.user_of(seat.holder), set()).update(card.id for card in cards)

    def read_new_messages(self):
        party, backend = self.party, self.party.env.backend
        for channel_id, messages in backend.messages.items():
            for stored in reversed(messages.values()):
                if stored.id in self.read:
                    break
                self.read.add(stored.id)
                if stored.author_id == backend.bot_user.id:
                    self.read_message(Seen(party.env, stored), backend.get_channel(channel_id))

    def read_message(self, message, channel):
        text, ids = message.text, message.ids
        public = channel.guild_id and not message.ephemeral
        readers = {member.id for member in self.people if message._message.visible_to(member.id)}
        readers &= set(channel.recipient_ids or readers)
        assert len(message.pinged) <= 1 and not message._message.mention_everyone
        for game in self.games:
            own = [custom_id for custom_id in ids if f":{game.id}:" in f"{custom_id}:"]
            game.buttons += [
                (message, i) for i in own if i.split(":")[1] not in ("rematch", "replay", "colour")
            ]
            if not public and any(part.get("url", "").endswith(game.link_end) for part in message.parts):
                self.check_hand(game, text, readers)
            if public and any(room.id in (channel.id, channel.parent_id) for room in game.channels):
                grades = len(_ANNOUNCED_GRADE.findall(text))
                game.announced.update(turns=len(_ANNOUNCED_TURN.findall(text)), grades=grades)
        if public:
            # A hand's cards are headed in bold, and one that is read out as a title.
            assert not re.search(r"\*\*(?:[ABC] · )?(?:Grade|Karakter) ", text), "a hand was posted"

    def check_hand(self, game, text, readers):
        """Every grade card in a private message is one that its reader has held."""
        cards = self.cards[game.record.table.setup.language]
        shown = {card.id for card in cards.grades if plain(cards.texts[card.id]) in text}
        assert all(shown <= game.held.get(reader, set()) for reader in readers), "a hand was shown"
        self.figures["hands checked"] += bool(shown)

    # Looking things up

    @property
    def present(self):
        return [member for member in self.people if member not in self.gone]

    def member(self, game, seat):
        return self.party.members[game.record.user_of(seat.holder)]

    def live_messages(self, game, member):
        """The messages in which this person can answer the live prompt."""
        mark = f":{game.id}:{game.record.table.prompt}:"
        places = (game.record.home_channel_id, self.party.env.backend.dm_channels.get(member.id))
        carriers = {message.id: message for message, custom_id in game.buttons if mark in f"{custom_id}:"}
        return [
            message
            for message in carriers.values()
            if message.channel_id in places and not message.ephemeral and message.ids
        ]


def _check_history(table, events):
    """Each roll is used once, each performance graded once, and together they give the position."""
    position, unused = Position({}), None
    for event, after, _ in walk(position, events):
        if isinstance(event, Rolled | Performed):
            unused = event
        elif isinstance(event, Moved | Passed | Graded):
            assert isinstance(unused, Performed if isinstance(event, Graded) else Rolled), "applied twice"
            unused = None
        if isinstance(event, Moved | Graded):
            assert position.pieces[event.player][event.move.piece - 1] == event.move.origin
        position = after
    assert position.pieces == table.game.pieces
    cards = [*table.game.grades, *(card for hand in table.game.hands.values() for card in hand)]
    assert len(cards) == len(set(cards)) == 32
