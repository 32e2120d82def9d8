"""What the cards say in a game: the grades' texts, and the names in activities."""

from bot.engine.events import Graded
from cogs.messages.text import plain
from tests.cogs.steps import (
    answered,
    grade,
    own_deck,
    stored_text,
    told,
)


async def test_the_text_that_the_judge_sees_is_read_out_and_the_servers_next_game_does_not_deal_it(party):
    await answered(party, "Fish fingers")
    dealt, judging = (message.text for message in party.dms(party.bo))
    await party.restart()
    await grade(party)
    cards = await party.bot.stores.decks.card_set((await party.stored()).card_set)
    [graded] = (
        event for event in await party.bot.stores.games.events(party.game_id) if isinstance(event, Graded)
    )
    text = plain(cards.texts[graded.wording])
    assert text not in dealt and text in judging and text in party.with_text("## Grade").text
    await party.start()
    assert (await party.table()).next_wordings[graded.card.grade][-1] == graded.wording


async def test_names_in_a_card_stay_text_ping_nobody_and_are_forgotten_with_their_owner(party):
    name = f"@everyone <@{party.eve.id}>"[:32]
    bo = party.add_member(name)
    await party.start(bo, rolls=[3], **await own_deck(party, "Toast {player}, {JUDGE} and {x}"))
    card = plain(f"Toast {name}, {name} and {{x}}")
    assert card in party.last.text and party.last.pinged == {party.ann.id}
    await party.step(answer="Cheers")
    assert card in party.with_text("Cheers").text and card in party.dms(bo)[-1].text
    assert not any(m.mentions_everyone or party.eve.id in m.pinged for m in party.said(party.thread))

    await party.confirmed(bo, "forget", "forget")
    assert "Toast A former player, A former player and" in await told(party, party.ann, "recap")
    assert "@everyone" not in stored_text(party)
