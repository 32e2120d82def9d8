"""How much of a phone's screen the bot's messages take, as Chromium draws them at 390 px.

With `-s`, each test prints its figures.
"""

from statistics import median

import pytest

from bot.engine.events import Moved, Passed
from bot.engine.game import Phase
from bot.i18n import LANGUAGES, Texts
from bot.reports.history import past_activities
from tests.support.phone import Album, whole_channel

# Of a screen of 390 × 844, after Discord's own bars.
CHAT_HEIGHT = 490
MOST_AN_ACTIVITY = 1100
NAMES = ("Marie-Louise", "Frederik", "Ib", "Christoffer", "Åse")
GAMES = {
    2: {"language": "da", "variant": 1, "board": "long"},
    4: {"language": "en"},
    6: {"language": "da"},
}
ANSWER = "Kære chef, mit langskib er punkteret, og munkene har smittet mig. "
LONG_ANSWER = (ANSWER * 4)[:200]


# Where each message's words begin, where a long answer and its last card do, and where it ends.
EDGES = """all => all.map(each => [each.dataset.messageId, {
    top: each.querySelector(".message-header")?.getBoundingClientRect().bottom,
    answer: each.querySelector(".message-content .markdown-subtext")?.getBoundingClientRect().top,
    card: [...each.querySelectorAll(".embed-card")].at(-1)?.getBoundingClientRect().top,
    bottom: each.getBoundingClientRect().bottom,
}])"""


class Screens:
    """What should each fit one screen, by kind: messages, less the heading with their sender's name."""

    def __init__(self, party):
        self._album, self._kept = Album(party), {}

    def add(self, kind, message, *under_it):
        copies = self._album.keep(message.channel_id, message.id, *(each.id for each in under_it))
        self._kept.setdefault(kind, []).append((copies, message.text))

    async def too_tall(self, language="en", start="top"):
        async with self._album.opened(language) as page:
            edges = dict(await page.locator(".channel-message").evaluate_all(EDGES))
        found = []
        for kind, kept in self._kept.items():
            px = [round(edges[str(ids[-1])]["bottom"] - edges[str(ids[0])][start]) for ids, _ in kept]
            print(f"{kind}: {len(px)} of them, min {min(px)}, median {median(px)}, max {max(px)} px")
            assert min(px) > 50
            found += [(each, text) for each, (_, text) in zip(px, kept, strict=True) if each > CHAT_HEIGHT]
        return found


@pytest.fixture(params=LANGUAGES)
def language(request):
    return request.param


@pytest.fixture
def guests(party, language):
    """Three players besides Ann. Everybody's Discord is in the game's language."""
    guests = [party.add_member(name) for name in NAMES[:3]]
    for member in party.members.values():
        party.strict.set_locale(member.id, Texts(language)("demo-locale"))
    return guests


async def test_every_prompt_fits_the_last_screen_of_the_thread(party):
    guests, screens = [party.add_member(name) for name in NAMES], Screens(party)
    for players, options in GAMES.items():
        await party.start(*guests[: players - 1], **options)
        while (await party.table()).status == "playing":
            member, prompt = await party.prompt()
            # The judge is asked in a DM.
            if prompt.channel_id == party.thread.id:
                rest = [each for each in party.thread.history(viewer=member) if each.id > prompt.id]
                screens.add(f"prompt, {players} players", prompt, *rest)
            await party.step(answer=LONG_ANSWER)
    # The turns that led to a prompt stand above it in its message. Its own card is the last.
    assert not await screens.too_tall(start="card")


async def test_a_finished_game_of_four_is_a_short_scroll(real_pictures, party, guests, language):
    await party.start(*guests, language=language)
    while (await party.table()).status == "playing":
        # So that each tap's messages get their sender's heading, as in a game over days.
        await party.wait(minutes=10)
        await party.step(answer=ANSWER)
    events = await party.bot.stores.games.events(party.game_id)
    activities = len(past_activities(events))

    async with whole_channel(party.env, party.thread, party.eve, language) as page:
        height = (await page.locator("#channel-message-list").bounding_box())["height"]
        boards = await page.locator(".embed-card img").evaluate_all(
            "all => all.map(each => each.naturalWidth)"
        )

    print(f"thread: {activities} activities, {len(boards)} boards, {height / activities:.0f} px an activity")
    assert all(boards)
    assert len(boards) >= sum(isinstance(event, Moved | Passed) for event in events)
    assert height / activities <= MOST_AN_ACTIVITY


async def test_help_and_everybodys_menu_fit_one_screen(party, guests, language):
    screens, page = Screens(party), party.private(await party.slash(party.eve, "help", party.room))
    screens.add("help", page)
    for topic in page.options:
        screens.add("help", party.private(await party.pick(party.eve, page, "help", topic)))
    await party.start(*guests, language=language)
    for _ in range(8):
        # Long enough to be offered Go on without.
        await party.wait(hours=13)
        for role, member in {"host": party.ann, "player": guests[0], "onlooker": party.eve}.items():
            screens.add(f"menu, {role}", await party.menu(member))
        await party.step(answer=ANSWER)
    assert not await screens.too_tall(language)


async def test_an_answer_of_200_characters_and_the_judges_cards_fit_one_screen(party, guests, language):
    screens = Screens(party)
    await party.start(*guests, language=language)
    while (table := await party.table()).status == "playing":
        if table.game.phase is Phase.JUDGE:
            screens.add("judge's DM", (await party.prompt())[1])
        await party.step(answer=LONG_ANSWER)
    # With the longest cards, the headline above the answer is partly off the screen.
    assert not await screens.too_tall(language, start="answer")


async def test_the_digest_fits_one_screen(party, guests, language):
    screens, seen = Screens(party), {}
    await party.start(*guests, language=language)
    await party.from_menu(party.eve, "follow")
    for answer in [LONG_ANSWER, ANSWER, "Ja.", "Nej.", ANSWER] * 6:
        await party.step(answer=answer)
        await party.wait(hours=5)
        for member in (party.ann, *guests, party.eve):
            for message in party.dms(member):
                is_digest = {"laugh", "metoo"} & set(message.actions) and "grade" not in message.actions
                if is_digest and message.id not in seen:
                    seen[message.id] = member
                    screens.add("digest", message)
    for message in party.said(party.room)[1:]:
        screens.add("the channel's digest", message)
    assert {party.eve, party.ann} <= set(seen.values())
    assert not await screens.too_tall(language)


async def test_a_full_lobby_and_the_end_of_a_series_game_fit_one_screen(party, guests, language):
    screens, others = Screens(party), [party.add_member(name) for name in NAMES[3:]]
    screens.add("lobby", lobby := await party.open(language=language))
    for guest in (*guests, *others):
        await party.click(guest, lobby, "join")
    screens.add("lobby", lobby)
    screens.add("Change the game", party.private(await party.click(party.ann, lobby, "setup")))
    for _ in range(2):
        await party.click(party.ann, lobby, "start")
        game = (await party.table()).game
        nearly_home = {colour: ("goal", "goal", 33 + 3 * n) for n, colour in enumerate(game.pieces)}
        await party.arrange(pieces=nearly_home, phase=Phase.MOVE, roll=1)
        await party.slash(party.ann, "board")
        await party.play_until()
        screens.add("ending", ending := party.with_button("rematch"))
        await party.click(party.ann, ending, "rematch")
        lobby = party.with_button("setup")
        party.game_id = int(lobby.id_of("setup").split(":")[2])
        for guest in (*guests, *others):
            await party.click(guest, lobby, "join")
        screens.add("lobby", lobby)
    assert not await screens.too_tall(language)
