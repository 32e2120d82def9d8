"""A position as a picture, and as the words that are its twin."""

from board_renderer.scene import Scene
from bot.boards.scenes import scene_of
from bot.table.position import Position
from cogs.messages.context import EMOJI, RenderContext
from cogs.messages.layout import Upload
from cogs.messages.text import clip, small

MAX_ALT_TEXT = 1024
_PIECE_MARKS = "①②③"


def scene(render: RenderContext, position: Position) -> Scene:
    teams = {colour: (render.name(who), render.colour(colour)) for colour, who in render.holders.items()}
    return scene_of(render.table.setup.board, position, teams)


def alt_text(render: RenderContext, position: Position) -> str:
    texts, sentences = render.texts, []
    if position.winner:
        sentences.append(texts("alt-winner", name=render.name(render.holders[position.winner])))
    elif position.turn:
        name = render.name(render.holders[position.turn])
        sentences.append(texts("alt-turn", name=name, die=position.die or 0))
    for colour in position.pieces:
        name, where = (
            render.name(render.holders[colour]),
            _places(render, position, colour, "123", ": ", ", "),
        )
        sentences.append(texts("alt-team", name=name, colour=render.colour(colour), places=where))
    sentences += [texts("alt-choice", piece=move.piece, way=render.way(move)) for move in position.choices]
    return clip(" ".join(sentences), MAX_ALT_TEXT)


def board_upload(render: RenderContext, position: Position, name: str = "board.png") -> Upload:
    return Upload(name, scene(render, position), alt_text(render, position))


def position_in_words(render: RenderContext, position: Position) -> str:
    lines = (
        f"{EMOJI[colour]} {render.text_name(render.holders[colour])}: "
        + _places(render, position, colour, _PIECE_MARKS, " ", " · ")
        for colour in position.pieces
    )
    return small("\n".join(lines))


def _places(render: RenderContext, position: Position, colour: str, marks: str, joint: str, gap: str) -> str:
    pairs = zip(marks, position.pieces[colour], strict=True)
    return gap.join(f"{mark}{joint}{render.place(place)}" for mark, place in pairs)
