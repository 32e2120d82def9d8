"""The picture of one turn."""

from collections import Counter
from functools import lru_cache
from io import BytesIO

from PIL import Image

from board_renderer import sprites
from board_renderer.background import background
from board_renderer.celebration import draw_banner, draw_confetti
from board_renderer.geometry import SEATS, WIDTH, Plan, die_centre, plan_of
from board_renderer.palette import stamp
from board_renderer.scene import Layout, Place, Route, Scene, Team
from board_renderer.starts import name_centre, name_label, start_patch
from board_renderer.trail import draw_trail

_START_PIECE_SIZE = 70


def draw_board(scene: Scene) -> bytes:
    """The scene as a PNG."""
    file = BytesIO()
    compose(scene).save(file, format="PNG", compress_level=1)
    return file.getvalue()


def warm_up(layout: Layout) -> None:
    """Do the slow drawing for a board now, so that its first turn need not wait."""
    plan = plan_of(layout)
    for colour in SEATS:
        for in_turn in (False, True):
            _start(layout, colour, in_turn)
        for roll in range(1, 7):
            sprites.die(colour, roll)
        for number in (1, 2, 3):
            sprites.choice_tag(colour, number)
            for size in (_START_PIECE_SIZE, plan.piece_size, plan.home_piece_size):
                sprites.piece(colour, number, size)


def compose(scene: Scene) -> Image.Image:
    """The scene as a palette picture."""
    plan = plan_of(scene.layout)
    canvas = background(scene.layout).copy()
    winner = next((team for team in scene.teams if team.colour == scene.winner), None)
    if winner:
        draw_confetti(canvas, plan, winner.colour)
    for team in scene.teams:
        canvas.paste(*_start(scene.layout, team.colour, team.colour == (scene.winner or scene.turn)))
    draw_trail(canvas, plan, scene.trail)
    for team in scene.teams:
        stamp(canvas, name_label(team.colour, team.name, team.colour_name), name_centre(team.colour))
    for choice in scene.choices:
        _draw_choice(canvas, plan, choice)
    for team in scene.teams:
        _draw_pieces(canvas, plan, team)
    _draw_choice_tags(canvas, plan, scene.choices)
    if scene.turn and scene.die:
        stamp(canvas, sprites.die(scene.turn, scene.die), die_centre(scene.turn))
    if winner:
        draw_banner(canvas, winner)
    return canvas


@lru_cache(maxsize=24)
def _start(layout: Layout, colour: str, in_turn: bool) -> tuple[Image.Image, tuple[int, int]]:
    return start_patch(background(layout), plan_of(layout), colour, in_turn)


def _piece_size(plan: Plan, place: Place) -> int:
    if place == "start":
        return _START_PIECE_SIZE
    return plan.home_piece_size if place == "goal" else plan.piece_size


def _draw_pieces(canvas: Image.Image, plan: Plan, team: Team) -> None:
    for number, place in enumerate(team.places, start=1):
        sprite = sprites.piece(team.colour, number, _piece_size(plan, place))
        stamp(canvas, sprite, plan.point(place, team.colour, number))
        if place == "goal":
            stamp(canvas, sprites.home_mark(), plan.point("start", team.colour, number))


def _draw_choice(canvas: Image.Image, plan: Plan, choice: Route) -> None:
    origin, end = choice.path[0], choice.path[-1]
    halo = sprites.halo(_piece_size(plan, origin) - (14 if origin == "start" else 0))
    stamp(canvas, halo, plan.point(origin, choice.colour, choice.piece))
    centre = plan.point(end, choice.colour, choice.piece)
    if isinstance(end, int):
        stamp(canvas, sprites.target(str(end), plan.fields[end].kind, plan.field_radius), centre)
    else:
        stamp(canvas, sprites.target("", "", plan.field_radius), centre)
        stamp(canvas, sprites.home_mark(), centre)


def _draw_choice_tags(canvas: Image.Image, plan: Plan, choices: tuple[Route, ...]) -> None:
    earlier: Counter[Place] = Counter()
    for choice in choices:
        end = choice.path[-1]
        x, y = plan.point(end, choice.colour, choice.piece)
        tag = sprites.choice_tag(choice.colour, choice.piece)
        x = min(max(x - 30, tag.width / 2), WIDTH - tag.width / 2)
        stamp(canvas, tag, (x, y - plan.field_radius - 14 - earlier[end] * tag.height))
        earlier[end] += 1
