"""The deck that a game is to be played with: a built-in one, a server's own, or the two mixed."""

from dataclasses import dataclass, replace

from bot.decks.builtin import BUILTIN_DECKS, builtin_deck, mixed_with_builtin, with_builtin_cards
from bot.decks.deck import Deck
from bot.decks.names import builtin_named, loosely
from bot.i18n import Texts, in_every_language
from bot.storage.deck_store import DeckStore
from bot.storage.records import StoredGame
from bot.table.refusals import Refusal, Refused


@dataclass(frozen=True)
class DeckChoice:
    """The deck that a game is to use: one of `BUILTIN_DECKS`, a server's own, or the two mixed."""

    built_in: str | None = None
    own: str | None = None

    @property
    def value(self) -> str:
        """Its name as an option's value, which is the same in every language."""
        return " + ".join(filter(None, (self.own, self.built_in)))

    def label(self, texts: Texts) -> str:
        built_in = self.built_in and texts(f"deck-{self.built_in}")
        if self.own and self.built_in == "mixed":
            built_in = texts("decks-plus-built-in")
        return " + ".join(filter(None, (self.own, built_in)))


USUAL_DECK = DeckChoice("mixed")


def own_name_in(value: str) -> str:
    """A `DeckChoice.value` without the built-in deck that it is mixed with, whose name there is English."""
    own, _, built_in = value.rpartition(" + ")
    return own if own and built_in in BUILTIN_DECKS else value


async def find_deck(decks: DeckStore, guild_id: int, given: str) -> DeckChoice | None:
    """The deck that a value or a label names.

    A server's own name comes first, even one that reads like a mix.
    """
    if own := await decks.name_like(guild_id, given):
        return DeckChoice(own=own)
    if built_in := builtin_named(given):
        return DeckChoice(built_in)
    first, _, last = given.rpartition("+")
    for name, added in ((first, last), (last, first)):
        unnamed = loosely(added) in map(loosely, in_every_language("decks-plus-built-in"))
        built_in = USUAL_DECK.built_in if unnamed else builtin_named(added)
        if built_in and (own := await decks.name_like(guild_id, name.strip())):
            return DeckChoice(built_in, own)
    return None


async def playable_cards(decks: DeckStore, guild_id: int, choice: DeckChoice, language: str) -> Deck:
    if choice.own is None:
        return builtin_deck(choice.value, language)
    own = await decks.load(guild_id, choice.own)
    if own is None:
        raise Refused(Refusal.DECK_GONE)
    return as_played(own, choice.built_in, language)


def as_played(own: Deck, built_in: str | None, language: str) -> Deck:
    """A server's deck with the built-in cards that go with it, and with each activity once."""
    # An earlier release imported a repeated activity as several cards.
    distinct = {index if card.grade else card.text: card for index, card in enumerate(own.cards)}
    own = replace(own, cards=tuple(distinct.values()))
    return mixed_with_builtin(own, built_in, language) if built_in else with_builtin_cards(own, language)


async def freeze_deck(decks: DeckStore, guild_id: int, choice: DeckChoice, language: str) -> tuple[str, str]:
    """The deck's name for a game's `Setup`, and the card set that the game will keep."""
    cards = await playable_cards(decks, guild_id, choice, language)
    if choice.own is None:
        return choice.value, await decks.freeze(cards, None)
    return choice.label(Texts(language)), await decks.freeze(cards, guild_id)


async def deck_as_it_is(decks: DeckStore, stored: StoredGame) -> tuple[str, str]:
    """As `freeze_deck`, of a game's deck today. If that has been deleted, it is the usual one."""
    setup = stored.table.setup
    choice = await find_deck(decks, stored.guild_id, setup.deck) or USUAL_DECK
    return await freeze_deck(decks, stored.guild_id, choice, setup.language)
