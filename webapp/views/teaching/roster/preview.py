"""The preview's form, in which a teacher corrects how a file was read."""

from dataclasses import dataclass

from flask import request

from webapp.rosters.reading import Choices, Reading
from webapp.rosters.reading.columns import NONE
from webapp.rosters.reading.layout import ColumnRole
from webapp.rosters.reading.rows import letter
from webapp.storage.roster_lines import Identifier, StudentDetails
from webapp.text import shortened

ROLES = {
    ColumnRole.NAME: "Name, or first name",
    ColumnRole.LAST_NAME: "Last name, if separate",
    ColumnRole.ID: "ID",
    ColumnRole.SECTION: "Section",
    ColumnRole.EMAIL: "Email",
}
IDENTIFIERS: dict[str, str] = {
    Identifier.CANVAS_ID: "Canvas ID",
    Identifier.CANVAS_NAME: "Name in Canvas",
    Identifier.SIS_USER_ID: "SIS User ID",
    Identifier.SIS_LOGIN_ID: "SIS Login ID",
    Identifier.ID_NUMBER: "ID number",
    Identifier.USERNAME: "Username",
    Identifier.EMAIL: "Email",
}


@dataclass(frozen=True)
class PreviewMenu:
    name: str
    label: str
    options: dict[str, str]
    chosen: str  # empty while it is in doubt
    is_asked: bool


def sent_choices() -> Choices:
    """Read the teacher's choices from the form.

    Its columns are dropped if the sheet or header that they were drawn for has changed.
    """
    form = request.form
    sheet, keep_commas = form.get("sheet") or None, "keep_commas" in form
    if form.get("sheet", "") != form.get("drawn_sheet", ""):
        return Choices(sheet, keep_commas=keep_commas)
    header_row = form.get("header_row", type=int)
    if header_row != form.get("drawn_header_row", type=int):
        return Choices(sheet, header_row, keep_commas=keep_commas)
    columns = {role: form[role] for role in ColumnRole if form.get(role)}
    return Choices(sheet, header_row, columns, keep_commas)


def menus(reading: Reading) -> list[PreviewMenu]:
    asked = {name for question in reading.questions for name in question.about}
    found = []
    if len(reading.sheets) > 1:
        sheets = {name: name for name in reading.sheets}
        found.append(PreviewMenu("sheet", "Sheet", sheets, reading.sheet or "", "sheet" in asked))
    if not (layout := reading.layout):
        return found

    columns = {letter(column): layout.label(column) for column in layout.columns}
    for role, label in ROLES.items():
        column = layout.taken.get(role)
        chosen = "" if role not in layout.taken else NONE if column is None else letter(column)
        options = columns if role is ColumnRole.NAME else {NONE: "None"} | columns
        found.append(PreviewMenu(role, label, options, chosen, role in asked))
    rows = {"0": "None"} | {
        str(row.number): f"Row {row.number} ({shortened(', '.join(row.filled))})"
        for row in reading.possible_headers
    }
    return [*found, PreviewMenu("header_row", "Header", rows, str(layout.header.number), False)]


def also_kept(reading: Reading) -> list[str]:
    """Name the identifiers that are imported although no menu shows them."""
    if not reading.layout:
        return []
    columns, shown = reading.layout.identifiers, reading.layout.taken.values()
    return [IDENTIFIERS[kind] for kind, column in columns.items() if column not in shown]


def labelled(details: StudentDetails) -> dict[str, str]:
    own = {"Name": details.name, "ID": details.school_id or "", "Section": details.section}
    return own | {IDENTIFIERS[kind]: value for kind, value in details.identifiers.items()}


def differences(old: StudentDetails, new: StudentDetails) -> list[tuple[str, str, str]]:
    """Return the label, the old value and the new value of each detail that changes."""
    before = labelled(old)
    changes = ((label, before.get(label, ""), value) for label, value in labelled(new).items())
    return [(label, was, value) for label, was, value in changes if was != value]
