"""What computer players write. Each built-in card that can be typed has an answer for them."""

from dataclasses import replace

from bot.decks.builtin import computer_answers
from bot.i18n import Texts
from bot.table.draft import Draft
from bot.table.events import Extra

# A larger table has answers enough of its own.
_MOST_PEOPLE_FOR_ME_TOO = 2


def answer_own_card(draft: Draft) -> None:
    """Write the performing computer's answer, or an excuse if its card has none."""
    excuses = Texts(draft.table.setup.language)("computer-excuses").split("\n")
    text = _answer(draft) or draft.context.rng.choice(excuses)
    draft.computer_posts[draft.table.prompt] = draft.waiting_seat.holder, text


def answer_too(draft: Draft) -> None:
    """Let a computer at a small table answer the card that a person is performing, if it has an answer."""
    table, text = draft.table, _answer(draft)
    computers = [seat.holder for seat in table.seats if seat.computer]
    if computers and text and table.open_activity and len(table.humans) <= _MOST_PEOPLE_FOR_ME_TOO:
        extra = Extra(draft.context.rng.choice(computers), draft.number_a_post(), len(text), picture=False)
        draft.computer_posts[extra.post] = extra.who, text
        draft.change_activity(replace(table.open_activity, extras=(*table.open_activity.extras, extra)))


def _answer(draft: Draft) -> str | None:
    card = draft.context.cards.texts.get(draft.game.activities[0], "")
    return computer_answers(draft.table.setup.language).get(card)
