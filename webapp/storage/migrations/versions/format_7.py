"""Format 7: who came into a seat with a card."""

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"


def upgrade() -> None:
    seat = sa.ForeignKey("seats.id", ondelete="CASCADE")
    op.create_table(
        "card_uses",
        sa.Column("seat_id", sa.Integer, seat, primary_key=True, autoincrement=False),
        sa.Column("browser", sa.Text, primary_key=True),
    )
