"""Messages: their parts, their ids, and fitting them into Discord's limits.

A message goes out as Components V2 unless it is `ordinary`. Only an ordinary one has text for a
notification, and only an ordinary one keeps its pictures when it is edited.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

import discord
from discord import ui

from board_renderer.scene import Diploma, Scene
from bot.i18n import Texts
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
    description: str | None = None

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
    # Texts become `content`, pictures files and cards embeds, and Discord shows them in that order.
    classic: bool = False
    also_ping: tuple[int, ...] = ()
    # By participant: how many laughs it brings them up to.
    laughs_heard: Mapping[int, int] = field(default_factory=dict)
    is_results: bool = False
    # Sent in its place if Discord refuses its words: the same without, or apart from, what people wrote.
    if_refused: Sequence["Message"] = ()
    # Of a prompt in a channel: the posts whose words it repeats until it is answered.
    quotes: tuple[int, ...] = ()

    def __add__(self, other: "Message") -> "Message":
        return Message(
            self.items + other.items,
            self.uploads + other.uploads,
            other.ping or self.ping,
            other.silent or self.silent,
            self.prompt if other.prompt is None else other.prompt,
            self.posts + other.posts,
            self.classic or other.classic,
            self.also_ping + other.also_ping,
            {**self.laughs_heard, **other.laughs_heard},
            self.is_results or other.is_results,
            quotes=self.quotes + other.quotes,
        )

    @property
    def pinged(self) -> tuple[int, ...]:
        return (self.ping, *self.also_ping) if self.ping else self.also_ping

    def body(self, group_id: int | None) -> dict[str, Any]:
        """Arguments for discord.py to send it or edit a message into it, all but the files."""
        if not self.classic:
            return {"view": self.view(group_id)}
        embeds = [
            discord.Embed(description=_text_of(item.children, group_id), colour=item.accent_colour)
            for item in self.items
            if isinstance(item, ui.Container)
        ]
        rows = [item.children for item in self.items if isinstance(item, ui.ActionRow)]
        return {"content": _text_of(self.items, group_id), "embeds": embeds, "view": plain_view(rows)}

    def without_pictures(self) -> "Message":
        items: list[Item] = []
        for item in self.items:
            if isinstance(item, ui.Section) and isinstance(item.accessory, ui.Thumbnail):
                items += item.children
            elif not isinstance(item, ui.MediaGallery):
                items.append(item)
        return replace(self, items=items, uploads=[])

    def buttons_under(self, text: str) -> "Message":
        rows = [item for item in self.items if isinstance(item, ui.ActionRow)]
        return replace(self, items=[ui.TextDisplay(text), *rows], uploads=[])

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


def with_local_commands(message: Message, texts: Texts) -> Message:
    """For one reader, whose Discord shows the commands in their language. A link would show the English."""

    def translate(match: re.Match[str]) -> str:
        group, *path = match[1].split()
        names = (texts("-".join(("command", *path[:depth]))) for depth in range(1, len(path) + 1))
        local = " ".join((group, *names))
        return match[0] if local == match[1] else f"**/{local}**"

    for part in _walk(message.items):
        if isinstance(part, ui.TextDisplay):
            part.content = _COMMAND.sub(translate, part.content)
    return message


def say(*lines: str) -> Message:
    return Message([ui.TextDisplay("\n".join(lines))])


def while_waiting(*lines: str) -> Message:
    """Text that goes with the buttons, such as a deadline."""
    return Message([ui.TextDisplay("\n".join(lines), id=_WHILE_WAITING)])


def card(*lines: str, colour: int) -> Message:
    return Message([ui.Container(ui.TextDisplay("\n".join(lines)), accent_colour=colour)])


def picture(upload: Upload, description: str) -> Message:
    return gallery([replace(upload, description=description)])


def gallery(uploads: Sequence[Upload]) -> Message:
    """Several pictures are small, side by side."""
    shown = (discord.MediaGalleryItem(upload.url, description=upload.description) for upload in uploads)
    return Message([ui.MediaGallery(*shown)], list(uploads))


def with_button(text: str, control: Item) -> Message:
    return Message([ui.Section(text, accessory=control)])


def classic(message: Message) -> Message:
    return replace(message, classic=True)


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


def _text_of(items: Sequence[Item], group_id: int | None) -> str:
    texts = (item.content for item in items if isinstance(item, ui.TextDisplay))
    return with_command_links("\n".join(texts), group_id)


def without_buttons(message: discord.Message) -> ui.LayoutView | None:
    """A sent V2 message as it should look once answered, or None if it does already."""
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


def plain_view(rows: Sequence[Sequence[Item]]) -> ui.View:
    """The buttons of an ordinary message."""
    view = ui.View(timeout=None)
    for number, controls in enumerate(rows):
        for control in controls:
            control.row = number
            view.add_item(control)
    view.stop()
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
