"""States, events, notices and decks as JSON, after the number of their format: `1[{…}]`."""

from dataclasses import dataclass
from functools import cached_property
from types import GenericAlias
from typing import Annotated, Any, Generic, TypeVar

from pydantic import ConfigDict, Field, TypeAdapter

from bot.decks.deck import Deck
from bot.table.events import Event
from bot.table.notices import Notice
from bot.table.state import Table

FORMAT = 1
T = TypeVar("T")


class UnknownFormat(Exception):
    pass


@dataclass
class Codec(Generic[T]):
    shape: Any

    @cached_property
    def _adapter(self) -> TypeAdapter[tuple[T]]:
        # A state holds the hands, so an error about one must not quote it into the log.
        boxed: Any = GenericAlias(tuple, (self.shape,))
        return TypeAdapter(boxed, config=ConfigDict(hide_input_in_errors=True))

    def dump(self, value: T) -> str:
        return f"{FORMAT}{self._adapter.dump_json((value,)).decode()}"

    def load(self, stored: str) -> T:
        number, bracket, body = stored.partition("[")
        if number != str(FORMAT):
            raise UnknownFormat(f"stored in format {number[:10]!r}, and this version reads format {FORMAT}")
        return self._adapter.validate_json(bracket + body)[0]


TABLE: Codec[Table] = Codec(Table)
EVENTS: Codec[tuple[Event, ...]] = Codec(tuple[Annotated[Event, Field(discriminator="kind")], ...])
NOTICE: Codec[Notice] = Codec(Annotated[Notice, Field(discriminator="kind")])
DECK: Codec[Deck] = Codec(Deck)
