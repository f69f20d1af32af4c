"""Comparing two sets of a student's details, and making one of them."""

import re
from collections.abc import Iterable
from dataclasses import replace

from webapp.storage.roster_lines import SCHOOL_IDS, Identifier, StudentDetails
from webapp.text import folded

LOGINS = (Identifier.EMAIL, Identifier.SIS_LOGIN_ID, Identifier.USERNAME)


def identifier(kind: Identifier, details: StudentDetails) -> str:
    return details.identifiers.get(kind, "").casefold()


def own_id(details: StudentDetails) -> str | None:
    """Return the school's ID, or None where Canvas's own ID only stands in for it."""
    is_canvas_id = details.school_id == details.identifiers.get(Identifier.CANVAS_ID)
    is_stand_in = is_canvas_id and Identifier.SIS_USER_ID not in details.identifiers
    return None if is_stand_in else details.school_id


def share_a_name(old: StudentDetails, new: StudentDetails) -> bool:
    """Whether any word is in both, as it still is when one part of a name has changed."""
    return not set(folded(old.name).split()).isdisjoint(folded(new.name).split())


def name_words(name: str) -> list[str]:
    """Return a name's words without accents, hyphens or initials."""
    return [
        word
        for word in re.findall(r"\w+", folded(name))
        if word[1:] or not word.isascii() or word.isdigit()
    ]


def are_alike(one: list[str], other: list[str]) -> bool:
    """Whether the words of two names differ only by a name that is added or shortened.

    >>> sam = name_words("Sam Vale")
    >>> [are_alike(sam, name_words(each)) for each in ("Samuel J. Vale-Ng", "Sam", "Tom Vale")]
    [True, False, False]
    """
    fewer, more = sorted((one, other), key=len)
    if len(fewer) < 2:
        return fewer == more
    return all(any(_are_one_word(word, each) for each in more) for word in fewer)


def _are_one_word(one: str, other: str) -> bool:
    return one == other or (one.isalpha() and (one.startswith(other) or other.startswith(one)))


def _differ(old: str | None, new: str | None) -> bool:
    """Whether both are given and differ. Leading zeros, which a spreadsheet drops, are ignored."""
    return bool(old and new and old.lstrip("0") != new.lstrip("0"))


def ids_differ(old: StudentDetails, new: StudentDetails) -> bool:
    canvas_ids = (identifier(Identifier.CANVAS_ID, each) for each in (old, new))
    return _differ(own_id(old), own_id(new)) or _differ(*canvas_ids)


def nothing_disagrees(old: StudentDetails, new: StudentDetails) -> bool:
    logins_differ = (_differ(identifier(kind, old), identifier(kind, new)) for kind in LOGINS)
    return not ids_differ(old, new) and not any(logins_differ)


def merged(old: StudentDetails, new: StudentDetails) -> StudentDetails:
    """Return the new details, with the old ones wherever they give none.

    So Canvas's and Moodle's files add up.
    """
    school_id = own_id(new) or own_id(old) or new.school_id or old.school_id
    if old.school_id and school_id == old.school_id.lstrip("0"):
        school_id = old.school_id
    return with_id_copied(
        StudentDetails(
            new.name,
            school_id,
            new.sections or old.sections,
            old.identifiers | new.identifiers,
            new.surname or (old.surname if old.surname in new.name else ""),
            old.has_left and new.has_left,
        )
    )


def with_id_copied(details: StudentDetails) -> StudentDetails:
    """Make the course sites' copies of the school's ID follow it, and drop empty identifiers."""
    copies = {kind: details.school_id for kind in SCHOOL_IDS if kind in details.identifiers}
    kept = {kind: text for kind, text in (details.identifiers | copies).items() if text}
    return replace(details, identifiers=kept)


class Spellings:
    """Spells sections as a roster already does, so that those that differ only in case are one."""

    def __init__(self, roster: Iterable[StudentDetails]) -> None:
        self._known = {name.casefold(): name for each in roster for name in each.sections}

    def of(self, sections: Iterable[str]) -> frozenset[str]:
        return frozenset(self._known.setdefault(name.casefold(), name) for name in sections)
