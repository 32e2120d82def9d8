"""The digest that a game over days shows to the channel above its thread."""

import re
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import discord
import pytest
from discord.utils import snowflake_time
from simcord.backend.models import Overwrite

from bot.storage.subscription_store import CHANNEL
from tests.cogs.afterwards.steps import next_game, skip_to, win
from tests.cogs.steps import (
    answered,
    answered_by_all,
    bar,
    grade,
    me_too,
    start_with_a_secret_card,
    tapped,
    thread_text,
    withdraw,
)


def digests(party, channel=None):
    return [message for message in party.said(channel or party.room) if "leaderboard" in message.actions]


async def until_the_first(party):
    await party.wait(hours=3, minutes=1)
    return digests(party)


async def digest_of_anns_answer(party, **options):
    await answered(party, "Fish fingers", limit="none", **options)
    [digest] = await until_the_first(party)
    return digest


async def test_it_is_silent_and_has_laughs_a_card_the_race_follow_and_a_link(party):
    await answered_by_all(party, "Fish fingers", {party.eve: "Cod nuggets"})
    await grade(party)
    [digest] = await until_the_first(party)
    assert digest.silent and not digest.pinged and "Game 1" in digest.first_line
    assert all(part in digest.text for part in ("Fish fingers", "Cod nuggets", "🎭", "🏁"))
    assert digest.actions == ["laugh", "laugh", "metoo", "follow", "leaderboard"]
    assert any(part.get("url", "").endswith(f"/{party.thread.id}") for part in digest.parts)


async def test_anyone_can_laugh_write_and_follow_from_it_after_a_restart(party):
    digest = await digest_of_anns_answer(party)
    await party.restart(minutes=5)
    for member in (party.eve, party.boss):
        await party.click(member, digest, "laugh")
    await party.submit(party.eve, await party.click(party.eve, digest, "metoo"), text="Cod nuggets")
    assert "You follow" in await tapped(party, party.eve, digest, "follow")
    await party.wait(seconds=30)
    assert digest.labels[:2] == ["😂 Ann 2", "🙋 Me too"] and "Cod nuggets" not in digest.text
    await grade(party)
    assert "Cod nuggets" in thread_text(party) and "😂 2" in party.with_text("Fish fingers").labels


async def test_a_laugh_in_the_thread_is_counted_on_it(party):
    digest = await digest_of_anns_answer(party)
    await party.click(party.eve, party.with_text("Fish fingers"), "laugh")
    await party.wait(seconds=30)
    assert digest.labels[0] == "😂 Ann 1"


async def test_it_comes_once_a_day_at_most_and_only_with_something_new(party):
    await digest_of_anns_answer(party)
    await grade(party)
    await party.step(answer="Cod nuggets")
    await party.restart(hours=23)
    assert len(digests(party)) == 1
    await party.wait(hours=1, minutes=1)
    [_, second] = digests(party)
    assert "Cod nuggets" in second.text and "Fish fingers" not in second.text
    await party.restart(hours=25)
    await party.wait(hours=3)
    assert len(digests(party)) == 2


async def test_a_try_that_fails_opens_no_way_to_a_second_in_a_day(party):
    await digest_of_anns_answer(party)
    await grade(party)
    await party.step(answer="Cod nuggets")
    subscriptions, now = party.bot.stores.subscriptions, party.env.now()
    # As after a new player has brought it forward, and the bot was stopped as it began.
    await subscriptions.claim(await subscriptions.of_person(party.game_id, CHANNEL), now)
    await party.wait(hours=2)
    assert len(digests(party)) == 1
    await party.wait(hours=22, minutes=1)
    assert len(digests(party)) == 2


async def test_three_games_take_turns_in_a_channel(party):
    games = []
    for _ in range(3):
        await party.start(rolls=[3], limit="none")
        games.append(party.game_id)
    for day in range(9):
        for party.game_id in games:
            await me_too_in_own_thread(party, party.add_member(f"Fan {day}"), f"Joke {day}")
            if day == 0:
                await party.step(answer="Fish fingers")
                await grade(party)
        await party.restart(hours=23 if day else 2)
        await party.wait(hours=1, minutes=1)
    shown = digests(party)
    numbers = [re.search(r"Game (\d)", digest.first_line)[1] for digest in shown]
    assert sorted(numbers[:3]) == ["1", "2", "3"] and numbers == numbers[:3] * 3
    times = [snowflake_time(digest.id) for digest in shown]
    assert all(later - earlier >= timedelta(days=1) for earlier, later in pairwise(times))


