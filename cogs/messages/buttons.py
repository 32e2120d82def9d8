"""The buttons that stand on more than one kind of message."""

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


def laugh_at_button(render: RenderContext, post: int, author: int) -> Item:
    """The button for one of several answers, away from the thread. It has a name in place of a count."""
    return button(f"😂 {clip(render.name(author), _NAME_ON_A_BUTTON)}", "laugh", render.stored.id, post)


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
    """What the thread offers a judge who has also been sent a DM: in a live game, all that they need."""
    is_live = render.table.setup.pace == "live" and render.table.waiting_for
    return [hand_button(render), *more_time_button(render)] if is_live else []
