"""Starts the bot on a simulated server, seats the players and serves the page."""

import contextlib
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import simcord
from simcord import ChannelHandle, Env, MemberActor
from simcord.components import walk_components

from bot.client import create_bot
from bot.demo.page import DemoPage
from bot.demo.starting import ONLOOKER, PLAYERS
from bot.errors import SetupError
from bot.i18n import Texts
from bot.settings import Settings

# The page gives up on a tap after this long, and a replay on a busy machine takes a while.
_SECONDS_FOR_A_TAP = 300


class _DemoSettings(Settings):
    """Takes nothing from the environment or `.env`, where the real token and database are."""

    model_config = Settings.model_config | {"env_file": None}

    # Pacing counts in seconds, and the simulator's clock stands still.
    requests_per_second: int = 0
    # The simulator runs every sweep of the hours that are let pass.
    sweep_seconds: float = 3600
    daily_backups: bool = False

    @classmethod
    def settings_customise_sources(cls, *_: Any, **sources: Any) -> tuple[Any, ...]:
        return (sources["init_settings"],)


@contextlib.asynccontextmanager
async def open_demo(texts: Texts, database: Path, port: int | None = None) -> AsyncIterator[DemoPage]:
    async with _simulated_discord(texts, database) as env:
        channel, people = await _create_server(env)
        page = DemoPage(env, channel, people, texts, port)
        await _open_lobby(env, texts, channel, people)
        try:
            # It closes with the simulator.
            await page.__aenter__()
        except simcord.SetupError as error:
            taken = f"Port {port} is taken or not allowed. Pick another, or leave out --port."
            raise SetupError(taken if isinstance(error.__cause__, OSError) else str(error)) from None
        yield page


@contextlib.asynccontextmanager
async def _simulated_discord(texts: Texts, database: Path) -> AsyncIterator[Env]:
    def speak_the_language(event: str, payload: Any) -> None:
        if event == "INTERACTION_CREATE":
            payload["locale"] = texts("demo-locale")

    bot = create_bot(_DemoSettings(database_url=f"sqlite:///{database}"))
    env = Env(bot, settle_timeout=_SECONDS_FOR_A_TAP)
    env.backend.bot_user.name = "Spasmager"
    env.backend.subscribers.append(speak_the_language)
    # Today, for the diploma's date, and by day, since quiet hours would silence every notification.
    morning = datetime.now(UTC).replace(hour=9, minute=0)
    env.backend.advance_clock(max(0, (morning - env.now()).total_seconds()))
    try:
        await env.start()
        with env.time_context():
            yield env
    finally:
        await env.shutdown()
        await bot.stores.database.close()


async def _create_server(env: Env) -> tuple[ChannelHandle, list[MemberActor]]:
    """The first person owns it, and so manages it."""
    users = [env.create_user(name.lower(), global_name=name) for name in (*PLAYERS, ONLOOKER)]
    guild = env.create_guild("Spasmager", owner=users[0])
    channel = guild.create_text_channel("spasmager")
    people = [guild.add_member(user) for user in users]
    await env.settle()
    return channel, people


async def _open_lobby(env: Env, texts: Texts, channel: ChannelHandle, people: list[MemberActor]) -> None:
    """Seats the players, and lets the onlooker follow. The page opens as the host, who has the first turn."""
    host, *guests, onlooker = people
    welcome = texts("demo-welcome", host=PLAYERS[0], onlooker=ONLOOKER)
    own_seat = (await host.slash(channel, "spasmager new")).response
    [lobby] = channel.history()

    async def tap(player: MemberActor, message: Any, action: str) -> None:
        parts = walk_components(env.backend.get_message(channel.id, message.id).components)
        [button] = (part for part in parts if part.get("custom_id", "").startswith(f"spasmager:{action}:"))
        await player.click(message, custom_id=button["custom_id"])

    # The second to join sits opposite the host, and so plays last.
    for guest in reversed(guests):
        await tap(guest, lobby, "join")
    await tap(onlooker, lobby, "follow")
    await tap(host, own_seat, "youngest")
    await env.bot.get_partial_messageable(channel.id).send(welcome, silent=True)
