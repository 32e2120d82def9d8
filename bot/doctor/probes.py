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
_ALT_TEXT = "A board"
_NEEDS_A_TAP = "cannot be tried without a tap. In a game, see that a board stays, small, once you have moved"
_UNKNOWN_MESSAGE = 10008
_SECONDS_BETWEEN_LOOKS = 1.0
_LOOKS = 5
_A_WEEK: Final = 10080


class Probes:
    def __init__(self, channel: discord.TextChannel, me: discord.Member, report: Report) -> None:
        self._channel, self._me, self._report = channel, me, report
        self._thread: discord.Thread | None = None
        self._posted: list[discord.Message] = []

    async def run(self, user_id: int) -> None:
        try:
            await self._try_a_thread(user_id)
            await self._try_pictures()
            await self._try_shrinking_a_board()
            await self._try_v2_messages()
            await self._try_a_dm(user_id)
        finally:
            await self._clean_up()

    async def _post(self, *text: str, **parts: Any) -> discord.Message:
        """Post as a game does: in the thread, or in the channel where none can be made."""
        self._posted.append(await (self._thread or self._channel).send(*text, **parts))
        return self._posted[-1]

    async def _delete(self, message: discord.Message) -> None:
        """Delete a message, and see that Discord then calls it unknown. The bot finds a missed Delete so."""
        await message.delete()
        self._posted.remove(message)
        try:
            await message.fetch()
        except discord.NotFound as error:
            return _expect(error.code == _UNKNOWN_MESSAGE, f"Discord gave the code {error.code}.")
        raise SetupError(f"The message is still there. {REPORT_IT}")

    async def _try_a_thread(self, user_id: int) -> None:
        async with attempt(self._report, "thread from a message"):
            first = await self._post(_TEXT, silent=True)
            self._thread = await first.create_thread(name="Spasmager", auto_archive_duration=_A_WEEK)
        async with attempt(self._report, "renaming the thread"):
            self._thread = await _needed(self._thread, "thread").edit(name=_THREAD_NAME)
            _expect(self._thread.name == _THREAD_NAME, "The thread kept its name.")
        async with attempt(self._report, "joining the thread by a silent mention"):
            thread, member = _needed(self._thread, "thread"), await self._channel.guild.fetch_member(user_id)
            if not self._channel.permissions_for(member).view_channel:
                raise SetupError("That member cannot see the channel. Name one who can with --user ID.")
            only_them = discord.AllowedMentions(users=[member])
            await self._post(f"{member.mention} {_TEXT}", silent=True, allowed_mentions=only_them)
            _expect(await _joins(thread, user_id), "The mention did not make them a member of the thread.")

    async def _try_pictures(self) -> None:
        sent = None
        async with attempt(self._report, "picture as a spoiler"):
            sent = await self._post(_TEXT, file=_picture(1, spoiler=True), view=_buttons("Before"))
            _expect(any(file.is_spoiler() for file in sent.attachments), "There is no covered picture.")
        async with attempt(self._report, "editing the buttons under a picture"):
            await _change_buttons(_needed(sent, "picture"), _buttons("After"))
        async with attempt(self._report, "replacing a picture by an edit"):
            await _change_pictures(_needed(sent, "picture"), _picture(2))
        async with attempt(self._report, "removing a picture by an edit"):
            await _change_pictures(_needed(sent, "picture"))
        async with attempt(self._report, "telling that a message is deleted"):
            await self._delete(_needed(sent, "message"))

    async def _try_shrinking_a_board(self) -> None:
        """Post a board and edit it into a thumbnail. As in a game, its file is not sent again."""
        board, sent, large = _picture(1), None, None
        async with attempt(self._report, "picture with alt text in an embed"):
            embed = _embed(_TEXT, "image", board)
            sent = await self._post(_TEXT, embed=embed, file=board, view=_buttons("Test"))
            if not sent.embeds:
                raise SetupError("Discord left the embed out. Give the bot Embed Links in the channel.")
            # The path stays the same when Discord signs the link anew.
            large = urlsplit(sent.embeds[0].image.url or "").path
            _expect(bool(large), "Discord left the picture out.")
            _expect(_ALT_TEXT in sent.embeds[0].to_dict()["image"].values(), "Discord left the alt text out.")
        async with attempt(self._report, "turning a picture into a thumbnail"):
            sent = _needed(sent if large else None, "picture")
            # Twice, since a past turn is edited again when a name or a comment in it changes.
            for text in ("Before", "After"):
                edited = await _edit(sent, content="", embed=_embed(text, "thumbnail", board), view=None)
                small = [(one.description, urlsplit(one.thumbnail.url or "").path) for one in edited.embeds]
                _expect(small == [(text, large)], "The edit lost the picture.")
                _expect(not (edited.attachments or edited.embeds[0].image.url), "The picture is still large.")
        self._report(Diagnosis(Level.OK, "the same through the reply to a tap", _NEEDS_A_TAP))

    async def _try_a_dm(self, user_id: int) -> None:
        sent = None
        async with attempt(self._report, "DM with buttons"):
            member = await self._channel.guild.fetch_member(user_id)
            self._posted.append(sent := await member.send(_TEXT, view=_buttons("Test")))
        # Closed DMs are only a warning, which an edit that was not tried must not turn into a failure.
        if sent:
            async with attempt(self._report, "adding a picture to a DM by an edit"):
                await _change_pictures(sent, _picture(1))
            async with attempt(self._report, "deleting a DM"):
                await self._delete(sent)

    async def _try_v2_messages(self) -> None:
        async with attempt(self._report, "silent V2 message with a picture"):
            view = _v2("Test", ui.MediaGallery(discord.MediaGalleryItem(file := _picture(1))))
            sent = await self._post(view=view, file=file, silent=True)
            _expect(bool(_parts(sent, ui.MediaGallery)), "Discord left the picture out.")
            _expect(sent.flags.suppress_notifications, "The message was not silent.")
        async with attempt(self._report, "editing a V2 message"):
            await _change_buttons(await self._post(view=_v2("Before"), silent=True), _v2("After"))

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
    await message.edit(allowed_mentions=discord.AllowedMentions.none(), **changes)
    return await message.fetch()


async def _change_buttons(message: discord.Message, view: ui.View | ui.LayoutView) -> None:
    edited = await _edit(message, view=view)
    _expect(edited.attachments == message.attachments, "The edit lost the picture.")
    _expect([button.label for button in _parts(edited, ui.Button)] == ["After"], "The edit did not show.")


async def _change_pictures(message: discord.Message, *files: discord.File) -> None:
    shown = [file.filename for file in (await _edit(message, attachments=files)).attachments]
    _expect(shown == [file.filename for file in files], "The edit did not show.")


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
    return discord.File(board, f"board-{number}.png", description=_ALT_TEXT, spoiler=spoiler)


def _embed(text: str, place: str, file: discord.File) -> discord.Embed:
    return discord.Embed.from_dict({"description": text, place: {"url": file.uri, "description": _ALT_TEXT}})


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


def _parts(message: discord.Message, kind: type[T]) -> list[T]:
    return [part for part in ui.LayoutView.from_message(message).walk_children() if isinstance(part, kind)]
