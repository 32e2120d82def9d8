"""simcord's page shows one channel. This one goes wherever each person can, and tells of notifications."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from simcord import ChannelHandle, Env, MemberActor, Preview
from simcord.preview._actions import _Action
from simcord.preview._pages import HISTORY_WINDOW_SIZE, _Page

from bot.demo.commands import CommandReader, TypingError, translate_picker
from bot.demo.people import People
from bot.demo.serving import DemoServer, UnchangedPictures
from bot.i18n import Texts

_HOURS_A_WAIT = 6
# The clock stands still otherwise, and edits that the bot puts off for a moment would never come.
_SECONDS_A_TAP = 3
_LABELS = ("notifications", "no-notifications", "empty", "send", "close", "stopped", "failed")


class DemoPage(Preview):
    # A page would expire when hours are let pass.
    _PAGE_LEASE_SECONDS = math.inf

    def __init__(
        self,
        env: Env,
        room: ChannelHandle,
        people: Sequence[MemberActor],
        texts: Texts,
        port: int | None = None,
    ) -> None:
        super().__init__(
            *(env, room, tuple(people)),
            layout="channel",
            display="responsive",
            width=390,
            height=844,
            locale=texts("demo-locale"),
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port or 0,
        )
        self._server, self._media_worker = DemoServer(self, port or 0, texts), UnchangedPictures()
        self.room, self.texts, self.people = room, texts, People(env, room, people, texts)
        # What was wrong with the last command that was typed.
        self._problem = ""

    # What the page asks for

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        self._problem = ""
        # simcord acts in its one channel, and takes one action at a time.
        self.channel = self._handle(page.channel_id)
        # simcord is not told when a form is cancelled, and lists no people behind an open one.
        if kind in ("viewer", "browse_candidates") and not body.get("modal_handle"):
            page.modal = page.modal_handle = None
        if kind == "viewer":
            return self._prepare_visit(page, body)
        if kind == "send_message" and str(body.get("content")).lstrip().startswith("/"):
            kind, body = "run_command", self._read_command(page, body["content"])
        plan = super()._prepare_action(page, kind, body)
        if kind == "history" or kind not in (*self._MUTATING_KINDS, "refresh"):
            return plan

        async def run(action: _Action, cursor: int) -> Any:
            self.people.clear_banners()
            result = await plan(action, cursor)
            # The page's "refresh" is the button that lets time pass.
            await self.env.advance_time(_HOURS_A_WAIT * 3600 if kind == "refresh" else _SECONDS_A_TAP)
            await self.people.find_turns()
            self._publish(page)
            return result

        return run

    def _prepare_visit(self, page: _Page, body: Mapping[str, Any]) -> Any:
        """To a person, a channel and perhaps one of its messages."""
        person = self._viewer(body.get("viewer_id"))
        channel = self._handle(int(body.get("channel_id") or page.channel_id))
        viewer, channel = (person, channel) if channel.guild else (person.user, person.user.dm_channel)
        wanted = int(body.get("message_id") or 0)
        later = [each for each in self.people.message_ids(person.id, channel.id) if 0 < wanted <= each]

        async def run(action: _Action, cursor: int) -> Any:
            self._clear_page_assets(page)
            self._reset_queries(page)
            page.viewer, page.channel_id, page.status = viewer, channel.id, "current"
            page.generation += 1
            self.people.mark_read(person.id, channel.id)
            self.people.clear_banners()
            page.window_end_id = later[HISTORY_WINDOW_SIZE - 1] if len(later) > HISTORY_WINDOW_SIZE else None
            result = self._finish_action(page, action, "settled", cursor)
            self._publish(page, reason="navigation")
            return result

        return run

    def _read_command(self, page: _Page, text: str) -> dict[str, Any]:
        people = {name: user_id for user_id, name in self.people.names.items()}
        try:
            return CommandReader(self._commands(page), people, self.texts).read(text)
        except TypingError as error:
            self._problem = str(error)
            raise

    # What the page is told

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> _Page:
        self.channel = self.room
        return super()._open_page(viewer_id, target_id)

    def _initial_target(self, viewer: Any, channel_id: int) -> None:
        """No message is singled out: the page follows the newest."""

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        if page is not self._python and self.people.has_unread(page.viewer.id, page.channel_id):
            self.people.mark_read(page.viewer.id, page.channel_id)
            page.window_end_id = None
        # A search for message 0 keeps simcord from summing up every message, for a list that is not shown.
        page.navigation_query = "0"
        self._advance_presentation_time()
        super()._publish(page, reason=reason)
        translate_picker(page.command_catalog["entries"], self._commands(page), self.texts)

    def _filter_dependencies(self, page: _Page, payload: dict[str, Any]) -> bool:
        """Nobody loses access here, and checking it at every poll is most of what an idle page costs."""
        return False

    def _page_payload(self, page: _Page) -> dict[str, Any]:
        labels = {label: self.texts(f"demo-{label}") for label in _LABELS}
        labels["wait"] = self.texts("demo-wait", hours=_HOURS_A_WAIT)
        demo = self.people.as_seen_by(page.viewer.id) | {"labels": labels, "problem": self._problem}
        payload = super()._page_payload(page)
        for message in payload["messages"].values():
            # The one notice of Discord's own that a game causes, which simcord words before the page gets it.
            if (notice := message.get("system")) and notice["kind"] == "thread_created":
                name = self.env.backend.get_message(page.channel_id, int(message["id"])).content
                notice.update(icon="🧵", text=self.texts("demo-thread", name=name), text_tokens=None)
        return payload | {"demo": demo}

    def _commands(self, page: _Page) -> list[dict[str, Any]]:
        return self.env.backend.visible_commands(user_id=page.viewer.id, channel_id=page.channel_id)

    def _handle(self, channel_id: int) -> ChannelHandle:
        channel = self.env.backend.get_channel(channel_id)
        return ChannelHandle(self.env, self.room.guild if channel.guild_id else None, channel)
