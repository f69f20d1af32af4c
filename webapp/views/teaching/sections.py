"""The section that `?section=` narrows a page or a download to."""

from dataclasses import dataclass

from flask import abort, request

from webapp.storage.classes import Classroom
from webapp.storage.database import Connection
from webapp.storage.sections import section_names
from webapp.views.shared.site import site


@dataclass(frozen=True)
class Sections:
    names: list[str]
    chosen: str | None  # None for the whole class

    @property
    def are_offered(self) -> bool:
        return len(self.names) > 1 or self.chosen is not None


def sections_of(connection: Connection, classroom: Classroom) -> Sections:
    names, chosen = (
        section_names(connection, classroom),
        request.args.get("section", "").strip(),
    )
    if chosen and chosen not in names:  # an empty file would pass for a section that did nothing
        abort(404, "This class has no section of that name. Its roster may have changed.")
    return Sections(names, chosen or None)


def read_section(classroom: Classroom) -> str | None:
    with site().database.reading() as connection:
        return sections_of(connection, classroom).chosen
