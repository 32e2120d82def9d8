"""What is withdrawn leaves the public copy first, and is then not offered, dealt or counted."""

from tests.cogs.steps import (
    all_text,
    answered,
    grade,
    laugh,
    me_too,
    rehearse,
    start_with_a_secret_card,
    stored_text,
    suggested_answers,
    tapped,
    told,
    withdraw,
)
from tests.cogs.words.steps import shown_anywhere


async def with_a_kept_card(party, card):
    """Bo's secret card is the only activity in the deck Ours."""
    await party.slash(party.boss, "deck open", party.room, name="Ours")
    await start_with_a_secret_card(party, card)
    await party.step(answer="Oh dear")
    await grade(party)
    await party.click(party.eve, party.with_button("keep"), "keep")


async def stop_with_the_thread_deleted(party):
    party.env.backend.delete_channel(party.thread.id)
    await party.env.settle()
    await party.click(party.ann, party.private(await party.slash(party.ann, "stop", party.room)), "stop")


async def test_the_thread_is_edited_before_the_digests(party):
    answer = await answered(party, "Regrettable")
    await grade(party)
    for member in (party.cy, party.eve, party.boss):
        await party.from_menu(member, "follow")
        assert "Regrettable" in all_text(party.dms(member))
    party.strict.requests.clear()
    await withdraw(party, party.ann, "regret")
    edited = [each.path for each in party.strict.requests if each.method == "PATCH" and each.counted]
    assert edited[0].endswith(str(answer.id)) and "Regrettable" not in shown_anywhere(party)


async def test_a_withdrawal_that_cannot_reach_a_digest_says_so(party):
    await answered(party, "Regrettable")
    await grade(party)
    await party.from_menu(party.eve, "follow")
    [digest] = party.dms(party.eve)
    party.strict.fail("PATCH", f"/channels/{digest.channel_id}/*", 503, times=None)
    assert "still show it" in (await withdraw(party, party.ann, "regret")).text
    party.strict.heal()
    await party.wait(hours=1, minutes=2)
    assert "Regrettable" not in shown_anywhere(party)


async def test_a_withdrawn_answer_is_not_counted(party):
    await party.start(rolls=[3])
    await me_too(party, party.eve, "Regrettable")
    await party.step(answer="Chips")
    await grade(party)
    await laugh(party, party.with_text("Regrettable"), party.cy)
    assert "1 answer, 1 laugh" in await told(party, party.eve, "stats")
    await withdraw(party, party.eve, "regret")
    assert "answer" not in await told(party, party.eve, "stats")


async def test_a_digest_invites_no_answer_to_a_withdrawn_card(party):
    await start_with_a_secret_card(party, "Mime my colonoscopy")
    await party.step(answer="Oh dear")
    await party.from_menu(party.eve, "follow")
    [earlier] = party.dms(party.eve)
    assert "colonoscopy" in earlier.text and "metoo" in earlier.actions
    await withdraw(party, party.bo, "colonoscopy")
    await party.from_menu(party.cy, "follow")
    for digest in (earlier, *party.dms(party.cy)):
        assert "colonoscopy" not in digest.text and "metoo" not in digest.actions


async def test_a_kept_card_that_a_computer_performed_goes_with_its_author_and_built_in_cards_follow(party):
    await with_a_kept_card(party, "Mime my colonoscopy")
    lobby = await party.open(deck="Ours")
    for action in ("computer", "youngest"):
        await party.in_lobby(party.ann, lobby, action)
    party.dice.rolls = [1, 3]
    await party.click(party.ann, lobby, "solo" if "solo" in lobby.actions else "start")
    while not any(
        "colonoscopy" in each.text and "Bot**" in each.text and "laugh" in each.actions
        for each in party.said(party.thread)
    ):
        await party.step(answer="Fine")
    await party.confirmed(party.bo, "forget", "forget")
    await party.wait(seconds=10)
    assert "colonoscopy" not in shown_anywhere(party) + stored_text(party)
    await grade(party)
    stored = await party.stored()
    cards = await party.bot.stores.decks.card_set(stored.card_set)
    pile = stored.table.game.activities
    assert len(pile) > 1 and all(cards.texts[card] for card in pile)


async def test_forgetting_a_follower_deletes_their_digests_and_the_id_of_their_dm_channel(party):
    await answered(party, "Fish fingers")
    await grade(party)
    await party.from_menu(party.eve, "follow")
    [digest] = party.dms(party.eve)
    await party.confirmed(party.eve, "forget", "forget")
    await party.wait(seconds=5)
    assert not party.dms(party.eve) and str(digest.channel_id) not in stored_text(party)


async def test_the_yearbook_of_a_game_that_lost_its_thread_shows_only_what_a_moderator_can_withdraw(party):
    await answered(party, "Fish fingers")
    await me_too(party, party.eve, "Vile words")
    await stop_with_the_thread_deleted(party)
    ending = next(message for message in party.said(party.room) if "yearbook" in message.actions)
    yearbook = await tapped(party, party.cy, ending, "yearbook")
    assert "Fish fingers" in yearbook and await suggested_answers(party, party.boss, "fish", party.room)
    assert "Vile" not in yearbook and "Vile" in all_text(party.dms(party.eve))


async def test_unused_words_reach_an_author_with_closed_dms_though_the_thread_is_gone(party):
    await party.start(party.bo, party.cy, rolls=[3])
    await rehearse(party, party.cy, "My rehearsed gem")
    party.strict.close_dms(party.cy.id)
    await stop_with_the_thread_deleted(party)
    note = next(message for message in party.said(party.room) if "returned" in message.actions)
    assert "gem" not in all_text(party.said(party.room)) and "gem" in await tapped(
        party, party.cy, note, "returned"
    )
