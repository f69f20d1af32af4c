"""CSV that streams, and that spreadsheets open correctly."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from urllib.parse import quote

from flask import Response

CHUNK = 32 * 1024
BOM = "\ufeff"  # without it, Excel takes UTF-8 for the local code page
# What a spreadsheet would run as a formula, or turn into a number, date or truth value.
_NOT_TAKEN_AS_TEXT = re.compile(
    r"[=+\-@\uff1d\uff0b\uff0d\uff20].*|[$(]?[\d.][\d\s.,:/%e)-]*|true|false", re.I
)


def as_text(name: str) -> str:
    """Mark a name with an apostrophe if a spreadsheet would not otherwise leave it alone."""
    return f"'{name}" if _NOT_TAKEN_AS_TEXT.fullmatch(name) else name


def csv_download(
    name: str, columns: Sequence[str], rows: Iterable[Mapping[str, object]]
) -> Response:
    file_name = "-".join(re.findall(r"\w+", name)) + ".csv"
    plain_name = file_name.encode("ascii", "replace").decode().replace("?", "_")
    disposition = f"attachment; filename=\"{plain_name}\"; filename*=UTF-8''{quote(file_name)}"
    headers = {"Content-Disposition": disposition}
    return Response(_chunks(columns, rows), mimetype="text/csv", headers=headers)


def _chunks(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> Iterator[str]:
    text = io.StringIO()
    text.write(BOM)
    writer = csv.DictWriter(text, columns)
    # LibreOffice splits at semicolons as well as commas, unless they are in quotes.
    quoting_writer = csv.DictWriter(text, columns, quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    for row in rows:
        has_semicolon = any(isinstance(cell, str) and ";" in cell for cell in row.values())
        (quoting_writer if has_semicolon else writer).writerow(row)
        if text.tell() > CHUNK:
            yield text.getvalue()
            text.seek(0)
            text.truncate()
    yield text.getvalue()
