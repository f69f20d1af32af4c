import pytest

from webapp.views.lessons.catalog import LESSONS


def number_of(key, lesson="craps"):
    return [step.key for step in LESSONS[lesson].steps].index(key) + 1


def go_to_step(teacher, key, lesson="craps"):
    """Press Next or Back on the projector until this step is showing."""
    wanted = number_of(key, lesson)
    teacher.at("/projector")
    while (now := int(*teacher.values("data-step"))) != wanted:
        teacher.press("Next" if now < wanted else "Back")
    return teacher


@pytest.fixture
def started(teacher):
    return teacher.at().press("Start lesson", lesson="craps")
