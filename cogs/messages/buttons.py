"""The buttons that stand on more than one kind of message."""

from collections.abc import Collection, Sequence

from bot.i18n import Texts
from bot.table.timekeeping import can_take_more_time
from cogs.messages.context import RenderContext
from cogs.messages.layout import Item, Style, button, link_button
from cogs.messages.text import clip

_NAME_ON_A_BUTTON = 14


def menu_button(render: RenderContext) -> Item:
    return button(render.texts("button-menu"), "menu", render.stored.id)


def to_the_game(render: RenderContext) -> Item:
    return link_button(render.texts("button-to-game"), render.link)


def new_game_button(texts: Texts, label: str = "button-new") -> Item:
    return button(texts(label), "new", "game", style=Style.success)


def follow_button(render: RenderContext) -> Item:
    return button(render.texts("button-follow"), "follow", render.stored.id)


def unfollow_button(render: RenderContext) -> Item:
    return button(render.texts("button-unfollow"), "unfollow", render.stored.id)


def yearbook_button(render: RenderContext) -> Item:
    return button(render.texts("button-yearbook"), "yearbook", render.stored.id)


def leaderboard_button(texts: Texts) -> Item:
    return button(texts("button-leaderboard"), "leaderboard", "month")


def next_step_button(render: RenderContext) -> Item:
    """It leads to whatever is next when it is tapped, so its message need not be kept up to date."""
    return button(render.texts("button-next-step"), "next", render.stored.id, style=Style.primary)


def rehearse_button(render: RenderContext) -> Item:
    return button(render.texts("button-rehearse"), "rehearse", render.stored.id, style=Style.primary)


def back_button(render: RenderContext) -> Item:
    return button(render.texts("button-back"), "back", render.stored.id, style=Style.success)


def resume_button(render: RenderContext) -> Item:
    return button(render.texts("button-resume"), "resume", render.stored.id, style=Style.primary)


def go_on_button(render: RenderContext) -> Item:
    seat = render.table.waiting_for
    assert seat
    label = render.texts("button-go-on", who=clip(render.name(seat.holder), _NAME_ON_A_BUTTON))
    return button(label, "without", render.stored.id, render.table.prompt)


def laugh_button(render: RenderContext, post: int) -> Item:
    """The button under an answer, with its count from one up."""
    return button(f"😂 {render.posts.laughs(post) or ''}".strip(), "laugh", render.stored.id, post)


def laugh_at_buttons(
    render: RenderContext, posts: Sequence[int], laughed: Collection[int] = (), *, with_counts: bool = False
) -> list[Item]:
    """The buttons for several answers in one message, told apart by name, or else by their first words."""
    answers = {post: answer for post in posts if (answer := render.posts.read(post))}
    authors, buttons = [answer.author for answer in answers.values()], []
    for post, answer in answers.items():
        by_words = authors.count(answer.author) > 1 and answer.text
        name = clip(
            " ".join(answer.text.split()) if by_words else render.name(answer.author), _NAME_ON_A_BUTTON
        )
        mark = render.posts.laughs(post) if with_counts else "✓" * (post in laughed)
        style = Style.success if post in laughed else Style.secondary
        buttons.append(
            button(f"😂 {name} {mark or ''}".strip(), "laugh", render.stored.id, post, style=style)
        )
    return buttons


def metoo_button(render: RenderContext) -> list[Item]:
    """Me too, under the card that is open, with how many answers wait for its grade."""
    if not (activity := render.table.open_activity):
        return []
    label = render.texts("button-metoo", count=len(activity.extras))
    return [button(label, "metoo", render.stored.id, activity.number)]


def answer_too_button(render: RenderContext, activity: int) -> Item:
    """Me too, for one person who has not answered this card. It has no count to keep up to date."""
    return button(
        render.texts("button-metoo", count=0), "metoo", render.stored.id, activity, style=Style.primary
    )


def more_time_button(render: RenderContext) -> list[Item]:
    label, here = render.texts("button-more-time"), (render.stored.id, render.table.prompt)
    return [button(label, "moretime", *here)] if can_take_more_time(render.table) else []


def hand_button(render: RenderContext) -> Item:
    return button(
        render.texts("button-hand"), "hand", render.stored.id, render.table.prompt, style=Style.primary
    )


def judges_buttons(render: RenderContext) -> list[Item]:
    """What the thread offers a judge who has also been sent a DM: live or alone, all that they need."""
    table = render.table
    is_watching = table.waiting_for and (table.setup.pace == "live" or table.is_solo)
    return [hand_button(render), *more_time_button(render)] if is_watching else []
