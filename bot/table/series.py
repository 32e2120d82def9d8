"""The score of the games that follow each other by Rematch."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SeriesScore:
    who: int
    wins: int
    laughs: int


@dataclass(frozen=True)
class Series:
    """A series as it stood when a message was planned. People are their numbers in that message's game."""

    scores: tuple[SeriesScore, ...]
    # Who won the latest game, and how many in a row that makes.
    last_winner: int | None = None
    streak: int = 0
