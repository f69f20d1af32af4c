"""Guessing what cells hold from their text, for when no heading says."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from webapp.rosters.reading.rows import is_worded

_BULLET = re.compile(r"(\d{1,4}[.)]|[-*•·–])\s+(?=\S)")
_DATE_OR_TIME = re.compile(r"(\d\d?|\d{4})([-/.])(\d\d?|[A-Za-z]{3})\2(\d\d|\d{4}|\d)\b|\d\d?:\d\d")
_SUFFIX = re.compile(r"(jr|sr|ii|iii|iv)\.?", re.IGNORECASE)
_TITLE_WORD = re.compile(
    r"\b(roster|list|class|period|section|course|students|names|register|attendance|semester|term"
    r"|export|exported|report|generated)\b|^[#`]|:",
    re.IGNORECASE,
)
_YEAR_OF_STUDY = re.compile(
    r"(freshman|sophomore|junior|senior|graduate|(first|second|third|fourth|\d\w\w).year)\b"
    r"|^(fr|so|jr|sr|gr)$",
    re.IGNORECASE,
)
_PUNCTUATION_IN_NAMES = set(" .,-'\"()`\u00b4\u00b7\u2010\u2011\u2018\u2019\u201c\u201d\u30fb")
_MAX_WORDS = 7


def mostly(looks_right: Callable[[str], object], cells: Sequence[str]) -> bool:
    """Whether over half of the cells that have anything in them look right."""
    filled = [cell for cell in cells if cell]
    return 2 * sum(bool(looks_right(cell)) for cell in filled) > len(filled)


def like_email(text: str) -> bool:
    return "@" in text[1:] and " " not in text


def like_id(text: str) -> bool:
    is_code = has_digit(text) and " " not in text
    return is_code and not like_email(text) and not _DATE_OR_TIME.match(text)


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def like_name(text: str) -> bool:
    text = without_bullet(text)
    words = text.split()
    if not text[:1].isalpha() or len(words) > _MAX_WORDS or like_id(text):
        return False
    is_sentence = len(words) > 2 and words[-1].islower() and (len(words) > 3 or text[-1] in ".,")
    marks = {each for each in text if unicodedata.category(each)[0] not in "LMNC"}
    return not is_sentence and "()" not in text and marks <= _PUNCTUATION_IN_NAMES


def like_phrase(text: str) -> bool:
    """Whether it starts with a word, as in "Participant 12", which no school's ID does."""
    return bool(re.match(r"[^\W\d_]{4,} ", text))


def like_row_number(text: str) -> bool:
    return len(text.rstrip(".)")) <= 3


def like_year_of_study(text: str) -> bool:
    return bool(_YEAR_OF_STUDY.search(text))


def like_title(text: str) -> bool:
    return bool(_TITLE_WORD.search(text))


def is_counting(cells: Sequence[str]) -> bool:
    """Whether they only number the rows: 1, 2, 3 and so on."""
    return all(cell.rstrip(".)") == str(at) for at, cell in enumerate(filter(None, cells), start=1))


def without_bullet(text: str) -> str:
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def first_name_first(name: str) -> tuple[str, str]:
    """Return a name that has commas in its usual order, and the surname if they set it apart.

    >>> first_name_first("Lee, Sam, Jr."), first_name_first("Sam Lee, Jr.")
    (('Sam Lee, Jr.', 'Lee'), ('Sam Lee, Jr.', ''))
    """
    parts = [part.strip() for part in name.split(",") if is_worded(part)]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    names = parts[:1] + [part for part in parts[1:] if part not in suffixes]
    return ", ".join([" ".join(names[1:] + names[:1]), *suffixes]), names[0] if names[1:] else ""
