"""The registration of Vingt-et-un."""

from collections.abc import Iterator
from dataclasses import replace

from webapp.analysis import best_play
from webapp.analysis.review import review
from webapp.play.games.registration import Registration, Row, dice_columns
from webapp.play.move import Step
from webapp.play.vingt_et_un import Decide, NewGame, SwitchCoach
from webapp.storage.records import Json
from webapp.storage.state import State
from webapp.storage.totals import DECISIONS, GAME_TITLES, MISTAKES, VINGT_ET_UN


def _finished_row(record: Json) -> Row:
    return {
        "game_number": record["number"],
        "turns": len(record["turns"]),
        "stay_is_final": record["stay_is_final"],
        "both_bust": record["both_bust"],
    }


def _turn_rows(before: State, step: Step) -> Iterator[Row]:
    old, new = before.vingt_et_un, step.state.vingt_et_un
    if not old or not new or new == old:
        return
    turns = review(new.rules, new.turns).turns
    for index in range(len(old.turns), len(turns)):
        turn, game = turns[index], turns[index].before
        row = dice_columns(turn.throw) | {"game_number": new.number, "by": game.turn}
        row |= {"action": turn.action, "you": game.player, "house": game.house}
        if game.player_has_choice:
            best, cost = best_play.verdict(game), float(turn.cost)
            row |= {"best": best, "cost": cost, "coached": index in new.coached}
        yield row


def _student_row(state: State) -> Row:
    totals = state.totals
    return {
        "vingt_et_un_wins": totals.results(VINGT_ET_UN, "win"),
        "vingt_et_un_ties": totals.results(VINGT_ET_UN, "tie"),
        "vingt_et_un_losses": totals.results(VINGT_ET_UN, "loss"),
        "decisions": totals[DECISIONS],
        "mistakes": totals[MISTAKES],
        "cost_per_decision": state.cost_per_decision if totals[DECISIONS] else None,
    }


GAME = Registration(
    name=VINGT_ET_UN,
    title=GAME_TITLES[VINGT_ET_UN],
    moves=(NewGame, SwitchCoach, Decide),
    entry_kinds=(VINGT_ET_UN,),
    at_stake=None,
    unfinished=lambda state: {"vingt_et_un": state.in_vingt_et_un},
    clear=lambda state: replace(state, vingt_et_un=None, peeked=False),
    finished_row=_finished_row,
    turn_rows=_turn_rows,
    student_row=_student_row,
    pages="webapp.views.playing.vingt_et_un:PAGES",
)
