"""Whose file it is, from the names that Canvas and Moodle give in a download of all submissions.

Canvas   examplebo_LATE_1042_88311_craps-1.py     name, lateness, user id, file id, file name
         anon_k3Xp9_88311_craps.py                graded anonymously
         examplebo_1042_text.html                 typed in, where no file was sent
Moodle   Bo Example_517_assignsubmission_file/craps.py    name, participant id, file name
         Bo Example_517_assignsubmission_file_craps.py    the same, downloaded without folders

Canvas's form is easy to meet by accident, as in hw_3_7001_craps.py, so no name is read alone.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

_CANVAS = re.compile(
    r"""(?: (?P<anonymous_late>LATE_)? anon_(?P<anonymous_id>[A-Za-z0-9]{5})
          | (?P<name>.+?) (?P<late>_LATE|[_-]late)? _(?P<id>\d{1,20}) )
        _ (?: (?P<upload>\d{3,20})_(?P<file_name>.+) | (?P<typed>text|link)\.html )""",
    re.VERBOSE | re.DOTALL,
)
_SMALLEST_LIKELY_ID = 100  # below this, a number is more likely an assignment's
_ANONYMOUS = "anonymous"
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


Parts = tuple[str, ...]  # the folders and zips that a file is in, and then its name


def origins_of(paths: Sequence[Parts], documents: Sequence[str] = ()) -> list[Origin]:
    """Read each file's origin. A stray file with a suffix in `documents` casts no doubt."""
    listings: dict[Parts, set[str]] = defaultdict(set)
    for path in paths:
        for depth, name in enumerate(path):
            is_file = depth == len(path) - 1 or name.lower().endswith(".zip")
            if is_file and (_CANVAS.fullmatch(name) or not name.lower().endswith((*documents,))):
                listings[path[:depth]].add(name)
    canvas = {place: names for place, names in listings.items() if _is_canvas_download(names)}
    return [_from_moodle(path) or _from_canvas(path, canvas) or Origin(path[-1]) for path in paths]


def _is_canvas_download(names: set[str]) -> bool:
    """Whether Canvas could have given all these names, and nobody is likely to have typed them."""
    origins = [_canvas_origin(found) for name in names if (found := _CANVAS.fullmatch(name))]
    students = {each.student for each in origins if each.student}
    uploads = [each.upload for each in origins if each.upload]
    is_possible = (
        len(origins) == len(names)
        and all(each.name == each.name.lower() for each in students)
        and len({each.id for each in students}) == len(students)
        and len(set(uploads)) == len(uploads)
        and len({(each.student, each.file_name) for each in origins}) == len(origins)
    )
    if not is_possible:
        return False
    senders = {each.name for each in students}
    if len(senders) > 1 or _ANONYMOUS in senders or any(each.late for each in origins):
        return True
    # One name throughout may be the assignment's. It passes only as one student's one program.
    own_names = {without_resubmission_mark(each.file_name) for each in origins}
    return (
        len(students) == len(own_names) == 1
        and not own_names.pop().lower().endswith(".zip")
        and _SMALLEST_LIKELY_ID <= int(students.pop().id) < min(uploads, default=0)
    )


def _canvas_origin(found: re.Match[str]) -> Origin:
    student = Submitter(found["name"] or _ANONYMOUS, found["id"] or found["anonymous_id"])
    late = bool(found["late"] or found["anonymous_late"])
    own_name = found["file_name"] or f"{found['typed']}.html"
    return Origin(own_name, student, late, int(found["upload"] or 0))


def _from_canvas(path: Parts, downloads: dict[Parts, set[str]]) -> Origin | None:
    for depth, name in enumerate(path):
        if name in downloads.get(path[:depth], ()) and (found := _CANVAS.fullmatch(name)):
            origin = _canvas_origin(found)
            return origin if depth == len(path) - 1 else replace(origin, file_name=path[-1])
    return None


def _from_moodle(path: Parts) -> Origin | None:
    for depth, part in enumerate(path, 1):
        if found := _MOODLE.fullmatch(part):
            own_name = found["file_name"] if depth == len(path) else path[-1]
            return Origin(own_name, Submitter(found["name"], found["id"] or ""))
    return None


def without_resubmission_mark(file_name: str) -> str:
    """Strip the number that Canvas puts before the first dot of a file that is sent again.

    >>> without_resubmission_mark("craps-1.final.py")
    'craps.final.py'
    """
    return re.sub(r"^([^.]*)-\d+(?=\.|$)", r"\1", file_name)
