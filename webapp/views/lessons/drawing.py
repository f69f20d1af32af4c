"""Turning a lesson's figures and questions into HTML, and reading what a question's form sends."""

from functools import lru_cache

from flask import request
from markupsafe import Markup

from webapp.analysis.best_play import SENSIBLE_STAYS
from webapp.analysis.contest import grid
from webapp.analysis.contest.entry import MAX_CODE_LENGTH, ContestEntry
from webapp.engine.vingt_et_un import HOUSE_STAYS_FROM
from webapp.lessons.figures.shapes import Figure
from webapp.lessons.figures.two_dice import TOTALS_GRID
from webapp.lessons.questions import Question, Sent, StrategyQuestion
from webapp.lessons.widgets.point_piece import PieceQuestion, point_for
from webapp.play.dice import FreshDice
from webapp.storage.seats import Seat
from webapp.views.shared.templating import macro

FIGURES, WIDGETS = "lessons/figures.html", "lessons/widgets.html"


@lru_cache(maxsize=128)  # students with the same answer see the same figure
def drawn(figure: Figure | None) -> Markup:
    return macro(FIGURES, figure.macro, it=figure) if figure else Markup()


def fields(question: Question, text: str, is_refused: bool, **more: object) -> Markup:
    return macro(
        WIDGETS, question.widget, question=question, text=text, is_refused=is_refused, **more
    )


def widget(question: Question, seat: Seat, text: str, is_refused: bool) -> Markup:
    """Draw a question's fields, holding a stored answer, a refused one or nothing."""
    if isinstance(question, PieceQuestion):
        return fields(
            question, text, is_refused, point=point_for(seat.number or 0), grid=drawn(TOTALS_GRID)
        )
    if not isinstance(question, StrategyQuestion):
        return fields(question, text, is_refused)
    code, _, pasted = text.partition(" ")
    start = request.args.get("stay_at", type=int)  # from a link, where there is no script
    if code and start not in SENSIBLE_STAYS:
        entry = ContestEntry.from_code(code)
    else:
        total = start if start and start in SENSIBLE_STAYS else HOUSE_STAYS_FROM
        entry = ContestEntry.staying_at(total, seat.settings.house_rules)
    return macro(
        WIDGETS,
        question.widget,
        rolling=set(grid.rolling_squares(entry)),
        starts=SENSIBLE_STAYS,
        drawn_from=f"{seat.id}.{seat.place and seat.place.run}.{entry.code}",
        pasted=pasted or ("" if grid.fits_the_grid(entry) else code),
        is_refused=is_refused,
    )


def sent_text(question: Question, seat: Seat, earlier: str | None) -> str:
    """Return what the form sent, with a widget's several fields joined into one string."""
    text = question.text_of(
        Sent(dict(request.form.lists()), seat.number or 0, earlier, FreshDice())
    )
    if not isinstance(question, StrategyQuestion):
        return text
    names = set(request.form.getlist("roll"))
    rolling = [square for square in grid.SQUARES if square.name in names]
    pasted = "".join(text.split())[: MAX_CODE_LENGTH + 1]
    return f"{grid.painted(rolling, seat.settings.house_rules).code} {pasted}".strip()
