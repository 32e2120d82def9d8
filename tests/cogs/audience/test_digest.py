"""The digest, and the next thing to do that other notifications offer."""

from datetime import timedelta

import pytest
from discord.utils import snowflake_time

from tests.cogs.steps import answered, bar, grade, laugh, me_too, own_deck, rehearse, thread_text, withdraw


def digests(party, member):
    return [dm for dm in party.dms(member) if dm.first_line.startswith(("😂", "🎭"))]


async def a_day_after_anns_answer(party, limit="none", **options):
    """Cy has yet to grade it. Returns the digest of Bo, whom nothing has been asked of."""
    await answered(party, "Fish fingers", party.bo, party.cy, limit=limit, **options)
    await party.wait(hours=24, minutes=1)
    [digest] = digests(party, party.bo)
    return digest


async def test_a_player_with_nothing_to_do_is_invited_to_laugh_answer_and_rehearse(party):
    digest = await a_day_after_anns_answer(party)
    assert digest.notifies and "Fish fingers" in digest.content and digest.text.count("🎭") == 1
    assert digest.actions == ["laugh", "metoo", "next", "menu"]


async def test_its_buttons_work_in_the_dm_after_a_restart(party):
    digest = await a_day_after_anns_answer(party)
    await party.restart(minutes=5)
    await party.click(party.bo, digest, "laugh")
    await party.submit(party.bo, await party.click(party.bo, digest, "metoo"), text="Cod nuggets")
    assert "prepare" in party.private(await party.click(party.bo, digest, "next")).actions
    await grade(party)
    assert "Cod nuggets" in thread_text(party) and "😂 1" in party.with_text("Fish fingers").labels


async def test_its_buttons_show_that_its_reader_has_laughed_and_answered(party):
    digest = await a_day_after_anns_answer(party)
    assert digest.labels[:2] == ["😂 Ann", "🙋 Me too"]
    await party.click(party.bo, digest, "laugh")
    assert digest.labels[:2] == ["😂 Ann ✓", "🙋 Me too"]
    await party.submit(party.bo, await party.click(party.bo, digest, "metoo"), text="Cod nuggets")
    await party.wait(seconds=10)
    assert digest.labels[:2] == ["😂 Ann ✓", "🙋 Answered ✓"]
    await party.click(party.bo, digest, "laugh")
    assert digest.labels[:2] == ["😂 Ann", "🙋 Answered ✓"]


async def test_its_me_too_is_taken_after_the_grade_and_leaves_the_prompt_its_buttons(party):
    digest = await a_day_after_anns_answer(party)
    card = digest.text.split("🎭 **")[1].split("**")[0].rstrip("…")
    await grade(party)
    await party.submit(party.bo, await party.click(party.bo, digest, "metoo"), text="Cod nuggets")
    assert card in party.with_text("Cod nuggets").text
    assert "your turn to perform" in party.with_button("done").first_line


async def test_it_comes_at_most_once_a_day_and_only_with_something_new(party):
    await a_day_after_anns_answer(party, limit="72")
    await party.wait(hours=30)
    assert len(digests(party, party.bo)) == 1
    await grade(party)
    await party.wait(hours=3)
    await party.step(answer="Cod nuggets")
    await party.wait(hours=3)
    [_, second] = digests(party, party.bo)
    assert "Fish fingers" not in second.text


async def test_an_answer_whose_author_has_since_been_barred_is_nothing_new(party):
    await party.start(party.bo, party.cy, rolls=[3], limit="none")
    await party.wait(hours=24, minutes=1)
    [about_the_card] = digests(party, party.bo)
    await party.step(answer="Fish fingers")
    await bar(party, party.ann, "mute")
    await party.wait(hours=26)
    assert [digest.id for digest in digests(party, party.bo)] == [about_the_card.id]


async def test_a_judge_who_could_laugh_in_the_dm_gets_none_that_day(party):
    await party.start(party.bo, party.cy, rolls=[3], limit="none")
    await party.wait(hours=20)
    await party.step(answer="Fish fingers")
    await party.wait(hours=5)
    assert digests(party, party.bo) and not digests(party, party.cy)
    await party.click(party.cy, party.dms(party.cy)[-1], "laugh")
    assert (
        "😂 1" in party.dms(party.cy)[-1].labels and party.dms(party.cy)[-1].text.count("Fish fingers") == 1
    )


async def test_a_player_who_has_rehearsed_is_not_asked_to(party):
    await answered(party, "Fish fingers", party.bo, party.cy, limit="none")
    await rehearse(party, party.bo, "Written in advance")
    await party.wait(hours=24, minutes=1)
    assert "next" not in digests(party, party.bo)[0].actions


async def test_a_withdrawn_answer_leaves_the_digest(party):
    await a_day_after_anns_answer(party)
    await withdraw(party, party.ann, "fish")
    await party.wait(seconds=5)
    [digest] = digests(party, party.bo)
    assert "Fish fingers" not in digest.text and "laugh" not in digest.actions


async def test_it_is_in_its_readers_language(party):
    party.strict.set_locale(party.bo.id, "da")
    await answered(party, "Fish fingers", party.bo, party.cy, limit="none")
    await party.wait(hours=24, minutes=1)
    assert party.dms(party.bo)[-1].first_line == "😂 Dagens svar · Spil 1."


async def test_me_too_stays_until_the_grade_and_says_how_many_have_answered(party):
    answer = await answered(party, "Fish fingers", party.bo, party.cy)
    await me_too(party, party.eve, "Cod nuggets")
    await party.wait(seconds=2)
    assert "🙋 Me too · 1 has answered" in answer.labels
    await grade(party)
    assert "metoo" not in answer.actions


