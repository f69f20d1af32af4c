"""The chart of a seat's balance, result by result."""

from functools import lru_cache

from webapp.chart import Chart, around, from_zero
from webapp.play.bankroll import NewRound, SitDown, StartOver
from webapp.storage import history
from webapp.storage.seats import Seat
from webapp.views.shared.charts import balance_label
from webapp.views.shared.games import site_games
from webapp.views.shared.site import site
from webapp.views.shared.templating import macro
from webapp.views.shared.wording import in_points


def bankroll_chart(seat: Seat, results: int) -> str | None:
    """The HTML for the latest results, once there is one."""
    wagering = [game.name for game in site_games() if game.registration.at_stake]
    kinds = [*wagering, SitDown.name, StartOver.name, NewRound.name]
    with site().database.reading() as connection:
        balances = history.balances(connection, seat.id, kinds, results + 2)
    if len(balances) < 2:
        return None
    title = "Your bankroll" + (f": the last {results} results" if balances[results + 1 :] else "")
    return _drawn(title, balance_label(in_points()), tuple(balances[-results - 1 :]))


@lru_cache(maxsize=512)  # without the script, every throw of a game shows the same chart
def _drawn(title: str, unit: str, balances: tuple[int, ...]) -> str:
    x = from_zero("Results", len(balances) - 1, fit=True, steps=4)
    y = around(unit, min(balances), max(balances))
    chart = Chart(title, x, y, ("After", y.label), list(enumerate(balances)))
    chart.line(enumerate(balances))
    chart.dot(len(balances) - 1, balances[-1])
    return macro("shared/chart.html", "chart", it=chart)
