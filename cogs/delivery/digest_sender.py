"""Sending the daily invitations, and followers' news of an ending or a rematch.

They go one at a time and a few a second, outside any game's outbox, so that they hold up no turn.
"""

import logging
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from hashlib import blake2b

from bot.client import DiscordFailure, Spasmager
from bot.reports.invitations import A_DAY, next_good_moment
from bot.storage.outbox_store import Receipt
from bot.storage.records import MessageRef, StoredGame
from bot.storage.subscription_store import Subscription
from bot.table.subjects import Digest
from cogs.delivery.refusals import log_rejection
from cogs.delivery.renderer import Renderer, Rendering
from cogs.discord_api.access import Access, RightsInGame
from cogs.discord_api.api import DiscordApi, is_refusal
from cogs.messages.digest import todays_digest

log = logging.getLogger(__name__)
_AT_ONCE = 5
_LOOK_AGAIN, _FIRST_RETRY = timedelta(hours=2), timedelta(minutes=1)


class DigestSender:
    def __init__(self, bot: Spasmager, api: DiscordApi) -> None:
        self._bot, self._api, self._subscriptions = bot, api, bot.stores.subscriptions

    async def send_some(self) -> None:
        """Send the few that are longest overdue, and ask the sweep to come back for the next."""
        rights, games = RightsInGame(Access(self._api)), self._bot.games
        for subscription in await self._subscriptions.due(games.now(), _AT_ONCE):
            retry_at = games.now() + min(_FIRST_RETRY * 2 ** min(subscription.tries, 10), _LOOK_AGAIN)
            if await self._subscriptions.claim(subscription, retry_at):
                try:
                    await self._send_if_worth_it(subscription, rights)
                except DiscordFailure as error:
                    log.warning("Game %s: an invitation will be tried again: %s", subscription.game_id, error)
        if moment := await self._subscriptions.next_due():
            self._bot.dispatch("work_due", moment)

    async def _send_if_worth_it(self, subscription: Subscription, rights: RightsInGame) -> None:
        stored, now = await self._bot.stores.games.load(subscription.game_id), self._bot.games.now()
        seat = stored.table.seat_of(stored.number_of(subscription.user_id))
        # A player is told of the end and of a rematch at the table.
        is_last = subscription.news == "rematch" or stored.table.ending is not None
        if (seat and is_last) or not (seat or subscription.followed_at):
            await self._subscriptions.remove(stored.id, subscription.user_id)
        elif self._good_moment(subscription, stored, now) > now:
            await self._put_off(subscription, stored, timedelta(0))
        elif subscription.preferences.digest == "off" or (seat and seat.away):
            await self._put_off(subscription, stored, None if is_last else A_DAY)
        elif not (is_last or stored.table.status == "playing"):
            await self._put_off(subscription, stored, A_DAY)
        else:
            await self._send(subscription, await Renderer.load(self._bot, self._api, stored, rights), is_last)

    async def _send(self, subscription: Subscription, renderer: Renderer, is_last: bool) -> None:
        stored, user_id = renderer.stored, subscription.user_id
        await renderer.load_events()
        language = subscription.language or stored.table.setup.language
        digest = Digest(stored.number_of(user_id), language, following=subscription.followed_at is not None)
        if is_last:
            subject: Digest | None = replace(
                digest, news="rematch" if subscription.news == "rematch" else "end"
            )
        else:
            laughed = await self._bot.stores.submissions.laughed_at_by(stored.id, user_id)
            subject = todays_digest(
                renderer.context, digest, laughed, subscription.last_message, subscription.last_activity
            )
        if subject is None:
            await self._put_off(subscription, stored, _LOOK_AGAIN)
        elif not (await renderer.rights.of(stored, user_id)).sees:
            await (
                self._subscriptions.remove(stored.id, user_id)
                if digest.following
                else self._put_off(subscription, stored, A_DAY)
            )
        elif not await self._dm(subscription, renderer, subject):
            await self._put_off(subscription, stored, None)
        elif subject.news == "rematch":
            await self._subscriptions.remove(stored.id, user_id)
        else:
            newest = max((each.message_id or 0 for each in renderer.submissions.values()), default=0)
            told = {"last_message": newest, "last_activity": subject.activity or subscription.last_activity}
            await self._put_off(subscription, stored, None if is_last else A_DAY, **told)

    async def _dm(self, subscription: Subscription, renderer: Renderer, subject: Digest) -> bool:
        """Send the DM, and record it. False if the person's DMs are closed."""
        channel_id = subscription.dm_channel_id
        try:
            if channel_id is None:
                channel_id = await self._api.open_dm(subscription.user_id)
                await self._bot.stores.people.set_dm_channel(subscription.user_id, channel_id)
            await renderer.first_accepted(
                subject, None, partial(self._post, subscription, renderer, channel_id)
            )
        except DiscordFailure as error:
            if not is_refusal(error):
                raise
            log_rejection(subscription.game_id, error)
            return False
        return True

    async def _post(
        self, subscription: Subscription, renderer: Renderer, channel_id: int, rendering: Rendering
    ) -> None:
        if rendering.message.is_leftover and not subscription.tries:
            return
        # The same on every try, so that Discord takes one of them.
        marks = (
            subscription.game_id,
            subscription.user_id,
            subscription.last_message,
            subscription.last_activity,
        )
        nonce = blake2b(repr((marks, renderer.stored.table.ending)).encode(), digest_size=12).hexdigest()
        sent = rendering.sent_as(
            MessageRef(channel_id, await self._api.send(channel_id, rendering.message, nonce))
        )
        heard = {who: renderer.stored.participants[who].laughs for who in rendering.contents.new_laughs}
        receipt = Receipt(replace(sent, fingerprint="") if subscription.tries else sent, laughs_heard=heard)
        await self._bot.stores.outbox.record(subscription.game_id, receipt)

    async def _put_off(
        self, subscription: Subscription, stored: StoredGame, wait: timedelta | None, **told: int
    ) -> None:
        """Plan the next look for the first good moment after `wait`; or with None, for never."""
        due_at = (
            None if wait is None else self._good_moment(subscription, stored, self._bot.games.now() + wait)
        )
        await self._subscriptions.reschedule(subscription, due_at, **told)

    def _good_moment(self, subscription: Subscription, stored: StoredGame, moment: datetime) -> datetime:
        return next_good_moment(
            moment, stored.table.setup, subscription.preferences, subscription.followed_at
        )
