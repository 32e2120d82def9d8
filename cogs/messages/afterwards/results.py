"""The ending: the diploma, its text twin, and the scenes of the replay."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from board_renderer.scene import Quote, Scene
from bot.reports import recap
from bot.reports.history import past_activities
from bot.table.events import Event, Started, TookSeat
from bot.table.position import Position, walk
from bot.table.subjects import Ending, Victory, Watch
from cogs.messages.afterwards.honours import (
    answer_of_the_game,
    diploma_of,
    distinctions_of,
    format_average,
    named,
)
from cogs.messages.afterwards.looking_back import answer_lines
from cogs.messages.buttons import new_game_button, yearbook_button
from cogs.messages.context import GOLD, RenderContext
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
    watching,
)
from cogs.messages.notifications import notification, notification_for_all
from cogs.messages.play import board
from cogs.messages.text import clip, link, plain, small


def ending_headline(render: RenderContext) -> str:
    end = render.table.ending
    assert end
    who = render.holders[end.winner] if end.winner else end.by
    kind = "won" if end.winner else "stopped" if end.by else "closed"
    return render.texts(f"news-{kind}", who=render.short_name(who) if who else "", game=render.title())


def ending(render: RenderContext, subject: Ending) -> Message:
    news, has_winner = ending_headline(render), render.table.position.winner
    rest = watching(Watch.ERASURE)
    if subject.whole and has_winner:
        rest += _results(replace(render, now=subject.at), subject.laughs)
        rest += ending_buttons(render, in_dm=bool(subject.to))
    elif subject.whole:
        has_answers = any(activity.answers for activity in past_activities(render.events))
        rest += row(
            *([] if subject.to else [new_game_button(render.texts)]),
            *([yearbook_button(render)] if has_answers else []),
        )
    if subject.to:
        return notification(render, subject.to, news, rest)
    return notification_for_all(render, subject.mentions, news, rest)


def victory(render: RenderContext, subject: Victory) -> Message:
    """The result for the rest of the server. It quotes nobody."""
    everyone = ", ".join(map(render.name, dict.fromkeys([*render.holders.values(), *render.table.former])))
    winner = render.player(render.table.position.winner or "")
    text = render.texts("announcement", who=winner, players=plain(everyone, 300))
    where = link(render.stored.guild_id, render.stored.home_channel_id, subject.ending_id)
    see = row(new_game_button(render.texts), link_button(render.texts("button-see-game"), where))
    return classic(say(text) + see) + watching(Watch.ERASURE)


def _results(render: RenderContext, laughs_at_the_win: Mapping[int, int]) -> Message:
    texts, marks, activities = render.texts, recap.marks(render.events), past_activities(render.events)
    laughs = {post: count for post, count in laughs_at_the_win.items() if render.posts.exists(post)}
    standings = recap.standings(render.table, marks)
    distinctions = distinctions_of(render, marks, activities, laughs)
    lines = [texts("results-title")]
    for standing in standings:
        who, average = render.person(standing.seat.holder), format_average(texts, standing.average)
        lines.append(texts("results-row", rank=standing.rank, who=who, home=standing.home, average=average))
    for distinction in distinctions:
        see = f" {texts('results-see', link=distinction.link)}" if distinction.link else ""
        people = " & ".join(map(render.person, distinction.people))
        others = (
            texts("runner-up", who=render.short_name(who), count=count)
            for who, count in distinction.runners_up
        )
        details = " · ".join([plain(distinction.detail, 200) + see, *others])
        lines.append(small(f"{distinction.title}: {people} · {details}"))
    diploma, quoted = diploma_of(render, standings, distinctions), Message()
    best = answer_of_the_game(render, activities, laughs)
    if best and (answer := render.posts.read(best.post)):
        quoted = card(
            f"### {texts('honour-answer')}",
            f"🎭 {plain(render.activity(best.activity.card, best.activity.colour), 300)}",
            answer_lines(render, answer, laughs[best.post], 2000),
            colour=GOLD,
        )
        words, count = (
            answer.text or texts("honour-unquotable"),
            texts("honour-laughs", count=laughs[best.post]),
        )
        diploma = replace(
            diploma, quote=Quote(texts("honour-answer"), words, *named(render, best.who), count)
        )
    ranking = ", ".join(f"{entry.rank}. {entry.name} ({entry.average})" for entry in diploma.rows)
    description = clip(texts("alt-diploma", ranking=ranking), board.MAX_ALT_TEXT)
    return picture(Upload("diploma.png", diploma, description)) + card(*lines, colour=GOLD) + quoted


def ending_buttons(render: RenderContext, *, in_dm: bool = False) -> Message:
    """What there is to do after a win. A rematch opens where it is tapped, so a DM has none."""
    texts, game_id = render.texts, render.stored.id
    rematch = [] if in_dm else [button(texts("button-rematch"), "rematch", game_id, style=Style.success)]
    replay = [] if render.table.replayed else [button(texts("button-replay"), "replay", game_id)]
    return row(*rematch, yearbook_button(render), *replay) + watching(Watch.STATUS)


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
