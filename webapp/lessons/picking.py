"""Picking written answers for the projector, which shows no other."""

from dataclasses import dataclass, replace
from hashlib import sha256

from webapp.engine.game import IllegalMove
from webapp.lessons.locking import locked
from webapp.lessons.questions import TextQuestion
from webapp.lessons.steps import Ask, Show, lesson_of
from webapp.storage import classes, lesson_work, seats
from webapp.storage.database import Connection, Database
from webapp.storage.lesson_groups import Group
from webapp.storage.lesson_runs import LessonRun
from webapp.storage.lesson_work import Work

MAX_PICKS = 4  # the texts that fit on a slide
MAX_LISTED = 100


@dataclass(frozen=True)
class Texts:
    """A group's written answers to one question."""

    step: Ask
    listed: list[tuple[Work, str]]  # each with its fingerprint
    left_out: int


def fingerprint(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def texts_to_pick(connection: Connection, run: LessonRun, group: Group) -> list[Texts]:
    """List the texts that a live group's step asks for or shows, or all of any other group's."""
    lesson = lesson_of(run)
    steps = [lesson.steps[number - 1] for number in sorted(group.given)]
    if group.is_live:
        here = lesson.steps[group.step - 1]
        steps = lesson.sources(here) if isinstance(here, Show) else [here]
    found = []
    for step in steps:
        if isinstance(step, Ask) and isinstance(step.question, TextQuestion):
            work = lesson_work.of_step(connection, run.id, step.key, group.id)
            # An edit keeps its place and a new text goes last, so no button moves under a finger.
            texts = sorted(work.values(), key=lambda each: each.at)
            shown = [each for at, each in enumerate(texts) if at < MAX_LISTED or each.picked]
            listed = [(each, fingerprint(str(each.answer))) for each in shown]
            found.append(Texts(step, listed, len(texts) - len(shown)))
    return found


def pick(
    database: Database, code: str, run_id: int, key: str, seat_id: int, seen: str, picked: bool
) -> None:
    """Put a text on the projector, or take it off.

    `seen` is the fingerprint of what the teacher read, so that no other words can slip in.
    """
    with locked(database, code) as held:
        held.require_open()
        connection, classroom = held
        if key not in held.run(run_id).by_key:
            raise IllegalMove("This class was asked no such question.")
        seats.lock(connection, seat_id)
        texts = lesson_work.of_step(connection, run_id, key)
        work = texts.get(seat_id)
        if not work or not work.answer or (picked and fingerprint(work.answer) != seen):
            raise IllegalMove(
                "That answer has just been changed. Read it again before you pick it."
            )
        on_show = sum(each.picked and each.group_id == work.group_id for each in texts.values())
        if picked and not work.picked and on_show >= MAX_PICKS:
            raise IllegalMove(f"The slide holds {MAX_PICKS} answers. Take one off first.")
        lesson_work.save(connection, replace(work, picked=picked))
        classes.announce(connection, classroom.id)