async def me_too_in_own_thread(party, member, text):
    """An answer to the game's first card, from a button that may have gone since."""
    stored = await party.stored()
    message = party.said(party.channel(stored.home_channel_id))[-1]
    form = await party.click_gone(
        member, message, f"spasmager:metoo:{stored.id}:{stored.table.activities[0].number}"
    )
    await party.submit(member, form, text=text)


async def test_a_rematch_waits_for_the_day_that_the_game_before_it_took(party):
    await digest_of_anns_answer(party)
    await next_game(party, await win(party, party.ann), party.ann, party.bo, rolls=[3])
    await party.step(answer="Cod nuggets")
    await party.restart(hours=23)
    await party.wait(minutes=1)
    assert len(digests(party)) == 1
    await party.wait(hours=1)
    assert "Cod nuggets" in digests(party)[1].text


async def test_it_waits_for_the_end_of_the_servers_quiet_hours(party):
    await skip_to(party, datetime(2026, 1, 5, 20, tzinfo=UTC))
    await party.slash(party.boss, "settings", party.room, scope="server", timezone="UTC", quiet="22:00-06:00")
    await answered(party, "Fish fingers", limit="none")
    await party.wait(hours=10, minutes=1)
    [digest] = digests(party)
    assert snowflake_time(digest.id).hour == 6


@pytest.mark.parametrize("how", ["withdrawn", "deleted", "forgotten"])
async def test_an_answer_that_is_taken_back_leaves_it(party, how):
    await answered_by_all(party, "Fish fingers", {party.eve: "Cod nuggets"})
    await grade(party)
    [digest] = await until_the_first(party)
    if how == "withdrawn":
        await withdraw(party, party.eve, "cod")
    elif how == "deleted":
        party.env.backend.delete_message(party.thread.id, party.with_text("Cod nuggets").id)
    else:
        await party.confirmed(party.eve, "forget", "forget")
    await party.wait(seconds=30)
    assert "Fish fingers" in digest.text and digest.actions.count("laugh") == 1
    assert "Cod nuggets" not in digest.text and "Eve" not in digest.text + str(digest.labels)


async def test_once_the_game_is_over_it_offers_no_follow_and_no_other_comes(party):
    digest = await digest_of_anns_answer(party)
    await grade(party)
    await party.step(answer="Cod nuggets")
    await win(party, party.ann)
    await party.restart(hours=25)
    await party.wait(minutes=1)
    assert "follow" not in digest.actions and len(digests(party)) == 1


async def test_it_shows_no_answer_that_is_sealed_or_whose_author_is_barred(party):
    await answered_by_all(party, "Fish fingers", {party.eve: "Cod nuggets"})
    await bar(party, party.ann, "mute")
    [digest] = await until_the_first(party)
    assert "metoo" in digest.actions and "Fish" not in digest.text and "Cod" not in digest.text


async def test_it_does_not_say_who_wrote_a_secret_card(party):
    await start_with_a_secret_card(party, "Moo loudly", party.cy, limit="none")
    [digest] = await until_the_first(party)
    assert "Moo loudly" in digest.text and "Bo" not in digest.text.removeprefix(digest.first_line)


async def test_the_host_can_turn_it_off_in_the_lobby_and_on_again_in_the_menu(party):
    lobby = await party.open(party.bo, limit="none")
    await party.change_game(party.ann, lobby, "channel", "off")
    party.dice.rolls = [3]
    await party.click(party.ann, lobby, "start")
    await party.step(answer="Fish fingers")
    assert not await until_the_first(party)
    assert "channeldigest" not in (await party.menu(party.bo)).entries
    await party.from_menu(party.ann, "channeldigest")
    await party.wait(hours=2, minutes=1)
    assert len(digests(party)) == 1


async def test_turned_off_in_the_menu_it_stays_off_after_a_restart_and_in_the_rematch(party):
    await answered(party, "Fish fingers", limit="none")
    await party.from_menu(party.ann, "channeldigest")
    await party.restart()
    assert not await until_the_first(party)
    await next_game(party, await win(party, party.ann), party.ann, party.bo, rolls=[3])
    assert not await until_the_first(party)


