"""Playing many games through a program, and writing each down as choices and throws."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from webapp.engine.game import Action
from webapp.engine.vingt_et_un import HOUSE_STAYS_FROM, Side, dice_for, is_bust
from webapp.grading.checker.runs import Asked, End, ProgramRun
from webapp.grading.checker.seeded_random import SeededRandom
from webapp.grading.checker.verdicts import then
from webapp.grading.checker.vingt_et_un.explorer import VingtExplorer, VingtRoleKind
from webapp.grading.checker.vingt_et_un.totals import (
    DiceScript,
    TracingDriver,
    first_game,
    running_totals,
)
from webapp.grading.checker.vingt_et_un.tracing import Dice, TraceLost

GAMES = 160
MOST_TURNS, MOST_QUESTIONS, MOST_ROLES, MOST_RUNAWAYS = 16, 80, 60, 6
ROLL, STAY = Action.ROLL, Action.STAY
WHO = {Side.PLAYER: "the player", Side.HOUSE: "the house"}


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
    def after(self) -> int:
        return self.before + sum(die.value for die in self.dice)

    @property
    def dice_count(self) -> int:
        """One draw from 2 to 12 stands for two dice."""
        return sum(2 if max(die.options) > 9 else 1 for die in self.dice)

    @property
    def after_bust(self) -> bool:
        return is_bust(self.player) or is_bust(self.house)


@dataclass(eq=False)
class PlayedGame:
    """One game as the program played it: its run, and the steps read from that."""

    run: ProgramRun
    dice_script: DiceScript
    steps: list[GameStep]
    finished: bool
    clear: bool  # every die could be followed

    @cached_property
    def throws(self) -> list[GameStep]:
        return [step for step in self.steps if step.dice]

    @cached_property
    def choices(self) -> list[GameStep]:
        return [step for step in self.steps if step.action]

    def total(self, side: Side) -> int:
        return next((step.after for step in reversed(self.throws) if step.side == side), 0)

    @cached_property
    def player(self) -> int:
        return self.total(Side.PLAYER)

    @cached_property
    def house(self) -> int:
        return self.total(Side.HOUSE)

    @property
    def bust(self) -> bool:
        return is_bust(self.player) or is_bust(self.house)

    def describe(self, upto: GameStep | None = None) -> str:
        """Describe the steps, as "Player 6+5, house 3+4, player stays"."""
        told = []
        for step in self.steps:
            if step.dice:
                told.append(f"{step.side} {'+'.join(str(die.value) for die in step.dice)}")
            elif step.action == STAY:
                told.append("player stays")
            if step is upto:
                break
        return then(told).replace(", then", ",").capitalize()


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


class GameDriver(TracingDriver):
    """Plays one game with the given moves, and stops at a question that is not yet learned."""

    def __init__(
        self, explorer: VingtExplorer, dice_script: DiceScript, actions: Sequence[Action]
    ) -> None:
        super().__init__(dice_script, self.choose)
        self.explorer, self.actions, self.entry = explorer, actions, explorer.entry_answers
        self.choices: list[GameStep] = []
        self.asked = 0
        self.met_new_question = self.over = False

    def choose(self, asked: Asked) -> str | None:
        self.asked += 1
        if self.entry:
            return self.entry.pop(0)
        if self.asked > MOST_QUESTIONS or len(self.choices) >= MOST_TURNS:
            return None
        if asked.pause:
            return ""
        role = self.explorer.roles.get(asked.key)
        if role is None or role.kind == VingtRoleKind.AFTER:
            self.met_new_question, self.over = role is None, role is not None
            return None
        if role.kind == VingtRoleKind.PAUSE:
            return role.roll
        if role.kind == VingtRoleKind.HOUSE:
            house = first_game(self.run)[1 - self.explorer.player]
            return role.stay if house and house[-1].total >= HOUSE_STAYS_FROM else role.roll
        turn = len(self.choices)
        action = self.actions[turn] if turn < len(self.actions) else STAY
        self.choices.append(GameStep(len(self.run.events) - 1, Side.PLAYER, action=action))
        return role.roll if action == ROLL else role.stay


def play(explorer: VingtExplorer, dice_script: DiceScript, actions: Sequence[Action]) -> PlayedGame:
    """Play one game, learning any new questions, and return its record."""
    while True:
        player = GameDriver(explorer, dice_script, actions)
        run = explorer.harness.play(player)
        if not player.met_new_question or len(explorer.roles) >= MOST_ROLES:
            break
        explorer.roles[run.questions[-1].key] = explorer.learn(run, dice_script)

    totals = running_totals(run)
    steps = list(player.choices)
    for number, history in enumerate(totals[:2]):
        side = Side.PLAYER if number == explorer.player else Side.HOUSE
        steps += [GameStep(gain.place, side, gain.dice) for gain in history]
    clear = 0 < len(totals) <= 2 and not any(isinstance(each, TraceLost) for each in run.events)
    return PlayedGame(
        run, dice_script, in_order(steps), player.over or run.end == End.FINISHED, clear
    )


def in_order(steps: list[GameStep]) -> list[GameStep]:
    """Sort the steps and give each its totals. Two dice added one by one are one throw."""
    ordered: list[GameStep] = []
    totals = dict.fromkeys(Side, 0)
    for step in sorted(steps, key=lambda step: step.place):
        last = ordered[-1] if ordered else None
        if (
            last
            and last.side == step.side
            and last.dice_count == step.dice_count == 1 < dice_for(last.before)
        ):
            ordered[-1] = replace(last, place=step.place, dice=last.dice + step.dice)
        else:
            step.player, step.house = totals[Side.PLAYER], totals[Side.HOUSE]
            ordered.append(step)
        totals[step.side] = ordered[-1].after
    return ordered


def play_many(explorer: VingtExplorer) -> list[PlayedGame]:
    """Play the seeded games, and return them shortest first."""
    games, runaways = [], 0
    for dice_script, actions in plans():
        games.append(play(explorer, dice_script, actions))
        runaways += games[-1].run.end == End.RUNAWAY
        if runaways >= MOST_RUNAWAYS:
            break
    return sorted(games, key=lambda game: len(game.steps))


def repeats_untraced(explorer: VingtExplorer, game: PlayedGame) -> bool:
    """Whether ordinary ints give the same game, so that the tracing is not to blame for it."""
    left = game.run.answers
    again = explorer.run(lambda asked: left.pop(0) if left else None, game.dice_script, trace=False)
    return again.end == game.run.end and (again.text() == game.run.text() or again.went_wrong)
