"""Vingt-et-un's section of the rules. Its example gives only the dice, and the engine plays it."""

from webapp.engine.vingt_et_un import HouseRules
from webapp.storage.records import VingtEtUnRecord
from webapp.storage.session import session
from webapp.views.shared.templating import macro

EXAMPLE = VingtEtUnRecord(1, HouseRules(), ((4, 5), (2, 6), (3, 3), (4, 6), (4,), (), (), ()))


def section() -> str:
    classroom = session.seat.classroom if session.seat else None
    class_rules = classroom.settings.house_rules if classroom else None
    return macro(
        "playing/vingt_et_un/rules.html", "section", example=EXAMPLE, class_rules=class_rules
    )
