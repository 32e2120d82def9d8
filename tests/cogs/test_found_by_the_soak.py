"""Faults that a seed of the soak has found, each in the few steps that it takes."""

from datetime import timedelta
from types import SimpleNamespace

from bot.storage.subscription_store import put_off_digest
from cogs.messages.afterwards.honours import most_laughed
from tests.cogs.afterwards.steps import win
from tests.cogs.steps import answered, grade, laugh, me_too


async def test_a_late_answer_leaves_the_live_prompt_its_buttons(party):
    await answered(party, "Mine")
    form = await party.click(party.eve, party.with_button("metoo"), "metoo")
    await grade(party)
    _, prompt = await party.prompt()
    buttons = prompt.ids

    await party.submit(party.eve, form, text="Too late")

    assert party.with_text("Too late")
    assert prompt.ids == buttons


async def test_a_grade_stops_offering_what_is_next_once_its_player_is_alone(party):
    lobby = await party.open(party.bo)
    await party.in_lobby(party.ann, lobby, "computer")
    await party.in_lobby(party.ann, lobby, "youngest")
    party.dice.rolls = [3, 1, 1, 3]
    await party.click(party.ann, lobby, "start")
    while not any("next" in message.actions for message in party.said(party.thread)):
        await party.step(answer="Mine")
    read_out = party.with_button("next")

    await party.confirmed(party.bo, "leave", "quit")

    assert (await party.table()).is_solo
    assert "next" not in read_out.actions


def test_a_late_answer_with_no_laughs_does_not_reorder_a_tie():
    def ranking(*first_cards_answers):
        cards = [SimpleNamespace(answers=first_cards_answers), SimpleNamespace(answers=[(2, 20), (3, 30)])]
        return most_laughed(cards, {20: 1, 30: 1})

    assert ranking((1, 10)) == ranking((1, 10), (3, -1))


async def test_me_too_in_the_channels_digest_opens_its_form_at_once_though_the_thread_is_archived(party):
    await answered(party, "Mine", language="en")
    await party.wait(hours=4)
    digest = party.said(party.room)[-1]
    party.strict.archive(party.thread.id)
    await party.restart(minutes=0)

    assert (await party.click(party.eve, digest, "metoo")).modal


async def test_a_laugh_after_the_win_does_not_cost_a_follower_the_news_of_it(party):
    await answered(party, "Mine", party.bo, party.cy, limit="none", language="en")
    await party.click(party.eve, party.said(party.room)[0], "follow")
    await me_too(party, party.eve, "Hers")
    await grade(party)
    await party.wait(hours=3)
    await win(party, party.ann)
    await laugh(party, party.with_text("Hers"), party.bo)

    await party.wait(hours=22)

    assert "Ann wins" in party.dms(party.eve)[-1].first_line


async def test_a_dm_that_is_recorded_while_a_digest_is_sent_does_not_bring_the_next_digest_forward(party):
    await party.start()
    stores, now = party.bot.stores, party.env.now()
    due = await stores.subscriptions.of_person(party.game_id, party.bo.id)
    claimed = await stores.subscriptions.claim(due, now + timedelta(minutes=1))
    in_an_hour, tomorrow = now + timedelta(hours=1), now + timedelta(days=1)

    await stores.database.transaction(lambda db: put_off_digest(db, party.game_id, party.bo.id, in_an_hour))
    await stores.outbox.record_digest(claimed, tomorrow, None, told_of_end=False)

    assert (await stores.subscriptions.of_person(party.game_id, party.bo.id)).due_at == tomorrow.timestamp()
