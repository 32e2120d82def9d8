"""Drawing, and other work that would block the event loop."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import lru_cache
from io import BytesIO
from typing import Any, TypeVar, TypeVarTuple

import discord

from board_renderer.board import draw_board, warm_up
from board_renderer.diploma import draw_diploma
from board_renderer.scene import Diploma, Layout, Scene
from cogs.messages.layout import AnswerPicture, Message, Upload

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

_BOARDS_KEPT = 16


class DrawingThreads:
    def __init__(self) -> None:
        # One thread each: more would cost memory.
        self._turns = ThreadPoolExecutor(1, "boards")
        self._slow = ThreadPoolExecutor(1, "slow")
        # A turn that is shown in the thread and in a DM is drawn once.
        self._draw_board = lru_cache(_BOARDS_KEPT)(lambda scene: draw_board(scene))

    def warm_up(self, layouts: Sequence[Layout]) -> None:
        """Start on the backgrounds, which take as long as sixty turns, before a game waits for them."""
        for layout in layouts:
            self._turns.submit(warm_up, layout)

    @asynccontextmanager
    async def files(self, uploads: Sequence[Upload]) -> AsyncIterator[list[discord.File]]:
        yield [
            discord.File(
                BytesIO(await self._bytes(upload.content)), upload.name, description=upload.description
            )
            for upload in uploads
        ]

    @asynccontextmanager
    async def edit_of(
        self, message: Message, group_id: int | None, *, keep_files: bool
    ) -> AsyncIterator[dict[str, Any]]:
        """The arguments for discord.py to edit a sent message into this one, which pings nobody."""
        async with self.files(() if keep_files else message.uploads) as files:
            edit = message.body(group_id) | {"allowed_mentions": discord.AllowedMentions.none()}
            yield edit if keep_files or not message.classic else edit | {"attachments": files}

    async def slowly(self, work: Callable[[*Ts], T], *arguments: *Ts) -> T:
        """Run slow work, such as a diploma or a spreadsheet: one at a time, and never in front of a turn."""
        return await asyncio.get_running_loop().run_in_executor(self._slow, work, *arguments)

    def close(self) -> None:
        for executor in (self._turns, self._slow):
            executor.shutdown(wait=False, cancel_futures=True)

    async def _bytes(self, content: bytes | Scene | Diploma | AnswerPicture) -> bytes:
        assert not isinstance(content, AnswerPicture), (
            "its message is sent by way of `Renderer.with_pictures`"
        )
        if isinstance(content, Scene):
            return await asyncio.get_running_loop().run_in_executor(self._turns, self._draw_board, content)
        return await self.slowly(draw_diploma, content) if isinstance(content, Diploma) else content
