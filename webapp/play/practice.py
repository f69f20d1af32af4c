"""Practice: which position to ask next, and what an answer changes. All of it is pure.

The JSON of Progress is part of the stored format.
"""

import random
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from typing import Self

from webapp.analysis import best_play
from webapp.analysis.review import review
from webapp.analysis.strategy_grid import Cell, Position, grid, how_often_met, verdicts
from webapp.engine.game import Action, Result
from webapp.engine.vingt_et_un import HouseRules, VingtEtUn
from webapp.storage.records import Json, VingtEtUnRecord
from webapp.storage.seats import Seat

RIGHT_ANSWERS_AFTER_A_MISS = 2
QUESTIONS_BEFORE_A_RETRY = 3
SHARE_FROM_EMPTY_CELLS = 0.7  # the rest go back over the commonest positions


def rules_for(seat: Seat) -> HouseRules:
    """The class's house rules, or else those of the player's latest game."""
    latest = seat.state.vingt_et_un
    return latest.rules if latest and not seat.classroom else seat.settings.house_rules


@cache
def questions(rules: HouseRules) -> dict[str, VingtEtUn]:
    """The positions that can arise and in which one move is better, by their keys."""
    games = best_play.decisions(rules)
    return {key_of(game): game for game in games if best_play.verdict(game) != "either"}


def _cost_of_mistake(game: VingtEtUn) -> Fraction:
    return max(best_play.cost_of(game, action) for action in Action)


@dataclass(frozen=True)
class Retry:
    """A position that the player got wrong, in a game or in practice."""

    needed: int  # right answers still to give
    due: int  # it waits until this many questions have been answered
    from_game: bool


@dataclass(frozen=True)
class Answer:
    game: VingtEtUn
    action: Action

    @property
    def is_right(self) -> bool:
        return best_play.cost_of(self.game, self.action) == 0


@dataclass(frozen=True)
class PracticeProgress:
    """What a player has practised, and what they must retry.

    It holds each position at most once for each set of house rules, so it stays small.
    """

    answered: int = 0
    right: int = 0
    games_read_to: int = 0  # the version of the seat up to which its mistakes have been taken in
    retries: dict[VingtEtUn, Retry] = field(default_factory=dict)
    known: frozenset[VingtEtUn] = frozenset()  # answered rightly, with no retry left
    latest: Answer | None = None
    is_showing_answer: bool = False

    def with_games(self, games: Iterable[VingtEtUnRecord], seat_version: int) -> Self:
        """Take in the mistakes of these finished games."""
        reviews = (review(record.rules, record.turns) for record in games)
        mistakes = {turn.before for each in reviews for turn in each.turns if turn.cost}
        retries = dict(self.retries)
        for game in mistakes:
            needed = retries[game].needed if game in retries else 1
            retries[game] = Retry(needed, due=self.answered, from_game=True)
        return replace(
            self,
            games_read_to=max(self.games_read_to, seat_version),
            retries=retries,
            known=self.known - mistakes,
            # Someone who comes from a review wants those mistakes, not the last visit's answer.
            is_showing_answer=self.is_showing_answer and not mistakes,
        )

    def after_answer(self, answer: Answer) -> Self:
        game, answered = answer.game, self.answered + 1
        retries = dict(self.retries)
        earlier = retries.pop(game, None)
        if not answer.is_right:
            needed = RIGHT_ANSWERS_AFTER_A_MISS
        else:
            needed = earlier.needed - 1 if earlier else 0
        if needed:
            retries[game] = Retry(needed, answered + QUESTIONS_BEFORE_A_RETRY, from_game=False)
        return replace(
            self,
            answered=answered,
            right=self.right + answer.is_right,
            retries=retries,
            known=self.known - {game} if needed else self.known | {game},
            latest=answer,
            is_showing_answer=True,
        )

    def after_next(self) -> Self:
        return replace(self, is_showing_answer=False)

    @property
    def answer_on_show(self) -> Answer | None:
        return self.latest if self.is_showing_answer else None

    def retries_under(self, rules: HouseRules) -> dict[VingtEtUn, Retry]:
        return {game: retry for game, retry in self.retries.items() if game.rules == rules}

    def mastered(self, rules: HouseRules) -> set[Cell]:
        """The cells of the grid that hold a right answer, and nothing left to retry."""
        known = {_position(game) for game in self.known if game.rules == rules}
        missed = set(map(_position, self.retries_under(rules)))
        cells = grid(rules).cells
        return {cell for cell in cells if cell.positions & known and not cell.positions & missed}

    def question(self, rules: HouseRules, seat_id: int) -> VingtEtUn:
        """The costliest retry that is due, or else a new position. Asking again gives the same.

        Mistakes made under these rules come first. The others are asked under their own.
        """
        if due := [game for game, retry in self.retries.items() if retry.due <= self.answered]:
            return max(
                due,
                key=lambda it: (it.rules == rules, _cost_of_mistake(it), _position(it), key_of(it)),
            )
        return self._drawn(rules, random.Random(f"{seat_id}.{self.answered}"))

    def _drawn(self, rules: HouseRules, chance: random.Random) -> VingtEtUn:
        # The answer is drawn first, so that always giving the same one is right half of the time.
        verdict = chance.choice(list(Action))
        pool = [position for position, best in verdicts(rules).items() if best == verdict]
        just_asked = [self.latest.game] if self.latest else []
        pool = _preferably_without(pool, map(_position, [*self.retries_under(rules), *just_asked]))
        if chance.random() < SHARE_FROM_EMPTY_CELLS:
            filled = (position for cell in self.mastered(rules) for position in cell.positions)
            pool = _preferably_without(pool, filled)
        pool = _preferably_without(pool, (_position(it) for it in self.known if it.rules == rules))
        (position,) = chance.choices(pool, [how_often_met()[each] for each in pool])
        return VingtEtUn(rules, *position)

    def to_json(self) -> Json:
        return {
            "answered": self.answered,
            "right": self.right,
            "games_read_to": self.games_read_to,
            "retries": {
                key_of(game): [retry.needed, retry.due, retry.from_game]
                for game, retry in self.retries.items()
            },
            "known": sorted(map(key_of, self.known)),
            "latest": self.latest and [key_of(self.latest.game), self.latest.action],
            "is_showing_answer": self.is_showing_answer,
        }

    @classmethod
    def from_json(cls, data: Json) -> Self:
        latest = data["latest"]
        return cls(
            answered=data["answered"],
            right=data["right"],
            games_read_to=data["games_read_to"],
            retries={_from_key(key): Retry(*retry) for key, retry in data["retries"].items()},
            known=frozenset(map(_from_key, data["known"])),
            latest=latest and Answer(_from_key(latest[0]), Action(latest[1])),
            is_showing_answer=data["is_showing_answer"],
        )


def key_of(game: VingtEtUn) -> str:
    """Name a position with its rules, as in "0.loss.12.8"."""
    return f"{int(game.rules.stay_is_final)}.{game.rules.both_bust}.{game.player}.{game.house}"


def _from_key(key: str) -> VingtEtUn:
    final, both_bust, player, house = key.split(".")
    return VingtEtUn(HouseRules(final == "1", Result(both_bust)), int(player), int(house))


def _position(game: VingtEtUn) -> Position:
    return game.player, game.house


def _preferably_without(pool: list[Position], unwanted: Iterable[Position]) -> list[Position]:
    leave_out = set(unwanted)
    return [position for position in pool if position not in leave_out] or pool
