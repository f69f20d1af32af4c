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


def _column(*flags: str, help: str) -> Callable[[Any], Any]:
    return click.option(*flags, metavar="COLUMN", help=help)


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
@options.as_json
def roster(
    file: BinaryIO,
    sheet: str | None,
    header_row: int | None,
    keep_commas: bool,
    as_json: bool,
    **columns: str | None,
) -> None:
    """Show how a roster would be read. Nothing is stored.

    FILE is CSV, TSV, .xlsx or a list of names. A COLUMN is a heading, a letter, or "none".
    """
    chosen = {ColumnRole(name.replace("_", "-")): text for name, text in columns.items() if text}
    try:
        reading = read(file.read(MAX_BYTES + 1), Choices(sheet, header_row, chosen, keep_commas))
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
    flags = [f"--{name} {'NAME' if name == 'sheet' else 'COLUMN'}" for name in question.about]
    advice = f" Choose with {listed(flags)}." if flags else ""
    no_id = " For no ID, use --id none." if ColumnRole.ID in question.about else ""
    return _harmless(question.reason) + advice + no_id


def _as_json(reading: Reading, layout: Layout) -> dict[str, Any]:
    return {
        "students": [
            {"name": each.name, "id": each.id, "section": each.section or None}
            | {"row": each.row, "identifiers": each.identifiers}
            for each in reading.students
        ],
        "sheet": reading.sheet or None,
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
            title = "ID" if role is ColumnRole.ID else role.replace("-", " ").capitalize()
            lines.append(f"{title}: column {layout.label(column)}")
    table = [("Row", "Name", "ID", "Section")] + [
        (str(each.row), each.name, each.id or "", each.section or "") for each in reading.students
    ]
    widths = [max(map(len, cells)) for cells in zip(*table, strict=True)]
    rows = ["  ".join(map(str.ljust, cells, widths)).rstrip() for cells in table]
    return [*lines, *reading.notes, "", *rows]
