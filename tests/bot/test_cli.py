import json
from statistics import median

import pytest
from PIL import Image
from typer.testing import CliRunner

from bot.boards.loading import load_board, typical_minutes
from bot.cli import app, parse_shards
from bot.engine.variant import Variant
from bot.simulation import simulate
from tests.bot.decks.samples import workbook


def spasmager(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments])


def log_of(path, *options):
    assert spasmager("simulate", "--games", 5, "--players", 3, "--log", path, *options).exit_code == 0
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_the_same_seed_gives_the_same_log(tmp_path):
    path = tmp_path / "games.jsonl"
    assert log_of(path, "--seed", 4) == log_of(path, "--seed", 4) != log_of(path, "--seed", 5)


@pytest.mark.parametrize("variant", [1, 2])
def test_the_log_tells_whole_games(tmp_path, variant):
    wins = 0
    for line in log_of(tmp_path / "games.jsonl", "--variant", variant, "--board", "long"):
        if line["event"] == "start":
            places, hands = {colour: ["start"] * 3 for colour in line["order"]}, line.get("hands")
            assert (line["board"], bool(hands)) == ("long", variant == 2)
        elif line["event"] == "roll":
            options = line["options"]
        elif line["event"] == "move":
            assert [line["origin"], line["to"]] in options
        elif line["event"] == "grade" and variant == 2:
            hands[line["judge"]].remove(line["card"])
            hands[line["judge"]].append(line["drawn"])
        elif line["event"] == "win":
            assert places[line["player"]] == ["goal"] * 3
            wins += 1
        if "origin" in line:
            places[line["player"]].remove(line["origin"])
            places[line["player"]].append(line["to"])
    assert wins == 5


def test_simulate_prints_lengths_and_shares_and_saves_a_picture_of_every_turn(tmp_path):
    log, boards = tmp_path / "game.jsonl", tmp_path / "boards"
    result = spasmager("simulate", "--games", 1, "--players", 2, "--log", log, "--boards", boards)
    turns = log.read_text().count('"event": "roll"')
    assert f"turns: median {turns}" in result.stdout and "wins: 100.0%" in result.stdout
    assert [Image.open(picture).width for picture in boards.iterdir()] == [1024] * turns


@pytest.mark.parametrize(("board", "players"), [("short", 2), ("short", 5), ("long", 3)])
def test_the_lobbys_estimate_of_minutes_is_near_what_games_take(board, players):
    """At ten seconds for a move, and eighty for a performance and its grade."""
    games = simulate(50, players, 2, load_board(board), 7)
    minutes = median(10 * game.choices + 80 * game.activities for game in games) / 60
    assert typical_minutes(board, players, players, Variant(2), "days") == pytest.approx(minutes, rel=0.25)


def test_deck_check_prints_a_json_object_for_each_card(tmp_path):
    file = tmp_path / "deck.csv"
    file.write_bytes(
        "Tekst;Type;Karakter;Effekt\r\nFløjt;Aktivitet;;\r\nSå som så;Karakter;2;1\r\n".encode("cp1252")
    )
    assert [json.loads(line) for line in spasmager("deck", "check", file).stdout.splitlines()] == [
        {"type": "activity", "text": "Fløjt"},
        {"type": "grade", "text": "Så som så", "grade": "02", "effect": "+1"},
    ]


def test_deck_check_warns_of_a_misspelt_name_and_still_prints_the_card(tmp_path):
    file = tmp_path / "deck.txt"
    file.write_text("Toast {jugde}\n")
    result = spasmager("deck", "check", file)
    assert (result.exit_code, json.loads(result.stdout)["text"]) == (0, "Toast {jugde}")
    assert "{jugde}" in result.stderr and "{judge}" in result.stderr


def test_deck_check_takes_the_previews_choices_and_says_what_it_left_out(tmp_path):
    file = tmp_path / "deck.xlsx"
    file.write_bytes(workbook(Cards=[["text"], ["Hop"]], Words=[["Owl", "It hoots"], ["Ski", "It slides"]]))
    result = spasmager("deck", "check", file, "--sheet", "words", "--column", "a", "--heading")
    assert json.loads(result.stdout)["text"] == "Ski" and "Left out: The sheet “Cards”" in result.stderr
    result = spasmager("deck", "check", file, "--sheet", "Word")
    assert result.exit_code == 1 and "offers: Cards, Words" in result.stderr


def test_deck_check_names_every_bad_row_and_fails(tmp_path):
    file = tmp_path / "deck.csv"
    file.write_text("type,text,grade,effect\ngrade,Fine,8,+1\ngrade,Good,7,+9\n")
    result = spasmager("deck", "check", file)
    assert (
        result.exit_code == 1 and "Row 2" in result.stderr and "Row 3" in result.stderr and not result.stdout
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["deck", "check", "nowhere.csv"], "nowhere.csv"),
        (["simulate", "--log", "no/such/folder.jsonl"], "No such file"),
        (["run"], "DISCORD_TOKEN"),
        (["run", "--shards", "0-3"], "--shard-count"),
        (["run", "--shards", "6-9", "--shard-count", "8"], "from 0 to 7"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(arguments, cause):
    result = spasmager(*arguments)
    assert result.exit_code == 1 and cause in result.stderr and len(result.stderr.splitlines()) == 1


def test_a_bad_setting_is_named(monkeypatch):
    monkeypatch.setenv("SPASMAGER_MAX_GAMES_PER_HOST", "many")
    assert "SPASMAGER_MAX_GAMES_PER_HOST" in spasmager("run").stderr


def test_shards_are_ranges_and_lists():
    assert parse_shards("0-2, 5", 8) == [0, 1, 2, 5]
