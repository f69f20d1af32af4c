"""Deciding which files are programs for an assignment, and which to leave out."""

import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import PurePath

from webapp.grading.assignments import Assignment, could_answer, rough_text
from webapp.grading.files import TOO_FULL, BadInput, SubmittedFile
from webapp.grading.students import Submitter, without_resubmission_mark

MAX_PROGRAMS = 2_000
MAX_PROGRAMS_EACH = 5  # that are as likely as each other to be one student's answer
MAX_UNRECOGNISED = 200  # files that show no sign of the assignment. More are a library

_PYTHON_SUFFIXES = (".py", ".pyw", ".py3")
_PYTHON_LINE = re.compile(r"^(def \w+ *\(.*:|import random|from random import )", re.MULTILINE)
_IMPORT = re.compile(r"^[ \t]*(?:from|import)[ \t]+(\w+)", re.MULTILINE)
_NOTEBOOK = "It is a notebook, so its code cells were joined and run as one program."


@dataclass(frozen=True)
class Submission:
    """A file taken as a program: its source, or the reason that it cannot be checked."""

    file: SubmittedFile
    source: bytes = b""
    problem: str = ""  # why it cannot be checked
    doubts: tuple[str, ...] = ()  # why a teacher should look, whatever the checks find
    label: str = ""  # what the reports call it

    @property
    def student(self) -> Submitter | None:
        return self.file.origin.student

    @property
    def file_name(self) -> str:
        return self.file.origin.file_name


@dataclass(frozen=True)
class Selection:
    """The submissions to check, and the files that are left out."""

    submissions: list[Submission]
    left_out: dict[str, str]  # the reason, by the file's path


def select(
    files: Sequence[SubmittedFile], assignment: Assignment, one_student: bool = False
) -> Selection:
    """Choose the files to check for an assignment.

    Every known student gets a result, and so does every file that was named in the command.
    """
    modules = defaultdict(set)
    for file in files:
        if file.suffix == ".py":
            modules[_import_scope(file)].add(_module_name(file))

    chosen: list[Submission] = []
    by_student: dict[Submitter | None, list[Submission]] = defaultdict(list)
    left_out = {}
    found = [_for_assignment(as_program(f), assignment, modules[_import_scope(f)]) for f in files]
    library = _library(found)
    for submission in found:
        file = submission.file
        if file.path in library:
            left_out[file.path] = "It is one of many files that show no sign of the assignment."
        elif submission.student or one_student:
            by_student[submission.student].append(submission)
        elif not file.inside or file.problem == TOO_FULL or _is_attempt(submission, assignment):
            chosen.append(submission)
        else:
            left_out[file.path] = submission.problem

    for sent in by_student.values():
        kept, others = _choose(sent, assignment)
        chosen += kept
        left_out |= others
    if len(chosen) > MAX_PROGRAMS:
        raise BadInput(f"That is more than {MAX_PROGRAMS:,} programs. Check them in smaller parts.")
    return Selection(_labelled(chosen), left_out)


def _library(found: Sequence[Submission]) -> set[str]:
    """Return the paths of nobody's programs that fit no assignment, if there are very many."""
    unrecognised = {
        each.file.path
        for each in found
        if each.source and each.file.inside and not each.student
        if not could_answer(each.file_name, each.source)
    }
    return unrecognised if len(unrecognised) > MAX_UNRECOGNISED else set()


def _labelled(submissions: list[Submission]) -> list[Submission]:
    """Label each with its student's name or else its path, and enough more to tell them apart."""
    students = Counter(each.student for each in submissions if each.student)
    names = Counter(student.name for student in students)
    folders = [each.file.path.split("/")[:-1] for each in submissions if not each.student]
    levels = map(set, zip(*folders, strict=False))
    shared_depth = len(list(takewhile(lambda level: len(level) == 1, levels)))

    def label(each: Submission) -> str:
        if not (student := each.student):
            return "/".join(each.file.path.split("/")[shared_depth:])
        namesake = f" ({student.id})" * (names[student.name] > 1)
        return student.name + namesake + f": {each.file_name}" * (students[student] > 1)

    return [replace(each, label=label(each)) for each in submissions]


def as_program(file: SubmittedFile) -> Submission:
    """Take a file as a Python program, or flag it if it is not one."""
    if file.problem:
        return Submission(file, problem=file.problem)
    if file.suffix == ".ipynb":
        return _from_notebook(file)
    is_named_directly = not file.inside and not file.origin.student and b"\0" not in file.content
    if (
        file.suffix in _PYTHON_SUFFIXES
        or is_named_directly
        or _PYTHON_LINE.search(rough_text(file.content))
    ):
        return Submission(file, file.content)
    return Submission(file, problem="It is not a Python program.")


