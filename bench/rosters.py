"""Someone plays while a teacher imports 5,000 students, imports them again, and prints cards."""

import asyncio
import csv
import io
import re
from pathlib import Path

import openpyxl

from bench.contest import playing_during
from bench.figures import memory, peak_megabytes
from bench.phone import Phone
from bench.servers import HOST, Server

STUDENTS = 5_000
ASSIGNMENTS = 20
_BOUNDARY = "a-line-that-no-roster-has"
_PREVIEW_FIELDS = re.compile(r'name="(carried|shown)" value="([^"]*)"')


def gradebook(section: str) -> list[list[object]]:
    """Made-up students in Canvas's layout."""
    titles = [f"Homework {number} ({number})" for number in range(ASSIGNMENTS)]
    rows: list[list[object]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *titles]
    ]
    for number in range(STUDENTS):
        who = [f"Sample{number}, Zoë", number, f"{number:07}", f"z{number}"]
        marks = [number * each % 11 for each in range(ASSIGNMENTS)]
        rows.append([*who, f"{section} {number % 20}", *marks])
    return rows


def as_csv(rows: list[list[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def as_xlsx(rows: list[list[object]]) -> bytes:
    book, saved = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(saved)
    return saved.getvalue()


async def upload(teacher: Phone, path: str, file: bytes) -> str:
    """A phone sends only plain forms, so this request is written out here."""
    start = f"--{_BOUNDARY}\r\nContent-Disposition: form-data; name="
    token = f'{start}"csrf_token"\r\n\r\n{teacher.hidden["csrf_token"]}\r\n'
    body = f'{token}{start}"file"; filename="roster"\r\n\r\n'.encode() + file
    body += f"\r\n--{_BOUNDARY}--\r\n".encode()
    head = (
        f"POST {path} HTTP/1.1\r\nHost: {HOST}:{teacher.port}\r\nCookie: {teacher.cookie}\r\n"
        f"Content-Type: multipart/form-data; boundary={_BOUNDARY}\r\n"
        f"Content-Length: {len(body)}\r\nConnection: close\r\n\r\n"
    )
    reader, writer = await asyncio.open_connection(HOST, teacher.port)
    writer.write(head.encode() + body)
    page = (await reader.read()).decode()
    writer.close()
    return page


async def import_file(teacher: Phone, player: Phone, code: str, what: str, file: bytes) -> None:
    path = f"/teach/{code}/roster/import"
    preview = asyncio.ensure_future(upload(teacher, path, file))
    await playing_during(player, f"{what}, preview", preview)
    form = dict(_PREVIEW_FIELDS.findall(preview.result()), move="import")
    teacher.hang_up()  # the server may have dropped it meanwhile
    await playing_during(player, f"{what}, import", teacher.open(path, form))
    if not re.search(f"(Added|Updated) {STUDENTS:,} students", teacher.page):
        raise RuntimeError("Some students were not imported.")


async def rosters(port: int, files: dict[str, bytes]) -> None:
    teacher, player = Phone(port), Phone(port)
    code = await teacher.create_class()
    await player.sit_down("Sam")
    await playing_during(player, "With nothing to import", asyncio.sleep(1))
    for what, file in files.items():
        await import_file(teacher, player, code, what, file)
    for what, page in (("The roster's page", ""), ("One batch of cards", "/cards")):
        await playing_during(player, what, teacher.open(f"/teach/{code}/roster{page}"))
    teacher.hang_up()
    player.hang_up()


def run(folder: Path) -> None:
    files = {
        "A CSV of new students": as_csv(gradebook("Period")),
        "An xlsx that changes them all": as_xlsx(gradebook("Block")),
    }
    # One worker, so that the import and the moves must share a process.
    with Server(folder, workers=1) as server:
        asyncio.run(rosters(server.port, files))
        peak = peak_megabytes(server.workers())
        print(f"Peak memory of the worker: {memory(peak)}")
