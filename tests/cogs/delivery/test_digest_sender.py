"""Who gets a digest and when, and what a failure does to it."""

import asyncio
from dataclasses import replace
from datetime import timedelta

import pytest
import pytest_asyncio
from sqlalchemy import update

from bot.engine.game import Phase
from bot.storage.models import games
from bot.storage.subscription_store import CHANNEL
from bot.table import actions
from bot.table.preferences import Preferences
from cogs.delivery.digest_sender import DigestSender
from tests.cogs.delivery.direct_discord import OUTAGE, AnswerLost
from tests.cogs.delivery.stage import SECOND, SEND
from tests.support.backstage import ANN, BO, EVE, GUILD
from tests.support.loopback.world import DM, User

pytestmark = pytest.mark.asyncio(loop_scope="session")
MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
# The stage begins at 10:00 UTC.
ANY_TIME, LATE_RISER = Preferences("UTC", "off"), Preferences("UTC", "02:00-13:00")


class Killed(BaseException):
    """The process dies."""


async def follow(stage, user_id=EVE.user_id):
    """Someone follows from now on, and has had a first DM with no card in it."""
    subscriptions = stage.stores.subscriptions
    await subscriptions.follow(stage.id, user_id, "en", stage.now)
    first = await subscriptions.of_person(stage.id, user_id)
    await subscriptions.reschedule(replace(first, news="day"), stage.now + DAY)


@pytest_asyncio.fixture(loop_scope="session")
async def followed(stage):
    """Eve has just tapped Follow. The players and the channel get no digests."""
    await stage.stores.subscriptions.remove(stage.id, CHANNEL)
    for player in (stage.performer, stage.judge, stage.third):
        await stage.stores.people.set_preferences(player.user_id, Preferences(digest="off"))
    await follow(stage)


async def after(stage, wait, person=EVE):
    """Let time pass, sending each digest as it falls due. Returns when this person got one, and it."""
    start, end, got = stage.now, stage.now + wait, []
    dm = stage.user(person).dm
    while (moment := await stage.stores.subscriptions.next_due()) and moment <= end:
        stage.now, known = max(moment, stage.now), len(dm.messages)
        await DigestSender(stage.bot, stage.discord_api).send_some()
        got += [(stage.now - start, message) for message in dm.messages[known:]]
    stage.now = end
    return got


async def times(stage, wait, person=EVE):
    return [moment for moment, _ in await after(stage, wait, person)]


def offers(message):
    return {custom_id.split(":")[1] for custom_id in message.custom_ids}


async def answer(stage):
    await stage.answer()
    await stage.publish()


async def test_a_digest_comes_after_a_day_and_then_only_with_something_new(stage, followed):
    [(moment, digest)] = await after(stage, 5 * DAY)
    assert moment == DAY and offers(digest) == {"metoo", "unfollow"}
    await answer(stage)
    [(_, digest)] = await after(stage, 5 * DAY)
    assert "My answer" in digest.text and "laugh" in offers(digest)


async def test_the_sweep_sends_it(stage, followed):
    await stage.owe(clock=None)
    stage.now += DAY
    await stage.sweep()
    assert len(stage.user(EVE).dm.messages) == 1


async def test_news_waits_until_a_day_after_the_last_digest(stage, followed):
    await stage.stores.people.set_preferences(EVE.user_id, ANY_TIME)
    assert await times(stage, DAY + HOUR) == [DAY]
    await answer(stage)
    assert await times(stage, 2 * DAY) == [23 * HOUR]


@pytest.mark.parametrize(("preferences", "hours"), [(Preferences(), 19), (ANY_TIME, 1)])
async def test_until_their_night_is_known_a_follower_hears_at_the_time_of_day_when_they_tapped(
    stage, followed, preferences, hours
):
    await stage.stores.people.set_preferences(EVE.user_id, preferences)
    await after(stage, 2 * DAY + 5 * HOUR)
    await answer(stage)
    assert await times(stage, 2 * DAY) == [hours * HOUR]


