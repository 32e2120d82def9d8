"""The tables. Times are seconds since 1970. A change here needs a migration."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
    text,
)

from bot.reports.tally import COUNTS

metadata = MetaData(naming_convention={"ix": "ix_%(column_0_N_label)s"})
# Columns of both servers and people, in the order of the fields of `Preferences`.
PREFERENCES = ("zone", "quiet", "reminders")
# And the rest of its fields, which only people have.
PERSONAL = ("moves", "digest")
_UNCOUNTED = text("counted != changes")


def _id(name: str) -> Column[int]:
    return Column(name, BigInteger, primary_key=True, autoincrement=False)


def _game_key() -> Column[int]:
    return Column("game_id", BigInteger, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)


def _server_key(**options: Any) -> Column[int]:
    return Column("guild_id", BigInteger, ForeignKey("servers.guild_id", ondelete="CASCADE"), **options)


def _preferences() -> list[Column[str]]:
    return [Column(name, Text) for name in PREFERENCES]


def _index_when_set(name: str, column: str, *, unique: bool = False) -> Index:
    """Index only the rows that have a value, so that finished games do not make the index grow."""
    when = text(f"{column} IS NOT NULL")
    return Index(name, column, unique=unique, sqlite_where=when, postgresql_where=when)


servers = Table(
    "servers",
    metadata,
    _id("guild_id"),
    *_preferences(),
    Column("removed_at", Double, index=True),
    # "players" keeps onlookers from answering too.
    Column("audience", Text),
    # Its `GameDefaults`. The deck is a name as `/spasmager new` takes it, and may have been deleted.
    Column("deck", Text),
    Column("board", Text),
    Column("pace", Text),
    Column("variant", Integer),
)

people = Table(
    "people",
    metadata,
    _id("user_id"),
    *_preferences(),
    Column("dm_channel_id", BigInteger),
    *(Column(name, Text) for name in PERSONAL),
    # Locales arrive only with interactions, and a DM is sent without one.
    Column("language", Text),
    Column("zone_offered", Boolean),
)

# A deck as it was when a game took it. Games with the same cards share it, and only a withdrawal changes it.
card_sets = Table(
    "card_sets",
    metadata,
    Column("digest", Text, primary_key=True),
    _server_key(index=True),
    Column("cards", Text, nullable=False),
)

games = Table(
    "games",
    metadata,
    _id("id"),
    _server_key(nullable=False),
    # Where the lobby is, and where the game is played: empty until its thread has been made.
    Column("channel_id", BigInteger, nullable=False),
    Column("table_channel_id", BigInteger),
    Column("lobby_message_id", BigInteger),
    Column("card_set", Text, ForeignKey("card_sets.digest"), nullable=False, index=True),
    Column("rematch_of", BigInteger),
    Column("created_at", Double, nullable=False),
    Column("version", Integer, nullable=False),
    # Copied from the state, for queries.
    Column("open", Boolean, nullable=False),
    Column("host", Integer, nullable=False),
    Column("due_at", Double),
    # The outbox: its last row's number, when to try it next (or when the lease runs out), and who holds it.
    Column("queued", Integer, nullable=False),
    Column("send_at", Double),
    Column("sender", Text),
    Column("failures", Integer, nullable=False, server_default="0"),
    Column("state", Text, nullable=False),
    # What players know it by: the server's first game is 1.
    Column("number", Integer),
    # Counts all that can outdate a message, laughs too, so that a rendering knows whether it is the latest.
    Column("changes", Integer, nullable=False, server_default="0"),
    # To find what was stored while the machine's clock was ahead. Empty once the game is over.
    Column("changed_at", Double),
    # The id of the first of the games that have followed each other by Rematch.
    Column("series", BigInteger),
    # The count of `changes` at which its `scores` were worked out.
    Column("counted", Integer, nullable=False, server_default="-1"),
    Index("ix_games_series", "series", "number"),
    Index("ix_games_uncounted", "guild_id", sqlite_where=_UNCOUNTED, postgresql_where=_UNCOUNTED),
    _index_when_set("ix_games_changed_at", "changed_at"),
    Index("ix_games_table_channel_id", "table_channel_id"),
    Index("ix_games_server", "guild_id", "open"),
    _index_when_set("ix_games_due_at", "due_at"),
    _index_when_set("ix_games_send_at", "send_at"),
    _index_when_set("ix_games_rematch_of", "rematch_of", unique=True),
)

# Forgetting a person empties `user_id` and `name`. The rest of a game knows only `number`.
participants = Table(
    "participants",
    metadata,
    _game_key(),
    Column("number", Integer, primary_key=True),
    Column("user_id", BigInteger, index=True),
    Column("name", Text),
    # How many laughs they had when they were last told.
    Column("laughs_heard", Integer, nullable=False, server_default="0"),
)

# One row for each change of a game, with that change's events.
events = Table(
    "events",
    metadata,
    _game_key(),
    Column("version", Integer, primary_key=True),
    Column("at", Double, nullable=False),
    Column("events", Text, nullable=False),
)

outbox = Table(
    "outbox",
    metadata,
    _game_key(),
    Column("number", Integer, primary_key=True),
    Column("nonce", Text, nullable=False),
    Column("queued_at", Double, nullable=False),
    # A long notice takes several messages.
    Column("messages_sent", Integer, nullable=False, server_default="0"),
    Column("notice", Text, nullable=False),
)

# Every sent message that can still change. A thread's name has the `message_id` 0.
messages = Table(
    "messages",
    metadata,
    _game_key(),
    Column("message_id", BigInteger, primary_key=True),
    Column("channel_id", BigInteger, nullable=False),
    # Its `Contents`, and the fingerprint of its text and buttons: empty if that is not known.
    Column("contents", Text, nullable=False),
    Column("fingerprint", Text, nullable=False),
    # What can outdate it: a `Watch`, and laughs at the posts that are listed as ",3,-1,".
    Column("watches", Integer, nullable=False),
    Column("counts", Text, nullable=False),
    # From when it is to be rendered again.
    Column("stale_at", Double),
    Index("ix_messages_message_id", "message_id"),
    Index("ix_messages_channel_id", "channel_id"),
    _index_when_set("ix_messages_stale_at", "stale_at"),
)

# What people wrote: answers, rehearsals, comments and secret cards. A withdrawal deletes the row.
posts = Table(
    "posts",
    metadata,
    _game_key(),
    Column("number", Integer, primary_key=True),
    Column("author", Integer, nullable=False),
    Column("text", Text, nullable=False),
    # Where it was first posted: by the bot, or by a performer who then tapped Done.
    Column("channel_id", BigInteger),
    Column("message_id", BigInteger),
    # A picture is kept only until a message in the server holds it.
    Column("filename", Text),
    Column("picture", LargeBinary),
    Column("description", Text, nullable=False, server_default=text("''")),
    Column("secret", Boolean, nullable=False, server_default=false()),
    # It could not be posted, and only its author sees it.
    Column("returned", Boolean, nullable=False, server_default=false()),
    # The message that first showed it has been deleted, and nobody is shown it any more.
    Column("hidden", Boolean, nullable=False, server_default=false()),
    # Some digest has shown it.
    Column("digested", Boolean, nullable=False, server_default=false()),
    # Once its game has moved: the channel whose readers could read it. Its own thread may be gone.
    Column("readers_of", BigInteger),
    _index_when_set("ix_posts_message_id", "message_id"),
)

# `author` is the post's.
laughs = Table(
    "laughs",
    metadata,
    Column("game_id", BigInteger, primary_key=True),
    Column("post", Integer, primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
    Column("author", Integer, nullable=False),
    ForeignKeyConstraint(["game_id", "post"], ["posts.game_id", "posts.number"], ondelete="CASCADE"),
)

# Who gets a game's digest: its players, those who follow it, and under the `user_id` 0 the channel above it.
subscriptions = Table(
    "subscriptions",
    metadata,
    _game_key(),
    Column("user_id", BigInteger, primary_key=True, index=True),
    Column("followed_at", Double),
    # What the next DM is: a follower's "first", their news of a "rematch", or an ordinary "day"'s.
    Column("news", Text, nullable=False, server_default="day"),
    # Empty once they have been told of the end.
    Column("due_at", Double),
    Column("last_message", BigInteger, nullable=False, server_default="0"),
    Column("last_activity", Integer, nullable=False, server_default="0"),
    Column("tries", Integer, nullable=False, server_default="0"),
    _index_when_set("ix_subscriptions_due_at", "due_at"),
)

decks = Table(
    "decks",
    metadata,
    _server_key(primary_key=True),
    Column("name", Text, primary_key=True),
    Column("activities", Integer, nullable=False),
    Column("grades", Integer, nullable=False),
    Column("cards", Text, nullable=False),
    # Whether every member may add to it.
    Column("open", Boolean),
)

# The only place that says who wrote a card, so that they can be forgotten. `card` is its `card_key`.
card_authors = Table(
    "card_authors",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("deck", Text, primary_key=True),
    Column("card", Text, primary_key=True),
    Column("user_id", BigInteger, nullable=False, index=True),
    ForeignKeyConstraint(["guild_id", "deck"], ["decks.guild_id", "decks.name"], ondelete="CASCADE"),
)

# Imports that wait for their confirmation.
deck_drafts = Table(
    "deck_drafts",
    metadata,
    Column("token", Text, primary_key=True),
    _server_key(nullable=False),
    Column("name", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("cards", Text, nullable=False),
)

# `seen_at` is when the game that showed the card was created, so that one game's cards shuffle together.
seen_cards = Table(
    "seen_cards",
    metadata,
    _server_key(primary_key=True),
    Column("fingerprint", Text, primary_key=True),
    Column("seen_at", Double, nullable=False),
)

# One row: when the bot was last known to be up.
heartbeat = Table("heartbeat", metadata, _id("id"), Column("at", Double, nullable=False))

# When each channel last got a digest, and which game may try again: 0 once that digest is recorded.
channel_digests = Table(
    "channel_digests",
    metadata,
    _id("channel_id"),
    _server_key(nullable=False, index=True),
    Column("game_id", BigInteger, nullable=False),
    Column("sent_at", Double, nullable=False),
)

# What each game adds for each person in each month: see `bot.reports.tally`. It can be worked out anew.
scores = Table(
    "scores",
    metadata,
    _game_key(),
    _id("user_id"),
    Column("month", Integer, primary_key=True, autoincrement=False),
    # Copied from the participant and the game, so that a sum needs no other table.
    Column("name", Text, nullable=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("series", BigInteger, nullable=False),
    Column("number", Integer, nullable=False),
    *(Column(name, Integer, nullable=False) for name in COUNTS),
    Index("ix_scores_person", "user_id", "guild_id", "number"),
    Index("ix_scores_month", "guild_id", "month", "user_id", "laughs", "fair_wins"),
    Index("ix_scores_series", "series", "user_id", "laughs", "fair_wins"),
    Index("ix_scores_latest", "series", "number"),
)
