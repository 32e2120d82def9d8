"""Telling a message that Discord will never take from a failure that may pass."""

import logging

from bot.client import DiscordFailure
from bot.storage.connecting.engines import DatabaseError
from cogs.delivery.lease_keeper import LeaseLost
from cogs.discord_api.api import channel_fault, is_refusal

log = logging.getLogger(__name__)
_INVALID_FORM = 50035
DMS_TOO_FAST = 40003
_NO_DM = (50007, 50278, DMS_TOO_FAST)


class NoDm(Exception):
    """The person cannot be reached by DM."""


class NotNow(Exception):
    """An edit must wait for its turn among those of old messages."""


def is_the_messages_fault(error: Exception) -> bool:
    """Whether sending the same again would fail again, wherever and whenever it is sent."""
    if isinstance(error, DiscordFailure):
        return is_refusal(error) and channel_fault(error) is None and error.code not in _NO_DM
    return not isinstance(error, DatabaseError | LeaseLost | NoDm | NotNow)


def log_rejection(game_id: int, error: Exception) -> None:
    if isinstance(error, DiscordFailure) and error.code != _INVALID_FORM:
        log.warning("Game %s: Discord refused a message (code %s)", game_id, error.code)
    else:
        log.error("Game %s: a message could not be made", game_id, exc_info=error)
