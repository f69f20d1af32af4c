"""What the teacher should check about the choice of columns, though it stops no import."""

import re
from collections.abc import Collection

from webapp.rosters.reading import headings, looks
from webapp.rosters.reading.headings import Heading
from webapp.rosters.reading.layout import ColumnRole, Layout

_ID_HEADINGS = (Heading.SIS_USER_ID, Heading.ID_NUMBER, Heading.STUDENT_ID, Heading.ID)
_ID_WORDS = {"id", "ids", "identifier", "uid", "number", "no", "num", "nr", "code"}
_CONTACT_WORDS = {"phone", "telephone", "tel", "mobile", "cell", "zip", "postal", "postcode"}
_SECTION_WORDS = {
    *("section", "sections", "sect", "sec", "class", "classes", "period", "group", "groups"),
    *("crn", "course", "cohort", "homeroom", "lab", "tutorial", "recitation", "seminar", "set"),
    *("batch", "division", "classroom", "reg"),
}
_LONG_CODE = re.compile(r"#?[A-Za-z]{0,4}\d[\w-]{3,}")


def about_columns(layout: Layout, settled: Collection[ColumnRole]) -> list[str]:
    """Return notes on the ID, section and email, unless the teacher has chosen that column."""
    rivals = {
        ColumnRole.ID: _could_be_id,
        ColumnRole.SECTION: _could_be_section,
        ColumnRole.EMAIL: _could_be_email,
    }
    notes = []
    for role, could_be in rivals.items():
        if role in layout.taken and role not in settled:
            others = [column for column in layout.unused if could_be(layout, column)]
            notes += [_on_own_column(layout, role), _on_others(layout, role, others)]
    return [note for note in notes if note]


def _on_own_column(layout: Layout, role: ColumnRole) -> str | None:
    if (column := layout.taken[role]) is None:
        return None
    label = layout.label(column)
    if column == layout.identifiers.get("canvas_id"):
        return f"Column {label} is Canvas's own number. It stands in for the school's ID."
    if layout.meanings[column] in (Heading.GROUP, Heading.NUMBER):
        return f"Column {label} was taken as the {role.label}, but it may mean something else."
    cells = layout.sample(column)
    if role is ColumnRole.ID and len(cells) > 2 and looks.is_counting(cells):
        return f"Column {label} was taken as the ID, but it may only number the rows."
    return None


def _on_others(layout: Layout, role: ColumnRole, others: list[int]) -> str | None:
    column = layout.taken[role]
    if column is not None:
        others = [each for each in others if layout.sample(each) != layout.sample(column)]
    if not others:
        return None
    taken = "No column" if column is None else f"Column {layout.label(column)}"
    return f"{taken} was taken as the {role.label}, though it may be {layout.labels(others, 'or')}."


def _could_be_id(layout: Layout, column: int) -> bool:
    """Whether its heading or its cells suggest an ID, and most rows have one of their own."""
    heading, cells = layout.header[column], layout.sample(column)
    if 2 * len(set(cells) - {""}) <= len(cells) or headings.mentions(
        heading, _CONTACT_WORDS | _SECTION_WORDS
    ):
        return False
    if layout.meanings[column] in _ID_HEADINGS:
        return True
    is_named = headings.mentions(heading, _ID_WORDS)
    if is_named and not looks.mostly(looks.like_row_number, cells):
        return True
    is_sure = layout.taken[ColumnRole.ID] in layout.headed(*_ID_HEADINGS[:-1])
    return not is_sure and looks.mostly(_is_long_code, cells)


def _is_long_code(text: str) -> bool:
    return bool(_LONG_CODE.fullmatch(text)) and looks.like_id(text)


def _could_be_section(layout: Layout, column: int) -> bool:
    if layout.meanings[column] not in (Heading.SECTION, Heading.GROUP):
        # "Lab" and "Lab ID" could be, but "Lab 2" and "Lab total" are marks.
        words = [
            word
            for word in headings.words(layout.header[column])
            if word not in {*_ID_WORDS, "name"}
        ]
        if not words or words[3:] or words[-1] not in _SECTION_WORDS:
            return False
    is_same_for_all = len(layout.body) > 1 == len(set(layout.sample(column)))
    is_found = layout.taken[ColumnRole.SECTION] is not None
    return layout.is_filled(column) and not (is_same_for_all and is_found)


def _could_be_email(layout: Layout, column: int) -> bool:
    is_missing = layout.taken[ColumnRole.EMAIL] is None
    return is_missing and looks.mostly(looks.like_email, layout.sample(column))
