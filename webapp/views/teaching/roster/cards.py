"""Seat cards, ready to print and cut out."""

import time
from dataclasses import dataclass

import segno
from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from webapp.rosters.cards import namesake_hints
from webapp.storage import class_students
from webapp.storage.class_students import Order
from webapp.storage.roster_lines import RosterLine
from webapp.views.shared.site import page_number, site
from webapp.views.teaching import links
from webapp.views.teaching.lookup import read_class
from webapp.views.teaching.sections import chosen_order, sections_of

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


def card_for(line: RosterLine, hint: str = "") -> Card:
    link = links.public_link("card.scanned", code=line.card_code)
    # Any mask scans, and trying all eight would take most of the time.
    code = segno.make_qr(link, error="m", mask=2)
    time.sleep(0)  # let the players' threads in between cards
    qr = Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
    type_at = links.public_link("join.page").partition("://")[2]
    return Card(line, link, qr, type_at, hint)


@pages.get("/cards")
def page(code: str) -> ResponseReturnValue:
    number, only = page_number(), request.args.get("student")
    classroom = read_class(code)
    with site().database.snapshot() as connection:
        sections = sections_of(connection, classroom)
        everyone = class_students.every(connection, classroom)
    hints, order = (
        namesake_hints([it.line for it in everyone if it.line]),
        chosen_order(Order.SECTION),
    )
    in_order = class_students.in_order(class_students.matching(everyone, sections.chosen), order)
    wanted = [it.line for it in in_order if it.line and only in (None, str(it.line.id))]
    skip = (number - 1) * BATCH
    if (only or skip) and not wanted[skip:]:
        abort(404, "There is no such card. The roster may have changed.")
    return render_template(
        "teaching/roster/cards.html",
        classroom=classroom,
        sections=sections,
        order=order,
        cards=[card_for(line, hints.get(line.id, "")) for line in wanted[skip : skip + BATCH]],
        total=len(wanted),
        skip=skip,
        per_sheet=PER_SHEET,
        page=number,
        more=len(wanted) > skip + BATCH,
        **links.invitation(classroom.code),
    )
