"""When the bot was last up, so that no clock counts its hours off."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "heartbeat",
        sa.Column("id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("at", sa.Double(), nullable=False),
    )
    op.execute(
        "INSERT INTO heartbeat SELECT 1, max(changed_at) FROM games HAVING max(changed_at) IS NOT NULL"
    )
    # A game with no limit had nothing due after its last reminder, and is now looked at every day.
    op.execute("UPDATE games SET due_at = changed_at WHERE open AND due_at IS NULL")
