"""What happens to a game from outside: Discord's failures, moderators' doings, restarts and time."""

from datetime import timedelta
from functools import partial
from unittest.mock import patch

import aiohttp
from simcord.backend.errors import BackendError
from simcord.http import router

from bot.table.writing.secrets import post_of
from tests.support.soak.checks import live_buttons
from tests.support.soak.occasions import expect
from tests.support.soak.series_checks import IDLE_BEFORE_START

_TRANSIENT = (500, 503, TimeoutError, aiohttp.ServerDisconnectedError)
_SENDING = ("POST", "/channels/*/messages")
_FAULTY_ROUTES = (
    _SENDING,
    _SENDING,
    ("POST", "/channels/*/threads"),
    ("POST", "/users/@me/channels"),
    ("GET", "*"),
    ("PATCH", "*"),
    ("POST", "/webhooks/*"),
)
_BLOCKED, _EXPLICIT_CONTENT, _UNKNOWN_INTERACTION = (400, 200000), (400, 20009), (404, 10062)
_MOST_BARS = 3
# Every hour of a wait costs a sweep.
_LONGEST_WAIT = timedelta(days=8)

expect("messages refused", "pictures refused", "channels lost while the bot was down", "bars of the host")
expect("channels: mute the bot", "channels: hide from the bot", "Deletes heard", "Deletes unheard")
expect(
    *(
        f"bars {way}"
        for way in ("banned", "removed", "timed out", "timed out for a minute", "hidden from", "muted")
    )
)


