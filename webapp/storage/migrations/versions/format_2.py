"""Format 2: links to a seat that work once, cleared seats, and practice."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column("seats", sa.Column("links_used", sa.Integer, nullable=False, server_default="0"))
    op.add_column("classes", sa.Column("cleared", sa.Integer, nullable=False, server_default="0"))
    seat = sa.ForeignKey("seats.id", ondelete="CASCADE")
    op.create_table(
        "practice",
        sa.Column("seat_id", sa.Integer, seat, primary_key=True, autoincrement=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("progress", sa.JSON, nullable=False),
    )
