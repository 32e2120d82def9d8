"""The laugh button, its count, and how a performer hears of it."""

from collections import Counter

from tests.cogs.steps import (
    answered,
    grade,
    laugh,
    me_too,
    skip,
    tapped,
    withdraw,
)


async def test_anyone_but_the_author_laughs_once_before_or_after_the_grade_and_can_take_it_back(party):
    answer = await answered(party, "Fish fingers", party.bo, party.cy)
    assert answer.labels[0] == "😂" and "\n## Fish fingers" in answer.text
    before = await party.table()
    await laugh(party, answer, party.bo, party.eve)
    assert answer.labels[0] == "😂 2" and "😂 2" in party.dms(party.cy)[-1].labels
    assert "your own jokes. 2 people" in await tapped(party, party.ann, answer, "laugh")
    assert await party.table() == before, "laughs move no piece"

    await grade(party)
    assert answer.labels == ["😂 2"]
    await party.restart()
    assert "took your laugh back" in await tapped(party, party.eve, answer, "laugh")
    assert answer.labels == ["😂 1"]
    await laugh(party, answer, party.cy, party.eve)
    assert answer.labels == ["😂 3"] and "Fish fingers" in answer.text


async def test_a_performance_in_the_thread_can_be_laughed_at_and_a_skip_cannot(party):
    await party.start(variant=1, rolls=[3, 3, 1])
    posted = await party.ann.send(party.thread, "Look, no hands")
    await party.step()
    bow = party.with_button("laugh")
    await laugh(party, bow, party.eve)
    assert bow.labels == ["😂 1"] and f"/{posted.id})" in bow.text
    await skip(party, party.bo)
    assert party.with_button("laugh").id == bow.id


async def test_fifty_taps_at_once_make_few_edits_and_lose_no_count(party):
    answer = await answered(party, "Fish fingers")
    crowd = [party.add_member(f"Fan {number}") for number in range(50)]
    party.strict.clear_logs()
    taps = [party.tap_without_waiting(fan, answer, answer.id_of("laugh")) for fan in crowd]
    await party.env.settle()
    await party.wait(seconds=3)
    assert all(tap.responded for tap in taps)
    assert answer.labels[0] == "😂 50" and "😂 50" in party.dms(party.bo)[-1].labels
    counted = Counter(request.method for request in party.strict.requests if request.counted)
    assert counted.pop("PATCH") <= 4, "the answer and the judge's DM, at once and a second later"
    assert not counted


async def test_an_edit_that_a_restart_or_an_outage_cut_off_is_made_afterwards(party):
    answer = await answered(party, "Fish fingers")
    party.strict.fail("PATCH", "*", 503, times=None)
    await party.click(party.eve, answer, "laugh")
    assert answer.labels[0] == "😂"
    party.strict.heal()
    await party.restart(minutes=2)
    assert answer.labels[0] == "😂 1"


async def test_the_performer_hears_of_laughs_once_with_their_next_notification(party):
    answer = await answered(party, "Fish fingers")
    messages = len(party.said(party.thread) + party.dms(party.ann))
    await laugh(party, answer, party.bo, party.eve)
    assert len(party.said(party.thread) + party.dms(party.ann)) == messages
    await grade(party)
    news = party.with_text("2 new laughs")
    assert news.pinged == {party.ann.id} and news.notifies
    await laugh(party, answer, party.cy)
    await party.step()
    assert "1 new laugh." in party.dms(party.ann)[-1].text
    await party.restart()
    await party.wait(hours=6, minutes=1)
    reminder = party.dms(party.ann)[-1]
    assert reminder.text.startswith("⏰") and "new laugh" not in reminder.text


async def test_laughs_after_a_withdrawal_are_news_too(party):
    answer = await answered(party, "Fish fingers", party.bo, party.cy)
    await laugh(party, answer, party.bo, party.eve)
    await grade(party)
    await withdraw(party, party.ann, "fish")
    await me_too(party, party.ann, "Custard")
    await party.step()
    await grade(party)
    await laugh(party, party.with_text("Custard"), party.eve)
    await party.step()
    assert "1 new laugh." in party.dms(party.ann)[-1].text
