"""The rules by example. Only the dice are given here: the engine tells the story."""

from webapp.engine.table.layout import TableRules, layout
from webapp.engine.vingt_et_un import HouseRules
from webapp.storage.records import CrapsRecord, VingtEtUnRecord

CRAPS_GAMES = [
    CrapsRecord(1, 100, ((5, 6),)),
    CrapsRecord(2, 100, ((1, 2),)),
    CrapsRecord(3, 100, ((4, 6), (5, 6), (2, 4), (5, 5))),
    CrapsRecord(4, 100, ((1, 3), (4, 5), (3, 4))),
]

VINGT_ET_UN_GAME = VingtEtUnRecord(
    1, HouseRules(), ((4, 5), (2, 6), (3, 3), (4, 6), (4,), (), (), ())
)


def field_in_words(rules: TableRules = TableRules()) -> str:
    prizes = {sum(throw): gain for throw, gain in layout(rules)["Field"].pays.items() if gain > 0}
    plain = " · ".join(str(total) for total, prize in prizes.items() if prize == 1)
    more = ", ".join(f"{total} pays {prize}:1" for total, prize in prizes.items() if prize > 1)
    return f"{plain} ({more})"
