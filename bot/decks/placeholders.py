"""`{player}` and `{judge}` in an activity, in any language's word and any letter case."""

import re
from difflib import get_close_matches
from itertools import islice

from bot.decks.deck import Deck
from bot.decks.problems import shortened
from bot.decks.vocabulary import usual_word, words_for
from bot.i18n import Texts

_ROLES = ("player", "judge")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
# What may be an attempt at one: a word or two in any brackets, or with a brace on one side only.
_ATTEMPT = re.compile(r"\{++[\w ]{1,20}+[})\]]++|[\[<(][\w ]{1,20}+[}\]>]|\{++\w++|\b\w++\}")
_SIMILAR_ENOUGH = 0.72
_MAX_MISSPELLINGS = 5


def fill_names(text: str, player: str, judge: str) -> str:
    """Put the player's and the judge's names into a card. Other braces stay, also those in the names."""
    names = {"player": player, "judge": judge}
    return _PLACEHOLDER.sub(lambda match: names.get(_role(match[0]), match[0]), text)


def has_names(text: str) -> bool:
    return any(_role(match[0]) for match in _PLACEHOLDER.finditer(text))


def name_warnings(deck: Deck, texts: Texts) -> list[str]:
    """Lines of plain text about the first few things that look like a name's place but will stay as typed.

    They quote the cards, so escape them before showing them as markdown.
    """
    attempts = dict.fromkeys(found for card in deck.activities for found in _ATTEMPT.findall(card.text))
    likely = ((typed, role) for typed in attempts if not _role(typed) and (role := _likely_role(typed)))
    meant = {role: "{" + usual_word(texts, "name", role) + "}" for role in _ROLES}
    warnings = [
        texts("deckfile-misspelt-name", typed=shortened(typed), meant=meant[role])
        for typed, role in islice(likely, _MAX_MISSPELLINGS)
    ]
    if any(has_names(card.text) for card in deck.grades + deck.spare_texts):
        warnings.append(texts("deckfile-name-in-grade"))
    return warnings


def _role(typed: str) -> str:
    match = _PLACEHOLDER.fullmatch(typed)
    return words_for("name", _ROLES).get(match[1].casefold(), "") if match else ""


def _likely_role(typed: str) -> str | None:
    known = words_for("name", _ROLES) | words_for("mistaken-name", _ROLES)
    word = re.sub(r"[\W\d_]", "", typed).casefold()
    return next((known[close] for close in get_close_matches(word, known, 1, _SIMILAR_ENOUGH)), None)