def _from_notebook(file: SubmittedFile) -> Submission:
    try:
        cells = json.loads(file.content)["cells"]
        code = "\n".join("".join(each["source"]) for each in cells if each["cell_type"] == "code")
        # Lines such as "%time" and "!pip" are for Jupyter, and are not Python.
        source = re.sub(r"^(?=[%!][%a-z])", "# ", code + "\n", flags=re.MULTILINE).encode()
    except (ValueError, KeyError, TypeError, RecursionError):
        return Submission(file, problem="It is a notebook that cannot be read.")
    return Submission(file, source, doubts=(_NOTEBOOK,))


def _import_scope(file: SubmittedFile) -> object:
    """Return a key shared by files that could import each other: their student or folder."""
    return file.origin.student or PurePath(file.path).parent


def _module_name(file: SubmittedFile) -> str:
    return without_resubmission_mark(file.origin.file_name)[: -len(".py")]


def _for_assignment(program: Submission, assignment: Assignment, modules: set[str]) -> Submission:
    """Flag a submission that cannot be checked fairly."""
    if program.problem:
        return program
    if other := _other_assignment(program, assignment):
        return replace(program, problem=f"It seems to be for another assignment: {other.name}.")
    imported = set(_IMPORT.findall(rough_text(program.source))) - sys.stdlib_module_names
    if own := sorted(imported & modules - {_module_name(program.file)}):
        problem = f"It imports {own[0]}.py, and only a program in one file can be checked."
        return replace(program, problem=problem)
    return program


def _other_assignment(program: Submission, assignment: Assignment) -> Assignment | None:
    possible = could_answer(program.file_name, program.source)
    return None if assignment in possible else next(iter(possible), None)


def _is_attempt(program: Submission, assignment: Assignment) -> bool:
    """Whether it is Python, readable or not, that might be for this assignment."""
    is_python = program.source or program.file.suffix in (*_PYTHON_SUFFIXES, ".ipynb")
    return bool(is_python) and not _other_assignment(program, assignment)


def _choose(
    sent: list[Submission], assignment: Assignment
) -> tuple[list[Submission], dict[str, str]]:
    """Keep the likeliest of one student's files. Where several are as likely, keep them all."""

    def likelihood(each: Submission) -> tuple[bool, ...]:
        return (
            _is_attempt(each, assignment),
            assignment in could_answer(each.file_name, each.source),
            not each.file_name.lower().startswith("test"),
            each.file.suffix in _PYTHON_SUFFIXES,
        )

    best = max(map(likelihood, sent))
    likeliest = [each for each in sent if likelihood(each) == best]
    doubts = [f"{e.file_name}: {TOO_FULL}" for e in sent if e.problem == TOO_FULL and sent[1:]]
    if len(likeliest) > MAX_PROGRAMS_EACH and _is_attempt(likeliest[0], assignment):
        doubts.append(f"This student sent {len(likeliest):,} programs. Is this the one?")
        likeliest.sort(
            key=lambda e: (
                not assignment.is_named_in(e.file_name),
                -e.file.origin.upload,
                len(e.file.inside),
            )
        )
        del likeliest[1:]
    kept = list(_latest(likeliest)) if _is_attempt(likeliest[0], assignment) else likeliest[:1]
    paths = {each.file.path for each in kept}
    instead = f"{kept[0].file_name}, from the same student, was taken instead."
    others = {
        each.file.path: each.problem or instead for each in sent if each.file.path not in paths
    }
    if len(kept) > 1:
        doubts.append(f"It is one of {len(kept)} programs from this student. Choose which counts.")
    return [replace(each, doubts=(*each.doubts, *doubts)) for each in kept], others


def _latest(programs: list[Submission]) -> Iterator[Submission]:
    """Yield the programs, skipping copies and those that a later upload to Canvas replaces."""
    seen = set()
    for each in sorted(programs, key=lambda each: -each.file.origin.upload):
        if each.source not in seen and not any(_replaces(other, each) for other in programs):
            seen.add(each.source)
            yield each


def _replaces(later: Submission, earlier: Submission) -> bool:
    names = {later.file_name, earlier.file_name}
    is_renamed = len(names) > len(set(map(without_resubmission_mark, names)))
    return is_renamed and later.file.origin.upload > earlier.file.origin.upload
