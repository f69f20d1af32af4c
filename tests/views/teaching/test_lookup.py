"""A teacher's request reads its class once, and again only to write it or to finish a download."""

import pytest
import sqlalchemy as sa

from tests.rosters.steps import import_roster, sit
from webapp.storage import classes, teacher_accounts

PAGES = (
    *("", "/settings", "/projector", "/teachers", "/seats/1", "/unused-seats", "/gradebook"),
    *("/roster", "/roster/1", "/roster/cards", "/roster/match", "/roster/clear", "/roster/import"),
)


@pytest.fixture
def class_reads(database):
    """The queries that look for a class by its code."""
    reads = []

    def note(_connection, _cursor, statement, *_):
        if "WHERE classes.code =" in statement:
            reads.append(statement)

    sa.event.listen(database.engine, "before_cursor_execute", note)
    yield reads
    sa.event.remove(database.engine, "before_cursor_execute", note)


@pytest.mark.parametrize("in_lesson", [False, True])
def test_a_page_reads_its_class_once(teacher, class_reads, in_lesson):
    sit(import_roster(teacher, "Al Ng"), "Al Ng")
    if in_lesson:
        teacher.at().press("Start lesson", lesson="craps")
    counts = {}
    for page in PAGES:
        class_reads.clear()
        assert teacher.at(page).status == 200
        counts[page] = len(class_reads)
    assert counts == dict.fromkeys(PAGES, 1)


def after_the_guard_reads(monkeypatch, database, change):
    """Have another screen change the class between the next request's guard and its view."""
    access = teacher_accounts.access

    def overtaken(connection, me, classroom):
        monkeypatch.setattr(teacher_accounts, "access", access)
        with database.writing() as writing:
            change(writing, classroom)
        return access(connection, me, classroom)

    monkeypatch.setattr(teacher_accounts, "access", overtaken)


def test_a_write_keeps_what_another_screen_changed_meanwhile(teacher, database, monkeypatch):
    def pause(connection, classroom):
        classes.save(connection, classroom.with_settings(paused=True))

    end = teacher.at("/settings").form("End class")
    after_the_guard_reads(monkeypatch, database, pause)
    teacher.send(end)
    with database.reading() as connection:
        settings = classes.find(connection, teacher.code).settings
    assert (settings.paused, settings.ended) == (True, True)


@pytest.mark.parametrize("download", ["/students.csv", "/answers.csv", "/gradebook.csv"])
def test_a_download_notices_that_its_class_was_deleted(teacher, database, monkeypatch, download):
    address = f"/teach/{teacher.code}{download}"
    assert teacher.client.get(address, buffered=True).status_code == 200
    after_the_guard_reads(monkeypatch, database, classes.delete)
    assert teacher.client.get(address, buffered=True).status_code == 404
