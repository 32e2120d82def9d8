"""A position as a picture, and as the words that are its twin."""

from board_renderer.scene import Scene
from bot.boards.scenes import scene_of
from bot.table.position import Position
from cogs.messages.context import EMOJI, Voice
from cogs.messages.layout import Message, Upload, picture, say
from cogs.messages.text import clip, small

MAX_ALT_TEXT = 1024
_PIECE_MARKS = "①②③"


def scene(voice: Voice, position: Position) -> Scene:
    teams = {colour: (voice.name(who), voice.colour(colour)) for colour, who in voice.holders.items()}
    return scene_of(voice.table.setup.board, position, teams)


def alt_text(voice: Voice, position: Position) -> str:
    words, sentences = voice.words, []
    if position.winner:
        sentences.append(words("alt-winner", name=voice.name(voice.holders[position.winner])))
    elif position.turn:
        name = voice.name(voice.holders[position.turn])
        sentences.append(words("alt-turn", name=name, die=position.die or 0))
    for colour in position.pieces:
        name, where = voice.name(voice.holders[colour]), _places(voice, position, colour, "123", ": ", ", ")
        sentences.append(words("alt-team", name=name, colour=voice.colour(colour), places=where))
    sentences += [words("alt-choice", piece=move.piece, way=voice.way(move)) for move in position.choices]
    return clip(" ".join(sentences), MAX_ALT_TEXT)


def board_picture(voice: Voice, position: Position, name: str = "board.png") -> Message:
    return picture(Upload(name, scene(voice, position)), alt_text(voice, position))


def position_in_words(voice: Voice, position: Position) -> Message:
    lines = (
        f"{EMOJI[colour]} {voice.text_name(voice.holders[colour])}: "
        + _places(voice, position, colour, _PIECE_MARKS, " ", " · ")
        for colour in position.pieces
    )
    return say(small("\n".join(lines)))


def _places(voice: Voice, position: Position, colour: str, marks: str, joint: str, gap: str) -> str:
    pairs = zip(marks, position.pieces[colour], strict=True)
    return gap.join(f"{mark}{joint}{voice.place(place)}" for mark, place in pairs)
