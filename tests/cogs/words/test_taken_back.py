"""Taken back means gone: from every message, and from all that is shown later."""

import pytest
from sqlalchemy import insert

from bot.engine.game import Phase
from bot.storage.models import posts
from tests.cogs.steps import (
    all_text,
    answered,
    answered_by_all,
    bar,
    diplomas_drawn,
    everything_said,
    grade,
    laugh,
    own_deck,
    prompt_with_a_comment,
    start_with_a_secret_card,
    stored_text,
    suggested_answers,
    tapped,
    thread_text,
    told,
    walkover,
    withdraw,
)
from tests.cogs.words.steps import delete, shown_anywhere


async def shown_later(party):
    """End the game, and gather all that looks back on it."""
    with diplomas_drawn() as diplomas:
        ending = await walkover(party)
    replies = [await told(party, party.cy, command) for command in ("recap", "best")]
    return "\n".join([*replies, await tapped(party, party.cy, ending, "yearbook"), str(diplomas)])


async def test_a_barred_persons_answer_neither_leaves_nor_returns_to_the_judges_dm_by_an_edit(party):
    answer = await answered(party, "Fish fingers")
    first = party.dms(party.bo)[-1]
    await bar(party, party.ann, "mute")
    await laugh(party, answer, party.eve)
    assert "Fish fingers" in first.text and "😂 1" in first.labels, "it was posted while she could"

    await party.wait(hours=6, minutes=1)
    reminder = party.dms(party.bo)[-1]
    await laugh(party, answer, party.cy)
    await party.submit(party.bo, await party.click(party.bo, reminder, "comment"), text="Hm")
    assert "Hm" in reminder.text and "Fish fingers" not in all_text(party.dms(party.bo))


async def test_a_withdrawn_answer_leaves_a_digest(party):
    await answered(party, "Regrettable", party.bo, party.cy, limit="none")
    await party.restart(hours=24, minutes=1)
    digest = party.dms(party.bo)[-1]
    assert "Regrettable" in digest.text
    await withdraw(party, party.ann, "regret")
    assert "laugh" not in digest.actions and "Regrettable" not in everything_said(party)


@pytest.mark.parametrize("how", ["by its author", "by a moderator", "by forgetting"])
async def test_a_withdrawn_secret_card_leaves_the_deck_that_it_was_kept_in(party, how):
    await party.slash(party.boss, "deck open", party.room, name="Ours")
    await start_with_a_secret_card(party, "Mime my colonoscopy")
    await party.step(answer="Oh dear")
    await grade(party)
    await party.click(party.eve, party.with_button("keep"), "keep")
    assert "colonoscopy" in await told(party, party.cy, "deck cards", name="Ours")
    if how == "by forgetting":
        await party.confirmed(party.bo, "forget", "forget")
    else:
        await withdraw(party, party.bo if how == "by its author" else party.boss, "colonoscopy")
    cards = await told(party, party.cy, "deck cards", name="Ours")
    assert "colonoscopy" not in cards + everything_said(party) + stored_text(party)


async def test_a_withdrawn_secret_card_leaves_a_later_game_that_took_the_deck(party):
    await party.slash(party.boss, "deck open", party.room, name="Ours")
    await start_with_a_secret_card(party, "Mime my colonoscopy")
    await party.step(answer="Oh dear")
    await grade(party)
    await party.click(party.eve, party.with_button("keep"), "keep")
    first = party.thread
    later = await answered(party, "Not again", deck="Ours")
    assert "colonoscopy" in later.text
    [choice, *_] = await suggested_answers(party, party.bo, "colonoscopy", first)
    question = party.private(await party.slash(party.bo, "withdraw", first, answer=choice["value"]))
    await party.click(party.bo, question, "withdrawn")
    await party.wait(minutes=1)
    assert "withdrawn" in later.text and "Not again" in later.text
    assert "colonoscopy" not in everything_said(party) + stored_text(party)


