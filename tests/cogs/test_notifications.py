"""Who hears what, and what their lock screen says."""

import re
from collections import Counter
from io import BytesIO

import discord
import pytest
from discord import ui

from bot.engine.game import Phase
from bot.i18n import LANGUAGES, Texts
from tests.cogs.steps import diploma_message
from tests.support.pictures import blank_png


def notifications(party, *members):
    """Each as its reader and its message, oldest first."""
    in_channels = [*party.said(party.room), *(party.said(party.thread) if party.room.threads else ())]
    found = [(party.members[who], m) for m in in_channels if not m.silent for who in party.pinged_by(m)]
    found += [(member, m) for member in party.members.values() for m in party.dms(member) if m.notifies]
    return sorted((pair for pair in found if not members or pair[0] in members), key=lambda pair: pair[1].id)


@pytest.mark.parametrize(("variant", "language"), [(2, "da"), (1, "en")])
async def test_every_notification_names_its_game_within_100_characters_and_comes_once(
    party, variant, language
):
    party.ann, *guests = (party.add_member(letter * 32) for letter in "ABC")
    for member in (party.ann, *guests):
        party.strict.set_locale(member.id, {"da": "da", "en": "en-GB"}[language])
        await party.slash(member, "settings", quiet="off")
    await party.start(*guests, variant=variant, language=language)
    game, heard = Texts(language)("game-title", number=1), 0
    while True:
        # Read as they arrive, since a prompt is cut down once it is answered.
        new = notifications(party)[heard:]
        assert all(game in message.first_line[:100] for _, message in new), new
        assert max(Counter(member.id for member, _ in new).values(), default=0) <= 1, new
        if (await party.table()).status != "playing":
            break
        assert await party.waiting() in [member for member, _ in new] or party.last.pinged
        newest = max((message.id for _, message in notifications(party)), default=0)
        await party.step(answer="Tada")
        heard = sum(message.id <= newest for _, message in notifications(party))
    assert party.last.pinged == {member.id for member in (party.ann, *guests)} and party.last.notifies
    [_lobby, result] = party.said(party.room)
    assert result.silent and result.parts[-1]["url"].endswith(
        f"/{party.thread.id}/{diploma_message(party).id}"
    )


async def test_the_players_are_brought_into_the_thread_by_a_silent_mention_and_so_is_a_newcomer(party):
    await party.start(party.bo, party.cy)
    first = party.said(party.thread)[0]
    assert first.silent and first.pinged == {party.ann.id, party.bo.id, party.cy.id}
    await party.slash(party.ann, "offer", player="teal", to=party.eve)
    await party.click(party.eve, party.last, "accept")
    again = party.with_text("At the table")
    assert again.silent and party.eve.id in again.pinged and party.thread.name == "🎲 Game 1: Ann, Bo, Cy"


async def test_the_line_that_brought_the_players_in_names_nobody_who_has_left(party):
    await party.start(party.bo, party.cy)
    await party.confirmed(party.cy, "leave", "quit")
    line = party.with_text("At the table").text
    assert f"<@{party.bo.id}>" in line and f"<@{party.cy.id}>" not in line


@pytest.mark.parametrize("called_next", [False, True])
async def test_the_performer_gets_grade_and_comment_in_one_notification(party, called_next):
    await party.start(rolls=[3])
    table = await party.table()
    await party.arrange(
        hands={**table.game.hands, "teal": tuple(c._replace(effect="0") for c in table.game.hands["teal"])}
    )
    await party.step()
    form = await party.click(party.bo, party.dms(party.bo)[-1], "comment")
    await party.submit(party.bo, form, text="Bravo!")
    since = party.last.id
    party.dice.rolls = [1, 1] if called_next else [3]
    await party.step()
    [message] = [message for _, message in notifications(party, party.ann) if message.id > since]
    assert f"Bo gives you **{table.game.hands['teal'][0].grade}**" in message.first_line
    assert "Bravo!" in message.content[:130] and ("next" not in message.actions) == called_next


async def test_a_rematch_calls_the_others_once_however_often_it_is_opened(party):
    await party.start(party.bo, party.cy)
    for leaver in (party.cy, party.bo):
        await party.confirmed(leaver, "leave", "quit")
    results = party.last
    for _ in range(2):
        await party.click(party.bo, results, "rematch")
        await party.in_lobby(party.bo, party.with_button("setup"), "leave")
    [call] = [message for _, message in notifications(party) if message.id > results.id]
    assert party.pinged_by(call) == {party.ann.id} and "Bo has called for a rematch" in call.first_line


async def test_a_sleeper_is_told_of_the_end_without_a_sound(party):
    await party.slash(party.bo, "settings", timezone="UTC", quiet="00-12")
    await party.start(party.bo, party.cy)
    await party.confirmed(party.ann, "stop", "stop")
    asleep, awake = party.said(party.thread)[-2:]
    assert (asleep.pinged, asleep.silent, awake.pinged, awake.silent) == (
        {party.bo.id},
        True,
        {party.cy.id},
        False,
    )
    assert not notifications(party, party.bo)


@pytest.mark.parametrize("dms_closed", [False, True])
async def test_the_host_of_an_idle_lobby_gets_one_nudge_that_can_start_it(party, dms_closed):
    if dms_closed:
        party.strict.close_dms(party.ann.id)
    await party.slash(party.ann, "settings", timezone="UTC", quiet="06-10")
    lobby = await party.open()
    await party.wait(hours=4)
    await party.click(party.bo, lobby, "join")
    await party.wait(hours=5, minutes=55)
    assert not notifications(party), "alone it could not start, and then came the quiet hours"
    await party.wait(minutes=10)
    await party.click(party.cy, lobby, "join")
    await party.wait(hours=30)
    [(member, nudge)] = notifications(party)
    assert member is party.ann and "tap Start · Game 1" in nudge.first_line
    await party.click(party.ann, nudge, "start")
    assert (await party.table()).status == "playing" and "start" not in lobby.actions + nudge.actions


