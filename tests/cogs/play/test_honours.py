"""The diploma and the yearbook say only what is so."""

from tests.cogs.steps import (
    answered,
    diploma_message,
    diplomas_drawn,
    grade,
    laugh,
    tapped,
    told,
    walkover,
    withdraw,
)


async def given(party, colour, mark, roll=3):
    """The judge has only this grade to give, and it moves nothing."""
    hands = (await party.table()).game.hands
    hand = tuple(card._replace(grade=mark, effect="0") for card in hands[colour])
    await party.arrange(hands={**hands, colour: hand})
    judge, party.dice.rolls = await party.waiting(), [roll]
    await party.click(judge, party.private(await party.slash(judge, "hand")), "grade")


def honours(diploma):
    return {honour.title: honour for honour in diploma.honours}


async def test_a_tie_in_laughs_is_shared_and_the_diploma_and_best_put_the_same_answer_first(party):
    await laugh(party, await answered(party, "Fish fingers"), party.eve)
    await grade(party)
    await party.step(answer="Custard")
    await laugh(party, party.with_text("Custard"), party.eve)
    await grade(party)
    with diplomas_drawn() as diplomas:
        await walkover(party)
    assert set(honours(diplomas[0])["Most laughs"].name.split(" & ")) == {"Ann", "Bo"}
    assert "Ann 1" in diploma_message(party).text and "Bo 1" in diploma_message(party).text
    best = await told(party, party.eve, "best")
    assert diplomas[0].quote.text == min("Fish fingers", "Custard", key=best.index)


async def test_top_of_the_class_says_why_a_higher_average_in_the_table_does_not_count(party):
    lobby = await party.open(party.bo)
    await party.in_lobby(party.ann, lobby, "computer")
    await party.in_lobby(party.ann, lobby, "youngest")
    party.dice.rolls = [3]
    await party.click(party.ann, lobby, "start")
    game = (await party.table()).game
    low = tuple(card._replace(grade="4", effect="0") for card in game.hands[game.others[0]])
    await party.arrange(hands={**game.hands, game.others[0]: low})
    party.dice.rolls = [3]
    await party.step(answer="Fish fingers")
    await party.arrange(pieces={**(await party.table()).game.pieces, "teal": (42, "goal", "goal")})
    await given(party, "teal", "12", roll=1)
    with diplomas_drawn() as diplomas:
        await party.step()
    top = honours(diplomas[0])["Top of the class"]
    assert "12.0" in [row.average for row in diplomas[0].rows]
    assert top.name == "Ann" and "4.0. Computers and one-off performers don't count" in top.detail


async def test_a_walkover_honours_nobody_who_has_been_forgotten(party):
    await answered(party, "Fish fingers")
    await given(party, "teal", "12")
    await party.step(answer="Custard")
    await given(party, "red", "4")
    with diplomas_drawn() as diplomas:
        await party.confirmed(party.ann, "forget", "forget")
    assert {honour.name for honour in diplomas[0].honours} == {"Bo"}


async def test_the_yearbook_names_the_performer_of_an_answer_that_is_withdrawn(party):
    await answered(party, "Fish fingers")
    await grade(party)
    await withdraw(party, party.ann, "Fish")
    page = await tapped(party, party.eve, await walkover(party), "yearbook")
    assert "Fish fingers" not in page and "**Ann**" in page and "📝" in page
