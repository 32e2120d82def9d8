"""What must hold from one game to the next: of rematches, and of the month's leaderboard."""

import re
from collections import Counter
from datetime import timedelta

from bot.table.events import Ended, Performed, Revealed, Started
from tests.support.soak.occasions import check, expect

IDLE_BEFORE_START = timedelta(minutes=10)
_LEADERBOARD_ROW = re.compile(r"\*\* · 😂 (\d+)(?: · 🏆 (\d+))?")

expect("leaderboards with laughs", "leaderboards with wins")


class SeriesChecks:
    def __init__(self, server, games, figures):
        self._server, self._games, self._figures = server, games, figures
        # By lobby: its seats and setup, and the start of the step in which those last changed.
        self._lobbies = {}

    def after(self, game, step):
        for moment, event in game.newly_dated:
            if isinstance(event, Started) and event.by_itself:
                self._a_rematch_starts_by_itself_only_when_all_are_back(game, moment)
        lobby = game.table.seats, game.table.setup
        if game.table.status == "lobby" and self._lobbies.get(game, [None])[0] != lobby:
            self._lobbies[game] = lobby, step.began

    def all_are_back(self, game):
        """Whether it is a rematch over days, with everyone who was there at the last end, two at least."""
        played = [each for each in self._games.earlier_in_series(game) if each.table.game]
        if not played or game.table.setup.pace != "days":
            return False
        # Someone who has been forgotten since the lobby opened stays out, and so the host is nudged.
        if any(not (seat.away or game.stored.user_of(seat.holder)) for seat in game.table.regulars):
            return False
        last = played[-1]
        there = {last.stored.user_of(seat.holder) for seat in last.table.humans if not seat.away} - {None}
        return len(there) >= 2 and there <= set(game.seated_users)

    @check
    def _a_rematch_starts_by_itself_only_when_all_are_back(self, game, moment):
        assert self.all_are_back(game), "a game started by itself without everyone"
        assert moment - self._lobbies[game][1] >= IDLE_BEFORE_START, "a rematch started too soon"
        return True

    @check
    async def the_leaderboard_equals_our_own_count(self, reader_id, text):
        laughs, wins = await self._count_the_month()
        scores = {user_id: (laughs[user_id], wins[user_id]) for user_id in laughs + wins if user_id}
        expected = sorted(scores.values(), reverse=True)
        expected += [scores[reader_id]] if reader_id in scores else []
        shown = [(int(laughed), int(won or 0)) for laughed, won in _LEADERBOARD_ROW.findall(text)]
        assert shown == expected, f"the leaderboard has {shown}, not {expected}"
        self._figures["leaderboards with laughs"] += any(laughed for laughed, _ in shown)
        self._figures["leaderboards with wins"] += any(won for _, won in shown)
        return shown

    async def _count_the_month(self):
        """By user. Computers and forgotten people are None."""
        party, laughs, wins = self._server.party, Counter(), Counter()
        month = f"{party.env.now():%Y-%m}"
        for game in self._games:
            events = [event for moment, event in game.dated if f"{moment:%Y-%m}" == month]
            shown = {event.post for event in events if isinstance(event, Performed)}
            shown |= {extra.post for e in events if isinstance(e, Revealed) for extra in e.extras}
            for number, post in (await party.bot.stores.posts.of_game(game.id)).items():
                if number in shown and not (post.hidden or post.returned):
                    laughs[game.stored.user_of(post.author)] += post.laughs
            if any(isinstance(event, Ended) and event.reason == "won" for event in events):
                winner = game.table.holders[game.table.ending.winner]
                wins[game.stored.user_of(winner)] += any(
                    seat.holder != winner and not seat.away for seat in game.table.humans
                )
        return laughs, wins
