"""Takes the manual's screenshots in the demo: `python -m tests.support.screenshots docs/images`."""

import asyncio
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

from PIL import Image

from bot.decks.card_set import CardSet
from bot.demo.computers import ComputerAudience
from bot.demo.opening import open_demo
from bot.i18n import Texts
from tests.support.demo_page import DemoParty
from tests.support.phone import Album, drawn
from tests.support.simulator_speed import settle_sooner

# The card, and Anna's, Clara's and Dan's answers to it.
SCRIPTS = {
    "en": (
        "Call in sick as a Viking chieftain.",
        "Dear boss, my longship has a flat.",
        "Can't come in. I have a touch of the monks.",
        "Pillaging from home today.",
    ),
    "da": (
        "Meld dig syg som vikingehøvding.",
        "Kære chef, mit langskib er punkteret.",
        "Bliver hjemme. Der går noget munk i børnehaven.",
        "Jeg plyndrer hjemmefra i dag.",
    ),
}
SCALE = 1.5
# The margin with the avatars, in the page's pixels.
GUTTER = 52


async def play_a_turn(party, album, answers):
    """Returns the ids of the copies that each picture shows."""
    shots = {}

    def keep(name, *messages):
        shots[name] = album.keep(messages[0].channel_id, *(message.id for message in messages))

    keep("lobby", party.lobby)
    party.dice.rolls = [3]
    await party.click(party.ann, party.lobby, "start")
    _, prompt = await party.prompt()
    keep("turn", prompt)
    for member, answer in zip((party.cy, party.eve), answers[1:], strict=True):
        await party.submit(member, await party.click(member, prompt, "metoo"), text=answer)
    keep("menu", await party.menu(party.bo))
    await party.step(answer=answers[0])
    for member in (party.bo, party.cy, party.eve):
        await party.click(member, party.with_text(answers[0]), "laugh")
    await party.wait(minutes=1)
    judge, hand = await party.prompt()
    keep("judge", hand)
    await party.click(judge, hand, "grade")
    await party.wait(minutes=1)
    said = [message for message in party.said(party.thread) if message.id > prompt.id]
    keep("answer", party.with_text(answers[0]))
    keep("others", next(message for message in said if answers[1] in message.text))
    while not any("laugh" in message.actions for message in party.dms(party.eve)):
        await party.wait(hours=3)
    keep("digest", party.dms(party.eve)[-1])
    return shots


async def photograph(album, shots, language):
    async with album.opened(language, height=6000, scale=SCALE) as page:
        return {
            name: Image.open(BytesIO(await drawn(page, ids[0]).screenshot())) for name, ids in shots.items()
        }


def side_by_side(pictures):
    parts = [picture.crop((round(GUTTER * SCALE), 0, *picture.size)) for picture in pictures]
    size = sum(part.width for part in parts), max(part.height for part in parts)
    whole = Image.new("RGB", size, parts[0].getpixel((0, parts[0].height // 2)))
    for number, part in enumerate(parts):
        whole.paste(part, (number * part.width, 0))
    return whole


def save(picture, path):
    picture.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(path, optimize=True)


async def take(language, folder):
    card, *answers = SCRIPTS[language]

    def card_on_top(cards, pile):
        return tuple(sorted(pile, key=lambda each: cards.texts[each] != card))

    with (
        TemporaryDirectory() as temporary,
        mock.patch.object(CardSet, "with_own_cards_spread", card_on_top),
        # Their answers are random.
        mock.patch.object(ComputerAudience, "_answer"),
        mock.patch.object(ComputerAudience, "_laugh"),
    ):
        async with open_demo(Texts(language), Path(temporary) / "demo.db") as demo:
            settle_sooner(demo.env)
            party = DemoParty(demo)
            album = Album(party)
            pictures = await photograph(album, await play_a_turn(party, album, answers), language)
            for name in ("lobby", "turn", "judge", "digest", "menu"):
                save(pictures[name], folder / f"{name}-{language}.png")
            if language == "en":
                save(
                    side_by_side([pictures[name] for name in ("turn", "answer", "others")]),
                    folder / "exchange.png",
                )
                await party.play_until()
                diploma = Image.open(BytesIO(party.with_button("rematch").file(0)))
                save(diploma.resize((512, diploma.height * 512 // diploma.width)), folder / "diploma.png")


if __name__ == "__main__":
    for language in SCRIPTS:
        asyncio.run(take(language, Path(sys.argv[1])))
