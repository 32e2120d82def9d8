import json
from importlib import resources
from itertools import combinations, product
from math import atan2, dist, tau

import pytest

from benchmarks.pictures import LAYOUTS
from board_renderer.board import warm_up
from board_renderer.geometry import CENTRE, HEIGHT, SEATS, WIDTH, plan_of
from board_renderer.scene import Layout
from tests.board_renderer.pictures import layout


@pytest.fixture(params=LAYOUTS)
def board(request):
    return request.param


@pytest.fixture
def plan(board):
    return plan_of(LAYOUTS[board])


def test_the_sample_layouts_are_the_real_boards(board):
    data = json.loads((resources.files("assets") / "boards" / f"{board}.json").read_text())
    assert (tuple(data["rings"]), data["lane"]) == (LAYOUTS[board].rings, LAYOUTS[board].lane)


def test_fields_are_numbered_from_one(board, plan):
    assert list(plan.fields) == list(range(1, {"short": 48, "long": 78}[board] + 1))


RINGS = [(".>",), (">.A.A.A.A",), ("A>.>..", ">A."), ("..AA.>", "..A>", ".A>")]
DROPPED_IN = [layout(*rings, lane=lane) for rings, lane in product(RINGS, ("A", ".A", "A.A"))]
DROPPED_IN += [layout("..AA>", lane="A.A.A.A"), layout("..AA.>", "..A>", lane="A.A.A")]


@pytest.mark.parametrize("drawn", [*LAYOUTS.values(), *DROPPED_IN])
def test_fields_do_not_overlap_or_leave_the_picture(drawn):
    plan = plan_of(drawn)
    assert all(plan.fields[arrow].kind == ">" and target in plan.fields for arrow, target in drawn.arrows)
    centres, radius = [field.centre for field in plan.fields.values()], plan.field_radius
    assert min(dist(a, b) for a, b in combinations(centres, 2)) > 2 * radius
    assert min(dist(a, b) for a in centres for b in plan.goal.outline()) > radius
    assert all(radius < x < WIDTH - radius and radius < y < HEIGHT - radius for x, y in centres)


def test_rings_run_clockwise_from_the_top(plan):
    for ring in plan.rings:
        angles = [atan2(f.centre[0] - CENTRE[0], CENTRE[1] - f.centre[1]) % tau for f in ring.fields]
        assert angles == sorted(angles)


def test_every_arrow_lies_next_to_its_target(board, plan):
    for arrow, target in LAYOUTS[board].arrows:
        assert plan.fields[arrow].kind == ">"
        assert dist(plan.fields[arrow].centre, plan.fields[target].centre) < 4.5 * plan.field_radius


def test_each_start_is_nearest_to_its_own_entry(plan):
    for colour in SEATS:
        start = plan.point("start", colour, 2)
        assert min((dist(start, plan.entry(seat).centre), seat) for seat in SEATS)[1] == colour


@pytest.mark.parametrize("place", ["start", "goal"])
@pytest.mark.parametrize("rings", [1, 2, 3])
def test_eighteen_pieces_have_a_slot_each(rings, place):
    plan = plan_of(layout(*[".A>"] * rings))
    slots = [plan.point(place, colour, piece) for colour in SEATS for piece in (1, 2, 3)]
    assert min(dist(a, b) for a, b in combinations(slots, 2)) > 0.8 * plan.piece_size(place)


@pytest.mark.parametrize(
    ("rings", "lane", "reason"),
    [
        ((), "A", "1 to 3 rings, not 0"),
        ((".A>",) * 4, "A", "1 to 3 rings, not 4"),
        ((".x>",), "A", "Ring 1 may hold only"),
        ((".A>", ".A."), "A", "Ring 2 needs an arrow"),
        ((">",), "A", "at least one more field"),
        ((">A>",), "A", "only one arrow"),
        ((".A>",), "", "A lane needs"),
        ((".A>",), "A>", "A lane needs"),
        ((".A>", "........A>"), "A", "ring 2 has no room for 60 fields"),
        ((".A>",) * 3, "A.A.A.A.A", "lanes of 9 fields"),
    ],
)
def test_a_board_that_cannot_be_drawn_is_refused_with_the_reason(rings, lane, reason):
    with pytest.raises(ValueError, match=reason):
        warm_up(Layout(rings, lane, ()))
