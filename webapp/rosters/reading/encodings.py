"""Turning a text file's bytes into text."""

import codecs
import re

from webapp.rosters.reading.rows import MAX_BYTES, Refused
from webapp.text import shortened

# Left to guess among all that it knows, chardet often misreads a list that has one accented name.
_DETECTED = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_NOT_IN_TEXT = re.compile("[\x00-\x08]")

# Those that the preview offers, by Python's names for them.
OFFERED = {
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "gb18030": "Simplified Chinese (GB18030)",
    "cp950": "Traditional Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (EUC-KR)",
    "mac-roman": "Old Mac (Mac Roman)",
    "cp850": "DOS (code page 850)",
    "utf-8": "Unicode (UTF-8)",
}


def decode(data: bytes, chosen: str | None) -> tuple[str, str | None]:
    """Return the text, and its encoding if that was chosen or could only be a guess.

    A byte that the encoding lacks becomes U+FFFD, which matters only if a student's row has it.
    """
    try:
        encoding = codecs.lookup(chosen or _detect(data)).name
        text = data.decode(encoding, errors="replace").removeprefix("\ufeff").rstrip("\0\x1a")
    except (LookupError, ValueError):
        raise Refused(
            f"There is no encoding called {shortened(str(chosen))}. Try cp1250."
        ) from None
    if _NOT_IN_TEXT.search(text):
        raise Refused("This is not a roster: it is neither .xlsx nor text.")
    return text, encoding if chosen or encoding == "cp1252" else None


def _detect(data: bytes) -> str:
    import chardet  # it holds 50 MB once it is used, and only an import needs it

    found = chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=_DETECTED)
    return found["encoding"] or "cp1252"  # it names none for what does not look like text
