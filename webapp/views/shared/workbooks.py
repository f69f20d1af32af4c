"""Excel workbooks, written a row at a time. Text stays text, and nothing is a formula."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, count, islice
from pathlib import Path
from typing import IO, Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from webapp.spreadsheets import as_text

MIMETYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MAX_ROWS = 1_048_576  # on one of Excel's sheets, the header included
ROWS_MEASURED = 100  # to choose the columns' widths
MAX_WIDTH = 50  # in characters

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")  # a spreadsheet reads _x0041_ as A

Row = Mapping[str, object]


@dataclass(frozen=True)
class SheetData:
    title: str
    columns: Sequence[str]
    rows: Iterable[Row]


def write(tables: Iterable[SheetData], file: IO[bytes]) -> None:
    """Write the tables as a workbook.

    A long one goes on in more sheets: Turns, Turns 2, Turns 3.
    """
    book = Workbook(write_only=True)
    try:
        for table in tables:
            for number, rows in enumerate(_split_into_sheets(iter(table.rows)), 1):
                title = table.title if number == 1 else f"{table.title} {number}"
                _fill(book.create_sheet(title), table.columns, rows)
        book.save(file)
    finally:
        for sheet in book.worksheets:
            _delete_temporary_file(sheet)


def _split_into_sheets(rows: Iterator[Row]) -> Iterator[Iterator[Row]]:
    """Split the rows into sheets. There is always a first, even if it is empty."""
    yield islice(rows, MAX_ROWS - 1)
    for first in rows:
        yield chain([first], islice(rows, MAX_ROWS - 2))


def _fill(sheet: Any, columns: Sequence[str], rows: Iterator[Row]) -> None:
    sample = list(islice(rows, ROWS_MEASURED))
    for number, name in zip(count(1), columns):
        longest = max(len(str(cell)) for cell in (name, *(row.get(name) for row in sample)))
        sheet.column_dimensions[get_column_letter(number)].width = min(longest + 2, MAX_WIDTH)
    sheet.freeze_panes = "A2"
    sheet.append([_heading(sheet, name) for name in columns])
    for row in chain(sample, rows):
        sheet.append([_cell(sheet, row.get(name)) for name in columns])
    sheet.close()


def _heading(sheet: Any, name: str) -> object:
    cell = WriteOnlyCell(sheet, name)
    cell.font = Font(name="Calibri", size=11, bold=True)
    return cell


def _cell(sheet: Any, value: object) -> object:
    if not isinstance(value, str):
        return value
    text = _ESCAPE.sub("_x005F_", _NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", value))
    if as_text(text) == text and not text.startswith(("=", "#")):
        return text or None
    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"  # openpyxl takes =1+1 for a formula, and #N/A for an error
    cell.quotePrefix = True  # so that it is still text after someone edits it
    return cell


def _delete_temporary_file(sheet: Any) -> None:
    """Delete a sheet's temporary file, which after a failure would stay until the server stops.

    This needs openpyxl's private `_writer`. Only a `save` that succeeds removes the files
    otherwise, and after a full disk or a failed `save` none can.
    """
    if sheet._writer and Path(sheet._writer.out).exists():
        if not sheet.closed:
            with suppress(Exception):  # its writer may be what failed
                sheet.close()
        sheet._writer.cleanup()
