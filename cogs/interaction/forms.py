"""Forms. Their answers are read by id, so a form outlives the process that opened it."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

import discord
from discord import app_commands, ui

from bot.client import calling_discord
from cogs.interaction.context import Call
from cogs.messages.layout import Item

_TEXT, _PICTURE, _LINE = "text", "picture", "line"


def text_field(label: str, limit: int, *, required: bool = True, filled: str | None = None) -> Item:
    style = discord.TextStyle.paragraph
    return ui.Label(
        text=label,
        component=ui.TextInput(
            custom_id=_TEXT, style=style, max_length=limit, required=required, default=filled or None
        ),
    )


def line_fields(labels: Sequence[str], limit: int, filled: Sequence[str]) -> list[Item]:
    """Optional fields, for `submitted_lines`."""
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


def picture_field(label: str) -> Item:
    return ui.Label(text=label, component=ui.FileUpload(custom_id=_PICTURE, required=False))


async def open_form(call: Call, custom_id: str, title: str, *items: Item) -> None:
    form = ui.Modal(title=title, custom_id=custom_id)
    for item in items:
        form.add_item(item)
    # Nothing waits on it, so discord.py need not keep it.
    form.stop()
    with calling_discord():
        await call.interaction.response.send_modal(form)


def submitted_text(call: Call) -> str:
    call.typed = next((field.get("value") or "" for field in _fields(call, _TEXT)), "").strip()
    return call.typed


def submitted_lines(call: Call) -> list[str]:
    """Those that were filled in, each on one line."""
    lines = [line for field in _fields(call, _LINE) if (line := " ".join((field.get("value") or "").split()))]
    call.typed = "\n".join(lines)
    return lines


def submitted_file(call: Call) -> dict[str, Any] | None:
    """The attachment as Discord describes it."""
    data: Any = call.interaction.data
    chosen = (file for field in _fields(call, _PICTURE) for file in field.get("values") or ())
    return next((data["resolved"]["attachments"][str(file)] for file in chosen), None)


async def download(call: Call, file: dict[str, Any]) -> bytes:
    """discord.py makes attachments only of a live form or of a command's options, so it is given as one."""
    data: Any = call.interaction.data
    option: Any = {
        "name": "file",
        "type": discord.AppCommandOptionType.attachment.value,
        "value": str(file["id"]),
    }
    attachment: discord.Attachment = app_commands.Namespace(call.interaction, data["resolved"], [option]).file
    with calling_discord():
        return await attachment.read()


def _fields(call: Call, custom_id: str) -> Iterator[dict[str, Any]]:
    data: Any = call.interaction.data
    fields = (label.get("component", {}) for label in data["components"])
    return (field for field in fields if field.get("custom_id", "").startswith(custom_id))
