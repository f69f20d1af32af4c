"""Sentences that say what just happened at the casino table."""

from webapp.engine.game import Result
from webapp.engine.table.settlement import Fate, Settlement
from webapp.storage.records import TableThrow
from webapp.text import plural
from webapp.views.shared.wording import gain, money

MAX_NAMED = 3  # the rest are listed further down the page


def of_throw(thrown: TableThrow) -> str:
    rolled = f"You rolled {sum(thrown.throw)}"
    settled, net = [each for each in thrown.settlements if each.settled], thrown.net
    others = [each for each in thrown.settlements if not each.settled and each.fate != Fate.WAITING]
    if not settled:
        return f"{rolled}. {_named(others)}"
    result = f"won {money(net)}" if net > 0 else f"lost {money(-net)}" if net else "came out even"
    if len(settled) == 1:
        return f"{rolled} and {result} on {settled[0].bet.name}. {_named(others)}"
    largest_first = sorted(settled, key=lambda each: -abs(each.net))
    return f"{rolled} and {result}: {_named(largest_first + others)}"


def _named(settlements: list[Settlement]) -> str:
    named = [f"{each.bet.name} {_fate(each)}" for each in settlements[:MAX_NAMED]]
    if more := settlements[MAX_NAMED:]:
        named.append(f"and {len(more)} more")
    # Not `listed`: these are separate reports, and an "and" would run the last two together.
    return ", ".join(named) + "." if named else ""


def _fate(settlement: Settlement) -> str:
    return {
        Fate.PUSHED: "pushes",
        Fate.RETURNED: "come back",
        Fate.MOVED: f"moves to {sum(settlement.throw)}",
        Fate.OFF: "was off",
    }.get(settlement.fate, gain(settlement.net))


def of_chips(changes: dict[str, int]) -> str:
    amount = money(abs(sum(changes.values())))
    where = next(iter(changes)) if len(changes) == 1 else plural(len(changes), "bet")
    return (
        f"Put {amount} on {where}." if sum(changes.values()) > 0 else f"Took {amount} off {where}."
    )


def result(thrown: TableThrow) -> Result | None:
    """Return the result of the throw as a whole, or None if it settled nothing."""
    if not any(each.settled for each in thrown.settlements):
        return None
    return Result.WIN if thrown.net > 0 else Result.LOSS if thrown.net else Result.TIE