@pytest.mark.parametrize("whose", ["own", "server's"])
@pytest.mark.parametrize("seated", [False, True])
async def test_none_comes_in_quiet_hours_even_if_they_were_set_after_it_was_planned(stage, whose, seated):
    person = stage.third if seated else EVE
    await follow(stage)
    if whose == "own":
        await stage.stores.people.set_preferences(person.user_id, LATE_RISER)
    else:
        await stage.stores.servers.set_preferences(GUILD, LATE_RISER)
    assert await times(stage, 2 * DAY, person) == [27 * HOUR]


@pytest.mark.parametrize(("lasts", "waits"), [(HOUR, 0 * HOUR), (20 * HOUR, 7 * HOUR)])
async def test_a_live_games_end_is_told_at_any_hour_only_to_one_who_has_just_come(stage, lasts, waits):
    await stage.open_lobby(BO, pace="live")
    await stage.do(actions.Start(), ANN)
    await stage.stores.people.set_preferences(EVE.user_id, LATE_RISER)
    await follow(stage)
    stage.now += lasts
    await stage.do(actions.Stop(), ANN)
    assert await times(stage, DAY) == [waits]


async def test_a_judges_dm_with_a_laugh_in_it_puts_their_digest_off_for_a_day(stage):
    await after(stage, 20 * HOUR)
    await answer(stage)
    await stage.owe(clock=None)
    assert await times(stage, 2 * DAY, stage.judge) == [DAY]


@pytest.mark.parametrize("why", ["off", "away", "paused", "left"])
async def test_none_goes_to_a_player_who_wants_none_is_away_or_has_left_or_from_a_paused_game(stage, why):
    if why == "off":
        await stage.stores.people.set_preferences(stage.third.user_id, Preferences(digest="off"))
    else:
        await stage.do(
            {"away": actions.GoAway, "paused": actions.Pause, "left": actions.Leave}[why](), stage.third
        )
    assert await after(stage, 3 * DAY, stage.third) == []
    assert any("metoo" in offers(message) for message in stage.user(stage.judge).dm.messages) is (
        why != "paused"
    )


async def test_a_follower_hears_once_of_the_end_and_once_of_a_rematch_which_they_follow_too(stage, followed):
    await stage.win()
    [(_, ending)] = await after(stage, 3 * DAY)
    await stage.open_lobby(BO, rematch_of=await stage.stored())
    await stage.publish()
    await stage.do(actions.Start(), ANN)
    [(_, rematch)] = await after(stage, DAY - MINUTE)
    assert (offers(ending), offers(rematch)) == ({"yearbook", "unfollow"}, {"unfollow"})
    await stage.play_until(stage.id, Phase.PERFORM)
    await stage.step(stage.id)
    await stage.play_until(stage.id, Phase.PERFORM)
    [(_, digest)] = await after(stage, DAY)
    assert "metoo" in offers(digest)


async def test_a_follower_who_slept_through_a_whole_rematch_hears_of_its_end(stage, followed):
    await stage.win()
    await after(stage, DAY + 5 * HOUR)
    await stage.open_lobby(BO, rematch_of=await stage.stored())
    await stage.do(actions.Start(), ANN)
    await stage.win()
    [(_, ending)] = await after(stage, 3 * DAY)
    assert offers(ending) == {"yearbook", "unfollow"}


async def test_a_rematch_that_is_called_off_before_a_follower_can_be_told_is_no_news(stage, followed):
    await stage.win()
    await after(stage, DAY + 5 * HOUR)
    await stage.open_lobby(BO, rematch_of=await stage.stored())
    await stage.do(actions.Stop(), ANN)
    assert await after(stage, 3 * DAY) == [] and await stage.stores.subscriptions.next_due() is None


