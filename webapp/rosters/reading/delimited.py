"""Rows from text: CSV, TSV, or a list with one name on each line."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from webapp.rosters.reading import headings
from webapp.rosters.reading.rows import TOP_ROWS, FileRow, Refused, within_limits

_ONE_COLUMN = "\x01"  # a separator that no text has
_SEPARATORS = "\t;,"
_RARE_SEPARATORS = ":|"  # believed only when they divide a header. Moodle offers the colon
_EXCEL_HINT = re.compile(r'"?sep=([\t;,:|])"?[\t;, ]*(\r\n|\r|\n)', re.IGNORECASE)
_LAST_COMMA_FIRST = re.compile(r'[^,"\d@]+(,\s[^,"\d@]+){1,2}')
_RARE_LINE_ENDS = re.compile("[\v\f\x85\u2028\u2029]")  # word processors have these
_SAMPLE_CHARACTERS = 100_000


def rows(text: str) -> Iterator[FileRow]:
    if hint := _EXCEL_HINT.match(text):
        return within_limits(_split(text[hint.end() :], hint[1]))
    return within_limits(_split(text, _separator(text[:_SAMPLE_CHARACTERS])))


def written(table: Iterable[FileRow]) -> bytes:
    """Write CSV from which `rows` gives these rows again, with the same numbers."""
    text, last = io.StringIO(), 0
    writer = csv.writer(text, delimiter=";", quoting=csv.QUOTE_ALL)
    for row in table:
        text.write("\n" * (row.number - last - 1))
        writer.writerow(row.cells)
        last = row.number
    return f"sep=;\n{text.getvalue()}".encode()


def _split(text: str, separator: str, careful: bool = True) -> Iterator[FileRow]:
    lines = io.StringIO(_RARE_LINE_ENDS.sub("\n", text), newline=None).readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    done = 0
    try:
        for number, cells in enumerate(reader, start=1):
            if careful and reader.line_num > done + 1:
                # A cell may span lines, but an open quote would swallow the students after it.
                list(csv.reader(lines[done : reader.line_num], reader.dialect, strict=True))
            done = reader.line_num
            yield FileRow(number, cells, is_from_commas=separator == ",")
    except csv.Error:
        raise Refused(
            f"Line {done + 1} has a quotation mark that is never closed, or a huge cell."
        ) from None


def _separator(sample: str) -> str:
    """Choose the separator that reveals a header, or else the one that most rows have."""
    tops = {
        separator: list(islice(_nonempty(sample, separator), TOP_ROWS))
        for separator in _SEPARATORS + _RARE_SEPARATORS
    }
    known = {each: max(map(headings.count_known, top), default=0) for each, top in tops.items()}
    best = max(known, key=known.__getitem__)
    if known[best] > 1:
        return best
    for separator in _SEPARATORS:
        header = headings.find_header(tops[separator])
        if header and len(header.cells) > 1:
            return separator
    if headings.find_header(tops[","]):
        return _ONE_COLUMN
    for separator in "\t;":
        if 2 * sum(len(row.cells) > 1 for row in tops[separator]) >= len(tops[separator]):
            return separator
    with_commas = [line.strip() for line in sample.splitlines() if "," in line]
    names = sum(bool(_LAST_COMMA_FIRST.fullmatch(line)) for line in with_commas)
    is_seldom_divided = 2 * sum(len(row.cells) > 1 for row in tops[","]) < len(tops[","])
    return _ONE_COLUMN if 2 * names > len(with_commas) or is_seldom_divided else ","


def _nonempty(sample: str, separator: str) -> Iterator[FileRow]:
    return (row for row in _split(sample, separator, careful=False) if row.filled)
