"""Playing many games through a program, and writing each down as choices and throws."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise

from webapp.engine.game import Action
from webapp.engine.vingt_et_un import HOUSE_STAYS_FROM, Side, dice_for, is_bust
from webapp.grading.checker import chances
from webapp.grading.checker.harness import Harness
from webapp.grading.checker.questions import Prober, scripted
from webapp.grading.checker.runs import Asked, End, Key, ProgramRun
from webapp.grading.checker.seeded_random import SeededRandom
from webapp.grading.checker.tracing import (
    Dice,
    DiceScript,
    TraceLost,
    TracingDriver,
    always,
)
from webapp.grading.checker.vingt_et_un.controls import Controls, Menu, is_over
from webapp.grading.checker.vingt_et_un.totals import (
    adds_dice,
    first_two,
    running_totals,
    value,
)

GAMES = 120
MOST_TURNS, MOST_ANSWERS, MOST_ROLES = 16, 80, 60  # so that a game that never ends is given up
LOW = always(2)  # no early throw ends a game, so each answer's effect can be seen
ROLL, STAY = Action.ROLL, Action.STAY


class Role(Enum):
    """What a question is for. One that has a single way on is known by that answer instead."""

    PLAYER = auto()
    HOUSE = auto()
    OVER = auto()  # the game has ended
    UNCLEAR = auto()


@dataclass(eq=False, slots=True)
class GameStep:
    """A throw by either side, or else an answer of the player's."""

    place: int  # among the run's events
    side: Side
    dice: Dice = ()
    action: Action | None = None
    player: int = 0  # the totals before it
    house: int = 0

    @property
    def before(self) -> int:
        return self.player if self.side == Side.PLAYER else self.house

    @property
    def after_bust(self) -> bool:
        return is_bust(self.player) or is_bust(self.house)


@dataclass(eq=False)
class PlayedGame:
    """One game as the program played it: its run, and the steps read from that."""

    run: ProgramRun
    script: DiceScript
    steps: list[GameStep]
    player: int
    house: int
    finished: bool
    clear: bool  # every die and every question could be followed

    @cached_property
    def throws(self) -> list[GameStep]:
        return [step for step in self.steps if step.dice]

    @cached_property
    def choices(self) -> list[GameStep]:
        return [step for step in self.steps if step.action]

    @property
    def bust(self) -> bool:
        return is_bust(self.player) or is_bust(self.house)

    def describe(self, upto: GameStep | None = None) -> str:
        """Describe the steps, as "Player 6+5, house 3+4, player stays"."""
        told = [
            f"{step.side} {'+'.join(str(die.value) for die in step.dice) or 'stays'}"
            for step in self.steps[: self.steps.index(upto) + 1 if upto else None]
            if step.action != ROLL
        ]
        return ", ".join(told).capitalize()


def prober_on(harness: Harness, script: DiceScript) -> Prober:
    return Prober(harness.program, lambda answers: harness.play(TracingDriver(script, answers)))


