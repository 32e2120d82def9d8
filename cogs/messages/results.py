"""The ending: the diploma, its text twin, and the scenes of the replay."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import floor
from zoneinfo import ZoneInfo

from board_renderer.scene import Diploma, DiplomaRow, Honour, Quote, Scene
from bot.i18n import Words
from bot.table import recap
from bot.table.events import Event, Started, TookSeat
from bot.table.history import PastActivity, past_activities
from bot.table.position import Position, walk
from bot.table.preferences import language_defaults
from cogs.messages import board
from cogs.messages.calling import calling_all
from cogs.messages.layout import (
    Message,
    Style,
    Upload,
    button,
    card,
    link_button,
    ordinary,
    picture,
    row,
    say,
)
from cogs.messages.looking_back import answer_lines, answers_by_laughs
from cogs.messages.text import clip, link, plain, small
from cogs.messages.voice import GOLD, Voice

_SHARED_BY_AT_MOST = 3


@dataclass(frozen=True)
class _Distinction:
    title: str
    people: Sequence[int]
    detail: str
    link: str | None = None


def posts_for_results(events: Sequence[Event]) -> list[int]:
    return [post for activity in past_activities(events) for _, post in activity.answers]


def format_average(words: Words, average: float | None) -> str:
    """Halves round up."""
    return "–" if average is None else words("average", value=floor(round(average * 10, 6) + 0.5) / 10)


def ending(voice: Voice, events: Sequence[Event]) -> list[Message]:
    """Everyone at the table is told, once."""
    table, rest = voice.table, Message()
    if table.ending and table.ending.winner:
        rest = results(voice, events)
    elif posts_for_results(events):
        rest = row(button(voice.words("button-yearbook"), "yearbook", voice.record.id))
    acted = table.ending.by if table.ending else None
    return calling_all(
        voice, (seat.holder for seat in table.humans if seat.holder != acted), ending_headline(voice), rest
    )


def ending_headline(voice: Voice) -> str:
    end = voice.table.ending
    assert end
    who = voice.holders[end.winner] if end.winner else end.by
    kind = "won" if end.winner else "stopped" if end.by else "closed"
    return voice.words(f"news-{kind}", who=voice.short_name(who) if who else "", game=voice.title())


def announcement(voice: Voice) -> Message:
    """For the rest of the server. It quotes nobody, so that nothing in it can need withdrawing."""
    everyone = ", ".join(map(voice.name, dict.fromkeys([*voice.holders.values(), *voice.table.former])))
    text = voice.words(
        "announcement", who=voice.player(voice.table.position.winner or ""), players=plain(everyone, 300)
    )
    return ordinary(say(text) + row(link_button(voice.words("button-see-game"), where_it_ended(voice))))


def where_it_ended(voice: Voice) -> str:
    return link(voice.record.guild_id, voice.record.home_channel_id, voice.record.results_message_id)


def results(voice: Voice, events: Sequence[Event], *, in_dm: bool = False) -> Message:
    words, marks, activities = voice.words, recap.marks(events), past_activities(events)
    standings, distinctions = recap.standings(voice.table, marks), _distinctions(voice, marks, activities)
    lines = [words("results-title")]
    for standing in standings:
        who, average = voice.person(standing.seat.holder), format_average(words, standing.average)
        lines.append(words("results-row", rank=standing.rank, who=who, home=standing.home, average=average))
    for distinction in distinctions:
        see = f" {words('results-see', link=distinction.link)}" if distinction.link else ""
        people = " & ".join(map(voice.person, distinction.people))
        lines += [f"{distinction.title}: {people}", small(plain(distinction.detail, 200) + see)]
    diploma, quoted = _diploma(voice, standings, distinctions), Message()
    if laughed := [
        answer for answer in answers_by_laughs(voice, activities) if voice.posts[answer[2]].laughs
    ]:
        activity, author, number = laughed[0]
        post, asked = voice.posts[number], voice.activity(activity.card, activity.colour)
        quoted = card(
            f"### {words('honour-answer')}",
            small(f"🎭 {plain(asked, 300)}"),
            answer_lines(voice, author, number, 2000),
            colour=GOLD,
        )
        colour, name, colour_name = _named(voice, author)
        laughs = words("honour-laughs", count=post.laughs)
        diploma = replace(
            diploma,
            quote=Quote(
                words("honour-answer"),
                post.text or words("honour-unquotable"),
                colour,
                name,
                colour_name,
                laughs,
            ),
        )
    ranking = ", ".join(f"{entry.rank}. {entry.name} ({entry.average})" for entry in diploma.rows)
    message = picture(
        Upload("diploma.png", diploma), clip(words("alt-diploma", ranking=ranking), board.MAX_ALT_TEXT)
    )
    return replace(
        message + card(*lines, colour=GOLD) + quoted + ending_buttons(voice, in_dm=in_dm),
        is_results=not in_dm,
    )


def ending_buttons(voice: Voice, *, in_dm: bool = False) -> Message:
    """A rematch opens where it is tapped, so a DM has none."""
    words, game_id = voice.words, voice.record.id
    return row(
        *([] if in_dm else [button(words("button-rematch"), "rematch", game_id, style=Style.success)]),
        button(words("button-yearbook"), "yearbook", game_id),
        button(words("button-replay"), "replay", game_id),
    )


def replay_scenes(voice: Voice, events: Sequence[Event]) -> list[Scene]:
    scenes = []
    for event, position, ends_turn in walk(Position({}), events):
        if isinstance(event, Started):
            voice = replace(voice, holders=event.seats)
        elif isinstance(event, TookSeat):
            voice = replace(voice, holders={**voice.holders, event.colour: event.who})
        if ends_turn or isinstance(event, Started) or position.winner:
            scenes.append(board.scene(voice, position))
    return scenes


def _distinctions(
    voice: Voice, marks: Sequence[recap.Mark], activities: Sequence[PastActivity]
) -> list[_Distinction]:
    words, found = voice.words, []
    if top := recap.top_of_the_class(marks):
        detail = words("honour-average", average=format_average(words, top[0][1]))
        found.append(_Distinction(words("honour-top"), [who for who, _ in top], detail))
    laughs: Counter[int] = Counter()
    for who, post in (answer for activity in activities for answer in activity.answers):
        laughs[who] += voice.posts[post].laughs if post in voice.posts else 0
    if most := max(laughs.values(), default=0):
        funniest = [who for who in laughs if laughs[who] == most][:_SHARED_BY_AT_MOST]
        found.append(_Distinction(words("honour-funniest"), funniest, words("honour-laughs", count=most)))
    elif best := recap.best_performance(marks):
        # With no laughs to go by, the grades pick the performance to remember.
        [past] = (activity for activity in activities if activity.performance == best.performance)
        detail = words("honour-performance", grade=best.grade, card=voice.activity(past.card, past.colour))
        found.append(
            _Distinction(
                words("honour-best"), [best.performance.who], detail, voice.post_link(best.performance.post)
            )
        )
    if judges := recap.judges_by_choice(marks, {card.id: card.grade for card in voice.cards.grades}):
        for kind, (who, lean), sign in (("harshest", judges[0], -1), ("kindest", judges[-1], 1)):
            if round(lean * sign, 1) > 0:
                detail = words(f"honour-{kind}-detail", by=format_average(words, abs(lean)))
                found.append(_Distinction(words(f"honour-{kind}"), [who], detail))
    return found


def _named(voice: Voice, who: int) -> tuple[str, str, str]:
    """An onlooker has no colour."""
    colour = {**voice.table.former, **{holder: colour for colour, holder in voice.holders.items()}}.get(
        who, ""
    )
    return colour, voice.name(who), voice.colour(colour).capitalize() if colour else ""


def _honour(voice: Voice, distinction: _Distinction) -> Honour:
    colour, _, colour_name = _named(voice, distinction.people[0])
    names = " & ".join(map(voice.name, distinction.people))
    return Honour(distinction.title, colour, names, colour_name, clip(distinction.detail, 200))


def _diploma(
    voice: Voice, standings: Sequence[recap.Standing], distinctions: Sequence[_Distinction]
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
                *_named(voice, entry.seat.holder),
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