@pytest.mark.parametrize("what", ["performance", "extra answer", "comment", "secret card"])
async def test_deleting_the_message_hides_its_words_and_erases_nothing(party, what):
    if what == "comment":
        await prompt_with_a_comment(party, "Vile")
    elif what == "secret card":
        first = await start_with_a_secret_card(party, "Vile")
        await party.step(answer="Fine")
        await grade(party)
    else:
        mine, theirs = ("Vile", "Fine") if what == "performance" else ("Fine", "Vile")
        await answered_by_all(party, mine, {party.eve: theirs})
        await grade(party)
        await laugh(party, party.with_text("Vile"), party.cy)
    if what != "secret card":
        first = next(message for message in party.said(party.thread) if "Vile" in message.text)
    await delete(party, first)
    assert "Vile" not in shown_anywhere(party)
    assert "Vile" not in await shown_later(party) + shown_anywhere(party) and "Vile" in stored_text(party)


async def test_a_deleted_answer_is_withdrawn_once_though_the_edit_finds_it_deleted_too(party):
    answer = await answered(party, "Vile")
    before = await party.stored()
    await delete(party, answer)
    assert (await party.stored()).version == before.version + 1


async def test_a_performance_that_its_player_deletes_from_the_thread_is_linked_no_more(party):
    await party.start(rolls=[3])
    posted = await party.ann.send(party.thread, "Look, no hands")
    await party.step()
    assert everything_said(party).count(f"/{posted.id})") == 2
    party.env.backend.delete_message(party.thread.id, posted.id)
    await party.env.settle()
    assert f"/{posted.id})" not in everything_said(party)


async def test_deleting_a_message_that_only_repeats_words_withdraws_nothing(party):
    await delete(party, await prompt_with_a_comment(party, "Bravo"))
    assert "Bravo" in thread_text(party) and "Bravo" in await told(party, party.cy, "recap")


async def test_deleting_the_extra_answers_spares_those_that_the_message_did_not_show(party):
    jokes = {party.add_member(f"Fan {n}"): f"Joke number {n}" for n in range(5)}
    await answered_by_all(party, "Fish fingers", jokes)
    await grade(party)
    message = party.with_button("extras")
    unseen = {joke for joke in jokes.values() if joke not in message.text}
    await delete(party, message)
    for _ in range(2):
        recap = await told(party, party.cy, "recap")
        written = (await party.bot.stores.posts.of_game(party.game_id)).values()
        assert {post.text for post in written if not post.hidden} == {"Fish fingers", *unseen}
        assert len(unseen) == 2 and not any(joke in recap for joke in set(jokes.values()) - unseen)
        await party.restart(minutes=1)


async def test_forgetting_leaves_no_mention_of_the_person(party):
    await answered(party, "Fish fingers", party.bo, party.cy)
    await grade(party)
    mention = f"<@{party.ann.id}>"
    assert thread_text(party).count(mention) == 2
    await party.confirmed(party.ann, "forget", "forget")
    await party.wait(minutes=1)
    assert mention not in everything_said(party)


async def test_a_card_that_was_removed_while_the_lobby_stood_is_not_dealt(party):
    lobby = await party.open(party.bo, **await own_deck(party, "Mock Cy's stammer", "Moo"))
    page = party.private(await party.slash(party.boss, "deck cards", name="ours", search="stammer"))
    for action in ("cardshow", "cardask", "carddrop"):
        await party.click(party.boss, page, action)
    party.dice.rolls = [3]
    await party.click(party.ann, lobby, "start")
    await party.step(answer="No")
    await grade(party)
    await party.step(answer="Never")
    assert thread_text(party).count("🎭 **Moo**") == 2 and "stammer" not in everything_said(party)


async def test_forgetting_withdraws_everything_and_takes_the_name_off_the_thread(party):
    await answered_by_all(party, "Soup", {party.bo: "Bo's extra"}, party.bo, party.cy)
    await grade(party)
    await party.step(answer="Peas")
    await party.submit(party.bo, await party.click(party.bo, party.dms(party.bo)[-1], "comment"), text="Bah")
    await grade(party)
    await party.step(answer="Bo's own")
    theirs = ("Bo's extra", "Bah", "Bo's own")
    assert all(words in thread_text(party) for words in theirs)
    await party.confirmed(party.bo, "forget", "forget")
    assert not any(words in everything_said(party) for words in theirs)
    assert "Soup" in thread_text(party) and party.thread.name == "🎲 Game 1: Ann, A former player, Cy"


