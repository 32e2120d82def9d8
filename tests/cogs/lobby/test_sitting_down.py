"""The lobby's six buttons, and what has its place behind them."""

import re
from datetime import timedelta

import pytest

from tests.cogs.steps import own_deck, tapped, thread_text, walkover

OWN_SEAT = ["youngest", "leave", "colour"]


async def full_lobby(party):
    return await party.open(party.bo, party.cy, party.boss, *map(party.add_member, ("Di", "Ed")))


def style_of(message, action):
    return next(part["style"] for part in message.parts if part.get("custom_id") == message.id_of(action))


def estimate(lobby):
    length, unit = re.search(r"about (\d+) (days|minutes)", lobby.text).groups()
    return int(length), unit


async def test_a_lobby_has_six_buttons_and_no_list_and_start_stands_out_once_it_is_full(party):
    success = 3
    for lobby, stands_out in ((await party.open(party.bo), "join"), (await full_lobby(party), "start")):
        assert sorted(lobby.actions) == ["follow", "join", "menu", "secrets", "setup", "start"]
        assert not lobby.options
        assert [action for action in lobby.actions if style_of(lobby, action) == success] == [stands_out]


async def test_whoever_finds_no_seat_is_offered_a_second_table(party):
    lobby = await full_lobby(party)
    refusal = party.private(await party.click(party.eve, lobby, "join"))
    assert refusal.actions[:2] == ["new", "follow"]
    await party.click(party.eve, refusal, "new")
    assert "Game 2" in party.lobby.text and "Eve" in party.lobby.text and "Eve" not in lobby.text


async def test_everyone_who_sits_down_is_asked_privately_and_the_menu_has_the_same(party):
    opened = await party.slash(party.ann, "new", party.room)
    joined = await party.click(party.bo, party.lobby, "join")
    for member, result in ((party.ann, opened), (party.bo, joined)):
        [question] = [reply for reply in party.replies(result) if "The youngest begins" in reply.text]
        assert question.ephemeral and question.actions == OWN_SEAT
        assert (await party.menu(member, party.lobby)).actions[:3] == OWN_SEAT
    assert not set(OWN_SEAT) & set((await party.menu(party.eve, party.lobby)).actions)


@pytest.mark.parametrize("opener", ["join", "menu"])
async def test_the_private_question_shows_each_answer_and_so_does_the_lobby(party, opener):
    lobby = await party.open(*[party.bo] * (opener == "menu"))
    replies = party.replies(await party.click(party.bo, lobby, opener))
    [own] = [reply for reply in replies if "youngest" in reply.actions]
    await party.click(party.bo, own, "youngest")
    assert "I'm not the youngest" in own.labels and "**Bo** 🍼" in lobby.text
    await party.click(party.bo, own, "youngest")
    assert "is that you?" in own.text and "🍼" not in lobby.text
    assert "red" not in own.options
    await party.pick(party.bo, own, "colour", "purple")
    assert "You play 💜 **purple**" in own.text and "💜 **Bo**" in lobby.text
    await party.click(party.bo, own, "leave")
    assert not set(OWN_SEAT) & set(own.actions) and "Bo" not in lobby.text
    assert len(party.said(party.room)) == 1


async def test_computers_and_the_time_limit_are_under_change_the_game(party):
    lobby = await party.open()
    panel = party.private(await party.click(party.ann, lobby, "setup"))
    assert "uncomputer" not in panel.actions
    for _ in range(5):
        await party.click(party.ann, panel, "computer")
    assert "computer" not in panel.actions and len((await party.table()).seats) == 6
    await party.click(party.ann, panel, "uncomputer")
    assert "computer" in panel.actions and lobby.text.count("Bot**") == 4
    for chosen, limit in (("72", timedelta(hours=72)), ("none", None)):
        await party.change_game(party.ann, lobby, "limit", chosen)
        assert (await party.table()).setup.limit == limit


@pytest.mark.parametrize("detour", [["live"], ["together"], ["live", "together", "live"]])
@pytest.mark.parametrize("limit", ["72", "none"])
async def test_live_and_back_leaves_the_game_as_it_was(party, limit, detour):
    lobby = await party.open(party.bo, limit=limit)
    before = lobby.text
    for pace in (*detour, "days"):
        await party.change_game(party.ann, lobby, "pace", pace)
        assert (lobby.text == before) == (pace == "days")


async def test_the_estimate_counts_only_people_and_is_in_minutes_alone_or_live(party):
    lobby = await party.open()
    assert estimate(lobby)[1] == "minutes"
    await party.in_lobby(party.ann, lobby, "computer")
    assert estimate(lobby)[1] == "minutes"
    await party.click(party.bo, lobby, "join")
    assert estimate(lobby) == estimate(await party.open(party.bo))
    full = await full_lobby(party)
    days, unit = estimate(full)
    assert unit == "days" and estimate(lobby)[0] < days <= 7
    await party.change_game(party.ann, full, "pace", "live")
    assert estimate(full)[1] == "minutes"


async def test_the_buttons_of_an_earlier_releases_lobby_keep_working(party):
    lobby = await party.open()

    async def tap(member, action):
        return await party.click_gone(member, lobby, f"spasmager:{action}:{party.game_id}")

    assert "takes two" in party.private(await tap(party.ann, "start")).text
    for member in (party.bo, party.cy):
        await tap(member, "join")
    await tap(party.bo, "youngest")
    await tap(party.cy, "leave")
    for action in ("computer", "computer", "uncomputer"):
        await tap(party.ann, action)
    assert "Only the host" in party.private(await tap(party.bo, "computer")).text
    assert "**Bo** 🍼" in lobby.text and "Cy" not in lobby.text and lobby.text.count("Bot**") == 1
    assert len(lobby.actions) == 6 and len(party.said(party.room)) == 1
    await tap(party.ann, "start")
    assert "**Bo** is the youngest" in thread_text(party)


async def test_the_colour_list_of_an_earlier_releases_lobby_keeps_working(party):
    lobby = await party.open()
    colours = {"type": 3, "custom_id": f"spasmager:colour:{party.game_id}"}
    colours["options"] = [{"label": "Purple", "value": "purple"}]
    party.env.backend.get_message(lobby.channel_id, lobby.id).components.append(
        {"type": 1, "components": [colours]}
    )
    await party.pick(party.bo, lobby, "colour", "purple")
    assert "💜 **Bo**" in lobby.text and not lobby.options


async def test_a_deck_that_is_deleted_under_a_lobby_is_not_swapped_unsaid(party):
    lobby = await party.open(party.bo, **await own_deck(party, "Moo"))
    await party.confirmed(party.boss, "deck delete", "delete", name="ours")
    await party.click(party.ann, lobby, "start")
    assert "The deck has been deleted" in thread_text(party)


async def test_a_rematch_says_that_its_deck_has_been_deleted(party):
    await party.start(**await own_deck(party, "Moo"))
    ending = await walkover(party)
    await party.confirmed(party.boss, "deck delete", "delete", name="ours")
    assert "The deck has been deleted" in await tapped(party, party.ann, ending, "rematch")


async def test_a_new_host_is_told_and_can_start_from_there(party):
    lobby = await party.open(party.bo, party.cy)
    await party.in_lobby(party.ann, lobby, "leave")
    [told] = party.dms(party.bo) + party.dms(party.cy)
    assert "you're the host now" in told.first_line and told.notifies
    await party.click(party.bo if party.dms(party.bo) else party.cy, told, "start")
    assert (await party.table()).status == "playing" and "start" not in told.actions
