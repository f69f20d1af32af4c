import pytest

from webapp.lessons import pacing
from webapp.lessons.catalog import LESSONS
from webapp.storage import classes


def number_of(key, lesson="craps"):
    return [step.key for step in LESSONS[lesson].steps].index(key) + 1


def go_to_step(teacher, key, lesson="craps"):
    """Take the class straight to this step, and show it on the projector."""
    database = teacher.app.extensions["dicehall"].database
    with database.reading() as connection:
        now = classes.find(connection, teacher.code).lesson
    assert pacing.go_to(database, teacher.code, now.group, number_of(key, lesson))
    return teacher.at("/projector")


@pytest.fixture
def started(teacher):
    return teacher.at().press("Start lesson", lesson="craps")
