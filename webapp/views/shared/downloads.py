"""CSV files that arrive whole or fail visibly, and that spreadsheets open correctly."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile
from urllib.parse import quote

from flask import Response, abort
from werkzeug.wsgi import FileWrapper

CHUNK_SIZE = 32 * 1024
MAX_BYTES_IN_MEMORY = 1024 * 1024  # a larger file waits on disk
BOM = "\ufeff"  # without it, Excel takes UTF-8 for the local code page
# What a spreadsheet would run as a formula, or turn into a number, date or truth value.
_NOT_TAKEN_AS_TEXT = re.compile(
    r"[=+\-@\uff1d\uff0b\uff0d\uff20].*|[$(]?[\d.][\d\s.,:/%e)-]*|true|false", re.I
)


def as_text(name: str) -> str:
    """Mark a name with an apostrophe if a spreadsheet would not otherwise leave it alone."""
    return f"'{name}" if _NOT_TAKEN_AS_TEXT.fullmatch(name) else name


def csv_download(
    name: str,
    columns: Sequence[str],
    rows: Iterable[Mapping[str, object]],
    check: Callable[[], object] | None = None,
) -> Response:
    """Write the whole file before answering, so that a failure is an error page.

    The response states its length, so a browser notices a download that is cut short. `check` is
    called after the last row, and may raise to refuse the file.
    """
    try:
        with ExitStack() as on_failure:
            file = on_failure.enter_context(SpooledTemporaryFile(MAX_BYTES_IN_MEMORY))
            for chunk in _chunks(columns, rows):
                file.write(chunk.encode())
            if check:
                check()
            headers = {"Content-Length": str(file.tell()), "Content-Disposition": _save_as(name)}
            file.seek(0)
            on_failure.pop_all()  # from here on, the response closes the file
    except OSError as error:
        abort(503, f"The server could not write the file: {error.strerror}.")
    return Response(FileWrapper(file, CHUNK_SIZE), mimetype="text/csv", headers=headers)


def _save_as(name: str) -> str:
    file_name = "-".join(re.findall(r"\w+", name)) + ".csv"
    plain_name = file_name.encode("ascii", "replace").decode().replace("?", "_")
    return f"attachment; filename=\"{plain_name}\"; filename*=UTF-8''{quote(file_name)}"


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
        if text.tell() > CHUNK_SIZE:
            yield text.getvalue()
            text.seek(0)
            text.truncate()
    yield text.getvalue()
