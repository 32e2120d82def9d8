"""What people type in forms. Each text holds a tag of its own, by which it is known wherever it shows."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from bot.engine.events import ActivityDrawn
from bot.table.events import Commented, Performed, Revealed
from tests.support.party import Seen
from tests.support.soak.games import WatchedGame

_TAG = re.compile(r"\bw\d+q\b")
_FLAGS = "void", "erased", "deleted", "returned", "posted", "released"


@dataclass(eq=False)
class Text:
    tag: str
    game: WatchedGame
    author: int
    # The form's action.
    kind: str
    # Of an extra answer: which of the game's activities it is to, counted from 1.
    activity: int
    # None unless the game has taken it.
    post: int | None = None
    # Replaced, withdrawn, or passed over for a reason: nobody can insist on seeing it.
    void: bool = False
    # Withdrawn, or forgotten with its author.
    erased: bool = False
    # The message that first showed it has been deleted; and the bot was connected to hear of that.
    deleted: bool = False
    delete_was_heard: bool = False
    # Its message has been deleted, but it stood behind a button there, or the bot had no way to find out.
    may_be_hidden: bool = False
    # A rehearsal that its author has dropped.
    dropped: bool = False
    # Its author has been shown it since the game gave it up.
    handed_back: bool = False
    # The note that offers it to an author whose DMs are closed. With no channel either, there can be none.
    offered_in: Seen | None = None
    out_of_reach: bool = False
    after_the_end: bool = False
    # The message in which it was first posted; and by id, all that have shown it, in channels and DMs.
    posted: Seen | None = None
    stands_in: dict[int, Seen] = field(default_factory=dict)
    # Its time came while its author could write, whether or not Discord then took it.
    released: bool = False
    # Of a secret card: someone has asked to keep it in the server's deck, from which other games deal it.
    kept: bool = False
    # Of a secret card: the users who have been shown it in a rehearsal.
    rehearsed_by: set[int] = field(default_factory=set)

    def __repr__(self):
        flags = [name for name in _FLAGS if getattr(self, name)]
        return f"{self.tag} ({self.kind} by {self.author}, post {self.post}, {flags})"

    @property
    def stored(self):
        """What the game has stored of it."""
        return next((each for each in self.game.posts.values() if self.tag in each.text.split()), None)

    @property
    def returned(self):
        return bool(self.stored and self.stored.returned)

    @property
    def is_hidden(self):
        """Whether the bot knows that it was deleted."""
        return self.deleted and (self.delete_was_heard or bool(self.stored and self.stored.hidden))

    @property
    def is_in_the_encore(self):
        revealed = (event for event in self.game.events if isinstance(event, Revealed) and event.encore)
        return any(extra.post == self.post for event in revealed for extra in event.extras)

    @property
    def is_card(self):
        return self.kind == "secreted"

    def is_drawn_ahead_by(self, user_id):
        seat = self.game.table.seat_of(self.game.stored.number_of(user_id))
        return bool(seat) and self.game.table.game.drawn_ahead.get(seat.colour) == f"s{self.post}"

    @property
    def is_due(self):
        """Whether the time has come for others to read it."""
        if self.post is None:
            return False
        if self.is_card:
            return any(isinstance(e, ActivityDrawn) and e.card == f"s{self.post}" for e in self.game.events)
        if self.kind == "alsoanswered":
            return self.activity <= self.game.done_with
        if self.kind == "prepared" and self.is_in_the_encore:
            return self.game.table.ending.winner is not None
        author = self.game.stored.number_of(self.author)
        return any(
            isinstance(event, Commented if self.kind == "commented" else Performed)
            and (event.post, event.who) == (self.post, author)
            and (isinstance(event, Commented) or event.how == "answered")
            for event in self.game.events
        )


class Texts:
    def __init__(self):
        self._by_tag, self._by_game = {}, defaultdict(list)

    def new(self, game, author, kind, activity):
        tag = f"w{len(self._by_tag)}q"
        self._by_tag[tag] = Text(tag, game, author, kind, activity)
        self._by_game[game.id].append(self._by_tag[tag])
        return self._by_tag[tag]

    def note_taken(self, text):
        """Call it once the game has been read again after the form."""
        before = text.game.before.table
        # A rehearsal is the performance itself if its card has been drawn since the form was opened.
        is_on_stage = text.stored and text.stored is text.game.posts.get(before.prompt)
        answers_the_prompt = is_on_stage or text.kind in ("answered", "commented")
        text.post = before.prompt if answers_the_prompt else before.lowest_post - 1
        text.after_the_end = before.ending is not None
        rehearsals = {seat.rehearsal for seat in before.seats}
        for other in self.of(text.game):
            second_rehearsal = other.kind == text.kind == "prepared" and other.post in rehearsals
            second_extra = other.kind == text.kind == "alsoanswered" and other.activity == text.activity
            second_card = other.is_card and text.is_card
            replaced = second_rehearsal or second_extra or second_card or other.post == text.post
            if other is not text and other.author == text.author and replaced:
                other.post = None

    def found_in(self, message_text):
        return [self._by_tag[tag] for tag in dict.fromkeys(_TAG.findall(message_text))]

    def of(self, game):
        return self._by_game[game.id]

    def of_game_id(self, game_id):
        return self._by_game[game_id]
