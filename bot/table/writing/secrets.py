"""Secret cards: activities that the players write in the lobby, for this game alone."""

from dataclasses import replace
from itertools import chain, zip_longest
from random import Random

from bot.engine.game import Game, Phase
from bot.table.state import Table

MAX_SECRETS = 3


def post_of(card: str) -> int | None:
    """Where a secret card's text is kept. None for a card of the deck's."""
    return int(card[1:]) if card.startswith("s") else None


def is_withdrawn(table: Table, card: str) -> bool:
    return card in table.retired or any(secret.withdrawn and secret.card == card for secret in table.secrets)


def deck_cards_in_pile(game: Game, table: Table) -> list[str]:
    """The pile's cards that are neither secret nor on their way out. There must always be one."""
    return [card for card in game.activities if not (post_of(card) or card in table.retired)]


def without_withdrawn(game: Game, table: Table) -> Game:
    """Take withdrawn cards out of the pile. One that is being performed or judged stays on top."""
    if not (table.retired or any(secret.withdrawn for secret in table.secrets)):
        return game
    in_use = 1 if game.phase in (Phase.PERFORM, Phase.JUDGE) else 0
    rest = (card for card in game.activities[in_use:] if not is_withdrawn(table, card))
    return replace(game, activities=(*game.activities[:in_use], *rest))


def shuffled_in(game: Game, table: Table, rng: Random) -> Game:
    """Put the secret cards near the top of the pile, with everyone's first before anyone's second."""
    if not table.secrets:
        return game
    by_author = [
        [secret.card for secret in table.secrets if secret.author == seat.holder] for seat in table.seats
    ]
    cards = list(filter(None, chain(*zip_longest(*rng.sample(by_author, len(by_author))))))
    pile = list(game.activities)
    places = rng.sample(range(max(len(cards), 2 * len(table.seats))), len(cards))
    for place, card in zip(sorted(places), cards, strict=True):
        pile.insert(place, card)
    return replace(game, activities=tuple(pile))
