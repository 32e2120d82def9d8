"""The demo: the real bot, three players and an onlooker on simcord's page, with a throwaway database.

simcord is an extra, so this module imports none of it. It is pinned, since the others reach inside it.
"""

import asyncio
import contextlib
import threading
import webbrowser
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.errors import SetupError
from bot.i18n import Texts
from bot.running.signals import stop_signal

PLAYERS = ("Anna", "Bo", "Clara")
ONLOOKER = "Dan"


def run_demo(language: str, port: int | None, *, open_browser: bool) -> None:
    if find_spec("simcord") is None:
        raise SetupError('The demo needs simcord. In the project\'s folder, run: pip install ".[demo]"')
    with TemporaryDirectory(prefix="spasmager-demo-") as folder, contextlib.suppress(KeyboardInterrupt):
        asyncio.run(_serve(Texts(language), Path(folder) / "demo.db", port, open_browser))


async def _serve(texts: Texts, database: Path, port: int | None, open_browser: bool) -> None:
    from bot.demo.opening import open_demo

    stop = stop_signal()
    async with open_demo(texts, database, port) as page:
        print(texts("demo-terminal", url=page.url), flush=True)
        if open_browser:
            # A browser in the terminal returns only when it is closed.
            threading.Thread(target=webbrowser.open, args=(page.url,), daemon=True).start()
        await stop.wait()
