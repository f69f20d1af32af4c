"""The contest's question: a strategy, painted on the grid or pasted as a code."""

from dataclasses import dataclass

from flask import request
from markupsafe import Markup
from werkzeug.datastructures import MultiDict

from webapp import typed
from webapp.analysis.best_play import LETTERS, SENSIBLE_STAYS
from webapp.analysis.contest import grid
from webapp.analysis.contest.entry import MAX_CODE_LENGTH, BadCode, ContestEntry
from webapp.engine.game import Action
from webapp.engine.vingt_et_un import HOUSE_STAYS_FROM
from webapp.views.lessons.questions import Question
from webapp.views.shared.site import my_seat
from webapp.views.shared.templating import macro

GRIDS = "lessons/strategy.html"


@dataclass(frozen=True)
class Painting(Question):
    """Its text is the grid's code, and then a space and whatever was pasted. The grid's code has
    the class's house rules, which a pasted one must share."""

    sheets = ("contest",)
    scripts = ("contest",)

    def widget(self, text: str, is_refused: bool) -> Markup:
        seat = my_seat()
        code, _, pasted = text.partition(" ")
        start = request.args.get("stay_at", type=int)  # from a link, where there is no script
        if code and start not in SENSIBLE_STAYS:
            entry = ContestEntry.from_code(code)
        else:
            total = start if start and start in SENSIBLE_STAYS else HOUSE_STAYS_FROM
            entry = ContestEntry.staying_at(total, seat.settings.house_rules)
        return macro(
            GRIDS,
            "painter",
            grid=grid,
            rolling=set(grid.rolling_squares(entry)),
            starts=SENSIBLE_STAYS,
            drawn_from=f"{seat.id}.{seat.place and seat.place.run}.{entry.code}",
            pasted=pasted or ("" if grid.fits_the_grid(entry) else code),
            is_refused=is_refused,
        )

    def sent(self, form: MultiDict[str, str]) -> str:
        names = set(form.getlist("roll"))
        rolling = [square for square in grid.SQUARES if square.name in names]
        painted = grid.painted(rolling, my_seat().settings.house_rules)
        pasted = "".join(form.get("answer", "").split())[: MAX_CODE_LENGTH + 1]
        return f"{painted.code} {pasted}".strip()

    def read(self, text: str) -> str:
        code, _, pasted = text.partition(" ")
        try:
            painted = ContestEntry.from_code(code)
            return (ContestEntry.from_code(pasted, painted.rules) if pasted else painted).code
        except BadCode as refusal:
            raise typed.Unreadable(str(refusal)) from refusal

    def in_words(self, answer: str) -> str:
        """With its code, so that an entry that came too late can be pasted into the next."""
        return f"strategy {answer}"

    def drawn(self, answer: str) -> Markup:
        entry = ContestEntry.from_code(answer)
        rolling = set(grid.rolling_squares(entry))
        moves = {each: Action.ROLL if each in rolling else Action.STAY for each in grid.SQUARES}
        cells = {square: (move, LETTERS[move]) for square, move in moves.items()}
        lines = ["R is roll, and S is stay."]
        if not grid.fits_the_grid(entry):
            lines.append("Your code is finer than the grid, so each square shows its usual move.")
        return macro(GRIDS, "board", grid=grid, title="Your strategy", cells=cells, lines=lines)
