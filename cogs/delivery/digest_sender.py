"""Sending the digests, and followers' news of an ending or a rematch.

They go one at a time and a few a second, outside any game's outbox, so that they hold up no turn.
"""

import logging
from dataclasses import replace
from datetime import datetime, timedelta
from hashlib import blake2b

from bot.client import DiscordFailure, Spasmager
from bot.reports.digest_times import A_DAY, next_good_moment
from bot.storage.connecting.engines import DatabaseError
from bot.storage.records import StoredGame
from bot.storage.subscription_store import Subscription
from bot.table.subjects import Digest
from cogs.delivery.message_sender import MessageSender
from cogs.delivery.renderer import Renderer
from cogs.delivery.send_errors import NoDm
from cogs.discord_api.access import Access, RightsInGame
from cogs.discord_api.api import DiscordApi
from cogs.messages.digest import todays_digest

log = logging.getLogger(__name__)
_AT_ONCE = 5
_LOOK_AGAIN, _FIRST_RETRY = timedelta(hours=2), timedelta(minutes=1)


class DigestSender:
    def __init__(self, bot: Spasmager, api: DiscordApi) -> None:
        self._bot, self._api, self._subscriptions = bot, api.never_urgent(), bot.stores.subscriptions

    async def send_some(self) -> None:
        """Send the few that are longest overdue, and ask the sweep to come back for the next."""
        rights, games = RightsInGame(Access(self._api)), self._bot.games
        for due in await self._subscriptions.due(games.now(), _AT_ONCE):
            retry_at = games.now() + min(_FIRST_RETRY * 2 ** min(due.tries, 10), _LOOK_AGAIN)
            if not (subscription := await self._subscriptions.claim(due, retry_at)):
                continue
            try:
                await self._send_if_worth_it(subscription, rights)
            except DiscordFailure as error:
                log.warning("Game %s: a digest will be tried again: %s", due.game_id, error)
            except DatabaseError:
                raise
            except Exception:
                # Raised, it would hold up every other game's digests.
                log.exception("Game %s: a digest could not be sent", due.game_id)
        if moment := await self._subscriptions.next_due():
            self._bot.dispatch("work_due", moment)

    async def _send_if_worth_it(self, subscription: Subscription, rights: RightsInGame) -> None:
        stored, now = await self._bot.stores.games.load(subscription.game_id), self._bot.games.now()
        seat = stored.table.seat_of(stored.number_of(subscription.user_id))
        is_last = subscription.news == "rematch" or stored.table.ending is not None
        is_missed = subscription.news == "rematch" and stored.table.ending is not None
        is_wanted = subscription.preferences.digest != "off" and not (is_missed or (seat and seat.away))
        # A player is told of the end and of a rematch at the table.
        if (seat and is_last) or not (seat or subscription.followed_at):
            await self._subscriptions.remove(stored.id, subscription.user_id)
        elif self._next_look(subscription, stored, now) > now:
            await self._put_off(subscription, stored, timedelta(0))
        elif is_wanted and (is_last or stored.table.status == "playing"):
            await self._send(subscription, await Renderer.load(self._bot, self._api, stored, rights))
        elif is_last:
            await self._subscriptions.reschedule(subscription, None)
        else:
            await self._put_off(subscription, stored, A_DAY)

    async def _send(self, subscription: Subscription, renderer: Renderer) -> None:
        """Send a person their news, if there is any and they may see the game, and plan the next."""
        stored, subject = renderer.stored, await self._news(subscription, renderer)
        if subject is None:
            await self._put_off(subscription, stored, _LOOK_AGAIN)
        elif (await renderer.rights.of(stored, subscription.user_id)).sees:
            try:
                receipt = await MessageSender(is_retry=subscription.tries > 0).to_person(
                    renderer,
                    subscription.user_id,
                    subscription.dm_channel_id,
                    subject,
                    _nonce(subscription, stored),
                )
            except NoDm:
                await self._subscriptions.reschedule(subscription, None)
                return
            told = replace(
                subscription,
                last_message=max((each.message_id or 0 for each in renderer.posts.values()), default=0),
                last_activity=subject.activity or subscription.last_activity,
            )
            tomorrow = self._next_look(subscription, stored, self._bot.games.now() + A_DAY)
            await self._bot.stores.outbox.record_digest(
                told, tomorrow if subject.news == "day" else None, receipt, told_of_end=subject.news == "end"
            )
        elif subject.following:
            await self._subscriptions.remove(stored.id, subscription.user_id)
        else:
            await self._put_off(subscription, stored, A_DAY)

    async def _news(self, subscription: Subscription, renderer: Renderer) -> Digest | None:
        stored, user_id = renderer.stored, subscription.user_id
        language = subscription.language or stored.table.setup.language
        digest = Digest(stored.number_of(user_id), language, following=subscription.followed_at is not None)
        if subscription.news == "rematch":
            return replace(digest, news="rematch")
        if stored.table.ending:
            return replace(digest, news="end")
        await renderer.load_events()
        laughed = await self._bot.stores.posts.laughed_at_by(stored.id, user_id)
        told = subscription.last_message, subscription.last_activity
        # An answer that may not be shown is no news.
        todays, _ = await renderer.filtered(
            lambda context: todays_digest(context, digest, laughed, *told),
            lambda _, answer: renderer.author_may_write(answer),
        )
        return todays

    async def _put_off(self, subscription: Subscription, stored: StoredGame, wait: timedelta) -> None:
        due_at = self._next_look(subscription, stored, self._bot.games.now() + wait)
        await self._subscriptions.reschedule(subscription, due_at)

    def _next_look(self, subscription: Subscription, stored: StoredGame, earliest: datetime) -> datetime:
        setup = stored.table.setup
        return next_good_moment(earliest, setup, subscription.preferences, subscription.followed_at)


def _nonce(subscription: Subscription, stored: StoredGame) -> str:
    """Name a DM the same on every try and in every process, so that Discord takes only one of them."""
    whose = subscription.game_id, subscription.user_id, subscription.followed_at
    what = subscription.news, subscription.last_message, subscription.last_activity, stored.table.ending
    return blake2b(repr((whose, what)).encode(), digest_size=12).hexdigest()
