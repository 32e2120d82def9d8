"""A sender's marking travels with their words, and their text stays text."""

import re

import pytest

from tests.cogs.steps import (
    answered,
    bar,
    everything_said,
    grade,
    laugh,
    me_too,
    messages_everywhere,
    rehearse,
    start_with_a_secret_card,
    suggested_answers,
    told,
    walkover,
)
from tests.support.pictures import blank_png

SPOILER = ("SPOILER_legs.png", blank_png())
DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def covered(*messages):
    return [
        picture["filename"].startswith("SPOILER_") for message in messages for picture in message.pictures
    ]


def alt_texts(*messages):
    return [picture["description"] for message in messages for picture in message.pictures]


async def perform(party, **fields):
    """Returns the answer in the thread, in the judge's DM, and in their private copy of it."""
    await party.start(rolls=[3])
    await party.submit(party.ann, await party.click(party.ann, party.last, "answer"), **fields)
    hand = party.private(await party.slash(party.bo, "hand"))
    return party.with_button("laugh"), party.dms(party.bo)[-1], hand


@pytest.mark.parametrize("name", ["SPOILER_legs.png", "legs.png"])
async def test_a_performance_is_covered_wherever_it_is_shown_if_it_was_sent_so(party, name):
    shown = await perform(party, text="Mind the spider", picture=(name, blank_png()))
    await laugh(party, shown[0], party.eve)
    assert covered(*shown) == [name.startswith("SPOILER_")] * 3
    assert not any(message.images or message.thumbnails for message in shown), "an embed would uncover it"


async def test_a_spoiler_stays_covered_when_it_is_sealed_mended_rehearsed_or_handed_back(party):
    await answered(party, "Soup")
    await me_too(party, party.eve, "Sealde", picture=SPOILER)
    await me_too(party, party.eve, "Sealed")
    await me_too(party, party.cy, "Barred", picture=SPOILER)
    await rehearse(party, party.bo, "Rehearsed", picture=SPOILER)
    await bar(party, party.cy, "mute")
    await grade(party)
    shown = party.with_text("Sealed"), party.with_text("Rehearsed"), party.dms(party.cy)[-1]
    assert covered(*shown) == [True] * 3


@pytest.mark.parametrize(
    ("fields", "alt_text"),
    [
        ({"text": "My *cat*"}, "My *cat*"),
        ({"description": "A cat in foil"}, "A cat in foil"),
        ({"text": "Sir Purr", "description": "A cat in foil"}, "A cat in foil"),
        ({}, "The picture that Ann answered with"),
    ],
)
async def test_a_pictures_alt_text_is_what_its_author_wrote(party, fields, alt_text):
    assert alt_texts(*await perform(party, picture=("cat.png", blank_png()), **fields)) == [alt_text] * 3


async def test_sealed_and_rehearsed_pictures_keep_their_descriptions(party):
    await answered(party, "Soup")
    await me_too(party, party.eve, "Sealed", picture=("a.png", blank_png()), description="A seal")
    await rehearse(party, party.bo, "Rehearsed", picture=("b.png", blank_png()), description="A hearse")
    await grade(party)
    assert alt_texts(party.with_text("Sealed"), party.with_text("Rehearsed")) == ["A seal", "A hearse"]


def markdown_everywhere(party):
    """Not the alt text, in which Discord makes no links."""
    return "\n".join(message.text for message in messages_everywhere(party))


@pytest.mark.parametrize(
    "invitation", ["discord.gg/example", "Discord.com/invite/example", "www.discordapp.com/invite/example"]
)
async def test_an_invitation_to_a_server_stays_text(party, invitation):
    party.ann = party.add_member(invitation[:32])
    prompt = await start_with_a_secret_card(party, f"Join {invitation} now")
    seen = prompt.text
    await me_too(party, party.eve, invitation)
    await party.step(answer=invitation)
    form = await party.click(party.bo, party.dms(party.bo)[-1], "comment")
    await party.submit(party.bo, form, text=invitation)
    seen += markdown_everywhere(party)
    await grade(party)
    await laugh(party, party.with_button("laugh"), party.cy)
    await walkover(party)
    for command in ("recap", "best", "stats"):
        seen += await told(party, party.ann, command)
    seen += markdown_everywhere(party)
    assert invitation in seen.replace("\\", "") and invitation[:22] not in seen


async def test_a_name_cannot_turn_our_words_around(party):
    party.ann = party.add_member("An\u2069\u202en")
    await party.start(rolls=[3])
    seen = [party.thread.name, *alt_texts(party.last), everything_said(party)]
    await party.step(answer="Soup")
    suggestions = await suggested_answers(party, party.boss)
    suggestions += await party.bo.autocomplete(party.thread, "spasmager remove", "player", "")
    suggestions += await party.bo.autocomplete(party.thread, "spasmager pause", "game", "")
    seen += [choice["name"] for choice in suggestions]
    seen += [await told(party, party.ann, command) for command in ("stats", "games", "recap", "stop")]
    seen += [*alt_texts(await walkover(party)), everything_said(party)]
    assert len(suggestions) == 4 and not [text for text in seen if DIRECTION_CONTROLS.search(text)]


async def test_a_right_to_left_name_cannot_close_its_own_isolation(party):
    member = party.add_member("محمد\u2069\u202e")
    assert "\u2068محمد\u2069 on this server" in await told(party, party.ann, "stats", player=member)