async def test_a_follower_hears_of_a_lobby_only_that_it_has_closed(stage):
    await stage.do(actions.Stop(), ANN)
    await stage.open_lobby(BO)
    await follow(stage)
    assert await after(stage, 2 * DAY + HOUR) == []
    await stage.do(actions.Stop(), ANN)
    [(moment, news)] = await after(stage, 3 * DAY)
    assert moment == 23 * HOUR and news.text and offers(news) == {"unfollow"}


async def test_an_edit_adds_no_words_to_the_digest_of_a_follower_who_has_been_banned(stage, followed):
    extra = await stage.answer_too(stage.third, "Me too")
    await answer(stage)
    await stage.step(stage.id)
    await stage.publish()
    stage.ban(stage.performer)
    [(_, digest)] = await after(stage, DAY)
    assert "Me too" in digest.text and "My answer" not in digest.text
    stage.unban(stage.performer)
    stage.ban(EVE)
    await stage.withdraw(extra)
    await stage.publish()
    assert digest.edits and "My answer" not in digest.text


async def test_an_ending_during_a_digest_is_not_put_off_by_it(stage, followed):
    stage.api.on(SEND, stage.win)
    assert await times(stage, 3 * DAY) == [DAY, DAY]


async def test_an_ending_just_after_a_digest_is_claimed_is_told_once(stage, followed, monkeypatch):
    claim = stage.stores.subscriptions.claim

    async def claim_and_win(subscription, until):
        claimed = await claim(subscription, until)
        if subscription.user_id == EVE.user_id and not (await stage.stored()).table.ending:
            await stage.win()
        return claimed

    await answer(stage)
    monkeypatch.setattr(stage.stores.subscriptions, "claim", claim_and_win)
    assert [offers(message) for _, message in await after(stage, 3 * DAY)] == [{"yearbook", "unfollow"}]


async def test_a_closed_dm_is_tried_once_a_day(stage, followed):
    stage.user(EVE).dms_open = False
    await after(stage, 3 * DAY)
    assert len(stage.api.asked(f"POST /channels/{stage.user(EVE).dm.id}/*")) == 3
    stage.user(EVE).dms_open = True
    assert await times(stage, DAY) == [DAY]


@pytest.mark.parametrize("request_line", [SEND, "GET /guilds/*/members/*"])
async def test_a_failure_that_may_pass_is_tried_again_less_and_less_often(stage, followed, request_line):
    stage.api.on(request_line, OUTAGE, times=3)
    assert await times(stage, 2 * DAY) == [DAY + 7 * MINUTE]


async def test_each_too_fast_keeps_a_dm_from_being_opened_for_a_quarter_of_an_hour(stage, followed):
    stage.api.on("POST /users/@me/channels", (400, 40003), times=3)
    assert await times(stage, 2 * DAY) == [DAY + 45 * MINUTE]


async def test_a_digest_waits_until_an_hour_after_a_reminder_that_is_near(stage):
    await answer(stage)
    clock = (await stage.stored()).table.clock
    subscription = await stage.stores.subscriptions.of_person(stage.id, stage.judge.user_id)
    await stage.stores.subscriptions.reschedule(subscription, clock.reminder_at - 30 * MINUTE)
    stage.now = clock.reminder_at - 30 * MINUTE
    assert await after(stage, MINUTE, stage.judge) == []
    subscription = await stage.stores.subscriptions.of_person(stage.id, stage.judge.user_id)
    assert subscription.due_at == (clock.reminder_at + HOUR).timestamp()


async def test_a_dm_channel_that_is_gone_is_opened_again(stage, followed):
    await stage.stores.people.set_dm_channel(EVE.user_id, 404)
    assert await times(stage, 2 * DAY) == [DAY]


async def test_two_processes_do_not_both_send(stage, followed):
    stage.now += DAY
    await asyncio.gather(*(DigestSender(stage.bot, stage.discord_api).send_some() for _ in range(2)))
    assert len(stage.api.asked(SEND)) == 1


