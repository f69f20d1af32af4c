"""Rows from text: CSV, TSV, or a list with one name on each line."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from webapp.rosters.reading import headings
from webapp.rosters.reading.header import find_known
from webapp.rosters.reading.rows import COPY_THE_LIST, TOP_ROWS, FileRow, Refused, within_limits

MAX_LINES = 100_000  # with the empty ones, but for those at the end

_ONE_COLUMN = "\x01"  # a separator that no text has
_SEPARATORS = "\t;,"
_RARE_SEPARATORS = ":|"  # believed only when they divide a header. Moodle offers the colon
_EXCEL_HINT = re.compile(r'"?sep=([\t;,:|])"?[\t;, ]*\n', re.IGNORECASE)
_LAST_COMMA_FIRST = re.compile(r'[^,"\d@]+(,\s[^,"\d@]+){1,2}')
_LINE_END = re.compile("\r\n|[\r\v\f\x1c-\x1e\x85\u2028\u2029]")  # the last are word processors'
_SAMPLE_CHARACTERS = 100_000


def rows(text: str) -> Iterator[FileRow]:
    # A spreadsheet may write out a million empty rows below the list.
    text = _LINE_END.sub("\n", text.rstrip(" \r\n" + _SEPARATORS))
    if text.count("\n") >= MAX_LINES:
        raise Refused(f"The file has over {MAX_LINES:,} lines. {COPY_THE_LIST}")
    if hint := _EXCEL_HINT.match(text):
        return within_limits(_split(text[hint.end() :], hint[1]))
    return within_limits(_split(text, _separator(text.lstrip("\n")[:_SAMPLE_CHARACTERS])))


def _split(text: str, separator: str, careful: bool = True) -> Iterator[FileRow]:
    lines = text.splitlines(keepends=True)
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
    known = {
        separator: max((len(headings.meanings(row)) for row in top), default=0)
        for separator, top in tops.items()
    }
    best = max(known, key=known.__getitem__)
    if known[best] > 1:
        return best
    for separator in _SEPARATORS:
        header = find_known(tops[separator])
        if header and len(header.cells) > 1:
            return separator
    if find_known(tops[","]):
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
