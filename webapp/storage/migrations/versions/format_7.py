"""Format 7: several sections, surnames, students who have left, and who came in with a card."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"


def _belongs_to(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")


def upgrade() -> None:
    _add_tables()
    connection, tables = op.get_bind(), sa.MetaData()
    tables.reflect(connection)
    spellings = _move_sections(connection, tables.tables)
    _take_surnames_from_canvas(connection, tables.tables["roster_lines"])
    _keep_points(connection, tables.tables, spellings)
    op.execute("ALTER TABLE roster_lines DROP COLUMN section")


def _add_tables() -> None:
    op.create_table(
        "card_uses",
        sa.Column(
            "seat_id", sa.Integer, _belongs_to("seats"), primary_key=True, autoincrement=False
        ),
        sa.Column("browser", sa.Text, primary_key=True),
    )
    op.create_table(
        "line_sections",
        sa.Column("line_id", sa.Integer, _belongs_to("roster_lines"), primary_key=True),
        sa.Column("section", sa.Text, primary_key=True),
    )
    op.add_column("roster_lines", sa.Column("surname", sa.Text, nullable=False, server_default=""))
    op.add_column(
        "roster_lines", sa.Column("has_left", sa.Boolean, nullable=False, server_default=sa.false())
    )


def _move_sections(connection: sa.Connection, tables: Any) -> dict[tuple[int, str], str]:
    """Give each line its section, in the class's first spelling of it, and return those."""
    lines, spellings, rows = tables["roster_lines"], dict[tuple[int, str], str](), []
    for line in connection.execute(
        lines.select().where(lines.c.section != "").order_by(lines.c.id)
    ):
        section = spellings.setdefault((line.class_id, line.section.casefold()), line.section)
        rows.append({"line_id": line.id, "section": section})
    if rows:
        connection.execute(tables["line_sections"].insert(), rows)
    return spellings


def _take_surnames_from_canvas(connection: sa.Connection, lines: sa.Table) -> None:
    rows = []
    for line in connection.execute(lines.select()):
        surname, comma, _ = line.identifiers.get("canvas_name", "").partition(",")
        if comma and surname in line.name:
            rows.append({"line": line.id, "surname": surname})
    if rows:
        connection.execute(lines.update().where(lines.c.id == sa.bindparam("line")), rows)


def _keep_points(
    connection: sa.Connection, tables: Any, spellings: dict[tuple[int, str], str]
) -> None:
    """Respell the excused sections, and keep what each run that has ended was out of.

    Points for right answers used to be on offer only once a marked question had come up.
    """
    points, runs, groups = (tables[f"lesson_{name}"] for name in ("points", "runs", "groups"))
    query = sa.select(points, runs.c.class_id, runs.c.content).select_from(points.join(runs))
    for run_id, worth, class_id, content in connection.execute(query).all():
        names = worth.get("excused_sections", [])
        worth["excused_sections"] = sorted(
            {spellings.get((class_id, it.casefold()), it) for it in names}
        )
        marked = {step["key"] for step in json.loads(content)["steps"] if "right" in step}
        own = connection.execute(groups.select().where(groups.c.run_id == run_id)).all()
        if not marked or all(not it.is_open and marked.isdisjoint(it.marked) for it in own):
            worth["right_answers"] = 0
        connection.execute(points.update().where(points.c.run_id == run_id).values(points=worth))
