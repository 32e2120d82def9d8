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
from bot.storage.records import StoredGame
from bot.storage.subscription_store import CHANNEL, Subscription
from bot.table.subjects import Digest
from cogs.delivery import threads
from cogs.delivery.message_sender import MessageSender
from cogs.delivery.renderer import Renderer
from cogs.delivery.send_errors import NoDm, NoDmYet, log_rejection
from cogs.delivery.viewers import Viewer
from cogs.discord_api.access import Access, RightsInGame
from cogs.discord_api.api import DiscordApi, is_refusal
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
            await (self._for_channel if due.user_id == CHANNEL else self._for_person)(
                subscription, stored, rights
            )
        except DiscordFailure as error:
            log.warning("Game %s: a digest will be tried again: %s", due.game_id, error)
        except DatabaseError:
            raise
        except Exception:
            # Raised, it would hold up every other game's digests.
            log.exception("Game %s: a digest could not be sent", due.game_id)

    async def _for_person(self, subscription: Subscription, stored: StoredGame, rights: RightsInGame) -> None:
        table, now = stored.table, self._bot.games.now()
        seat = table.seat_of(stored.number_of(subscription.user_id))
        is_missed = subscription.news == "rematch" and table.ending is not None
        is_wanted = subscription.preferences.digest != "off" and not (is_missed or (seat and seat.away))
        reminder_at = (
            table.clock.reminder_at if seat and table.clock and table.waits_for(seat.holder) else None
        )
        # A player is told of the end and of a rematch at the table.
        if (seat and (table.ending or subscription.news == "rematch")) or not (
            seat or subscription.followed_at
        ):
            await self._subscriptions.remove(stored.id, subscription.user_id)
        elif subscription.news != "first" and self._next_look(subscription, stored, now) > now:
            await self._put_off(subscription, stored, now)
        elif reminder_at and reminder_at < now + _AROUND_A_REMINDER:
            await self._put_off(subscription, stored, max(reminder_at, now) + _AROUND_A_REMINDER)
        elif is_wanted and (table.ending or subscription.news != "day" or table.status == "playing"):
            await self._to_person(subscription, await Renderer.load(self._bot, self._api, stored, rights))
        else:
            await self._done_for_today(subscription, stored)

    async def _to_person(self, subscription: Subscription, renderer: Renderer) -> None:
        """Send a person their news, if there is any and they may see the game, and plan the next."""
        stored, user_id, now = renderer.stored, subscription.user_id, self._bot.games.now()
        language, is_following = (
            subscription.language or stored.table.setup.language,
            bool(subscription.followed_at),
        )
        news: Digest | None = Digest(stored.number_of(user_id), language, is_following, subscription.news)
        await renderer.load_events()
        if stored.table.ending:
            if stored.number_of(user_id) in called_by_the_ending(renderer.context):
                return await self._done_for_today(subscription, stored)
            news = Digest(stored.number_of(user_id), language, is_following, "end")
        if not (await renderer.rights.of(stored, user_id)).sees:
            return await (
                self._subscriptions.remove(stored.id, user_id)
                if is_following
                else self._done_for_today(subscription, stored)
            )
        if news and news.news in ("first", "day"):
            news = await self._filled(
                subscription, renderer, news, Viewer(person=user_id), subscription.dm_channel_id
            )
        if news is None:
            return await self._put_off(subscription, stored, now + _LOOK_AGAIN)
        sender, nonce = _sender(subscription, now), _nonce(subscription, stored)
        try:
            receipt = await sender.to_person(renderer, user_id, subscription.dm_channel_id, news, nonce)
        except NoDmYet:
            await self._subscriptions.reschedule(subscription, now + _FIRST_RETRY)
        except NoDm:
            # Whoever cannot get their first DM does not follow. Anyone else's DMs may open again.
            is_first = subscription.news == "first"
            await (
                self._subscriptions.remove(stored.id, user_id)
                if is_first
                else self._done_for_today(subscription, stored)
            )
        else:
            await self._record(subscription, renderer, receipt)

    async def _for_channel(
        self, subscription: Subscription, stored: StoredGame, rights: RightsInGame
    ) -> None:
        table, now = stored.table, self._bot.games.now()
        if table.ending or table.setup.pace == "live":
            return await self._subscriptions.remove(stored.id, CHANNEL)
        if self._next_look(subscription, stored, now) > now:
            return await self._put_off(subscription, stored, now)
        renderer = await Renderer.load(self._bot, self._api, stored, rights)
        is_wanted = table.setup.channel_digest and stored.onlookers_answer and len(table.humans) > 1
        channel_id = (
            await threads.text_channel_above(renderer) if is_wanted and table.status == "playing" else None
        )
        if not channel_id or await rights.access.fault(channel_id):
            return await self._put_off(subscription, stored, now + _LOOK_AGAIN)
        await renderer.load_events()
        empty = Digest(None, table.setup.language, following=False, news="channel")
        if not (news := await self._filled(subscription, renderer, empty, Viewer(channel_id), channel_id)):
            return await self._put_off(subscription, stored, now + _LOOK_AGAIN)
        if (
            free_at := await self._subscriptions.take_channel(subscription, stored.guild_id, channel_id, now)
        ) > now:
            return await self._put_off(subscription, stored, free_at)
        try:
            receipt = await _sender(subscription, now).to_channel(
                renderer, channel_id, news, _nonce(subscription, stored)
            )
        except DiscordFailure as error:
            if not is_refusal(error):
                raise
            log_rejection(stored.id, error)
            return await self._done_for_today(subscription, stored)
        await self._record(subscription, renderer, receipt)

    async def _filled(
        self,
        subscription: Subscription,
        renderer: Renderer,
        digest: Digest,
        viewer: Viewer,
        channel_id: int | None,
    ) -> Digest | None:
        """Fill a digest with what its viewer may read and has not seen. None if none of that is new."""
        stores, game_id = self._bot.stores, subscription.game_id
        # This also takes out of earlier digests what was deleted while the bot was off.
        for post in renderer.posts.values():
            if post.digested:
                await renderer.was_deleted_unheard(post)
        seen = await stores.posts.laughed_at_by(game_id, subscription.user_id)
        for sent in await stores.messages.in_channel(game_id, channel_id or 0):
            seen.update(sent.contents.words)
        told = subscription.last_message, subscription.last_activity
        filled, _ = await renderer.filtered(lambda render: todays_digest(render, digest, seen, *told), viewer)
        return filled

    async def _record(self, subscription: Subscription, renderer: Renderer, receipt: Receipt | None) -> None:
        stored = renderer.stored
        told = replace(
            subscription,
            news="day",
            last_message=max((each.message_id or 0 for each in renderer.posts.values()), default=0),
            last_activity=max((each.number for each in stored.table.activities), default=0),
        )
        tomorrow, is_over = self._tomorrow(subscription, stored), stored.table.ending is not None
        await self._bot.stores.outbox.record_digest(told, tomorrow, receipt, told_of_end=is_over)

    async def _done_for_today(self, subscription: Subscription, stored: StoredGame) -> None:
        await self._subscriptions.reschedule(
            replace(subscription, news="day"), self._tomorrow(subscription, stored)
        )

    async def _put_off(self, subscription: Subscription, stored: StoredGame, earliest: datetime) -> None:
        await self._subscriptions.reschedule(subscription, self._next_look(subscription, stored, earliest))

    def _tomorrow(self, subscription: Subscription, stored: StoredGame) -> datetime | None:
        """When the next digest is due. None once the game is over."""
        tomorrow = a_day_after(self._bot.games.now(), stored.table.setup, subscription.preferences)
        return None if stored.table.ending else self._next_look(subscription, stored, tomorrow)

    def _next_look(self, subscription: Subscription, stored: StoredGame, earliest: datetime) -> datetime:
        return next_good_moment(
            earliest, stored.table.setup, subscription.preferences, subscription.followed_at
        )


def _sender(subscription: Subscription, now: datetime) -> MessageSender:
    return MessageSender(retry_of=now - A_DAY if subscription.tries else None)


def _nonce(subscription: Subscription, stored: StoredGame) -> str:
    """Name a digest the same on every try and in every process, so that Discord takes only one of them."""
    whose = subscription.game_id, subscription.user_id, subscription.followed_at
    what = subscription.news, subscription.last_message, subscription.last_activity, stored.table.ending
    return blake2b(repr((whose, what)).encode(), digest_size=12).hexdigest()
