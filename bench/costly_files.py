"""Small class lists that could be costly to read, each previewed by a fresh worker."""

import asyncio
import io
import re
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

import psutil

from bench.figures import against, memory, peak_megabytes
from bench.phone import Phone
from bench.rosters import as_csv, as_xlsx, gradebook, upload
from bench.servers import Server

MAX_SECONDS = 3
_OUTCOME = re.compile(r'(?:Found <b>|id="refusal"[^>]*>)([^<]*)')


def thirty_students_with(part: str, before: bytes, more: bytes) -> bytes:
    """A workbook of thirty students, with more XML put into one of its parts."""
    plain, saved = as_xlsx(gradebook("Period")[:31]), io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(plain)) as old,
        zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            xml = old.read(name)
            new.writestr(name, xml.replace(before, more + before) if part in name else xml)
    return saved.getvalue()


def below_them(rows: bytes) -> bytes:
    return thirty_students_with("sheet1", b"</sheetData>", rows)


FILES: dict[str, Callable[[], bytes]] = {
    "950,000 formatted empty rows": lambda: below_them(
        b"".join(b'<row r="%d" ht="20"/>' % row for row in range(32, 950_032))
    ),
    "50,000 styles": lambda: thirty_students_with(
        "styles",
        b"</cellXfs>",
        b'<xf numFmtId="0" fontId="0"><alignment indent="1"/></xf>' * 50_000,
    ),
    "A row of 5.5 million empty cells": lambda: below_them(
        b"<row>" + b"<c/>" * 5_500_000 + b"</row>"
    ),
    "A row of 390,000, just within the limit": lambda: below_them(
        b"<row>" + b"<c/>" * 390_000 + b"</row>"
    ),
    "4.9 million blank lines below": lambda: b"Name\nAl Ng" + b"\n" * 4_900_000,
    "4.9 million blank lines above": lambda: b"\n" * 4_900_000 + b"Name\nAl Ng",
    "5,000 × 25 as CSV": lambda: as_csv(gradebook("Period")),
    "5,000 × 25 as .xlsx": lambda: as_xlsx(gradebook("Period")),
}


async def preview(server: Server, what: str, file: bytes) -> None:
    teacher = Phone(server.port)
    code = await teacher.create_class()
    teacher.hang_up()
    worker = psutil.Process(*server.workers())
    began, cpu_before = time.perf_counter(), sum(worker.cpu_times()[:2])
    page = await upload(teacher, f"/teach/{code}/roster/import", file)
    seconds, cpu = time.perf_counter() - began, sum(worker.cpu_times()[:2]) - cpu_before
    (outcome,) = _OUTCOME.findall(page)
    print(f"{what}: {outcome}")
    print(f"  {seconds:.1f} s ({cpu:.1f} s of CPU) {against(seconds, most=MAX_SECONDS)},", end=" ")
    print(f"worker's peak {memory(peak_megabytes(server.workers()))}")


def run(folder: Path) -> None:
    for number, (what, make) in enumerate(FILES.items()):
        with Server(folder / str(number), workers=1) as server:
            asyncio.run(preview(server, what, make()))
