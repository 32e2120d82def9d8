"""Posts one of each shape of message that the bot uses, and removes them again."""

import asyncio
from collections.abc import Awaitable
from io import BytesIO
from typing import Final

import discord
from discord import ui

from bot.boards import BOARDS
from bot.client import DISCORD_ERRORS
from bot.doctor.attempts import REPORT_IT, Report, attempt
from bot.doctor.findings import Finding, Level
from bot.doctor.sample import sample_board
from bot.errors import SetupError
from bot.setup.connection import SECONDS_FOR_AN_ANSWER, describe

_TEXT = "🎲 A test by `spasmager doctor`. It is gone in a moment."
_THREAD_NAME = "Spasmager test"
_A_WEEK: Final = 10080
_NOBODY = discord.AllowedMentions.none()


class Probes:
    def __init__(self, channel: discord.TextChannel, me: discord.Member, report: Report) -> None:
        self._channel, self._me, self._report = channel, me, report
        self._thread: discord.Thread | None = None
        self._posted: list[discord.Message] = []

    async def run(self, user_id: int) -> None:
        try:
            await self._try_a_thread(user_id)
            await self._try_ordinary_messages()
            await self._try_v2_messages()
            async with attempt(self._report, "DM with buttons"):
                member = await self._channel.guild.fetch_member(user_id)
                self._keep(await member.send(_TEXT, view=_buttons("Test")))
        finally:
            await self._clean_up()

    @property
    def _place(self) -> discord.Thread | discord.TextChannel:
        """As in a game: the thread, or the channel where none can be made."""
        return self._thread or self._channel

    def _keep(self, message: discord.Message) -> discord.Message:
        self._posted.append(message)
        return message

    async def _try_a_thread(self, user_id: int) -> None:
        async with attempt(self._report, "thread from a message"):
            first = self._keep(await self._channel.send(_TEXT, silent=True))
            self._thread = await first.create_thread(name=_THREAD_NAME, auto_archive_duration=_A_WEEK)
        async with attempt(self._report, "adding a member to the thread"):
            if not self._thread:
                raise SetupError("not tried, since there is no thread")
            await self._thread.add_user(discord.Object(user_id))

    async def _try_ordinary_messages(self) -> None:
        async with attempt(self._report, "text, embed and buttons"):
            embed = discord.Embed(description=_TEXT)
            sent = self._keep(await self._place.send(_TEXT, embed=embed, view=_buttons("Test")))
            if not sent.embeds:
                raise SetupError("Discord left the embed out. Give the bot Embed Links in the channel.")
        pictured = None
        async with attempt(self._report, "picture"):
            pictured = self._keep(await self._place.send(_TEXT, file=_picture(1), view=_buttons("Before")))
            _expect(len(pictured.attachments) == 1, "Discord left the picture out.")
        async with attempt(self._report, "editing the buttons under a picture"):
            if not pictured:
                raise SetupError("not tried, since there is no picture")
            await pictured.edit(view=_buttons("After"), allowed_mentions=_NOBODY)
            edited = await pictured.fetch()
            _expect(len(edited.attachments) == 1, "The edit lost the picture.")
            _expect("After" in _labels(edited), "The edit did not show.")

    async def _try_v2_messages(self) -> None:
        async with attempt(self._report, "silent V2 message with a gallery"):
            files = [_picture(1), _picture(2)]
            gallery: ui.MediaGallery[ui.LayoutView] = ui.MediaGallery(*map(discord.MediaGalleryItem, files))
            sent = self._keep(await self._place.send(view=_v2("Test", gallery), files=files, silent=True))
            shown = [part for part in _parts(sent) if isinstance(part, ui.MediaGallery)]
            _expect([len(part.items) for part in shown] == [len(files)], "Discord left a picture out.")
            _expect(sent.flags.suppress_notifications, "The message was not silent.")
        async with attempt(self._report, "editing a V2 message"):
            sent = self._keep(await self._place.send(view=_v2("Before"), silent=True))
            edited = await sent.edit(view=_v2("After"), allowed_mentions=_NOBODY)
            _expect("After" in _labels(edited), "The edit did not show.")

    async def _clean_up(self) -> None:
        # Newest first, so that the thread's own message goes last.
        removed = [await self._remove(message.delete(), message.jump_url) for message in self._posted[::-1]]
        text = f"{sum(removed)} of {len(removed)} test messages are removed"
        if thread := self._thread:
            may_delete = self._channel.permissions_for(self._me).manage_threads
            # Its maker may always archive a thread, which takes it out of the channel list.
            if await self._remove(
                thread.delete() if may_delete else thread.edit(archived=True), thread.jump_url
            ):
                closed = f'. The thread "{_THREAD_NAME}" is closed; only a moderator can delete it: '
                text += ", and so is the thread" if may_delete else closed + thread.jump_url
        self._report(Finding(Level.OK if all(removed) else Level.WARN, "cleaning up", text))

    async def _remove(self, request: Awaitable[object], link: str) -> bool:
        """What stays behind hinders no game, so it is only a warning."""
        try:
            await asyncio.wait_for(request, SECONDS_FOR_AN_ANSWER)
        except DISCORD_ERRORS as error:
            self._report(Finding(Level.WARN, "left behind", f"{describe(error)}. Delete it yourself: {link}"))
            return False
        return True


def _expect(holds: bool, otherwise: str) -> None:
    if not holds:
        raise SetupError(f"{otherwise} {REPORT_IT}")


def _picture(number: int) -> discord.File:
    return discord.File(BytesIO(sample_board(BOARDS[0])), f"board-{number}.png", description="A board")


def _buttons(label: str) -> ui.View:
    view = ui.View().add_item(ui.Button(label=label, emoji="🎲", custom_id="spasmager:doctor"))
    # As in a game, nothing in this process listens for a tap.
    view.stop()
    return view


def _v2(label: str, *more: ui.Item[ui.LayoutView]) -> ui.LayoutView:
    row: ui.ActionRow[ui.LayoutView] = ui.ActionRow(ui.Button(label=label, custom_id="spasmager:doctor"))
    view = ui.LayoutView().add_item(ui.Container(ui.TextDisplay(_TEXT), *more, row))
    view.stop()
    return view


def _parts(message: discord.Message) -> list[ui.Item[ui.LayoutView]]:
    return list(ui.LayoutView.from_message(message).walk_children())


def _labels(message: discord.Message) -> list[str | None]:
    return [part.label for part in _parts(message) if isinstance(part, ui.Button)]