async def test_forgetting_in_a_game_of_two_posts_nothing_that_names_the_person(party):
    await laugh(party, await answered(party, "Soup"), party.eve)
    await grade(party)
    since = party.env.backend.snowflake()
    with diplomas_drawn() as diplomas:
        await party.confirmed(party.ann, "forget", "forget")
    new = all_text(
        message for message in party.said(party.thread) + party.said(party.room) if message.id > since
    )
    assert "Bo wins" in new and "has won a game" in new and diplomas
    assert "Ann" not in new + str(diplomas)


async def test_forgetting_after_the_win_takes_the_name_off_the_diploma_and_the_announcement(party):
    await party.start()
    ending = await walkover(party)
    with diplomas_drawn() as diplomas:
        await party.confirmed(party.ann, "forget", "forget")
    assert diplomas and "Ann" not in ending.text + party.said(party.room)[-1].text + str(diplomas)


async def test_a_refused_new_name_for_the_thread_keeps_no_words_in_it(party):
    answer = await answered(party, "Regrettable", party.bo, party.cy)
    await grade(party)
    party.strict.fail("PATCH", f"/channels/{party.thread.id}", (403, 50013), times=None)
    await party.confirmed(party.ann, "forget", "forget")
    assert "Regrettable" not in answer.text and "Ann" in party.thread.name
    party.strict.heal()
    await party.restart(hours=7)
    assert "Ann" not in party.thread.name


@pytest.mark.parametrize("word", ["vile", "гадость"])
async def test_an_early_answer_is_found_behind_hundreds_of_newer_ones(party, word):
    answer = await answered(party, f"Something {word}")
    await grade(party)
    await add_answers(party, 250)
    assert not any(word in choice["name"] for choice in await suggested_answers(party, party.boss))
    assert await suggested_answers(party, party.ann, word)
    await withdraw(party, party.boss, word)
    assert word not in answer.text


async def add_answers(party, count):
    """Ann's, stored as if they had been posted. Playing up to so many takes long."""
    place = {"game_id": party.game_id, "channel_id": party.thread.id, "author": 1, "text": "Joke"}
    rows = [place | {"number": -100 - n, "message_id": party.env.backend.snowflake()} for n in range(count)]
    await party.bot.stores.database.transaction(lambda connection: connection.execute(insert(posts), rows))


@pytest.mark.parametrize("typed", ["boss longship", "LONGSHIP dear", "ann flat", "blåbær", "BLÅBÆR"])
async def test_an_answer_is_found_by_a_few_of_its_words(party, typed):
    answer = await answered(party, "Dear boss, my longship has a flat" + ", sadly" * 20 + ". Blåbær")
    assert len(await suggested_answers(party, party.boss, typed)) == 1
    await party.confirmed(party.ann, "withdraw", "withdrawn", answer=typed)
    assert "longship" not in answer.text


async def test_a_moderator_finds_a_secret_card_that_was_swapped_away(party):
    await start_with_a_secret_card(party, "Vile")
    await party.click(party.ann, party.last, "swap")
    question = await withdraw(party, party.boss, "vile")
    assert "withdrawn" in question.text and "Vile" not in stored_text(party)


async def test_a_moderator_withdraws_their_own_secret_card_by_its_words(party):
    party.bo = party.boss
    await start_with_a_secret_card(party, "Vile")
    await party.confirmed(party.boss, "withdraw", "withdrawn", answer="vile")
    assert "Vile" not in everything_said(party) + stored_text(party)


async def test_a_secret_card_that_has_come_round_again_is_withdrawn_from_both_turns(party):
    await start_with_a_secret_card(party, "Vile", **await own_deck(party, "Moo"))
    for _ in range(2):
        await party.step(answer="Fine")
        await party.play_until(Phase.PERFORM)
    assert (
        "Vile" in party.last.text and sum("Vile" in message.text for message in party.said(party.thread)) >= 3
    )
    await party.confirmed(party.boss, "withdraw", "withdrawn", answer="vile")
    assert "Vile" not in everything_said(party)
