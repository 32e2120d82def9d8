"""Run the real command line against a loopback server.

    python -m tests.support.loopback.launch PORT run --shards 0-3 --shard-count 8

This process's memory is measured, so import nothing here that the bot would not.
"""

import sys

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route


def point_at_loopback(port):
    Route.BASE = f"http://127.0.0.1:{port}/api/v10"  # interaction replies use it too
    discord.Asset.BASE = f"http://127.0.0.1:{port}/cdn"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    discord.Client.before_identify_hook = _identify_at_once


async def _identify_at_once(client, shard_id, *, initial=False):
    """Skip the five seconds that discord.py waits between shards."""


def main():
    point_at_loopback(int(sys.argv[1]))
    from bot.cli import app  # only now, so that none of the bot ever sees Discord's address

    app(args=sys.argv[2:], prog_name="spasmager")


if __name__ == "__main__":
    main()
