"""Series and their scores, hidden words, the channels' digests, and when the bot was last up."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_BY_GRADE = [f"{side}_{grade}" for side in ("received", "given") for grade in range(7)]


def upgrade() -> None:
    for flag in ("hidden", "digested"):
        op.add_column("posts", sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("posts", sa.Column("readers_of", sa.BigInteger()))
    op.create_index("ix_messages_channel_id", "messages", ["channel_id"])
    _add_heartbeat()
    _add_series()
    _add_scores()
    _add_channel_digests()


def _add_heartbeat() -> None:
    op.create_table(
        "heartbeat",
        sa.Column("id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("at", sa.Double(), nullable=False),
    )
    op.execute(
        "INSERT INTO heartbeat SELECT 1, changed_at FROM games WHERE changed_at IS NOT NULL"
        " ORDER BY changed_at DESC LIMIT 1"
    )
    # A game with no limit had nothing due after its last reminder, and is now looked at every day.
    op.execute("UPDATE games SET due_at = coalesce(changed_at, created_at) WHERE open AND due_at IS NULL")


def _add_series() -> None:
    op.add_column("games", sa.Column("series", sa.BigInteger()))
    op.execute("UPDATE games SET series = id")
    connection, first = op.get_bind(), dict[int, int]()
    rematches = sa.text("SELECT id, rematch_of FROM games WHERE rematch_of > 0 ORDER BY number")
    for game_id, earlier in connection.execute(rematches).all():
        first[game_id] = first.get(earlier, earlier)
        joined = {"id": game_id, "series": first[game_id]}
        connection.execute(sa.text("UPDATE games SET series = :series WHERE id = :id"), joined)
    op.create_index("ix_games_series", "games", ["series", "number"])


def _add_scores() -> None:
    op.add_column("games", sa.Column("counted", sa.Integer(), nullable=False, server_default="-1"))
    when = sa.text("counted != changes")
    op.create_index("ix_games_uncounted", "games", ["guild_id"], sqlite_where=when, postgresql_where=when)
    op.create_table(
        "scores",
        sa.Column(
            "game_id", sa.BigInteger(), sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("user_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("month", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text(), nullable=False),
        *(sa.Column(name, sa.BigInteger(), nullable=False) for name in ("guild_id", "series")),
        *(
            sa.Column(name, sa.Integer(), nullable=False)
            for name in ("number", "games", "wins", "fair_wins", "answers", "laughs", *_BY_GRADE)
        ),
    )
    op.create_index("ix_scores_person", "scores", ["user_id", "guild_id", "number"])
    op.create_index("ix_scores_month", "scores", ["guild_id", "month", "user_id", "laughs", "fair_wins"])
    op.create_index("ix_scores_series", "scores", ["series", "user_id", "laughs", "fair_wins"])
    op.create_index("ix_scores_latest", "scores", ["series", "number"])


def _add_channel_digests() -> None:
    server = sa.ForeignKey("servers.guild_id", ondelete="CASCADE")
    op.create_table(
        "channel_digests",
        sa.Column("channel_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger(), server, nullable=False, index=True),
        sa.Column("game_id", sa.BigInteger(), nullable=False),
        sa.Column("sent_at", sa.Double(), nullable=False),
    )
    op.execute(
        "INSERT INTO subscriptions (game_id, user_id, due_at)"
        " SELECT id, 0, coalesce(changed_at, created_at) + 86400 FROM games WHERE open"
    )
    # One refused DM used to end a person's digests for good.
    op.execute(
        "UPDATE subscriptions SET due_at = 1 WHERE due_at IS NULL"
        " AND game_id IN (SELECT id FROM games WHERE open)"
    )
