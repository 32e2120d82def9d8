"""The menu offers each person what they can do now, and runs the commands' own code."""

import pytest

from bot.engine.game import Phase
from tests.cogs.steps import answered, bar, thread_text

_HOSTS_OWN = {"offer", "remove", "stop"}


def option_for(message, name):
    return next(value for value, label in message.options.items() if name in label)


async def test_every_prompt_has_a_menu_and_at_most_five_buttons(party):
    for pace in ("days", "live"):
        await party.start(party.bo, party.cy, pace=pace)
        for _ in range(12):
            _, prompt = await party.prompt()
            assert "menu" in prompt.actions
            # The judge's DM has three grades, a laugh, a comment and the menu.
            assert len(prompt.labels) <= (6 if "grade" in prompt.actions else 5), prompt
            await party.step(answer="Tada")


async def test_the_menu_says_who_is_waited_for_and_until_when(party):
    await party.start(party.bo, party.cy, rolls=[3])
    menu = await party.menu(party.bo)
    assert menu.ephemeral and "Game 1" in menu.text and "**Ann** to perform" in menu.text
    assert menu.deadline == int((await party.table()).clock.deadline.timestamp())
    own = (await party.menu(party.ann)).text
    assert "waiting for **you**" in own and own.count("<t:") == 1


async def test_each_person_is_offered_what_is_theirs_with_the_likeliest_first(party):
    await party.start(party.bo, party.cy, rolls=[3])
    host, player, onlooker, manager = [
        list((await party.menu(member)).entries) for member in (party.ann, party.bo, party.eve, party.boss)
    ]
    assert [offered[0] for offered in (host, player, onlooker)] == ["answer", "metoo", "follow"]
    assert set(host) & set(manager) >= _HOSTS_OWN and not _HOSTS_OWN & {*player, *onlooker}
    for a_players in ("hand", "rehearse", "leave", "away"):
        assert a_players in player and a_players not in onlooker + manager
    assert "skip" in host and "skip" not in player


@pytest.mark.parametrize(
    ("name", "language"), [("ann", "da"), ("bo", "en-GB"), ("eve", "da"), ("boss", "en-GB")]
)
async def test_nothing_that_the_menu_offers_is_refused(party, name, language):
    member = getattr(party, name)
    party.strict.set_locale(member.id, language)
    await party.start(party.bo, party.cy, rolls=[3])
    refusals = []
    party.bot.get_cog("Router").dispatch = _noting_errors(party.bot.get_cog("Router").dispatch, refusals)
    tried = set()
    while untried := [entry for entry in (await party.menu(member)).entries if entry not in tried]:
        tried.add(untried[0])
        result = await party.from_menu(member, untried[0])
        assert result.modal or party.replies(result), untried[0]
        assert not refusals, untried[0]
    assert len(tried) >= 6


def _noting_errors(dispatch, errors):
    async def noting(ctx, custom_id):
        try:
            await dispatch(ctx, custom_id)
        except Exception as error:
            errors.append(error)
            raise

    return noting


async def test_skip_is_behind_the_menu_and_is_graded_as_ever(party):
    await party.start(rolls=[3])
    assert "skip" not in party.last.actions
    await party.click(party.ann, party.private(await party.from_menu(party.ann, "skip")), "skipped")
    assert (await party.table()).game.phase is Phase.JUDGE and "skipped" in party.dms(party.bo)[-1].text


async def test_the_menu_works_in_a_dm(party):
    await answered(party, "Fish fingers", party.bo, party.cy)
    judges_dm = party.dms(party.cy)[-1]
    assert "Fish fingers" in party.private(await party.from_menu(party.cy, "hand", judges_dm)).text
    await party.from_menu(party.cy, "pause", judges_dm)
    assert (await party.table()).pause
    await party.from_menu(party.cy, "resume", party.dms(party.cy)[-1])
    assert not (await party.table()).pause


async def test_automatic_moves_are_switched_on_and_off(party):
    await party.start(rolls=[3])
    await party.from_menu(party.bo, "automove")
    assert (await party.bot.stores.people.preferences(party.bo.id)).moves == "auto"
    await party.from_menu(party.bo, "automove")
    assert (await party.bot.stores.people.preferences(party.bo.id)).moves == "ask"


async def test_a_rule_is_looked_up_privately(party):
    await party.start(rolls=[3])
    topics = party.private(await party.from_menu(party.eve, "rule"))
    assert "green arrow" in party.private(await party.pick(party.eve, topics, "rule", "arrows")).text


async def test_the_host_removes_a_player_who_is_told(party):
    await party.start(party.bo, party.cy, rolls=[3])
    whose = party.private(await party.from_menu(party.ann, "remove"))
    question = party.private(await party.pick(party.ann, whose, "seat", option_for(whose, "Bo")))
    await party.click(party.ann, question, "remove")
    assert len((await party.table()).seats) == 2 and "removed" in party.dms(party.bo)[-1].first_line


async def test_the_host_offers_a_seat(party):
    await party.start(party.bo, party.cy, rolls=[3])
    whose = party.private(await party.from_menu(party.ann, "offer"))
    to_whom = party.private(await party.pick(party.ann, whose, "seat", option_for(whose, "Bo")))
    await party.pick(party.ann, to_whom, "invitee", party.eve)
    await party.click(party.eve, party.with_button("accept"), "accept")
    assert "**Eve** takes over from" in thread_text(party)


async def test_someone_who_is_shut_out_gets_no_menu_from_an_old_dm(party):
    await party.start(party.bo, party.cy, rolls=[3])
    await bar(party, party.bo, "hide")
    refusal = await party.menu(party.bo, party.dms(party.bo)[-1])
    assert "can't see" in refusal.text and not refusal.ids
