"""What a bet wins and loses on, and what it pays, in words that are worked out from the engine."""

from collections import defaultdict
from collections.abc import Collection

from webapp.engine.craps import SEVEN
from webapp.engine.dice import TOTALS, Throw
from webapp.engine.table.bet import Bet
from webapp.engine.table.layout import THROWS
from webapp.engine.table.settlement import Fate, settle
from webapp.engine.table.table import Table, nearest_multiple
from webapp.text import listed
from webapp.views.shared.wording import money


def explain(table: Table, name: str, chip: int) -> tuple[str, int]:
    """Return a bet's explanation, and the stake in it: the valid one nearest to the chip."""
    bet = table.bet(name)
    stake = nearest_multiple(chip, bet.multiple)
    wins: dict[int, list[Throw]] = defaultdict(list)
    others: dict[Fate, list[Throw]] = defaultdict(list)
    for throw in THROWS:
        settled = settle(bet, stake, throw, come_out=False)
        (wins[settled.net] if settled.fate == Fate.WON else others[settled.fate]).append(throw)

    # Not `listed`: each prize has a list of its own, and only the comma keeps them apart.
    prizes = ", and ".join(f"{money(net)} on {_in_words(wins[net])}" for net in sorted(wins))
    takes_one_throw = not others[Fate.WAITING] and not others[Fate.MOVED]
    loses_on = "any other throw" if takes_one_throw else _in_words(others[Fate.LOST])
    fee = f", after its {money(bet.fee(stake))} fee," if bet.commission else ""
    sentences = [f"{money(stake)} wins{fee} {prizes}. It loses on {loses_on}."]
    if others[Fate.PUSHED]:
        sentences.append(f"On {_in_words(others[Fate.PUSHED])} it comes back.")
    if bet.moves_to:
        sentences.append(_on_a_point(table.bet(next(iter(bet.moves_to.values())))))
    if bet.off_on_come_out and not bet.backs:
        sentences.append("It counts only while a point is on.")
    if bet.moved_from:
        sentences.append("It stays until then." if bet.locked else "You may take it down.")
    if stake != chip:
        sentences.append(f"It takes multiples of {money(bet.multiple)}.")
    return " ".join(sentences), stake


def _on_a_point(moved: Bet) -> str:
    wins_on_seven = any(gain > 0 for throw, gain in moved.pays.items() if sum(throw) == SEVEN)
    winner, loser = (SEVEN, "the point") if wins_on_seven else ("the point", SEVEN)
    return f"Any other total is its point: then {winner} wins and {loser} loses."


def _in_words(throws: Collection[Throw]) -> str:
    """List the throws: by total where every way of throwing it counts, and otherwise by faces."""
    words = []
    for total in TOTALS:
        ways = [throw for throw in THROWS if sum(throw) == total]
        faces = sorted({(min(throw), max(throw)) for throw in ways if throw in throws})
        if all(throw in throws for throw in ways):
            words.append(str(total))
        else:
            words += [f"{low}+{high}" for low, high in faces]
    return listed(words, "or")
