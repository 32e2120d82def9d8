"""What delivery does to games besides the one that it works on."""

import pytest

from bot.decks.builtin import with_builtin_cards
from bot.decks.deck import Card
from bot.engine.game import Phase
from bot.storage.records import Post
from bot.table import actions
from cogs.delivery import erasing
from tests.support.backstage import ANN, BO, GUILD

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.parametrize("other_cards", [0, 1])
async def test_a_withdrawn_secret_card_leaves_the_prompt_of_a_later_game_which_plays_on(stage, other_cards):
    decks = stage.stores.decks
    await stage.open_lobby(BO)
    written = await stage.do(actions.SlipCards(1), BO, posts=[Post(text="Regret", secret=True)])
    for text in ["Regret", "Harmless"][: 1 + other_cards]:
        deck = await decks.add_card(GUILD, "Ours", Card("activity", text), author=BO.user_id)
    await stage.open_lobby(BO)
    setup, card_set = (
        (await stage.stored()).table.setup,
        await decks.freeze(with_builtin_cards(deck, "en"), GUILD),
    )
    await stage.do(actions.ChangeSetup(setup), ANN, card_set=card_set)
    await stage.do(actions.Start(), ANN)
    if (table := await stage.play_until(stage.id, Phase.PERFORM)).game.activities[0] != "a1":
        await stage.do(actions.Swap(table.prompt), ANN if table.waits_for(1) else BO)
    assert "Regret" in (await stage.publish())[-1].text

    await erasing.withdraw(stage.bot, written.id, [written.table.secrets[0].post])
    assert stage.dispatched[-1] == ("game_changed", stage.id)
    await stage.publish()
    assert "Regret" not in repr(await stage.rows())
    assert not [each.text for each in stage.discord.messages.values() if "Regret" in each.text]
    pile = (await stage.stored()).table.game.activities
    assert pile == ("a2",) if other_cards else len(pile) > 1 and "a1" not in pile
    await stage.play_until(stage.id)
    assert await stage.publish() and not await stage.owed()
