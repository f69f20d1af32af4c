"""The casino table's section of the rules."""

from webapp.engine.table.bet import Bet
from webapp.engine.table.layout import layout
from webapp.views.shared.site import my_settings
from webapp.views.shared.templating import macro


def _winning_totals(bet: Bet) -> str:
    """Such as "3 · 4 · 9 (2 pays 2:1)"."""
    prizes = {sum(throw): gain for throw, gain in bet.pays.items() if gain > 0}
    plain = " · ".join(str(total) for total, prize in prizes.items() if prize == 1)
    more = ", ".join(f"{total} pays {prize}:1" for total, prize in prizes.items() if prize > 1)
    return f"{plain} ({more})"


def section() -> str:
    field = _winning_totals(layout(my_settings().table_rules)["Field"])
    return macro("playing/table/rules.html", "section", field=field)
