"""Turning a file's bytes into rows. The contents decide the format, since a name can be wrong."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from webapp.rosters.reading import delimited
from webapp.rosters.reading.rows import MAX_BYTES, MEGABYTE, FileRow, Refused

TOO_LARGE = f"The file is too large: the most is {MAX_BYTES // MEGABYTE} MB."
_SAVE_AS = "Save it as .xlsx or CSV, and try again."
_ENCODINGS = "UTF-8, UTF-16 or Windows-1252"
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
    notes: tuple[str, ...] = ()


def open_file(data: bytes) -> RosterFile:
    if len(data) > MAX_BYTES:
        raise Refused(TOO_LARGE)
    if data.startswith(_ZIP):
        from webapp.rosters.reading import workbook  # openpyxl is slow to load, and seldom needed

        return RosterFile(workbook.sheets(data))
    if data.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise Refused("The workbook has a password. Save a copy without one, and try again.")
        raise Refused(f"This is an old .xls file, or another old Office format. {_SAVE_AS}")
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise Refused(f"This is {kind}, not a roster. Paste the names, or use .xlsx or CSV.")

    text, is_legacy = _decode(data)
    if text.lstrip().lower().startswith(("<!doctype", "<html", "<table", "<?xml")):
        raise Refused(f"This is a web page or XML, though Excel may open it. {_SAVE_AS}")
    legacy = "Read as Windows-1252. If any letters look wrong, save the file as CSV UTF-8 or .xlsx."
    return RosterFile({"": lambda: delimited.rows(text)}, (legacy,) if is_legacy else ())


def _decode(data: bytes) -> tuple[str, bool]:
    """Return the text, and whether it was read as Windows-1252, which can only be a guess."""
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding).rstrip("\0\x1a")
        except UnicodeDecodeError:
            continue
        if not any(chr(control) in text for control in range(ord("\t"))):
            return text, encoding == "cp1252"
    raise Refused(f"This is not a roster: it is neither .xlsx nor text in {_ENCODINGS}.")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return ("utf-16",)
    if data.startswith(b"\xef\xbb\xbf"):
        return ("utf-8-sig",)
    # Without a mark, UTF-16 shows in the zero that goes with each Latin letter, space and comma.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 20 and min(even, odd) < max(even, odd) / 4:
        return ("utf-16-be" if even > odd else "utf-16-le",)
    return ("utf-8", "cp1252")