async def test_each_reply_offers_one_next_thing_until_there_is_none(party):
    await answered(party, "Fish fingers", party.bo, party.cy)
    reply = await me_too(party, party.bo, "Cod nuggets")
    assert reply.actions == ["rehearse"]
    card = party.private(await party.click(party.bo, reply, "rehearse"))
    reply = party.private(
        await party.submit(party.bo, await party.click(party.bo, card, "prepare"), text="Ready")
    )
    assert reply.actions[-1] == "laugh" and "Fish fingers" in reply.text


async def test_a_grades_notification_offers_the_next_thing_and_tells_of_laughs(party):
    answer = await answered(party, "Fish fingers", party.bo, party.cy)
    await laugh(party, answer, party.bo, party.eve)
    await grade(party)
    notification = party.with_button("next")
    assert party.pinged_by(notification) == {party.ann.id} and "2 new laughs" in notification.text
    assert "prepare" in party.private(await party.click(party.ann, notification, "next")).actions


async def test_a_wait_without_a_limit_is_news_once_the_others_may_end_it(party):
    await party.start(party.bo, party.cy, rolls=[3, 3], limit="none")
    await me_too(party, party.bo, "Cod nuggets")
    await party.wait(hours=47)
    before = len(party.dms(party.bo))
    await party.wait(hours=26)
    [news] = party.dms(party.bo)[before:]
    assert news.notifies and "don't have to wait any longer" in news.first_line
    await party.click(party.bo, news, "without")
    assert await party.waiting() is party.cy and "without" not in news.actions


async def test_a_lock_screen_shows_the_card_of_a_digest_without_answers(party):
    await party.start(party.bo, party.cy, rolls=[3], limit="none", **await own_deck(party, "Moo loudly"))
    await party.wait(hours=24, minutes=1)
    assert "Moo loudly" in party.dms(party.bo)[-1].content[:100]


async def test_someone_who_is_shut_out_gets_none(party):
    await answered(party, "Fish fingers", party.bo, party.cy, limit="none")
    await bar(party, party.bo, "hide")
    await party.wait(hours=24, minutes=1)
    assert not digests(party, party.bo)


async def test_nobody_is_sent_an_answer_that_they_judged(party):
    await answered(party, "Fish fingers", party.bo, party.cy, limit="none")
    party.dice.rolls = [1, 3]
    await party.step()
    await party.wait(hours=24, minutes=1)
    [digest] = digests(party, party.cy)
    assert "Fish fingers" not in digest.text


async def test_two_answers_by_one_person_have_their_words_on_the_buttons(party):
    await party.start(party.bo, party.cy, rolls=[3], limit="none")
    await party.from_menu(party.boss, "follow")
    for joke in ("Soup", "Peas"):
        await me_too(party, party.eve, joke)
        await party.step()
        await grade(party)
    await party.wait(hours=24, minutes=1)
    [digest] = digests(party, party.boss)
    assert digest.labels[:2] == ["😂 Soup", "😂 Peas"]


async def test_it_holds_three_short_answers_under_the_one_card_that_they_share(party):
    fans = [party.add_member(f"Fan {number}") for number in range(4)]
    await party.start(party.bo, party.cy, rolls=[3], limit="none")
    for fan in fans:
        await me_too(party, fan, "Cod nuggets")
    await party.step(answer="Fish fingers")
    await grade(party)
    await party.from_menu(party.eve, "follow")
    [digest] = party.dms(party.eve)
    assert digest.actions.count("laugh") == 3 and digest.text.count("🎭") == 1 and "metoo" in digest.actions


async def test_it_offers_an_older_card_to_a_reader_who_has_answered_the_newest(party):
    await answered(party, "Fish fingers", party.bo, party.cy, limit="none")
    first = party.with_button("metoo").id_of("metoo")
    await grade(party)
    await me_too(party, party.bo, "Custard")
    await party.step(answer="Cod nuggets")
    await party.from_menu(party.eve, "follow")
    await me_too(party, party.boss, "Soup")
    await party.from_menu(party.boss, "follow")
    assert party.dms(party.boss)[0].id_of("metoo") == first != party.dms(party.eve)[0].id_of("metoo")


async def test_every_answer_has_its_turn_in_some_followers_digest(party):
    await party.start(rolls=[3], limit="none")
    for number in range(5):
        await me_too(party, party.add_member(f"Fan {number}"), f"Joke {number}!")
    await party.step(answer="Joke 5!")
    await grade(party)
    readers = party.eve, party.boss, party.cy, party.add_member("Di")
    for reader in readers:
        await party.from_menu(reader, "follow")
    read = "".join(party.dms(reader)[0].text for reader in readers)
    assert all(f"Joke {number}!" in read for number in range(6))


@pytest.mark.parametrize("minutes", [-15, 15])
async def test_it_keeps_an_hour_from_a_reminder_that_comes_just_before_or_after_its_time(party, minutes):
    await party.start(party.bo, party.cy, variant=1, rolls=[3, 3])
    await party.wait(hours=18, minutes=minutes)
    await party.step(answer="Fish fingers")
    await party.wait(hours=8)
    reminder, digest = party.dms(party.cy)
    assert reminder.first_line.startswith("⏰") and "Fish fingers" in digest.text
    assert snowflake_time(digest.id) - snowflake_time(reminder.id) >= timedelta(hours=1)
