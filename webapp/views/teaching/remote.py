"""What the class page shows during a live lesson, when it is the teacher's remote."""

from dataclasses import dataclass

from webapp.lessons import picking
from webapp.lessons.picking import Texts
from webapp.lessons.steps import LessonStep
from webapp.storage import lesson_groups
from webapp.storage.classes import Classroom
from webapp.views.shared.site import site
from webapp.views.teaching import slides
from webapp.views.teaching.slides import Sheet


@dataclass(frozen=True)
class Remote:
    sheet: Sheet
    texts: list[Texts]
    has_other_groups: bool

    @property
    def next_step(self) -> LessonStep | None:
        """The step that Next leads to. None at the end, or back to free play."""
        lesson, group, step = self.sheet.lesson, self.sheet.group, self.sheet.step
        assert group, "a remote steers a group"
        if step.is_quick and step.kind == "show":
            return lesson.steps[group.return_to - 1] if group.return_to else None
        return None if group.step == len(lesson.planned) else lesson.steps[group.step]

    @property
    def minutes_used(self) -> int:
        return int(self.sheet.group.seconds_used // 60) if self.sheet.group else 0

    @property
    def minutes_planned(self) -> int:
        """The time that the plan allows up to the end of this step."""
        group = self.sheet.group
        reached = self.sheet.lesson.planned[: group.return_to or group.step] if group else ()
        return sum(step.notes.minutes for step in reached)


def read(classroom: Classroom) -> Remote | None:
    """Return the remote of a class's live lesson, if it has one."""
    if not ((sheet := slides.live_sheet(classroom)) and sheet.group):
        return None
    with site().database.snapshot() as connection:
        texts = picking.texts_to_pick(connection, sheet.run, sheet.group)
        groups = lesson_groups.of_run(connection, sheet.run)
    return Remote(sheet, texts, has_other_groups=len(groups) > 1)
