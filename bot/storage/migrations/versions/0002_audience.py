"""Numbers for games, laughs, and what notifications need to know of people."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _index_when_set(table: str, column: str) -> None:
    when = sa.text(f"{column} IS NOT NULL")
    op.create_index(f"ix_{table}_{column}", table, [column], sqlite_where=when, postgresql_where=when)


def upgrade() -> None:
    op.add_column("servers", sa.Column("audience", sa.Text()))
    for name in ("moves", "digest", "language"):
        op.add_column("people", sa.Column(name, sa.Text()))
    op.add_column("people", sa.Column("zone_offered", sa.Boolean()))
    op.add_column("participants", sa.Column("laughs_heard", sa.Integer(), nullable=False, server_default="0"))

    op.add_column("games", sa.Column("number", sa.Integer()))
    op.add_column("games", sa.Column("results_channel_id", sa.BigInteger()))
    op.add_column("games", sa.Column("results_message_id", sa.BigInteger()))
    op.add_column("games", sa.Column("changed_at", sa.Double()))
    _index_when_set("games", "changed_at")
    op.create_index("ix_games_table_channel_id", "games", ["table_channel_id"])
    op.execute(
        "UPDATE games SET number = ranked.number FROM ("
        " SELECT id, row_number() OVER (PARTITION BY guild_id ORDER BY created_at, id) AS number FROM games"
        ") AS ranked WHERE ranked.id = games.id"
    )

    op.add_column("posts", sa.Column("shown_in", sa.BigInteger()))
    op.add_column("posts", sa.Column("stale_at", sa.Double()))
    op.add_column("posts", sa.Column("withdrawn", sa.Boolean()))
    _index_when_set("posts", "stale_at")
    op.create_table(
        "laughs",
        sa.Column("game_id", sa.BigInteger(), primary_key=True),
        sa.Column("post", sa.Integer(), primary_key=True),
        sa.Column("user_id", sa.BigInteger(), primary_key=True),
        sa.Column("author", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["game_id", "post"], ["posts.game_id", "posts.number"], ondelete="CASCADE"),
    )
    op.create_index("ix_laughs_user_id", "laughs", ["user_id"])

    # A notice now makes other messages, so one that was partly sent begins again rather than lose some.
    op.execute("UPDATE outbox SET messages_sent = 0")
    # Pictures that Discord refused, in games with nothing left to send.
    op.execute("UPDATE posts SET picture = NULL WHERE game_id NOT IN (SELECT game_id FROM outbox)")
