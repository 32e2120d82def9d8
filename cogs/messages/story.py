"""A run of events as messages: a picture for each turn, the newest the largest, and then the prompt."""

from dataclasses import dataclass, field, replace

from bot.engine.events import ActivityDrawn
from bot.table.events import Commented, Ended, Performed
from bot.table.notices import Story
from bot.table.position import Position, walk
from cogs.messages import board
from cogs.messages.layout import Message, Upload, card, pack, picture, say, with_thumbnail
from cogs.messages.narration import narrate
from cogs.messages.prompt import pause_prompt, prompt
from cogs.messages.text import plain, size, small
from cogs.messages.voice import ACCENTS, GOLD, Voice

# A paragraph this long takes no further event, so that one event more always fits a message.
_LONG_PARAGRAPH = 1500


@dataclass
class _Paragraph:
    lines: list[str] = field(default_factory=list)
    position: Position | None = None


def posts_in(story: Story) -> list[int]:
    return [event.post for event in story.events if isinstance(event, Performed | Commented)]


def tell(voice: Voice, story: Story) -> list[Message]:
    voice = replace(voice, holders=story.holders)
    ending = _ending(voice, story)
    paragraphs = _paragraphs(voice, story)
    pictured = [paragraph for paragraph in paragraphs if paragraph.position]
    parts = []
    for number, paragraph in enumerate(paragraphs, 1):
        text, position, name = "\n".join(paragraph.lines), paragraph.position, f"board-{number}.png"
        words = say(text) if text else Message()
        if position is None:
            parts.append(words)
        elif paragraph is pictured[-1]:
            parts.append(
                words + board.board_picture(voice, position, name) + board.position_in_words(voice, position)
            )
        else:
            upload = Upload(name, board.scene(voice, position))
            parts.append(with_thumbnail(text, upload, board.alt_text(voice, position)))
    # The prompt stays with the picture that it is about.
    if parts and (parts[-1] + ending).fits():
        ending = parts.pop() + ending
    performance = _performance(voice, story)
    # A performance has a message to itself, for the judge and the diploma to link to.
    return [*performance, *pack([*parts, ending])] if paragraphs else pack([*performance, ending])


def _paragraphs(voice: Voice, story: Story) -> list[_Paragraph]:
    paragraphs, before = [_Paragraph()], story.before
    for index, (event, position, ends_turn) in enumerate(walk(story.before, story.events)):
        last = index == len(story.events) - 1
        in_prompt = isinstance(event, ActivityDrawn) and last and voice.table.asks(story.prompt)
        answered = isinstance(event, Performed) and event.how == "answered"
        lines = [] if in_prompt or answered else narrate(voice, event, before)
        if size("".join(paragraphs[-1].lines)) > _LONG_PARAGRAPH and lines:
            paragraphs.append(_Paragraph())
        paragraphs[-1].lines += lines
        if ends_turn:
            paragraphs[-1].position = position
            paragraphs.append(_Paragraph())
        before = position
    _show_latest(paragraphs, story)
    return [paragraph for paragraph in paragraphs if paragraph.lines or paragraph.position]


def _show_latest(paragraphs: list[_Paragraph], story: Story) -> None:
    """The newest picture is the position as it stands, with the die and the choices on offer."""
    pictured = [paragraph for paragraph in paragraphs if paragraph.position]
    if pictured and pictured[-1].position and pictured[-1].position.pieces == story.after.pieces:
        if any(isinstance(event, Ended) for event in story.events):
            pictured[-1].lines += paragraphs.pop().lines
        pictured[-1].position = story.after
    elif story.after.pieces and story.after != story.before:
        paragraphs[-1].position = story.after


def _performance(voice: Voice, story: Story) -> list[Message]:
    event = story.events[0]
    if not isinstance(event, Performed) or event.how != "answered":
        return []
    colour = next((colour for colour, who in story.holders.items() if who == event.who), "")
    post = voice.posts.get(event.post)
    lines = [
        voice.words("story-answered", who=voice.person(event.who)),
        small(plain(voice.cards.texts[event.card], 1000)),
    ]
    message = card(
        *lines, *([plain(post.text)] if post and post.text else []), colour=ACCENTS.get(colour, GOLD)
    )
    if post and post.picture and post.filename:
        description = voice.words("alt-answer", name=voice.name(event.who))
        message += picture(Upload(post.filename, post.picture), description)
    return [replace(message, posts=(event.post,))]


def _ending(voice: Voice, story: Story) -> Message:
    """A prompt that has been answered in the meantime goes out without buttons or ping."""
    table = voice.table
    if table.asks(story.prompt):
        called_by_dm = any(isinstance(event, Performed) for event in story.events)
        return prompt(voice, story.alert, hand_button=not called_by_dm)
    if table.status == "paused" and table.prompt == story.prompt:
        return pause_prompt(voice)
    return Message()
