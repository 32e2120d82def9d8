"""The decks that come with the bot, made from `assets/cards`."""

from functools import cache
from itertools import chain

from bot.decks.cards_file import ActivityEntry, CardsFile, cards_file_error, read_cards_file
from bot.decks.deck import Card, Deck
from bot.engine.board import COLOURS
from bot.engine.cards import HAND_SIZE
from bot.i18n import LANGUAGES

BUILTIN_DECKS = ("mixed", "typing", "room")

# Every mixed card can be typed, but these kinds are at their best with a camera or a microphone.
_BEYOND_KEYBOARD = frozenset({"drawing", "photo", "sound", "impression"})
_GOOD_ALOUD = frozenset({"pitch", "excuse", "complaint", "speech", "advice", "sound", "impression", "people"})
_FEWEST_GRADES = HAND_SIZE * len(COLOURS)


@cache
def builtin_deck(name: str, language: str) -> Deck:
    """One of `BUILTIN_DECKS`: its activities, then the grades that all decks share.

    A cards file that is missing, broken or too small gives a `ValueError` that names it and the fault.
    """
    source = read_cards_file(language)
    activities = [Card("activity", card.text) for cards in _kinds(name, source) for card in cards]
    grades = [
        Card("grade", card.text, grade, card.effect)
        for grade, cards in source.grades.items()
        for card in cards
    ]
    if not activities:
        raise cards_file_error(language, f"there are no activities for the deck {name!r}")
    if len(grades) < _FEWEST_GRADES:
        raise cards_file_error(language, f"a full table needs {_FEWEST_GRADES} grades, not {len(grades)}")
    spares = (Card("grade", text, grade) for grade, texts in source.spare_texts.items() for text in texts)
    return Deck((*activities, *grades), tuple(spares))


def is_builtin(card: Card) -> bool:
    return any(card in builtin_deck(name, language).cards for name in BUILTIN_DECKS for language in LANGUAGES)


def _kinds(name: str, source: CardsFile) -> list[list[ActivityEntry]]:
    match name:
        case "mixed":
            return list(source.mixed.values())
        case "typing":
            return [cards for kind, cards in source.mixed.items() if kind not in _BEYOND_KEYBOARD]
        case "room":
            aloud = (cards for kind, cards in source.mixed.items() if kind in _GOOD_ALOUD)
            return [*source.room.values(), *aloud]
    raise ValueError(f"No built-in deck is called {name!r}")


@cache
def ways_to_perform(language: str) -> dict[str, str]:
    """By text, the built-in cards that invite more than typing: to `post` something, or to act it `aloud`."""
    source = read_cards_file(language)
    to_post = chain(*(cards for kind, cards in source.mixed.items() if kind in _BEYOND_KEYBOARD))
    aloud = chain(*source.room.values())
    return {card.text: "post" for card in to_post} | {card.text: "aloud" for card in aloud}


@cache
def computer_answers(language: str) -> dict[str, str]:
    """By a built-in card's text, what a computer answers to it. Cards for the room have no answer."""
    cards = chain(*read_cards_file(language).mixed.values())
    return {card.text: card.answer for card in cards if card.answer}


def with_builtin_cards(deck: Deck, language: str) -> Deck:
    """The deck made playable: a pile that it lacks is taken from the mixed deck."""
    mixed = builtin_deck("mixed", language)
    activities = () if deck.activities else mixed.activities
    grades = () if deck.grades else mixed.grades
    # A deck made from the template holds a copy of the built-in grades.
    spares = mixed.spare_texts if deck.grades in ((), mixed.grades) else ()
    return Deck((*deck.cards, *activities, *grades), tuple(dict.fromkeys(deck.spare_texts + spares)))


def mixed_with_builtin(deck: Deck, name: str, language: str) -> Deck:
    """A server's cards, and those of one of `BUILTIN_DECKS` that it lacks."""
    own = set(deck.cards)
    added = (card for card in builtin_deck(name, language).cards if card not in own)
    # Among the built-in spare texts, a server's own grades would hardly ever be read.
    spares = with_builtin_cards(deck, language).spare_texts
    return Deck((*deck.cards, *added), spares, own_activities=len(deck.activities))
