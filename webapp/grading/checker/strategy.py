"""Reading a student's `strategy(you, house)` as a table of moves."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

from webapp.engine.game import Action
from webapp.grading.checker import limits
from webapp.grading.checker.harness import Driver, Harness
from webapp.grading.checker.results import ProgramError
from webapp.grading.checker.runs import Drew, End, brief
from webapp.grading.checker.seeded_random import SeededRandom

Position = tuple[int, int]
SAME_MOVE = "A strategy must always make the same move with the same two totals."


class StrategyDriver(Driver):
    """Gives a strategy its random draws, and notes the line of the last."""

    def __init__(self, fraction: Callable[[], float]) -> None:
        super().__init__()
        self.fraction = fraction
        self.line = 0  # where chance was last used

    def draw(self, drew: Drew) -> Any:
        self.line = self.run.events.pop().site[0][0]  # type: ignore[attr-defined]
        fraction = self.fraction()
        return drew.options[int(fraction * len(drew.options))] if drew.options else fraction


def find_strategy(harness: Harness) -> Callable[[int, int], object]:
    function = harness.load().get("strategy")
    for run in harness.skipped.values():
        # Trying the strategy out at the keyboard is fine, and may leave names undefined.
        if run.end == End.WAITING:
            break
        raise ProgramError(run.problem)
    if not callable(function):
        raise ProgramError(
            "The file has no function called strategy. Begin it with: def strategy(you, house):"
        )
    try:
        inspect.signature(function).bind(0, 0)
    except TypeError:
        written = harness.program.function("strategy")
        where = f" on line {written.lineno}" if written else ""
        raise ProgramError(
            f"The function{where} must take two totals: def strategy(you, house):"
        ) from None
    return function  # type: ignore[no-any-return]


def moves(harness: Harness, positions: Sequence[Position]) -> list[Action]:
    """Return the strategy's move in each position. Raise ProgramError if one is bad or varies."""
    harness.step_limit = harness.draw_limit = limits.STRATEGY_STEPS
    strategy = find_strategy(harness)
    written = harness.program.function("strategy")
    name = f"strategy (line {written.lineno})" if written else "strategy"

    def move(position: Position, driver: Driver) -> Action:
        run = harness.record(lambda: strategy(*position), driver)
        when = "With you={} and house={}".format(*position)
        if run.end == End.WAITING:
            raise ProgramError(
                f"{when} your strategy asked a question on line {run.questions[0].line}. "
                "It must decide from the two totals alone."
            )
        if run.trouble:
            raise ProgramError(f"{when} your strategy {run.trouble}.")
        word = run.value.strip().lower() if isinstance(run.value, str) else ""
        if word not in tuple(Action):
            hint = (
                " Printing it is not enough."
                if run.value is None and run.transcript.strip()
                else ""
            )
            raise ProgramError(
                f'{when} your {name} returned {brief(run.value)}. It must return "roll" or '
                f'"stay".{hint}'
            )
        return Action(word)

    rng = SeededRandom(1)
    first = {position: move(position, StrategyDriver(rng.fraction)) for position in positions}
    # Other orders show up a memory, and the extremes of chance show up even a rare whim.
    shuffled = sorted(positions, key=lambda _: rng.fraction())
    for order, fraction in (
        (positions[::-1], lambda: 0.0),
        (shuffled, lambda: 1 - 1e-9),
        (positions, rng.fraction),
    ):
        for position in order:
            driver = StrategyDriver(fraction)
            if move(position, driver) != first[position]:
                cause = (
                    f"It uses chance on line {driver.line}."
                    if driver.line
                    else "It seems to remember earlier calls."
                )
                raise ProgramError(
                    f"With you={position[0]} and house={position[1]} your {name} rolled one time "
                    f"and stayed another. {cause} {SAME_MOVE}"
                )
    return [first[position] for position in positions]
