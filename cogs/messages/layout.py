"""Messages: their parts, their ids, and fitting them into Discord's limits.

A message goes out as Components V2 unless it is `classic`. Only a classic one has text for a
notification, and only a classic one keeps its pictures when it is edited.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from typing import Any

import discord
from discord import ui

from board_renderer.scene import Diploma, Scene
from bot.i18n import Texts
from bot.table.subjects import Watch
from cogs.messages.text import clip, plain, size, small

MAX_TEXT, MAX_COMPONENTS, MAX_FILES = 4000, 40, 10
_LONGEST_ID = 2**64
ID_PREFIX = "spasmager"
_MAX_CONTENT, _MAX_EMBED, _MAX_EMBEDS = 2000, 4096, 6000
# All that a reader sees of a component, or can tap.
_SEEN = ("type", "content", "label", "custom_id", "url", "style", "placeholder", "options", "accent_colour")
_COMMAND = re.compile(r"`/(spasmager [a-z ]+)`")

Item = ui.Item[Any]
Style = discord.ButtonStyle


@dataclass(frozen=True)
class AnswerPicture:
    """Stands for the picture of a post, which is loaded only when its message goes out."""

    post: int


@dataclass(frozen=True)
class Upload:
    """A file's bytes, or a picture that is drawn or loaded when it is sent."""

    name: str
    content: bytes | Scene | Diploma | AnswerPicture
    description: str | None = None

    @property
    def url(self) -> str:
        return f"attachment://{self.name}"

    @property
    def fingerprint(self) -> str:
        """Changes when the file must be replaced. A board or an answer's picture never must."""
        return f"{self.name} {_digest(self.content)}" if isinstance(self.content, Diploma) else self.name


@dataclass
class Message:
    items: list[Item] = field(default_factory=list)
    uploads: list[Upload] = field(default_factory=list)
    # The users whom its mentions notify.
    pings: tuple[int, ...] = ()
    silent: bool = False
    # Texts become `content`, pictures files and cards embeds, and Discord shows them in that order.
    classic: bool = False
    # By participant: how many new laughs it tells them of.
    new_laughs: Mapping[int, int] = field(default_factory=dict)
    watches: Watch = Watch.NOTHING
    # It only says that something is over: right for a message that was sent, but no news by itself.
    is_leftover: bool = False

    def __add__(self, other: "Message") -> "Message":
        return Message(
            self.items + other.items,
            self.uploads + other.uploads,
            self.pings + other.pings,
            self.silent or other.silent,
            self.classic or other.classic,
            {**self.new_laughs, **other.new_laughs},
            max(self.watches, other.watches),
            self.is_leftover or other.is_leftover,
        )

    @property
    def fingerprint(self) -> str:
        """Changes when anything but its files does."""
        return _digest([[getattr(part, name, None) for name in _SEEN] for part in _walk(self.items)])

    def body(self, group_id: int | None) -> dict[str, Any]:
        """Arguments for discord.py to send it or edit a message into it, all but the files."""
        if not self.classic:
            for part in _walk(self.items):
                if isinstance(part, ui.TextDisplay):
                    part.content = with_command_links(part.content, group_id)
            return {"view": _view(self.items)}
        content = _text_of([item for item in self.items if isinstance(item, ui.TextDisplay)], group_id)
        cards = [item for item in self.items if isinstance(item, ui.Container)]
        texts = _cut_to_fit([_text_of(list(item.walk_children()), group_id) for item in cards])
        rows = [item.children for item in self.items if isinstance(item, ui.ActionRow)]
        embeds = [_embed(item, text) for item, text in zip(cards, texts, strict=True)]
        return {"content": clip(content, _MAX_CONTENT), "embeds": embeds, "view": _classic_view(rows)}

    def without_pictures(self) -> "Message":
        return replace(self, items=_without_pictures(self.items), uploads=[])

    @property
    def has_pictures(self) -> bool:
        return any(isinstance(part, ui.MediaGallery | ui.Thumbnail) for part in _walk(self.items))

    def without_buttons(self) -> "Message":
        return replace(self, items=[item for item in self.items if not isinstance(item, ui.ActionRow)])

    def buttons_under(self, text: str) -> "Message":
        rows = [item for item in self.items if isinstance(item, ui.ActionRow)]
        return replace(self, items=[ui.TextDisplay(text), *rows], uploads=[])

    def fits(self) -> bool:
        """Whether Discord takes it as Components V2, and so as a classic message's embeds too."""
        parts = list(_walk(self.items))
        text = _text_of(parts, _LONGEST_ID)
        return size(text) <= MAX_TEXT and len(parts) <= MAX_COMPONENTS and len(self.uploads) <= MAX_FILES


def with_command_links(text: str, group_id: int | None) -> str:
    """Make each command that the text names tappable, given the command group's id."""
    return _COMMAND.sub(rf"</\1:{group_id}>", text) if group_id else text


