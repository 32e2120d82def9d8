"""Statistics, series and the month's leaderboard follow the games that they are sums of."""

from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import update

from bot.engine.game import Phase
from bot.reports.tally import month_of
from bot.storage.game_store import Change
from bot.storage.models import games
from bot.storage.records import Post
from bot.storage.score_store import MonthScore
from bot.table import actions
from bot.table.decide import Decision
from tests.support.backstage import ANN, BO, CY, EVE, GUILD, OPENING_TIME
from tests.support.positions import three

JUNE = month_of(OPENING_TIME)


async def won_by(stage, winner, *guests, game_id=None, **options):
    """A game that ends on the board at once. Its winner hosts it, unless it has begun already."""
    stored = await stage.load(game_id or await stage.start(*guests, host=winner, **options))
    table = stored.table
    colour = table.seat_of(stored.number_of(winner.user_id)).colour
    pieces = table.game.pieces | {colour: three(31, "goal", "goal")}
    game = replace(table.game, pieces=pieces, phase=Phase.MOVE, player=colour, roll=3)
    await stage.stores.games.save(stored, Change(Decision(replace(table, game=game), (), ()), stage.now))
    stored = await stage.act(stored.id, actions.MovePiece(table.prompt, 1), winner)
    assert stored.table.ending.reason == "won"
    return stored


async def laughed_at(stage, author, *laughers, **options):
    """A game under way with a late answer by an onlooker. Returns the game and the post."""
    game_id = await stage.start(BO, pace="days", **options)
    table = await stage.play_until(game_id, Phase.JUDGE)
    await stage.step(game_id)
    answer = actions.AnswerToo(table.open_activity.number)
    post = (await stage.act(game_id, answer, author, posts=[Post(text="Ha")])).table.lowest_post
    for person in laughers:
        await stage.stores.posts.laugh(game_id, post, person.user_id, stage.now)
    return game_id, post


async def month(stage, number=JUNE):
    return await stage.stores.scores.of_month(GUILD, number)


async def series(stage, stored):
    """The wins by name, the last winner's name and their streak."""
    score, name = await stage.stores.scores.of_series(stored), lambda who: stored.participants[who].name
    wins = {name(each.who): each.wins for each in score.scores}
    return wins, score.last_winner and name(score.last_winner), score.streak


async def test_the_month_ranks_by_laughs_and_then_wins_seated_or_not_and_in_one_server(stage):
    await won_by(stage, ANN, BO)
    await laughed_at(stage, EVE, ANN, BO)
    await laughed_at(stage, CY, ANN)
    await laughed_at(stage, CY, ANN, BO, guild=GUILD + 1)
    assert await month(stage) == [
        MonthScore(EVE.user_id, wins=0, laughs=2),
        MonthScore(CY.user_id, wins=0, laughs=1),
        MonthScore(ANN.user_id, wins=1, laughs=0),
    ]


async def test_every_month_starts_afresh_and_a_persons_statistics_go_on(stage):
    await won_by(stage, ANN, BO)
    stage.now += timedelta(days=30)
    assert await month(stage, JUNE + 1) == []
    await won_by(stage, BO, ANN)
    assert [await month(stage, number) for number in (JUNE, JUNE + 1)] == [
        [MonthScore(ANN.user_id, 1, 0)],
        [MonthScore(BO.user_id, 1, 0)],
    ]
    assert +await stage.stores.scores.of_person(GUILD, ANN.user_id) == {"games": 2, "wins": 1, "fair_wins": 1}
    assert +await stage.stores.scores.of_person(GUILD, EVE.user_id) == {}


async def test_a_laugh_that_comes_or_is_taken_back_after_a_sum_is_in_the_next(stage):
    game_id, post = await laughed_at(stage, EVE)
    await stage.act(game_id, actions.Stop(), ANN)
    for expected in ([], [MonthScore(EVE.user_id, 0, 1)], []):
        assert await month(stage) == expected
        await stage.stores.posts.laugh(game_id, post, BO.user_id, stage.now)


