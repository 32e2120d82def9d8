"""Leaving, handing over, pausing, lost channels and being forgotten."""

import pytest

from bot.engine.game import Phase
from tests.cogs.steps import all_text, answered, grade, laugh, me_too, stored_text, walkover
from tests.support.strict import limit_bot_permissions


async def test_my_games_puts_those_waiting_for_me_first_with_links(party):
    await party.start(rolls=[1, 3])
    first = party.thread
    await party.start(rolls=[3])
    listing = party.private(await party.ann.user.slash("spasmager games")).text
    assert (
        listing.index(f"/{party.thread.id}")
        < listing.index("**you** to perform")
        < listing.index(f"/{first.id}")
    )
    assert "not in any game" in party.private(await party.slash(party.eve, "games")).text


async def test_leaving_is_confirmed_and_the_last_player_wins_by_walkover(party):
    await party.start()
    await party.confirmed(party.bo, "leave", "cancel")
    assert (await party.table()).status == "playing"
    await party.confirmed(party.bo, "leave", "quit")
    assert "**Bo** has left" in party.news and "walkover" in party.news and "rematch" in party.last.actions


async def test_when_the_judge_leaves_the_next_one_gets_the_dm(party):
    await party.start(party.bo, party.cy, rolls=[3])
    await party.step(answer="Tada")
    old_call, hand = party.dms(party.cy)[-1], (await party.table()).game.hands["yellow"]
    await party.confirmed(party.cy, "leave", "quit")
    call = party.dms(party.bo)[-1]
    assert "Tada" in call.text and "grade" in call.actions and "grade" not in old_call.actions
    assert (await party.table()).game.grades[-3:] == hand


async def test_when_the_performing_host_leaves_the_turn_and_the_hosting_pass_on(party):
    await party.start(party.bo, party.cy, rolls=[3, 3])
    await party.confirmed(party.ann, "leave", "quit")
    assert "**Cy** is the host now" in party.news and party.last.pinged == {party.cy.id}


async def test_when_seat_1_leaves_seat_3_still_gets_its_grade(party):
    await party.start(party.bo, party.cy, rolls=[1, 1, 3])
    await party.step()
    await party.confirmed(party.ann, "leave", "quit")
    await party.click(party.cy, (await party.prompt())[1], "grade")
    graded = next(
        event for event in await party.bot.stores.games.events(party.game_id) if event.kind == "graded"
    )
    assert (graded.player, graded.judge, graded.move.origin) == ("teal", "yellow", 18)


async def test_when_someone_else_leaves_the_deadline_and_the_buttons_stay(party):
    await party.start(party.bo, party.cy, rolls=[3])
    deadline, ids = party.last.deadline, party.last.ids
    await party.wait(hours=3)
    await party.confirmed(party.bo, "leave", "quit")
    assert (party.last.deadline, party.last.ids, party.last.pinged) == (deadline, ids, set())


async def test_the_host_or_a_manager_removes_and_stops_and_the_thread_says_who(party):
    await party.start(party.bo, party.cy)
    for command, options in (("remove", {"player": "Cy"}), ("stop", {})):
        assert "Only the host" in party.private(await party.slash(party.bo, command, **options)).text
    [choice] = await party.boss.autocomplete(party.thread, "spasmager remove", "player", "cy")
    await party.confirmed(party.boss, "remove", "remove", player=choice["value"])
    assert "**Boss** removed ⭐ **Cy**" in party.news
    await party.confirmed(party.ann, "stop", "stop")
    assert "**Ann** stopped the game" in party.news
    *story, ending = party.said(party.thread)
    assert {action for message in story for action in message.actions} <= {"next", "laugh"}
    assert ending.actions == ["rematch", "leaderboard"]


async def test_a_seat_changes_hands_only_when_the_offer_is_accepted(party):
    await party.start(rolls=[1, 3])
    await party.slash(party.ann, "offer", player="teal", to=party.eve)
    offer = party.last
    assert offer.pinged == {party.eve.id} and await party.waiting() is party.bo
    assert "isn't open to you" in party.private(await party.click(party.cy, offer, "accept")).text
    await party.click(party.eve, offer, "accept")
    assert "**Eve** takes over from 💧 **Bo**" in party.news and party.last.pinged == {party.eve.id}
    assert "your grade cards" in party.dms(party.eve)[-1].text
    assert "don't have a seat" in party.private(await party.slash(party.bo, "hand")).text


async def test_an_offer_can_be_declined(party):
    await party.start()
    await party.slash(party.ann, "offer", player=party.bo.mention, to=party.eve)
    await party.click(party.eve, party.last, "decline")
    assert "**Eve** said no thanks" in party.news and not (await party.table()).offers


