"""Seat cards, ready to print and cut out."""

import time
from collections import Counter
from dataclasses import dataclass

import segno
from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from webapp.storage import roster_lines
from webapp.storage.roster_lines import Identifier, RosterLine
from webapp.views.shared.site import page_number, site
from webapp.views.teaching import links
from webapp.views.teaching.lookup import read_class
from webapp.views.teaching.sections import sections_of

pages = Blueprint("cards", __name__)

PER_SHEET = 10  # as static/roster.css lays them out
BATCH = 20 * PER_SHEET


@dataclass(frozen=True)
class Card:
    line: RosterLine
    link: str
    qr: Markup
    type_at: str
    hint: str


def card_for(line: RosterLine, has_namesake: bool = False) -> Card:
    link = links.public_link("card.scanned", code=line.card_code)
    # Any mask scans, and trying all eight would take most of the time.
    code = segno.make_qr(link, error="m", mask=2)
    time.sleep(0)  # let the players' threads in between cards
    qr = Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
    type_at = links.public_link("join.page").partition("://")[2]
    return Card(line, link, qr, type_at, _hint(line) if has_namesake else "")


def _hint(line: RosterLine) -> str:
    """Enough to tell two students of one name apart, and little for whoever finds the card."""
    if line.school_id:
        return f"ID ends {line.school_id[-3:]}"
    return line.identifiers.get(Identifier.EMAIL, "").partition("@")[0]


@pages.get("/cards")
def page(code: str) -> ResponseReturnValue:
    number, only = page_number(), request.args.get("student")
    classroom = read_class(code)
    with site().database.snapshot() as connection:
        sections = sections_of(connection, classroom)
        lines = roster_lines.every(connection, classroom)
    wanted = [
        line
        for line in lines
        if sections.chosen in (None, line.section) and only in (None, str(line.id))
    ]
    order = {name: place for place, name in enumerate(sections.names)}
    wanted.sort(key=lambda line: order.get(line.section, len(order)))
    uses = Counter(line.name for line in lines)
    skip = (number - 1) * BATCH
    if (only or skip) and not wanted[skip:]:
        abort(404, "There is no such card. The roster may have changed.")
    return render_template(
        "teaching/roster/cards.html",
        classroom=classroom,
        sections=sections,
        cards=[card_for(line, uses[line.name] > 1) for line in wanted[skip : skip + BATCH]],
        total=len(wanted),
        skip=skip,
        per_sheet=PER_SHEET,
        page=number,
        more=len(wanted) > skip + BATCH,
        **links.invitation(classroom.code),
    )
