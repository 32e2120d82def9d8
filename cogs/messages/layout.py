"""Messages as Components V2: their parts, their ids, and fitting them into Discord's limits."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import discord
from discord import ui

from board_renderer.scene import Diploma, Scene
from cogs.messages.text import size

MAX_TEXT, MAX_COMPONENTS, MAX_FILES = 4000, 40, 10
_LONGEST_ID = 2**64
ID_PREFIX = "spasmager"
# Components numbered from here go when the prompt is answered.
_WHILE_WAITING = 1000
_COMMAND = re.compile(r"`/(spasmager [a-z ]+)`")

Item = ui.Item[Any]
Style = discord.ButtonStyle


@dataclass(frozen=True)
class Upload:
    """A file's bytes, or a picture that is drawn when it is sent."""

    name: str
    content: bytes | Scene | Diploma

    @property
    def url(self) -> str:
        return f"attachment://{self.name}"


@dataclass
class Message:
    items: list[Item] = field(default_factory=list)
    uploads: list[Upload] = field(default_factory=list)
    ping: int | None = None
    silent: bool = False
    # The prompt whose buttons it carries, and the performances that it shows.
    prompt: int | None = None
    posts: tuple[int, ...] = ()

    def __add__(self, other: "Message") -> "Message":
        return Message(
            self.items + other.items,
            self.uploads + other.uploads,
            other.ping or self.ping,
            other.silent or self.silent,
            self.prompt if other.prompt is None else other.prompt,
            self.posts + other.posts,
        )

    def fits(self) -> bool:
        parts = list(_walk(self.items))
        text = with_command_links(
            "".join(part.content for part in parts if isinstance(part, ui.TextDisplay)), _LONGEST_ID
        )
        return size(text) <= MAX_TEXT and len(parts) <= MAX_COMPONENTS and len(self.uploads) <= MAX_FILES

    def view(self, group_id: int | None) -> ui.LayoutView:
        numbers = count(_WHILE_WAITING)
        for part in _walk(self.items):
            if part.id is not None:
                part.id = next(numbers)
            if isinstance(part, ui.TextDisplay):
                part.content = with_command_links(part.content, group_id)
        return _view(self.items)


def with_command_links(text: str, group_id: int | None) -> str:
    """With the command group's id, a command named in the text becomes tappable."""
    return _COMMAND.sub(rf"</\1:{group_id}>", text) if group_id else text


def say(*lines: str) -> Message:
    return Message([ui.TextDisplay("\n".join(lines))])


def while_waiting(*lines: str) -> Message:
    """Text that goes with the buttons, such as a deadline."""
    return Message([ui.TextDisplay("\n".join(lines), id=_WHILE_WAITING)])


def card(*lines: str, colour: int) -> Message:
    return Message([ui.Container(ui.TextDisplay("\n".join(lines)), accent_colour=colour)])


def picture(upload: Upload, description: str) -> Message:
    return Message([ui.MediaGallery(discord.MediaGalleryItem(upload.url, description=description))], [upload])


def with_thumbnail(text: str, upload: Upload, description: str) -> Message:
    return Message([ui.Section(text, accessory=ui.Thumbnail(upload.url, description=description))], [upload])


def row(*controls: Item) -> Message:
    return Message([ui.ActionRow(*controls)] if controls else [])


def component_id(action: str, *arguments: object) -> str:
    """Ids lie in channels for days, so they are a stored format."""
    return ":".join((ID_PREFIX, action, *map(str, arguments)))


def button(label: str, action: str, *arguments: object, style: Style = Style.secondary) -> Item:
    return ui.Button(label=label, custom_id=component_id(action, *arguments), style=style)


def link_button(label: str, url: str) -> Item:
    return ui.Button(label=label, url=url)


def pack(parts: Sequence[Message]) -> list[Message]:
    """Join parts, in order, into as few messages as hold them."""
    messages: list[Message] = []
    for part in parts:
        if messages and (messages[-1] + part).fits():
            messages[-1] += part
        elif part.items:
            messages.append(part)
    return messages


def without_buttons(message: discord.Message) -> ui.LayoutView | None:
    """A sent message as it should look once answered, or None if it does already."""
    items = ui.LayoutView.from_message(message).children
    kept = [item for item in items if not isinstance(item, ui.ActionRow) and (item.id or 0) < _WHILE_WAITING]
    return None if len(kept) == len(items) else _view(kept or [ui.TextDisplay("✔️")])


def without_button(message: discord.Message, action: str) -> ui.LayoutView:
    view = _view(ui.LayoutView.from_message(message).children)
    for controls in view.children:
        if isinstance(controls, ui.ActionRow):
            for control in controls.children:
                if str(getattr(control, "custom_id", "")).startswith(component_id(action, "")):
                    controls.remove_item(control)
    return view


def _view(items: Sequence[Item]) -> ui.LayoutView:
    view = ui.LayoutView(timeout=None)
    for item in items:
        view.add_item(item)
    # Taps are routed by id, so discord.py need not keep the view.
    view.stop()
    return view


def _walk(items: Sequence[Item]) -> Iterator[Item]:
    for item in items:
        yield item
        if isinstance(item, ui.Container | ui.Section | ui.ActionRow):
            yield from item.walk_children()
