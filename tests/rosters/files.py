"""The sample files, whose five students are made up, and other ways of saving them."""

import csv
import io
import zipfile
from pathlib import Path

import openpyxl

SAMPLES = Path(__file__).parent / "samples"
NAMES = ["Zoë Ashgrove", "Bram O'Quill", "Sam Vale", "Sam Vale", "Inés María de la Peña"]
IDS = ["00123", "12E4", "00456", "00457", None]


def sample(name):
    return (SAMPLES / name).read_bytes()


def rows_of(name):
    text = sample(name).decode()
    return list(csv.reader(io.StringIO(text), delimiter=";" if ";" in text else ","))


def as_text(rows, delimiter=",", encoding="utf-8", line_end="\r\n", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=line_end, **options).writerows(rows)
    return text.getvalue().encode(encoding)


def as_workbook(change=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    change(book)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def with_sheet_xml(workbook, change):
    """The workbook, with the XML of its first sheet changed."""
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook)) as old,
        zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "sheet1.xml" in name else old.read(name))
    return saved.getvalue()
