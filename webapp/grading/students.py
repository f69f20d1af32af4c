"""Whose file it is, from the names that Canvas and Moodle give in a download of all submissions.

Canvas   examplebo_LATE_1042_88311_craps-1.py     name, lateness, user id, file id, file name
         anon_k3Xp9_88311_craps.py                graded anonymously
         examplebo_1042_text.html                 typed in, where no file was sent
Moodle   Bo Example_517_assignsubmission_file/craps.py    name, participant id, file name
         Bo Example_517_assignsubmission_file_craps.py    the same, downloaded without folders
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

_CANVAS = re.compile(
    r"""(?: (?P<anonymous_late>LATE_)? anon_(?P<anonymous_id>[A-Za-z0-9]{5})
          | (?P<name>.+?) (?P<late>_LATE|[_-]late)? _(?P<id>\d+) )
        _ (?: (?P<upload>\d{3,})_(?P<file_name>.+) | (?P<typed>text|link)\.html )""",
    re.VERBOSE | re.DOTALL,
)
# Older versions end a folder's name with "_". Those who are in no group have no id.
_MOODLE = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file_name>.*)", re.DOTALL
)


@dataclass(frozen=True, order=True)
class Submitter:
    """The student who sent a file, as the course site names them."""

    name: str
    id: str


@dataclass(frozen=True)
class Origin:
    """What a file's path says about who sent it, and when."""

    file_name: str  # as the student saved it
    student: Submitter | None = None
    late: bool = False
    upload: int = 0  # Canvas numbers its files in the order in which they arrive


def origin_of(path: Sequence[str]) -> Origin:
    """Read a file's origin from its path: the folders and zips that it is in, then its name."""
    for depth, part in enumerate(path, 1):
        if found := _MOODLE.fullmatch(part):
            own_name = found["file_name"] if depth == len(path) else path[-1]
            return Origin(own_name, Submitter(found["name"], found["id"] or ""))

    # From the inside, and never a folder: a teacher's might be called cs_101_2026_fall.
    for depth, part in enumerate(reversed(path)):
        is_file = depth == 0 or part.lower().endswith(".zip")
        if is_file and (found := _CANVAS.fullmatch(part)):
            own_name = path[-1] if depth else found["file_name"] or f"{found['typed']}.html"
            student = Submitter(found["name"] or "anonymous", found["id"] or found["anonymous_id"])
            late = bool(found["late"] or found["anonymous_late"])
            return Origin(own_name, student, late, int(found["upload"] or 0))

    return Origin(path[-1])


def without_resubmission_mark(file_name: str) -> str:
    """Strip the number that Canvas adds to a file sent again: craps-1.py is craps.py."""
    return re.sub(r"-\d+(?=\.\w+$)", "", file_name)
