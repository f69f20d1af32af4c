"""The preview's form, in which a teacher corrects how a file was read."""

from dataclasses import dataclass, replace

from flask import request

from webapp.rosters.importing import Answers
from webapp.rosters.reading import Choices, Reading, encodings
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


YES_OR_NO = {"yes": True, "no": False}
JOINED_SECTIONS = {"auto": "Work it out", "yes": "Several sections", "no": "One section"}


@dataclass(frozen=True)
class PreviewMenu:
    name: str
    label: str
    options: dict[str, str]
    chosen: str  # empty while it is in doubt
    is_asked: bool


def sent_choices() -> Choices:
    """Read the teacher's choices from the form.

    Its rows and columns are dropped if the sheet or header that they were drawn for has changed.
    """
    form = request.form
    choices = Choices(
        sheet=form.get("sheet") or None,
        keep_commas="keep_commas" in form,
        encoding=form.get("encoding") or None,
        several_sections=YES_OR_NO.get(form.get("several_sections", "")),
    )
    if form.get("sheet", "") != form.get("drawn_sheet", ""):
        return choices
    choices = replace(choices, header_row=form.get("header_row", type=int))
    if choices.header_row != form.get("drawn_header_row", type=int):
        return choices
    columns = {role: form[role] for role in ColumnRole if form.get(role)}
    return replace(
        choices, columns=columns, leave_out=_ticked("leave_out"), put_back=_ticked("put_back")
    )


def sent_answers() -> Answers:
    form = request.form
    return Answers(
        moved=YES_OR_NO.get(form.get("moved", "")),
        same=_ticked("same"),
        leaving=_ticked("leaving"),
        all_leaving="all_leaving" in form,
        keep_sections="keep_sections" in form,
    )


def _ticked(name: str) -> frozenset[int]:
    return frozenset(request.form.getlist(name, type=int))


def menus(reading: Reading, choices: Choices) -> list[PreviewMenu]:
    asked = {name for question in reading.questions for name in question.about}
    found = []

    def offer(name: str, label: str, options: dict[str, str], chosen: str) -> None:
        found.append(PreviewMenu(name, label, options, chosen, name in asked))

    if len(reading.sheets) > 1:
        offer("sheet", "Sheet", {name: name for name in reading.sheets}, reading.sheet or "")
    if reading.encoding:
        offer("encoding", "Encoding", encodings.OFFERED, reading.encoding)
    if not (layout := reading.layout):
        return found

    columns = {letter(column): layout.label(column) for column in layout.columns}
    for role, label in ROLES.items():
        column = layout.taken.get(role)
        chosen = "" if role not in layout.taken else NONE if column is None else letter(column)
        offer(role, label, columns if role is ColumnRole.NAME else {NONE: "None"} | columns, chosen)
    rows = {"0": "None"} | {
        str(row.number): f"Row {row.number} ({shortened(', '.join(row.filled))})"
        for row in reading.possible_headers
    }
    offer("header_row", "Header", rows, str(layout.header.number))
    if reading.has_joined_sections:
        chosen = {None: "auto", True: "yes", False: "no"}[choices.several_sections]
        offer("several_sections", "“A and B” means", JOINED_SECTIONS, chosen)
    return found


def also_kept(reading: Reading) -> list[str]:
    """Name the identifiers that are imported although no menu shows them."""
    if not reading.layout:
        return []
    columns, shown = reading.layout.identifiers, reading.layout.taken.values()
    return [IDENTIFIERS[kind] for kind, column in columns.items() if column not in shown]


def labelled(details: StudentDetails) -> dict[str, str]:
    own = {
        "Name": details.name,
        "Surname": details.surname,
        "ID": details.school_id or "",
        "Section": details.section,
        "Status": "has left" if details.has_left else "in the class",
    }
    return own | {IDENTIFIERS[kind]: value for kind, value in details.identifiers.items()}


def differences(old: StudentDetails, new: StudentDetails) -> list[tuple[str, str, str]]:
    """Return the label, the old value and the new value of each detail that changes."""
    before = labelled(old)
    changes = ((label, before.get(label, ""), value) for label, value in labelled(new).items())
    return [(label, was, value) for label, was, value in changes if was != value]
