"""The decks that come with the bot, read from `assets/cards`."""

import tomllib
from functools import cache
from importlib.resources import files

from bot.decks.deck import Card, Deck

BUILTIN_DECKS = ("mixed", "typing", "room")

# Every mixed card can be typed, but these kinds are at their best with a camera or a microphone.
_BEYOND_KEYBOARD = frozenset({"drawing", "photo", "sound", "impression"})
_GOOD_ALOUD = frozenset({"pitch", "excuse", "complaint", "speech", "advice", "sound", "impression"})


@cache
def builtin_deck(name: str, language: str) -> Deck:
    """One of `BUILTIN_DECKS` in "da" or "en": its activities, then the grades that all decks share."""
    source = tomllib.loads((files("assets") / "cards" / f"{language}.toml").read_text(encoding="utf-8"))
    mixed: dict[str, list[str]] = source["mixed"]
    match name:
        case "mixed":
            kinds = list(mixed.values())
        case "typing":
            kinds = [texts for kind, texts in mixed.items() if kind not in _BEYOND_KEYBOARD]
        case "room":
            kinds = [
                *source["room"].values(),
                *(texts for kind, texts in mixed.items() if kind in _GOOD_ALOUD),
            ]
        case _:
            raise ValueError(f"No built-in deck is called {name!r}")
    activities = (Card("activity", text) for texts in kinds for text in texts)
    grades = (
        Card("grade", card["text"], grade, card["effect"])
        for grade, cards in source["grades"].items()
        for card in cards
    )
    return Deck((*activities, *grades))


def with_builtin_cards(deck: Deck, language: str) -> Deck:
    """The deck made playable: a pile that it lacks is taken from the mixed deck."""
    mixed = builtin_deck("mixed", language)
    activities = () if deck.activities else mixed.activities
    grades = () if deck.grades else mixed.grades
    return Deck((*deck.cards, *activities, *grades))
