"""The usual names of a roster's columns."""

import re
import unicodedata
from enum import Enum, auto

from webapp.rosters.reading.rows import FileRow
from webapp.text import folded

_MAX_LENGTH = 100
_MAX_WORDS = 4


class Heading(Enum):
    FULL_NAME = auto()
    NAME = auto()  # the whole name, unless another column has a part of it
    FIRST_NAME = auto()
    LAST_NAME = auto()
    SIS_USER_ID = auto()
    SIS_LOGIN_ID = auto()
    ID_NUMBER = auto()
    STUDENT_ID = auto()
    ID = auto()  # the school's, or the own number of whichever program wrote the file
    NUMBER = auto()  # an ID, or only a count of the rows
    USERNAME = auto()
    EMAIL = auto()
    SECTION = auto()
    GROUP = auto()  # the section, or only a year or a team


NAMES = (Heading.FULL_NAME, Heading.NAME, Heading.FIRST_NAME, Heading.LAST_NAME)

# English first, and then German, French, Spanish, Portuguese, Italian and Dutch.
_WORDINGS = {
    Heading.FULL_NAME: """student, students, student name, student names, student's name, pupil,
        pupils, pupil name, learner, learner name, participant, full name, name of student,
        name of the student, display name, sortable name, last first, last name first name,
        surname forename, first name last name, first name surname, first and last name,
        name and surname, Schüler, Schüler/in, vollständiger Name, Name Vorname, élève, étudiant,
        nom complet, nom prénom, nom et prénom, alumno, alumno/a, estudiante, nombre completo,
        nombre y apellidos, apellidos y nombre, apellidos y nombres, aluno, nome completo,
        nome do aluno, studente, cognome e nome, leerling, volledige naam""",
    Heading.NAME: "name, names, nom, nombre, nome, naam",
    Heading.FIRST_NAME: """first name, first names, first, given name, given names, forename,
        forenames, fname, Vorname, prénom, nombres, primeiro nome, nome próprio, voornaam""",
    Heading.LAST_NAME: """last name, last, surname, family name, lname, Nachname, Familienname,
        nom de famille, apellido, apellidos, primer apellido, apellido paterno, sobrenome, apelido,
        cognome, achternaam""",
    Heading.SIS_USER_ID: "SIS user ID, student SIS ID, user SIS ID",
    Heading.SIS_LOGIN_ID: "SIS login ID",
    Heading.ID_NUMBER: """ID number, ID-Nummer, numéro d'identification, número de ID,
        número de identificação, codice identificativo""",
    Heading.STUDENT_ID: """student ID, student number, student no, student num, student nr,
        student ID number, student code, SIS ID, SID, pupil ID, pupil number, learner ID,
        ID no, org defined ID, unique user ID, admission number, admission no, roll number, roll no,
        registration number, registration no, reg no, enrollment number, enrollment no,
        enrolment number, matriculation number, matric no, candidate number, university ID,
        campus ID, local ID, banner ID, emplid, UIN, perm number, perm ID, adno, Matrikelnummer,
        Matrikelnr, Schülernummer, numéro d'étudiant, numéro étudiant, matricule,
        matrícula, matricola, studentnummer, leerlingnummer""",
    Heading.ID: "ID, user ID, school ID, identifier",
    Heading.NUMBER: "number, no, nr, sourced ID, Nummer, numéro",
    Heading.USERNAME: """username, login, login ID, net ID, Anmeldename, Benutzername,
        nom d'utilisateur, nombre de usuario, gebruikersnaam""",
    Heading.EMAIL: """email, email address, email ID, mail, school email, E-Mail-Adresse,
        adresse de courriel, courriel, adresse e-mail, correo, correo electrónico,
        dirección de correo, dirección de correo electrónico, endereço de e-mail, indirizzo email,
        e-mailadres""",
    Heading.SECTION: """section, sections, section name, section number, section no,
        course section, class section, sección, sezione""",
    Heading.GROUP: """group, groups, class, class name, period, class period, block, homeroom, form,
        cohort, tutor group, lab group, reg group, Gruppe, Gruppen, Klasse, groupe, groupes, classe,
        grupo, grupos, clase, turma, gruppo, gruppi, groep, groepen, klas""",
}
_HINT = re.compile(
    r"^(what is )?your "
    r"|\((s|optional|required|(last|first|sur|given|family|original)[^)]*)\)$"
)
_QUALIFIERS = re.compile("^(students?|pupils?|learner|participant|user|legal|primary)+")


def plain(text: str) -> str:
    """Keep only letters and digits, so that `First_Name` and `first name:` are one heading."""
    spelt_out = re.sub(r"(?<=\w)\s*#$", "number", text.casefold())
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", spelt_out))


def words(text: str) -> list[str]:
    """Split a short text into its words, in lower case and without accents.

    >>> words("enrollment_State"), words("TaEnrollment"), words("Rôle #")
    (['enrollment', 'state'], ['ta', 'enrollment'], ['role', 'number'])
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:_MAX_LENGTH]).replace("#", " number")
    return re.findall(r"[^\W_]+", folded(spaced))


_HEADINGS = {plain(text): kind for kind, texts in _WORDINGS.items() for text in texts.split(",")}


def meaning(text: str) -> Heading | None:
    """Return what a heading means, if it is known. A hint or a qualifier is ignored.

    >>> meaning("Name (Last, First)").name, meaning("Student's legal surname").name
    ('NAME', 'LAST_NAME')
    """
    heading = plain(_HINT.sub("", text[:_MAX_LENGTH].casefold()))
    return _HEADINGS.get(heading) or _HEADINGS.get(_QUALIFIERS.sub("", heading))


def mentions(text: str, wanted: set[str]) -> bool:
    """Whether a heading has one of these words, and is too short to be a question or a title."""
    own = words(text)
    return len(own) <= _MAX_WORDS and not wanted.isdisjoint(own)


def meanings(row: FileRow) -> set[Heading]:
    return {kind for kind in map(meaning, row.filled) if kind}
