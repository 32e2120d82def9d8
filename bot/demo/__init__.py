"""The demo: the real bot and three players on simcord's page, with a throwaway database.

simcord is an extra, so it is imported only where it is used. It is pinned, since this reaches inside it.
"""

import asyncio
import contextlib
import threading
import webbrowser
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from PIL import Image, UnidentifiedImageError

from bot.client import create_bot
from bot.i18n import Words
from bot.running.signals import stop_signal
from bot.settings import Settings, SetupError

if TYPE_CHECKING:
    from simcord import ChannelHandle, Env, MemberActor, Preview

PLAYERS = ("Anna", "Bo", "Clara")
_LOCALES = {"da": "da", "en": "en-GB"}
# The page gives up on a tap after this long, and a replay on a busy machine takes a while.
_SECONDS_FOR_A_TAP = 300
_ADDED_TO_THE_PAGE = {
    "/app.js": """
        // The page loses its place as pictures load. Follow the newest message, unless another was picked.
        new ResizeObserver(() => {
          if (!window.simcordPreview.targetId) ui.timeline.scrollTop = ui.timeline.scrollHeight;
        }).observe(ui.messageList);
        // Links to the game and its messages would lead to the real Discord.
        ui.messageList.addEventListener("click", (event) => {
          const link = event.target.closest('a[href^="https://discord.com/channels/"]');
          if (!link) return;
          event.preventDefault();
          const linked = ui.messageList.querySelector(`[data-message-id="${link.href.split("/").pop()}"]`);
          (linked ?? ui.messageList.lastElementChild).scrollIntoView();
        }, true);
    """,
    # A board at its full width would push its buttons off a laptop's screen.
    "/preview.css": ".component-gallery { max-width: max(350px, 50vh); }",
}


class _DemoSettings(Settings):
    """Takes nothing from the environment or `.env`, where the real token and database are."""

    model_config = Settings.model_config | {"env_file": None}

    @classmethod
    def settings_customise_sources(cls, *_: Any, **sources: Any) -> tuple[Any, ...]:
        return (sources["init_settings"],)


def run_demo(language: str, port: int | None, *, open_browser: bool) -> None:
    if find_spec("simcord") is None:
        raise SetupError('The demo needs simcord. In the project\'s folder, run: pip install ".[demo]"')
    with TemporaryDirectory(prefix="spasmager-demo-") as folder, contextlib.suppress(KeyboardInterrupt):
        asyncio.run(_serve(Words(language), Path(folder) / "demo.db", port, open_browser))


async def _serve(words: Words, database: Path, port: int | None, open_browser: bool) -> None:
    stop = stop_signal()
    async with _simulated_discord(words, database) as env:
        page = await _open_page(env, words, *await _set_the_table(env, words), port)
        print(words("demo-terminal", url=page.url), flush=True)
        if open_browser:
            # A browser in the terminal returns only when it is closed.
            threading.Thread(target=webbrowser.open, args=(page.url,), daemon=True).start()
        endings = asyncio.create_task(stop.wait()), asyncio.create_task(page.wait_closed())
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)


@contextlib.asynccontextmanager
async def _simulated_discord(words: Words, database: Path) -> AsyncIterator["Env"]:
    from simcord import Env

    def speak_the_language(event: str, payload: Any) -> None:
        if event == "INTERACTION_CREATE":
            payload["locale"] = _LOCALES[words.language]

    # No pacing: it counts in seconds, and the simulator's clock stands still.
    bot = create_bot(_DemoSettings(demo=True, database_url=f"sqlite:///{database}", requests_per_second=0))
    env = Env(bot, settle_timeout=_SECONDS_FOR_A_TAP)
    env.backend.bot_user.name = "Spasmager"
    env.backend.subscribers.append(speak_the_language)
    # For today's date on the diploma.
    env.backend.advance_clock(max(0, (datetime.now(UTC) - env.now()).total_seconds()))
    try:
        await env.start()
        with env.time_context():
            yield env
    finally:
        await env.shutdown()
        await bot.stores.database.close()


async def _set_the_table(env: "Env", words: Words) -> tuple["ChannelHandle", list["MemberActor"]]:
    """A lobby with everyone seated. The page opens as the host, who also has the first turn."""
    guild = env.create_guild("Spasmager")
    channel = guild.create_text_channel("spasmager", topic=words("demo-topic"))
    players = [guild.add_member(env.create_user(name.lower(), global_name=name)) for name in PLAYERS]
    host, *guests = players
    await env.settle()
    await host.slash(channel, "spasmager new")
    [lobby] = channel.history()
    # The second to join sits opposite the host, and so plays last.
    for guest in reversed(guests):
        await guest.click(lobby, label=words("button-join"))
    await host.click(lobby, label=words("button-youngest"))
    await env.bot.get_partial_messageable(channel.id).send(words("demo-welcome", host=PLAYERS[0]))
    return channel, players


async def _open_page(
    env: "Env", words: Words, channel: "ChannelHandle", players: list["MemberActor"], port: int | None
) -> "Preview":
    """It closes with the simulator."""
    import simcord

    page = env.preview(channel, viewers=players, layout="channel", locale=_LOCALES[words.language], port=port)
    _serve_pictures_as_they_are(page)
    _fit_the_page_for_play(page)
    try:
        return await page.__aenter__()
    except simcord.SetupError as error:
        if isinstance(error.__cause__, OSError):
            raise SetupError(
                f"Port {port} is taken or not allowed. Pick another, or leave out --port."
            ) from None
        raise SetupError(str(error)) from None


def _serve_pictures_as_they_are(page: "Preview") -> None:
    """The page recodes each picture in a new process, and drops all but eight that wait.

    Every switch of player asks for all the pictures again, so the newest boards would be missing.
    """
    from simcord.preview._media import MediaInfo, MediaWorker

    class Worker(MediaWorker):
        async def validate(self, key: str, blob: bytes, *, media_time: float | None = None) -> MediaInfo:
            try:
                with Image.open(BytesIO(blob), formats=("PNG", "GIF")) as picture:
                    kind, size = str(picture.format), picture.size
            except (UnidentifiedImageError, Image.DecompressionBombError):
                return await super().validate(key, blob, media_time=media_time)
            return MediaInfo(kind, *size, 1, len(blob), blob, Image.MIME[kind], memory_limited=True)

    page._media_worker = Worker()


def _fit_the_page_for_play(page: "Preview") -> None:
    serve = page._server._static

    async def serve_with_additions(request: Any) -> Any:
        response = await serve(request)
        if addition := _ADDED_TO_THE_PAGE.get(request.path):
            response.text += addition
        return response

    page._server._static = serve_with_additions  # type: ignore[method-assign]
    # Otherwise every switch of player picks a message, and shows its top instead of its buttons.
    page._initial_target = lambda viewer, channel_id: None  # type: ignore[method-assign]
