"""The ending: the diploma, its text twin, and the scenes of the replay."""

from collections.abc import Sequence
from dataclasses import replace

from board_renderer.scene import Quote, Scene
from bot.reports import recap
from bot.reports.history import past_activities
from bot.table.events import Event, Started, TookSeat
from bot.table.position import Position, walk
from bot.table.secrets import secret_posts
from cogs.messages import board
from cogs.messages.context import GOLD, Voice
from cogs.messages.honours import diploma_of, distinctions_of, format_average, named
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
from cogs.messages.notifications import calling_all
from cogs.messages.text import clip, link, plain, small


def posts_for_results(events: Sequence[Event]) -> list[int]:
    return [post for activity in past_activities(events) for _, post in activity.answers]


def posts_quotable(voice: Voice, events: Sequence[Event]) -> list[int]:
    """The ending counts every answer's laughs, but quotes only an answer that has some, and cards."""
    cards = secret_posts(activity.card for activity in past_activities(events))
    return [number for number, post in voice.posts.items() if post.laughs or number in cards]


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
    standings, distinctions = recap.standings(voice.table, marks), distinctions_of(voice, marks, activities)
    lines = [words("results-title")]
    for standing in standings:
        who, average = voice.person(standing.seat.holder), format_average(words, standing.average)
        lines.append(words("results-row", rank=standing.rank, who=who, home=standing.home, average=average))
    for distinction in distinctions:
        see = f" {words('results-see', link=distinction.link)}" if distinction.link else ""
        people = " & ".join(map(voice.person, distinction.people))
        lines += [f"{distinction.title}: {people}", small(plain(distinction.detail, 200) + see)]
    diploma, quoted = diploma_of(voice, standings, distinctions), Message()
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
        colour, name, colour_name = named(voice, author)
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
