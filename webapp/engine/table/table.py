"""One player's chips on the casino table, and the point.

>>> table = Table().after_bet("Pass", 10, free=1000).after_throw((2, 4))
>>> table.point, table.stakes
(6, (('Pass on 6', 10),))
>>> [(each.net, each.why) for each in table.settlements((3, 3))]
[(10, '6 came before 7')]
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from webapp.engine.craps import DICE, Craps
from webapp.engine.dice import Throw
from webapp.engine.game import IllegalMove, check_throw
from webapp.engine.table.bet import Bet
from webapp.engine.table.layout import ODDS_LIMITS, TableRules, layout
from webapp.engine.table.settlement import Settlement, settle

Stakes = tuple[tuple[str, int], ...]


class WrongStake(IllegalMove):
    """A stake that is not allowed, with the nearest one that is."""

    def __init__(self, cause: str, *amounts: int, bet: str, nearest: int) -> None:
        self.bet = bet
        self.nearest = nearest
        if nearest:
            cause, amounts = cause + " The nearest stake that works is {}.", (*amounts, nearest)
        super().__init__(cause, *amounts)


@dataclass(frozen=True)
class Table:
    rules: TableRules = TableRules()
    point: int | None = None
    stakes: Stakes = ()

    def bet(self, name: str) -> Bet:
        bet = layout(self.rules).get(name)
        if bet is None:
            raise IllegalMove("This table has no such bet.")
        return bet

    def stake(self, name: str) -> int:
        return dict(self.stakes).get(name, 0)

    @property
    def at_stake(self) -> int:
        """All that has been handed over, commissions included."""
        return sum(self.bet(name).cost(stake) for name, stake in self.stakes)

    def why_closed(self, name: str) -> str | None:
        bet = self.bet(name)
        if bet.moved_from:
            return f"Only the dice move a {bet.moved_from} bet here."
        if bet.only_on_come_out and self.point:
            return "Closed while a point is on."
        if bet.only_with_point and not self.point:
            return "Closed until a point is on."
        if bet.backs and not self.stake(bet.backs):
            return f"Needs a bet of {bet.backs} under it."
        return None

    def odds_room(self, name: str) -> int:
        """How much more the odds limit allows on this odds bet."""
        bet = self.bet(name)
        assert bet.backs and bet.number, "only odds have a limit"
        limit = ODDS_LIMITS[self.rules.odds_limit][bet.number] * self.stake(bet.backs)
        (prize,) = bet.prizes
        if prize < 1:  # laid odds, whose limit is on what they win
            limit //= prize
        return round_down(limit, bet.multiple) - self.stake(name)

    def after_bet(self, name: str, stake: int, free: int) -> "Table":
        """Add chips to a bet. `free` is what the player has that is not staked anywhere."""
        if reason := self.why_closed(name):
            raise IllegalMove(f"{name}: {reason}")
        self._check_stake(self.bet(name), stake, free)
        return self._with({**dict(self.stakes), name: self.stake(name) + stake})

    def _check_stake(self, bet: Bet, stake: int, free: int) -> None:
        step = bet.multiple
        affordable = free // bet.cost(step) * step
        allowed = self.odds_room(bet.name) if bet.backs else affordable
        nearest = min(nearest_multiple(stake, step), affordable, allowed)

        def refusal(cause: str, *amounts: int) -> WrongStake:
            return WrongStake(cause, *amounts, bet=bet.name, nearest=nearest)

        if stake <= 0:
            raise refusal("A stake must be more than {}.", 0)
        if stake % step:
            raise refusal(bet.name + " takes multiples of {}.", step)
        if bet.backs and stake > allowed:
            limit = f"The {self.rules.odds_limit} limit allows "
            raise refusal(limit + "{} in all on these odds.", allowed + self.stake(bet.name))
        if stake > affordable:
            cost = "That costs {} with its commission" if bet.commission else "That needs {}"
            raise refusal(cost + ", and you have {} free.", bet.cost(stake), free)

    def after_taking_down(self, name: str) -> "Table":
        """Take a bet back, with any odds behind it."""
        if self.bet(name).locked:
            raise IllegalMove(f"{name} has a point, so it stays until it wins or loses.")
        if not self.stake(name):
            raise IllegalMove(f"You have no chips on {name}.")
        kept = {
            other: stake
            for other, stake in self.stakes
            if name not in (other, self.bet(other).backs)
        }
        return self._with(kept)

    def after_taking_back(self, name: str, stake: int) -> "Table":
        """Take back some of the chips on a bet."""
        without = self.after_taking_down(name)
        if len(without.stakes) < len(self.stakes) - 1:
            raise IllegalMove(f"Take down the odds behind {name} first.")
        if not 0 < stake <= self.stake(name) or stake % self.bet(name).multiple:
            raise IllegalMove(f"That amount cannot be taken back from {name}.")
        left = self.stake(name) - stake
        return self._with({**dict(without.stakes), name: left}) if left else without

    def after_undoing(self, changes: Mapping[str, int], free: int) -> "Table":
        """Reverse changes in the stakes that were made since the last throw."""
        table = self
        # Odds come down before the bet under them, and go back after it.
        odds_first = sorted(changes, key=lambda name: not self.bet(name).backs)
        for name in odds_first:
            if changes[name] > 0:
                table = table.after_taking_back(name, changes[name])
        for name in reversed(odds_first):
            if (stake := -changes[name]) > 0:
                # Not `after_bet`: a Don't bet goes back onto its point, where none can be placed.
                table._check_stake(self.bet(name), stake, free + self.at_stake - table.at_stake)
                table = table._with({**dict(table.stakes), name: table.stake(name) + stake})
        return table

    def after_taking_down_all(self) -> "Table":
        """Take back every bet that may come down."""
        kept = {name: stake for name, stake in self.stakes if self.bet(name).locked}
        if len(kept) == len(self.stakes):
            raise IllegalMove("You have no bets that can come down.")
        return self._with(kept)

    def settlements(self, throw: Throw) -> list[Settlement]:
        """What this throw would do to each bet."""
        check_throw(throw, DICE)
        bets, come_out = layout(self.rules), self.point is None
        return [settle(bets[name], stake, throw, come_out) for name, stake in self.stakes]

    def after_throw(self, throw: Throw) -> "Table":
        left = {name: each.stake for each in self.settlements(throw) if (name := each.stays_as)}
        game = Craps(self.point).after_throw(throw)
        return Table(self.rules, None if game.outcome else game.point, _in_order(left))

    def with_rules(self, rules: TableRules) -> "Table":
        if self.stakes and rules != self.rules:
            raise IllegalMove("The house rules can change only while you have no chips down.")
        return replace(self, rules=rules)

    def _with(self, stakes: Mapping[str, int]) -> "Table":
        return Table(self.rules, self.point, _in_order(stakes))


def round_down(amount: int, step: int) -> int:
    return amount - amount % step


def nearest_multiple(amount: int, step: int) -> int:
    """The nearest one above zero, and the lower of two that are equally near.

    >>> [nearest_multiple(amount, 6) for amount in (0, 5, 9, 10)]
    [6, 6, 6, 12]
    """
    below = round_down(amount, step)
    above = below + step
    return max(step, below if amount - below <= above - amount else above)


def _in_order(stakes: Mapping[str, int]) -> Stakes:
    """Sort the stakes, so that tables with the same chips are equal."""
    return tuple(sorted(stakes.items()))
