"""Sending files for download, and writing CSV that spreadsheets open correctly."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile
from typing import IO
from urllib.parse import quote

from flask import Response, abort
from werkzeug.wsgi import FileWrapper

from webapp.spreadsheets import BOM, as_text

CHUNK_SIZE = 32 * 1024
MAX_BYTES_IN_MEMORY = 1024 * 1024  # a larger file waits on disk


def with_text_marked(row: Mapping[str, object], *columns: str) -> dict[str, object]:
    """Apply `as_text` to the columns that hold what people typed."""
    typed = {name: as_text(cell) for name in columns if isinstance(cell := row.get(name), str)}
    return {**row, **typed}


def csv_download(
    name: str,
    columns: Sequence[str],
    rows: Iterable[Mapping[str, object]],
    check: Callable[[], object] | None = None,
    bom: str = BOM,
) -> Response:
    def write(file: IO[bytes]) -> None:
        file.write(bom.encode())
        for chunk in _chunks(columns, rows):
            file.write(chunk.encode())

    return download(name, "csv", "text/csv", write, check)


def download(
    name: str,
    ending: str,
    mimetype: str,
    write: Callable[[IO[bytes]], None],
    check: Callable[[], object] | None = None,
) -> Response:
    """Return a download of what `write` writes.

    The whole file is written first, so a failure is an error page. The response states its length,
    so a browser notices a download that is cut short. `check` is called once the file is written,
    and may raise to refuse it.
    """
    try:
        with ExitStack() as on_failure:
            file = on_failure.enter_context(SpooledTemporaryFile(MAX_BYTES_IN_MEMORY))
            write(file)
            if check:
                check()
            headers = {
                "Content-Length": str(file.tell()),
                "Content-Disposition": _save_as(name, ending),
            }
            file.seek(0)
            on_failure.pop_all()  # from here on, the response closes the file
    except OSError as error:
        abort(503, f"The server could not write the file: {error.strerror}.")
    return Response(FileWrapper(file, CHUNK_SIZE), mimetype=mimetype, headers=headers)


def _save_as(name: str, ending: str) -> str:
    file_name = "-".join(re.findall(r"\w+", name)) + f".{ending}"
    plain_name = file_name.encode("ascii", "replace").decode().replace("?", "_")
    return f"attachment; filename=\"{plain_name}\"; filename*=UTF-8''{quote(file_name)}"


def _chunks(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> Iterator[str]:
    text = io.StringIO()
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
