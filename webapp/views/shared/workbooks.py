"""Excel workbooks, written a row at a time. Text stays text, and nothing is a formula."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import chain, islice
from tempfile import TemporaryDirectory
from typing import IO, Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from webapp.spreadsheets import as_text

MIMETYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MAX_ROWS = 1_048_576  # on one of Excel's sheets, the header included
ROWS_MEASURED = 100  # to choose the columns' widths
MAX_WIDTH = 50  # in characters

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

Row = Mapping[str, object]


@dataclass(frozen=True)
class SheetData:
    title: str
    columns: Sequence[str]
    rows: Iterable[Row]


@dataclass(frozen=True)
class _Styles:
    heading: Any
    time: Any
    text: Any  # so that what looks like a number or a formula is still text once it is edited


def write(tables: Iterable[SheetData], file: IO[bytes]) -> None:
    """Write the tables as a workbook.

    A long one goes on in more sheets: Turns, Turns 2, Turns 3.
    """
    # Each sheet waits in a file of its own, and the folder takes them with it after a failure.
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        book = Workbook(file, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        styles = _Styles(
            heading=book.add_format({"bold": True}),
            time=book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
            text=book.add_format({"quote_prefix": True}),
        )
        for table in tables:
            for number, rows in enumerate(_split_into_sheets(iter(table.rows)), 1):
                title = table.title if number == 1 else f"{table.title} {number}"
                _fill(book.add_worksheet(title), table.columns, rows, styles)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError, which a download knows how to report


def _split_into_sheets(rows: Iterator[Row]) -> Iterator[Iterator[Row]]:
    """Split the rows into sheets. There is always a first, even if it is empty."""
    yield islice(rows, MAX_ROWS - 1)
    for first in rows:
        yield chain([first], islice(rows, MAX_ROWS - 2))


def _fill(sheet: Any, columns: Sequence[str], rows: Iterator[Row], styles: _Styles) -> None:
    @lru_cache(maxsize=1_000)  # a few names and words fill most of the cells
    def text_and_style(value: str) -> tuple[str, Any]:
        text = _NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", value)
        return text, None if as_text(text) == text else styles.text

    sample = list(islice(rows, ROWS_MEASURED))
    for at, name in enumerate(columns):
        longest = max(len(str(cell)) for cell in (name, *(row.get(name) for row in sample)))
        sheet.set_column(at, at, min(longest + 2, MAX_WIDTH))
        sheet.write_string(0, at, name, styles.heading)
    sheet.freeze_panes(1, 0)
    for number, row in enumerate(chain(sample, rows), start=1):
        for at, value in enumerate(map(row.get, columns)):
            if value is None or value == "":
                continue
            # Each kind has its own method, which `write` is slow to find.
            if type(value) is int:
                sheet.write_number(number, at, value)
            elif isinstance(value, str):
                sheet.write_string(number, at, *text_and_style(value))
            elif isinstance(value, datetime):
                sheet.write_datetime(number, at, value, styles.time)
            else:
                sheet.write(number, at, value)
