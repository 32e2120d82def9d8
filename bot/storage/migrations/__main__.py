"""`python -m bot.storage.migrations` migrates the database without starting the bot."""

import asyncio
import logging
import sys

from bot.errors import SetupError
from bot.settings import load_settings
from bot.storage.database import Database


async def _migrate() -> None:
    async with Database(load_settings().database_url) as database:
        await database.migrate()


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s")
    for name in ("alembic.runtime.migration", "bot"):
        logging.getLogger(name).setLevel(logging.INFO)
    try:
        asyncio.run(_migrate())
    except SetupError as error:
        sys.exit(str(error))
