"""What a manager is shown before a deck is imported or deleted."""

from collections.abc import Sequence

from bot.decks.builtin import with_builtin_cards
from bot.decks.deck import Card, Deck
from bot.decks.files.readings import Reading
from bot.decks.placeholders import name_warnings
from bot.engine.game import players_served
from bot.i18n import Words
from bot.storage.deck_store import version_of
from cogs.messages.deck_cards import marks
from cogs.messages.layout import Message, Style, button, row, say
from cogs.messages.text import plain

_CARDS_SHOWN, _CARD_ROOM = 3, 150


def preview(words: Words, name: str, deck: Deck, token: str, old: Deck | None) -> Message:
    """`old` is the deck that the import would replace."""
    lines = [words("decks-preview", name=plain(name)), words("decks-activities", count=len(deck.activities))]
    lines += [*_quoted(deck.activities), words("decks-grades", count=len(deck.grades)), *_quoted(deck.grades)]
    if deck.spare_texts:
        lines.append(words("decks-spare-texts", count=len(deck.spare_texts)))
    if deck.grades:
        playable = with_builtin_cards(deck, words.language)
        lines.append(words("decks-serves", players=players_served(len(playable.grades))))
    label = words("decks-button-replace" if old else "decks-button-import")
    style = Style.danger if _lost(old, [deck]) else Style.success
    keep = button(label, "import", token, version_of(old), style=style)
    return (
        say(*lines, *warnings(words, deck))
        + _consequence(words, name, old, [deck])
        + row(keep, button(words("button-cancel"), "discard", token))
    )


def preview_readings(
    words: Words, name: str, decks: dict[Reading, Deck], tokens: Sequence[str], old: Deck | None
) -> Message:
    """Each way to read a file, with a button of its own."""
    every = list(decks.values())
    message = say(words("decks-preview", name=plain(name)), *warnings(words, every[0]))
    message += _consequence(words, name, old, every) + say(words("decks-ambiguous"))
    for (reading, deck), token in zip(decks.items(), tokens, strict=True):
        message += say(words(f"decks-reading-{reading}"), *_quoted(deck.cards))
        label = words("decks-button-reading", count=len(deck.cards))
        message += row(button(label, "import", token, version_of(old), style=Style.primary))
    return message + row(button(words("button-cancel"), "discard", tokens[0]))


def deletion_question(words: Words, name: str, deck: Deck) -> Message:
    question = words("decks-confirm-delete", name=plain(name), count=len(deck.cards))
    yes = button(words("decks-button-delete"), "delete", name, version_of(deck), style=Style.danger)
    no = button(words("button-cancel"), "cancel", words.language)
    return say(question, *_quoted(deck.cards[::-1]), words("decks-delete-note")) + row(yes, no)


def warnings(words: Words, deck: Deck) -> list[str]:
    return [f"⚠️ {plain(warning)}" for warning in name_warnings(deck, words)]


def _consequence(words: Words, name: str, old: Deck | None, decks: Sequence[Deck]) -> Message:
    if old is None:
        return say(words("decks-unchanged"))
    lost = _lost(old, decks)
    replaces = words("decks-replaces", name=plain(name), count=len(lost))
    return say(replaces, *_quoted(lost), words("decks-games-keep"))


def _lost(old: Deck | None, decks: Sequence[Deck]) -> list[Card]:
    """The old cards that some of the decks lack, with the last added first."""
    kept = set.intersection(*({*deck.cards, *deck.spare_texts} for deck in decks))
    return [card for card in reversed(old.spare_texts + old.cards) if card not in kept] if old else []


def _quoted(cards: Sequence[Card]) -> list[str]:
    return [f"> - {marks(card)}{plain(card.text, _CARD_ROOM)}" for card in cards[:_CARDS_SHOWN]]
