"""The section that `?section=` narrows a page or a download to, and the order of `?sort=`."""

from dataclasses import dataclass

from flask import abort, request

from webapp.storage.class_students import Order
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
    names, wanted = section_names(connection, classroom), request.args.get("section", "").strip()
    chosen = next((name for name in names if name.casefold() == wanted.casefold()), None)
    if wanted and not chosen:  # an empty file would pass for a section that did nothing
        abort(404, "This class has no section of that name. Its roster may have changed.")
    return Sections(names, chosen)


def chosen_order(default: Order = Order.NAME) -> Order:
    return request.args.get("sort", default, type=Order)


def read_section(classroom: Classroom) -> str | None:
    with site().database.reading() as connection:
        return sections_of(connection, classroom).chosen
