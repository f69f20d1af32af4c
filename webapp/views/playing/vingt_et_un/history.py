"""Vingt-et-un in the history, and on the good-bye page."""

from fractions import Fraction
from functools import partial

from webapp.analysis.review import review
from webapp.engine.game import Result
from webapp.play.skill import choices_in
from webapp.storage.history import Logged
from webapp.storage.records import Json, VingtEtUnRecord
from webapp.storage.state import State
from webapp.storage.totals import DECISIONS, MISTAKES, VINGT_ET_UN, Totals
from webapp.views.playing.luck import split_score
from webapp.views.shared.templating import macro

_draw = partial(macro, "playing/vingt_et_un/history.html")

ONE_GAME = {
    Result.WIN: "You won your game of Vingt-et-un.",
    Result.TIE: "Your game of Vingt-et-un was a tie.",
    Result.LOSS: "You lost your game of Vingt-et-un.",
}


def _summary(totals: Totals, expected: Fraction, cost_of_mistakes: Fraction) -> str:
    score = sum(result.score * totals.results(VINGT_ET_UN, result) for result in Result)
    return _draw(
        "summary",
        totals=totals,
        split=split_score(expected, cost_of_mistakes, score),
        choices=totals[DECISIONS],
        best_moves=totals[DECISIONS] - totals[MISTAKES],
    )


def summary(state: State) -> str:
    return _summary(state.totals, state.expected_score, state.cost_of_mistakes)


def sitting(entries: list[Logged]) -> str:
    totals, expected, cost = Totals(), Fraction(0), Fraction(0)
    for each in entries:
        record = VingtEtUnRecord.from_json(each.record or {})
        reviewed = review(record.rules, record.turns)
        totals.count_result(VINGT_ET_UN, Result(str(each.result)))
        expected += reviewed.starting_value
        cost += reviewed.cost
    return _summary(totals, expected, cost) if entries else ""


def farewell(entries: list[Logged]) -> str:
    if len(entries) == 1:
        return ONE_GAME[Result(str(entries[0].result))]
    wins = sum(each.result == Result.WIN for each in entries)
    return f"You won {wins:,} of your {len(entries):,} games of Vingt-et-un."


def entry(logged: Logged) -> str:
    record = VingtEtUnRecord.from_json(logged.record or {})
    sides = {"You": record.turns[::2], "House": record.turns[1::2]}
    return _draw("entry", logged=logged, record=record, sides=sides, choices=choices_in(record))


def voided(notes: Json) -> str:
    return "Your unfinished game of Vingt-et-un was voided." if notes["vingt_et_un"] else ""
