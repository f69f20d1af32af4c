"""The usual names of a roster's columns, and finding the row that has them."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto

from webapp.rosters.reading.rows import FileRow


class Heading(Enum):
    FULL_NAME = auto()
    NAME = auto()  # the whole name, unless another column has a part of it
    FIRST_NAME = auto()
    LAST_NAME = auto()
    SIS_USER_ID = auto()
    SIS_LOGIN_ID = auto()
    ID_NUMBER = auto()
    STUDENT_ID = auto()
    ID = auto()  # in Canvas's gradebook, Canvas's own
    NUMBER = auto()  # an ID, or only a count of the rows
    USERNAME = auto()
    EMAIL = auto()
    SECTION = auto()
    GROUP = auto()  # the section, unless a column is called that


NAMES = (Heading.FULL_NAME, Heading.NAME, Heading.FIRST_NAME, Heading.LAST_NAME)

# English first, and then German, French, Spanish, Portuguese, Italian and Dutch.
_WORDINGS = {
    Heading.FULL_NAME: """student, students, student name, student names, student's name, pupil,
        pupils, pupil name, learner, learner name, participant, full name, student full name,
        name of student, display name, sortable name, last first, last name first name,
        first name last name, first name surname, first and last name, name and surname,
        Schüler, Schüler/in, vollständiger Name, élève, étudiant, nom complet, nom prénom,
        alumno, estudiante, nombre completo, nombre y apellidos, apellidos y nombre, aluno,
        nome completo, studente, leerling, volledige naam""",
    Heading.NAME: "name, names, nom, nombre, nome, naam",
    Heading.FIRST_NAME: """first name, first names, first, given name, given names, forename,
        forenames, fname, student first name, legal first name, Vorname, prénom, nombres,
        primeiro nome, nome próprio, voornaam""",
    Heading.LAST_NAME: """last name, last, surname, family name, lname, student last name,
        student surname, legal last name, legal surname, Nachname, Familienname, nom de famille,
        apellido, apellidos, sobrenome, apelido, cognome, achternaam""",
    Heading.SIS_USER_ID: "SIS user ID",
    Heading.SIS_LOGIN_ID: "SIS login ID",
    Heading.ID_NUMBER: """ID number, ID-Nummer, numéro d'identification, número de ID,
        número de identificação, codice identificativo""",
    Heading.STUDENT_ID: """student ID, student number, student no, student num, student nr,
        student ID number, student code, SIS ID, SID, school ID, pupil ID, pupil number, learner ID,
        ID no, org defined ID, admission number, admission no, roll number, roll no,
        registration number, matriculation number, candidate number, university ID, local ID,
        Matrikelnummer, Matrikelnr, Schülernummer, numéro d'étudiant, numéro étudiant, matricule,
        matrícula, matricola, studentnummer, leerlingnummer""",
    Heading.ID: "ID, user ID",
    Heading.NUMBER: "number, no, nr, Nummer, numéro",
    Heading.USERNAME: """username, login, login ID, Anmeldename, nom d'utilisateur,
        nombre de usuario, gebruikersnaam""",
    Heading.EMAIL: """email, email address, mail, student email, school email, E-Mail-Adresse,
        adresse de courriel, courriel, adresse e-mail, correo, correo electrónico,
        dirección de correo, dirección de correo electrónico, endereço de e-mail, indirizzo email,
        e-mailadres""",
    Heading.SECTION: """section, sections, section name, section number, course section,
        class section, sección, sezione""",
    Heading.GROUP: """group, groups, class, class name, period, class period, block, homeroom, form,
        cohort, tutor group, lab group, Gruppe, Gruppen, Klasse, groupe, groupes, classe, grupo,
        grupos, clase, turma, gruppo, gruppi, groep, groepen, klas""",
}


def plain(text: str) -> str:
    """Keep only letters and digits, so that `First_Name` and `first name:` are one heading."""
    spelt_out = re.sub(r"(?<=\w)\s*#$", "number", text.casefold())
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", spelt_out))


_HEADINGS = {plain(text): kind for kind, texts in _WORDINGS.items() for text in texts.split(",")}


def meaning(text: str) -> Heading | None:
    """Return what a heading means, if it is known. A hint such as "(Last, First)" is ignored."""
    hint = r"\((s|optional|required|(last|first|sur|given|family)[^)]*)\)$"
    return _HEADINGS.get(plain(re.sub(hint, "", text[:100].casefold())))


def _meanings(row: FileRow) -> set[Heading]:
    return {kind for kind in map(meaning, row.filled) if kind}


def count_known(row: FileRow) -> int:
    return len(_meanings(row))


def find_header(top: Sequence[FileRow]) -> FileRow | None:
    """Return the row with the most known headings. One heading alone must be for the names."""
    headers = [row for row in top if count_known(row) > 1 or _meanings(row) & set(NAMES)]
    if not headers:
        return None
    # The later of two equals, since a title such as "Students" comes first. But a long list may
    # repeat its header, so then the first row that reads the same.
    best = max(reversed(headers), key=count_known)
    return next(row for row in headers if row.filled == best.filled)
