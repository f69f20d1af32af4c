import csv
import io
from itertools import count

import pytest

from tests.views.lessons.conftest import go_to_step
from tests.visitor import words
from webapp.storage import classes, seats
from webapp.storage.schema import line_sections, roster_lines

CARDS = count()


def add_line(teacher, name, school_id=None, section="", seat=None, **identifiers):
    """Put a made-up student on the roster, perhaps matched to the seat with this number."""
    with teacher.app.extensions["dicehall"].database.writing() as connection:
        line = roster_lines.insert().values(
            class_id=classes.find(connection, teacher.code).id,
            name=name,
            school_id=school_id,
            identifiers=identifiers,
            card_code=f"CARD{next(CARDS)}",
        )
        line_id = connection.scalar(line.returning(roster_lines.c.id))
        if section:
            connection.execute(line_sections.insert().values(line_id=line_id, section=section))
    match(teacher, line_id, seat)
    return line_id


def match(teacher, line_id, number):
    with teacher.app.extensions["dicehall"].database.writing() as connection:
        seat = number and seats.by_number(
            connection, classes.find(connection, teacher.code), number
        )
        line = roster_lines.update().where(roster_lines.c.id == line_id)
        connection.execute(line.values(seat_id=seat and seat.id))


def table(teacher, **query):
    """Each student's cells by their name: the latest lesson first, and the total last."""
    rows = teacher.at("/gradebook", **query).page.select("tbody tr")
    return {row.th.a.text: [words(cell) for cell in row("td")] for row in rows}


def score_page(teacher, name):
    """Of the latest lesson."""
    (row,) = [row for row in teacher.at("/gradebook").page.select("tbody tr") if row.a.text == name]
    return teacher.open(row.td.a["href"])


def download(teacher, path, **query):
    response = teacher.client.get(f"/teach/{teacher.code}{path}", query_string=query, buffered=True)
    assert response.status_code == 200
    return response.data


def lines_of(teacher, path, **query):
    return list(csv.reader(io.StringIO(download(teacher, path, **query).decode("utf-8-sig"))))


def answer(student, text):
    assert not student.open("/lesson").press("Send", answer=text).alert


def teach_two_questions(teacher, both=(), first=()):
    """The first two questions of "Can a system win?", neither of which has a right answer."""
    teacher.at().press("Start lesson", lesson="systems")
    go_to_step(teacher, "belief", "systems")
    for student in (*both, *first):
        answer(student, "win")
    go_to_step(teacher, "system", "systems")
    for student in both:
        answer(student, "flat")
    teacher.at().press("End lesson")


@pytest.fixture
def taught(teacher):
    """Ann (seat 1) did all of a lesson, Bo (2) half of it, and Cy (3) none."""
    ann, bo, _ = (teacher.student(name) for name in ("Ann", "Bo", "Cy"))
    teach_two_questions(teacher, both=[ann], first=[bo])
    return teacher
