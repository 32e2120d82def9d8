from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from itertools import islice

import pytest
from PIL import Image, ImageChops

from benchmarks.pictures import sample_turns
from board_renderer.board import compose, draw_board, warm_up
from board_renderer.geometry import CENTRE, SEATS, START_CENTRES, die_centre, plan_of
from board_renderer.palette import GOLD, GREEN, INK, PINK, TEAM_COLOURS, indexed
from board_renderer.replay import draw_replay
from board_renderer.scene import Route, Scene, Team
from board_renderer.sprites import piece
from board_renderer.starts import name_corner, name_label
from tests.board_renderer.pictures import (
    DUEL,
    LONG,
    SHORT,
    THREE_RINGS,
    UNSHOWABLE_NAMES,
    around,
    changed_near,
    changes,
    commonest_colour,
    picture,
)

PLAN = plan_of(SHORT)


def field(number):
    return PLAN.fields[number].centre


def colours_near(image, point, reach=30):
    return {colour for _, colour in around(image, point, reach).getcolors()}


def alone(name="", places=("start",) * 3):
    return Scene(SHORT, (Team("red", places, name, "Rød"),))


@pytest.mark.parametrize("layout", [SHORT, LONG, THREE_RINGS])
def test_a_full_board_is_a_png_of_at_most_200_kb(layout):
    for scene in islice(sample_turns(layout, seed=1), 30, 90, 20):
        for winner in (None, "blue"):
            png = draw_board(replace(scene, winner=winner))
            image = Image.open(BytesIO(png))
            assert (image.format, image.width) == ("PNG", 1024)
            assert len(png) <= 200_000


@pytest.mark.parametrize("layout", [SHORT, LONG, THREE_RINGS])
def test_activity_fields_are_pink_and_arrows_green(layout):
    image, reach = picture(Scene(layout, ())), plan_of(layout).field_radius
    for spot in plan_of(layout).fields.values():
        assert (PINK in colours_near(image, spot.centre, reach * 0.7)) == (spot.kind == "A"), spot
        assert (GREEN in colours_near(image, spot.centre, reach * 0.4)) == (spot.kind == ">"), spot


@pytest.mark.parametrize("colour", SEATS)
def test_a_piece_stands_on_its_field_in_its_colour(colour):
    image = picture(Scene(SHORT, (Team(colour, (12, "start", "start")),)))
    assert commonest_colour(around(image, field(12), 24)) == TEAM_COLOURS[colour]


def test_pieces_differ_in_shape_and_number_not_only_in_colour():
    assert len({piece(colour, 1, 78).getchannel("A").tobytes() for colour in SEATS}) == 6
    assert len({piece("red", number, 78).tobytes() for number in (1, 2, 3)}) == 3


def test_a_piece_at_home_stands_in_the_goal_and_leaves_a_crown_on_its_start():
    image = picture(alone(places=("goal", 7, "start")))
    assert TEAM_COLOURS["red"] in colours_near(image, PLAN.point("goal", "red", 1), 16)
    crowned = [GOLD in colours_near(image, PLAN.point("start", "red", n), 16) for n in (1, 2, 3)]
    assert crowned == [True, False, False]


def test_the_turn_marks_only_that_start():
    difference = changes(DUEL, replace(DUEL, turn="teal"))
    assert [seat for seat in SEATS if changed_near(difference, START_CENTRES[seat], 130)] == ["teal"]


def test_the_die_lies_by_its_player_and_has_more_pips_for_a_higher_roll():
    faces = [picture(replace(DUEL, turn="red", die=roll)) for roll in range(1, 7)]
    ink = [{c: n for n, c in around(face, die_centre("red"), 34).getcolors()}[INK] for face in faces]
    assert ink[1:] == sorted(set(ink[1:]))
    assert len(set(ink)) == 6


def test_the_trail_passes_the_fields_of_the_move_and_no_others():
    difference = changes(DUEL, replace(DUEL, trail=(Route("teal", 1, (13, 14, 15, 16, 17)),)))
    assert [n for n in range(1, 49) if n != 17 and changed_near(difference, field(n))] == [13, 14, 15, 16]


@pytest.mark.parametrize("path", [(19, 18, 17), (19, "start"), (19, 20, 40, 41, 42, "goal")])
def test_a_grade_adds_its_own_trail(path):
    moved = replace(DUEL, trail=(Route("teal", 1, (18, 19)),))
    graded = replace(moved, trail=(*moved.trail, Route("teal", 1, path)))
    assert changed_near(changes(moved, graded), field(19), 70)


