"""An honour is true, and a tie is shared."""

import re

from tests.cogs.afterwards.steps import win
from tests.cogs.steps import answered, answered_by_all, grade, laugh, me_too, told, withdraw


def diploma_in_words(party):
    return next(m for m in reversed(party.said(party.thread)) if m.pictures).pictures[-1]["description"]


async def test_a_tie_in_laughs_drops_nobody_and_the_diploma_and_best_pick_the_same_answer(party):
    fans = [party.add_member(name) for name in ("Di", "Ed", "Flo")]
    answer = await answered_by_all(party, "Fish fingers", {fan: f"Joke {n}!" for n, fan in enumerate(fans)})
    await laugh(party, answer, party.eve)
    await grade(party)
    for index in range(3):
        await laugh(party, party.with_text("Joke 0!"), party.eve, index=index)
    ending = await win(party, party.bo)
    honoured = diploma_in_words(party).split("Most laughs: ")[1].split(".")[0]
    assert sorted(honoured.split(" & ")) == ["Ann", "Di", "Ed", "Flo"]
    assert {fan.id for fan in fans} <= party.pinged_by(ending)
    quoted, best = diploma_in_words(party).split("“")[-1].rstrip("”"), await told(party, party.eve, "best")
    assert re.search(r"Fish fingers|Joke \d!", best)[0] == quoted


async def test_a_walkover_by_someone_who_is_forgotten_honours_no_former_player(party):
    await laugh(party, await answered(party, "Fish fingers"), party.eve)
    await grade(party)
    await party.confirmed(party.ann, "forget", "forget")
    await party.wait(seconds=30)
    assert "Bo wins" in party.with_button("rematch").first_line
    assert ": A former player" not in diploma_in_words(party)


async def test_the_yearbook_names_the_performer_of_a_withdrawn_answer_beside_their_grade(party):
    await answered(party, "Fish fingers")
    await me_too(party, party.eve, "Cod nuggets")
    await grade(party)
    await withdraw(party, party.ann, "fish")
    page = party.private(await party.click(party.eve, await win(party, party.bo), "yearbook")).text
    assert "Fish fingers" not in page and page.index("**Ann**") < page.index("Cod nuggets")


async def test_recap_finds_a_game_that_is_won(party):
    await answered(party, "Fish fingers")
    await grade(party)
    await win(party, party.bo)
    assert "Fish fingers" in await told(party, party.eve, "recap")
