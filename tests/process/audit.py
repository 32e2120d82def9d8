"""Comparing what a game's thread says with the events that are stored. For games in English."""

import re

from bot.engine.events import Graded, Moved, Passed, Won
from bot.table.events import Performed

_NAME = r"(Player \d)\W*"
_STEP = re.compile(
    "|".join(
        (
            rf"{_NAME} rolled (\d)\. Piece \d\D*?(start|\d+)\D*?(goal|\d+)",
            rf"{_NAME} rolled (\d) and can",
            rf"{_NAME} (takes a bow|wins)",
            r"^(?:#+ |\*\*)Grade (-?\d+)",
        )
    ),
    re.MULTILINE,
)


def announced(game):
    """Each move, pass, performance, grade and win in the thread, in order."""
    found = (step for message in game.thread.messages for step in _STEP.finditer(_as_read(message)))
    return [tuple(filter(None, step.groups())) for step in found]


def _as_read(message):
    text = message.text
    for user in message.channel.guild.users:
        text = text.replace(f"<@{user.id}>", user.name)
    return text


async def stored(stores, game):
    """The same, from the database."""
    record, steps = await stores.games.load(game.id), []
    names = {colour: record.participants[who].name for colour, who in record.table.holders.items()}
    for event in await stores.games.events(game.id):
        match event:
            case Moved(colour, move):
                steps.append((names[colour], str(len(move.path) - 1), str(move.origin), str(move.to)))
            case Passed(colour, roll):
                steps.append((names[colour], str(roll)))
            case Performed(who, _, "done"):
                steps.append((record.participants[who].name, "takes a bow"))
            case Graded(card=card):
                steps.append((card.grade,))
            case Won(colour):
                steps.append((names[colour], "wins"))
    return steps


async def assert_told_once(stores, game):
    assert announced(game) == await stored(stores, game) != []


def repeated_messages(server):
    """How many of the bot's messages are a second copy of another."""
    nonces = [message.nonce for message in server.world.messages.values() if message.nonce]
    return len(nonces) - len(set(nonces))