async def test_there_is_none_where_me_too_is_for_the_players(party):
    await party.slash(party.boss, "settings", party.room, audience="players")
    await answered(party, "Fish fingers", limit="none")
    assert not await until_the_first(party)


async def test_there_is_none_for_a_game_with_one_person(party):
    lobby = await party.open()
    await party.click(party.ann, lobby, "solo")
    while (await party.table()).open_activity is None:
        await party.step()
    await party.step(answer="Fish fingers")
    assert not await until_the_first(party) and (await party.table()).status == "playing"


async def test_there_is_none_for_a_live_game(party):
    await party.start(pace="live", limit="none", rolls=[3])
    await party.step()
    assert not await until_the_first(party)


async def test_there_is_none_while_the_game_is_paused(party):
    await answered(party, "Fish fingers", limit="none")
    await party.slash(party.ann, "pause")
    assert not await until_the_first(party)
    await party.slash(party.ann, "resume")
    await party.wait(hours=2, minutes=1)
    assert len(digests(party)) == 1


async def test_there_is_none_from_a_private_thread(party):
    await answered(party, "Fish fingers", limit="none")
    party.env.backend.get_channel(party.thread.id).type = discord.ChannelType.private_thread.value
    await party.restart()
    assert not await until_the_first(party)


async def test_where_the_bot_may_not_post_there_is_none_and_the_game_goes_on(party):
    await answered(party, "Fish fingers", limit="none")
    backend, denied = party.env.backend, discord.Permissions(send_messages=True)
    backend.set_overwrite(party.room.id, Overwrite(backend.bot_user.id, 1, deny=denied.value))
    party.strict.clear_logs()
    assert not await until_the_first(party) and (await party.table()).status == "playing"
    assert not [request for request in party.strict.requests if request.method == "POST"]


async def test_one_whose_answer_from_discord_is_lost_comes_once(party):
    await answered(party, "Fish fingers", limit="none")
    party.strict.fail("POST", f"/channels/{party.room.id}/messages", 503, times=None, after=True)
    await until_the_first(party)
    party.strict.heal()
    await party.restart(minutes=20)
    await party.wait(minutes=20)
    [digest] = digests(party)
    await withdraw(party, party.ann, "fish")
    await party.wait(seconds=30)
    assert "Fish fingers" not in digest.text


async def test_it_is_in_the_games_language(party):
    await skip_to(party, datetime(2026, 1, 5, 10, tzinfo=UTC))
    digest = await digest_of_anns_answer(party, language="da")
    assert (
        all(word in digest.first_line for word in ("Spasmager", "Ann", "Spil 1"))
        and "🙋 Også mig" in digest.labels
    )


async def test_it_fills_up_with_answers_that_no_digest_has_shown(party):
    await party.start(rolls=[3], limit="none")
    for number in range(6):
        await me_too(party, party.add_member(f"Fan {number}"), f"Joke {number}!")
    await party.step(answer="Joke 6!")
    await grade(party)
    [first] = await until_the_first(party)
    await party.step(answer="Cod nuggets")
    await party.restart(hours=24)
    await party.wait(minutes=2)
    shown = [re.findall(r"Joke \d!", digest.text) for digest in digests(party)]
    assert first.actions.count("laugh") == 3 and "Cod nuggets" in digests(party)[1].text
    assert len({*shown[0], *shown[1]}) == 5


async def test_after_a_move_it_shows_nothing_from_a_channel_that_its_readers_cannot_see(party):
    await bar(party, party.eve, "hide")
    await answered(party, "Fish fingers", limit="none")
    await grade(party)
    party.strict.lock(party.thread.id)
    general = party.guild.create_text_channel("general")
    thread = party.channel(party.env.backend.create_thread(general.id, "Our game", party.ann.id).id)
    await party.env.settle()
    await party.slash(party.ann, "resume", thread)
    await party.step(answer="Cod nuggets")
    await party.wait(hours=3, minutes=1)
    [digest] = digests(party, general)
    assert "Cod nuggets" in digest.text and "Fish fingers" not in digest.text and not digests(party)
