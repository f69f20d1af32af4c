"""Format 5: each run holds its lesson, so that no later edit can change it."""

import json
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"

# The lessons of release 2, in the form that a run stores. This file must never be edited.
RELEASE_2_LESSONS = Path(__file__).parents[1] / "release_2_lessons.json"


def upgrade() -> None:
    op.add_column("lesson_runs", sa.Column("content", sa.Text, nullable=False, server_default=""))
    connection = op.get_bind()
    runs = sa.Table("lesson_runs", sa.MetaData(), autoload_with=connection)
    lessons = json.loads(RELEASE_2_LESSONS.read_text(encoding="utf-8"))
    stored = connection.execute(sa.select(runs.c.id, runs.c.lesson, runs.c.steps)).all()
    for run_id, lesson_id, steps in stored:
        lesson = lessons.get(lesson_id, {"title": lesson_id, "steps": []})
        by_key = {step["key"]: step for step in lesson["steps"]}
        if list(by_key) != [rules["key"] for rules in steps]:
            lesson = lesson | {"steps": list(map(_bare_step, steps))}
        content = json.dumps(lesson)
        connection.execute(runs.update().where(runs.c.id == run_id).values(content=content))


def _bare_step(rules: dict[str, Any]) -> dict[str, Any]:
    """Make a step of a lesson that someone wrote in Python, whose words were never stored."""
    key = rules["key"]
    if rules["kind"] == "play":
        return {"key": key, "play": rules["game"], "games": rules["target"], "task": key}
    return {"key": key, rules["kind"]: key}
