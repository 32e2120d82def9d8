"""The only way from what people wrote to a message."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.storage.records import Post


@dataclass
class PostReader:
    """Hands out a game's posts to one rendering, and notes which of them it took.

    So whoever sends the message learns whose words are in it, and can render it again with some `withheld`.
    """

    _posts: Mapping[int, Post] = field(default_factory=dict)
    withheld: frozenset[int] = frozenset()
    # Those that the rendering has asked for, whether or not they were withheld; and whose laughs it shows.
    wanted: set[int] = field(default_factory=set)
    counted: set[int] = field(default_factory=set)
    # It shows a card, whose text can be erased too.
    quotes_a_card: bool = False

    @property
    def shown(self) -> set[int]:
        return self.wanted - self.withheld

    def read(self, number: int | None) -> Post | None:
        """A post to show. None if it has been withdrawn, hidden, handed back or withheld."""
        return self._note(number) if number is not None and self.exists(number) else None

    def read_returned(self, number: int, author: int) -> Post | None:
        """A post that has been handed back, to show to its author."""
        found = self._posts.get(number)
        return self._note(number) if found and found.returned and found.author == author else None

    def exists(self, number: int) -> bool:
        """Whether it is still in the game, even if this message may not show it."""
        return number in self._posts and not (self._posts[number].returned or self._posts[number].hidden)

    def is_withdrawn(self, number: int) -> bool:
        return number not in self._posts

    def is_returned(self, number: int) -> bool:
        return number in self._posts and self._posts[number].returned

    def has_something_to_see(self, number: int) -> bool:
        """Whether `read` would give words, a picture or a link. Asking does not count as showing it."""
        found = self._posts[number] if self.exists(number) and number not in self.withheld else None
        return found is not None and (found.has_words or found.message_id is not None)

    def length_of(self, number: int) -> int:
        return len(self._posts[number].text)

    def message_of(self, number: int) -> int:
        """The id of the message that first showed it, or 0."""
        return self._posts[number].message_id or 0

    def is_digested(self, number: int) -> bool:
        return self._posts[number].digested

    def unnoted(self) -> "PostReader":
        """A reader for measuring what will not be shown."""
        return PostReader(self._posts, self.withheld)

    def laughs(self, number: int) -> int:
        """The count of laughs to show, which keeps the message up to date with it."""
        if not self.exists(number):
            return 0
        self.counted.add(number)
        return self._posts[number].laughs

    def laughs_so_far(self) -> dict[int, int]:
        """The laughs at each answer that has any, to rank by. The message does not follow later ones."""
        return {
            number: found.laughs
            for number, found in self._posts.items()
            if found.laughs and self.exists(number)
        }

    def _note(self, number: int) -> Post | None:
        self.wanted.add(number)
        return None if number in self.withheld else self._posts[number]
