"""Answers from those without a seat count as much as anyone's."""

import re

from tests.cogs.steps import answered_by_all, grade, laugh, thread_text, told, walkover, withdraw


async def twelve_extra_answers(party):
    """Returns their authors, and the message that shows the first few."""
    crowd = [party.add_member(f"Fan{number}") for number in range(12)]
    await answered_by_all(party, "Fish fingers", {fan: f"Joke {n}!" for n, fan in enumerate(crowd)})
    await grade(party)
    return crowd, party.with_button("extras")


def jokes(text):
    return re.findall(r"Joke (\d+)!", text)


async def test_a_few_stand_after_the_grade_and_one_tap_pages_through_them_all(party):
    _, shown = await twelve_extra_answers(party)
    text = thread_text(party)
    assert len(jokes(text)) == 3 and text.index("Fish fingers") < text.index("Grade") < text.index("Joke")
    page = party.private(await party.click(party.bo, shown, "extras"))
    read = jokes(page.text)
    while "Next" in page.labels:
        page = party.private(await party.click(party.bo, page, "extras", -1))
        read += jokes(page.text)
    assert len(read) == len(set(read)) == 12 and set(read[-3:]) == set(jokes(text))


async def test_no_answer_falls_between_two_pages_when_another_is_withdrawn(party):
    crowd, shown = await twelve_extra_answers(party)
    page = party.private(await party.click(party.bo, shown, "extras"))
    read = jokes(page.text)
    for number in read[:2]:
        await withdraw(party, crowd[int(number)], f"Joke {number}!")
    while "Next" in page.labels:
        await party.click(party.bo, page, "extras", -1)
        read += jokes(page.text)
    assert sorted(map(int, read)) == list(range(12))


async def test_each_reader_gets_the_rest_in_an_order_of_their_own(party):
    crowd, shown = await twelve_extra_answers(party)
    first = [jokes(party.private(await party.click(fan, shown, "extras")).text)[0] for fan in crowd]
    assert len(set(first)) > 3


async def test_the_ending_names_and_tells_the_three_with_the_most_laughs(party):
    fans = [party.add_member(name) for name in ("Di", "Ed", "Flo")]
    await answered_by_all(party, "Fish fingers", {fan: f"Joke {n}!" for n, fan in enumerate(fans)})
    await grade(party)
    shown, order = party.with_text("Joke 0!"), [int(n) for n in jokes(thread_text(party))]
    for number, laughers in enumerate([(party.ann, party.bo, party.cy), (party.ann, party.bo), (party.ann,)]):
        await laugh(party, shown, *laughers, index=order.index(number))
    ending = await walkover(party)
    assert party.with_text("Most laughs").text.endswith("Di 3 · Ed 2 · Flo 1")
    assert {fan.id for fan in fans} <= party.pinged_by(ending)
    figures = await told(party, fans[0], "stats")
    assert "1 answer, 3 laughs" in figures and "No finished games" not in figures
