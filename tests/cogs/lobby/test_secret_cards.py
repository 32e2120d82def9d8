"""Activities that the players slip into one game."""

from random import Random

import pytest

from bot.table.state import Seat, Secret, Table
from bot.table.writing.secrets import shuffled_in
from tests.cogs.steps import all_text, bar, laugh, slip, start_with_a_secret_card, thread_text, told, walkover
from tests.support.positions import game_with


async def with_bos_card_on_top(party, card):
    lobby = await party.open(party.bo)
    await slip(party, party.bo, lobby, card)
    await slip(party, party.ann, lobby, "Bark", "Bleat", "Hiss")
    await slip(party, party.bo, lobby, card, card + "!", card + "?")
    await party.in_lobby(party.ann, lobby, "youngest")
    party.dice.rolls = [1, 1, 1, 6, 1]
    await party.click(party.ann, lobby, "start")
    table = await party.table()
    bos = next(secret.card for secret in table.secrets if secret.author == 2)
    await party.arrange(activities=(bos, *(other for other in table.game.activities if other != bos)))
    assert "Moo" not in everything(party) and "Bark" not in everything(party)


async def begin_with_bos_card(party, card="Moo at {judge}, @everyone"):
    """Ann draws it first."""
    await with_bos_card_on_top(party, card)
    await party.step()


def everything(party):
    said = party.said(party.room) + party.said(party.thread) + party.dms(party.ann) + party.dms(party.bo)
    return "\n".join(message.text for message in said)


async def test_a_card_is_unseen_until_drawn_and_its_author_until_the_grade(party):
    await begin_with_bos_card(party)
    assert "🤫 Moo at Bo, \\@everyone" in party.last.text and not party.last.mentions_everyone
    assert "a new one" not in party.last.text
    await party.step(answer="Mooo")
    assert "Moo at Bo" in party.dms(party.bo)[-1].text and "slipped in" not in everything(party)
    await party.step()
    told = party.with_button("keep")
    assert "slipped in by 💧 **Bo**" in told.text and party.with_text("## Grade").id < told.id

    assert "server manager" in party.private(await party.click(party.ann, told, "keep")).text
    for _ in range(2):
        assert (
            "pick **Secret cards + built-in**"
            in party.private(await party.click(party.boss, told, "keep")).text
        )
    deck = await party.bot.stores.decks.load(party.guild.id, "Secret cards")
    assert [card.text for card in deck.cards] == ["Moo at {judge}, @everyone"]


async def test_keeping_a_card_asks_which_deck_when_several_are_open(party):
    async def cards_in(name):
        return [card.text for card in (await party.bot.stores.decks.load(party.guild.id, name)).cards]

    for name in ("Family", "Office"):
        await told(party, party.boss, "deck open", name=name)
    await start_with_a_secret_card(party, "Moo")
    await party.step()
    await party.step()
    question = party.private(await party.click(party.eve, party.with_button("keep"), "keep"))
    assert "Which deck" in question.text and await cards_in("Family") == await cards_in("Office") == []
    await party.eve.select(question, ["Office"], custom_id=question.id_of("keep"))
    assert "**Office**" in question.text and not question.ids
    assert (await cards_in("Family"), await cards_in("Office")) == ([], ["Moo"])


async def withdraw(party, member, typed):
    choices = await member.autocomplete(party.thread, "spasmager withdraw", "answer", typed)
    [chosen, *_] = (choice["value"] for choice in choices if choice["name"].endswith(typed))
    await party.confirmed(member, "withdraw", "withdrawn", answer=chosen)


async def test_a_card_withdrawn_after_its_grade_goes_from_every_message(party):
    await begin_with_bos_card(party, "Moo")
    await party.submit(party.eve, await party.click(party.eve, party.last, "metoo"), text="Mu")
    await party.step(answer="Ta-da")
    await party.step()
    shown = party.with_button("keep").text.split("-# ")[-1]
    await withdraw(party, party.bo, shown)
    assert f"{shown}\n" not in everything(party) + "\n" and "Ta-da" in everything(party)


@pytest.mark.parametrize("closed_first", ["the answer's thread", "the grade's channel"])
async def test_a_withdrawn_card_goes_from_each_channel_as_soon_as_that_is_open(party, closed_first):
    await begin_with_bos_card(party, "Moo")
    performance, thread = await answer(party, "Ta-da"), party.thread
    party.strict.lock(thread.id)
    party.room = party.guild.create_text_channel("elsewhere")
    await party.slash(party.ann, "resume", party.room)
    await party.step()
    authorship, card = party.with_button("keep"), performance.first_line.strip("🎭* ")
    if closed_first == "the grade's channel":
        party.strict.unlock(thread.id)
        party.strict.fail("PATCH", f"/channels/{party.room.id}/*", (403, 50001), times=None)
    await withdraw(party, party.bo, card)
    still_there = [card in message.text for message in (performance, authorship)]
    assert still_there == [closed_first == "the answer's thread", closed_first == "the grade's channel"]
    party.strict.unlock(thread.id)
    party.strict.heal()
    await party.wait(hours=7)
    assert card not in performance.text + authorship.text


