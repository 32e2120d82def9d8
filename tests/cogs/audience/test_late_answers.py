"""Answers that come after the grade."""

import re

from tests.cogs.steps import all_text, answered, bar, grade, laugh, thread_text, withdraw
from tests.support.pictures import blank_png


async def forms_open_past_the_grade(party, count, **options):
    """Returns a function that sends the next fan's form, and returns the fan."""
    await answered(party, "Fish fingers", limit="none", **options)
    fans = [party.add_member(f"Fan {number}") for number in range(count)]
    forms = [(fan, await party.click(fan, party.with_button("metoo"), "metoo")) for fan in fans]
    await grade(party)

    async def send(text="", **fields):
        fan, form = forms.pop(0)
        await party.submit(fan, form, text=text, **fields)
        return fan

    return send


def jokes(text):
    return re.findall(r"Joke (\d+)!", text)


async def pages_behind(party, message):
    """The text of every page, and how many pictures they have."""
    page = party.private(await party.click(party.bo, message, "extras"))
    text, pictures = page.text, len(page.pictures)
    while "Next" in page.labels:
        await party.click(party.bo, page, "extras", -1)
        text, pictures = text + page.text, pictures + len(page.pictures)
    return text, pictures


async def test_they_gather_in_one_silent_message_where_three_stand_and_a_button_leads_to_the_rest(party):
    send = await forms_open_past_the_grade(party, 6)
    before = len(party.said(party.thread))
    for number in range(5):
        await send(f"Joke {number}!")
        if number == 1:
            await party.restart()
    await send(picture=("me.png", blank_png()))
    await party.wait(seconds=30)
    [late] = party.said(party.thread)[before:]
    assert not late.notifies and jokes(late.text) == list("012") and "🎭" in late.text
    assert late.actions == ["laugh"] * 3 + ["extras"] and "3 more" in late.labels[-1] and not late.pictures
    text, pictures = await pages_behind(party, late)
    assert sorted(jokes(text)) == list("01234") and pictures == 1


async def test_the_turn_can_still_be_taken_in_the_thread(party):
    send = await forms_open_past_the_grade(party, 2)
    for number in range(2):
        await send(f"Joke {number}!")
    await party.submit(
        party.bo, await party.click(party.bo, party.with_button("done"), "answer"), text="Soup"
    )
    assert "Soup" in party.with_button("laugh").text


async def test_a_withdrawn_one_gives_its_place_to_the_next_which_can_be_laughed_at(party):
    send = await forms_open_past_the_grade(party, 4)
    fans = [await send(f"Joke {number}!") for number in range(4)]
    late = party.with_text("Joke 0!")
    await withdraw(party, fans[0], "Joke 0")
    await party.wait(seconds=30)
    assert jokes(late.text) == list("123") and "extras" not in late.actions
    await laugh(party, late, party.ann, index=2)
    assert late.labels == ["😂", "😂", "😂 1"]


async def test_after_their_message_is_deleted_the_next_gets_a_new_one_without_them(party):
    send = await forms_open_past_the_grade(party, 3)
    for number in range(2):
        await send(f"Joke {number}!")
    party.env.backend.delete_message(party.thread.id, party.with_text("Joke 0!").id)
    await party.wait(seconds=30)
    await send("Joke 2!")
    assert jokes(thread_text(party)) == ["2"] and "extras" not in party.with_text("Joke 2!").actions


async def test_one_that_stands_behind_the_button_has_its_turn_in_a_digest(party):
    send = await forms_open_past_the_grade(party, 4)
    for number in range(4):
        await send(f"Joke {number}!")
    page = party.private(await party.click(party.bo, party.with_button("extras"), "extras"))
    await party.click(party.bo, page, "extras", -1)
    await laugh(party, page, party.bo)
    await party.from_menu(party.eve, "follow")
    assert "3" in jokes(party.dms(party.eve)[0].text)


async def test_they_gather_in_danish(party):
    send = await forms_open_past_the_grade(party, 4, language="da")
    for number in range(4):
        await send(f"Joke {number}!")
    late = party.with_text("Joke 0!")
    assert "Andre gav også et bud" in late.text and "svar" in late.labels[-1]


async def test_a_finished_games_locked_thread_takes_none_until_it_is_unlocked(party):
    await answered(party, "Fish fingers", limit="none")
    await party.from_menu(party.eve, "follow")
    await party.confirmed(party.ann, "stop", "stop")
    party.strict.lock(party.thread.id)
    await party.env.settle()

    async def answer(text):
        form = await party.click(party.eve, party.dms(party.eve)[0], "metoo")
        return all_text(party.replies(await party.submit(party.eve, form, text=text)))

    for text in ("Cod nuggets", "Custard"):
        refusal = await answer(text)
        assert "can't add your answer" in refusal and text in refusal and text not in thread_text(party)
    party.strict.unlock(party.thread.id)
    await party.env.settle()
    await answer("Soup")
    assert "Soup" in party.last.text


async def test_one_that_joins_an_older_message_is_news_for_a_digest_once(party):
    send = await forms_open_past_the_grade(party, 3)
    await send("Joke 0!")
    await party.from_menu(party.eve, "follow")
    await send("Joke 1!")
    await bar(party, await send("Joke 2!"), "mute")
    for _ in range(2):
        await party.restart(hours=24, minutes=1)
    assert [jokes(digest.text) for digest in party.dms(party.eve)] == [["0"], ["1"]]
