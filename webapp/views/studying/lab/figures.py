"""A run's figures, written out for its tables."""

from dataclasses import dataclass

from webapp.analysis.lab.rounding import outwards, share_text
from webapp.analysis.lab.simulate import Run
from webapp.analysis.statistics import Estimate
from webapp.text import percent
from webapp.views.shared.wording import average_money

MISSING = "–"
MIN_MARGIN_IN_WHOLE_UNITS = 3  # a mean that is known more closely than this shows two decimals


@dataclass(frozen=True)
class LabFigure:
    label: str
    simulated: str
    interval: str
    exact: str


def shares(run: Run) -> list[LabFigure]:
    exact = run.forecast
    goal = _share("Reached the goal", run.goal_share, exact.reached_goal if exact else None)
    broke = _share("Went broke", run.broke_share, exact.went_broke if exact else None)
    return [goal, broke] if run.plan.goal else [broke]


def mean(run: Run) -> LabFigure:
    places = 0 if run.mean_margin >= MIN_MARGIN_IN_WHOLE_UNITS else 2
    return LabFigure(
        "Mean final balance",
        average_money(run.mean_final_balance, places),
        " to ".join(average_money(end, places) for end in outwards(run.mean, places)),
        average_money(run.forecast.mean_final_balance, places) if run.forecast else MISSING,
    )


def edge(run: Run) -> LabFigure:
    simulated, interval = MISSING, "nothing was wagered"
    if run.edge:
        simulated, interval = percent(run.edge.value, 2), _percent_interval(run.edge, 2)
    return LabFigure("Lost ÷ wagered", simulated, interval, percent(run.exact_edge, 2))


def _share(label: str, share: Estimate, exact: float | None) -> LabFigure:
    beside = MISSING if exact is None else share_text(exact, 1)
    return LabFigure(label, share_text(share.value, 1), _percent_interval(share, 1), beside)


def _percent_interval(estimate: Estimate, places: int) -> str:
    return " to ".join(percent(end, places) for end in outwards(estimate, places + 2))
