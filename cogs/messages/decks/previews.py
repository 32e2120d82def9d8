"""What a manager is shown before a deck is imported or deleted."""

from collections.abc import Sequence

from bot.decks.builtin import with_builtin_cards
from bot.decks.deck import Card, Deck
from bot.decks.placeholders import name_warnings
from bot.decks.problems import Problem
from bot.engine.game import players_served
from bot.i18n import Texts
from bot.storage.deck_store import version_of
from cogs.messages.decks.cards import marks
from cogs.messages.layout import Message, Style, button, row, say
from cogs.messages.text import plain

# With these, the fullest preview and the fullest refusal each fit in one message.
_CARDS_SHOWN, _CARD_ROOM, _WARNING_ROOM = 3, 110, 140
PROBLEMS_SHOWN, _PROBLEM_ROOM = 10, 270


def first_cards(texts: Texts, name: str, deck: Deck) -> Message:
    """Show a deck's first cards.

    Each quotation ends a text of its own, or the next line could be drawn as a part of it.
    """
    title, count = (
        texts("decks-preview", name=plain(name)),
        texts("decks-activities", count=len(deck.activities)),
    )
    message = say(title, count, *_quoted(deck.activities))
    message += say(texts("decks-grades", count=len(deck.grades)), *_quoted(deck.grades))
    lines = []
    if deck.spare_texts:
        lines.append(texts("decks-spare-texts", count=len(deck.spare_texts)))
    if deck.grades:
        playable = with_builtin_cards(deck, texts.language)
        lines.append(texts("decks-serves", players=players_served(len(playable.grades))))
    lines += warnings(texts, deck)
    return message + say(*lines) if lines else message


def import_question(
    texts: Texts, name: str, deck: Deck, token: str, old: Deck | None, cautions: Sequence[str]
) -> Message:
    """Ask whether to import. `old` is the deck that the import would replace."""
    lost, message = _lost(old, deck), say(*cautions, texts("decks-unchanged"))
    if old:
        replaces = texts("decks-replaces", name=plain(name), count=len(lost))
        message = say(*cautions, replaces, *_quoted(lost)) + say(texts("decks-games-keep"))
    label = texts("decks-button-replace" if old else "decks-button-import")
    keep = button(label, "import", token, version_of(old), style=Style.danger if lost else Style.success)
    return message + row(keep, button(texts("button-cancel"), "discard", token))


def refusal(texts: Texts, problems: Sequence[Problem]) -> Message:
    shown = (f"- {plain(problem.describe(texts), _PROBLEM_ROOM)}" for problem in problems[:PROBLEMS_SHOWN])
    return say(texts("decks-refused"), *shown)


def deletion_question(texts: Texts, name: str, deck: Deck, cautions: Sequence[str]) -> Message:
    question = texts("decks-confirm-delete", name=plain(name), count=len(deck.cards))
    yes = button(texts("decks-button-delete"), "delete", name, version_of(deck), style=Style.danger)
    no = button(texts("button-cancel"), "cancel", texts.language)
    return (
        say(question, *_quoted(deck.cards[::-1])) + say(*cautions, texts("decks-delete-note")) + row(yes, no)
    )


def warnings(texts: Texts, deck: Deck) -> list[str]:
    return [f"⚠️ {plain(warning, _WARNING_ROOM)}" for warning in name_warnings(deck, texts)]


def _lost(old: Deck | None, deck: Deck) -> list[Card]:
    """The old cards that the deck lacks, with the last added first."""
    kept = {*deck.cards, *deck.spare_texts}
    return [card for card in reversed(old.spare_texts + old.cards) if card not in kept] if old else []


def _quoted(cards: Sequence[Card]) -> list[str]:
    return [f"> - {marks(card)}{plain(card.text, _CARD_ROOM)}" for card in cards[:_CARDS_SHOWN]]
