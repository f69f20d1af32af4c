"""The lab's page and its downloads."""

from collections.abc import Iterable, Iterator

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.analysis.lab.simulate import Run
from webapp.analysis.settings import BadSetting
from webapp.views.shared.downloads import csv_download
from webapp.views.shared.site import my_settings
from webapp.views.shared.visibility import Feature, require_shown
from webapp.views.studying.lab import limits
from webapp.views.studying.lab.experiment import Experiment
from webapp.views.studying.lab.form import FIRST_CHOICE, LabForm
from webapp.views.studying.lab.questions import QUESTIONS
from webapp.views.studying.lab.result import present

pages = Blueprint("lab", __name__)

PLAYER_COLUMNS = ("system", "player", "final_balance", "wagered")


@pages.get("/lab")
def page() -> ResponseReturnValue:
    form = _form()
    number = request.args.get("question", 0, type=int)
    if form.sent is None and number in QUESTIONS:
        return redirect(_question_url(number), 303)
    experiment = None
    if form.is_acceptable():
        try:
            experiment = form.experiment()
            return _result_page(form, experiment, number)
        except BadSetting as error:
            form.refuse_setting(error)
            if not isinstance(error, limits.TooBig):
                experiment = None
    return _render("start", form, too_big=experiment), form.status


@pages.get("/lab/<any(summary, players):part>.csv")
def download(part: str) -> ResponseReturnValue:
    form = _form()
    if not form.is_acceptable():
        abort(422, " ".join(form.refusals) or "Run the lab first, and then download its results.")
    try:
        experiment = form.experiment()
        name = f"lab {experiment.game} seed {experiment.plan.seed} {part}"
        # Writing every player is slower than playing them, so it belongs in the turn. Sending
        # the finished file does not, and happens after this function returns.
        with limits.turn_for(experiment):
            if part == "players":
                return csv_download(name, PLAYER_COLUMNS, _players(experiment.run(forecast=False)))
            summaries = [run.summary() for run in experiment.run()]
            return csv_download(name, list(summaries[0]), summaries)
    except BadSetting as error:
        abort(422, str(error))


def _form() -> LabForm:
    require_shown(Feature.LAB)
    game = request.args.get("game", "craps")
    if game not in FIRST_CHOICE:
        abort(404, f"Game must be one of: {', '.join(FIRST_CHOICE)}.")
    return LabForm(game)


def _result_page(form: LabForm, experiment: Experiment, number: int) -> str:
    question = QUESTIONS.get(number)
    if question and not question.is_answered_by(experiment):
        question = None
    with limits.turn_for(experiment):
        result = present(experiment, experiment.run(), question)
    asked = number if question else None
    return _render(
        "result",
        form,
        experiment=experiment,
        question=question,
        result=result,
        own_url=url_for(".page", question=asked, **experiment.query),
        new_dice_url=url_for(".page", question=asked, **experiment.with_new_dice().query),
    )


def _render(name: str, form: LabForm, **values: object) -> str:
    return render_template(
        f"studying/lab/{name}.html",
        form=form,
        games=list(FIRST_CHOICE),
        max_work=limits.MAX_WORK[form.game],
        questions=[(question, _question_url(number)) for number, question in QUESTIONS.items()],
        **values,
    )


def _question_url(number: int) -> str:
    """Return a question's address, with the visitor's own house rules written into it."""
    mine = my_settings()
    experiment = QUESTIONS[number].experiment(mine.house_rules, mine.table_rules)
    return url_for(".page", question=number, **experiment.query)


def _players(runs: Iterable[Run]) -> Iterator[dict[str, object]]:
    for run in runs:
        players = zip(run.final_balances.tolist(), run.wagered.tolist(), strict=True)
        for player, amounts in enumerate(players, start=1):
            yield dict(zip(PLAYER_COLUMNS, (run.strategy.name, player, *amounts), strict=True))
