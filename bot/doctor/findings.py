"""One line of the doctor's report."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

_NAMED_AT_MOST = 5


class Level(IntEnum):
    """The worst one is the exit status. They are the numbers that monitoring plugins use."""

    OK = 0
    WARN = 1
    FAIL = 2


@dataclass(frozen=True)
class Finding:
    level: Level
    topic: str
    text: str

    def __str__(self) -> str:
        return f"{self.level.name:<4} {self.topic}: {self.text}"


def some(names: Sequence[object]) -> str:
    return ", ".join(map(str, names[:_NAMED_AT_MOST])) + (", ..." if names[_NAMED_AT_MOST:] else "")
