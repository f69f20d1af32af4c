"""Working out which columns have the names, the IDs and the sections."""

import re
from collections.abc import Mapping, Sequence

from webapp.rosters.reading import doubts, header, headings, looks
from webapp.rosters.reading.headings import Heading
from webapp.rosters.reading.layout import ColumnRole, Layout
from webapp.rosters.reading.rows import FileRow, Refused, letter, rows_called
from webapp.text import shortened

NONE = "none"  # chosen in place of a column
ONLY_FIRST_NAMES = "There seem to be only first names."
ONLY_LAST_NAMES = "There seem to be only last names."

# For each role, its headings from the likeliest down. Those in one group are equally likely.
_RANKED = {
    ColumnRole.ID: (
        (Heading.SIS_USER_ID,),
        (Heading.ID_NUMBER, Heading.STUDENT_ID),
        (Heading.ID,),
        (Heading.NUMBER,),
    ),
    ColumnRole.SECTION: ((Heading.SECTION,), (Heading.GROUP,)),
    ColumnRole.EMAIL: ((Heading.EMAIL,),),
}


def work_out(
    rows: Sequence[FileRow], header_row: int | None, chosen: Mapping[ColumnRole, str]
) -> Layout:
    """Find the header and each role's column. The teacher's choices stand, and doubts are asked."""
    top = header.find(rows, header_row)
    layout = Layout(top, [row for row in rows if row.number > top.number])
    if not layout.body:
        raise Refused(f"There are no students: nothing comes after row {top.number}.")
    layout.taken = {role: _column_called(layout, text) for role, text in chosen.items()}
    if ColumnRole.NAME in chosen:
        layout.taken.setdefault(ColumnRole.LAST_NAME, None)

    if len(top.filled) > 1 or set(layout.meanings) & {*headings.NAMES}:
        _names_by_heading(layout)
        _others_by_heading(layout)
    else:
        _guess_from_cells(layout)
    is_title = not any(layout.meanings) and len(top.filled) < 2
    if above := [row.number for row in rows if row.number < top.number + is_title]:
        layout.notes.append(f"Left out {rows_called(above)}: a title, above the list.")
    _check_choices(layout)
    layout.identifiers = _identifier_columns(layout)
    if layout.taken.get(ColumnRole.NAME) is not None:
        layout.notes += doubts.about_columns(layout, settled=chosen.keys())
    return layout


def _column_called(layout: Layout, text: str) -> int | None:
    """Find a column by its letter in capitals, its heading, or its number."""
    if text.casefold() == NONE:
        return None
    by_letter = {letter(column): column for column in layout.columns}
    if text in by_letter:
        return by_letter[text]
    wanted = headings.plain(text)
    for column in layout.columns:
        if wanted and wanted == headings.plain(layout.header[column]):
            return column
    for column in layout.columns:
        if wanted in (letter(column).lower(), str(column + 1)):
            return column
    raise Refused(
        f"There is no column {shortened(text)}. The file has {layout.labels(layout.columns)}."
    )


def _names_by_heading(layout: Layout) -> None:
    if ColumnRole.NAME in layout.taken:
        return
    full, name, first, last = (layout.headed(kind) for kind in headings.NAMES)
    whole = [column for column in full + name if looks.mostly(_has_letter, layout.sample(column))]
    if name and bool(first) != bool(last) and not _includes(layout, name[0], (first or last)[0]):
        first, last = first or name, last or name  # "Name, Surname", or "Nom, Prénom"
    if whole and not (first and last):
        first, last = _without_rewordings(layout, whole), []
    elif bool(first) != bool(last):
        first = first or _mentioning(layout, {"first", "given", "preferred", "forename"})
        last = last or _mentioning(layout, {"last", "family", "surname"})
    if not first and not last:
        layout.ask(_why_no_names(layout), ColumnRole.NAME)
        return
    if not whole and not (first and last):
        layout.notes.append(ONLY_FIRST_NAMES if first else ONLY_LAST_NAMES)
    layout.take_one(ColumnRole.NAME, first or last)
    layout.take_one(ColumnRole.LAST_NAME, last if first else [])


def _without_rewordings(layout: Layout, columns: list[int]) -> list[int]:
    """Of columns that have the same names in another order, keep the one that is "Last, First"."""

    def words_in(column: int) -> tuple[frozenset[str], ...]:
        return tuple(frozenset(re.findall(r"\w+", name)) for name in layout.sample(column))

    commas_last = sorted(columns, key=lambda column: "".join(layout.sample(column)).count(","))
    return sorted({words_in(column): column for column in commas_last}.values())


def _mentioning(layout: Layout, words: set[str]) -> list[int]:
    """Find the other half of the names, under a heading such as "Preferred/First Name"."""
    found = (at for at in layout.unused if headings.mentions(layout.header[at], words))
    return [column for column in found if looks.mostly(looks.like_name, layout.sample(column))]


def _why_no_names(layout: Layout) -> str:
    headed = [column for column in layout.columns if layout.meanings[column] in headings.NAMES]
    if not headed:
        reason = "No heading says which column has the names, so this may not be a roster."
        return f"{reason} Its columns are {layout.labels(layout.columns)}."
    if layout.is_filled(headed[0]):
        return f"Column {layout.label(headed[0])} has numbers or codes, and not names."
    return f"Column {layout.label(headed[0])} is empty, so there are no names."


