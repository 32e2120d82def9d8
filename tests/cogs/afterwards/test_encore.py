"""Rehearsals that were never performed."""

import pytest

from tests.cogs.afterwards.steps import win
from tests.cogs.steps import (
    all_text,
    answered,
    bar,
    grade,
    laugh,
    rehearse,
    tapped,
    thread_text,
    with_a_secret_card_on_top,
    withdraw,
)
from tests.support.pictures import blank_png


async def bo_has_rehearsed(party, **options):
    await party.start(party.bo, party.cy, rolls=[3], **options)
    return await rehearse(party, party.bo, "Cod nuggets")


def went_back(party, ending, member):
    return "encore" not in ending.actions and "Cod nuggets" in all_text(party.dms(member))


async def yearbook(party, ending):
    page = party.private(await party.click(party.eve, ending, "yearbook"))
    pages = [page.text]
    while "Next" in page.labels:
        await party.click(party.eve, page, "yearbook", -1)
        pages.append(page.text)
    return pages


async def test_after_a_win_a_button_shows_each_with_its_card_and_a_laugh_and_no_dm_brings_it_back(party):
    await bo_has_rehearsed(party)
    await rehearse(party, party.cy, "Custard", picture=("me.png", blank_png()))
    ending = await win(party, party.ann)
    assert "Cod nuggets" not in thread_text(party) + all_text(party.dms(party.bo))
    await party.restart()
    page = party.private(await party.click(party.eve, ending, "encore"))
    first = page.text
    assert "Encore" in first and "**Bo**\nCod nuggets" in first and "🎭" in first and not page.pictures
    assert "counted" in await tapped(party, party.eve, page, "laugh")
    await party.click(party.eve, page, "encore", -1)
    assert "Custard" in page.text and len(page.pictures) == 1 and "laugh" in page.actions
    assert page.text.split("🎭")[1].split("\n")[0] not in first
    assert "**Bo** · 😂 1" in await tapped(party, party.eve, ending, "leaderboard")


async def test_they_end_the_yearbook_however_many_laughs_they_get(party):
    await answered(party, "Fish fingers", party.bo, party.cy)
    await grade(party)
    await rehearse(party, party.bo, "Cod nuggets")
    ending = await win(party, party.ann)
    await laugh(party, party.private(await party.click(party.eve, ending, "encore")), party.eve)
    first, *_, last = await yearbook(party, ending)
    assert "Fish fingers" in first and "Cod nuggets" in last and "Encore" in last


@pytest.mark.parametrize(("locale", "word"), [("en-US", "encore"), ("da", "ekstranummer")])
async def test_the_form_says_that_it_can_happen(party, locale, word):
    party.strict.set_locale(party.bo.id, locale)
    await party.start(rolls=[3])
    card = party.private(await party.slash(party.bo, "rehearse"))
    assert word in str((await party.click(party.bo, card, "prepare")).modal)


async def test_an_ending_with_no_rehearsal_left_has_no_encore(party):
    await party.start(rolls=[3])
    await rehearse(party, party.bo, "Cod nuggets")
    await party.step()
    await grade(party)
    assert "Cod nuggets" in thread_text(party) and "encore" not in (await win(party, party.ann)).actions


async def test_one_from_a_form_that_did_not_say_so_goes_back(party):
    await party.start(rolls=[3])
    form = await party.click(party.bo, party.private(await party.slash(party.bo, "rehearse")), "prepare")
    older = form._interaction.modal  # noqa: SLF001
    older["custom_id"] = older["custom_id"].replace(":1:~", ":~")
    await party.submit(party.bo, form, text="Cod nuggets")
    assert went_back(party, await win(party, party.ann), party.bo)


async def test_one_for_a_secret_card_goes_back(party):
    await with_a_secret_card_on_top(party, "Moo loudly", party.cy)
    assert "Moo loudly" in (await rehearse(party, party.cy, "Cod nuggets")).text
    ending = await win(party, party.ann)
    assert went_back(party, ending, party.cy) and "Moo loudly" not in "".join(await yearbook(party, ending))


async def test_one_of_a_stopped_game_goes_back(party):
    await bo_has_rehearsed(party)
    await party.confirmed(party.ann, "stop", "stop")
    assert went_back(party, party.with_button("rematch"), party.bo)


@pytest.mark.parametrize("players", [2, 3])
async def test_one_of_someone_who_has_left_goes_back(party, players):
    await party.start(*(party.bo, party.cy)[: players - 1], rolls=[3])
    await rehearse(party, party.bo, "Cod nuggets")
    await party.confirmed(party.bo, "leave", "quit")
    ending = party.with_button("rematch") if players == 2 else await win(party, party.ann)
    assert went_back(party, ending, party.bo)


async def test_one_whose_author_may_no_longer_post_is_not_shown(party):
    await bo_has_rehearsed(party)
    await bar(party, party.bo, "mute")
    ending = await win(party, party.ann)
    assert "encore" not in ending.actions and "Cod nuggets" not in "".join(await yearbook(party, ending))


async def test_one_that_is_withdrawn_takes_the_button_with_it(party):
    await bo_has_rehearsed(party)
    ending = await win(party, party.ann)
    assert "encore" in ending.actions
    await withdraw(party, party.bo, "cod")
    await party.wait(seconds=30)
    assert "encore" not in ending.actions and "Cod nuggets" not in "".join(await yearbook(party, ending))


async def test_an_encore_in_danish(party):
    party.strict.set_locale(party.eve.id, "da")
    await bo_has_rehearsed(party, language="da")
    ending = await win(party, party.ann)
    assert any("Ekstranummer" in label for label in ending.labels)
    assert "forberedt, men aldrig opført" in await tapped(party, party.eve, ending, "encore")
