"""The craps section of the rules. Its examples give only the dice, and the engine plays them."""

from webapp.storage.records import CrapsRecord
from webapp.views.shared.site import my_settings
from webapp.views.shared.templating import macro

EXAMPLES = [
    CrapsRecord(1, 100, ((5, 6),)),
    CrapsRecord(2, 100, ((1, 2),)),
    CrapsRecord(3, 100, ((4, 6), (5, 6), (2, 4), (5, 5))),
    CrapsRecord(4, 100, ((1, 3), (4, 5), (3, 4))),
]


def section() -> str:
    return macro("playing/craps/rules.html", "section", examples=EXAMPLES, settings=my_settings())
