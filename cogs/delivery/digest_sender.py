"""Sending the digests, and followers' news of an ending or a rematch.

They go one at a time and a few a second, outside any game's outbox, so that they hold up no turn.
"""

import logging
from dataclasses import replace
from datetime import datetime, timedelta
from hashlib import blake2b

from bot.client import DiscordFailure, Spasmager
from bot.reports.digest_times import A_DAY, a_day_after, next_good_moment
from bot.storage.connecting.engines import DatabaseError
from bot.storage.outbox_store import Receipt
from bot.storage.subscription_store import CHANNEL, Subscription
from bot.table.subjects import Digest, Ending
from cogs.delivery import threads
from cogs.delivery.message_sender import MessageSender
from cogs.delivery.renderer import Renderer
from cogs.delivery.send_errors import NoDm, NoDmYet
from cogs.delivery.viewers import Viewer
from cogs.discord_api.access import Access, RightsInGame
from cogs.discord_api.api import DiscordApi, unless_refused
from cogs.messages.destinations import called_by_the_ending
from cogs.messages.digest_contents import todays_digest

log = logging.getLogger(__name__)

_AT_ONCE = 5
_LOOK_AGAIN, _FIRST_RETRY = timedelta(hours=2), timedelta(minutes=1)
_AROUND_A_REMINDER = timedelta(hours=1)


class DigestSender:
    def __init__(self, bot: Spasmager, api: DiscordApi) -> None:
        self._bot, self._api, self._subscriptions = bot, api.never_urgent(), bot.stores.subscriptions

    async def send_some(self) -> None:
        """Send the few that are longest overdue, and ask the sweep to come back for the next."""
        rights = RightsInGame(Access(self._api))
        for due in await self._subscriptions.due(self._bot.games.now(), _AT_ONCE):
            await self.send_one(due, rights)
        if moment := await self._subscriptions.next_due():
            self._bot.dispatch("work_due", moment)

    async def send_one(self, due: Subscription, rights: RightsInGame) -> None:
        """Send what is due to a subscriber, or put it off. After a failure it comes due again by itself."""
        retry_at = self._bot.games.now() + min(_FIRST_RETRY * 2 ** min(due.tries, 10), _LOOK_AGAIN)
        if not (subscription := await self._subscriptions.claim(due, retry_at)):
            return
        try:
            stored = await self._bot.stores.games.load(due.game_id)
            digest = _DueDigest(subscription, await Renderer.load(self._bot, self._api, stored, rights))
            await (digest.for_channel() if due.user_id == CHANNEL else digest.for_person())
        except DiscordFailure as error:
            log.warning("Game %s: a digest will be tried again: %s", due.game_id, error)
        except DatabaseError:
            raise
        except Exception:
            # Raised, it would hold up every other game's digests.
            log.exception("Game %s: a digest could not be sent", due.game_id)


