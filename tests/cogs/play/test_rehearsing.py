"""Playing ahead: rehearsals, and moves that the bot chooses."""

from bot.engine.game import Phase
from cogs.messages.text import plain
from tests.cogs.steps import (
    all_text,
    answered,
    grade,
    laugh,
    me_too,
    own_deck,
    rehearse,
    stored_text,
    tapped,
    thread_text,
    told,
)
from tests.support.pictures import blank_png

CARDS = ("Card one", "Card two", "Card three")


def card_in(message):
    [card] = (card for card in CARDS if card in message.text)
    return card


async def test_a_rehearsal_stays_private_until_its_player_lands_and_then_goes_straight_to_the_judge(party):
    await party.start(rolls=[3], **await own_deck(party, *CARDS))
    card = card_in(party.private(await party.slash(party.bo, "rehearse")))
    shown = await rehearse(party, party.bo, "First draft")
    change = await party.click(party.bo, shown, "prepare")
    assert "First draft" in str(change.modal)
    await party.submit(party.bo, change, text="Final draft", picture=("me.png", blank_png()))
    await party.restart()
    again = await told(party, party.bo, "rehearse")
    assert card in again and "Final draft" in again and "First draft" not in stored_text(party)
    await party.step()
    public = thread_text(party) + await told(party, party.ann, "recap") + all_text(party.dms(party.ann))
    assert card not in public and "draft" not in public

    await grade(party)
    answer, call = party.with_text("Final draft"), party.dms(party.ann)[-1]
    assert card in answer.text and answer.pictures and answer.actions == ["laugh", "metoo", "menu"]
    assert "Final draft" in call.text and call.pictures and "grade" in call.actions
    assert not any(party.bo.id in party.pinged_by(message) for message in party.said(party.thread)[1:])
    await me_too(party, party.eve, "Mine too")
    assert answer.labels[1] == "🙋 Me too · 1 has answered"
    await laugh(party, answer, party.eve)
    assert answer.labels[0] == "😂 1" and "That rehearsal is over" in await tapped(
        party, party.bo, shown, "prepare"
    )


async def test_whoever_has_just_acted_is_offered_a_rehearsal_and_dropping_it_keeps_the_card(party):
    await party.start(rolls=[3], **await own_deck(party, *CARDS))
    offer = party.private(await party.step(answer="Fish fingers"))
    shown = party.private(await party.click(party.ann, offer, "rehearse"))
    card = card_in(shown)
    await party.submit(party.ann, await party.click(party.ann, shown, "prepare"), text="Regrettable")
    await party.click(party.ann, shown, "unprepare")
    assert card_in(shown) == card and shown.actions == ["prepare"] and "Regrettable" not in stored_text(party)
    assert card in await told(party, party.ann, "rehearse")

    party.dice.rolls = [1, 1]
    dm = party.dms(party.bo)[-1]
    await party.click(party.bo, dm, "grade")
    offer = party.private(await party.click(party.bo, dm, "next"))
    assert "prepare" in offer.actions and card_in(offer) != card


async def test_a_form_that_is_open_when_its_player_lands_is_their_performance(party):
    await answered(party, "Fish fingers")
    form = await party.click(party.bo, party.private(await party.slash(party.bo, "rehearse")), "prepare")
    await grade(party)
    prompt = party.last
    await party.submit(party.bo, form, text="Just in time")
    assert "Just in time" in party.dms(party.ann)[-1].text and not prompt.ids


async def test_an_old_drop_button_spares_a_later_rehearsal(party):
    await answered(party, "Fish fingers")
    old = await rehearse(party, party.bo, "For the first card")
    await grade(party)
    await rehearse(party, party.bo, "For the second card")
    await party.click(party.bo, old, "unprepare")
    assert "For the second card" in await told(party, party.bo, "rehearse")


async def test_a_seats_next_holder_neither_sees_nor_inherits_the_rehearsal(party):
    await answered(party, "Fish fingers")
    shown = await rehearse(party, party.bo, "Between us")
    stored = await party.stored()
    card = (await party.bot.stores.decks.card_set(stored.card_set)).texts[
        stored.table.game.drawn_ahead["teal"]
    ]
    await party.slash(party.ann, "offer", player="teal", to=party.eve)
    await party.click(party.eve, party.with_button("accept"), "accept")
    assert "Between us" in party.dms(party.bo)[-1].text, "it goes back to its author"
    assert not (await party.click(party.bo, shown, "prepare")).modal
    await grade(party)
    assert await party.waiting() is party.eve and (await party.table()).game.phase is Phase.PERFORM
    assert plain(card) not in thread_text(party)
    assert "Between us" not in thread_text(party) + all_text(party.dms(party.eve))


async def test_who_cannot_rehearse_is_told_why(party):
    await party.open()
    assert "hasn't begun" in await told(party, party.ann, "rehearse")
    await party.start(pace="live")
    assert "live game" in await told(party, party.ann, "rehearse")
    await party.start(rolls=[3], **await own_deck(party, "The only card"))
    assert "don't have a seat" in await told(party, party.eve, "rehearse")
    assert "no card to spare" in await told(party, party.bo, "rehearse")
    assert not any("rehearse" in reply.actions for reply in party.replies(await party.step(answer="Hm")))


async def test_the_bot_chooses_the_moves_of_whoever_asks_it_to_and_says_so(party):
    await party.start(rolls=[1, 1, 1, 6, 1])
    assert "Moves: you choose" in await told(party, party.ann, "settings")
    assert set(party.last.actions) == {"move", "menu"}
    prompt = party.last
    assert "nothing was changed" in await told(party, party.boss, "settings", moves="auto", scope="server")
    assert "the bot chooses for you" in await told(party, party.ann, "settings", moves="auto")
    [line] = (line for line in thread_text(party).split("\n") if "bot's pick" in line)
    assert "**Ann** rolled 1" in line and not prompt.ids
