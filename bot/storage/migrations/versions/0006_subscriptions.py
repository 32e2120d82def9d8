"""Who gets a game's daily invitation. Until now a game's own state knew that of its players."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    subscriptions = op.create_table(
        "subscriptions",
        sa.Column(
            "game_id", sa.BigInteger(), sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("user_id", sa.BigInteger(), primary_key=True),
        sa.Column("followed_at", sa.Double()),
        sa.Column("news", sa.Text(), nullable=False, server_default="day"),
        sa.Column("due_at", sa.Double()),
        sa.Column("last_message", sa.BigInteger(), nullable=False, server_default="0"),
        sa.Column("last_activity", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("tries", sa.Integer(), nullable=False, server_default="0"),
    )
    op.create_index("ix_subscriptions_user_id", "subscriptions", ["user_id"])
    when = sa.text("due_at IS NOT NULL")
    op.create_index(
        "ix_subscriptions_due_at", "subscriptions", ["due_at"], sqlite_where=when, postgresql_where=when
    )

    connection = op.get_bind()
    connection.execute(
        sa.text("DELETE FROM outbox WHERE notice LIKE :digest"), {"digest": '%"kind":"digest"%'}
    )
    people = connection.execute(
        sa.text(
            "SELECT games.id, state, participants.number, user_id,"
            " coalesce(changed_at, created_at) AS changed_at,"
            " (SELECT max(message_id) FROM posts WHERE posts.game_id = games.id) AS last_message"
            " FROM games JOIN participants ON participants.game_id = games.id"
            " WHERE open AND user_id IS NOT NULL"
        )
    )
    rows = [
        {
            "game_id": row.id,
            "user_id": row.user_id,
            "due_at": row.changed_at + 86400,
            "last_message": row.last_message or 0,
        }
        for row in people
        if row.number in _players(row.state)
    ]
    if rows:
        connection.execute(sa.insert(subscriptions), rows)


def _players(stored: str) -> list[int]:
    """Who has a seat in a game that has begun. A state that cannot be read must not hold up the others."""
    try:
        [state] = json.loads(stored[stored.index("[") :])
        return [seat["holder"] for seat in state["seats"]] if state["game"] else []
    except (ValueError, LookupError, TypeError):
        return []
