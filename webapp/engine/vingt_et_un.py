"""Vingt-et-un: get nearer to 21 than the house, without going over.

A round is the player's turn and then the house's. On a turn you roll or stay. The game ends with
the round in which somebody goes over 21, or in which both stay.

>>> game = VingtEtUn(player=19, house=15).after_action(Action.STAY)
>>> game.actions  # the house has no choice
(<Action.ROLL: 'roll'>,)
>>> game = game.after_action(Action.ROLL).after_throw((3,))
>>> game = game.after_action(Action.STAY).after_action(Action.STAY)
>>> game.outcome.reason
"Your 19 beats the house's 18."
"""

from dataclasses import dataclass, replace
from enum import StrEnum

from webapp.engine.dice import Throw
from webapp.engine.game import Action, IllegalMove, Outcome, Result, check_throw

TARGET = 21
ONE_DIE_FROM = 14
HOUSE_STAYS_FROM = 17

BOTH_BUST_CHOICES = (Result.LOSS, Result.TIE)
RESULT_NAMES = {Result.WIN: "Winner", Result.LOSS: "Loser", Result.TIE: "Tie"}


class Side(StrEnum):
    PLAYER = "player"
    HOUSE = "house"


@dataclass(frozen=True)
class HouseRules:
    stay_is_final: bool = False  # if so, the house plays out after the player's first stay
    both_bust: Result = Result.LOSS  # the result when both go over in the same round

    def __post_init__(self) -> None:
        if self.both_bust not in BOTH_BUST_CHOICES:
            raise ValueError("both_bust must be 'loss' or 'tie'.")


def dice_for(total: int) -> int:
    return 1 if total >= ONE_DIE_FROM else 2


def is_bust(total: int) -> bool:
    return total > TARGET


@dataclass(frozen=True)
class VingtEtUn:
    rules: HouseRules = HouseRules()
    player: int = 0
    house: int = 0
    turn: Side = Side.PLAYER
    rolling: bool = False  # whoever has the turn chose to roll, and the dice have not landed yet
    player_stayed: bool = False
    over: bool = False

    @property
    def actions(self) -> tuple[Action, ...]:
        if self.over or self.rolling:
            return ()
        if self.turn == Side.HOUSE:
            return (Action.STAY,) if self.house >= HOUSE_STAYS_FROM else (Action.ROLL,)
        if self.player_stayed and self.rules.stay_is_final:
            return (Action.STAY,)
        return (Action.ROLL, Action.STAY)

    @property
    def player_has_choice(self) -> bool:
        return len(self.actions) > 1

    @property
    def dice_needed(self) -> int:
        return dice_for(self.total_of(self.turn)) if self.rolling else 0

    def total_of(self, side: Side) -> int:
        return self.player if side == Side.PLAYER else self.house

    def after_action(self, action: Action) -> "VingtEtUn":
        if action not in self.actions:
            raise IllegalMove("This game is over." if self.over else f"You cannot {action} now.")
        if action == Action.ROLL:
            return replace(self, rolling=True)
        if self.turn == Side.PLAYER:
            return replace(self, player_stayed=True, turn=Side.HOUSE)
        return self._end_round(house_stayed=True)

    def after_throw(self, throw: Throw) -> "VingtEtUn":
        check_throw(throw, self.dice_needed)
        if self.turn == Side.PLAYER:
            # The house takes its turn even if this throw busts the player.
            return replace(self, player=self.player + sum(throw), rolling=False, turn=Side.HOUSE)
        landed = replace(self, house=self.house + sum(throw), rolling=False)
        return landed._end_round(house_stayed=False)

    def _end_round(self, house_stayed: bool) -> "VingtEtUn":
        both_stayed = self.player_stayed and house_stayed
        if both_stayed or is_bust(self.player) or is_bust(self.house):
            return replace(self, over=True)
        # A new round forgets the last one's stay, unless that stay was final.
        still_staying = self.player_stayed and self.rules.stay_is_final
        return replace(self, turn=Side.PLAYER, player_stayed=still_staying)

    @property
    def outcome(self) -> Outcome | None:
        if not self.over:
            return None
        if is_bust(self.player) and is_bust(self.house):
            return Outcome(Result(self.rules.both_bust), "You and the house both went bust.")
        if is_bust(self.player):
            return Outcome(Result.LOSS, f"You went bust with {self.player}.")
        if is_bust(self.house):
            return Outcome(Result.WIN, f"The house went bust with {self.house}.")
        if self.player > self.house:
            return Outcome(Result.WIN, f"Your {self.player} beats the house's {self.house}.")
        if self.player < self.house:
            return Outcome(Result.LOSS, f"The house's {self.house} beats your {self.player}.")
        return Outcome(Result.TIE, f"You and the house both have {self.player}.")
