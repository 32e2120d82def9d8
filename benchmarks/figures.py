"""A measured figure, beside its baseline and its target."""

import math
import operator
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

_RELATIONS = {"≤": operator.le, "<": operator.lt, "≥": operator.ge}
Target = tuple[Literal["≤", "<", "≥"], float]


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    baseline: str = ""
    target: Target | None = None
    # An aim is printed as a target is, but fails no run.
    is_aim: bool = False

    @property
    def is_met(self) -> bool:
        return self.target is None or _RELATIONS[self.target[0]](self.value, self.target[1])

    @property
    def missed(self) -> bool:
        return not (self.is_met or self.is_aim)

    def __str__(self) -> str:
        target = f"{self.target[0]} {self.target[1]:.4g}" if self.target else ""
        met, not_met = ("aim met", "aim not met") if self.is_aim else ("met", "MISSED")
        verdict = (met if self.is_met else not_met) if self.target else ""
        decimals = 0 if self.value >= 1000 or isinstance(self.value, int) else 1 if self.value >= 10 else 2
        # Two would show a ratio that just misses its target as equal to it.
        decimals += self.unit == "×"
        value = f"{self.value:,.{decimals}f}"
        return f"  {self.name:44} {value:>8} {self.unit:6} {target:7} {verdict:11} {self.baseline}".rstrip()


def percentile(values: Iterable[float], share: float) -> float:
    """By nearest rank, so always a value that was measured."""
    ordered = sorted(values)
    return ordered[math.ceil(share * len(ordered)) - 1]
