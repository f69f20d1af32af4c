"""Rows from an .xlsx workbook, with each cell as its owner sees it."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from itertools import islice
from typing import Any

import openpyxl

from webapp.rosters.reading.rows import (
    MAX_UNPACKED_BYTES,
    MEGABYTE,
    FileRow,
    Refused,
    within_limits,
)

MAX_SHEETS = 100
_EXCEL_ROWS = 1_048_576
_EXCEL_DIGITS = 15
_MAX_CELLS = 20_000_000  # counting the gaps, such as those before a stray format in column XFD
_DIGIT_PATTERN = re.compile(r'(?:0|[- ]|\\.|"[^"]*")+')  # such as 00000, 000-000 or "S"0000

# It warns of each feature that it would lose in saving, and we never save.
warnings.filterwarnings("ignore", module=r"openpyxl\.(reader|styles|worksheet\._reader)")


def sheets(data: bytes) -> dict[str, Callable[[], Iterator[FileRow]]]:
    """Return a function that reads each visible sheet's rows, by the sheet's name."""
    with _refusing_damage():
        book = openpyxl.load_workbook(
            _unpacked(data), read_only=True, data_only=True, keep_links=False
        )
    if len(book.worksheets) > MAX_SHEETS:
        raise Refused(f"The workbook has too many sheets: the most is {MAX_SHEETS}.")
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return {sheet.title: partial(_rows, sheet) for sheet in visible}


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except Refused:
        raise
    except Exception as error:  # openpyxl has no error of its own, and raises whatever it meets
        raise Refused("The workbook is damaged. Open it, save it again, and retry.") from error


def _unpacked(data: bytes) -> io.BytesIO:
    """Return an uncompressed copy. No part is read past its declared size, which may be false."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as plain:
        parts = {part.filename: part for part in packed.infolist()}
        if sum(part.file_size for part in parts.values()) > MAX_UNPACKED_BYTES:
            most = MAX_UNPACKED_BYTES // MEGABYTE
            raise Refused(f"The workbook is too large unpacked: the most is {most} MB.")
        if not any(name.startswith("xl/") and name.endswith("book.xml") for name in parts):
            raise Refused(
                "This is not an .xlsx workbook. If it is another kind, such as .ods or .numbers, "
                "save it as .xlsx or CSV."
            )
        for name, part in parts.items():
            if part.flag_bits & 1:
                raise Refused("The file has a password. Save a copy without one, and try again.")
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("no spreadsheet compresses in this way")
            with packed.open(part) as contents:
                plain.writestr(name, contents.read(part.file_size))
    return copy


def _rows(sheet: Any) -> Iterator[FileRow]:
    with _refusing_damage():
        yield from within_limits(_every_row(sheet))


def _every_row(sheet: Any) -> Iterator[FileRow]:
    sheet.reset_dimensions()  # some programs declare too few rows, or every row there could be
    seen = 0
    for number, cells in enumerate(islice(sheet.iter_rows(), _EXCEL_ROWS), start=1):
        seen += len(cells)
        if seen > _MAX_CELLS:
            raise Refused("The sheet has too many columns. Copy the roster to a new workbook.")
        if filled := {at: _text(cell) for at, cell in enumerate(cells) if cell.value is not None}:
            yield FileRow(number, [filled.get(at, "") for at in range(max(filled) + 1)])


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, str | bool) or not isinstance(value, int | float) or value % 1:
        return str(value)
    if abs(value) >= 10**_EXCEL_DIGITS:
        return f"{value:.5E}"  # its last digits are lost, and this way that gets noticed
    return _in_format(str(int(value)), cell.number_format or "")


def _in_format(digits: str, number_format: str) -> str:
    """Write digits as the cell's format shows them. An ID of 00123 is often the number 123."""
    if not _DIGIT_PATTERN.fullmatch(number_format):
        return digits
    pieces = re.findall(r'\\.|"[^"]*"|.', number_format)
    places = pieces.count("0")
    if len(digits) > places:
        return digits
    padded = iter(digits.zfill(places))
    return "".join(next(padded) if piece == "0" else piece.strip('\\"') for piece in pieces)