class Player:
    """Plays games by one reading of the controls, and learns each new question as it comes."""

    def __init__(self, harness: Harness, menu: Menu | None, controls: Controls) -> None:
        self.harness, self.menu, self.controls = harness, menu, controls
        self.roles: dict[Key | None, Role | str] = {controls.turn: Role.PLAYER}
        if menu:
            self.roles[menu.run.questions[-1].key] = Role.OVER

    def role(self, run: ProgramRun, prober: Prober) -> Role | str:
        """Return the role of the question at which a run is waiting."""
        key = run.questions[-1].key
        if key not in self.roles:
            is_too_many = len(self.roles) > MOST_ROLES
            self.roles[key] = Role.UNCLEAR if is_too_many else self.learn(run, prober)
        return self.roles[key]

    def learn(self, run: ProgramRun, prober: Prober) -> Role | str:
        controls, key, start = self.controls, run.questions[-1].key, len(run.events)
        ways = prober.ways(run)
        if is_over(prober, run):
            is_pause = len(ways) == 1 and not adds_dice(ways[0].run, start) and not ways[0].repeats
            return ways[0].answer if is_pause else Role.OVER
        roll, stay = prober.effect(run, controls.roll), prober.effect(run, controls.stay)
        if roll.way != stay.way:
            rolled, stayed = (first_two(prober.settled(each.run)) for each in (roll, stay))
            totals = running_totals(prober.settled(roll.run))
            # Until the player has thrown, the house's total may stand in the player's place.
            has_thrown = sum(each[0].place < start for each in totals) > controls.player
            if rolled != stayed and rolled[controls.player] > stayed[controls.player] * has_thrown:
                return Role.PLAYER
            if rolled[1 - controls.player] > stayed[1 - controls.player]:
                return Role.HOUSE
        if key in controls.way_in:
            return controls.way_in[key]
        if self.menu and self.menu.is_reached(run):
            return Role.OVER
        taken = [each for each in ways if not each.repeats and not each.run.went_wrong]
        return (taken or ways)[0].answer if 1 in (len(taken), len(ways)) else Role.UNCLEAR

    def play(self, script: DiceScript, actions: Sequence[Action]) -> PlayedGame:
        """Play one game with these moves, and then stays."""
        while True:
            run, choices = self.attempt(script, actions)
            if not run.waiting_at or run.waiting_at.key in self.roles or run.waiting_at.pause:
                break
            self.role(run, prober_on(self.harness, script))
        last = self.roles.get(run.waiting_at.key) if run.waiting_at else None
        histories = running_totals(run)
        sides = list(Side)[:: -1 if self.controls.player else 1]
        throws = [
            GameStep(gain.place, side, gain.dice)
            for side, history in zip(sides, histories, strict=False)
            for gain in history
        ]
        steps, totals = in_order(choices + throws)
        clear = (
            0 < len(histories) <= len(Side)
            and last != Role.UNCLEAR
            and run.end != End.UNSUPPORTED
            and not any(isinstance(each, TraceLost) for each in run.events)
            and not rolls_for_house(steps)
        )
        finished = last == Role.OVER or run.end == End.FINISHED
        return PlayedGame(run, script, steps, *totals, finished, clear)

    def attempt(
        self, script: DiceScript, actions: Sequence[Action]
    ) -> tuple[ProgramRun, list[GameStep]]:
        """Play as far as the known questions go, and return the run and the player's choices."""
        controls, choices = self.controls, list[GameStep]()
        entry = iter([*self.menu.run.answers, self.menu.play.answer] if self.menu else [])
        moves, left = iter(actions), iter(range(MOST_ANSWERS))

        def answer(asked: Asked) -> str | None:
            if (given := next(entry, None)) is not None:
                return given
            if next(left, None) is None or len(choices) >= MOST_TURNS:
                return None
            role = "" if asked.pause else self.roles.get(asked.key)
            if role == Role.PLAYER:
                action = next(moves, STAY)
                choices.append(GameStep(len(driver.run.events) - 1, Side.PLAYER, action=action))
                return controls.roll if action == ROLL else controls.stay
            if role == Role.HOUSE:
                return self.answer_for_house(first_two(driver.run)[1 - controls.player])
            return role if isinstance(role, str) else None

        driver = TracingDriver(script, answer)
        return self.harness.play(driver), choices

    def answer_for_house(self, total: int) -> str:
        return self.controls.roll if total < HOUSE_STAYS_FROM else self.controls.stay

    def play_many(self) -> list[PlayedGame]:
        """Play the seeded games, and return them shortest first."""
        self.play(LOW, [ROLL] * MOST_TURNS)  # which meets most questions where they are plainest
        return sorted((self.play(*plan) for plan in plans()), key=lambda game: len(game.steps))

    def repeats_untraced(self, game: PlayedGame) -> bool:
        """Whether ordinary ints give the same game, so that the tracing is not to blame for it."""
        driver = TracingDriver(game.script, scripted(game.run.answers), trace=False)
        again = self.harness.play(driver)
        return again.looks_like(game.run) or (again.went_wrong and game.run.went_wrong)


def plans() -> Iterator[tuple[DiceScript, list[Action]]]:
    """Yield each game's seeded dice and moves. Many have high dice, which make short games."""
    for number in range(GAMES):
        rng = SeededRandom(number)
        lowest, rolls = rng.choice(
            [(0, (2, 3, 3, 4, 5)), (0, (1, 2, 3, 4)), (1 / 3, (2, 3, 3, 4)), (1 / 2, (1, 2, 2, 3))]
        )
        actions = [ROLL] * rng.choice(rolls)
        if number % 6 == 0:
            actions[1:1] = [STAY]  # and then roll again, if that is allowed
        yield seeded(rng, lowest), actions


def seeded(rng: SeededRandom, lowest: float) -> DiceScript:
    fractions: list[float] = []

    def fraction(draw: int) -> float:
        while len(fractions) <= draw:
            fractions.append(lowest + (1 - lowest) * rng.fraction())
        return fractions[draw]

    return fraction


def in_order(steps: list[GameStep]) -> tuple[list[GameStep], tuple[int, int]]:
    """Sort the steps, give each its totals, and return them with the final totals."""
    ordered: list[GameStep] = []
    totals = dict.fromkeys(Side, 0)
    for step in sorted(steps, key=lambda step: step.place):
        last = ordered[-1] if ordered else None
        step.player, step.house = totals[Side.PLAYER], totals[Side.HOUSE]
        totals[step.side] += value(step.dice)
        if (
            last
            and last.side == step.side
            and chances.count(last.dice) == chances.count(step.dice) == 1 < dice_for(last.before)
        ):
            last.dice += step.dice  # two dice that are added one by one are one throw
        else:
            ordered.append(step)
    return ordered, (totals[Side.PLAYER], totals[Side.HOUSE])


def rolls_for_house(steps: list[GameStep]) -> bool:
    """Whether a roll threw only for the house, as when one question serves both sides."""
    for choice, following in pairwise(step for step in steps if step.action):
        if choice.action == STAY or choice.after_bust:
            return False
        if following.player == choice.player and following.house > choice.house:
            return True
    return False
