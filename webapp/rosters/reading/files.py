"""Turning a file's bytes into rows. The contents decide the format, since a name can be wrong."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from webapp.rosters.reading import delimited, encodings, workbook
from webapp.rosters.reading.rows import MAX_BYTES, MEGABYTE, FileRow, Refused

TOO_LARGE = f"The file is too large: the most is {MAX_BYTES // MEGABYTE} MB."
_SAVE_AS = "Save it as .xlsx or CSV, and try again."
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # also the wrapper around a workbook that has a password
_OTHER_KINDS = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"{\\rtf": "a word processor's document",
}


@dataclass(frozen=True)
class RosterFile:
    sheets: dict[str, Callable[[], Iterator[FileRow]]]  # a text file has one, with no name
    encoding: str | None = None  # if it was chosen, or could only be a guess


def open_file(data: bytes, encoding: str | None = None) -> RosterFile:
    if len(data) > MAX_BYTES:
        raise Refused(TOO_LARGE)
    if data.startswith(_ZIP):
        return RosterFile(workbook.sheets(data))
    if data.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise Refused("The workbook has a password. Save a copy without one, and try again.")
        raise Refused(f"This is an old .xls file, or another old Office format. {_SAVE_AS}")
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise Refused(f"This is {kind}, not a roster. Paste the names, or use .xlsx or CSV.")

    text, encoding = encodings.decode(data, encoding)
    if text.lstrip()[:10].lower().startswith(("<!doctype", "<html", "<table", "<?xml")):
        raise Refused(f"This is a web page or XML, though Excel may open it. {_SAVE_AS}")
    return RosterFile({"": lambda: delimited.rows(text)}, encoding)
