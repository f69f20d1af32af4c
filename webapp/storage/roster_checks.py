"""What must hold of a class's roster, teachers and scores, beyond what the schema enforces."""

from collections import Counter
from collections.abc import Iterator

import sqlalchemy as sa

from webapp.storage import gradebook_edits, roster_lines, seats
from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.keys import CODE_CHARACTERS
from webapp.storage.roster_lines import CARD_CODE_LENGTH, Identifier
from webapp.storage.schema import class_teachers, lesson_runs, score_overrides


def problems(connection: Connection, classroom: Classroom) -> Iterator[str]:
    """Describe each problem. Lines go by id, so that a report holds no student's name."""
    lines = roster_lines.every(connection, classroom)
    seat_ids = set(seats.ids(connection, classroom))
    seats_of = roster_lines.seat_ids(connection, classroom)
    claims = Counter(seat_id for each in seats_of.values() for seat_id in each)
    uses = Counter(line.school_id for line in lines)
    for line in lines:
        if not seat_ids.issuperset(seats_of.get(line.id, ())):
            yield f"roster line {line.id} has a seat that is not in the class"
        if any(claims[seat_id] > 1 for seat_id in seats_of.get(line.id, ())):
            yield f"roster line {line.id} shares a seat with another"
        if line.school_id and uses[line.school_id] > 1:
            yield f"roster line {line.id} shares its ID with another"
        if len(line.card_code) != CARD_CODE_LENGTH or set(line.card_code) - set(CODE_CHARACTERS):
            yield f"roster line {line.id} has a card that could not be used"
        if not line.name or not set(line.identifiers.keys()) <= set(Identifier):
            yield f"roster line {line.id} has no name, or an unknown identifier"

    owners = sa.select(sa.func.count()).where(
        class_teachers.c.class_id == classroom.id, class_teachers.c.owns
    )
    if connection.execute(owners).scalar_one() > 1:
        yield "it belongs to more than one teacher"

    for run_id, points in gradebook_edits.points(connection, classroom).items():
        amounts = (points.taking_part, points.right_answers)
        if not all(isinstance(each, int) and each >= 0 for each in amounts):
            yield f"run {run_id} is worth an impossible number of points"
    students = {(line.id, None) for line in lines} | {(None, seat_id) for seat_id in seat_ids}
    scores = score_overrides.select().join(lesson_runs)
    for score in connection.execute(scores.where(lesson_runs.c.class_id == classroom.id)):
        if (
            score.line_id,
            score.seat_id,
        ) not in students or score.hundredths < gradebook_edits.EXCUSED:
            yield f"overridden score {score.id} is negative, or for nobody in the class"
