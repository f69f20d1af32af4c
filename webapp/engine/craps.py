"""Craps.

The first throw wins on 7 or 11, and loses on 2, 3 or 12. Any other total becomes the point.
From then on the point wins, 7 loses, and every other total means nothing.

>>> game = Craps().after_throw((1, 3))
>>> game.point
4
>>> game.after_throw((5, 6)) == game
True
>>> game.after_throw((2, 2)).outcome.reason
'You made your point.'
"""

from dataclasses import dataclass

from webapp.engine.dice import TOTALS, Throw
from webapp.engine.game import Action, IllegalMove, Outcome, Result, check_throw

DICE = 2
NATURALS = (7, 11)
CRAPS = (2, 3, 12)
POINTS = tuple(total for total in TOTALS if total not in NATURALS + CRAPS)
SEVEN = 7


@dataclass(frozen=True)
class Craps:
    point: int | None = None
    outcome: Outcome | None = None

    @property
    def dice_needed(self) -> int:
        return 0 if self.outcome else DICE

    def after_throw(self, throw: Throw) -> "Craps":
        check_throw(throw, self.dice_needed)
        return self.after_total(sum(throw))

    def after_total(self, total: int) -> "Craps":
        """Only the total matters in craps, never the faces."""
        if self.outcome:
            raise IllegalMove("This game is over.")
        if total not in TOTALS:
            raise IllegalMove(f"Two dice cannot add up to {total}.")

        if self.point is None:
            if total in NATURALS:
                return self._ends(Result.WIN, "That's a natural.")
            if total in CRAPS:
                return self._ends(Result.LOSS, "That's craps.")
            return Craps(point=total)

        if total == self.point:
            return self._ends(Result.WIN, "You made your point.")
        if total == SEVEN:
            return self._ends(Result.LOSS, "A 7 came before your point.")
        return self

    def _ends(self, result: Result, reason: str) -> "Craps":
        return Craps(self.point, Outcome(result, reason))

    # Craps is pure chance: there is never anything to choose.

    @property
    def actions(self) -> tuple[Action, ...]:
        return ()

    def after_action(self, action: Action) -> "Craps":
        raise IllegalMove(f"You cannot choose to {action} in craps. Only the dice decide.")