@pytest.mark.parametrize("removal", [actions.Withdraw, actions.Hide])
@pytest.mark.parametrize("is_over", [False, True])
async def test_a_withdrawn_or_hidden_answer_counts_no_more(stage, removal, is_over):
    game_id, post = await laughed_at(stage, EVE, ANN)
    if is_over:
        await stage.act(game_id, actions.Stop(), ANN)
    assert +await stage.stores.scores.of_person(GUILD, EVE.user_id) == {"answers": 1, "laughs": 1}
    await stage.act(game_id, removal((post,)))
    assert (+await stage.stores.scores.of_person(GUILD, EVE.user_id), await month(stage)) == ({}, [])


async def test_a_forgotten_person_is_gone_from_the_month_and_so_are_the_laughs_that_they_gave(stage):
    await won_by(stage, CY, ANN)
    await laughed_at(stage, EVE, CY, BO)
    assert [score.laughs for score in await month(stage)] == [2, 0]
    await stage.stores.people.erase(CY.user_id, stage.now)
    assert await month(stage) == [MonthScore(EVE.user_id, 0, 1)]
    assert await stage.stores.scores.name_of(GUILD, CY.user_id) == ""


async def test_computers_are_in_no_sum_and_beating_them_is_no_win_of_the_month(stage):
    game_id = await stage.open(pace="days")
    await stage.act(game_id, actions.StartAlone("mixed"), ANN)
    await stage.play_until(game_id, Phase.JUDGE)
    for number, post in (await stage.stores.posts.of_game(game_id)).items():
        if post.author < 0:
            await stage.stores.posts.laugh(game_id, number, ANN.user_id, stage.now)
    await won_by(stage, ANN, game_id=game_id)
    assert (await stage.rows())["laughs"] and await month(stage) == []
    assert (await stage.stores.scores.of_person(GUILD, ANN.user_id))["wins"] == 1


async def test_a_person_goes_by_the_name_in_their_latest_game(stage):
    await won_by(stage, ANN, BO)
    await won_by(stage, replace(ANN, name="Annie"), BO)
    assert await month(stage) and await stage.stores.scores.name_of(GUILD, ANN.user_id) == "Annie"


async def test_a_series_counts_its_own_games_and_the_last_winners_streak(stage):
    await won_by(stage, BO, ANN)
    stored, seen = None, []
    for winner, loser in ((ANN, BO), (BO, ANN), (BO, ANN)):
        stored = await won_by(stage, winner, loser, rematch_of=stored)
        seen.append(await series(stage, stored))
    assert seen == [
        ({ANN.name: 1, BO.name: 0}, ANN.name, 1),
        ({ANN.name: 1, BO.name: 1}, BO.name, 1),
        ({ANN.name: 1, BO.name: 2}, BO.name, 2),
    ]
    lobby = await stage.load(await stage.open(rematch_of=stored))
    assert await series(stage, lobby) == seen[-1]


async def test_a_stopped_game_leaves_a_streak_and_a_win_that_does_not_count_ends_it(stage):
    stored = await won_by(stage, ANN, BO)
    stored = await stage.act(await stage.start(BO, rematch_of=stored), actions.Stop(), ANN)
    stored = await won_by(stage, ANN, BO, rematch_of=stored)
    assert await series(stage, stored) == ({ANN.name: 2, BO.name: 0}, ANN.name, 2)
    alone = await stage.open(rematch_of=stored)
    await stage.act(alone, actions.StartAlone("mixed"), ANN)
    stored = await won_by(stage, ANN, game_id=alone)
    assert await series(stage, stored) == ({ANN.name: 2, BO.name: 0}, None, 0)


async def test_a_game_that_cannot_be_read_is_left_out_of_a_sum(stage, logged_errors):
    broken, _ = await won_by(stage, ANN, BO), await won_by(stage, BO, ANN)
    await stage.database.change(update(games).filter_by(id=broken.id).values(state="99[]"))
    assert await month(stage) == [MonthScore(BO.user_id, 1, 0)]
    assert f"Game {broken.id} cannot be read" in logged_errors.pop()
