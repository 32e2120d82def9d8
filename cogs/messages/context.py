"""How one game names its people, places and cards, in one language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import pairwise

from board_renderer import palette
from bot.decks.card_set import CardSet
from bot.decks.placeholders import fill_names
from bot.engine.board import Place
from bot.engine.cards import BACK_TO_START, GradeCard
from bot.engine.events import Graded
from bot.engine.moves import Move
from bot.i18n import Texts
from bot.storage.records import Post, SentMessage, StoredGame
from bot.table.clock import is_quiet
from bot.table.events import Event
from bot.table.series import Series
from bot.table.state import Table, cast_key
from bot.table.writing.secrets import post_of
from cogs.messages.post_reader import PostReader
from cogs.messages.text import clip, isolated, link, plain, without_direction_controls

# The same shapes and colours as the pieces in the picture.
EMOJI = {"red": "🔴", "orange": "🔶", "yellow": "⭐", "teal": "💧", "blue": "🟦", "purple": "💜"}
ACCENTS = {colour: int.from_bytes(rgb) for colour, rgb in palette.TEAM_COLOURS.items()}
GOLD = int.from_bytes(palette.GOLD)
_SHORT_NAME, _LONGEST_ACTIVITY = 14, 550


@dataclass(frozen=True)
class RenderContext:
    """All that messages are rendered from."""

    stored: StoredGame
    texts: Texts
    cards: CardSet
    now: datetime
    # Who held which colour at the time that is spoken of.
    holders: Mapping[str, int]
    posts: PostReader = field(default_factory=PostReader)
    # Loaded only for the messages that look back on the game.
    events: Sequence[Event] = ()
    # Loaded only for the notices that refer to a message which has been sent.
    sent: Sequence[SentMessage] = ()
    # Loaded only to plan a rematch's lobby and ending.
    series: Series | None = None
    # By participant: the laughs that this message is to tell them of.
    new_laughs: Mapping[int, int] = field(default_factory=dict)

    @property
    def table(self) -> Table:
        return self.stored.table

    @property
    def link(self) -> str:
        return link(self.stored.guild_id, self.stored.home_channel_id)

    def name(self, who: int) -> str:
        """A participant's name, not escaped: for pictures, alt text and labels."""
        if who < 0:
            # In the game's language, so that a DM names it as the thread does.
            return Texts(self.table.setup.language)("computer-name", number=-who)
        return without_direction_controls(self.stored.participants[who].name or self.texts("forgotten-name"))

    def text_name(self, who: int) -> str:
        return isolated(plain(self.name(who)))

    def short_name(self, who: int) -> str:
        """A name cut short for the first line of a notification, where every letter counts."""
        return isolated(plain(self.name(who), _SHORT_NAME))

    def mention(self, who: int) -> str:
        user_id = self.stored.user_of(who)
        return f"<@{user_id}>" if user_id else self.person(who)

    def title(self, reader: int | None = None) -> str:
        """Say which game it is. Away from its thread, a `reader` is also told who the others are."""
        others = ", ".join(self.name(seat.holder) for seat in self.table.seats if seat.holder != reader)
        if reader is None or not others:
            return self.texts("game-title", number=self.stored.number)
        return self.texts("game-title-with", number=self.stored.number, others=isolated(plain(others, 40)))

    def activity(self, card: str, colour: str) -> str:
        """The card that this colour drew, with its names filled in. It is not escaped."""
        self.posts.quotes_a_card = True
        if card in self.cards.erased:
            return self.texts("secret-withdrawn")
        if not (secret := post_of(card)):
            text = self.cards.texts[card]
        elif written := self.posts.read(secret):
            text = written.text
        else:
            return self.texts("secret-withheld" if self.posts.exists(secret) else "secret-withdrawn")
        cast = self.table.casts.get(cast_key(card, colour))
        return clip(fill_names(text, *map(self.name, cast)), _LONGEST_ACTIVITY) if cast else text

    def can_show_card(self, card: str) -> bool:
        """Whether a card that has been drawn is still in the game, and its text may be shown."""
        secret = post_of(card)
        return (
            bool((written := self.posts.read(secret)) and written.posted)
            if secret
            else card not in self.cards.erased
        )

    def colour_of(self, who: int) -> str | None:
        """The colour that someone has, or last had. An onlooker has none."""
        seated = (colour for colour, holder in self.holders.items() if holder == who)
        return next(seated, self.table.former.get(who))

    def grade_text(self, card: GradeCard) -> str:
        """The text of a card that is yet to be read out."""
        return self.cards.texts[self.table.wordings.get(card.id, card.id)]

    def how_graded(self, graded: Graded) -> str:
        """Whether the judge `picked` a card, `read` it out, or left it to the `top` of the pile."""
        return "top" if graded.top_card else "picked" if self.table.setup.variant.has_hands else "read"

    def person(self, who: int) -> str:
        colour, bold = self.colour_of(who), f"**{self.text_name(who)}**"
        return f"{EMOJI[colour]} {bold}" if colour else bold

    def player(self, colour: str) -> str:
        return self.person(self.holders[colour])

    def names(self) -> str:
        return ", ".join(self.name(seat.holder) for seat in self.table.seats)

    def colour(self, colour: str) -> str:
        return self.texts(f"colour-{colour}")

    def place(self, place: Place) -> str:
        return str(place) if isinstance(place, int) else self.texts(f"place-{place}")

    def way(self, move: Move) -> str:
        arrow = self.table.setup.board.arrow
        key = "way-by-arrow" if any(arrow(here) == there for here, there in pairwise(move.path)) else "way"
        return self.texts(key, origin=self.place(move.origin), to=self.place(move.to))

    def effect(self, effect: str, move: Move | None = None) -> str:
        """A grade's effect in words, and what it does to one piece."""
        steps = 0 if effect == BACK_TO_START else int(effect)
        kind = "start" if effect == BACK_TO_START else "forward" if steps > 0 else "back" if steps else "none"
        texts = self.texts(f"effect-{kind}", steps=abs(steps))
        if move is None:
            return texts
        if move.origin == move.to:
            key = "effect-blocked" if steps else "effect-stays"
        else:
            cut_short = isinstance(move.to, int) and len(move.path) - 1 < abs(steps)
            key = "effect-cut-short" if cut_short else "effect-moves"
        return self.texts(key, effect=texts, piece=move.piece, way=self.way(move), place=self.place(move.to))

    def link_to(self, post: Post) -> str | None:
        """The message in which a post was posted, if there is one."""
        if post.channel_id and post.message_id:
            return link(self.stored.guild_id, post.channel_id, post.message_id)
        return None

    def is_asleep(self, who: int) -> bool:
        return is_quiet(self.now, self.stored.participants[who].preferences.quiet_hours(self.table.setup))
