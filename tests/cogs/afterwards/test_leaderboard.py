"""A server's month in laughs and wins."""

from datetime import UTC, datetime

import pytest

from tests.cogs.afterwards.steps import skip_to, win
from tests.cogs.steps import answered, answered_by_all, grade, laugh, tapped, told, walkover, withdraw


async def leaderboard(party, member):
    """Its lines, as the button under `stats` gives them."""
    [stats] = party.replies(await party.slash(member, "stats", party.room))
    return (await tapped(party, member, stats, "leaderboard")).split("\n")


async def eve_leads(party):
    """Her Me too has two laughs, and Ann's answer one."""
    await laugh(party, await answered_by_all(party, "Fish fingers", {party.eve: "Cod nuggets"}), party.bo)
    await grade(party)
    await laugh(party, party.with_text("Cod nuggets"), party.ann, party.cy)


async def test_the_ending_the_channels_digest_and_stats_lead_to_laughs_and_wins_and_no_words(party):
    await eve_leads(party)
    await party.wait(hours=3, minutes=1)
    digest, ending = party.said(party.room)[-1], await win(party, party.bo)
    await party.restart()
    lines = await leaderboard(party, party.ann)
    assert lines == [
        "### 😂 Most laughs in January",
        "1\\. **Eve** · 😂 2",
        "2\\. **Ann** · 😂 1",
        "3\\. **Bo** · 😂 0 · 🏆 1",
        "2\\. **You** · 😂 1",
    ]
    for message in (digest, ending):
        assert (await tapped(party, party.ann, message, "leaderboard")).split("\n") == lines
    assert "not on it yet" in (await leaderboard(party, party.boss))[-1]


async def test_ten_stand_on_it_ties_share_a_place_and_the_eleventh_sees_their_own(party):
    fans = [party.add_member(f"Fan {number}") for number in range(11)]
    await answered_by_all(party, "Fish fingers", {fan: f"Joke {n}!" for n, fan in enumerate(fans)})
    await grade(party)
    stored, posts = await party.stored(), party.bot.stores.posts
    for number, post in (await posts.of_game(stored.id)).items():
        author = party.members[stored.user_of(post.author)]
        for laugher in (party.bo, party.cy)[: (author in fans) + (author in fans[:10])]:
            await posts.laugh(stored.id, number, laugher.id, party.env.now())
    _, *ten, own = await leaderboard(party, fans[10])
    assert ten == [f"1\\. **Fan {number}** · 😂 2" for number in range(10)] and own == "11\\. **You** · 😂 1"


async def test_every_month_starts_afresh_and_names_the_last_ones_leader(party):
    await skip_to(party, datetime(2026, 12, 31, 12, tzinfo=UTC))
    await eve_leads(party)
    await win(party, party.ann)
    await party.restart(days=1)
    title, empty, _, last = await leaderboard(party, party.eve)
    assert "January" in title and "top spot is free" in empty and last == "-# Last month: Eve, with 😂 2."
    await laugh(party, await answered(party, "Custard"), party.bo)
    assert (await leaderboard(party, party.eve))[1] == "1\\. **Ann** · 😂 1"
    await party.restart(days=62)
    assert not any("Last month" in line for line in await leaderboard(party, party.eve))


@pytest.mark.parametrize("how", ["walkover", "alone"])
async def test_a_win_counts_only_on_the_board_and_with_another_person_there(party, how):
    if how == "walkover":
        await answered(party, "Fish fingers")
        await grade(party)
        await walkover(party)
    else:
        await party.click(party.ann, await party.open(), "solo")
        await win(party, party.ann)
    assert "1 won" in await told(party, party.ann, "stats")
    assert "🏆" not in "".join(await leaderboard(party, party.ann))


@pytest.mark.parametrize("how", ["withdrawn", "deleted", "forgotten"])
async def test_an_answer_that_is_gone_counts_no_more(party, how):
    await eve_leads(party)
    await win(party, party.bo)
    assert "Eve" in (await leaderboard(party, party.bo))[1]
    if how == "withdrawn":
        await withdraw(party, party.eve, "cod")
    elif how == "deleted":
        party.env.backend.delete_message(party.thread.id, party.with_text("Cod nuggets").id)
        await party.env.settle()
    else:
        await party.confirmed(party.eve, "forget", "forget")
    assert (await leaderboard(party, party.bo))[1:3] == ["1\\. **Ann** · 😂 1", "2\\. **Bo** · 😂 0 · 🏆 1"]


@pytest.mark.parametrize("how", ["taken back", "forgotten"])
async def test_a_laugh_that_is_gone_counts_no_more(party, how):
    await eve_leads(party)
    await win(party, party.bo)
    assert (await leaderboard(party, party.eve))[-1] == "1\\. **You** · 😂 2"
    if how == "taken back":
        await laugh(party, party.with_text("Cod nuggets"), party.cy)
    else:
        await party.confirmed(party.cy, "forget", "forget")
    assert (await leaderboard(party, party.eve))[-1] == "1\\. **You** · 😂 1"


async def test_another_server_has_its_own(party):
    await eve_leads(party)
    elsewhere = party.env.create_guild()
    eve = elsewhere.add_member(party.eve.user)
    [stats] = party.replies(await party.slash(eve, "stats", elsewhere.create_text_channel("general")))
    assert "top spot is free" in await tapped(party, eve, stats, "leaderboard")


async def test_a_name_stays_text(party):
    fan = party.add_member("**@everyone**")
    await answered_by_all(party, "Fish fingers", {fan: "Cod nuggets"})
    await grade(party)
    await laugh(party, party.with_text("Cod nuggets"), party.bo)
    assert r"**\*\*\@everyone\*\***" in (await leaderboard(party, party.bo))[1]


async def test_it_is_in_its_readers_language(party):
    party.strict.set_locale(party.eve.id, "da")
    await eve_leads(party)
    title, *_, own = await leaderboard(party, party.eve)
    assert "januar" in title and own == "1\\. **Dig** · 😂 2"
