"""How long players wait while a hundred followers get their digest, against while nobody does."""

import sqlite3
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from time import perf_counter, time

from benchmarks.crowd import PLAYERS, Crowd
from benchmarks.figures import Figure, percentile
from benchmarks.rig import DATABASE, DISCORD_LIMIT, running_bot, until_none
from bot.reports.digest_times import A_DAY
from tests.support.loopback.players import Game, Tap
from tests.support.loopback.server import Server, loopback_discord
from tests.support.loopback.world import User

_TABLES, _FOLLOWERS, _CLOSED_DMS = 30, 100, 10
# One day's digests go out at each. The second is near Discord's limit, where somebody has to yield.
_TAPS_A_SECOND = (4, 11)
_MOST_SLOWER = 1.2


async def measure(folder: Path, quick: bool) -> list[Figure]:
    figures, seconds = [], 4 if quick else 15
    async with (
        loopback_discord(_TABLES, users=PLAYERS, global_limit=DISCORD_LIMIT) as server,
        running_bot(server, folder, {"SPASMAGER_SWEEP_SECONDS": "1"}),
    ):
        crowd = Crowd(server)
        # On the long board, so that it outlasts the digests. Its own players are among those who tap.
        game = await crowd.players.start_game(server.guilds[0], language="en", board="long")
        crowd.games.append(game)
        await crowd.seat(_TABLES // 3 if quick else _TABLES - 1)
        followers = [await _follow(server, folder, game, number) for number in range(_FOLLOWERS)]
        for rate in _TAPS_A_SECOND:
            await crowd.players.step(game)
            await crowd.players.play(game, lambda: game.prompt.action == "done")
            without = await crowd.at_rate(seconds * rate, lambda rate=rate: rate)
            began = _skip_a_day(folder)
            meanwhile = await crowd.at_rate(seconds * rate, lambda rate=rate: rate)
            await _until_told(folder)
            ended = max(user.dm.messages[-1].arrived_at for user in followers if user.dms_open)
            during = [tap for tap in meanwhile if tap.interaction.sent_at < ended]
            figures += _compared(rate, during, without, ended - began)
        await crowd.players.play(game)
        await _until_told(folder)
    return [*figures, *_tries(server, followers)]


async def _follow(server: Server, folder: Path, game: Game, number: int) -> User:
    """They have had a DM before, since the bot opens only five a minute. Some then close theirs."""
    user = server.world.add_user(f"Follower {number}")
    with closing(sqlite3.connect(folder / DATABASE)) as connection, connection:
        connection.execute("INSERT INTO people (user_id, dm_channel_id) VALUES (?, ?)", (user.id, user.dm.id))
    game.lobby.channel.guild.users.append(user)
    await server.click(user, game.lobby, "spasmager:follow").reply()
    user.dms_open = number >= _CLOSED_DMS
    return user


def _skip_a_day(folder: Path) -> float:
    """Make all the followers' digests due at once, and return the moment."""
    earlier = "UPDATE subscriptions SET due_at = due_at - ? WHERE followed_at IS NOT NULL"
    with closing(sqlite3.connect(folder / DATABASE)) as connection, connection:
        connection.execute(earlier, (A_DAY.total_seconds(),))
    return perf_counter()


async def _until_told(folder: Path) -> None:
    """A DM that is being sent, or is to be tried again, is due within the hour."""
    await until_none(folder, f"SELECT 1 FROM subscriptions WHERE due_at < {time() + 3600}")


def _compared(rate: int, during: Sequence[Tap], without: Sequence[Tap], seconds: float) -> list[Figure]:
    def figure(name: str, share: float, most: float | None = None) -> Figure:
        busy, calm = (
            percentile((tap.seconds_to_next_prompt * 1000 for tap in taps), share)
            for taps in (during, without)
        )
        details = f"{busy:.0f} ms against {calm:.0f}, of {len(during)} and {len(without)} taps"
        return Figure(f"  next prompt, {name}", busy / calm, "×", details, most and ("≤", most), is_aim=True)

    return [
        Figure(f"{_FOLLOWERS} digests, at {rate} taps/s", seconds, "s"),
        figure("median", 0.5, _MOST_SLOWER),
        figure("95th percentile", 0.95),
    ]


def _tries(server: Server, followers: Sequence[User]) -> list[Figure]:
    """Each is owed a DM as they follow, one for each day, and one of the ending."""
    owed = len(_TAPS_A_SECOND) + 2
    if (got := {len(user.dm.messages) for user in followers if user.dms_open}) != {owed}:
        raise RuntimeError(f"Followers got {got} DMs in place of {owed}, so the figures do not count.")
    sent = Counter(request.path for request in server.requests if request.method == "POST")
    tries = max(sent[f"/channels/{user.dm.id}/messages"] for user in followers if not user.dms_open)
    details = f"the most of {_CLOSED_DMS}; the others got {owed} DMs each, the last of the ending"
    refused = sum(request.status == 429 for request in server.requests)
    return [
        Figure("tries at a DM that was closed since", tries, "", details, ("≤", owed)),
        Figure("answers of 429", refused, "", "", ("≤", 0), is_aim=True),
    ]
