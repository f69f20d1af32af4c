"""Finding a list's header, below any titles."""

from collections import Counter
from collections.abc import Sequence

from webapp.rosters.reading import headings, looks
from webapp.rosters.reading.headings import Heading
from webapp.rosters.reading.rows import SAMPLE_ROWS, TOP_ROWS, FileRow


def find_known(top: Sequence[FileRow]) -> FileRow | None:
    """Return the row with the most known headings. One heading alone must be for the names."""
    known = [(row, headings.meanings(row)) for row in top]
    headers = [row for row, kinds in known if len(kinds) > 1 or _heads_names(row, kinds, top)]
    if not headers:
        return None
    most = max(len(headings.meanings(row)) for row in headers)
    equals = [row for row in headers if len(headings.meanings(row)) == most]
    # Above the header may be a title such as "Students", or labels such as "Name:" and "Class:".
    best = next(filter(_is_like_a_table, equals), equals[-1])
    return next(row for row in equals if row.filled == best.filled)  # a long list may repeat it


def _heads_names(row: FileRow, kinds: set[Heading], top: Sequence[FileRow]) -> bool:
    """Whether its one heading is for names, and no value such as "Student" that other rows have."""
    if kinds.isdisjoint(headings.NAMES):
        return False
    at = next(at for at in range(len(row.cells)) if headings.meaning(row[at]))
    return at == 0 or all(each.filled == row.filled for each in top if each[at] == row[at])


def _is_like_a_table(row: FileRow) -> bool:
    return len(row.filled) > 1 and not any(text.endswith(":") for text in row.filled)


def find(rows: Sequence[FileRow], number: int | None) -> FileRow:
    """Return the header row. In a list that has none, return its title, or else an empty row 0."""
    if number is not None:
        return next((row for row in rows if row.number == number), FileRow(number, ()))
    top = rows[:TOP_ROWS]
    if known := find_known(top):
        return known
    header, sample = FileRow(0, ()), rows[:SAMPLE_ROWS]
    for at, row in enumerate(top[: len(rows) // 2]):
        if len(row.filled) > 1 and _is_header_over_data(row, sample[at + 1 :]):
            return row
        if not _is_title(row, sample[at + 1 :]):
            break
        header = row
    return header


def _is_header_over_data(row: FileRow, below: Sequence[FileRow]) -> bool:
    """Whether it has only words, one of them above a column of numbers or addresses."""

    def is_data(text: str) -> bool:
        return looks.like_id(text) or looks.like_email(text)

    above = [column for column in range(len(row.cells)) if row[column]]
    return not any(map(is_data, row.filled)) and any(
        looks.mostly(is_data, [each[column] for each in below]) for column in above
    )


def _is_title(row: FileRow, below: Sequence[FileRow]) -> bool:
    ((usual_width, _),) = Counter(len(each.filled) for each in below).most_common(1)
    if usual_width > 1 and len(row.filled) >= usual_width:
        return False
    text = looks.without_bullet(" ".join(row.filled))
    # Only what sets it apart counts, for the students may be "Student 1" and "Student 2".
    texts = [" ".join(each.filled) for each in below]
    firsts = [looks.without_bullet(each.filled[0]) for each in below]
    stands_apart = len(row.filled) == 1 and below[0].number > row.number + 1
    return (
        (looks.like_title(text) and not looks.mostly(looks.like_title, texts))
        or (looks.has_digit(text) and not looks.mostly(looks.has_digit, firsts))
        or (stands_apart and usual_width > 1)
        or (
            stands_apart
            and _ends_in_lower_case(text)
            and not looks.mostly(_ends_in_lower_case, texts)
        )
    )


def _ends_in_lower_case(text: str) -> bool:
    return text.rpartition(" ")[2].islower()