def with_local_commands(message: Message, texts: Texts) -> Message:
    """Name the commands as one reader's Discord shows them. A link would show the English."""

    def translate(match: re.Match[str]) -> str:
        group, *path = match[1].split()
        names = (texts("-".join(("command", *path[:depth]))) for depth in range(1, len(path) + 1))
        local = " ".join((group, *names))
        return match[0] if local == match[1] else f"**/{local}**"

    for part in _walk(message.items):
        if isinstance(part, ui.TextDisplay):
            part.content = _COMMAND.sub(translate, part.content)
    return message


def in_words_only(message: Message, texts: Texts) -> Message:
    """A message whose pictures Discord will not take, with what the last of them shows in their place."""
    told = [texts("picture-lost"), plain(message.uploads[-1].description or "", _MAX_CONTENT // 2)]
    return message.without_pictures() + say(small(" ".join(told).strip()))


def say(*lines: str) -> Message:
    return Message([ui.TextDisplay("\n".join(lines))])


def card(*lines: str, colour: int | None = None) -> Message:
    return Message([ui.Container(ui.TextDisplay("\n".join(lines)), accent_colour=colour)])


def card_with_picture(text: str, upload: Upload, *, large: bool) -> Message:
    """A card with its picture under the text, or small beside it."""
    if large:
        parts = [ui.TextDisplay(text), *picture(upload).items]
    else:
        parts = [ui.Section(text, accessory=ui.Thumbnail(upload.url, description=upload.description))]
    return Message([ui.Container(*parts)], [upload])


def picture(upload: Upload) -> Message:
    shown = discord.MediaGalleryItem(upload.url, description=upload.description)
    return Message([ui.MediaGallery(shown)], [upload])


def with_button(text: str, control: Item) -> Message:
    return Message([ui.Section(text, accessory=control)])


def classic(message: Message) -> Message:
    return replace(message, classic=True)


def watching(watch: Watch) -> Message:
    """Add this to a message that is true only until such a change, to have it rendered again then."""
    return Message(watches=watch)


def leftover(text: str) -> Message:
    """One line that says what became of a classic message."""
    return replace(classic(say(small(text))), is_leftover=True)


def row(*controls: Item) -> Message:
    return Message([ui.ActionRow(*controls)] if controls else [])


def component_id(action: str, *arguments: object) -> str:
    """The id of a button or form. Ids lie in channels for days, so they are a stored format."""
    return ":".join((ID_PREFIX, action, *map(str, arguments)))


def button(label: str, action: str, *arguments: object, style: Style = Style.secondary) -> Item:
    return ui.Button(label=label, custom_id=component_id(action, *arguments), style=style)


def link_button(label: str, url: str) -> Item:
    return ui.Button(label=label, url=url)


def pack(parts: Sequence[Message], frame: Message | None = None) -> list[Message]:
    """Join parts, in order, into as few messages as hold them, leaving room in each for a `frame`."""
    messages: list[Message] = []
    for part in parts:
        if messages and (messages[-1] + part + (frame or Message())).fits():
            messages[-1] += part
        elif part.items:
            messages.append(part)
    return messages


def _digest(value: object) -> str:
    return blake2b(repr(value).encode(errors="replace"), digest_size=8).hexdigest()


def _cut_to_fit(texts: list[str]) -> list[str]:
    """Cut the longest of a message's cards until Discord takes them all."""
    limit = _MAX_EMBED
    while sum(min(size(text), limit) for text in texts) > _MAX_EMBEDS:
        limit -= 50
    return [clip(text, limit) for text in texts]


def _embed(container: ui.Container[Any], text: str) -> discord.Embed:
    pictures = {}
    for part in container.walk_children():
        if isinstance(part, ui.MediaGallery):
            pictures["image"] = {"url": part.items[0].media.url, "description": part.items[0].description}
        elif isinstance(part, ui.Thumbnail):
            pictures["thumbnail"] = {"url": part.media.url, "description": part.description}
    # discord.py has no other way to give an embed's picture its alt text.
    embed = discord.Embed.from_dict({"type": "rich", "description": text, **pictures})
    embed.colour = container.accent_colour
    return embed


def _without_pictures(items: Sequence[Item]) -> list[Item]:
    kept: list[Item] = []
    for item in items:
        if isinstance(item, ui.Section) and isinstance(item.accessory, ui.Thumbnail):
            kept += item.children
        elif isinstance(item, ui.Container):
            kept.append(ui.Container(*_without_pictures(item.children), accent_colour=item.accent_colour))
        elif not isinstance(item, ui.MediaGallery):
            kept.append(item)
    return kept


def _text_of(items: Sequence[Item], group_id: int | None) -> str:
    texts = (item.content for item in items if isinstance(item, ui.TextDisplay))
    return with_command_links("\n".join(texts), group_id)


def _classic_view(rows: Sequence[Sequence[Item]]) -> ui.View:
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
