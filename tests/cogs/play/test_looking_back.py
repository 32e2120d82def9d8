"""The recap, the digest, the ending's honours, the yearbook and the server's best answers."""

from tests.cogs.steps import (
    answered,
    bar,
    diploma_message,
    diplomas_drawn,
    grade,
    laugh,
    me_too,
    told,
    walkover,
)


async def test_the_recap_tells_privately_what_has_happened_since_the_reader_last_acted(party):
    await laugh(party, await answered(party, "Fish fingers", party.bo, party.cy), party.eve)
    await grade(party)
    await me_too(party, party.eve, "Gravy")
    await party.step(answer="Custard")
    await party.submit(party.bo, await party.click(party.bo, party.dms(party.bo)[-1], "comment"), text="Bold")
    await grade(party)
    first, second = (
        e.card.grade for e in await party.bot.stores.games.events(party.game_id) if e.kind == "graded"
    )

    [recap] = party.replies(await party.slash(party.ann, "recap"))
    told_in_order = (
        "😂 1",
        "Fish fingers",
        f"📝 **{first}**",
        "Custard",
        f"**{second}** from",
        "Bold",
        "Gravy",
    )
    rest = recap.text
    for fact in (*told_in_order, "1\\. ", "waiting for 💧 **Bo**"):
        assert fact in rest
        rest = rest.partition(fact)[2]
    assert recap.ephemeral
    since = await told(party, party.cy, "recap")
    assert "Custard" in since and "Fish fingers" not in since


async def test_the_ending_quotes_the_most_laughed_answer_and_its_yearbook_holds_them_all(party):
    await laugh(party, await answered(party, "Fish fingers"), party.eve)
    await grade(party)
    await me_too(party, party.eve, "Gravy *and* custard")
    await party.step(answer="Peas")
    await grade(party, roll=1)
    await laugh(party, party.with_text("Gravy"), party.ann, party.bo, party.cy)
    with diplomas_drawn() as diplomas:
        ending = await walkover(party)

    [diploma] = diplomas
    assert (diploma.quote.text, diploma.quote.name) == ("Gravy *and* custard", "Eve")
    assert {honour.title for honour in diploma.honours} >= {"Top of the class", "Most laughs"}
    words = diploma_message(party).pictures[-1]["description"]
    assert "Eve: “Gravy *and* custard”" in words and "Most laughs: Eve. 3 laughs" in words
    assert "Most laughs: Eve 3 · Ann 1" in diploma_message(party).text
    assert "Gravy" not in party.said(party.room)[-1].text, "the rest of the server hears only who won"

    await party.restart()
    page = party.private(await party.click(party.boss, ending, "yearbook"))
    assert "1 of 2" in page.text and page.labels == ["Next"]
    assert all(fact in page.text for fact in ("Peas", "📝", "Gravy", "😂 3"))
    await party.click(party.boss, page, "yearbook")
    assert "2 of 2" in page.text and "Fish fingers" in page.text and page.labels == ["Back"]
    await bar(party, party.boss, "hide")
    refusal = party.private(await party.click_gone(party.boss, page, page.id_of("yearbook")))
    assert "can't see" in refusal.text and "Peas" not in page.text


async def test_the_best_answers_come_only_from_channels_that_the_reader_can_see(party):
    general = party.room
    assert "No laughs yet" in await told(party, party.eve, "best")
    await laugh(party, await answered(party, "For all to see"), party.bo)
    party.room = party.guild.create_text_channel("staff")
    await bar(party, party.eve, "hide")
    await laugh(party, await answered(party, "Staff only"), party.bo, party.cy)
    party.strict.archive(general.threads[0].id)
    await party.restart()

    best = await told(party, party.cy, "best", general)
    assert best.index("😂 2") < best.index("Staff only") < best.index("😂 1") < best.index("For all to see")
    best = await told(party, party.eve, "best", general)
    assert "For all to see" in best and "Staff" not in best
