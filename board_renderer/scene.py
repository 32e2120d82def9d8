"""What a picture shows, as plain data. Every word arrives already translated."""

from dataclasses import dataclass
from typing import Literal

Place = int | Literal["start", "goal"]


@dataclass(frozen=True)
class Layout:
    """A board: ring patterns (outermost first), the lane pattern, and where each arrow leads."""

    rings: tuple[str, ...]
    lane: str
    arrows: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Team:
    """One player's pieces. Piece number n stands on `places[n - 1]`."""

    colour: str
    places: tuple[Place, ...]
    name: str = ""
    # Written instead of a name of which nothing can be shown.
    colour_name: str = ""


@dataclass(frozen=True)
class Route:
    """The way of one piece (numbered from 1), from where it stood to where it stops."""

    colour: str
    piece: int
    path: tuple[Place, ...]


@dataclass(frozen=True)
class Scene:
    layout: Layout
    teams: tuple[Team, ...]
    turn: str | None = None
    # The roll of the player in `turn`.
    die: int | None = None
    # The last turn: the move by the die, then the move by a grade if there was one.
    trail: tuple[Route, ...] = ()
    choices: tuple[Route, ...] = ()
    winner: str | None = None


@dataclass(frozen=True)
class DiplomaRow:
    rank: int
    colour: str
    name: str
    colour_name: str
    home: int
    average: str


@dataclass(frozen=True)
class Honour:
    """A distinction such as "Harshest judge", who earned it, and a line about it."""

    title: str
    # Empty for an onlooker, who has no piece.
    colour: str
    name: str
    colour_name: str
    detail: str


@dataclass(frozen=True)
class Quote:
    """The most-laughed answer, its author, and a detail such as "5 laughs"."""

    title: str
    text: str
    # Empty for an onlooker, who has no piece.
    colour: str
    name: str
    colour_name: str
    detail: str


@dataclass(frozen=True)
class Diploma:
    title: str
    school: str
    statement: str
    # Headings over rank, name, pieces home and grade average.
    columns: tuple[str, str, str, str]
    rows: tuple[DiplomaRow, ...]
    honours: tuple[Honour, ...]
    date: str
    signature: str
    stamp: str
    quote: Quote | None = None
