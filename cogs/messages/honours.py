"""Who is honoured at the end, and the diploma that says so."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import floor
from zoneinfo import ZoneInfo

from board_renderer.scene import Diploma, DiplomaRow, Honour
from bot.i18n import Words
from bot.reports import recap
from bot.reports.history import PastActivity
from bot.table.preferences import language_defaults
from cogs.messages.context import Voice
from cogs.messages.text import clip

_SHARED_BY_AT_MOST = 3


@dataclass(frozen=True)
class Distinction:
    title: str
    people: Sequence[int]
    detail: str
    link: str | None = None


def format_average(words: Words, average: float | None) -> str:
    """Halves round up."""
    return "–" if average is None else words("average", value=floor(round(average * 10, 6) + 0.5) / 10)


def distinctions_of(
    voice: Voice, marks: Sequence[recap.Mark], activities: Sequence[PastActivity]
) -> list[Distinction]:
    words, found = voice.words, []
    if top := recap.top_of_the_class(marks):
        detail = words("honour-average", average=format_average(words, top[0][1]))
        found.append(Distinction(words("honour-top"), [who for who, _ in top], detail))
    laughs: Counter[int] = Counter()
    for who, post in (answer for activity in activities for answer in activity.answers):
        laughs[who] += voice.posts[post].laughs if post in voice.posts else 0
    if most := max(laughs.values(), default=0):
        funniest = [who for who in laughs if laughs[who] == most][:_SHARED_BY_AT_MOST]
        found.append(Distinction(words("honour-funniest"), funniest, words("honour-laughs", count=most)))
    elif best := recap.best_performance(marks):
        # With no laughs to go by, the grades pick the performance to remember.
        [past] = (activity for activity in activities if activity.performance == best.performance)
        detail = words("honour-performance", grade=best.grade, card=voice.activity(past.card, past.colour))
        found.append(
            Distinction(
                words("honour-best"), [best.performance.who], detail, voice.post_link(best.performance.post)
            )
        )
    if judges := recap.judges_by_choice(marks, {card.id: card.grade for card in voice.cards.grades}):
        for kind, (who, lean), sign in (("harshest", judges[0], -1), ("kindest", judges[-1], 1)):
            if round(lean * sign, 1) > 0:
                detail = words(f"honour-{kind}-detail", by=format_average(words, abs(lean)))
                found.append(Distinction(words(f"honour-{kind}"), [who], detail))
    return found


def named(voice: Voice, who: int) -> tuple[str, str, str]:
    """An onlooker has no colour."""
    colour = {**voice.table.former, **{holder: colour for colour, holder in voice.holders.items()}}.get(
        who, ""
    )
    return colour, voice.name(who), voice.colour(colour).capitalize() if colour else ""


def _honour(voice: Voice, distinction: Distinction) -> Honour:
    colour, _, colour_name = named(voice, distinction.people[0])
    names = " & ".join(map(voice.name, distinction.people))
    return Honour(distinction.title, colour, names, colour_name, clip(distinction.detail, 200))


def diploma_of(
    voice: Voice, standings: Sequence[recap.Standing], distinctions: Sequence[Distinction]
) -> Diploma:
    words = voice.words
    zone = ZoneInfo(voice.record.server_zone or language_defaults(voice.table.setup.language).zone or "UTC")
    return Diploma(
        title=words("diploma-title"),
        school=words("diploma-school"),
        statement=words("diploma-statement"),
        columns=(
            words("diploma-rank"),
            words("diploma-name"),
            words("diploma-home"),
            words("diploma-average"),
        ),
        rows=tuple(
            DiplomaRow(
                entry.rank,
                *named(voice, entry.seat.holder),
                entry.home,
                format_average(words, entry.average),
            )
            for entry in standings
        ),
        honours=tuple(_honour(voice, entry) for entry in distinctions),
        date=words("diploma-date", date=voice.now.astimezone(zone).date()),
        signature=words("diploma-signature"),
        stamp=words("diploma-stamp"),
    )