async def test_a_moderator_withdraws_the_card_on_the_table_and_another_is_drawn(party):
    await begin_with_bos_card(party, "Rude")
    prompt = party.last
    await withdraw(party, party.boss, "Rude")
    table = await party.table()
    assert "Rude" not in prompt.text and not prompt.ids and "swap" in party.last.actions
    assert "so here's a new one" in party.last.text
    await party.click(party.ann, party.last, "swap")
    assert "a new one" not in party.last.text
    assert sum(secret.withdrawn for secret in table.secrets) == 1 and table.waits_for(1)


async def test_a_barred_authors_card_is_not_shown_in_a_rehearsal(party):
    await with_bos_card_on_top(party, "Rude")
    await bar(party, party.bo, "mute")
    shown = party.private(await party.slash(party.ann, "rehearse"))
    assert "Rude" not in shown.text and "prepare" in shown.actions
    assert any(secret.withdrawn for secret in (await party.table()).secrets)


@pytest.mark.parametrize("then", ["a reminder", "the answer", "the ending"])
async def test_a_card_is_not_quoted_again_once_its_author_is_barred(party, then):
    await begin_with_bos_card(party, "Rude")
    if then == "the ending":
        await laugh(party, await answer(party, "Ta-da"), party.eve)
        await party.step()
    await bar(party, party.bo, "mute")
    barred_at = party.env.backend.snowflake()
    if then == "a reminder":
        await party.wait(hours=7)
    else:
        await (walkover(party) if then == "the ending" else answer(party, "Ta-da"))
    since = [message for message in party.said(party.thread) + party.dms(party.ann) if message.id > barred_at]
    alt_texts = [picture["description"] for message in since for picture in message.pictures]
    said = "\n".join([all_text(since), *alt_texts])
    assert since and "Rude" not in said
    if then == "a reminder":
        [reminder] = since
        assert reminder.notifies and "swap" in reminder.actions and "can't be shown" in reminder.text
    else:
        assert "Ta-da" in said


async def test_a_laugh_at_a_late_answer_does_not_bring_back_a_barred_authors_card(party):
    await begin_with_bos_card(party, "Rude")
    form = await party.click(party.eve, party.last, "metoo")
    await party.step(answer="Ta-da")
    await party.step()
    await bar(party, party.bo, "mute")
    await party.submit(party.eve, form, text="Oops")
    late = party.with_text("**Eve**: Oops")
    assert "Rude" not in late.text
    await laugh(party, late, party.ann)
    assert "😂 1" in late.labels and "Rude" not in late.text


async def answer(party, text):
    await party.step(answer=text)
    return party.with_button("laugh")


async def test_the_host_can_turn_them_off_and_a_leavers_cards_go_too(party):
    lobby = await party.open(party.bo, party.cy)
    assert "Join the game first" in party.private(await party.click(party.eve, lobby, "secrets")).text
    await slip(party, party.bo, lobby, "Moo", " ", "Baa")
    await slip(party, party.cy, lobby, "Oink")
    assert "🤫 Secret cards · 3" in lobby.labels
    await party.in_lobby(party.cy, lobby, "leave")
    form = await party.click(party.bo, lobby, "secrets")
    assert "🤫 Secret cards · 2" in lobby.labels
    assert "Only the host" in party.private(await party.click(party.bo, lobby, "setup")).text
    await party.change_game(party.ann, lobby, "secrets", "off")
    assert "Late" in party.private(await party.submit(party.bo, form, line0="Late")).text
    await party.click(party.ann, lobby, "start")
    assert not any(card.startswith("s") for card in (await party.table()).game.activities)
    assert "Moo" in all_text(party.dms(party.bo)) and "Oink" in all_text(party.dms(party.cy))
    assert not any(card in thread_text(party) for card in ("Moo", "Baa", "Oink"))


def test_they_come_early_and_everyones_first_before_anyones_second():
    seats = tuple(Seat(holder, colour) for holder, colour in enumerate(("red", "teal", "blue"), 1))
    secrets = Secret(-1, 1), Secret(-2, 1), Secret(-3, 1), Secret(-4, 2)
    table, game = Table(None, 1, seats, None, secrets=secrets), game_with(red=[], teal=[], blue=[])
    for seed in range(20):
        pile = shuffled_in(game, table, Random(seed)).activities
        early = [card for card in pile[:6] if card.startswith("s")]
        assert set(early[:2]) == {"s-1", "s-4"} and len(early) == 4
        assert [card for card in pile if card not in early] == list(game.activities)


async def test_a_judges_comment_can_be_withdrawn_too(party):
    await party.start(rolls=[3, 3])
    await party.step()
    await party.submit(
        party.bo, await party.click(party.bo, party.dms(party.bo)[-1], "comment"), text="Nasty"
    )
    await party.step()
    grade = party.with_text("Nasty")
    await withdraw(party, party.boss, "Nasty")
    recap = party.replies(await party.slash(party.eve, "recap"))
    assert "## Grade" in grade.text and not any("Nasty" in message.text for message in (grade, *recap))
