"""The peak memory of the whole process, while it takes the worst pictures that the limits allow."""

import asyncio
from collections.abc import Callable, Sequence
from io import BytesIO
from itertools import cycle
from math import isqrt
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Any

from PIL import Image

from benchmarks.crowd import PLAYERS, Crowd
from benchmarks.figures import Figure
from benchmarks.rig import UNPACED, peak_memory, running_bot
from bot.table.writing.audience import MAX_EXTRAS
from cogs.interaction import uploads
from cogs.interaction.answer_form import MAX_ANSWER
from cogs.interaction.attachments import MAX_PICTURE_MB
from tests.support.loopback.players import PATIENCE, Game, Players
from tests.support.loopback.process import BotProcess
from tests.support.loopback.server import Server, loopback_discord
from tests.support.loopback.world import Message

_MOST_MB, _MOST_MB_WITH_EXTRAS, _MOST_BYTES = 450, 400, MAX_PICTURE_MB * 2**20
_SERVERS, _AT_ONCE = 100, 3
_KINDS = [{"variant": 1, "board": board} for board in ("short", "long")]


def _picture(file_format: str, mode: str, megapixels: int = 0, frames: int = 1, **options: Any) -> bytes:
    """Just within the limit in pixels, and padded to the limit in bytes."""
    side = isqrt(((megapixels or uploads.MEGAPIXELS[file_format]) + 1) * 1_000_000 - 1)
    noise = (Random(seed).randbytes(40 * 40 * 4) for seed in range(frames))
    first, *rest = (
        Image.frombytes("RGBA", (40, 40), pixels).convert(mode).resize((side, side)) for pixels in noise
    )
    file = BytesIO()
    first.save(file, file_format, append_images=rest, **options)
    if file.tell() > _MOST_BYTES:
        raise RuntimeError(f"The {file_format} sample is over the limit in bytes, and would be refused.")
    return file.getvalue().ljust(_MOST_BYTES, b"\0")


_MOST_LARGE_FRAMES = uploads.ANIMATION_MEGAPIXELS // (uploads.FRAME_MEGAPIXELS + 1)
_WORST: dict[str, Callable[[], bytes]] = {
    "JPEG": lambda: _picture("JPEG", "CMYK"),
    "progressive JPEG": lambda: _picture("JPEG", "RGB", progressive=True, subsampling="4:2:0"),
    "progressive CMYK JPEG": lambda: _picture(
        "JPEG", "CMYK", uploads.PROGRESSIVE_MEGAPIXELS, progressive=True
    ),
    "PNG": lambda: _picture("PNG", "RGB", transparency=(0, 0, 0), compress_level=3),
    "GIF": lambda: _picture("GIF", "P", transparency=0),
    "WebP": lambda: _picture("WEBP", "RGBA", lossless=True, method=0, quality=0),
    "AVIF": lambda: _picture("AVIF", "RGBA", subsampling="4:4:4", speed=10),
    "animation": lambda: _picture("GIF", "P", uploads.FRAME_MEGAPIXELS, _MOST_LARGE_FRAMES),
}


async def measure(folder: Path, quick: bool) -> list[Figure]:
    """One process takes them all, so each figure includes what earlier pictures have left behind."""
    figures = []
    async with (
        loopback_discord(_SERVERS, users=PLAYERS) as server,
        running_bot(server, folder, UNPACED) as bot,
    ):
        crowd, guilds = Crowd(server, _KINDS), iter(reversed(server.guilds))
        await crowd.seat(4)
        await crowd.rush(20 if quick else 600, 4)
        # Twice round, since what one format leaves behind may be of no use to another.
        pictures = {name: await asyncio.to_thread(_WORST[name]) for name in (["JPEG"] if quick else _WORST)}
        for name, picture in [*pictures.items()] * 2:
            games = [await crowd.players.reach("done", next(guilds), **_KINDS[0]) for _ in range(_AT_ONCE)]
            before, began = _restart_peak(bot), perf_counter()
            posted = await asyncio.gather(*(_answer(server, game, picture) for game in games))
            seconds = (perf_counter() - began) / _AT_ONCE
            details = f"{before:.0f} before; {seconds:.1f} s each, posted as {max(posted) / 1000:.0f} kB"
            peak = peak_memory(bot) / 1e6
            figures.append(Figure(f"{name}, {_AT_ONCE} at once", peak, "MB", details, ("<", _MOST_MB)))
        game = await crowd.players.reach("done", next(guilds), variant=2)
        before, extras = _restart_peak(bot), 5 if quick else MAX_EXTRAS
        posted = await _answer_too(server, crowd.players, game, list(pictures.values()), extras)
        details = f"{before:.0f} before; these formats in turn, posted as {sum(posted) / 1e6:.1f} MB in all"
        peak = peak_memory(bot) / 1e6
    return [
        *figures,
        Figure(f"{extras} extra answers to one card", peak, "MB", details, ("<", _MOST_MB_WITH_EXTRAS)),
    ]


def _restart_peak(bot: BotProcess) -> float:
    """Have Linux count the peak from what is resident now, and return that in MB."""
    Path(f"/proc/{bot.pid}/clear_refs").write_text("5")
    return bot.memory / 1e6


async def _answer_too(
    server: Server, players: Players, game: Game, pictures: Sequence[bytes], extras: int
) -> list[int]:
    """Have so many onlookers answer the card at once, and read them all. Returns the pictures' sizes."""
    thread, prompt, sent = game.thread, game.prompt, []
    assert thread
    for number, picture in zip(range(extras), cycle(pictures)):
        thread.guild.users.append(onlooker := server.world.add_user(f"Onlooker {number}"))
        opened = await server.click(onlooker, prompt.message, "spasmager:metoo").acknowledged()
        sent.append((opened, {"text": "ø" * MAX_ANSWER, "picture": [("picture", picture)]}))
    await asyncio.gather(*(server.submit_modal(*form).reply(within=900) for form in sent))
    await players.step(game)
    await players.step(game)
    posted = [size for message in thread.messages for size in _picture_sizes(message)]
    # Those that stand in the thread have the last pages, which need files that this server does not keep.
    posted += await _page_through(server, game, extras - len(posted))
    if len(posted) != extras:
        raise RuntimeError(f"Only {len(posted)} pictures were shown, so the figure does not count.")
    return posted


async def _page_through(server: Server, game: Game, pages: int) -> list[int]:
    """Read a card's extra answers privately, and return their pictures' sizes. Each has a page to itself."""
    assert game.thread
    reader = game.prompt.user
    offer = next(message for message in game.thread.messages if _pages_button(message))
    page = await server.click(reader, offer, first := _pages_button(offer)).reply()
    sizes = _picture_sizes(page)
    for number in range(2, pages + 1):
        onward = f"{first}:{number}"
        turned = server.click(reader, page, onward)
        await turned.changes.until(lambda onward=onward: onward not in page.custom_ids, PATIENCE)
        sizes += _picture_sizes(page)
    return sizes


def _pages_button(message: Message) -> str | None:
    return next((id for id in message.custom_ids if id.startswith("spasmager:extras:")), None)


async def _answer(server: Server, game: Game, picture: bytes) -> int:
    """Answers the game's card with the picture, and returns its size as posted."""
    assert game.thread
    opened = server.click(game.prompt.user, game.prompt.message, "spasmager:answer")
    await opened.acknowledged()
    sent = server.submit_modal(opened, {"picture": [("picture", picture)]})
    return _picture_sizes(await game.thread.next_message(_picture_sizes, after=sent, within=120))[0]


def _picture_sizes(message: Message) -> list[int]:
    return [file.size for file in message.files if file.name.startswith("answer")]
