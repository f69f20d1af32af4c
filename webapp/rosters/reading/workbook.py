"""Rows from an .xlsx workbook, with each cell as its owner sees it.

No library gives number formats, hidden rows and merged cells at a modest cost, so this reads the
few elements that hold them. It ignores namespaces, which are all that sets Strict Open XML apart.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from xml.etree.ElementTree import Element, ParseError, iterparse

from webapp.rosters.reading import number_formats
from webapp.rosters.reading.rows import (
    COPY_THE_LIST,
    MAX_COLUMNS,
    MAX_UNPACKED_BYTES,
    MEGABYTE,
    FileRow,
    Refused,
    letter,
    too_many_columns,
    within_limits,
)

MAX_SHEETS = 100
MAX_ELEMENTS = 400_000  # of XML. A cell is two or three

_PIECE_BYTES = 256 * 1024
# Formatting whole columns or rows leaves a million of these, which would take seconds to parse.
_EMPTY_CELL = re.compile(rb'<c r="[^<>/]*+(?:/>|></c>)')
_EMPTY_ROW = re.compile(rb'<row r="[^<>/]*+(?:/>|></row>)')
# These come after the rows, but are needed before them.
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")  # as _x000D_ is for a carriage return
_COLUMNS = {letter(column): column for column in range(MAX_COLUMNS)}


def sheets(data: bytes) -> dict[str, Callable[[], Iterator[FileRow]]]:
    """Return a function that reads each visible sheet's rows, by the sheet's name."""
    with _refusing_damage():
        book = _Workbook(_xml_parts(data))
        return {name: partial(book.rows, path) for path, name in book.visible_sheets().items()}


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except Refused:
        raise
    except Exception as error:  # zipfile and the parser each have many kinds of error
        raise Refused("The workbook is damaged. Open it, save it again, and retry.") from error


def _xml_parts(data: bytes) -> dict[str, bytes]:
    """Unpack the workbook's XML, by each part's path in lower case."""
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        wanted = [each for each in packed.infolist() if each.filename.endswith((".xml", ".rels"))]
        if sum(part.file_size for part in wanted) > MAX_UNPACKED_BYTES:
            most = MAX_UNPACKED_BYTES // MEGABYTE
            raise Refused(f"The workbook is too large unpacked: over {most} MB. {COPY_THE_LIST}")
        parts, elements = {}, 0
        for part in wanted:
            xml = io.BytesIO()
            for piece in _unpack(packed, part):
                if (elements := elements + piece.count(b"<") - piece.count(b"</")) > MAX_ELEMENTS:
                    raise Refused(f"The workbook has too many cells or styles. {COPY_THE_LIST}")
                xml.write(piece)
            parts[part.filename.lower()] = xml.getvalue()
    if "xl/workbook.xml" not in parts:
        raise Refused(
            "This is not an .xlsx workbook. If it is another kind, such as .ods or .numbers, "
            "save it as .xlsx or CSV."
        )
    return parts


def _unpack(packed: zipfile.ZipFile, part: zipfile.ZipInfo) -> Iterator[bytes]:
    """Yield a part's XML a piece at a time, without its empty cells and rows."""
    if part.flag_bits & 1:
        raise Refused("The file has a password. Save a copy without one, and try again.")
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("no spreadsheet compresses in this way")
    with packed.open(part) as contents:
        while piece := contents.read(_PIECE_BYTES):  # it stops at the declared size, true or not
            yield _EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", piece))


