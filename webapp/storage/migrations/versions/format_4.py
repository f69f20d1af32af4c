"""Format 4: teachers, rosters and the gradebook."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def _belongs_to(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "teachers",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False, unique=True),
        sa.Column("key_digest", sa.Text, nullable=False, unique=True),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "class_teachers",
        sa.Column("class_id", sa.Integer, _belongs_to("classes"), primary_key=True),
        sa.Column("teacher_id", sa.Integer, _belongs_to("teachers"), primary_key=True, index=True),
        sa.Column("owns", sa.Boolean, nullable=False),
    )
    op.create_table(
        "roster_lines",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("class_id", sa.Integer, _belongs_to("classes"), nullable=False, index=True),
        sa.Column(
            "seat_id", sa.Integer, sa.ForeignKey("seats.id", ondelete="SET NULL"), unique=True
        ),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("school_id", sa.Text),
        sa.Column("section", sa.Text, nullable=False),
        sa.Column("identifiers", sa.JSON, nullable=False),
        sa.Column("card_code", sa.Text, nullable=False, unique=True),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "extra_seats",
        sa.Column(
            "seat_id", sa.Integer, _belongs_to("seats"), primary_key=True, autoincrement=False
        ),
        sa.Column("line_id", sa.Integer, _belongs_to("roster_lines"), nullable=False, index=True),
    )
    op.create_table(
        "lesson_points",
        sa.Column(
            "run_id", sa.Integer, _belongs_to("lesson_runs"), primary_key=True, autoincrement=False
        ),
        sa.Column("points", sa.JSON, nullable=False),
    )
    op.create_table(
        "score_overrides",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("run_id", sa.Integer, _belongs_to("lesson_runs"), nullable=False),
        sa.Column("line_id", sa.Integer, _belongs_to("roster_lines"), index=True),
        sa.Column("seat_id", sa.Integer, _belongs_to("seats"), index=True),
        sa.Column("hundredths", sa.Integer, nullable=False),
        sa.UniqueConstraint("run_id", "line_id"),
        sa.UniqueConstraint("run_id", "seat_id"),
        sqlite_autoincrement=True,
    )
