"""Telling a message that Discord will never take from a failure that may pass."""

import logging

from bot.client import DiscordFailure
from bot.storage.connecting.engines import DatabaseError
from cogs.delivery.lease_keeper import LeaseLost
from cogs.discord_api.api import channel_fault, is_refusal
from cogs.discord_api.pacing import NotNow

log = logging.getLogger(__name__)
_INVALID_FORM = 50035
# What Discord holds against the bot, and not against the reader.
OBJECTIONS_TO_DMS = {
    40003: "Discord says that the bot opens DMs too fast.",
    20026: "Discord has quarantined the bot as spam. Its owner can appeal to Discord's developer support.",
}
_NO_DM = (50007, 50278, *OBJECTIONS_TO_DMS)


class NoDm(Exception):
    """The person cannot be reached by DM."""


class NoDmYet(NoDm):
    """The bot may not open another DM just now. That says nothing of the person."""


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
