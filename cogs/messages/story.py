"""A run of events as messages: a picture for each turn, the newest the largest, and then the prompt."""

from dataclasses import dataclass, field, replace

from bot.engine.events import ActivityDrawn, Graded
from bot.table.events import Commented, Ended, Event, Performed
from bot.table.notices import Story
from bot.table.position import Position, walk
from cogs.messages import board
from cogs.messages.layout import Message, Upload, card, pack, picture, say, with_thumbnail
from cogs.messages.narration import grade_card, narrate
from cogs.messages.prompt import pause_prompt, prompt
from cogs.messages.text import large, plain, small
from cogs.messages.voice import ACCENTS, GOLD, Voice


@dataclass
class _Paragraph:
    """A grade card, some lines and a picture, in that order. Any of them may be missing."""

    grade: Message = field(default_factory=Message)
    lines: list[str] = field(default_factory=list)
    position: Position | None = None


def posts_in(story: Story) -> list[int]:
    return [
        event.post
        for event in story.events
        if isinstance(event, Commented) or (isinstance(event, Performed) and event.by_person)
    ]


def tell(voice: Voice, story: Story) -> list[Message]:
    voice = replace(voice, holders=story.holders)
    parts, ending = _parts(voice, _paragraphs(voice, story)), _ending(voice, story)
    if not parts:
        return pack([*_answer(voice, story), ending])
    # With no message of the performer's to link to, the bow stands for the performance.
    first = story.events[0]
    if isinstance(first, Performed) and first.how == "done" and not voice.post_link(first.post):
        parts[0].posts = (first.post,)
    # The prompt stays with the picture that it is about.
    if (parts[-1] + ending).fits():
        ending = parts.pop() + ending
    # An answer has a message to itself, for the judge and the diploma to link to.
    return [*_answer(voice, story), *pack([*parts, ending])]


def _paragraphs(voice: Voice, story: Story) -> list[_Paragraph]:
    paragraphs, before = [_Paragraph()], story.before
    previous: Event | None = None
    for number, (event, position, ends_turn) in enumerate(walk(story.before, story.events), 1):
        if isinstance(event, Graded):
            paragraphs.append(_Paragraph(grade_card(voice, event, previous)))
        drawn_last = isinstance(event, ActivityDrawn) and number == len(story.events)
        if not (_is_answer(event) or (drawn_last and voice.table.asks(story.prompt))):
            paragraphs[-1].lines += narrate(voice, event, before)
        if ends_turn:
            paragraphs[-1].position = position
            paragraphs.append(_Paragraph())
        before, previous = position, event
    _show_latest(paragraphs, story)
    return [paragraph for paragraph in paragraphs if paragraph.lines or paragraph.position]


def _show_latest(paragraphs: list[_Paragraph], story: Story) -> None:
    """The newest picture is the position as it stands, with the die and the choices on offer."""
    newest = next((paragraph for paragraph in reversed(paragraphs) if paragraph.position), None)
    if newest and newest.position and newest.position.pieces == story.after.pieces:
        if isinstance(story.events[-1], Ended):
            newest.lines += paragraphs.pop().lines
        newest.position = story.after
    elif story.after.pieces and story.after != story.before:
        paragraphs[-1].position = story.after


def _parts(voice: Voice, paragraphs: list[_Paragraph]) -> list[Message]:
    parts = []
    for number, paragraph in enumerate(paragraphs, 1):
        text, position, name = "\n".join(paragraph.lines).strip(), paragraph.position, f"board-{number}.png"
        part = say(text) if text else Message()
        if position and any(later.position for later in paragraphs[number:]):
            part = with_thumbnail(
                text, Upload(name, board.scene(voice, position)), board.alt_text(voice, position)
            )
        elif position:
            part += board.board_picture(voice, position, name) + board.position_in_words(voice, position)
        parts.append(paragraph.grade + part)
    return parts


def _is_answer(event: Event) -> bool:
    return isinstance(event, Performed) and event.how == "answered"


def _answer(voice: Voice, story: Story) -> list[Message]:
    event = story.events[0]
    if not (isinstance(event, Performed) and _is_answer(event)):
        return []
    post = voice.posts.get(event.post)
    colour = next((ACCENTS[colour] for colour, who in story.holders.items() if who == event.who), GOLD)
    message = card(
        voice.words("story-answered", who=voice.person(event.who)),
        small(plain(voice.cards.texts[event.card], 1000)),
        *([large(post.text)] if post and post.text else []),
        colour=colour,
    )
    if post and post.picture and post.filename:
        description = voice.words("alt-answer", name=voice.name(event.who))
        message += picture(Upload(post.filename, post.picture), description)
    return [replace(message, posts=(event.post,))]


def _ending(voice: Voice, story: Story) -> Message:
    """A prompt that has been answered in the meantime goes out without buttons or ping."""
    table = voice.table
    if table.asks(story.prompt):
        called_by_dm = isinstance(story.events[-1], Performed)
        return prompt(voice, story.alert, hand_button=not called_by_dm)
    if table.status == "paused" and table.prompt == story.prompt:
        return pause_prompt(voice)
    return Message()
