"""What must hold of the digests, and of what followers are told. Both are known by their buttons."""

from collections import defaultdict
from datetime import timedelta

from discord.utils import snowflake_time

from bot.table.clock import is_quiet
from bot.table.subjects import Digest
from tests.support.soak.occasions import check, expect

_OFFERS = "laugh", "metoo", "without"
_A_DAY = timedelta(days=1)

expect("digests to players", "digests to followers")


class DigestChecks:
    def __init__(self, server, games, figures):
        self._server, self._games, self._figures = server, games, figures
        # Each by game and user: when their last digest came, and all that their digests have offered.
        self._last_at, self._offered = {}, defaultdict(set)
        # The followers whom nothing has kept from being written to, and those who have heard of the end.
        self._reachable, self._told_of_end = set(), set()
        # The followers who have not had the digest that Follow sends, and the games that have been seen.
        self._before_first, self._known = set(), set()
        self._last_in_channel = {}

    def note_following(self, game, user_id, *, follows):
        if follows and user_id not in game.followers:
            self._reachable.add((game, user_id))
            self._before_first.add((game, user_id))
            self._offered.pop((game, user_id), None)
        (game.followers.add if follows else game.followers.discard)(user_id)

    async def after(self, step):
        for game in self._games:
            if game not in self._known:
                self._known.add(game)
                await self._following_goes_on_in_a_rematch(game)
        for written in step.written:
            if written.earlier is None and not written.message.ephemeral:
                if written.reader:
                    await self._check_dm(written, step)
                else:
                    self._check_in_channel(written)
        for game in self._games:
            for user_id in game.followers & set(game.seated_users):
                # Whoever only sits in the lobby may leave again, and still follow.
                self._reachable.discard((game, user_id))
                if not await self._server.party.bot.stores.subscriptions.follows(game.id, user_id):
                    game.followers.discard(user_id)
        for game, user_id in list(self._reachable):
            if step.trouble == "refusing" or not await self._can_be_told(game, user_id):
                self._reachable.remove((game, user_id))

    @check
    def every_follower_has_heard_of_the_end(self):
        untold = [(game.id, user_id) for game, user_id in self._reachable if game.table.game]
        assert not untold, f"followers were not told of the end: {untold}"
        return self._told_of_end

    @check
    async def _following_goes_on_in_a_rematch(self, game):
        for last in self._games.earlier_in_series(game)[-1:]:
            for user_id in sorted(last.followers):
                if await self._server.party.bot.stores.subscriptions.follows(game.id, user_id):
                    game.followers.add(user_id)
                    self._reachable.add((game, user_id))
                else:
                    assert (last, user_id) not in self._told_of_end, "following ended with a rematch"
        return game.followers

    def _check_in_channel(self, written):
        actions = {button.action: button for button in written.new_buttons}
        if "leaderboard" in actions and "follow" in actions:
            self._a_channel_gets_one_silent_digest_a_day(
                self._games.by_id[actions["follow"].game_id], written
            )
        # A follower whom the ending honours is called by it, and gets no DM as well.
        self._reachable -= {
            (game, user_id)
            for game, user_id in self._reachable
            if game.table.ending and f"<@{user_id}>" in written.text
            if written.message.channel_id in game.channels
        }

    @check
    def _a_channel_gets_one_silent_digest_a_day(self, game, written):
        channel_id, at, table = written.message.channel_id, snowflake_time(written.message.id), game.table
        assert table.setup.pace == "days" and table.setup.channel_digest, "a channel's digest came unasked"
        assert len(game.before.table.humans) > 1, "a game of one had a channel's digest"
        assert self._server.channel(game.stored.home_channel_id).parent_id == channel_id
        assert written.message.silent and not written.message.pinged, "a channel's digest made a sound"
        last = self._last_in_channel.get(channel_id)
        assert not last or at - last >= _A_DAY, f"a channel had two digests in {at - last}"
        offered = {button.id for button in written.new_buttons if button.action in _OFFERS}
        assert offered - self._offered[game, channel_id], "a channel's digest has nothing new"
        self._last_in_channel[channel_id] = at
        self._offered[game, channel_id] |= offered
        return True

    async def _can_be_told(self, game, user_id):
        server, stored = self._server, game.stored
        if user_id not in game.followers or user_id in server.closed_dms or not server.sees(user_id, stored):
            return False
        wishes = await server.party.bot.stores.people.preferences(user_id)
        return wishes.digest != "off" and server.bot_can_post(stored.channel_id)

    async def _is_recorded_as_something_else(self, written):
        """A judge's DM that has closed by the end of its step has buttons like a digest's."""
        recorded = await self._server.party.bot.stores.messages.anywhere(written.message.id)
        return any(not isinstance(sent.contents.subject, Digest) for _, sent in recorded)

    async def _check_dm(self, written, step):
        actions = {button.action: button for button in written.new_buttons}
        offer = actions.get("laugh") or actions.get("metoo")
        if offer and not await self._is_recorded_as_something_else(written):
            self._a_digest_is_wanted_and_new(self._games.by_id[offer.game_id], written, step)
        elif (yearbook := actions.get("yearbook")) and "replay" not in actions:
            game = self._games.by_id[yearbook.game_id]
            if written.reader not in game.seated_users:
                self._news_of_an_end_comes_once(game, written.reader)

    @check
    def _a_digest_is_wanted_and_new(self, game, written, step):
        user_id, key, at = written.reader, (game, written.reader), snowflake_time(written.message.id)
        who = game.before.number_of(user_id)
        seat = game.before.table.seat_of(who)
        self._figures["digests to players" if seat else "digests to followers"] += 1
        assert seat or user_id in game.followers or user_id == step.by, "a digest came unasked"
        assert self._server.sees(user_id, game.stored), "a digest went to an outsider"
        # The one that Follow sends comes whenever that is tapped, and makes no sound.
        is_first = key in self._before_first and written.message.silent
        self._before_first.discard(key)
        last = self._last_at.get(key)
        assert is_first or not last or at - last >= _A_DAY, (
            f"two digests in a day: {last}, and {at} to {user_id}: {written.message}"
        )
        offered = {button.id for button in written.new_buttons if button.action in _OFFERS}
        assert offered - self._offered[key], "a digest has nothing new"
        if seat and user_id != step.by:
            night = game.stored.participants[who].preferences.quiet_hours(game.table.setup)
            assert not is_quiet(at, night), "a digest came in quiet hours"
        self._last_at[key] = at
        self._offered[key] |= offered
        return True

    @check
    def _news_of_an_end_comes_once(self, game, user_id):
        assert game.table.ending and user_id in game.followers, "news of an end came unasked"
        assert (game, user_id) not in self._told_of_end, "a follower was told of the end twice"
        self._told_of_end.add((game, user_id))
        self._reachable.discard((game, user_id))
        return True
