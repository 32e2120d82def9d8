"""What a manager is shown before a deck is imported or deleted."""

from collections.abc import Sequence

from bot.decks.deck import Card, Deck
from bot.decks.editing import missing_from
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
    title = texts("decks-preview", name=plain(name))
    message = say(title, texts("decks-activities", count=len(deck.activities)), *_quoted(deck.activities))
    message += say(texts("decks-grades", count=len(deck.grades)), *_quoted(deck.grades))
    lines = []
    if deck.spare_texts:
        lines.append(texts("decks-spare-texts", count=len(deck.spare_texts)))
    if deck.grades:
        lines.append(texts("decks-serves", players=players_served(len(deck.grades))))
    lines += warnings(texts, deck)
    return message + say(*lines) if lines else message


def import_question(
    texts: Texts, name: str, deck: Deck, token: str, old: Deck | None, cautions: Sequence[str]
) -> Message:
    """Ask whether to import; or with an `old` deck of that name, whether to add to it or replace it."""
    cancel = button(texts("button-cancel"), "discard", token)
    if old is None:
        keep = button(texts("decks-button-import"), "import", token, version_of(old), style=Style.success)
        return say(*cautions, texts("decks-unchanged")) + row(keep, cancel)
    lost, new = missing_from(deck, old).everything[::-1], missing_from(old, deck).everything
    style = Style.danger if lost else Style.success
    buttons = [button(texts("decks-button-replace"), "import", token, version_of(old), style=style), cancel]
    lines = [*cautions, texts("decks-replaces", name=plain(name), count=len(lost)), *_quoted(lost)]
    if new:
        lines.insert(0, texts("decks-adds", count=len(new)))
        buttons.insert(0, button(texts("decks-button-add"), "importmore", token, style=Style.success))
    return say(*lines) + say(texts("decks-games-keep")) + row(*buttons)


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


def _quoted(cards: Sequence[Card]) -> list[str]:
    return [f"> - {marks(card)}{plain(card.text, _CARD_ROOM)}" for card in cards[:_CARDS_SHOWN]]
