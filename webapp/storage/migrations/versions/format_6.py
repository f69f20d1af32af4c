"""Format 6: groups take a run, and teachers have lessons of their own.

Each earlier run becomes one group, for everyone, with its id.
"""

import json
from collections import Counter
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"

MOVED_TO_GROUPS = ("self_paced", "due_at", "step", "furthest")


def _belongs_to(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")


def upgrade() -> None:
    _add_tables()
    connection, tables = op.get_bind(), sa.MetaData()
    tables.reflect(connection)
    _make_groups(connection, tables.tables)
    op.execute("UPDATE lesson_work SET group_id = run_id")
    if connection.dialect.name == "postgresql":
        sequence = "pg_get_serial_sequence('lesson_groups', 'id')"
        op.execute(f"SELECT setval({sequence}, MAX(id)) FROM lesson_groups")
    for name in MOVED_TO_GROUPS:
        op.execute(f"ALTER TABLE lesson_runs DROP COLUMN {name}")


def _add_tables() -> None:
    op.add_column("classes", sa.Column("revision", sa.Integer, nullable=False, server_default="0"))
    op.add_column("lesson_runs", sa.Column("number", sa.Integer))
    op.add_column("lesson_runs", sa.Column("title", sa.Text, nullable=False, server_default=""))
    op.add_column(
        "lesson_work", sa.Column("group_id", sa.Integer, nullable=False, server_default="0")
    )
    op.create_table(
        "lesson_groups",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("run_id", sa.Integer, _belongs_to("lesson_runs"), nullable=False, index=True),
        sa.Column("class_id", sa.Integer, _belongs_to("classes"), nullable=False),
        sa.Column("for_everyone", sa.Boolean, nullable=False),
        sa.Column("self_paced", sa.Boolean, nullable=False),
        sa.Column("started_at", sa.Double, nullable=False),
        sa.Column("is_open", sa.Boolean, nullable=False),
        sa.Column("due_at", sa.Double),
        sa.Column("makes_up", sa.Integer),
        sa.Column("pooled", sa.Boolean, nullable=False),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("return_to", sa.Integer),
        sa.Column("given", sa.JSON, nullable=False),
        sa.Column("used", sa.JSON, nullable=False),
        sa.Column("marked", sa.JSON, nullable=False),
        sa.Column("ticks", sa.JSON, nullable=False),
        sa.Column("opened_at", sa.Double, nullable=False),
        sa.Column("earlier_seconds", sa.Double, nullable=False),
        sa.Column("current", sa.Text, nullable=False),
        sa.Index("ix_lesson_groups_open", "class_id", "is_open"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "lesson_sections",
        sa.Column("group_id", sa.Integer, _belongs_to("lesson_groups"), primary_key=True),
        sa.Column("section", sa.Text, primary_key=True),
    )
    op.create_table(
        "lesson_members",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("group_id", sa.Integer, _belongs_to("lesson_groups"), nullable=False),
        sa.Column("line_id", sa.Integer, _belongs_to("roster_lines"), index=True),
        sa.Column("seat_id", sa.Integer, _belongs_to("seats"), index=True),
        sa.Column("due_at", sa.Double),
        sa.Column("was_set", sa.Boolean, nullable=False),
        sa.Column("on_paper", sa.Boolean, nullable=False),
        sa.Column("excused", sa.Boolean, nullable=False),
        sa.UniqueConstraint("group_id", "line_id"),
        sa.UniqueConstraint("group_id", "seat_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "own_lessons",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column(
            "teacher_id", sa.Integer, sa.ForeignKey("teachers.id", ondelete="SET NULL"), index=True
        ),
        sa.Column("file", sa.Text, nullable=False),
        sa.Column("content", sa.Text, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
        sa.Column("minutes", sa.Integer, nullable=False),
    )


def _make_groups(connection: sa.Connection, tables: Any) -> None:
    runs, classes = tables["lesson_runs"], tables["classes"]
    by_id = {row.id: row for row in connection.execute(classes.select())}
    points = {
        row.run_id: row.points for row in connection.execute(tables["lesson_points"].select())
    }
    numbers: Counter[int] = Counter()
    for run in connection.execute(runs.select().order_by(runs.c.id)).all():
        classroom = by_id[run.class_id]
        numbers[run.class_id] += 1
        named = {"number": numbers[run.class_id], "title": json.loads(run.content)["title"]}
        connection.execute(runs.update().where(runs.c.id == run.id).values(named))

        group = _group(run, classroom)
        connection.execute(tables["lesson_groups"].insert().values(group))
        if group["is_open"]:
            live = sa.null() if run.self_paced else json.loads(group["current"])
            connection.execute(
                classes.update().where(classes.c.id == run.class_id).values(lesson=live)
            )
        excused = points.get(run.id, {}).get("excused_sections", [])
        if members := _members(connection, tables, run, excused):
            connection.execute(tables["lesson_members"].insert(), members)


def _group(run: Any, classroom: Any) -> dict[str, Any]:
    is_open = bool(classroom.lesson) and classroom.lesson["run"] == run.id
    reached = run.steps if run.self_paced else run.steps[: run.furthest]
    keys = [rules["key"] for rules in reached if rules["kind"] != "show"]
    # Every step that was reached used to count. Ticking them keeps the scores that were given.
    has_scores = not run.self_paced and (not is_open or classroom.settings["ended"])
    shared = {
        "step": run.step,
        "self_paced": run.self_paced,
        "due_at": run.due_at,
        "given": list(range(1, len(reached) + 1)),
        "for_everyone": True,
        "pooled": run.self_paced,
    }
    current = shared | {
        "group": run.id,
        "run": run.id,
        "lesson": run.lesson,
        "length": len(run.steps),
        "rules": run.steps if run.self_paced else [run.steps[run.step - 1]],
    }
    return shared | {
        "id": run.id,
        "run_id": run.id,
        "class_id": run.class_id,
        "started_at": run.started_at,
        "is_open": is_open,
        "used": keys,
        "marked": keys,
        "ticks": dict.fromkeys(keys, True) if has_scores else {},
        "opened_at": run.started_at,
        "earlier_seconds": 0,
        "current": json.dumps(current),
    }


def _members(
    connection: sa.Connection, tables: Any, run: Any, excused: list[str]
) -> list[dict[str, Any]]:
    """List the class's students, all of whom had a score in every run."""
    lines, seats = tables["roster_lines"], tables["seats"]
    listed = connection.execute(lines.select().where(lines.c.class_id == run.class_id)).all()
    on_a_line = {line.seat_id for line in listed}
    on_a_line.update(connection.scalars(sa.select(tables["extra_seats"].c.seat_id)))
    seat_ids = connection.scalars(sa.select(seats.c.id).where(seats.c.class_id == run.class_id))
    plain = {
        "group_id": run.id,
        "line_id": None,
        "seat_id": None,
        "was_set": True,
        "on_paper": False,
    }
    return [
        *(plain | {"line_id": line.id, "excused": line.section in excused} for line in listed),
        *(
            plain | {"seat_id": each, "excused": False}
            for each in seat_ids
            if each not in on_a_line
        ),
    ]
