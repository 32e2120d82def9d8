"""What the cards say in this game: fresh texts for the grades, and who an activity names."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from random import Random

from bot.decks.card_set import CardSet
from bot.decks.placeholders import fill_names
from bot.engine.cards import GradeCard
from bot.engine.game import Game
from bot.table.state import Table, cast_key


def deal_wordings(
    table: Table, game: Game, cards: CardSet, last_seen: Mapping[str, float], rng: Random
) -> Table:
    """Give each grade card a text. Those that the server heard longest ago go to the first to be read."""
    if len(cards.texts) == len(cards.activities) + len(cards.grades):
        # With no spare texts, each card keeps the one that was written for its effect.
        return table
    queues = {
        grade: sorted(rng.sample(texts, len(texts)), key=lambda text: last_seen.get(text, 0))
        for grade, texts in cards.wordings.items()
    }
    in_order = [card for hand in game.hands.values() for card in hand] + list(game.grades)
    wordings = {card.id: queues[card.grade].pop(0) for card in in_order}
    return replace(
        table, wordings=wordings, next_wordings={grade: tuple(rest) for grade, rest in queues.items()}
    )


def reword(table: Table, card: GradeCard) -> Table:
    """Give a card that has been read out another text, for when it comes round again."""
    if card.id not in table.wordings:
        return table
    fresh, *rest = *table.next_wordings[card.grade], table.wordings[card.id]
    return replace(
        table,
        wordings={**table.wordings, card.id: fresh},
        next_wordings={**table.next_wordings, card.grade: tuple(rest)},
    )


def cast(table: Table, game: Game, card: str, colour: str, cards: CardSet, rng: Random) -> Table:
    """Choose whom a card names. Its {judge} is the next player who is there, if any is.

    Its {player} is whoever else has been named least: people before computers, and the absent last.
    """
    if not any(_names(card, cards)):
        return table
    key = cast_key(card, colour)
    others = [table.seat_at(other) for other in replace(game, player=colour).others]
    judge = min(others, key=lambda seat: seat.away).holder
    player, _ = table.casts.get(key, (None, None))
    if player is None or not table.seat_of(player):
        named = Counter(who for other, (who, _) in table.casts.items() if _names(other.split()[0], cards)[0])
        taken = judge if _names(card, cards)[1] else None
        player = min(
            others,
            key=lambda seat: (
                seat.away,
                seat.computer,
                seat.holder == taken,
                named[seat.holder],
                rng.random(),
            ),
        ).holder
    return replace(table, casts={**table.casts, key: (player, judge)})


def _names(card: str, cards: CardSet) -> tuple[bool, bool]:
    """Whether it names a player, and the judge. A secret card's text is not known here, so it may."""
    text = cards.texts.get(card, "{player} {judge}")
    unnamed = fill_names(text, "", "")
    return fill_names(text, "_", "") != unnamed, fill_names(text, "", "_") != unnamed