def _has_letter(text: str) -> bool:
    return any(map(str.isalpha, text)) and not re.fullmatch(r"\w\d+", text)


def _includes(layout: Layout, whole: int, part: int) -> bool:
    pairs = list(zip(layout.sample(whole), layout.sample(part), strict=True))
    return all(piece in name for name, piece in pairs) and any(" " in name for name, _ in pairs)


def _others_by_heading(layout: Layout) -> None:
    for role, ranks in _RANKED.items():
        candidates = (
            [column for column in layout.headed(*kinds) if not _belies_heading(layout, column)]
            for kinds in ranks
        )
        layout.take_one(role, next(filter(None, candidates), []))


def _belies_heading(layout: Layout, column: int) -> bool:
    """Whether the cells under a vague heading show that it means something else."""
    looks_wrong = {
        Heading.NUMBER: looks.like_row_number,  # as IDs, those would shift when a student leaves
        Heading.ID: looks.like_phrase,
        Heading.GROUP: looks.like_year_of_study,
    }
    kind = layout.meanings[column]
    return kind in looks_wrong and looks.mostly(looks_wrong[kind], layout.sample(column))


def _identifier_columns(layout: Layout) -> dict[str, int]:
    """Return the columns that a course site needs in order to match the grades sent back to it."""
    school_id = [layout.taken.get(ColumnRole.ID)]
    found: dict[str, Sequence[int | None]] = {
        "email": [layout.taken.get(ColumnRole.EMAIL)],
        "sis_user_id": [at for at in layout.headed(Heading.SIS_USER_ID) if at in school_id],
        "id_number": [at for at in layout.headed(Heading.ID_NUMBER) if at in school_id],
        "username": layout.headed(Heading.USERNAME),
        "sis_login_id": layout.headed(Heading.SIS_LOGIN_ID),
        "canvas_id": _canvas_ids(layout),
    }
    return {kind: at[0] for kind, at in found.items() if at and at[0] is not None}


def _canvas_ids(layout: Layout) -> list[int]:
    """Find Canvas's own number. Canvas heads it like the school's ID, but without the "SIS"."""
    names = [headings.plain(layout.header[column]) for column in layout.columns]
    sis = (Heading.SIS_USER_ID, Heading.SIS_LOGIN_ID)
    twins = {names[at].replace("sis", "") for at in layout.columns if layout.meanings[at] in sis}
    if twins or any("Points Possible" in row.filled for row in layout.body[:2]):
        twins.add("id")
    found = layout.headed(Heading.ID) + layout.headed(Heading.STUDENT_ID)
    return [column for column in found if names[column] in twins]


def _guess_from_cells(layout: Layout) -> None:
    samples = {column: layout.sample(column) for column in layout.columns}
    names = [at for at, cells in samples.items() if looks.mostly(looks.like_name, cells)]
    emails = [at for at, cells in samples.items() if looks.mostly(looks.like_email, cells)]
    numbers = [at for at, cells in samples.items() if looks.mostly(looks.like_id, cells)]
    ids = [at for at in numbers if not looks.is_counting(samples[at])]

    if ColumnRole.NAME not in layout.taken:
        if len(names) == 1:
            layout.taken.setdefault(ColumnRole.LAST_NAME, None)
            layout.take_one(ColumnRole.NAME, names)
        elif len(names) > 2 and len(layout.body) == 1:
            layout.ask("These names are all on one line. Give each student a line of their own.")
        elif names:
            reason = f"There is no header, and columns {layout.labels(names)} all look like names."
            advice = "Which is the name or first name, and which, if any, the last name?"
            layout.ask(f"{reason} {advice}", ColumnRole.NAME, ColumnRole.LAST_NAME)
        else:
            reason = "This does not look like a roster: it has no header, and no column of names."
            layout.ask(reason, ColumnRole.NAME)
            return
    if (
        ColumnRole.ID not in layout.taken
        and len(ids) == 1
        and looks.mostly(_is_short, samples[ids[0]])
    ):
        layout.ask(
            f"Column {layout.label(ids[0])} could be an ID, a section or a mark.", ColumnRole.ID
        )
    else:
        layout.take_one(ColumnRole.ID, ids)
    layout.take_one(ColumnRole.EMAIL, emails)
    layout.take_one(ColumnRole.SECTION, [])
    if sum(map(any, samples.values())) > 1 and not layout.questions:
        layout.notes.append("There is no header, so check how the columns were taken.")
    first, *rest = layout.body
    if rest and not layout.header.number and rest[0].number > first.number + 1:
        layout.notes.append(f"If row {first.number} is a title, choose it as the header.")


def _is_short(text: str) -> bool:
    return not re.search(r"\d{3}|\d\w\d", text)


def _check_choices(layout: Layout) -> None:
    name = layout.taken.get(ColumnRole.NAME, -1)
    if name is None:
        layout.ask("A roster needs a column of names.", ColumnRole.NAME)
    elif name == layout.taken.get(ColumnRole.LAST_NAME):
        layout.ask(
            "The first and last names need different columns.",
            ColumnRole.NAME,
            ColumnRole.LAST_NAME,
        )