class _Workbook:
    def __init__(self, parts: dict[str, bytes]) -> None:
        self.parts = parts
        self.paths: dict[str, str] = {}  # by each link's id, and by its kind, such as "styles"
        for link in self.elements("xl/_rels/workbook.xml.rels", "Relationship"):
            path = posixpath.normpath(posixpath.join("/xl", link.attrib["Target"]))[1:].lower()
            self.paths |= {link.attrib["Id"]: path, posixpath.basename(link.attrib["Type"]): path}
        self.strings = list(map(_text, self.elements(self.paths.get("sharedStrings"), "si")))
        self.formats = self._formats_of_styles()

    def elements(self, path: str | None, *names: str) -> Iterator[Element]:
        """Yield each element of these names when it is whole, and then free it."""
        if not path:
            return
        xml = self.parts[path]
        if b"<!DOCTYPE" in xml or b"\0" in xml:  # in UTF-8 or UTF-16, it could declare entities
            raise ParseError("no spreadsheet writes this")
        for _, element in iterparse(io.BytesIO(xml)):
            element.tag = _local(element.tag)
            if element.tag in names:
                yield element
                element.clear()

    def _formats_of_styles(self) -> list[str]:
        """Return the number format of each cell style, in the order by which cells name them."""
        codes, formats = dict(number_formats.BUILT_IN), list[str]()
        for each in self.elements(self.paths.get("styles"), "numFmt", "xf", "cellStyleXfs"):
            match each.tag:
                case "numFmt":
                    codes[each.attrib["numFmtId"]] = each.attrib["formatCode"]
                case "xf":
                    formats.append(codes.get(each.get("numFmtId", ""), ""))
                case "cellStyleXfs":  # so those were named styles, and the cells' own come next
                    formats.clear()
        return formats

    def visible_sheets(self) -> dict[str, str]:
        """Return each one's name, by the path of its part."""
        found = {}
        for count, sheet in enumerate(self.elements("xl/workbook.xml", "sheet"), start=1):
            if count > MAX_SHEETS:
                raise Refused(f"The workbook has too many sheets: the most is {MAX_SHEETS}.")
            details = {_local(name): value for name, value in sheet.items()}
            if details.get("state", "visible") == "visible":
                found[self.paths[details["id"]]] = _unescaped(details["name"])
        return found

    def rows(self, path: str) -> Iterator[FileRow]:
        with _refusing_damage():
            yield from within_limits(self._every_row(path))

    def _every_row(self, path: str) -> Iterator[FileRow]:
        last_row_of = {
            (int(top), _COLUMNS.get(column.decode())): int(bottom)
            for column, top, bottom in _MERGED.findall(self.parts[path])
        }
        merged: dict[int, tuple[str, int]] = {}  # by column: the text, and the last row it covers
        number = 0
        for row in self.elements(path, "row"):
            number = int(row.get("r", number + 1))
            if cells := self._cells(row, number):
                for column, text in cells.items():
                    if last := last_row_of.get((number, column)):
                        merged[column] = text, last
                cells |= {at: text for at, (text, last) in merged.items() if number <= last}
                texts = [cells.get(column, "") for column in range(max(cells) + 1)]
                yield FileRow(number, texts, is_hidden=row.get("hidden") in ("1", "true"))

    def _cells(self, row: Element, number: int) -> dict[int, str]:
        """Return the text of each cell that has any, by its column."""
        cells, column = {}, -1
        for cell in row:
            letters = cell.get("r", "").rstrip("0123456789")
            column = _COLUMNS.get(letters, MAX_COLUMNS) if letters else column + 1
            if text := self._shown(cell):
                if column >= MAX_COLUMNS:
                    raise too_many_columns(number)
                cells[column] = text
        return cells

    def _shown(self, cell: Element) -> str:
        kind, value = cell.get("t", "n"), cell.findtext("v")
        if not value:
            return "".join(map(_text, cell.findall("is")))
        if kind == "s":
            return self.strings[int(value)]
        if kind == "n":
            style = int(cell.get("s", 0))
            return number_formats.shown(
                value, self.formats[style] if style < len(self.formats) else ""
            )
        return str(value == "1") if kind == "b" else _unescaped(value)


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _text(string: Element) -> str:
    """Join a string's differently formatted runs, and leave out its guide to pronunciation."""
    runs = (string, *string.findall("r"))
    return _unescaped("".join(run.findtext("t", "") for run in runs))


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)
