"""The release's slash commands, command line, settings and buttons keep working."""

import inspect
import json
from functools import wraps

import discord
import pytest

from bot.client import create_bot
from tests.compatibility.interfaces import breaks, interfaces_of
from tests.compatibility.snapshot import released

SAMPLES = {"<int>": [11, 22, 33, 44], "<str>": ["a", "b", "c", "d"]}
# The release posted these with a last part that its handlers did not take.
UNREAD = {"forget": ["me"], "privacy": ["page"], "rules": ["all"]}


@pytest.fixture
async def simcord_bot():
    bot = create_bot()
    yield bot
    await bot.stores.database.close()


async def test_every_released_command_option_flag_and_setting_holds(simcord_env):
    promised = json.loads(released("interfaces.json"))
    # The release's docs called it internal.
    del promised["$SPASMAGER_DEMO"]
    found = breaks(promised, interfaces_of(simcord_env))
    assert not found, "\n".join(found)


async def test_every_released_component_id_reaches_a_handler_that_takes_its_arguments(simcord_env):
    handlers, reached = simcord_env.bot.get_cog("Router").handlers, {}

    def recording(action, handler):
        @wraps(handler)
        async def record(ctx, *arguments):
            inspect.signature(handler).bind(ctx, *arguments)
            reached[action] = list(arguments)
            await ctx.interaction.response.defer()

        return record

    handlers.update({action: recording(action, handler) for action, handler in handlers.items()})
    guild = simcord_env.create_guild()
    room, member = guild.create_text_channel("games"), guild.add_member(simcord_env.create_user("ann"))
    await simcord_env.settle()
    sent = {}
    for shape in released("component-ids.txt").split():
        prefix, action, *kinds = shape.split(":")
        sent[action] = [SAMPLES[kind][place] for place, kind in enumerate(kinds)]
        if kinds[-1:] == ["<str>"] and action != "prepared":
            # A deck's name, which ends an id, may hold a colon. A rehearsed card's id never does.
            sent[action][-1] = "a: b"
        custom_id = ":".join([prefix, action, *map(str, sent[action]), *UNREAD.get(action, ())])
        view = discord.ui.View().add_item(discord.ui.Button(label="Tap", custom_id=custom_id))
        view.stop()
        message = await simcord_env.bot.get_partial_messageable(room.id).send(view=view)
        await member.click(message, custom_id=custom_id)
    # A handler may have gained arguments with defaults.
    assert {action: given[: len(sent[action])] for action, given in reached.items()} == sent


OPTION = {"type": 3, "danish": "bræt", "max_length": 9, "choices": {"short": "kort"}}


@pytest.mark.parametrize(
    ("options", "found"),
    [
        ({}, ["board: is gone"]),
        ({"board": {"type": 4}}, ["board: its type was 3, and is 4"]),
        ({"board": {"danish": "plade"}}, ["board: its danish was 'bræt', and is 'plade'"]),
        ({"board": {"required": True}}, ["board: is now required"]),
        ({"board": {"max_length": 8}}, ["board: its max_length is now 8"]),
        ({"board": {"min_length": 2}}, ["board: its min_length is now 2"]),
        ({"board": {"choices": {"long": "langt"}}}, ["board: its choice short is gone"]),
        ({"board": {}, "pace": {"required": True}}, ["pace: is new and required"]),
        ({"board": {"max_length": 10, "choices": {"long": "langt", "short": "kort"}}, "pace": {}}, []),
    ],
)
def test_what_is_narrowed_is_a_break_and_what_is_widened_is_none(options, found):
    current = {"/new": {}} | {f"/new {name}": OPTION | traits for name, traits in options.items()}
    assert breaks({"/new": {}, "/new board": OPTION}, current) == [f"/new {fault}" for fault in found]
