"""Reading a role or a status: who is staff, and who has withdrawn."""

import re
from collections import defaultdict

from webapp.rosters.reading import headings
from webapp.rosters.reading.layout import Layout
from webapp.rosters.reading.rows import FileRow, rows_called, tidy
from webapp.text import listed, shortened


def _set_of(words: str) -> set[str]:
    return set(words.split())


# English first, and then the other languages of `headings`, without their accents.
_STAFF = _set_of("""teacher teachers instructor instructors professor lecturer faculty staff ta
    tutor assistant aide grader marker reader designer observer librarian admin administrator
    manager owner organizer organiser coordinator proctor parent guardian
    lehrer lehrerin lehrkraft trainer dozent dozentin enseignant enseignante professeur profesor
    profesora docente docent""")
_GONE = _set_of("""withdrawn withdrew withdraw withdrawal dropped drop inactive unenrolled deleted
    tobedeleted removed suspended cancelled canceled concluded transferred left waitlist waitlisted
    wait waiting abgemeldet inaktiv inactif suspendu baja inactivo retirado inativo ritirato""")
_PRESENT = _set_of("""student students learner pupil attendee presenter participant member active
    enrolled registered current invited yes y true 1 schuler schulerin teilnehmer aktiv etudiant
    eleve actif estudiante alumno activo aluno estudante ativo studente attivo leerling actief""")
_GONE_CODES = _set_of("w wd")  # only as the whole of a status

_HEADING_WORDS = _set_of("""role roles status enrollment enrolment rolle rollen rol statut estado
    situacao ruolo stato""")
_WHOLE_HEADINGS = _set_of("type usertype membertype accounttype persontype position")
_YES_OR_NO_HEADINGS = _set_of(
    "active isactive enrolled registered enabled enableduser availability"
)
_NO = _set_of("no n false 0")
_HINTING_WORDS = _set_of("withdrawn withdrawal withdraw drop dropped exit leaving left inactive")
_IN_BRACKETS = re.compile(r"\(([^()]+)\)$")


def _reason(text: str, heading: str = "") -> str | None:
    """Say why a role or a status leaves its row out, if it does."""
    words = set(headings.words(text))
    if words & _STAFF:
        return f"listed as “{shortened(text)}”"
    if words & _GONE or text.casefold() in _GONE_CODES or ("not" in words and words & _PRESENT):
        return f"marked “{shortened(text)}”"
    if text.casefold() in _NO and headings.plain(heading) in _YES_OR_NO_HEADINGS:
        return f"marked “{text}” under {heading}"
    return None


class Standing:
    """What a table says of each row's role and status. Making one adds its doubts to the notes."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.reasons: dict[int, dict[str, str | None]] = {}  # by column, and then by cell
        for column in layout.unused:
            heading = layout.header[column]
            is_known = headings.plain(heading) in _WHOLE_HEADINGS | _YES_OR_NO_HEADINGS
            if is_known or headings.mentions(heading, _HEADING_WORDS):
                self._read(column)
            else:
                self._glance_at(column)

    def why_left_out(self, row: FileRow, name: str) -> str | None:
        found = [reasons.get(row[column]) for column, reasons in self.reasons.items()]
        if remark := _IN_BRACKETS.search(name):  # as in "Greta Fenn (instructor)"
            found.append(_reason(remark[1]) if len(remark[1]) > 2 else None)
        return next(filter(None, found), None)

    def _read(self, column: int) -> None:
        layout = self.layout
        heading, texts = layout.header[column], {row[column] for row in layout.body}
        reasons = {text: _reason(text, heading) for text in texts - {heading}}
        self.reasons[column] = reasons
        kept = (text for text, reason in reasons.items() if text and not reason)
        if unknown := [text for text in kept if _PRESENT.isdisjoint(headings.words(text))]:
            values = listed([f"“{shortened(text)}”" for text in sorted(unknown)], "or", most=5)
            layout.notes.append(
                f"Column {layout.label(column)} may be a role or a status. "
                f"Nobody was left out for {values}."
            )

    def _glance_at(self, column: int) -> None:
        """Note the rows in which another column, such as Notes, hints at a role or a status."""
        layout = self.layout
        is_telling = headings.mentions(layout.header[column], _HINTING_WORDS)
        rows_with = defaultdict(list)
        for row in layout.body:
            if column < len(row.cells):
                rows_with[row.cells[column]].append(row.number)
        hints = (text for text in rows_with if (is_telling and tidy(text)) or _is_hint(text))
        if rows := sorted(number for text in hints for number in rows_with[text]):
            layout.notes.append(
                f"Column {layout.label(column)} may be a role or a status. "
                f"It was not used, so check {rows_called(rows)}."
            )


def _is_hint(text: str) -> bool:
    words = re.findall(r"[a-z]+", text[:100].lower())
    return (len(words) == 1 and words[0] in _STAFF) or not _GONE.isdisjoint(words[:3])