class Mishaps:
    def __init__(self, steps, rng):
        self._steps, self._rng, self._party, self._server = steps, rng, steps.party, steps.server
        self._refusals_to_come = 0

    # Discord's troubles, each a context for what people do meanwhile

    def failing_calls(self):
        rng = self._rng
        route, fault, lost_answer = rng.choice(_FAULTY_ROUTES), rng.choice(_TRANSIENT), rng.random() < 0.4
        return self._failing("failing", *route, fault, times=rng.randint(1, 3), after=lost_answer)

    def failed_acknowledgement(self):
        return self._failing("not acknowledging", "POST", "/interactions/*", _UNKNOWN_INTERACTION)

    def unavailable_server(self):
        """In an outage, or after a READY. It is back a few seconds after each step."""
        view = self._party.strict.view
        begin = self._rng.choice([view.reconnect, partial(view.begin_outage, self._server.guild_id)])
        return self._steps.under("unavailable", begin)

    def refused_message(self):
        def begin():
            self._refusals_to_come = count

        count = self._rng.randint(1, 2)
        return self._steps.under("about to refuse", begin)

    def refused_pictures(self):
        return self._steps.under("refusing pictures", None)

    def refusing(self):
        """A context for a whole run. Words that have been refused once are refused ever after."""
        serve, steps, refused_texts = router.dispatch, self._steps, set()

        def serve_or_refuse(backend, method, path, **request):
            if method in ("POST", "PATCH") and path.startswith("/channels/") and "/messages" in path:
                if request.get("files") and steps.trouble == "refusing pictures":
                    steps.figures["pictures refused"] += 1
                    raise BackendError(*_EXPLICIT_CONTENT, "Explicit content cannot be sent")
                texts = steps.texts.found_in(str(request.get("json")).replace("\\n", " "))
                by_lot = steps.trouble == "about to refuse" and method == "POST" and self._refusals_to_come
                if by_lot or refused_texts.intersection(texts):
                    self._refusals_to_come -= bool(by_lot)
                    refused_texts.update(text for text in texts if by_lot and not text.posted)
                    steps.current.trouble = "refusing"
                    steps.figures["messages refused"] += 1
                    raise BackendError(*_BLOCKED, "Message was blocked")
            return serve(backend, method, path, **request)

        return patch.object(router, "dispatch", serve_or_refuse)

    def _failing(self, trouble, *fault, **details):
        return self._steps.under(trouble, lambda: self._party.strict.fail(*fault, **details))

    # Time

    async def pass_time(self, _):
        await self._wait(self._rng.choice([1, 3, 6, 6, 400, 800]) * 60)

    async def let_a_day_pass(self, _):
        await self._wait(self._rng.choice([24, 25, 30]) * 3600)

    async def wait_out_patience(self, game):
        """Until the others may go on without the player, unless that player has a night in between."""
        if (clock := game.table.clock) and game.table.setup.pace == "days":
            limit = game.table.setup.limit or timedelta(hours=96)
            left = clock.started - clock.used + max(limit / 2, timedelta(hours=12)) - self._party.env.now()
            await self._wait(max(0, left.total_seconds()) + 60)

    async def wait_until_due(self, game):
        if game.table.due_at:
            await self._wait(max(0, (game.table.due_at - self._party.env.now()).total_seconds()) + 1)

    async def wait_until_the_deadline(self, game):
        if game.table.clock and game.table.clock.deadline:
            await self._wait(max(0, (game.table.clock.deadline - self._party.env.now()).total_seconds()) + 1)

    async def leave_the_lobby_alone(self):
        await self._wait(IDLE_BEFORE_START.total_seconds() + 5)

    async def fall_due_in_an_outage(self, game):
        if await self.wait_until_nearly_due(game, 10):
            with self.unavailable_server():
                await self._wait(30)

    async def wait_until_nearly_due(self, game, seconds_left):
        """False if nothing will be due for long."""
        is_near = game.table.due_at and game.table.due_at - self._party.env.now() < _LONGEST_WAIT
        if is_near:
            await self._wait(
                max(0, (game.table.due_at - self._party.env.now()).total_seconds() - seconds_left)
            )
        return is_near

    async def wait_for_retries(self):
        """The longest wait is a follower's, for their own time of day."""
        await self._wait(26 * 3600)

    async def _wait(self, seconds):
        self._steps.figures["hours"] += seconds / 3600
        async with self._steps.step(f"wait {seconds:.0f} s", [], time_passed=True):
            await self._party.wait(seconds=seconds)

    async def restart(self, _):
        async with self._steps.step("restart", [], time_passed=True):
            if self._rng.random() < 0.3:
                self._party.strict.view.begin_outage(self._server.guild_id)
            await self._be_down(minutes=self._rng.choice([0, 1, 30, 780, 1430, 2000]))

    async def _be_down(self, minutes):
        start, self._steps.current.was_down = self._party.env.now(), True
        # The bot remembers its latest edits and renames only while it runs.
        self._party.strict.limits.forget()
        await self._party.restart(minutes=minutes)
        self._steps.checks.clock.note_downtime(start, start + timedelta(minutes=minutes))

    # People

    async def toggle_dms(self, game):
        user_id = self._rng.choice(game.seated_users)
        closed = user_id not in self._server.closed_dms
        await self._change(
            f"{user_id} closed DMs: {closed}", [], lambda: self._server.set_dms(user_id, closed=closed)
        )

    async def bar_someone(self, game):
        host = game.stored.user_of(game.table.host)
        await self._bar(game, self._rng.choice([host, game.waiting_user or host, self._anyone()]))

    async def bar_an_author(self, game):
        """Of a text that is yet to be shown, or of the secret card on the table."""
        on_the_table = game.table.open_activity and post_of(game.table.open_activity.card)
        waiting = [
            text
            for text in self._steps.texts.of(game)
            if text.post and not text.void and (text.post == on_the_table or not text.posted)
        ]
        if waiting:
            await self._bar(game, waiting[-1].author)

    def _anyone(self):
        return self._rng.choice(self._server.people).id

    async def _bar(self, game, user_id):
        server, member, channel_id = self._server, self._party.members[user_id], game.stored.channel_id
        if user_id in (server.moderator.id, *server.undo) or len(server.undo) >= _MOST_BARS:
            return
        remove = partial(server.remove, member, shares_another_server=self._rng.random() < 0.6)
        ways = {
            "banned": partial(remove, ban=True),
            "removed": partial(remove, ban=False),
            "timed out": partial(server.time_out, member, days=28),
            "timed out for a minute": partial(server.time_out, member, seconds=60),
        }
        if server.channel(channel_id):
            ways["hidden from"] = partial(server.shut_out, user_id, channel_id)
            ways["muted"] = partial(server.shut_out, user_id, channel_id, may_read=True)
        way = self._rng.choice(list(ways))
        self._steps.figures.update(["bars", f"bars {way}"])
        self._steps.figures["bars of the host"] += user_id == game.stored.user_of(game.table.host)
        await self._change(f"{user_id} {way}", [], ways[way])

    async def relent(self, _):
        if self._server.undo:
            key = self._rng.choice(list(self._server.undo))
            await self._change(f"restore {key}", [], lambda: self._server.restore(key))

    async def restore_all(self):
        await self._change("restore all", [], self._server.restore_all)

    # A moderator's Delete

    async def delete_an_answer(self, game):
        """Or a secret card or a comment: the message that first showed it, or one that quotes it."""
        posted = [text for text in self._steps.texts.of(game) if text.posted and not text.erased]
        if posted:
            text = self._rng.choice(posted[-4:])
            await self._delete(game, [self._rng.choice([text.posted] * 3 + list(text.stands_in.values()))])

    async def delete_the_buttons(self, game):
        """Those that the game waits on, and now and then also those that come in their place."""
        for _ in range(self._rng.choice([1, 1, 2])):
            live = live_buttons(game, self._server, self._steps.inbox) if game.waiting_user else []
            await self._delete(game, [button.message for button in live][-1:])

    async def tidy_the_thread(self, game):
        """Of a finished game, which may have its rematch there."""
        home, inbox = game.stored.home_channel_id, self._steps.inbox
        messages = {b.message.id: b.message for b in game.buttons if b.message.channel_id == home}
        await self._delete(game, [message for message in messages.values() if inbox.exists(message)])

    async def _delete(self, game, messages):
        """Now and then while the bot is down, so that no event tells it."""
        steps, server, view = self._steps, self._server, self._party.strict.view
        messages = [
            message
            for message in messages
            if steps.inbox.exists(message) and not message.ephemeral
            if server.channel(message.channel_id).guild_id and not view.is_hidden(message.channel_id)
        ]
        if not messages:
            return
        ids, is_heard = [message.id for message in messages], self._rng.random() < 0.6

        def delete():
            for message in messages:
                server.backend.delete_message(message.channel_id, message.id)

        steps.figures["Deletes heard" if is_heard else "Deletes unheard"] += 1
        async with steps.step(f"delete {ids}, heard: {is_heard}", [game], time_passed=not is_heard):
            for text in steps.texts.of(game):
                if text.posted and text.posted.id in ids and not text.deleted:
                    text.void, text.may_be_hidden = True, text.posted.id not in text.stands_in
                    if not text.may_be_hidden:
                        text.deleted, text.delete_was_heard = True, is_heard
            if is_heard:
                delete()
                await self._party.env.settle()
            else:
                server.unannounced(delete)
                game.deleted_unnoticed = game.missed_a_delete_at = game.table.prompt
                await self._be_down(minutes=1)

    # Channels

    async def archive_thread(self, game):
        if self._server.is_thread(home := game.stored.home_channel_id):
            await self._change("archive", [], lambda: self._party.strict.archive(home))

    async def lock_thread(self, game):
        if self._server.is_thread(home := game.stored.home_channel_id):
            await self._lose("lock", home, self._server.lock)

    async def delete_thread(self, game):
        if self._server.is_thread(home := game.stored.home_channel_id):
            await self._lose("delete", home, self._server.delete)

    async def delete_channel(self, game):
        await self._lose("delete", self._room_of(game), self._server.delete)

    async def shut_out_bot(self, game):
        server, may_read = self._server, self._rng.random() < 0.5
        await self._lose(
            "mute the bot" if may_read else "hide from the bot",
            self._room_of(game),
            lambda room_id: server.shut_out(server.bot_id, room_id, may_read=may_read),
        )

    def _room_of(self, game):
        channel = self._server.channel(game.stored.channel_id)
        return channel and (channel.parent_id or channel.id)

    async def _lose(self, label, channel_id, change):
        """Now and then while the bot is down, so that no event tells it."""
        server = self._server
        if not server.channel(channel_id):
            return
        self._steps.figures[f"channels: {label}"] += 1
        within = {c.id for c in server.backend.channels.values() if channel_id in (c.id, c.parent_id)}
        hit = [game for game in self._steps.games if game.stored.home_channel_id in within]
        if self._rng.random() < 0.7:
            return await self._change(f"{label} {channel_id}", hit, lambda: change(channel_id))
        self._steps.figures["channels lost while the bot was down"] += 1
        async with self._steps.step(f"{label} {channel_id} while down", [], time_passed=True):
            server.unannounced(lambda: change(channel_id))
            for game in hit:
                game.lost_unnoticed = True
            await self._be_down(minutes=0)

    async def _change(self, label, hit, change):
        async with self._steps.step(label, hit):
            change()
            await self._party.env.settle()
