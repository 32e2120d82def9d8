"""Edits that take used-up buttons off a sent message."""

from itertools import dropwhile, takewhile
from typing import Any

import discord
from discord import ui

from cogs.messages.layout import component_id, plain_view, without_button, without_buttons
from cogs.messages.text import small

Edit = dict[str, Any]


def can_be_edited(message: discord.Message) -> bool:
    """Nothing says that a V2 message keeps its pictures through an edit. The first release posted such."""
    if not message.flags.components_v2:
        return True
    parts = ui.LayoutView.from_message(message).walk_children()
    return not any(isinstance(part, ui.MediaGallery | ui.Thumbnail) for part in parts)


def as_answered(message: discord.Message, *, keep_card: bool = True) -> Edit | None:
    """A prompt cut down to its first line, in small print, and its card. None if nothing is to change."""
    if message.flags.components_v2:
        view = without_buttons(message) if can_be_edited(message) else None
        return {"view": view} if view else None
    controls = _buttons(message)
    # A judge's DM that now shows the card drawn is no prompt any more.
    if all(control.url or _is(control, "rehearse") for control in controls):
        return None
    first, *rest = message.content.split("\n")
    # A secret card has another mark, and goes: it must stand only where it can be withdrawn from.
    from_card_on = dropwhile(
        lambda line: not line.removeprefix("### ").startswith("🎭"), rest if keep_card else ()
    )
    lines = [
        small(first.removeprefix("-# ")),
        *takewhile(lambda line: not line.startswith("-# "), from_card_on),
    ]
    return {"content": "\n".join(lines), "view": plain_view([[link for link in controls if link.url]])}


def without(message: discord.Message, action: str) -> Edit:
    if message.flags.components_v2:
        return {"view": without_button(message, action)}
    return {"view": plain_view([[control for control in _buttons(message) if not _is(control, action)]])}


def _buttons(message: discord.Message) -> list[ui.Button[Any]]:
    return [item for item in ui.View.from_message(message).children if isinstance(item, ui.Button)]


def _is(control: ui.Button[Any], action: str) -> bool:
    return (control.custom_id or "").startswith(component_id(action, ""))
