"""A run of turns in a silent message: a line for each, their boards small, and the newest board large."""

from dataclasses import dataclass, field

from bot.table.position import Position
from cogs.messages import board
from cogs.messages.context import RenderContext
from cogs.messages.layout import MAX_FILES, Message, Upload, gallery, pack, say, with_thumbnail


@dataclass
class Run:
    lines: list[str] = field(default_factory=list)
    boards: list[Position] = field(default_factory=list)
    # Whether its last board is the position as it stands.
    is_newest: bool = False


def messages(render: RenderContext, run: Run) -> list[Message]:
    uploads = [
        Upload(f"board-{number}.png", board.scene(render, position), board.alt_text(render, position))
        for number, position in enumerate(run.boards, 1)
    ]
    newest = [uploads.pop()] if run.is_newest else []
    parts = [say("\n".join(run.lines[n : n + 3])) for n in range(0, len(run.lines), 3)]
    if len(uploads) == 1 and run.lines:
        # A gallery would show a single picture large.
        parts[0] = with_thumbnail("\n".join(run.lines[:3]), uploads[0], uploads[0].description or "")
    else:
        parts += [gallery(uploads[n : n + MAX_FILES - 1]) for n in range(0, len(uploads), MAX_FILES - 1)]
    if newest:
        # For a choice, those who cannot see the picture need more than its alt text at a glance.
        in_words = board.position_in_words(render, run.boards[-1]) if run.boards[-1].choices else Message()
        parts.append(in_words + gallery(newest))
    return pack(parts)