@pytest.mark.parametrize("when", ["before sending", "before recording", "answer lost"])
async def test_a_crash_or_a_lost_answer_neither_loses_nor_doubles_it(stage, followed, monkeypatch, when):
    async def die(*_, **__):
        raise Killed

    await answer(stage)
    if when == "answer lost":
        stage.api.on(SEND, AnswerLost())
    else:
        at = (
            (stage.discord_api, "send")
            if when == "before sending"
            else (stage.stores.outbox, "record_digest")
        )
        with monkeypatch.context() as patched, pytest.raises(Killed):
            patched.setattr(*at, die)
            await after(stage, DAY)
    await stage.restart()
    await after(stage, 3 * DAY)
    [digest] = stage.user(EVE).dm.messages
    assert "My answer" in digest.text
    await stage.withdraw()
    await stage.publish()
    assert "My answer" not in digest.text


async def test_a_game_that_cannot_be_read_holds_up_no_others_digests(stage, followed, logged_errors):
    await stage.database.change(update(games).values(state="99[]"))
    await stage.open_lobby(BO)
    await stage.do(actions.Start(), ANN)
    await stage.play_until(stage.id, Phase.PERFORM)
    stage.now += SECOND
    await follow(stage)
    assert await times(stage, DAY) == [DAY] and logged_errors
    logged_errors.clear()


async def test_a_follower_who_can_no_longer_see_the_game_hears_nothing_and_follows_no_more(stage, followed):
    stage.ban(EVE)
    assert await after(stage, 2 * DAY) == []
    assert not await stage.stores.subscriptions.follows(stage.id, EVE.user_id)


async def test_an_answer_whose_author_may_no_longer_post_is_in_no_digest(stage, followed):
    await answer(stage)
    stage.ban(stage.performer)
    [(_, digest)] = await after(stage, 2 * DAY)
    assert "My answer" not in digest.text and "laugh" not in offers(digest)


async def test_where_only_players_answer_a_follower_is_invited_only_to_laugh(stage, followed):
    await stage.stores.servers.set_audience(GUILD, "players")
    assert await after(stage, 2 * DAY) == []
    await answer(stage)
    [(_, digest)] = await after(stage, 2 * DAY)
    assert offers(digest) == {"laugh", "unfollow"}


async def test_export_shows_a_follower_their_row_and_forget_ends_it(stage, followed):
    await after(stage, DAY)
    [row] = (await stage.stores.people.export(EVE.user_id))["daily_invitations"]
    assert row["game_id"] == stage.id and row["followed_at"]
    await stage.stores.people.erase(EVE.user_id, stage.now)
    await answer(stage)
    assert await after(stage, 2 * DAY) == [] and str(EVE.user_id) not in repr(await stage.rows())


async def test_a_crowd_is_written_to_a_few_at_a_time_and_gives_way_to_the_game(stage, followed):
    crowd = [User(number, f"Fan {number}") for number in range(1, 21)]
    for user in crowd:
        stage.discord.users[user.id], user.dm = user, stage.discord.add_channel(DM, user.name, recipient=user)
        stage.discord.guilds[0].users.append(user)
        await follow(stage, user.id)
    await answer(stage)
    stage.api.requests.clear()
    stage.now += DAY
    await DigestSender(stage.bot, stage.discord_api).send_some()
    assert 0 < len(stage.api.asked(SEND)) <= 5 and stage.dispatched[-1] == ("work_due", stage.now)
    await after(stage, 5 * MINUTE)
    assert [len(user.dm.messages) for user in crowd] == [1] * len(crowd)
    assert not any(request.urgent for request in stage.api.requests)
    stage.api.requests.clear()
    await stage.laugh()
    await stage.publish()
    assert len(stage.api.asked("PATCH *")) == 2, "a laugh edits the answer and the judge's DM, and no digest"
