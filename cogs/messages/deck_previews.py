"""What a manager is shown before a deck is imported or deleted."""

from collections.abc import Sequence

from bot.decks.builtin import with_builtin_cards
from bot.decks.deck import Card, Deck
from bot.decks.files.readings import Reading
from bot.decks.placeholders import name_warnings
from bot.engine.game import players_served
from bot.i18n import Texts
from bot.storage.deck_store import version_of
from cogs.messages.deck_cards import marks
from cogs.messages.layout import Message, Style, button, row, say
from cogs.messages.text import plain

_CARDS_SHOWN, _CARD_ROOM = 3, 150


def preview(texts: Texts, name: str, deck: Deck, token: str, old: Deck | None) -> Message:
    """`old` is the deck that the import would replace."""
    lines = [texts("decks-preview", name=plain(name)), texts("decks-activities", count=len(deck.activities))]
    lines += [*_quoted(deck.activities), texts("decks-grades", count=len(deck.grades)), *_quoted(deck.grades)]
    if deck.spare_texts:
        lines.append(texts("decks-spare-texts", count=len(deck.spare_texts)))
    if deck.grades:
        playable = with_builtin_cards(deck, texts.language)
        lines.append(texts("decks-serves", players=players_served(len(playable.grades))))
    label = texts("decks-button-replace" if old else "decks-button-import")
    style = Style.danger if _lost(old, [deck]) else Style.success
    keep = button(label, "import", token, version_of(old), style=style)
    return (
        say(*lines, *warnings(texts, deck))
        + _consequence(texts, name, old, [deck])
        + row(keep, button(texts("button-cancel"), "discard", token))
    )


def preview_readings(
    texts: Texts, name: str, decks: dict[Reading, Deck], tokens: Sequence[str], old: Deck | None
) -> Message:
    """Each way to read a file, with a button of its own."""
    every = list(decks.values())
    message = say(texts("decks-preview", name=plain(name)), *warnings(texts, every[0]))
    message += _consequence(texts, name, old, every) + say(texts("decks-ambiguous"))
    for (reading, deck), token in zip(decks.items(), tokens, strict=True):
        message += say(texts(f"decks-reading-{reading}"), *_quoted(deck.cards))
        label = texts("decks-button-reading", count=len(deck.cards))
        message += row(button(label, "import", token, version_of(old), style=Style.primary))
    return message + row(button(texts("button-cancel"), "discard", tokens[0]))


def deletion_question(texts: Texts, name: str, deck: Deck) -> Message:
    question = texts("decks-confirm-delete", name=plain(name), count=len(deck.cards))
    yes = button(texts("decks-button-delete"), "delete", name, version_of(deck), style=Style.danger)
    no = button(texts("button-cancel"), "cancel", texts.language)
    return say(question, *_quoted(deck.cards[::-1]), texts("decks-delete-note")) + row(yes, no)


def warnings(texts: Texts, deck: Deck) -> list[str]:
    return [f"⚠️ {plain(warning)}" for warning in name_warnings(deck, texts)]


def _consequence(texts: Texts, name: str, old: Deck | None, decks: Sequence[Deck]) -> Message:
    if old is None:
        return say(texts("decks-unchanged"))
    lost = _lost(old, decks)
    replaces = texts("decks-replaces", name=plain(name), count=len(lost))
    return say(replaces, *_quoted(lost), texts("decks-games-keep"))


def _lost(old: Deck | None, decks: Sequence[Deck]) -> list[Card]:
    """The old cards that some of the decks lack, with the last added first."""
    kept = set.intersection(*({*deck.cards, *deck.spare_texts} for deck in decks))
    return [card for card in reversed(old.spare_texts + old.cards) if card not in kept] if old else []


def _quoted(cards: Sequence[Card]) -> list[str]:
    return [f"> - {marks(card)}{plain(card.text, _CARD_ROOM)}" for card in cards[:_CARDS_SHOWN]]
