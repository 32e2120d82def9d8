"""Answering someone else's card."""

from io import BytesIO

from PIL import ExifTags, Image

from bot.table.writing import audience
from tests.cogs.steps import (
    all_text,
    grade,
    laugh,
    me_too,
    tapped,
    thread_text,
    told,
    walkover,
)
from tests.support.pictures import blank_png


async def test_answers_are_sealed_from_everyone_until_the_grade_and_then_shown_under_the_performers(party):
    await party.start(party.bo, party.cy, rolls=[3])
    prompt = party.last
    assert "This card is yours" in await tapped(party, party.ann, prompt, "metoo")
    assert "stays hidden" in (await me_too(party, party.eve, "First thought")).text
    again = await party.click(party.eve, prompt, "metoo")
    assert "First thought" in str(again.modal)
    await party.restart()
    await party.submit(party.eve, again, text="Secret of Eve's")
    assert party.last.id == prompt.id and "🙋 Me too · 1 has answered" in prompt.labels

    slow = await party.click(party.bo, prompt, "metoo")
    await party.step(answer="Fish fingers")
    assert "stays hidden" in party.private(await party.submit(party.bo, slow, text="Secret of Bo's")).text
    answer = party.with_button("laugh")
    peeks = [await told(party, party.cy, command) for command in ("hand", "recap", "best")]
    assert "Secret" not in "".join([*peeks, thread_text(party), all_text(party.dms(party.cy))])

    await grade(party)
    extras = party.with_text("Secret of Eve's")
    assert "**Eve**: Secret of Eve's" in extras.text and "**Bo**: Secret of Bo's" in extras.text
    assert not extras.notifies and "First thought" not in thread_text(party) and answer.actions == ["laugh"]
    eves = int(extras.text.index("Eve") > extras.text.index("Bo"))
    await laugh(party, extras, party.ann, party.eve, index=1 - eves)
    assert (extras.labels[eves], extras.labels[1 - eves]) == ("😂", "😂 2")
    assert "your own jokes" in await tapped(party, party.eve, extras, "laugh", eves)


async def test_a_form_that_comes_too_late_loses_nothing(party):
    await party.start(variant=1, rolls=[3, 3])
    await me_too(party, party.bo, "In time")
    late, changed, last = [
        await party.click(who, party.last, "metoo") for who in (party.eve, party.bo, party.cy)
    ]
    await party.step()
    assert "has had its turn" in party.private(await party.submit(party.eve, late, text="Oops")).text
    assert party.with_text("**Eve**: Oops").actions == ["laugh"]
    assert not party.last.notifies and (await party.prompt())[1].channel_id == party.thread.id
    assert "Rewritten" in party.private(await party.submit(party.bo, changed, text="Rewritten")).text
    await walkover(party)
    await party.submit(party.cy, last, text="After the end")
    assert "**Cy**: After the end" in party.with_text("**Eve**: Oops").text


async def test_answers_in_words_share_a_message_and_a_picture_gets_its_own(party, monkeypatch):
    monkeypatch.setattr(audience, "MAX_EXTRAS", 3)
    await party.start(variant=1, rolls=[3, 3])
    await me_too(party, party.add_member("Fan"), "@everyone")
    await me_too(party, party.add_member("_" * 32), "*" * 1000)
    await me_too(party, party.eve, picture=("me.png", blank_png()))
    assert "3 extra answers" in await tapped(party, party.cy, party.last, "metoo")
    await party.step(answer="Mine")
    _, words, picture = (message for message in party.said(party.thread) if "laugh" in message.actions)
    assert len(words.ids) == 2 and "\\*" * 1000 in words.text and not words.mentions_everyone
    await laugh(party, picture, party.bo)
    assert picture.labels == ["😂 1"] and len(picture.pictures) == 1


async def test_a_manager_can_keep_it_to_the_players_and_onlookers_still_laugh(party):
    await party.start(party.bo, party.cy, rolls=[3])
    prompt = party.last
    assert "Manage Server" in await told(party, party.ann, "settings", audience="players")
    form = await party.click(party.eve, prompt, "metoo")
    assert "open to: the players" in await told(party, party.boss, "settings", audience="players")
    assert "only the players" in await tapped(party, party.eve, prompt, "metoo")
    refusal = party.private(await party.submit(party.eve, form, text="Let me in")).text
    assert "only the players" in refusal and "Let me in" in refusal
    await me_too(party, party.bo, "A player's")
    assert "🙋 Me too · 1 has answered" in prompt.labels
    await party.step()
    await laugh(party, party.last, party.eve)
    assert party.last.labels[:2] == ["😂 1", "🙋 Me too · 1 has answered"]


async def test_a_picture_is_judged_by_its_content_and_a_photos_position_is_not_passed_on(party):
    exif, photo = Image.Exif(), BytesIO()
    exif[ExifTags.IFD.GPSInfo] = {1: "N", 2: (55.0, 40.0, 1.0)}
    Image.new("RGB", (8, 8), "pink").save(photo, "JPEG", exif=exif)
    await party.start(variant=1, rolls=[3, 3])
    refusal = await me_too(party, party.eve, "My cat", picture=("cat.jpg", b""))
    assert "isn't a picture" in refusal.text and "My cat" in refusal.text
    await me_too(party, party.eve, "My cat", picture=("cat.jfif", photo.getvalue()))
    await party.step()
    posted = Image.open(BytesIO(party.with_text("My cat").file()))
    assert posted.size == (8, 8) and not posted.getexif()


async def test_a_new_count_leaves_the_message_of_an_earlier_pause_alone(party):
    await party.start(rolls=[3])
    await party.slash(party.bo, "pause")
    pause = party.last
    await party.slash(party.bo, "resume")
    resumed = pause.text
    await me_too(party, party.eve, "Mine")
    assert "**Bo** paused" in resumed and pause.text == resumed and "1 has answered" in party.last.labels[-2]


async def test_a_copy_of_the_prompt_that_cannot_be_edited_keeps_no_other_from_its_new_count(party):
    await party.start(rolls=[3])
    older = party.last
    party.strict.fail("PATCH", f"/channels/*/messages/{older.id}", 503, times=None)
    await party.slash(party.eve, "board")
    await me_too(party, party.eve, "Mine")
    assert ["1 has answered" in copy.labels[-2] for copy in (older, party.last)] == [False, True]
