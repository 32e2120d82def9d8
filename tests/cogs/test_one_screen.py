"""Whoever opens the thread on a phone sees what happened, what to do and the buttons, without scrolling."""

from copy import deepcopy
from dataclasses import dataclass, replace
from statistics import median

from tests.support.phone import whole_channel
from tests.support.pictures import blank_pictures

# Of a screen of 390 × 844, after Discord's own bars.
CHAT_HEIGHT = 490
NAMES = ("Marie-Louise", "Frederik", "Ib", "Christoffer", "Åse")
GAMES = {
    2: {"language": "da", "variant": 1, "board": "long"},
    4: {"language": "en"},
    6: {"language": "da"},
}

# The turns that led to a prompt stand above it in its message. Its own card is the last, and sums them up.
EDGES = """all => all.map(each => [each.dataset.messageId, {
    top: [...each.querySelectorAll(".embed-card")].at(-1)?.getBoundingClientRect().top,
    bottom: each.getBoundingClientRect().bottom,
}])"""


@dataclass
class Screen:
    players: int
    text: str
    # From the prompt to the end of the thread.
    message_ids: list[int]


def freeze(backend, prompt, member, album):
    """Copies a live prompt and what lies under it, since it changes once it is answered."""
    copies = [
        replace(deepcopy(message), id=backend.snowflake(), channel_id=album.id)
        for message in backend.messages[prompt.channel_id].values()
        if message.id >= prompt.id and message.visible_to(member.id)
    ]
    for copy in copies:
        # Private replies take room too, whoever reads the album.
        copy.flags &= ~(1 << 6)
        backend.messages.setdefault(album.id, {})[copy.id] = copy
    return [copy.id for copy in copies]


async def test_every_prompt_fits_the_last_screen_of_the_thread(party):
    guests, album = [party.add_member(name) for name in NAMES], party.guild.create_text_channel("album")
    screens = []
    with blank_pictures():
        for players, options in GAMES.items():
            await party.start(*guests[: players - 1], **options)
            while (await party.table()).status == "playing":
                member, prompt = await party.prompt()
                # The judge is asked in a DM.
                if prompt.channel_id == party.thread.id:
                    screens.append(
                        Screen(players, prompt.text, freeze(party.env.backend, prompt, member, album))
                    )
                await party.step(answer="Kære chef, mit langskib er punkteret. " * 5)

    async with whole_channel(party.env, album, party.ann) as page:
        edges = dict(await page.locator(".channel-message").evaluate_all(EDGES))

    def height(screen):
        return round(edges[str(screen.message_ids[-1])]["bottom"] - edges[str(screen.message_ids[0])]["top"])

    for players in GAMES:
        px = [height(screen) for screen in screens if screen.players == players]
        print(f"{players} players, {len(px)} prompts: min {min(px)}, median {median(px)}, max {max(px)} px")
        assert min(px) > 50
    assert not [(height(screen), screen.text) for screen in screens if height(screen) > CHAT_HEIGHT]
