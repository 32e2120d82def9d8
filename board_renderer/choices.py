"""The moves on offer: where each one ends, and which piece would go there."""

from math import dist

from PIL import Image

from board_renderer import sprites
from board_renderer.geometry import WIDTH, Plan
from board_renderer.palette import stamp
from board_renderer.scene import Route, Scene
from board_renderer.shapes import Point, placed

# Where a tag may sit, in order of preference, as steps from its target.
_TAG_SPOTS = [(-0.55, -0.9), (-1.2, 0), (-0.55, 0.9), (0, -1), (0, 1), (0.55, -0.9), (0.55, 0.9), (1.2, 0)]
_CLEAR_DISTANCE = 72


def draw_targets(canvas: Image.Image, plan: Plan, choices: tuple[Route, ...]) -> None:
    """What lies under the pieces: a halo for each that can move, and a marker where it would stop."""
    for choice in choices:
        origin, end = choice.path[0], choice.path[-1]
        halo = sprites.halo(plan.piece_size(origin) - (10 if origin == "start" else 0))
        stamp(canvas, halo, plan.point(origin, choice.colour, choice.piece))
        centre = _target(plan, choice)
        if isinstance(end, int):
            stamp(canvas, sprites.target(str(end), plan.fields[end].kind, plan.field_radius), centre)
        else:
            stamp(canvas, sprites.target("", "", plan.home_piece_size // 2 + 2), centre)
            stamp(canvas, sprites.home_mark(), centre)


def draw_tags(canvas: Image.Image, plan: Plan, scene: Scene) -> None:
    """Tag each target with its piece's number, on the side where that hides no piece and no other choice."""
    taken = [_target(plan, choice) for choice in scene.choices]
    for team in scene.teams:
        taken += [plan.point(place, team.colour, number) for number, place in enumerate(team.places, start=1)]
    for choice in scene.choices:
        tag, centre = sprites.choice_tag(choice.colour, choice.piece), _target(plan, choice)
        others = [point for point in taken if point != centre]
        spots = placed(_TAG_SPOTS, centre, plan.field_radius + 20)
        spot = _clearest([(x, y) for x, y in spots if tag.width / 2 <= x <= WIDTH - tag.width / 2], others)
        stamp(canvas, tag, spot)
        taken.append(spot)


def _target(plan: Plan, choice: Route) -> Point:
    return plan.point(choice.path[-1], choice.colour, choice.piece)


def _clearest(spots: list[Point], others: list[Point]) -> Point:
    return max(spots, key=lambda spot: min([_CLEAR_DISTANCE, *(dist(spot, other) for other in others)]))
