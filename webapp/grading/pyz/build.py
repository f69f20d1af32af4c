"""Building check.pyz from the installed source. The same source always gives the same bytes."""

import io
import zipfile
from functools import cache
from pathlib import Path

import webapp

PACKAGE = Path(webapp.__file__).parent
# A strategy's code needs these parts of the analysis. Best play stays out: students can read this.
CONTENTS = (
    "__init__.py",
    "spreadsheets.py",
    "text.py",
    "grading/**/*.*",
    "engine/**/*.py",
    "analysis/__init__.py",
    "analysis/contest/__init__.py",
    "analysis/contest/entry.py",
    "analysis/contest/scoring.py",
)
UNIX = 3


@cache
def check_pyz() -> bytes:
    members = {
        f"webapp/{path.relative_to(PACKAGE).as_posix()}": path
        for pattern in CONTENTS
        for path in PACKAGE.glob(pattern)
        if path.suffix in (".py", ".css", ".js")
    }
    members["__main__.py"] = Path(__file__).with_name("launcher.py")

    built = io.BytesIO()
    built.write(b"#!/usr/bin/env python3\n")
    # Not compressed, since builds of zlib differ in what they write.
    with zipfile.ZipFile(built, "w") as archive:
        for name, path in sorted(members.items()):
            member = zipfile.ZipInfo(name)  # dated 1980
            member.create_system, member.external_attr = UNIX, 0o644 << 16
            archive.writestr(member, path.read_text(encoding="utf-8"))
    return built.getvalue()
