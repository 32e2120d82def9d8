"""The ending: the diploma, its text twin, and the scenes of the replay."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from board_renderer.scene import Diploma, Quote, Scene
from bot.reports import recap
from bot.reports.history import past_activities
from bot.table.events import Event, Started, TookSeat
from bot.table.position import Position, walk
from bot.table.subjects import Ending, Victory, Watch
from cogs.messages.afterwards.honours import (
    answer_of_the_game,
    diploma_of,
    distinctions_of,
    most_laughed,
    named,
)
from cogs.messages.buttons import leaderboard_button, new_game_button, yearbook_button
from cogs.messages.context import RenderContext
from cogs.messages.layout import (
    Message,
    Style,
    Upload,
    button,
    classic,
    link_button,
    picture,
    row,
    say,
    watching,
)
from cogs.messages.notifications import notification, notification_for_all
from cogs.messages.play import board
from cogs.messages.series import series_lines
from cogs.messages.text import clip, link, plain, small


def ending_headline(render: RenderContext) -> str:
    end = render.table.ending
    assert end
    who = render.holders[end.winner] if end.winner else end.by
    kind = "won" if end.winner else "stopped" if end.by else "closed"
    return render.texts(f"news-{kind}", who=render.short_name(who) if who else "", game=render.title())


def ending(render: RenderContext, subject: Ending) -> Message:
    news, has_winner = ending_headline(render), render.table.position.winner is not None
    end = render.table.ending
    rest, at_the_win = watching(Watch.ERASURE), replace(render, now=subject.at)
    if subject.part == "diploma":
        return classic(_results(at_the_win, subject.laughs) + rest)
    if subject.whole:
        lines = series_lines(render, subject.series, with_remark=bool(end and end.reason == "won"))
        lines += [render.texts("ending-solo")] if render.table.is_solo and has_winner else []
        rest += say(*lines) if lines else Message()
        rest += _results(at_the_win, subject.laughs) if has_winner and subject.part == "both" else Message()
        rest += ending_buttons(render, in_dm=bool(subject.to))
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
    """The diploma, whose alt text says all that it does, and the runners-up in laughs, which it lacks."""
    texts, marks, activities = render.texts, recap.marks(render.events), past_activities(render.events)
    laughs = {post: count for post, count in laughs_at_the_win.items() if render.posts.exists(post)}
    diploma = diploma_of(
        render, recap.standings(render.table, marks), distinctions_of(render, marks, activities, laughs)
    )
    best = answer_of_the_game(render, activities, laughs)
    if best and (answer := render.posts.read(best.post)):
        words, count = (
            answer.text or texts("honour-unquotable"),
            texts("honour-laughs", count=laughs[best.post]),
        )
        diploma = replace(
            diploma, quote=Quote(texts("honour-answer"), words, *named(render, best.who), count)
        )
    message = picture(Upload("diploma.png", diploma, clip(_in_words(render, diploma), board.MAX_ALT_TEXT)))
    funniest = " · ".join(
        f"{render.short_name(who)} {count}" for who, count in most_laughed(activities, laughs)
    )
    return say(small(f"😂 {texts('honour-funniest')}: {funniest}")) + message if funniest else message


def _in_words(render: RenderContext, diploma: Diploma) -> str:
    rows = (
        render.texts("results-row", rank=entry.rank, who=entry.name, home=entry.home, average=entry.average)
        for entry in diploma.rows
    )
    honours = (f"{honour.title}: {honour.name}. {honour.detail}." for honour in diploma.honours)
    quoted = [f"{quote.title}, {quote.name}: “{quote.text}”"] if (quote := diploma.quote) else []
    return " ".join([render.texts("alt-diploma"), *rows, *honours, *quoted])


def ending_buttons(render: RenderContext, *, in_dm: bool = False) -> Message:
    """What there is to do after a game. A new one opens where it is tapped, so a DM offers none."""
    texts, table, game_id = render.texts, render.table, render.stored.id
    activities, has_winner = past_activities(render.events), table.position.winner is not None
    rematch = button(
        texts("button-rematch"), "rematch", game_id, style=Style.secondary if table.is_solo else Style.success
    )
    friends = button(texts("button-friends"), "friends", game_id, style=Style.success)
    onward = [] if in_dm else [friends, rematch] if table.is_solo else [rematch, leaderboard_button(texts)]
    # Reading the encore has its authors checked now, as the button makes it public.
    encores = [past for past in activities if past.encore and render.posts.read(past.extras[0].post)]
    back = [button(texts("button-encore"), "encore", game_id, style=Style.primary)] if encores else []
    back += [yearbook_button(render)] if has_winner or any(past.answers for past in activities) else []
    back += [button(texts("button-replay"), "replay", game_id)] if has_winner and not table.replayed else []
    return row(*onward) + row(*back) + watching(Watch.STATUS)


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
