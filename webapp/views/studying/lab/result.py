"""All that the page shows of a finished run."""

from dataclasses import dataclass

from webapp.analysis.lab.simulate import Run
from webapp.analysis.lab.strategies import Strategy
from webapp.chart import Chart
from webapp.views.studying.lab import answers, charts, figures
from webapp.views.studying.lab.experiment import Experiment
from webapp.views.studying.lab.questions import LabQuestion


@dataclass(frozen=True)
class SystemResult:
    strategy: Strategy
    endings: list[charts.EndingShare]
    main_figures: list[figures.LabFigure]
    all_figures: list[figures.LabFigure]
    fan: Chart
    histogram: Chart
    has_forecast: bool


@dataclass(frozen=True)
class LabResult:
    answer: list[str]
    setting: str
    cost: str
    misses: str  # shown with the edges
    edges: charts.EdgeChart | None  # the main chart; without it, the endings are
    systems: list[SystemResult]


def present(experiment: Experiment, runs: list[Run], question: LabQuestion | None) -> LabResult:
    drawn = zip(runs, charts.fans(runs, experiment.game), charts.histograms(runs), strict=True)
    return LabResult(
        answer=question.answer(runs) if question else answers.own_run(runs),
        setting=answers.setting(experiment),
        cost=answers.cost(experiment.game, runs),
        misses=answers.misses(runs),
        edges=charts.edges(runs) if question and question.is_about_cost else None,
        systems=[_system(*each) for each in drawn],
    )


def _system(run: Run, fan: Chart, histogram: Chart) -> SystemResult:
    shares, edge = figures.shares(run), figures.edge(run)
    return SystemResult(
        run.strategy,
        charts.endings(run),
        main_figures=[*shares, edge],
        all_figures=[*shares, figures.mean(run), edge],
        fan=fan,
        histogram=histogram,
        has_forecast=run.forecast is not None,
    )
