"""One line of the doctor's report."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

_NAMED_AT_MOST = 5


class Level(IntEnum):
    """How bad a diagnosis is, numbered as monitoring plugins do. The worst one is the exit status."""

    OK = 0
    WARN = 1
    FAIL = 2


@dataclass(frozen=True)
class Diagnosis:
    level: Level
    topic: str
    text: str

    def __str__(self) -> str:
        return f"{self.level.name:<4} {self.topic}: {self.text}"


def some(names: Sequence[object]) -> str:
    return ", ".join(map(str, names[:_NAMED_AT_MOST])) + (", ..." if names[_NAMED_AT_MOST:] else "")
