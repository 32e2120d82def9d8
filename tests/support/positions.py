"""Games and tables in a line or two."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

from bot.boards.loading import load_board
from bot.decks.builtin import builtin_deck
from bot.decks.card_set import CardSet
from bot.engine import game as rules
from bot.engine.game import Phase
from bot.engine.variant import Variant

CARDS = CardSet(builtin_deck("mixed", "en"))
NOON = datetime(2027, 1, 11, 12, tzinfo=UTC)
HOUR = timedelta(hours=1)


def three(*places):
    return (*places, *["start"] * (3 - len(places)))


def game_with(board="short", variant=1, **pieces):
    """`game_with(red=[3, 5], teal=[])`: red's turn, and the pieces left out are on the start."""
    pieces = pieces if len(pieces) > 1 else {"red": [], "teal": []} | pieces
    first = next(iter(pieces))
    game, _ = rules.begin(
        load_board(board), Variant(variant), list(pieces), first, CARDS.activities, CARDS.grades, Random(1)
    )
    return replace(game, pieces={colour: three(*pieces[colour]) for colour in game.order})


def ways(game, roll):
    """The legal moves, each as (from, to)."""
    return [(move.origin, move.to) for move in rules.roll(game, roll)[0].options.moves]


def performing(game, piece=1):
    return replace(game, phase=Phase.PERFORM, piece=piece, roll=1)


def graded(game, effect):
    """The game after its first piece has had a grade with this effect."""
    top = game.grades[0]._replace(effect=effect)
    return rules.finish_activity(performing(replace(game, grades=(top, *game.grades[1:]))))[0]
