"""The picture of one turn."""

import threading
from functools import cache

from PIL import Image

from board_renderer import sprites
from board_renderer.background import background
from board_renderer.celebration import draw_banner, draw_confetti
from board_renderer.choices import draw_tags, draw_targets
from board_renderer.geometry import SEATS, Plan, die_centre, plan_of
from board_renderer.palette import stamp
from board_renderer.png import encode_png
from board_renderer.scene import Layout, Place, Scene, Team
from board_renderer.starts import name_corner, name_label, start_patch
from board_renderer.trail import draw_trail, prepare_hops

_KINDS_OF_PLACE: tuple[Place, ...] = ("start", 1, "goal")
_this_thread = threading.local()


def draw_board(scene: Scene) -> bytes:
    """The scene as a PNG."""
    # A fresh canvas for every turn would cost more in page faults than the pieces do.
    if not hasattr(_this_thread, "canvas"):
        _this_thread.canvas = background(scene.layout).copy()
    _this_thread.canvas.paste(background(scene.layout))
    return encode_png(_draw_on(_this_thread.canvas, scene))


def warm_up(layout: Layout) -> None:
    """Do the slow drawing for a board now, so that its first turn need not wait.

    Raises ValueError, with the reason, for a board that cannot be drawn.
    """
    plan = plan_of(layout)
    prepare_hops(layout)
    for colour in SEATS:
        for in_turn in (False, True):
            _start(layout, colour, in_turn)
        sprites.die_body(colour)
        for number in (1, 2, 3):
            sprites.choice_tag(colour, number)
            for place in _KINDS_OF_PLACE:
                sprites.piece(colour, number, plan.piece_size(place))


def compose(scene: Scene) -> Image.Image:
    """The scene as a palette picture."""
    return _draw_on(background(scene.layout).copy(), scene)


def _draw_on(canvas: Image.Image, scene: Scene) -> Image.Image:
    plan = plan_of(scene.layout)
    winner = next((team for team in scene.teams if team.colour == scene.winner), None)
    for team in scene.teams:
        canvas.paste(*_start(scene.layout, team.colour, team.colour == (scene.winner or scene.turn)))
    draw_trail(canvas, plan, scene.trail)
    for team in scene.teams:
        canvas.paste(name_label(team.colour, team.name, team.colour_name), name_corner(team.colour))
    if winner:
        draw_confetti(canvas, plan, winner.colour)
        draw_banner(canvas, winner)
    draw_targets(canvas, plan, scene.choices)
    for team in scene.teams:
        _draw_pieces(canvas, plan, team, goal_covered=winner is not None)
    draw_tags(canvas, plan, scene)
    if scene.turn and scene.die:
        for sprite in (sprites.die_body(scene.turn), sprites.die_pips(scene.die)):
            stamp(canvas, sprite, die_centre(scene.turn))
    return canvas


@cache
def _start(layout: Layout, colour: str, in_turn: bool) -> tuple[Image.Image, tuple[int, int]]:
    return start_patch(background(layout), plan_of(layout), colour, in_turn)


def _draw_pieces(canvas: Image.Image, plan: Plan, team: Team, goal_covered: bool) -> None:
    for number, place in enumerate(team.places, start=1):
        if place == "goal":
            stamp(canvas, sprites.home_mark(), plan.point("start", team.colour, number))
        if place != "goal" or not goal_covered:
            sprite = sprites.piece(team.colour, number, plan.piece_size(place))
            stamp(canvas, sprite, plan.point(place, team.colour, number))
