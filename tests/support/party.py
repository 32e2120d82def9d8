"""Friends playing through the real cogs on the strict simulator."""

import contextlib
import re
from dataclasses import replace
from datetime import timedelta
from random import Random

import discord
from simcord.backend import serializers
from simcord.builders import ChannelHandle
from simcord.components import walk_components
from simcord.interactions import base_payload
from simcord.results import InteractionResult, ResponseMessage

from bot.client import create_bot
from bot.engine.game import Phase
from bot.settings import load_settings
from bot.storage.game_store import Change
from bot.table.decide import Decision
from tests.support.simulator_speed import settle_sooner
from tests.support.strict import limit_bot_permissions, strict_discord

PROMPT_ACTIONS = ("roll", "move", "done", "grade", "hand")


def quick_bot():
    """Unpaced. The simulator runs every sweep of the days that pass, so few come unasked."""
    return create_bot(load_settings().model_copy(update={"requests_per_second": 0, "sweep_seconds": 3600}))


class Seen(ResponseMessage):
    """A message as a person sees it."""

    @property
    def parts(self):
        return list(walk_components(self._message.components))

    @property
    def text(self):
        texts = [self._message.content, *(embed.get("description") for embed in self._message.embeds)]
        return "\n".join(filter(None, [*texts, *(part.get("content") for part in self.parts)]))

    @property
    def is_v2(self):
        return self.flags.components_v2

    @property
    def notifies(self):
        """Whether it makes someone's phone buzz."""
        return not self.silent and (
            bool(self.pinged) or not self._env.backend.get_channel(self.channel_id).guild_id
        )

    @property
    def first_line(self):
        return self._message.content.partition("\n")[0]

    @property
    def mentions_everyone(self):
        return self._message.mention_everyone

    @property
    def ids(self):
        return [part["custom_id"] for part in self.parts if "custom_id" in part]

    @property
    def actions(self):
        return [custom_id.split(":")[1] for custom_id in self.ids]

    @property
    def labels(self):
        return [part["label"] for part in self.parts if "label" in part]

    @property
    def options(self):
        """What can be picked from its lists, as labels by value."""
        return {option["value"]: option["label"] for part in self.parts for option in part.get("options", [])}

    @property
    def entries(self):
        """A menu's component ids by name, from its buttons and its list. `do:GAME:pause` is named `pause`."""
        ids = [each.split(":") for each in (*self.ids, *self.options) if each.startswith("spasmager:")]
        return {
            parts[-1] if parts[1] in ("do", "whose") else parts[1]: ":".join(parts)
            for parts in ids
            if parts[1] != "more"
        }

    @property
    def pictures(self):
        """Each with its `description`, oldest first. A file counts once, whether or not an embed shows it."""
        found = [] if self.is_v2 else list(self._message.attachments)
        for part in self.parts:
            found += [part] if "media" in part else part.get("items", [])
        return found

    @property
    def thumbnails(self):
        """The pictures that stand small beside an embed's text."""
        return self._in_embeds("thumbnail")

    @property
    def images(self):
        """The pictures that fill an embed's width."""
        return self._in_embeds("image")

    def _in_embeds(self, place):
        """An embed that names a file which its message lacks is an error."""
        files = {f"attachment://{file['filename']}": file for file in self._message.attachments}
        return [files[embed[place]["url"]] for embed in self._message.embeds if place in embed]

    @property
    def pinged(self):
        return set(self._message.ping_user_ids)

    @property
    def silent(self):
        return self.flags.suppress_notifications

    @property
    def deadline(self):
        return int(re.search(r"<t:(\d+):R>", self.text)[1])

    def file(self, index=-1):
        return self._env.backend.cdn.get(self._message.attachments[index]["url"])

    def id_of(self, action, index=0):
        return [custom_id for custom_id in self.ids if custom_id.split(":")[1] == action][index]

    def __repr__(self):
        return f"<{self.text!r} {self.actions}>"


