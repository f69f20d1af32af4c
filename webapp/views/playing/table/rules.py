"""The casino table's section of the rules."""

from webapp.engine.table.layout import layout
from webapp.views.playing.table.explain import winning_totals
from webapp.views.shared.site import my_settings
from webapp.views.shared.templating import macro


def section() -> str:
    field = winning_totals(layout(my_settings().table_rules)["Field"])
    return macro("playing/table/rules.html", "section", field=field)