async def test_any_player_pauses_and_resumes_and_the_pause_costs_no_time(party):
    await party.start(pace="live")
    prompt, roll = party.last, party.last.id_of("roll")
    assert "don't have a seat" in party.private(await party.slash(party.eve, "pause")).text
    await party.slash(party.bo, "pause")
    await party.wait(hours=1)
    assert "**Bo** paused" in party.news
    assert "The game is paused" in party.private(await party.click_gone(party.ann, prompt, roll)).text
    await party.click(party.bo, party.last, "resume")
    assert "**Bo** resumed" in party.news and party.last.deadline == int(party.env.now().timestamp()) + 300


async def test_someone_who_left_the_server_is_away_from_the_first_reminder(party):
    await party.start(party.bo, party.cy, variant=1, rolls=[3, 3])
    party.guild.remove_member(party.ann)
    await party.wait(hours=6, minutes=1)
    assert "no longer on this server" in party.news and await party.waiting() is party.cy


async def test_an_archived_thread_plays_on(party):
    await party.start(rolls=[3])
    await party.step()
    party.strict.archive(party.thread.id)
    await party.restart()
    await party.step()
    assert "## Grade" in party.news and party.last.ids


@pytest.mark.parametrize(
    ("mishap", "why"), [("lock", "locked"), ("delete", "deleted"), ("forbid", "not allowed")]
)
async def test_a_lost_channel_pauses_the_game_until_it_resumes_elsewhere(party, mishap, why):
    await party.start(rolls=[3])
    await party.step()
    # The tap is to find the loss. An event that told of it first would pause the game before the grade.
    await party.bot.unload_extension("cogs.delivery.server_events")
    if mishap == "forbid":
        limit_bot_permissions(party.env, party.guild, 0)
    else:
        (party.strict.lock if mishap == "lock" else party.env.backend.delete_channel)(party.thread.id)
    await party.click(party.bo, party.dms(party.bo)[-1], "grade")
    party.strict.clear_logs()
    await party.restart(days=3)
    await party.wait(minutes=30)
    tried = [request.method for request in party.strict.requests if "/channels/" in request.path]
    assert tried == ([] if mishap == "delete" else ["PATCH"]), "an edit is tried again every few hours"
    assert [why in message.text for message in party.dms(party.ann)] == [False, True], (
        "the deal, and one note"
    )
    assert why in party.private(await party.bo.user.slash("spasmager games")).text
    limit_bot_permissions(party.env, party.guild)
    party.room = party.guild.create_text_channel("elsewhere")
    await party.slash(party.bo, "resume", party.room)
    assert "## Grade" in party.said(party.room)[0].text, "what was owed comes first"
    await party.step()
    assert party.last.channel_id == party.room.id and (await party.table()).status == "playing"


async def test_forgetting_leaves_my_games_and_erases_me_and_the_others_play_on(party):
    party.ann = party.add_member("Forgetmenot")
    await party.slash(party.ann, "settings", timezone="Lisbon")
    await party.start(variant=1)
    await party.step()
    finished = await walkover(party)
    await party.start(party.bo, party.cy, rolls=[3])
    await party.step(answer="Unmistakable")
    secrets = (str(party.ann.id), "Forgetmenot", "Lisbon", "Unmistakable")
    assert all(secret in stored_text(party) for secret in secrets)
    await party.confirmed(party.ann, "forget", "forget")
    assert not any(secret in stored_text(party) for secret in secrets)
    await party.play_until(Phase.JUDGE)
    await party.step()
    await party.confirmed(party.cy, "leave", "quit")
    assert party.replies(await party.click(party.bo, finished, "replay"))[-1].pictures
    assert "2 games" in party.replies(await party.slash(party.bo, "stats"))[-1].text


async def test_the_others_play_on_at_once_even_if_the_reply_to_forgetting_fails(party):
    await party.start(party.bo, party.cy, rolls=[3])
    party.strict.fail("PATCH", "/webhooks/*", 500)
    await party.confirmed(party.ann, "forget", "forget")
    assert "**A former player** has left" in all_text(party.said(party.thread))


async def test_an_ending_that_forgetting_brings_about_posts_none_of_the_forgotten_words(party):
    await laugh(party, await answered(party, "Laughed at"), party.bo)
    await grade(party)
    await me_too(party, party.ann, "Sealed")
    before = len(party.said(party.thread))
    await party.confirmed(party.ann, "forget", "forget")
    since = all_text(party.said(party.thread)[before:])
    assert "**A former player** has left" in since and "rematch" in party.last.actions
    assert "Sealed" not in since and "Laughed at" not in since


@pytest.mark.parametrize("while_down", [False, True])
async def test_a_servers_data_goes_30_days_after_the_bot_is_removed(party, while_down):
    await party.start()
    del party.env.backend.guilds[party.guild.id]
    if while_down:
        await party.restart()
    else:
        party.env.backend.emit("GUILD_DELETE", {"id": str(party.guild.id)})
        await party.env.settle()
    await party.restart(days=29)
    assert (await party.table()).unreachable == "removed"
    await party.restart(days=1, minutes=5)
    assert not any(str(known.id) in stored_text(party) for known in (party.guild, party.ann, party.room))
