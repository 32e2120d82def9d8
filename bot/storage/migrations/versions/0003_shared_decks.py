"""Decks that members write, who wrote each card, and a server's usual game."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for name in ("deck", "board", "pace"):
        op.add_column("servers", sa.Column(name, sa.Text()))
    op.add_column("servers", sa.Column("variant", sa.Integer()))
    op.add_column("decks", sa.Column("open", sa.Boolean()))
    op.create_table(
        "card_authors",
        sa.Column("guild_id", sa.BigInteger(), primary_key=True),
        sa.Column("deck", sa.Text(), primary_key=True),
        sa.Column("card", sa.Text(), primary_key=True),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["guild_id", "deck"], ["decks.guild_id", "decks.name"], ondelete="CASCADE"),
    )
    op.create_index("ix_card_authors_user_id", "card_authors", ["user_id"])
