"""Whoever adds the bot can try it alone with one tap, against computers that have something to say."""

import pytest

from bot.decks.builtin import computer_answers
from bot.engine.game import Phase
from bot.i18n import Texts
from cogs.messages.text import plain
from tests.cogs.steps import all_text, diplomas_drawn, own_deck, slip, thread_text, told


async def with_a_computer(party, *guests, rolls=(), **options):
    """Ann begins, and the computer has the last colour that was free."""
    lobby = await party.open(*guests, **options)
    await party.in_lobby(party.ann, lobby, "computer")
    await party.in_lobby(party.ann, lobby, "youngest")
    party.dice.rolls = list(rolls)
    await party.click(party.ann, lobby, "start")


async def events_of(party, kind):
    return [event for event in await party.bot.stores.games.events(party.game_id) if event.kind == kind]


async def answer_to(party, card):
    stored = await party.stored()
    texts = (await party.bot.stores.decks.card_set(stored.card_set)).texts
    return computer_answers(stored.table.setup.language)[texts[card]]


async def by_computers(party):
    posts = await party.bot.stores.posts.of_game(party.game_id)
    return [post.text for post in posts.values() if post.author < 0]


def excuses(language="en"):
    return Texts(language)("computer-excuses").split("\n")


async def test_try_it_alone_stands_in_for_start_while_the_host_has_the_only_seat(party):
    lobby = await party.open()
    solo = lobby.id_of("solo")
    assert "Try it alone" in lobby.labels and "start" not in lobby.actions
    await party.click(party.bo, lobby, "solo")
    assert (await party.table()).status == "lobby", "it is the host's"
    await party.click(party.bo, lobby, "join")
    assert "start" in lobby.actions and "solo" not in lobby.actions
    assert "no longer alone" in party.private(await party.click_gone(party.ann, lobby, solo)).text
    await party.in_lobby(party.bo, lobby, "leave")
    assert "solo" in lobby.actions


@pytest.mark.parametrize("language", ["en", "da"])
async def test_one_tap_gives_a_whole_game_in_its_thread_that_leads_on_to_one_with_friends(party, language):
    lobby = await party.open(language=language, **await own_deck(party, "Our only card"))
    way_there = party.private(await party.click(party.ann, lobby, "solo"))
    table, thread = await party.table(), party.thread
    assert [seat.computer for seat in table.seats].count(True) == 2 and table.setup.deck == "mixed"
    assert way_there.parts[-1]["url"].endswith(f"/{thread.id}")

    while (await party.table()).status == "playing":
        if "hand" in party.last.actions:
            assert "grade" in party.dms(party.ann)[-1].actions
            hand = party.private(await party.click(party.ann, party.last, "hand"))
            await party.click(party.ann, hand, "grade")
        else:
            assert (await party.prompt())[1].id == party.last.id
            await party.step(answer="Tada")
    said = thread_text(party)
    performed = [event for event in await events_of(party, "performed") if event.who < 0]
    assert len(performed) > 2 and "Our only card" not in said
    for event in performed:
        assert plain(await answer_to(party, event.card)) in said
    assert not any(dm.notifies for dm in party.dms(party.ann))

    assert party.last.actions[0] == "friends"
    reply = party.private(await party.click(party.ann, party.last, "friends"))
    assert f"/{party.room.id}" in reply.text and "youngest" in reply.actions
    assert party.said(party.room)[-1].id == party.lobby.id != lobby.id
    await party.click(party.bo, party.lobby, "join")
    await party.click(party.ann, party.lobby, "start")
    assert party.thread.id != thread.id


async def test_a_computers_answer_is_posted_and_judged_as_a_persons_is(party):
    await with_a_computer(party, rolls=[1, 3])
    performance = (await party.table()).performance
    answer = plain(await answer_to(party, performance.card))
    dm = party.dms(party.ann)[-1]
    assert answer in party.with_button("laugh").text and answer in dm.text
    await party.click(party.ann, dm, "grade")
    assert (await events_of(party, "graded"))[0].judge == "red"


@pytest.mark.parametrize("language", ["en", "da"])
async def test_a_computer_makes_an_excuse_for_a_servers_own_card(party, language):
    await with_a_computer(party, rolls=[1, 3], language=language, **await own_deck(party, "Moo"))
    [excuse] = await by_computers(party)
    assert excuse in excuses(language) and plain(excuse) in party.with_button("laugh").text


async def test_a_computer_makes_an_excuse_for_a_secret_card(party):
    lobby = await party.open()
    await slip(party, party.ann, lobby, "Moo")
    await party.in_lobby(party.ann, lobby, "computer")
    await party.in_lobby(party.ann, lobby, "youngest")
    party.dice.rolls = [1, 1, 1, 6, 1]
    await party.click(party.ann, lobby, "start")
    table = await party.table()
    [secret] = table.secrets
    await party.arrange(
        activities=tuple(sorted(table.game.activities, key=lambda card: card != secret.card)),
        pieces={
            colour: pieces if colour == "red" else ("start",) * 3
            for colour, pieces in table.game.pieces.items()
        },
    )
    party.dice.rolls = [3]
    await party.click(party.ann, party.last, "move", 1)
    [excuse] = await by_computers(party)
    assert excuse in excuses() and "Moo" in party.with_text(plain(excuse)).text


@pytest.mark.parametrize(("guests", "answers"), [(0, 1), (1, 1), (2, 0)])
async def test_a_computer_answers_the_cards_of_one_or_two_people_too(party, guests, answers):
    await with_a_computer(party, *[party.bo, party.cy][:guests], rolls=[3], variant=1)
    answer = plain(await answer_to(party, (await party.table()).game.activities[0]))
    assert answer not in thread_text(party), "it is sealed until the grade"
    await party.step(answer="Fish fingers")
    assert thread_text(party).count(answer) == answers


async def test_a_computer_sends_no_excuse_to_a_persons_card(party):
    await with_a_computer(party, rolls=[3], variant=1, **await own_deck(party, "Moo"))
    party.dice.rolls = [1, 1, 1]
    await party.step(answer="Fish fingers")
    first = (await party.table()).activities[0]
    assert first.colour == "red" and not first.extras


async def test_a_computers_answer_wins_no_honour_and_is_in_no_digest_statistic_or_best_of(party):
    await with_a_computer(party, rolls=[1, 3], limit="none")
    [answer] = await by_computers(party)
    for member in (party.ann, party.eve):
        await party.click(member, party.with_button("laugh"), "laugh")
    await party.from_menu(party.eve, "follow")
    await party.wait(hours=4)
    with diplomas_drawn() as diplomas:
        await party.play_until(answer="Tada")
    assert diplomas[-1].quote is None and {honour.name for honour in diplomas[-1].honours} <= {"Ann"}
    elsewhere = all_text([*party.dms(party.eve), *party.said(party.room)])
    looking_back = [await told(party, party.eve, command) for command in ("best", "stats")]
    assert plain(answer) not in "".join([elsewhere, *looking_back]) and "Bot" not in "".join(looking_back)


async def test_with_a_friend_at_the_table_the_judges_hand_is_in_the_dm_alone(party):
    await with_a_computer(party, party.bo, rolls=[1, 3])
    assert (await party.table()).game.phase is Phase.JUDGE and "hand" not in party.last.actions
    assert "grade" in party.dms(party.bo)[-1].actions
