"""Takes the manual's screenshots in the demo: `python -m tests.support.screenshots docs/images`."""

import asyncio
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

from PIL import Image

from benchmarks.pictures import LAYOUTS
from board_renderer.board import draw_board
from board_renderer.scene import Route, Scene, Team
from bot.decks.card_set import CardSet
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
# The room that an avatar and a sender's name take, in the page's pixels.
GUTTER, HEADING = 52, 25


class Camera:
    """Copies messages as the game goes, and photographs several at a time, since a browser starts slowly."""

    def __init__(self, party, language):
        self._album, self._language, self._waiting = Album(party), language, {}
        self.pictures = {}

    def keep(self, name, message):
        [self._waiting[name]] = self._album.keep(message.channel_id, message.id)

    async def photograph(self):
        """Call it before much time passes: a deadline is shown as the time that is left."""
        async with self._album.opened(self._language, height=6000, scale=SCALE) as page:
            for name, copy in self._waiting.items():
                self.pictures[name] = Image.open(BytesIO(await drawn(page, copy).screenshot()))
        self._waiting = {}


async def play_a_turn(party, camera, answers):
    camera.keep("lobby", party.lobby)
    party.dice.rolls = [3]
    await party.click(party.ann, party.lobby, "start")
    _, prompt = await party.prompt()
    camera.keep("turn", prompt)
    camera.pictures["board"] = Image.open(BytesIO(prompt.file()))
    for member, answer in zip((party.cy, party.eve), answers[1:], strict=True):
        await party.submit(member, await party.click(member, prompt, "metoo"), text=answer)
    camera.keep("menu", await party.menu(party.bo))
    await party.step(answer=answers[0])
    await laugh(party, answers[0], party.bo, party.cy)
    judge, hand = await party.prompt()
    camera.keep("judge", hand)
    grades = [int(label.split()[-1]) for label in hand.labels[:3]]
    await party.click(judge, hand, "grade", grades.index(max(grades)))
    await laugh(party, answers[1], party.bo)
    camera.keep("answer", party.with_text(answers[0]))
    camera.keep("grade", party.with_button("next"))
    camera.keep("others", party.with_text(answers[1]))
    await camera.photograph()
    while not any("laugh" in message.actions for message in party.dms(party.eve)):
        await party.wait(hours=3)
    camera.keep("digest", party.dms(party.eve)[-1])
    await camera.photograph()


async def laugh(party, answer, *members):
    for member in members:
        await party.click(member, party.with_text(answer), "laugh")
        await party.wait(seconds=5)


def exchange(pictures):
    """The board, the answers and the grade side by side, without avatars or headings."""
    left, top, gap = (round(each * SCALE) for each in (GUTTER, HEADING, 12))
    answer, others, grade = (
        pictures[name].crop((left, top, *pictures[name].size)) for name in ("answer", "others", "grade")
    )
    height = answer.height + others.height
    board = pictures["board"].convert("RGB")
    board = board.resize((board.width * height // board.height, height), Image.Resampling.LANCZOS)
    size = gap + board.width + answer.width + grade.width, height + 2 * gap
    whole = Image.new("RGB", size, answer.getpixel((0, 0)))
    whole.paste(board, (gap, gap))
    whole.paste(answer, (gap + board.width, gap))
    whole.paste(others, (gap + board.width, gap + answer.height))
    whole.paste(grade, (gap + board.width + answer.width, gap))
    return whole


def save(picture, path):
    picture.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(path, optimize=True)


def crowded_board():
    """Six players, with the last move's trail and the choices on offer."""
    teams = (
        Team("red", (5, "start", "goal"), "Søren", "red"),
        Team("orange", (12, "start", 7), "Åse", "orange"),
        Team("yellow", ("goal", "goal", 38), "Mette-Marie", "yellow"),
        Team("teal", (22, "start", 41), "Bjørn", "teal"),
        Team("blue", (26, "start", "start"), "Freja", "blue"),
        Team("purple", (29, "goal", 47), "Kasper", "purple"),
    )
    trail = Route("orange", 1, tuple(range(8, 15))), Route("orange", 1, (14, 13, 12))
    choices = Route("teal", 1, (22, 23, 24, 25)), Route("teal", 2, ("start", 16, 17, 18))
    picture = Image.open(BytesIO(draw_board(Scene(LAYOUTS["short"], teams, "teal", 3, trail, choices))))
    return picture.convert("RGB").reduce(2)


async def take(language, folder):
    card, *answers = SCRIPTS[language]

    def card_on_top(cards, pile):
        return tuple(sorted(pile, key=lambda each: cards.texts[each] != card))

    with (
        TemporaryDirectory() as temporary,
        mock.patch.object(CardSet, "with_own_cards_spread", card_on_top),
    ):
        async with open_demo(Texts(language), Path(temporary) / "demo.db") as demo:
            settle_sooner(demo.env)
            party = DemoParty(demo)
            camera = Camera(party, language)
            await play_a_turn(party, camera, answers)
            for name in ("lobby", "turn", "judge", "digest", "menu"):
                save(camera.pictures[name], folder / f"{name}-{language}.png")
            if language == "en":
                save(exchange(camera.pictures), folder / "exchange.png")
                await party.play_until()
                diploma = Image.open(BytesIO(party.said(party.thread)[-2].file(0)))
                save(diploma.resize((512, diploma.height * 512 // diploma.width)), folder / "diploma.png")


if __name__ == "__main__":
    save(crowded_board(), Path(sys.argv[1]) / "board.png")
    for language in SCRIPTS:
        asyncio.run(take(language, Path(sys.argv[1])))
