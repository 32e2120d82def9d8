"""Posts one of each shape of message that the bot uses, and removes them again."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from io import BytesIO
from typing import Any, Final, TypeVar
from urllib.parse import urlsplit

import discord
from discord import ui

from bot.boards.loading import BOARDS
from bot.client import DISCORD_ERRORS
from bot.doctor.attempts import REPORT_IT, Report, attempt
from bot.doctor.diagnosis import Diagnosis, Level
from bot.doctor.sample import sample_board
from bot.errors import SetupError
from bot.setup.connection import SECONDS_FOR_AN_ANSWER, describe

T = TypeVar("T")
_TEXT = "🎲 A test by `spasmager doctor`. It is gone in a moment."
_THREAD_NAME = "Spasmager test"
_SECONDS_BETWEEN_LOOKS = 1.0
_LOOKS = 5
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
            await self._try_an_embed()
            await self._try_pictures()
            await self._try_shrinking_a_board()
            await self._try_v2_messages()
            await self._try_a_dm(user_id)
        finally:
            await self._clean_up()

    @property
    def _place(self) -> discord.Thread | discord.TextChannel:
        """Where the probes post: as in a game, the thread, or the channel where none can be made."""
        return self._thread or self._channel

    def _keep(self, message: discord.Message) -> discord.Message:
        self._posted.append(message)
        return message

    async def _try_a_thread(self, user_id: int) -> None:
        async with attempt(self._report, "thread from a message"):
            first = self._keep(await self._channel.send(_TEXT, silent=True))
            self._thread = await first.create_thread(name="Spasmager", auto_archive_duration=_A_WEEK)
        async with attempt(self._report, "renaming the thread"):
            self._thread = await _needed(self._thread, "thread").edit(name=_THREAD_NAME)
            _expect(self._thread.name == _THREAD_NAME, "The thread kept its name.")
        async with attempt(self._report, "joining the thread by a silent mention"):
            thread, member = _needed(self._thread, "thread"), await self._channel.guild.fetch_member(user_id)
            if not self._channel.permissions_for(member).view_channel:
                raise SetupError("That member cannot see the channel. Name one who can with --user ID.")
            only_them = discord.AllowedMentions(users=[member])
            self._keep(
                await thread.send(f"{member.mention} {_TEXT}", silent=True, allowed_mentions=only_them)
            )
            _expect(await _joins(thread, user_id), "The mention did not make them a member of the thread.")

    async def _try_an_embed(self) -> None:
        async with attempt(self._report, "text, embed and buttons"):
            embed = discord.Embed(description=_TEXT)
            sent = self._keep(await self._place.send(_TEXT, embed=embed, view=_buttons("Test")))
            if not sent.embeds:
                raise SetupError("Discord left the embed out. Give the bot Embed Links in the channel.")

    async def _try_pictures(self) -> None:
        pictured = covered = None
        async with attempt(self._report, "picture"):
            pictured = await self._send_picture(_picture(1))
        async with attempt(self._report, "editing the buttons under a picture"):
            edited = await _edit(_needed(pictured, "picture"), view=_buttons("After"))
            _expect(len(edited.attachments) == 1, "The edit lost the picture.")
            _expect("After" in _labels(edited), "The edit did not show.")
        async with attempt(self._report, "picture as a spoiler"):
            covered = await self._send_picture(_picture(1, spoiler=True))
            _expect(covered.attachments[0].is_spoiler(), "The picture is not covered.")
        async with attempt(self._report, "removing a picture by an edit"):
            edited = await _edit(_needed(covered, "picture"), attachments=[])
            _expect(not edited.attachments, "The picture is still there.")

    async def _try_shrinking_a_board(self) -> None:
        """Post a board and edit it into a thumbnail. As in a game, its file is not sent again."""
        board, sent, large = _picture(1), None, None
        async with attempt(self._report, "picture in an embed"):
            embed = discord.Embed(description=_TEXT).set_image(url=board.uri)
            sent = self._keep(await self._place.send(_TEXT, embed=embed, file=board, view=_buttons("Test")))
            large = _file_in(sent.embeds[0].image.url) if sent.embeds else None
            _expect(large is not None, "Discord left the picture out.")
        async with attempt(self._report, "turning a picture into a thumbnail"):
            sent = _needed(sent if large else None, "picture")
            # Twice, since a past turn is edited again when a name or a comment in it changes.
            for text in ("Before", "After"):
                embed = discord.Embed(description=text).set_thumbnail(url=board.uri)
                edited = await _edit(sent, content="", embed=embed, view=None)
                small = [_file_in(one.thumbnail.url) for one in edited.embeds if one.description == text]
                _expect(small == [large], "The edit lost the picture.")
                _expect(not (edited.attachments or edited.embeds[0].image.url), "The picture is still large.")

    async def _send_picture(self, file: discord.File) -> discord.Message:
        sent = self._keep(await self._place.send(_TEXT, file=file, view=_buttons("Before")))
        _expect(len(sent.attachments) == 1, "Discord left the picture out.")
        return sent

    async def _try_a_dm(self, user_id: int) -> None:
        sent = None
        async with attempt(self._report, "DM with buttons"):
            member = await self._channel.guild.fetch_member(user_id)
            sent = self._keep(await member.send(_TEXT, view=_buttons("Before")))
        # Closed DMs are only a warning, which an edit that was not tried must not turn into a failure.
        if sent:
            async with attempt(self._report, "editing a DM"):
                _expect(
                    "After" in _labels(await _edit(sent, view=_buttons("After"))), "The edit did not show."
                )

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
                closed = f'. The thread "{thread.name}" is closed; only a moderator can delete it: '
                text += ", and so is the thread" if may_delete else closed + thread.jump_url
        self._report(Diagnosis(Level.OK if all(removed) else Level.WARN, "cleaning up", text))

    async def _remove(self, request: Awaitable[object], link: str) -> bool:
        """Delete what a probe has made. What stays behind hinders no game, so it is only a warning."""
        try:
            await asyncio.wait_for(request, SECONDS_FOR_AN_ANSWER)
        except DISCORD_ERRORS as error:
            self._report(
                Diagnosis(Level.WARN, "left behind", f"{describe(error)}. Delete it yourself: {link}")
            )
            return False
        return True


def _expect(holds: bool, otherwise: str) -> None:
    if not holds:
        raise SetupError(f"{otherwise} {REPORT_IT}")


def _needed(earlier: T | None, name: str) -> T:
    """What an earlier probe should have made."""
    if earlier is None:
        raise SetupError(f"not tried, since there is no {name}")
    return earlier


async def _edit(message: discord.Message, **changes: Any) -> discord.Message:
    """Edit a message, and return it as Discord has stored it."""
    await message.edit(allowed_mentions=_NOBODY, **changes)
    return await message.fetch()


async def _joins(thread: discord.Thread, user_id: int) -> bool:
    """Whether someone is a member of the thread within a few seconds."""
    for _ in range(_LOOKS):
        with suppress(discord.NotFound):
            await thread.fetch_member(user_id)
            return True
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
    return False


def _picture(number: int, *, spoiler: bool = False) -> discord.File:
    board = BytesIO(sample_board(BOARDS[0]))
    return discord.File(board, f"board-{number}.png", description="A board", spoiler=spoiler)


def _file_in(url: str | None) -> str | None:
    """The path of an uploaded file's link, which stays the same when Discord signs the link anew."""
    return urlsplit(url).path if url and url.startswith("http") else None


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