@pytest.mark.parametrize("layout", [SHORT, LONG, THREE_RINGS])
@pytest.mark.parametrize("colour", SEATS)
def test_no_trail_covers_a_name(layout, colour):
    plan, teams = plan_of(layout), tuple(Team(seat, (), "Ågjp" * 3) for seat in SEATS)
    ring = tuple(spot.number for spot in plan.rings[0].fields)
    out = [("start", plan.entry(colour).number, *more) for more in ((), (plan.entry(colour).number + 1,))]
    back = [(number, "start") for number in plan.fields]
    trails = [(Route(colour, number, path),) for number in (1, 2, 3) for path in (*out, (*ring, 1))]
    trails += [(trails[0][0], *(Route(colour, n, path) for n in (1, 2, 3) for path in (*back, ring[::-1])))]
    clear = compose(Scene(layout, teams))
    for trail in trails:
        difference = ImageChops.difference(clear, compose(Scene(layout, teams, trail=trail)))
        assert difference.getbbox()
        for team in teams:
            (left, top), label = name_corner(team.colour), name_label(team.colour, team.name, "")
            assert not difference.crop((left, top, left + label.width, top + label.height)).getbbox()


def test_a_grade_that_moves_nothing_draws_nothing():
    moved = replace(DUEL, trail=(Route("teal", 1, (16, 17)),))
    assert draw_board(replace(moved, trail=(*moved.trail, Route("teal", 1, (17,))))) == draw_board(moved)


@pytest.mark.parametrize("path", [(2, 3, 4), ("start", 1), (33, "goal"), (22, 23)])
def test_a_choice_marks_its_piece_and_its_target(path):
    scene = alone(places=(path[0], "start", "start"))
    difference = changes(scene, replace(scene, choices=(Route("red", 1, path),)))
    assert changed_near(difference, PLAN.point(path[0], "red", 1), 46)
    assert changed_near(difference, PLAN.point(path[-1], "red", 1))
    assert not changed_near(difference, field(13))


def test_the_tag_of_a_choice_hides_no_piece():
    for target in range(3, 30):
        scene = alone(places=("start", target - 1, target + 1))
        difference = changes(scene, replace(scene, choices=(Route("red", 1, ("start", target)),)))
        assert not any(changed_near(difference, field(target + side), 16) for side in (-1, 1)), target


def test_the_winner_gets_a_banner_in_their_colour():
    assert commonest_colour(around(picture(replace(DUEL, winner="teal")), CENTRE, 50)) == TEAM_COLOURS["teal"]


def test_the_banner_hides_no_piece_on_a_lane():
    for number in range(61, 79):
        image = picture(Scene(LONG, (Team("red", ("goal",) * 3), Team("blue", (number,))), winner="red"))
        assert (
            commonest_colour(around(image, plan_of(LONG).fields[number].centre, 24)) == TEAM_COLOURS["blue"]
        )


@pytest.mark.parametrize("name", ["__Søren__", "ÆØÅ æøå", "Łukasz", "Ἑλένη", "Дмитрий", "🎲" * 32, "W" * 200])
def test_a_name_is_written_within_its_start(name):
    left, top, right, bottom = changes(alone("Rød"), alone(name)).getbbox()
    x, y = START_CENTRES["red"]
    assert x - 116 < left < right < x + 116
    assert y - 56 < top < bottom < y


@pytest.mark.parametrize("name", UNSHOWABLE_NAMES)
def test_a_name_with_nothing_to_show_gives_way_to_the_colour(name):
    assert draw_board(replace(alone(name), winner="red")) == draw_board(replace(alone("Rød"), winner="red"))


@pytest.mark.parametrize(("name", "plain"), [("A\u030ase", "Åse"), ("𝐅𝐫𝐞𝐣𝐚", "Freja"), ("Bo\nBo", "Bo Bo")])
def test_other_spellings_of_latin_letters_are_shown(name, plain):
    assert draw_board(alone(name)) == draw_board(alone(plain))


def test_a_pass_through_rgb_keeps_every_colour_so_that_sprites_leave_no_boxes():
    colours = indexed(Image.new("RGB", (1, 1))).getpalette()
    strip = Image.frombytes("RGB", (len(colours) // 3, 1), bytes(colours))
    assert indexed(strip).convert("RGB").tobytes() == strip.tobytes()


def test_drawing_leaves_nothing_behind_even_beside_a_replay():
    before = draw_board(DUEL)
    warm_up(SHORT)
    scenes = [next(islice(sample_turns(SHORT, seed), 20, None)) for seed in range(100, 112)]
    with ThreadPoolExecutor(1) as other_thread:
        replay = other_thread.submit(draw_replay, scenes)
        boards = [draw_board(scene) for scene in scenes]
    assert boards == [draw_board(scene) for scene in scenes]
    assert replay.result() == draw_replay(scenes)
    assert draw_board(DUEL) == before
