"""States, events, notices, decks and sent messages as JSON, after the number of their format: `1[{…}]`.

Each shape has its own number: one more than the upgrades that lead to it from the first format.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import GenericAlias
from typing import Annotated, Any, Generic, TypeVar

from pydantic import ConfigDict, Field, TypeAdapter

from bot.decks.deck import Deck
from bot.storage import upgrades
from bot.storage.records import Contents
from bot.table.events import Event
from bot.table.notices import Notice
from bot.table.state import Table

# The format that every shape began in.
FORMAT = 1
T = TypeVar("T")
# From one format's JSON to the next one's.
Upgrade = Callable[[Any], Any]


class UnknownFormat(Exception):
    """Stored by a newer release, or not by Spasmager."""


@dataclass
class Codec(Generic[T]):
    shape: Any
    upgrades: Sequence[Upgrade] = ()

    @property
    def format(self) -> int:
        return FORMAT + len(self.upgrades)

    @cached_property
    def _adapter(self) -> TypeAdapter[tuple[T]]:
        # A state holds the hands, so an error about one must not quote it into the log.
        boxed: Any = GenericAlias(tuple, (self.shape,))
        return TypeAdapter(boxed, config=ConfigDict(hide_input_in_errors=True))

    def dump(self, value: T) -> str:
        return f"{self.format}{self._adapter.dump_json((value,)).decode()}"

    def load(self, stored: str) -> T:
        number, bracket, rest = stored.partition("[")
        if not (number.isdecimal() and FORMAT <= int(number) <= self.format):
            raise UnknownFormat(
                f"stored in format {number[:10]!r}, and this version reads up to format {self.format}. "
                "It has not been touched: upgrade Spasmager to use it"
            )
        body = bracket + rest
        for upgrade in self.upgrades[int(number) - FORMAT :]:
            try:
                body = json.dumps([upgrade(*json.loads(body))])
            except (AttributeError, LookupError, TypeError):
                raise ValueError(f"it is not whole in its format, {number}") from None
        return self._adapter.validate_json(body)[0]


TABLE: Codec[Table] = Codec(Table, [upgrades.table_to_2, upgrades.unchanged, upgrades.unchanged])
EVENTS: Codec[tuple[Event, ...]] = Codec(
    tuple[Annotated[Event, Field(discriminator="kind")], ...],
    [upgrades.events_to_2, upgrades.unchanged, upgrades.unchanged],
)
NOTICE: Codec[Notice] = Codec(
    Annotated[Notice, Field(discriminator="kind")],
    [upgrades.notice_to_2, upgrades.unchanged, upgrades.plain_occasions],
)
DECK: Codec[Deck] = Codec(Deck, [upgrades.deck_to_2])
CONTENTS: Codec[Contents] = Codec(Contents, [upgrades.plain_occasions])