async def test_a_reminder_for_a_move_brings_its_board_and_its_buttons_work(party):
    await party.start(rolls=[1, 1, 1, 6, 1])
    prompt = party.last
    await party.wait(hours=6, minutes=1)
    reminder = party.dms(party.ann)[-1]
    assert "Piece 1 can move from 2 to 3" in reminder.pictures[0]["description"]
    await party.click(party.ann, reminder, "move")
    assert (
        await party.table()
    ).game.phase is Phase.PERFORM and "move" not in prompt.actions + reminder.actions


async def test_the_zone_is_offered_once_and_one_tap_gives_quiet_hours(party):
    party.strict.set_locale(party.bo.id, "da")
    lobby = await party.open()
    offer = party.private(await party.click(party.bo, lobby, "join"))
    assert offer.labels[0] == "01:00 · København"
    await party.click(party.bo, offer, "zone")
    own = await party.bot.stores.people.preferences(party.bo.id)
    assert (own.zone, own.quiet) == ("Europe/Copenhagen", "22:00-08:00") and not offer.ids
    offer = party.private(await party.click(party.cy, lobby, "join"))
    await party.cy.select(offer, ["Asia/Tokyo"], custom_id=offer.id_of("zones"))
    assert "Tokyo" in offer.text
    assert "zones" in party.private(await party.click(party.ann, lobby, "start")).actions
    again = party.replies(await party.click(party.ann, await party.open(host=party.eve), "join"))
    assert not any("zones" in reply.actions for reply in again), "she let the first offer pass"


async def test_dms_and_private_replies_are_in_the_readers_language_and_the_thread_in_the_games(party):
    party.strict.set_locale(party.bo.id, "da")
    party.strict.set_locale(party.cy.id, "fr")
    await party.start(party.cy, party.bo, rolls=[3], language="en")
    assert "ikke til dig" in party.private(await party.done(party.bo, party.last)).text
    await party.step()
    assert (
        "Du skal bedømme Ann · Spil 1" in party.dms(party.bo)[-1].first_line and "takes a bow" in party.news
    )
    await party.start(party.cy, rolls=[3], language="da")
    assert "ikke til dig" in party.private(await party.done(party.cy, party.last)).text


async def test_the_judges_dm_has_the_whole_answer_the_standings_and_a_comment_that_can_be_changed(party):
    poem = "\n".join(f"Line {number:02} of my long poem" for number in range(41))
    await party.start(rolls=[3])
    await party.step(answer=poem)
    dm = party.dms(party.bo)[-1]
    assert " ".join(poem.split()) in dm.text and "None in the goal yet" in dm.text
    assert f"/{party.with_button('laugh').id})" in dm.text, "the thread has it with its line breaks"
    await party.submit(party.bo, await party.click(party.bo, dm, "comment"), text="First thought")
    form = await party.click(party.bo, dm, "comment")
    assert "First thought" in dm.text and "First thought" in str(form.modal)
    await party.submit(party.bo, form, text="Second thought")
    await party.step()
    assert "Second thought" in party.news and "First thought" not in party.news


async def test_the_judge_reads_a_short_verse_with_its_line_breaks(party):
    await party.start(rolls=[3])
    await party.step(answer="An old pond\nA frog jumps in\nPlop")
    dm = party.dms(party.bo)[-1]
    assert "An old pond\nA frog jumps in\nPlop" in dm.text and "See the" not in dm.text


async def test_a_performance_without_done_is_graded_at_the_deadline_by_its_latest_message(party):
    await party.start(rolls=[3], limit="12")
    await party.ann.send(party.thread, "Wait for it")
    for number in range(120):
        party.env.backend.create_message(party.thread.id, party.bo.id, f"Chatter {number}")
    latest = await party.ann.send(party.thread, "Ta-da")
    await party.wait(hours=12, minutes=1)
    table = await party.table()
    assert table.performance.how == "done" and not table.seats[0].away
    assert f"/{latest.id})" in party.dms(party.bo)[-1].text and "stand-in" not in party.last.text


async def test_a_prompt_that_the_release_posted_works_and_is_not_edited(party):
    await party.start(rolls=[1, 1, 1, 6, 1])
    view = ui.LayoutView()
    view.add_item(ui.MediaGallery(discord.MediaGalleryItem("attachment://board-1.png")))
    view.add_item(ui.ActionRow(ui.Button(label="1 → 3, activity", custom_id=party.last.id_of("move"))))
    view.stop()
    file = discord.File(BytesIO(blank_png()), "board-1.png")
    await party.bot.get_partial_messageable(party.thread.id).send(view=view, file=file, silent=True)
    old = party.last
    await party.click(party.ann, old, "move")
    assert "answer" in party.last.actions and old.pictures
    assert "nothing was changed" in party.private(await party.click(party.ann, old, "move")).text


async def test_every_command_and_option_has_a_real_description_in_both_languages(party):
    def described(entry):
        yield entry["description"], entry["description_localizations"]["da"]
        for option in entry.get("options") or ():
            yield from described(option)

    [group] = party.env.backend.commands[None].values()
    assert all(english != danish and re.search(r"\w{3}", english) for english, danish in described(group))


@pytest.mark.parametrize("language", LANGUAGES)
def test_computers_differ_from_the_first_letter(language):
    assert len({Texts(language)("computer-name", number=number)[0] for number in range(1, 6)}) == 5