class Loaded(Random):
    """Seeded dice that first roll the numbers in `rolls`."""

    def __init__(self, seed):
        super().__init__(seed)
        self.rolls = []

    def randint(self, low, high):
        return self.rolls.pop(0) if self.rolls else super().randint(low, high)


class Party:
    """A server with one channel. `ann` hosts, `bo` and `cy` play, `boss` manages and `eve` looks on."""

    _marks = (0,)

    def __init__(self, env, strict, seed=1):
        self.env, self.strict, self.dice = env, strict, Loaded(seed)
        self.guild = env.create_guild()
        self.room = self.guild.create_text_channel("games")
        limit_bot_permissions(env, self.guild)
        self.members = {}
        self.ann, self.bo, self.cy, self.eve = map(self.add_member, ("Ann", "Bo", "Cy", "Eve"))
        managers = self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.boss = self.add_member("Boss", roles=[managers])
        self.game_id = None
        self._ids = Random(f"ids {seed}")
        self.bot.games.rng, self.bot.games.ids = self.dice, self._ids
        self._pings, self._tapped = {}, {}
        env.backend.subscribers += [self._note_pings, self._note_tapped]

    @property
    def bot(self):
        return self.env.bot

    def add_member(self, name, **details):
        member = self.guild.add_member(
            self.env.create_user(f"user{len(self.members)}", global_name=name), **details
        )
        self.members[member.id] = member
        return member

    # What there is to see

    def channel(self, channel_id):
        stored = self.env.backend.get_channel(channel_id)
        return ChannelHandle(self.env, self.guild if stored.guild_id else None, stored)

    def said(self, channel):
        """The bot's messages that everyone in a channel can see."""
        backend = self.env.backend
        return [
            Seen(self.env, message)
            for message in backend.messages.get(channel.id, {}).values()
            if message.author_id == backend.bot_user.id
            and message.type in (0, 19, 20)
            and message.visible_to(None)
        ]

    def pinged_by(self, message):
        """Whom a message pinged as it arrived. Its own `pinged` is emptied by an edit."""
        return self._pings.get(message.id, set())

    def _note_pings(self, event, payload):
        if event == "MESSAGE_CREATE":
            message = self.env.backend.get_message(int(payload["channel_id"]), int(payload["id"]))
            if message.ping_user_ids:
                self._pings[message.id] = set(message.ping_user_ids)

    def dms(self, member):
        channel_id = self.env.backend.dm_channels.get(member.id)
        return self.said(self.channel(channel_id)) if channel_id else []

    @property
    def thread(self):
        """Where the newest game is played."""
        return max([self.room, *self.room.threads], key=lambda channel: channel.id)

    @property
    def last(self):
        return self.said(self.thread)[-1]

    @property
    def news(self):
        """The text of all that the latest thing to post in the thread has posted."""
        said = self.said(self.thread)
        since = max(mark for mark in self._marks if mark < said[-1].id)
        return "\n".join(message.text for message in said if message.id > since)

    def _mark(self):
        self._marks += (self.env.backend.snowflake(),)

    def with_text(self, text):
        """The newest message in the thread that says this."""
        return next(message for message in reversed(self.said(self.thread)) if text in message.text)

    def with_button(self, action):
        return next(message for message in reversed(self.said(self.thread)) if action in message.actions)

    @property
    def lobby(self):
        return next(m for m in reversed(self.said(self.room)) if "setup" in m.actions)

    def replies(self, result):
        """What an interaction was answered with."""
        messages = {m.id: m for m in (result.response, *result.followups) if m}
        return [Seen(self.env, message._message) for message in messages.values()]

    def private(self, result):
        """The last private answer to an interaction."""
        return [message for message in self.replies(result) if message.ephemeral][-1]

    async def stored(self):
        return await self.bot.stores.games.load(self.game_id)

    async def table(self):
        return (await self.stored()).table

    async def waiting(self):
        stored = await self.stored()
        return self.members[stored.user_of(stored.table.waiting_for.holder)]

    # What people do

    async def slash(self, member, command, channel=None, /, **options):
        self._mark()
        result = await member.slash(channel or self.thread, f"spasmager {command}", **options)
        assert result.acknowledged
        return result

    async def click(self, member, message, action, index=0):
        self._mark()
        result = await self._actor(member, message.channel_id).click(
            message, custom_id=message.id_of(action, index)
        )
        assert result.acknowledged
        return result

    async def pick(self, member, message, action, *values, index=0):
        """Pick from one of a message's lists."""
        self._mark()
        result = await self._actor(member, message.channel_id).select(
            message, list(values), custom_id=message.id_of(action, index)
        )
        assert result.acknowledged
        return result

    async def menu(self, member, message=None):
        """Open the menu from a message, or else from the newest in the thread that has its button."""
        return self.private(await self.click(member, message or self.with_button("menu"), "menu"))

    async def from_menu(self, member, name, message=None):
        """Open the menu and choose one of its `entries`, be it a button or in the list."""
        menu = await self.menu(member, message)
        custom_id = menu.entries[name]
        if custom_id not in menu.ids:
            return await self.pick(member, menu, "more", custom_id)
        action = custom_id.split(":")[1]
        alike = [each for each in menu.ids if each.split(":")[1] == action]
        return await self.click(member, menu, action, alike.index(custom_id))

    async def in_lobby(self, member, lobby, action):
        """Tap what a lobby has behind its buttons: "youngest", "leave", "computer" or "uncomputer"."""
        opener = "setup" if action.endswith("computer") else "menu"
        return await self.click(member, self.private(await self.click(member, lobby, opener)), action)

    async def change_game(self, member, lobby, what, value):
        """Change a lobby's "variant", "board", "pace", "deck" or "secrets"."""
        panel = self.private(await self.click(member, lobby, "setup"))
        index = [custom_id.split(":")[-1] for custom_id in panel.ids].index(what)
        return await self.pick(member, panel, "setting", value, index=index)

    async def click_gone(self, member, message, custom_id):
        """Tap a button that the bot has removed, on a phone that has not heard of it yet."""
        interaction = self.tap_without_waiting(member, message, custom_id)
        await self.env.settle()
        return InteractionResult(self.env, interaction)

    def tap_without_waiting(self, member, message, custom_id):
        """For taps that overlap, which the simulator's own never do."""
        backend = self.env.backend
        interaction, payload = base_payload(
            backend,
            type=3,
            channel_id=message.channel_id,
            guild_id=backend.get_channel(message.channel_id).guild_id,
            user_id=member.id,
            data={"custom_id": custom_id, "component_type": 2},
        )
        interaction.source_message_id = message.id
        backend.emit(
            "INTERACTION_CREATE",
            payload | {"message": serializers.message_payload(backend, message._message)},
        )
        return interaction

    async def submit(self, member, opened, **values):
        self._mark()
        with self._even_if_deleted(opened._interaction.source_message_id):
            result = await self._actor(member, opened._interaction.channel_id).submit_modal(opened, values)
        assert result.acknowledged
        return result

    @contextlib.contextmanager
    def _even_if_deleted(self, message_id):
        """A form stays open when its message is deleted, but the simulator would not send it.

        So the message is put back for as long as it takes to fill in the interaction.
        """
        with contextlib.ExitStack() as stack:
            tapped = self._tapped.get(message_id)
            if tapped and message_id not in (messages := self.env.backend.messages[tapped.channel_id]):
                messages[message_id] = tapped
                stack.callback(self.env._register_dispatch_observer(lambda _: messages.pop(message_id)))
            yield

    def _note_tapped(self, event, payload):
        if event == "INTERACTION_CREATE" and "message" in payload:
            message_id, messages = int(payload["message"]["id"]), self.env.backend.messages
            if message := messages[int(payload["channel_id"])].get(message_id):
                self._tapped[message_id] = message

    async def confirmed(self, member, command, action, **options):
        return await self.click(member, self.private(await self.slash(member, command, **options)), action)

    async def open(self, *guests, host=None, **options):
        await self.slash(host or self.ann, "new", self.room, **options)
        lobby = self.lobby
        self.game_id = int(lobby.id_of("setup").split(":")[2])
        for guest in guests:
            await self.click(guest, lobby, "join")
        return lobby

    async def start(self, *guests, rolls=(), **options):
        """Ann begins as red. Bo is teal and Cy yellow, so the order is Ann, Cy, Bo."""
        lobby = await self.open(*(guests or [self.bo]), **options)
        await self.in_lobby(self.ann, lobby, "youngest")
        self.dice.rolls = list(rolls)
        await self.click(self.ann, lobby, "start")

    async def prompt(self, stored=None):
        """Who the game waits for, and the newest message in which they can answer."""
        stored = stored or await self.stored()
        member = self.members[stored.user_of(stored.table.waiting_for.holder)]
        mark = f":{stored.id}:{stored.table.prompt}:"
        messages = self.said(self.channel(stored.home_channel_id)) + self.dms(member)
        return member, next(
            message
            for message in sorted(messages, key=lambda message: -message.id)
            if any(
                mark in f"{custom_id}:" and custom_id.split(":")[1] in PROMPT_ACTIONS
                for custom_id in message.ids
            )
        )

    async def step(self, answer=None, stored=None):
        """Answer the live prompt in the plainest way."""
        member, message = await self.prompt(stored)
        if "hand" in message.actions:
            message = self.private(await self.click(member, message, "hand"))
        if answer and "answer" in message.actions:
            return await self.submit(member, await self.click(member, message, "answer"), text=answer)
        if "done" in message.actions:
            return await self.done(member, message)
        return await self.click(member, message, next(a for a in PROMPT_ACTIONS if a in message.actions))

    async def done(self, member, message):
        """Tap Done, and say that it was done aloud if the bot asks."""
        result = await self.click(member, message, "done")
        asked = [reply for reply in self.replies(result) if "aloud" in reply.actions]
        return await self.click(member, asked[0], "aloud") if asked else result

    async def play_until(self, phase=Phase.OVER, answer=None):
        stored = await self.stored()
        while stored.table.waiting_for and stored.table.game.phase is not phase:
            result, before = await self.step(answer, stored), stored
            stored = await self.stored()
            assert stored.version > before.version, f"The game stands still: {self.replies(result)}"
        assert stored.table.game.phase is phase

    async def arrange(self, **changes):
        """Change the game under the rules' feet, to reach a position without playing up to it."""
        stored = await self.stored()
        table = replace(stored.table, game=replace(stored.table.game, **changes))
        assert await self.bot.stores.games.save(stored, Change(Decision(table, (), ()), self.env.now()))

    # What happens to them

    async def wait(self, **duration):
        self._mark()
        await self.env.advance_time(timedelta(**duration).total_seconds())

    async def restart(self, **downtime):
        old = self.bot
        await old.unload_extension("cogs.delivery.sweep")
        await self.wait(**downtime)
        await self.env.restart_bot(self._successor())
        await old.stores.database.close()

    def _successor(self):
        bot = quick_bot()
        bot.games.rng, bot.games.ids = self.dice, self._ids
        return bot

    def _actor(self, member, channel_id):
        return member if self.env.backend.get_channel(channel_id).guild_id else member.user


@contextlib.asynccontextmanager
async def party_in(env, seed=1):
    env.settle_timeout = 120
    settle_sooner(env)
    with strict_discord(env) as strict:
        party = Party(env, strict, seed)
        await env.settle()
        yield party
        await env.bot.stores.database.close()
    assert not strict.violations
