"""Format 3: lessons."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def _belongs_to(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")


def upgrade() -> None:
    op.add_column("classes", sa.Column("lesson", sa.JSON))
    op.add_column("seats", sa.Column("bookmarks", sa.JSON))
    op.create_table(
        "lesson_runs",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("class_id", sa.Integer, _belongs_to("classes"), nullable=False, index=True),
        sa.Column("lesson", sa.Text, nullable=False),
        sa.Column("started_at", sa.Double, nullable=False),
        sa.Column("self_paced", sa.Boolean, nullable=False),
        sa.Column("due_at", sa.Double),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("furthest", sa.Integer, nullable=False),
        sa.Column("steps", sa.JSON, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "lesson_work",
        sa.Column("run_id", sa.Integer, _belongs_to("lesson_runs"), primary_key=True),
        sa.Column("step", sa.Text, primary_key=True),
        sa.Column("seat_id", sa.Integer, _belongs_to("seats"), primary_key=True, index=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("done_at", sa.Double),
        sa.Column("answer", sa.Text),
        sa.Column("is_right", sa.Boolean),
        sa.Column("picked", sa.Boolean, nullable=False),
        sa.Column("counts", sa.JSON, nullable=False),
        sa.Column("extra", sa.JSON, nullable=False),
        sa.Column("stretches", sa.JSON, nullable=False),
        sqlite_with_rowid=False,
    )
