"""The chart of a seat's balance, result by result."""

from webapp.play.bankroll import NewRound, SitDown, StartOver
from webapp.storage import history
from webapp.storage.seats import Seat
from webapp.views.shared.charts import balance_label
from webapp.views.shared.games import site_games
from webapp.views.shared.site import site
from webapp.views.shared.svg import Chart, around, from_zero
from webapp.views.shared.wording import in_points


def bankroll_chart(seat: Seat, results: int) -> Chart | None:
    """Of the latest results, once there is one."""
    wagering = [game.name for game in site_games() if game.registration.at_stake]
    kinds = [*wagering, SitDown.name, StartOver.name, NewRound.name]
    with site().database.reading() as connection:
        balances = history.balances(connection, seat.id, kinds, results + 2)
    if len(balances) < 2:
        return None
    title = "Your bankroll" + (f": the last {results} results" if balances[results + 1 :] else "")
    balances = balances[-results - 1 :]
    x = from_zero("Results", len(balances) - 1, fit=True)
    y = around(balance_label(in_points()), min(balances), max(balances))
    chart = Chart(title, x, y, ("After", y.label), list(enumerate(balances)))
    chart.line(enumerate(balances))
    chart.dot(len(balances) - 1, balances[-1])
    return chart
