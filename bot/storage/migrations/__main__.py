"""Migrates the database that the settings name."""

import asyncio
import logging
import sys

from bot.settings import SetupError, load_settings
from bot.storage.database import Database


async def _migrate() -> None:
    async with Database(load_settings().database_url) as database:
        await database.migrate()


if __name__ == "__main__":
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("alembic.runtime.migration").setLevel(logging.INFO)
    try:
        asyncio.run(_migrate())
    except SetupError:
        sys.exit(1)
