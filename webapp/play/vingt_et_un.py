"""The moves of Vingt-et-un."""

from dataclasses import dataclass, replace
from typing import Self

from webapp.analysis import best_play
from webapp.analysis.review import review
from webapp.engine.game import Action, IllegalMove, Result
from webapp.engine.vingt_et_un import HouseRules, Side, VingtEtUn
from webapp.play.dice import Dice
from webapp.play.move import Move, Step, check_open
from webapp.storage.classes import ClassSettings, Feature
from webapp.storage.history import Entry
from webapp.storage.records import VingtEtUnRecord
from webapp.storage.state import State
from webapp.storage.totals import DECISIONS, MISTAKES, VINGT_ET_UN, Totals


@dataclass(frozen=True)
class NewGame(Move):
    name = "vingt-et-un-new"
    stay_is_final: bool = HouseRules.stay_is_final
    both_bust: str = HouseRules.both_bust

    def in_class(self, settings: ClassSettings) -> Self:
        check_open(VINGT_ET_UN, settings)
        return replace(self, stay_is_final=settings.stay_is_final, both_bust=settings.both_bust)

    def apply(self, state: State, dice: Dice) -> Step:
        if state.in_vingt_et_un:
            raise IllegalMove("Finish this game before you start another.")
        number = state.games_begun + 1
        record = VingtEtUnRecord(number, HouseRules(self.stay_is_final, Result(self.both_bust)))
        return Step(replace(state, games_begun=number, vingt_et_un=record))


@dataclass(frozen=True)
class SwitchCoach(Move):
    name = "vingt-et-un-coach"
    on: bool

    def in_class(self, settings: ClassSettings) -> Self:
        if not settings.shows(Feature.COACH):
            raise IllegalMove("Your teacher has hidden the coach for now.")
        return self

    def apply(self, state: State, dice: Dice) -> Step:
        peeked = state.in_vingt_et_un and (state.coach or state.peeked)
        return Step(replace(state, coach=self.on, peeked=peeked))


@dataclass(frozen=True)
class Decide(Move):
    """The player's choice, and every turn after it until they have another."""

    name = "vingt-et-un-decide"
    action: str
    to_the_end: bool = False
    coach_hidden: bool = False
    # Whether a decision counts only if one move is better. Format 1 counted every decision, and
    # its moves must replay as they were made.
    real_choices_only: bool = False

    def in_class(self, settings: ClassSettings) -> Self:
        return replace(self, coach_hidden=not settings.shows(Feature.COACH))

    def apply(self, state: State, dice: Dice) -> Step:
        if not state.vingt_et_un or not state.in_vingt_et_un:
            raise IllegalMove("Start a new game first.")
        record, game = state.vingt_et_un, state.vingt_et_un.game
        turns, coached = list(record.turns), list(record.coached)
        counts, positions, uncoached_cost = Totals(), Totals(), state.uncoached_cost
        had_help = (state.coach or state.peeked) and not self.coach_hidden

        while True:
            action = Action(self.action) if game.player_has_choice else game.actions[0]
            if game.player_has_choice and had_help:
                coached.append(len(turns))
            elif game.player_has_choice and self._counts(game):
                cost = best_play.cost_of(game, action)
                uncoached_cost += cost
                counts[DECISIONS] += 1
                counts[MISTAKES] += cost > 0
                positions.count_position(game, wrong=cost > 0)

            side, game = game.turn, game.after_action(action)
            turns.append(dice(game.dice_needed) if game.dice_needed else ())
            if turns[-1]:
                game = game.after_throw(turns[-1])
            if side == Side.PLAYER:
                counts.count_dice(turns[-1:])
            if game.over or (game.player_has_choice and not self.to_the_end):
                break

        record = replace(record, turns=tuple(turns), coached=tuple(coached))
        state = replace(state, vingt_et_un=record, peeked=False, uncoached_cost=uncoached_cost)
        if not game.outcome:
            return Step(state, None, counts, positions)
        counts.count_result(VINGT_ET_UN, game.outcome.result)
        entry = Entry(VINGT_ET_UN, record.to_json(), game.outcome.result)
        return Step(_with_review(state, record), entry, counts, positions)

    def _counts(self, game: VingtEtUn) -> bool:
        return not self.real_choices_only or best_play.verdict(game) != "either"


def _with_review(state: State, finished: VingtEtUnRecord) -> State:
    reviewed = review(finished.rules, finished.turns)
    return replace(
        state,
        expected_score=state.expected_score + reviewed.starting_value,
        cost_of_mistakes=state.cost_of_mistakes + reviewed.cost,
    )
