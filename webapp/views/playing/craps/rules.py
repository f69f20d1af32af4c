"""The craps section of the rules. Its examples give only the dice, and the engine plays them."""

from webapp.storage.records import CrapsRecord
from webapp.views.shared.site import my_settings
from webapp.views.shared.templating import macro

POINT = (2, 4)
EXAMPLES = {
    "natural": CrapsRecord(1, 100, ((3, 4),)),
    "craps": CrapsRecord(2, 100, ((1, 2),)),
    "point": CrapsRecord(3, 100, (POINT,)),
    "made": CrapsRecord(4, 100, (POINT, (3, 3))),
    "missed": CrapsRecord(5, 100, (POINT, (2, 5))),
}


def section() -> str:
    return macro("playing/craps/rules.html", "section", examples=EXAMPLES, settings=my_settings())
