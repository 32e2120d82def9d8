"""No message, memory or number of queries grows with the crowd."""

import re
from contextlib import contextmanager

import pytest

from cogs.discord_api.api import DiscordApi
from cogs.messages.play.extra_answers import IN_THE_THREAD
from tests.cogs.steps import answered, grade, laugh, me_too, own_deck, told, walkover
from tests.support.pictures import blank_png
from tests.support.shared_databases import before_each_statement


def prose(length, start):
    return (start + " Dear boss, my longship has a flat and the oarsmen are on strike" * 20)[:length].strip()


@contextmanager
def queries_made(party):
    made = []

    def note(_connection, _cursor, statement, *_):
        made.append(statement)

    with before_each_statement(party.bot.stores.database, note):
        yield made


async def test_sealed_pictures_are_loaded_one_at_a_time_as_each_is_sent(party, monkeypatch):
    await party.start(rolls=[3])
    for number in range(6):
        await me_too(party, party.add_member(f"Fan {number}"), picture=("me.png", blank_png()))
    await party.step(answer="Fish")
    database, send, loaded = party.bot.stores.database, DiscordApi.send, [0]
    rows = database.rows

    async def counting_pictures(*arguments):
        found = await rows(*arguments)
        loaded[-1] += sum(isinstance(value, bytes) for row in found for value in row)
        return found

    async def counting_anew(*arguments, **options):
        loaded.append(0)
        return await send(*arguments, **options)

    monkeypatch.setattr(database, "rows", counting_pictures)
    monkeypatch.setattr(DiscordApi, "send", counting_anew)
    await grade(party)
    assert (sum(loaded), max(loaded)) == (IN_THE_THREAD, 1)


@pytest.mark.parametrize("fill", [prose, lambda length, start: start.ljust(length, "*")])
async def test_a_digest_of_four_long_activities_shows_the_start_of_one(party, fill):
    reader, other = party.add_member("Frederikke Kristiansen"), party.add_member("Christoffer Mogensen")
    deck = await own_deck(party, *(fill(500, f"Card {number}") for number in range(12)))
    await party.start(party.bo, party.cy, party.eve, reader, other, rolls=[3], limit="none", **deck)
    for number in range(4):
        await party.step(answer=fill(1000, f"Answer {number}"))
        judge, dm = await party.prompt()
        await party.submit(judge, await party.click(judge, dm, "comment"), text=fill(200, f"Well {number}"))
        await grade(party)
    await party.wait(hours=24, minutes=1)
    digest = party.dms(reader)[-1]
    assert "answer of the day" in digest.first_line and digest.actions.count("laugh") == 1
    assert "Answer " in digest.content and len(digest.text.replace("\\", "")) < 800


async def test_a_recap_of_a_card_with_fifty_answers_is_one_message_and_the_yearbook_has_the_rest(party):
    await party.start(rolls=[3])
    for number in range(50):
        await me_too(party, party.add_member(f"Fan {number}"), prose(1000, f"Joke {number}."))
    await party.step(answer="Fish")
    await grade(party)
    shown = party.with_button("extras")
    await laugh(party, shown, party.ann, index=-1)
    best = re.findall(r"Joke \d+\.", shown.text)[-1]
    [recap] = party.replies(await party.slash(party.eve, "recap"))
    assert "Fish" in recap.text and best in recap.text and "47 more in the yearbook" in recap.text
    page = party.private(await party.click(party.eve, recap, "yearbook"))
    book = page.text
    while "Next" in page.labels:
        await party.click(party.eve, page, "yearbook", -1)
        book += page.text
    assert all(f"Joke {number}." in book for number in range(50))


async def test_no_command_makes_a_query_for_each_of_the_servers_games(party):
    async def after_more_games(count):
        for _ in range(count):
            await laugh(party, await answered(party, "Fish"), party.eve)
            await walkover(party)
        # A game's scores are worked out once, by the first sum that needs them.
        await told(party, party.ann, "stats")
        counts = {}
        for command in ("stats", "best", "recap", "games", "export"):
            with queries_made(party) as made:
                await told(party, party.ann, command)
            counts[command] = len(made)
        return counts

    few = await after_more_games(5)
    assert all(few.values()) and await after_more_games(3) == few
