"""Format 1: seats, their history, and classes."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def _required(name: str, kind: Any, *more: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, *more, nullable=False, **options)


def _key(name: str, kind: Any, *more: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, *more, primary_key=True, autoincrement=False)


def _of(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")


def upgrade() -> None:
    op.create_table("keys", _key("name", sa.Text), _required("value", sa.Text))
    op.create_table(
        "teacher_sessions", _key("digest", sa.Text), _required("signed_in_at", sa.Double)
    )
    op.create_table("class_codes", _key("code", sa.Text))
    op.create_table(
        "classes",
        sa.Column("id", sa.Integer, primary_key=True),
        _required("code", sa.Text, unique=True),
        _required("title", sa.Text),
        _required("created_at", sa.Double),
        _required("round", sa.Integer),
        _required("seats", sa.Integer),
        _required("settings", sa.JSON),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "seats",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("class_id", sa.Integer, _of("classes")),
        sa.Column("number", sa.Integer),
        _required("name", sa.Text),
        _required("recovery_code", sa.Text, unique=True),
        _required("removed", sa.Boolean),
        _required("version", sa.Integer),
        _required("active_at", sa.Double),
        _required("balance", sa.BigInteger),
        _required("decisions", sa.Integer),
        _required("cost_per_decision", sa.Double),
        _required("state", sa.JSON),
        sa.UniqueConstraint("class_id", "number"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "browsers",
        _key("browser", sa.Text),
        _key("place", sa.Integer),
        _required("seat_id", sa.Integer, _of("seats"), index=True),
        _required("active", sa.Boolean),
    )
    op.create_table(
        "history",
        _key("seat_id", sa.Integer, _of("seats")),
        _key("version", sa.Integer),
        _required("at", sa.Double),
        sa.Column("round", sa.Integer),
        _required("move", sa.Text),
        _required("choices", sa.JSON),
        _required("throws", sa.JSON),
        _required("balance", sa.BigInteger),
        sa.Column("kind", sa.Text),
        sa.Column("result", sa.Text),
        sa.Column("record", sa.JSON),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "class_totals",
        _key("class_id", sa.Integer, _of("classes")),
        _key("name", sa.Text),
        _required("total", sa.BigInteger),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "class_wins",
        _key("class_id", sa.Integer, _of("classes")),
        _key("games", sa.BigInteger),
        _required("wins", sa.BigInteger),
        sqlite_with_rowid=False,
    )
