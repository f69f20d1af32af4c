"""Reading a cell that may name several sections, such as Canvas's "Lab A and Lecture 1"."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from webapp.rosters.reading.layout import Layout
from webapp.rosters.reading.students import ListedStudent
from webapp.text import listed, shortened

_JOINER = re.compile(r"(\s*[;|]\s*|,? (?:and|und|et|y) |,\s*)")
_DESIGNATED = re.compile(r"\d|\b[A-Z]$")  # as in "Period 3" or "Lab A"


def sort_out(layout: Layout, students: Sequence[ListedStudent], several: bool | None) -> bool:
    """Split and respell the students' sections, and return whether any cell could name several.

    `several` says whether such a cell does. With None, that is worked out for each.
    """
    uses = Counter(cell for student in students for cell in student.sections)
    names_in = {
        cell: [cell] if several is False else split(cell, uses, bool(several)) for cell in uses
    }
    joined = [cell for cell in uses if _JOINER.search(cell)]
    if several is None:
        if example := next((cell for cell in joined if names_in[cell][1:]), None):
            note = f"A cell such as {_quoted([example])} was read as several sections"
            layout.notes.append(f"{note}: {_quoted(names_in[example])}.")
        if whole := [cell for cell in joined if not names_in[cell][1:]]:
            layout.notes.append(f"Read as one section, and not as several: {_quoted(whole)}.")

    spellings: dict[str, str] = {}  # the commonest of each name
    others = []
    for cell, _ in uses.most_common():
        others += [it for it in names_in[cell] if spellings.setdefault(it.casefold(), it) != it]
    if others:
        kept = sorted({spellings[name.casefold()] for name in others})
        layout.notes.append(f"Sections that differ only in case were read as one: {_quoted(kept)}.")
    for student in students:
        names = (name for cell in student.sections for name in names_in[cell])
        student.sections = [spellings[name.casefold()] for name in names]
    return bool(joined)


def _quoted(names: Sequence[str]) -> str:
    return listed([f"“{shortened(name, 60)}”" for name in names], most=5)


def split(cell: str, cells: Collection[str], always: bool = False) -> list[str]:
    """Return the sections in one of a column's `cells`.

    A name may have "and" or a comma of its own. So a piece is a section only if it has a number or
    a letter to go by, or is the whole of another cell.

    >>> split("Lab A, Lab B, and Lecture 1", [])
    ['Lab A', 'Lab B', 'Lecture 1']
    >>> split("Dice and Odds 1 and Dice and Odds 2", [])
    ['Dice and Odds 1', 'Dice and Odds 2']
    >>> split("Red and Blue", []), split("Red and Blue", ["Red", "Blue"])
    (['Red and Blue'], ['Red', 'Blue'])
    """
    pieces = _JOINER.split(cell)  # with the joiners between them
    found, start = [], 0
    for at in range(1, len(pieces), 2):
        before, after = "".join(pieces[start:at]), "".join(pieces[at + 1 :])
        is_plain = always or pieces[at].strip() in (";", "|") or before in cells or after in cells
        if is_plain or (_DESIGNATED.search(before) and _DESIGNATED.search(after)):
            found.append(before)
            start = at + 1
    return [name for name in (*found, "".join(pieces[start:])) if name]
