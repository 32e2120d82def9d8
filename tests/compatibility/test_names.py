"""Programs written against the release keep working."""

import pytest

from tests.compatibility.names import breaks, stubs_of
from tests.compatibility.snapshot import CHECKOUT, released

BEFORE = """
from dataclasses import dataclass
from typing import NamedTuple
SIDES = 6
def roll(game, /, dice=1, *, loaded=False): ...
def _shake(): ...
@dataclass
class Seat:
    colour: str
    async def leave(self): ...
class Move(NamedTuple):
    piece: int
"""


def test_every_released_name_and_signature_holds():
    found = breaks(released("names.txt"), CHECKOUT)
    assert not found, "\n".join(found)


def breaks_after(root, source, **more):
    (package := root / "bot").mkdir()
    (package / "__init__.py").touch()
    (package / "rules.py").write_text(BEFORE)
    stubs = stubs_of(root)
    for name, text in {"rules": source, **more}.items():
        (package / f"{name}.py").write_text(text)
    return breaks(stubs, root)


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("SIDES", "FACES", "SIDES: Public object was removed"),
        ("leave", "quit", "Seat.leave: Public object was removed"),
        (", *, loaded=False", "", "roll(loaded): Parameter was removed"),
        ("dice=1", "dice", "roll(dice): Parameter is now required"),
        ("dice=1", "dice=2", "roll(dice): Parameter default was changed"),
        ("dice=1", "sides=6, dice=1", "roll(dice): Positional parameter was moved"),
        ("colour: str", "colour: str; away: bool", "Seat.__init__(away): Parameter was added as required"),
        ("piece: int", "piece: int; to: int", "Move.__init__(to): Parameter was added as required"),
        ("async def", "def", "Seat.leave: It was changed to or from async"),
        ("SIDES = 6", "from bot.dice import SIDES", "SIDES: Its alias leads nowhere"),
    ],
)
def test_a_break_is_caught(tmp_path, old, new, found):
    assert breaks_after(tmp_path, BEFORE.replace(old, new)) == [f"bot.rules.{found}"]


@pytest.mark.parametrize(
    ("old", "new"),
    [("= 6", "= 8"), ("_shake", "_stir"), ("False", "False, twice=False"), ("int", "int; to: int = 0")],
)
def test_a_new_value_a_private_change_or_an_optional_addition_is_no_break(tmp_path, old, new):
    assert breaks_after(tmp_path, BEFORE.replace(old, new)) == []


def test_a_name_may_move_if_it_leaves_an_alias_and_is_still_checked_there(tmp_path):
    moved = BEFORE.replace("dice=1", "dice")
    found = breaks_after(tmp_path, "from bot.moved import SIDES, Move, Seat, roll", moved=moved)
    assert found == ["bot.moved.roll(dice): Parameter is now required"]
