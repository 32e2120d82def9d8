"""Forms. Their answers are read by id, so a form outlives the process that opened it."""

import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

import discord
from discord import app_commands, ui

from bot.client import calling_discord
from cogs.interaction.context import InteractionContext
from cogs.messages.layout import Item

_TEXT, _PICTURE, _DESCRIPTION, _LINE = "text", "picture", "description", "line"


def text_field(label: str, limit: int, *, required: bool = True, filled: str | None = None) -> Item:
    style = discord.TextStyle.paragraph
    return ui.Label(
        text=label,
        component=ui.TextInput(
            custom_id=_TEXT, style=style, max_length=limit, required=required, default=filled or None
        ),
    )


def line_fields(labels: Sequence[str], limit: int, filled: Sequence[str]) -> list[Item]:
    """A form's optional fields of one line, which `submitted_lines` reads."""
    return [
        ui.Label(
            text=label,
            component=ui.TextInput(
                custom_id=f"{_LINE}{n}",
                style=discord.TextStyle.paragraph,
                max_length=limit,
                required=False,
                default=text,
            ),
        )
        for n, (label, text) in enumerate(zip_longest(labels, filled))
    ]


def picture_field(label: str, about: str | None = None) -> Item:
    return ui.Label(
        text=label, description=about, component=ui.FileUpload(custom_id=_PICTURE, required=False)
    )


def description_field(label: str, about: str, limit: int, filled: str | None) -> Item:
    field: Item = ui.TextInput(
        custom_id=_DESCRIPTION, max_length=limit, required=False, default=filled or None
    )
    return ui.Label(text=label, description=about, component=field)


async def open_form(ctx: InteractionContext, custom_id: str, title: str, *items: Item) -> None:
    """Show a form. Its id gets a mark of its content, since a phone caches forms by their ids."""
    form = ui.Modal(title=title, custom_id=custom_id)
    for item in items:
        form.add_item(item)
    form.custom_id += f":~{zlib.crc32(repr(form.to_dict()).encode(errors='replace')):08x}"
    # Nothing waits on it, so discord.py need not keep it.
    form.stop()
    with calling_discord():
        await ctx.interaction.response.send_modal(form)


def without_content_mark(custom_id: str) -> str:
    return re.sub(r":~[0-9a-f]{8}$", "", custom_id)


def submitted_text(ctx: InteractionContext) -> str:
    ctx.typed = next((field.get("value") or "" for field in _fields(ctx, _TEXT)), "").strip()
    return ctx.typed


def submitted_description(ctx: InteractionContext) -> str:
    return next((field.get("value") or "" for field in _fields(ctx, _DESCRIPTION)), "").strip()


def submitted_lines(ctx: InteractionContext) -> list[str]:
    """The fields of `line_fields` that were filled in, each on one line."""
    lines = [line for field in _fields(ctx, _LINE) if (line := " ".join((field.get("value") or "").split()))]
    ctx.typed = "\n".join(lines)
    return lines


def submitted_file(ctx: InteractionContext) -> dict[str, Any] | None:
    """The attachment as Discord describes it."""
    data: Any = ctx.interaction.data
    chosen = (file for field in _fields(ctx, _PICTURE) for file in field.get("values") or ())
    return next((data["resolved"]["attachments"][str(file)] for file in chosen), None)


async def download(ctx: InteractionContext, file: dict[str, Any]) -> bytes:
    """Download a form's file. It is passed off as a command's option, since only those become attachments."""
    data: Any = ctx.interaction.data
    option: Any = {
        "name": "file",
        "type": discord.AppCommandOptionType.attachment.value,
        "value": str(file["id"]),
    }
    attachment: discord.Attachment = app_commands.Namespace(ctx.interaction, data["resolved"], [option]).file
    with calling_discord():
        return await attachment.read()


def _fields(ctx: InteractionContext, custom_id: str) -> Iterator[dict[str, Any]]:
    data: Any = ctx.interaction.data
    fields = (label.get("component", {}) for label in data["components"])
    return (field for field in fields if field.get("custom_id", "").startswith(custom_id))
