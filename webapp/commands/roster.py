"""`dicehall roster`: how a file would be read, without storing anything."""

import json
from collections.abc import Callable
from typing import Any, BinaryIO

import click

from webapp.commands import options
from webapp.rosters.reading import Choices, Reading, read
from webapp.rosters.reading.layout import ColumnRole, ImportQuestion, Layout
from webapp.rosters.reading.rows import MAX_BYTES, Refused, letter
from webapp.text import listed

FLAG_VALUES = {"sheet": "NAME", "encoding": "NAME", "leave-out": "ROW"}  # the others take a column


def _column(*flags: str, help: str) -> Callable[[Any], Any]:
    return click.option(*flags, metavar="COLUMN", help=help)


def _row(flag: str, help: str) -> Callable[[Any], Any]:
    return click.option(flag, type=click.IntRange(1), multiple=True, metavar="ROW", help=help)


@click.command()
@click.argument("file", type=click.File("rb"))
@_column("--name", "--first-name", "name", help="The whole name, or the first name.")
@_column("--last-name", help="The last name, if it has a column of its own.")
@_column("--id", help="The school's ID for the student.")
@_column("--section", help="The section.")
@_column("--email", help="The email address.")
@click.option("--sheet", metavar="NAME", help="The workbook's sheet.")
@click.option("--header-row", type=click.IntRange(0), metavar="N", help="0 if there is no header.")
@click.option("--keep-commas", is_flag=True, help='Do not read names as "Last, First".')
@click.option("--encoding", metavar="NAME", help="For text that is not Unicode, such as cp1250.")
@click.option(
    "--split-sections/--keep-sections",
    default=None,
    help='Whether "A and B" is two sections or one.',
)
@_row("--leave-out", help="Leave out this row.")
@_row("--put-back", help="Take this row, which would be left out.")
@options.as_json
def roster(
    file: BinaryIO,
    sheet: str | None,
    header_row: int | None,
    keep_commas: bool,
    encoding: str | None,
    split_sections: bool | None,
    leave_out: tuple[int, ...],
    put_back: tuple[int, ...],
    as_json: bool,
    **columns: str | None,
) -> None:
    """Show how a roster would be read. Nothing is stored.

    FILE is CSV, TSV, .xlsx or a list of names. A COLUMN is a heading, a letter, or "none".
    """
    chosen = {ColumnRole(name.replace("_", "-")): text for name, text in columns.items() if text}
    rows = frozenset(leave_out), frozenset(put_back)
    choices = Choices(sheet, header_row, chosen, keep_commas, encoding, split_sections, *rows)
    try:
        reading = read(file.read(MAX_BYTES + 1), choices)
    except (Refused, OSError) as error:
        raise click.ClickException(_harmless(str(error))) from error
    if reading.questions or not reading.layout:
        raise click.ClickException("\n".join(map(_with_flags, reading.questions)))
    if as_json:
        click.echo(json.dumps(_as_json(reading, reading.layout), indent=2))
    else:
        click.echo("\n".join(map(_harmless, _as_lines(reading, reading.layout))))


def _harmless(text: str) -> str:
    """Replace unprintable characters with spaces. A file could hold a terminal's escape codes."""
    return "".join(each if each.isprintable() else " " for each in text)


def _with_flags(question: ImportQuestion) -> str:
    flags = [f"--{name} {FLAG_VALUES.get(name, 'COLUMN')}" for name in question.about]
    advice = f" Choose with {listed(flags)}." if flags else ""
    no_id = " For no ID, use --id none." if ColumnRole.ID in question.about else ""
    return _harmless(question.reason) + advice + no_id


def _as_json(reading: Reading, layout: Layout) -> dict[str, Any]:
    return {
        "students": [
            {"name": each.name, "id": each.id, "sections": each.sections}
            | {"section": listed(each.sections) or None, "surname": each.surname or None}
            | {"row": each.row, "identifiers": each.identifiers}
            for each in reading.students
        ],
        "sheet": reading.sheet or None,
        "encoding": reading.encoding,
        "header_row": layout.header.number or None,
        "columns": {
            role: None if column is None else letter(column)
            for role, column in sorted(layout.taken.items())
        },
        "notes": reading.notes,
    }


def _as_lines(reading: Reading, layout: Layout) -> list[str]:
    lines = [f"Students: {len(reading.students):,}"]
    if layout.header.number:
        lines.append(f"Header: row {layout.header.number}")
    for role in ColumnRole:
        if (column := layout.taken[role]) is not None:
            title = role.label[0].upper() + role.label[1:]
            lines.append(f"{title}: column {layout.label(column)}")
    table = [("Row", "Name", "ID", "Section")] + [
        (str(each.row), each.name, each.id or "", "; ".join(each.sections))
        for each in reading.students
    ]
    widths = [max(map(len, cells)) for cells in zip(*table, strict=True)]
    rows = ["  ".join(map(str.ljust, cells, widths)).rstrip() for cells in table]
    return [*lines, *reading.notes, "", *rows]
