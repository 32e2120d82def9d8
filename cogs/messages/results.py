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
from cogs.messages.context import GOLD, RenderContext
from cogs.messages.honours import diploma_of, distinctions_of, format_average, named
from cogs.messages.layout import (
    Message,
    Style,
    Upload,
    button,
    card,
    classic,
    link_button,
    picture,
    row,
    say,
)
from cogs.messages.looking_back import answer_lines, answers_by_laughs
from cogs.messages.notifications import notifications_for
from cogs.messages.text import clip, link, plain, small


def posts_for_results(events: Sequence[Event]) -> list[int]:
    return [post for activity in past_activities(events) for _, post in activity.answers]


def posts_quotable(render: RenderContext, events: Sequence[Event]) -> list[int]:
    """The ending counts every answer's laughs, but quotes only an answer that has some, and cards."""
    cards = secret_posts(activity.card for activity in past_activities(events))
    return [number for number, post in render.posts.items() if post.laughs or number in cards]


def ending(render: RenderContext, events: Sequence[Event]) -> list[Message]:
    """Everyone at the table is told, once."""
    table, rest = render.table, Message()
    if table.ending and table.ending.winner:
        rest = results(render, events)
    elif posts_for_results(events):
        rest = row(button(render.texts("button-yearbook"), "yearbook", render.stored.id))
    acted = table.ending.by if table.ending else None
    return notifications_for(
        render, (seat.holder for seat in table.humans if seat.holder != acted), ending_headline(render), rest
    )


def ending_headline(render: RenderContext) -> str:
    end = render.table.ending
    assert end
    who = render.holders[end.winner] if end.winner else end.by
    kind = "won" if end.winner else "stopped" if end.by else "closed"
    return render.texts(f"news-{kind}", who=render.short_name(who) if who else "", game=render.title())


def announcement(render: RenderContext) -> Message:
    """For the rest of the server. It quotes nobody, so that nothing in it can need withdrawing."""
    everyone = ", ".join(map(render.name, dict.fromkeys([*render.holders.values(), *render.table.former])))
    text = render.texts(
        "announcement", who=render.player(render.table.position.winner or ""), players=plain(everyone, 300)
    )
    return classic(say(text) + row(link_button(render.texts("button-see-game"), where_it_ended(render))))


def where_it_ended(render: RenderContext) -> str:
    return link(render.stored.guild_id, render.stored.home_channel_id, render.stored.results_message_id)


def results(render: RenderContext, events: Sequence[Event], *, in_dm: bool = False) -> Message:
    texts, marks, activities = render.texts, recap.marks(events), past_activities(events)
    standings, distinctions = recap.standings(render.table, marks), distinctions_of(render, marks, activities)
    lines = [texts("results-title")]
    for standing in standings:
        who, average = render.person(standing.seat.holder), format_average(texts, standing.average)
        lines.append(texts("results-row", rank=standing.rank, who=who, home=standing.home, average=average))
    for distinction in distinctions:
        see = f" {texts('results-see', link=distinction.link)}" if distinction.link else ""
        people = " & ".join(map(render.person, distinction.people))
        lines += [f"{distinction.title}: {people}", small(plain(distinction.detail, 200) + see)]
    diploma, quoted = diploma_of(render, standings, distinctions), Message()
    if laughed := [
        answer for answer in answers_by_laughs(render, activities) if render.posts[answer[2]].laughs
    ]:
        activity, author, number = laughed[0]
        post, asked = render.posts[number], render.activity(activity.card, activity.colour)
        quoted = card(
            f"### {texts('honour-answer')}",
            small(f"🎭 {plain(asked, 300)}"),
            answer_lines(render, author, number, 2000),
            colour=GOLD,
        )
        colour, name, colour_name = named(render, author)
        laughs = texts("honour-laughs", count=post.laughs)
        diploma = replace(
            diploma,
            quote=Quote(
                texts("honour-answer"),
                post.text or texts("honour-unquotable"),
                colour,
                name,
                colour_name,
                laughs,
            ),
        )
    ranking = ", ".join(f"{entry.rank}. {entry.name} ({entry.average})" for entry in diploma.rows)
    message = picture(
        Upload("diploma.png", diploma), clip(texts("alt-diploma", ranking=ranking), board.MAX_ALT_TEXT)
    )
    return replace(
        message + card(*lines, colour=GOLD) + quoted + ending_buttons(render, in_dm=in_dm),
        is_results=not in_dm,
    )


def ending_buttons(render: RenderContext, *, in_dm: bool = False) -> Message:
    """A rematch opens where it is tapped, so a DM has none."""
    texts, game_id = render.texts, render.stored.id
    return row(
        *([] if in_dm else [button(texts("button-rematch"), "rematch", game_id, style=Style.success)]),
        button(texts("button-yearbook"), "yearbook", game_id),
        button(texts("button-replay"), "replay", game_id),
    )


def replay_scenes(render: RenderContext, events: Sequence[Event]) -> list[Scene]:
    scenes = []
    for event, position, ends_turn in walk(Position({}), events):
        if isinstance(event, Started):
            render = replace(render, holders=event.seats)
        elif isinstance(event, TookSeat):
            render = replace(render, holders={**render.holders, event.colour: event.who})
        if ends_turn or isinstance(event, Started) or position.winner:
            scenes.append(board.scene(render, position))
    return scenes
