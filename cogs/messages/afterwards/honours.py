"""Who is honoured at the end, and the diploma that says so."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import floor
from zoneinfo import ZoneInfo

from board_renderer.scene import Diploma, DiplomaRow, Honour
from bot.i18n import Texts
from bot.reports import recap
from bot.reports.history import PastActivity
from bot.table.preferences import language_defaults
from cogs.messages.afterwards.looking_back import Answer, best_answers
from cogs.messages.context import RenderContext
from cogs.messages.text import clip

_FUNNIEST_NAMED = 3


@dataclass(frozen=True)
class Distinction:
    title: str
    people: Sequence[int]
    detail: str


def format_average(texts: Texts, average: float | None) -> str:
    """An average with one decimal. Halves round up."""
    return "–" if average is None else texts("average", value=floor(round(average * 10, 6) + 0.5) / 10)


def most_laughed(activities: Sequence[PastActivity], laughs_at: Mapping[int, int]) -> list[tuple[int, int]]:
    """The three who got the most laughs, seated or not, and any who tie with them; and how many each got."""
    laughs: Counter[int] = Counter()
    for who, post in (answer for activity in activities for answer in activity.answers):
        laughs[who] += laughs_at.get(post, 0)
    ranking = sorted((+laughs).items(), key=lambda entry: (-entry[1], entry[0]))
    return [(who, count) for who, count in ranking if count >= ranking[:_FUNNIEST_NAMED][-1][1]]


def answer_of_the_game(
    render: RenderContext, activities: Sequence[PastActivity], laughs_at: Mapping[int, int]
) -> Answer | None:
    """The answer that got the most laughs, if any got one."""
    return next(
        (best for best in best_answers(render, activities, laughs_at) if best.post in laughs_at), None
    )


def distinctions_of(
    render: RenderContext,
    marks: Sequence[recap.Mark],
    activities: Sequence[PastActivity],
    laughs_at: Mapping[int, int],
) -> list[Distinction]:
    """The honours of a game. `laughs_at` has the laughs that count, by answer."""
    texts, found = render.texts, []
    # Someone who has been forgotten has no name to honour.
    known = [mark for mark in marks if render.stored.user_of(mark.performance.who)]
    if top := recap.top_of_the_class(known):
        averages = (recap.average(recap.received_by(marks, who)) or 0 for who in render.holders.values())
        detail = texts(
            "honour-average",
            average=format_average(texts, top[0][1]),
            highest=int(max(averages) <= top[0][1]),
        )
        found.append(Distinction(texts("honour-top"), [who for who, _ in top], detail))
    if ranking := most_laughed(activities, laughs_at):
        funniest = [who for who, count in ranking if count == ranking[0][1]]
        found.append(
            Distinction(texts("honour-funniest"), funniest, texts("honour-laughs", count=ranking[0][1]))
        )
    elif best := recap.best_performance(known):
        # With no laughs to go by, the grades pick the performance to remember.
        [past] = (activity for activity in activities if activity.performance == best.performance)
        detail = texts("honour-performance", grade=best.grade, card=render.activity(past.card, past.colour))
        found.append(Distinction(texts("honour-best"), [best.performance.who], detail))
    marks = [mark for mark in marks if render.stored.user_of(mark.judge or 0)]
    if judges := recap.judges_by_choice(marks, {card.id: card.grade for card in render.cards.grades}):
        for kind, (who, lean), sign in (("harshest", judges[0], -1), ("kindest", judges[-1], 1)):
            if round(lean * sign, 1) > 0:
                detail = texts(f"honour-{kind}-detail", by=format_average(texts, abs(lean)))
                found.append(Distinction(texts(f"honour-{kind}"), [who], detail))
    return found


def named(render: RenderContext, who: int) -> tuple[str, str, str]:
    """Someone's colour, name and colour's name, for the diploma. An onlooker has no colour."""
    colour = render.colour_of(who) or ""
    return colour, render.name(who), render.colour(colour).capitalize() if colour else ""


def _honour(render: RenderContext, distinction: Distinction) -> Honour:
    colour, _, colour_name = named(render, distinction.people[0])
    names = " & ".join(map(render.name, distinction.people))
    return Honour(distinction.title, colour, names, colour_name, clip(distinction.detail, 200))


def diploma_of(
    render: RenderContext, standings: Sequence[recap.Standing], distinctions: Sequence[Distinction]
) -> Diploma:
    texts = render.texts
    zone = ZoneInfo(render.stored.server_zone or language_defaults(render.table.setup.language).zone or "UTC")
    return Diploma(
        title=texts("diploma-title"),
        school=texts("diploma-school"),
        statement=texts("diploma-statement"),
        columns=(
            texts("diploma-rank"),
            texts("diploma-name"),
            texts("diploma-home"),
            texts("diploma-average"),
        ),
        rows=tuple(
            DiplomaRow(
                entry.rank,
                *named(render, entry.seat.holder),
                entry.home,
                format_average(texts, entry.average),
            )
            for entry in standings
        ),
        honours=tuple(_honour(render, entry) for entry in distinctions),
        date=texts("diploma-date", date=render.now.astimezone(zone).date()),
        signature=texts("diploma-signature"),
        stamp=texts("diploma-stamp"),
    )
