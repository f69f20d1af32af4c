"""The `first-throw` and `point` checks: single games, against the engine."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from numbers import Real

from webapp.engine.craps import CRAPS, NATURALS, POINTS, SEVEN, Craps
from webapp.engine.dice import TOTALS
from webapp.engine.game import Result
from webapp.grading.checker import endings, hand_out, reading
from webapp.grading.checker.craps.steering import CrapsDriver, Returned, Threw
from webapp.grading.checker.craps.table import STAKE, CrapsSessions, ScriptedBet
from webapp.grading.checker.endings import SHOULD, Ending
from webapp.grading.checker.findings import (
    Advised,
    Failed,
    Finding,
    Passed,
    Unknown,
    failed,
    held_up,
    then,
)
from webapp.grading.checker.hand_out import Wording
from webapp.grading.checker.questions import MOST_PAUSES, scripted
from webapp.grading.checker.runs import End, ProgramRun, brief
from webapp.grading.checker.screen import Screen

Totals = tuple[int, ...]
CODES = {Result.WIN: 1, Result.LOSS: 0}
WORDS = {Result.WIN: Wording.YOU_WIN, Result.LOSS: Wording.YOU_LOSE}


def point_games() -> list[Totals]:
    games: list[Totals] = []
    for point in POINTS:
        idle = tuple(total for total in TOTALS if total not in (point, SEVEN))
        middles = [(), *((total,) for total in idle), idle[2:4], idle[3:4] * 2, idle, idle * 3]
        games += [(point, point), *((point, *middle, SEVEN) for middle in middles)]
        if point == POINTS[0]:
            games += [(point, *middle, point) for middle in middles[1:]]
    return sorted(games, key=lambda game: (len(game), game[0], game[-1] != SEVEN))


@cache
def result_of(totals: Totals) -> Result:
    game = Craps()
    for total in totals:
        game = game.after_total(total)
    assert game.outcome
    return game.outcome.result


@dataclass(eq=False)
class ObservedGame:
    """One game, as the program played it."""

    totals: Totals
    run: ProgramRun
    throws: list[int]  # their places among the run's events
    is_over: bool  # the function returned, or the program ended or asked for the next wager
    returned: Returned | None = None
    stop: int | None = None  # where any next game begins, among the events

    @property
    def result(self) -> Result:
        return result_of(self.totals)

    @property
    def scene(self) -> str:
        return f"Dice {then(self.totals[: len(self.throws) or None])}"

    @cached_property
    def ending(self) -> Ending:
        screen = Screen.of(self.run, self.throws[: len(self.totals)][-1], self.stop)
        money = tuple(each for each in screen.numbers if each > max(TOTALS))
        return Ending(self.result, screen, money, self.scene, self.run)


class GameChecks:
    """Plays single games on chosen totals, and judges `first-throw` and `point`."""

    def __init__(self, table: CrapsSessions) -> None:
        self.table, self.steering = table, table.steering
        self.name = self.steering.game or "the program"
        self.right: list[ObservedGame] = []
        self.alone = False  # whether play_one_game is called without the rest of its program
        natural = ScriptedBet([STAKE], [SEVEN])
        self.wagers_again = any(table.play(natural, extra=e).reaches_wager for e in (0, POINTS[0]))
        # In its own program a function has the globals that it expects, so that is tried first.
        self.alone = bool(self.steering.game) and not self.see((SEVEN,)).throws

    def see(self, totals: Totals, extra: int = 0) -> ObservedGame:
        """Play one game on these totals, and return what the program did."""
        harness, game = self.table.harness, self.steering.game
        if self.alone:
            driver = CrapsDriver(
                self.steering, totals, scripted([hand_out.YES] * MOST_PAUSES), extra
            )
            run = harness.record(harness.load().get(game, lambda: None), driver)
            if harness.skipped and "NameError" in run.trouble:
                run.guess = f"It called {game} without the rest of the program."
        else:
            session = self.table.play(ScriptedBet([STAKE], totals), extra=extra, one_game=True)
            run = session.run
        throws = [place for place, each in enumerate(run.events) if isinstance(each, Threw)]
        returned = next((each for each in run.events if isinstance(each, Returned)), None)
        if returned or self.alone:
            return ObservedGame(totals, run, throws, bool(returned), returned)
        is_over = run.end == End.FINISHED or session.reaches_wager
        if self.wagers_again or len(session.played) < 2:
            return ObservedGame(totals, run, throws, is_over)
        # With no wager between games, a question after the last throw is what ends one.
        stop = run.place(session.afterwards[0])
        return ObservedGame(totals, run, session.games[0].throws, True, stop=stop)

    def judge(self) -> dict[str, Finding]:
        firsts = [self.see((total,)) for total in NATURALS + CRAPS]
        runs_on = all(e.throws[1:] for e in firsts) and not self.ignores_extra_dice(firsts[0])
        if runs_on and not self.steering.game and not self.wagers_again:
            lost = Unknown("The checker cannot tell where one game ends.", firsts[0].run)
            return dict.fromkeys(("first-throw", "point"), lost)
        points = [self.see(totals) for totals in point_games()]
        # A game that stops at a point's first throw is a fault of the first throw.
        early = [each for each in points if len(each.throws) == 1 and each.is_over]
        first = self.verdict(firsts, "7 and 11 win, and 2, 3 and 12 lose")
        if early and first.is_ok and len(early) < len(points):
            first = self.fault(early[0]) or first
        if first.is_ok and self.steering.game and not self.alone:
            first = self.misreported() or first
        later = points if len(early) == len(points) else [e for e in points if e not in early]
        point = self.verdict(later, "The point wins, 7 loses, and other totals mean nothing")
        if point.is_ok and (drew := self.steering.overlooked):
            callers = drew.site[1:] if self.steering.roll else ()
            line = callers[0][0] if callers else drew.line
            bug = f"After the point, the throw on line {line} is never shown or looked at."
            point = failed("", bug, points[0].run, line)
        if first.run and point.run and first.run.trouble == point.run.trouble != "":
            point = held_up(first, "No game gets past the first throw.")
        return {"first-throw": first, "point": point}

    def misreported(self) -> Finding | None:
        """Look at what is printed once play_one_game has returned."""
        told = []
        for totals in (NATURALS[:1], CRAPS[:1]):
            session = self.table.play(ScriptedBet([STAKE], totals))
            screen, scene = session.after_last_throw, f"Dice {then(totals)}"
            told.append(Ending(result_of(totals), screen, (), scene, session.run))
        return endings.misworded(told, WORDS)

    def fault(self, seen: ObservedGame) -> Finding | None:
        """Judge a game by the dice that it took and the value that it returned."""
        used, should, run = len(seen.throws), SHOULD[seen.result], seen.run
        # A crash after the program has given the result belongs to a later check.
        has_result = not self.steering.game and used == len(seen.totals)
        if run.went_wrong and not (has_result and self.seems_right(seen.ending)):
            return failed(seen.scene, run.problem, run)
        if used < len(seen.totals):
            if not seen.is_over:
                return Unknown(run.problem or f"{seen.scene}. The checker lost its way here.", run)
            if not used:
                return failed("", f"No dice are thrown before {self.name} ends.", run)
            return failed(seen.scene, f"The game should go on, but {self.name} ended it.", run)
        if used > len(seen.totals) and not self.ignores_extra_dice(seen):
            return failed(
                seen.scene, f"{should}, but {self.name} threw again.", run, seen.ending.screen.line
            )
        if seen.returned and not is_code(seen.returned.value, CODES[seen.result]):
            value, code = brief(seen.returned.value), CODES[seen.result]
            # Codes of the program's own are one bug, which the first throw has already shown.
            if used == 1 or value != self.own_codes.get(seen.result):
                bug = f"{should}, but {self.name} returned {value}, not {code}."
                return failed(seen.scene, bug, run, abs(next(filter(None, reversed(run.path)))))
        return None

    @cached_property
    def own_codes(self) -> dict[Result, str]:
        games = [self.see(each[:1]) for each in (NATURALS, CRAPS)]
        codes = {each.result: brief(each.returned.value) for each in games if each.returned}
        return codes if len(set(codes.values())) == len(games) else {}

    def ignores_extra_dice(self, seen: ObservedGame) -> bool:
        """Whether the dice were only drawn ahead of time, which does no harm."""
        others = [self.see(seen.totals, extra) for extra in (SEVEN, POINTS[0], POINTS[1])]
        return all(e.run.looks_like(seen.run) and len(e.throws) == len(seen.throws) for e in others)

    def verdict(self, games: Sequence[ObservedGame], rule: str) -> Finding:
        faults = {seen: self.fault(seen) for seen in games}
        sound = [seen for seen in games if not faults[seen]]
        told = [seen.ending for seen in sound]
        # A returned value settles a game. Without one, there is only what is printed.
        printed = [seen.ending for seen in sound if not seen.returned]
        others = printed + [seen.ending for seen in self.right if not seen.returned]
        fault = (
            next(filter(None, faults.values()), None)
            or endings.misworded(told + [seen.ending for seen in self.right], WORDS)
            or endings.not_told_apart(printed, others)
            or endings.unreadable([each for each in printed if not self.seems_right(each)])
        )
        self.right += [
            seen
            for seen in sound
            if seen.returned or not isinstance(fault, Failed) or self.seems_right(seen.ending)
        ]
        if fault:
            return fault
        for seen in games:
            if seen.returned and type(seen.returned.value) in (bool, float):
                value, code = brief(seen.returned.value), CODES[seen.result]
                return Advised(
                    f"{rule}. But {self.name} returned {value}, where {code} is asked for."
                )
        return Passed(f"{rule}, in all {len(games)} games tried.")

    def seems_right(self, ending: Ending) -> bool:
        """Whether the words give the right result, or the money does and the words allow it."""
        said = [each for each in CODES if reading.states(ending.screen, each).is_ok]
        return said == [ending.result] or (not said and self.pays(ending))

    def pays(self, ending: Ending) -> bool:
        """Whether a figure on the screen moves with the wager, the way that the result should."""
        return any(
            figure - STAKE * ending.result.score in self.opening_figures
            for figure in ending.figures
        )

    @cached_property
    def opening_figures(self) -> set[float]:
        run = self.table.play(ScriptedBet([], [SEVEN])).run
        return {*Screen.of(run).numbers, *self.table.harness.program.numbers} - {0}


def is_code(value: object, code: int) -> bool:
    return isinstance(value, Real) and value == code
