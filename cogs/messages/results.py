"""The ending: the diploma, its text twin, and the scenes of the replay."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from board_renderer.scene import Diploma, DiplomaRow, Honour, Scene
from bot.i18n import Words
from bot.table import recap
from bot.table.events import Event, Started, TookSeat
from bot.table.position import Position, walk
from cogs.messages import board
from cogs.messages.layout import Message, Style, Upload, button, picture, row, say
from cogs.messages.text import clip, plain, small
from cogs.messages.voice import Voice


@dataclass(frozen=True)
class _Distinction:
    title: str
    who: int
    detail: str
    link: str | None = None


def posts_for_results(events: Sequence[Event]) -> list[int]:
    best = recap.best_performance(recap.marks(events))
    return [best.performance.post] if best else []


def format_average(words: Words, average: float | None) -> str:
    return "–" if average is None else words("average", value=round(average, 1))


def results(voice: Voice, events: Sequence[Event]) -> Message:
    words, marks = voice.words, recap.marks(events)
    standings, distinctions = recap.standings(voice.table, marks), _distinctions(voice, marks)
    lines = [words("results-title")]
    for standing in standings:
        who, average = voice.person(standing.seat.holder), format_average(words, standing.average)
        lines.append(words("results-row", rank=standing.rank, who=who, home=standing.home, average=average))
    for distinction in distinctions:
        see = f" {words('results-see', link=distinction.link)}" if distinction.link else ""
        lines += [
            f"{distinction.title}: {voice.person(distinction.who)}",
            small(plain(distinction.detail, 400) + see),
        ]
    diploma = _diploma(voice, standings, distinctions)
    ranking = ", ".join(f"{entry.rank}. {entry.name} ({entry.average})" for entry in diploma.rows)
    message = picture(
        Upload("diploma.png", diploma), clip(words("alt-diploma", ranking=ranking), board.MAX_ALT_TEXT)
    )
    rematch = button(words("button-rematch"), "rematch", voice.record.id, style=Style.success)
    return message + say(*lines) + row(rematch, button(words("button-replay"), "replay", voice.record.id))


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


def _distinctions(voice: Voice, marks: Sequence[recap.Mark]) -> list[_Distinction]:
    words, found = voice.words, []
    if judges := recap.judges_by_kindness(marks):
        ends = (
            {"harshest": judges[0], "kindest": judges[-1]}
            if judges[0][1] < judges[-1][1]
            else {"even": judges[0]}
        )
        for kind, (who, average) in ends.items():
            detail = words("honour-judge", average=format_average(words, average))
            found.append(_Distinction(words(f"honour-{kind}"), who, detail))
    if best := recap.best_performance(marks):
        performance = best.performance
        detail = words("honour-performance", grade=best.grade, card=voice.cards.texts[performance.card])
        found.append(
            _Distinction(words("honour-best"), performance.who, detail, voice.post_link(performance.post))
        )
    return found


def _diploma(
    voice: Voice, standings: Sequence[recap.Standing], distinctions: Sequence[_Distinction]
) -> Diploma:
    words = voice.words
    colours = {**voice.table.former, **{who: colour for colour, who in voice.holders.items()}}

    def named(who: int) -> tuple[str, str, str]:
        return colours[who], voice.name(who), voice.colour(colours[who]).capitalize()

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
                entry.rank, *named(entry.seat.holder), entry.home, format_average(words, entry.average)
            )
            for entry in standings
        ),
        honours=tuple(
            Honour(entry.title, *named(entry.who), clip(entry.detail, 200)) for entry in distinctions
        ),
        date=words("diploma-date", date=voice.now.date()),
        signature=words("diploma-signature"),
        stamp=words("diploma-stamp"),
    )