class _DueDigest:
    """One subscriber's digest that has been claimed. It is sent or put off, and the next is planned."""

    def __init__(self, subscription: Subscription, renderer: Renderer) -> None:
        self._subscription, self._renderer, self._stores = subscription, renderer, renderer.bot.stores
        self._stored, self._table, self._now = renderer.stored, renderer.stored.table, renderer.context.now
        self._sender = MessageSender(retry_of=self._now - A_DAY if subscription.tries else None)

    async def for_person(self) -> None:
        subscription, table, now = self._subscription, self._table, self._now
        who, news = self._stored.number_of(subscription.user_id), subscription.news
        seat, reminder_at = (
            table.seat_of(who),
            table.waits_for(who) and table.clock and table.clock.reminder_at,
        )
        is_wanted = subscription.preferences.digest != "off" and not (seat and seat.away)
        # A rematch that they have not been told of is no news if it never began.
        is_news_of_end = news != "rematch" or table.game is not None
        has_news = is_news_of_end if table.ending else news != "day" or table.status == "playing"
        # A player is told of the end and of a rematch at the table.
        if (table.ending or news == "rematch") if seat else not subscription.followed_at:
            await self._unsubscribe()
        elif news != "first" and self._next_look(now) > now:
            await self._put_off(now)
        elif reminder_at and reminder_at < now + _AROUND_A_REMINDER:
            await self._put_off(max(reminder_at, now) + _AROUND_A_REMINDER)
        elif is_wanted and has_news:
            await self._to_person(who)
        else:
            await self._done_for_today()

    async def for_channel(self) -> None:
        stored, table, now, renderer = self._stored, self._table, self._now, self._renderer
        if table.ending or table.setup.pace == "live":
            return await self._unsubscribe()
        if self._next_look(now) > now:
            return await self._put_off(now)
        is_wanted = table.setup.channel_digest and stored.onlookers_answer and len(table.humans) > 1
        channel_id = is_wanted and table.status == "playing" and await threads.text_channel_above(renderer)
        if not channel_id or await renderer.rights.access.fault(channel_id):
            return await self._put_off(now + _LOOK_AGAIN)
        empty = Digest(None, table.setup.language, following=False, news="channel")
        if not (digest := await self._filled(empty, Viewer(channel_id), channel_id)):
            return await self._put_off(now + _LOOK_AGAIN)
        free_at = await self._stores.subscriptions.take_channel(
            self._subscription, stored.guild_id, channel_id, now
        )
        if free_at > now:
            return await self._put_off(free_at)
        with unless_refused():
            return await self._record(
                await self._sender.to_channel(renderer, channel_id, digest, self._nonce())
            )
        await self._done_for_today()

    async def _called_by_the_ending(self) -> list[int]:
        """Those whom the ending has called, or will. Laughs that came after it honour nobody."""
        subjects = (sent.contents.subject for sent in await self._stores.messages.of_game(self._stored.id))
        laughs = next((each.laughs for each in subjects if isinstance(each, Ending) and each.whole), None)
        render = self._renderer.context
        return called_by_the_ending(render, render.posts.laughs_so_far() if laughs is None else laughs)

    async def _to_person(self, who: int | None) -> None:
        """Send a person their news, if there is any and they may see the game."""
        subscription, table, renderer = self._subscription, self._table, self._renderer
        user_id, dm_channel_id = subscription.user_id, subscription.dm_channel_id
        language, follows = subscription.language or table.setup.language, bool(subscription.followed_at)
        empty = Digest(who, language, follows, "end" if table.ending else subscription.news)
        await renderer.load_events()
        if table.ending and who in await self._called_by_the_ending():
            return await self._done_for_today()
        if not (await renderer.rights.of(self._stored, user_id)).sees:
            return await (self._unsubscribe() if follows else self._done_for_today())
        is_daily = empty.news in ("first", "day")
        digest = await self._filled(empty, Viewer(person=user_id), dm_channel_id) if is_daily else empty
        if not digest:
            return await self._put_off(self._now + _LOOK_AGAIN)
        try:
            await self._record(
                await self._sender.to_person(renderer, user_id, dm_channel_id, digest, self._nonce())
            )
        except NoDmYet:
            await self._stores.subscriptions.reschedule(subscription, self._now + _FIRST_RETRY)
        except NoDm:
            # Whoever cannot get their first DM does not follow. Anyone else's DMs may open again.
            await (self._unsubscribe() if subscription.news == "first" else self._done_for_today())

    async def _filled(self, empty: Digest, viewer: Viewer, channel_id: int | None) -> Digest | None:
        """Fill a digest with what its viewer may read and has not seen. None if none of that is new."""
        subscription, renderer = self._subscription, self._renderer
        await renderer.load_events()
        # This takes out of earlier digests what was deleted while the bot was off.
        for post in renderer.posts.values():
            if post.digested:
                await renderer.was_deleted_unheard(post)
        seen = await self._stores.posts.laughed_at_by(subscription.game_id, subscription.user_id)
        for sent in await self._stores.messages.in_channel(subscription.game_id, channel_id or 0):
            seen.update(sent.contents.words)
        told = subscription.last_message, subscription.last_activity
        filled, _ = await renderer.filtered(lambda render: todays_digest(render, empty, seen, *told), viewer)
        return filled

    async def _record(self, receipt: Receipt | None) -> None:
        told = replace(
            self._subscription,
            news="day",
            last_message=receipt.sent.ref.message_id if receipt else self._subscription.last_message,
            last_activity=max((each.number for each in self._table.activities), default=0),
        )
        is_over = self._table.ending is not None
        await self._stores.outbox.record_digest(told, self._tomorrow(), receipt, told_of_end=is_over)

    async def _done_for_today(self) -> None:
        await self._stores.subscriptions.reschedule(replace(self._subscription, news="day"), self._tomorrow())

    async def _put_off(self, earliest: datetime) -> None:
        await self._stores.subscriptions.reschedule(self._subscription, self._next_look(earliest))

    async def _unsubscribe(self) -> None:
        await self._stores.subscriptions.remove(self._subscription.game_id, self._subscription.user_id)

    def _tomorrow(self) -> datetime | None:
        """When the next digest is due. None once the game is over."""
        tomorrow = a_day_after(self._now, self._table.setup, self._subscription.preferences)
        return None if self._table.ending else self._next_look(tomorrow)

    def _next_look(self, earliest: datetime) -> datetime:
        subscription = self._subscription
        return next_good_moment(
            earliest, self._table.setup, subscription.preferences, subscription.followed_at
        )

    def _nonce(self) -> str:
        """Name a digest the same on every try and in every process, so that Discord takes only one."""
        due = self._subscription
        what = due.game_id, due.user_id, due.followed_at, due.news, due.last_message, due.last_activity
        return blake2b(repr((what, self._table.ending)).encode(), digest_size=12).hexdigest()
