"""What teachers and students do with a roster, for the tests of its pages."""

import io

from tests.visitor import Visitor, words


def preview(teacher, roster):
    """Paste text, or upload bytes."""
    teacher.at("/roster/import")
    if isinstance(roster, str):
        return teacher.press("Preview", pasted=roster)
    return teacher.press("Preview", file=(io.BytesIO(roster), "roster.csv"))


def import_roster(teacher, roster):
    assert not preview(teacher, roster).press("Import").alert
    return teacher


def table(visitor):
    return [[words(cell) for cell in row("td")] for row in visitor.page.select("tbody tr")]


def listed(teacher, **query):
    return table(teacher.at("/roster", **query))


def cards(teacher, **query):
    """Each card's code, by its name."""
    found = teacher.open(f"/teach/{teacher.code}/roster/cards", **query).page.select("[data-card]")
    return {words(card.b): words(card.code) for card in found}


def sit(teacher, name, visitor=None):
    """Scan that student's card, on a new phone unless one is given."""
    visitor = visitor or Visitor(teacher.app)
    return visitor.open(f"/card/{cards(teacher)[name]}").press("Take my seat")


def line_page(teacher, name):
    return teacher.at("/roster").follow(name)
