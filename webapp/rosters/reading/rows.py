"""The rows of a file, whatever its format, and the limits on them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from webapp.text import listed

MEGABYTE = 1024 * 1024
MAX_BYTES = 5 * MEGABYTE
MAX_UNPACKED_BYTES = 25 * MEGABYTE
MAX_ROWS = 10_000  # that have anything in them
MAX_COLUMNS = 1_000
MAX_CELLS = 2_000_000  # in those rows
TOP_ROWS = 30  # the header must be among these
SAMPLE_ROWS = 200  # enough to tell what a column holds
MAX_LISTED = 8  # rows, columns or sheets that a message names before it only counts the rest
COPY_THE_LIST = "Copy only the class list to a new file, and try again."

# Zero-width spaces, soft hyphens and direction marks, which come along with copied text.
_UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_KEPT_AS_TEXT = re.compile(r'="(.*)"|\'([-+=@].*|\d+)')  # a spreadsheet's two escapes for text


class Refused(ValueError):
    """The file cannot be a roster, whichever columns are chosen. The message says why."""


@dataclass(frozen=True)
class FileRow:
    number: int  # as a spreadsheet counts them
    cells: Sequence[str]
    is_from_commas: bool = False
    is_hidden: bool = False

    def __getitem__(self, column: int | None) -> str:
        """A cell's tidied text. A short row has empty cells at its end."""
        return tidy(self.cells[column]) if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [text for text in map(tidy, filter(None, self.cells)) if text]


def tidy(cell: str) -> str:
    """Return a cell's text without unseen characters, extra spaces or a spreadsheet's escapes."""
    if cell.isalnum() and cell.isascii():  # as most are
        return cell
    text = " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", cell)).split())
    guarded = _KEPT_AS_TEXT.fullmatch(text)
    return (guarded[1] or guarded[2] or "").strip() if guarded else text


def is_worded(text: str) -> bool:
    """Whether it has a letter or a digit, unlike a rule or a placeholder such as `-`."""
    return bool(_LETTER_OR_DIGIT.search(text))


def within_limits(rows: Iterable[FileRow]) -> Iterator[FileRow]:
    """Leave out the rows that are empty or only ruled, and stop at the first past a limit."""
    worded = (row for row in rows if is_worded("".join(row.cells)))
    cells = 0
    for count, row in enumerate(worded, start=1):
        if count > MAX_ROWS:
            raise Refused(f"The file has too many rows: the most is {MAX_ROWS:,}.")
        if any(row.cells[MAX_COLUMNS:]):
            raise too_many_columns(row.number)
        kept = row.cells[:MAX_COLUMNS]
        if (cells := cells + len(kept)) > MAX_CELLS:
            raise Refused(f"The file has over {MAX_CELLS:,} cells. {COPY_THE_LIST}")
        yield FileRow(row.number, kept, row.is_from_commas, row.is_hidden)


def too_many_columns(row: int) -> Refused:
    return Refused(f"Row {row} has too many columns: the most is {MAX_COLUMNS:,}.")


def letter(column: int) -> str:
    """A column's name in a spreadsheet, where column 0 is A and column 26 is AA."""
    before, last = divmod(column, 26)
    return (letter(before - 1) if before else "") + chr(ord("A") + last)


def rows_called(numbers: Sequence[object]) -> str:
    """Name rows in a sentence, as in "row 2" or "rows 2, 5 and 9"."""
    return f"{'row' if len(numbers) == 1 else 'rows'} {listed(numbers, most=MAX_LISTED)}"
