"""A table's header and rows, what is known of its columns, and what to tell the teacher of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from webapp.rosters.reading import headings
from webapp.rosters.reading.headings import Heading
from webapp.rosters.reading.rows import MAX_LISTED, SAMPLE_ROWS, FileRow, letter
from webapp.text import listed, shortened


class ColumnRole(StrEnum):
    NAME = "name"  # or the first name, if there is a last
    LAST_NAME = "last-name"
    ID = "id"
    SECTION = "section"
    EMAIL = "email"

    @property
    def label(self) -> str:
        return "ID" if self is ColumnRole.ID else self.replace("-", " ")


@dataclass(frozen=True)
class ImportQuestion:
    """Why the file cannot be read yet, and the choices that could settle it."""

    reason: str
    about: tuple[str, ...]


@dataclass
class Layout:
    """A file's header and rows, and the column that has each role."""

    header: FileRow  # row 0, with no cells, if there is none
    body: Sequence[FileRow]
    taken: dict[ColumnRole, int | None] = field(default_factory=dict)  # a role in doubt is missing
    identifiers: dict[str, int] = field(default_factory=dict)  # by storage's `Identifier`
    questions: list[ImportQuestion] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.columns = range(max(len(row.cells) for row in (self.header, *self.body)))
        self.meanings = [headings.meaning(self.header[column]) for column in self.columns]

    def is_filled(self, column: int) -> bool:
        return any(row[column] for row in self.body)

    def headed(self, *kinds: Heading) -> list[int]:
        """The columns that have one of these headings, and something under it."""
        found = (column for column in self.columns if self.meanings[column] in kinds)
        return list(filter(self.is_filled, found))

    def sample(self, column: int) -> list[str]:
        return [row[column] for row in self.body[:SAMPLE_ROWS]]

    @property
    def used(self) -> set[int]:
        """The columns of which anything is stored."""
        return {at for at in (*self.taken.values(), *self.identifiers.values()) if at is not None}

    @property
    def unused(self) -> list[int]:
        used = self.used
        return [column for column in self.columns if column not in used]

    def label(self, column: int) -> str:
        """Name a column by its letter, with its heading or else its first cell."""
        text = self.header[column] or next(filter(None, self.sample(column)), "empty")
        return f"{letter(column)} ({shortened(text)})"

    def labels(self, columns: Sequence[int], last_word: str = "and") -> str:
        return listed([self.label(column) for column in columns], last_word, MAX_LISTED)

    def ask(self, reason: str, *about: str) -> None:
        self.questions.append(ImportQuestion(reason, about))

    def take_one(self, role: ColumnRole, columns: Sequence[int]) -> None:
        """Take the role's column, unless it is already chosen or several could be it."""
        if role in self.taken:
            return
        columns = [column for column in columns if column not in self.taken.values()]
        if len({tuple(self.sample(column)) for column in columns}) <= 1:
            self.taken[role] = next(iter(columns), None)
        else:
            self.ask(f"Columns {self.labels(columns)} could each be the {role.label}.", role)
