"""How well someone has played Vingt-et-un lately. Only their choices count, and never the dice."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from webapp.analysis import best_play
from webapp.analysis.review import review
from webapp.storage.records import VingtEtUnRecord

RECENT_GAMES = 10  # a fixed number, so that playing on earns nothing
WAITS_TO_NOTICE = 3  # games in which the player waited for the house


@dataclass(frozen=True)
class RealChoices:
    """A game's real choices: those in which one move was better than the other."""

    made: int
    mistakes: int


@lru_cache(maxsize=4096)  # each new game brings the last few back
def choices_in(record: VingtEtUnRecord) -> RealChoices:
    real = [
        turn
        for turn in review(record.rules, record.turns).turns
        if turn.before.player_has_choice and best_play.verdict(turn.before) != "either"
    ]
    return RealChoices(len(real), sum(turn.cost > 0 for turn in real))


@dataclass(frozen=True)
class Skill:
    games: int
    without_a_mistake: int
    best_move_share: Fraction


def skill(newest_first: Sequence[VingtEtUnRecord]) -> Skill | None:
    """Sum up the latest games that were played without the coach and held a real choice."""
    own = (choices_in(record) for record in newest_first if not record.coached)
    recent = [each for each in own if each.made][:RECENT_GAMES]
    if not recent:
        return None
    made, mistakes = sum(each.made for each in recent), sum(each.mistakes for each in recent)
    flawless = sum(not each.mistakes for each in recent)
    return Skill(len(recent), flawless, 1 - Fraction(mistakes, made))


def is_ready_for_final_stay(recent: Sequence[VingtEtUnRecord]) -> bool:
    """Whether the player has found that waiting for the house pays, and not yet tried without."""
    has_tried = any(record.rules.stay_is_final for record in recent)
    return not has_tried and sum(map(_waited, recent)) >= WAITS_TO_NOTICE


def _waited(record: VingtEtUnRecord) -> bool:
    """Whether the player stayed, and rolled in a later round."""
    own = record.turns[::2]
    return () in own and any(own[own.index(()) :])
