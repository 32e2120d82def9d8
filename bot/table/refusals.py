"""Why an action is refused. Each value names a `refusal-…` message."""

from enum import StrEnum


class Refusal(StrEnum):
    NO_GAME = "no-game"
    STALE = "stale"
    NOT_YOUR_TURN = "not-your-turn"
    ILLEGAL = "illegal"
    NOT_SEATED = "not-seated"
    ALREADY_SEATED = "already-seated"
    ALREADY_JOINED = "already-joined"
    NO_SUCH_PLAYER = "no-such-player"
    HOST_ONLY = "host-only"
    HOST_STARTS = "host-starts"
    FULL = "full"
    COLOUR_TAKEN = "colour-taken"
    NOT_ALONE = "not-alone"
    TOO_FEW = "too-few"
    DECK_TOO_SMALL = "deck-too-small"
    STARTED = "started"
    NOT_STARTED = "not-started"
    PAUSED = "paused"
    NOT_PAUSED = "not-paused"
    OVER = "over"
    ALREADY_SWAPPED = "already-swapped"
    ALREADY_AWAY = "already-away"
    NOT_AWAY = "not-away"
    ALL_AWAY = "all-away"
    NO_OFFER = "no-offer"
    KNOWS_A_HAND = "knows-a-hand"
    SERVER_FULL = "server-full"
    HOSTING_TOO_MANY = "hosting-too-many"
    DECK_GONE = "deck-gone"
    DECK_FULL = "deck-full"
    DECK_CLOSED = "deck-closed"
    CARD_CHANGED = "card-changed"
    CARD_REPEATED = "card-repeated"
    TOO_MANY_DECKS = "too-many-decks"
    NO_DRAFT = "no-draft"
    BOARD_CHANGED = "board-changed"
    OWN_ACTIVITY = "own-activity"
    ANSWERED_TOO = "answered-too"
    ACTIVITY_CLOSED = "activity-closed"
    ACTIVITY_FULL = "activity-full"
    LIVE_GAME = "live-game"
    NO_CARD_TO_SPARE = "no-card-to-spare"
    NO_SECRETS = "no-secrets"
    CARD_GONE = "card-gone"
    REHEARSAL_CHANGED = "rehearsal-changed"
    MUST_WAIT = "must-wait"
    NO_MORE_TIME = "no-more-time"
    THREAD_TAKEN = "thread-taken"


class Refused(Exception):
    """An action is not allowed, and nothing was changed. `details` fill in the message."""

    def __init__(self, reason: Refusal, **details: int) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details
