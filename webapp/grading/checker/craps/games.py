"""The `first-throw` and `point` checks: single games, against the engine."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from numbers import Real
from typing import Any

from webapp.engine.bankroll import STARTING_BALANCE
from webapp.engine.craps import CRAPS, NATURALS, POINTS, SEVEN, Craps
from webapp.engine.dice import TOTALS
from webapp.engine.game import Result
from webapp.grading.checker.claims import OTHER, claims, results_said
from webapp.grading.checker.craps.driver import CrapsDriver, Returned, Threw
from webapp.grading.checker.craps.explorer import MOST_QUESTIONS, SMALL, CrapsExplorer, ScriptedBet
from webapp.grading.checker.probing import scripted
from webapp.grading.checker.runs import Asked, End, ProgramRun, brief, numbers_in, shapes
from webapp.grading.checker.verdicts import Finding, advice, failed, passed, quoted, then, unknown

Totals = tuple[int, ...]
ROLL_WORDS = ("y", "", "r", "roll", "yes")
CODES = {Result.WIN: 1, Result.LOSS: 0}
SHOULD = {Result.WIN: "the player should win", Result.LOSS: "the player should lose"}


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


@dataclass
class ObservedGame:
    """One game, as the program played it."""

    totals: Totals
    run: ProgramRun
    returned: bool
    value: Any

    def __post_init__(self) -> None:
        self.throws = [each for each in self.run.events if isinstance(each, Threw)]
        used = self.throws[: len(self.totals)]
        self.final_output = self.run.text(self.run.place(used[-1])) if used else ""

    @property
    def result(self) -> Result:
        return result_of(self.totals)

    @property
    def looks(self) -> tuple[str, str, End]:
        return self.run.text(), brief(self.value), self.run.end


class GameChecks:
    """Plays single games on chosen totals, and judges `first-throw` and `point`."""

    def __init__(self, explorer: CrapsExplorer) -> None:
        self.explorer, self.setup = explorer, explorer.setup
        program = self.setup.harness.program
        named = program.function("play_one_game")
        self.name = self.setup.game or "the program"
        self.can_call = self.setup.game in program.callable_alone
        # Only the function that the assignment describes is held to returning 1 or 0.
        self.strict = self.can_call and named is not None
        self.alone = False
        self.right: list[ObservedGame] = []
        # In its own program a function has the globals that it expects, so that is tried first.
        trial = self.see((SEVEN,))
        self.alone = self.can_call and not trial.returned

    def see(self, totals: Totals, extras: Sequence[int] = ()) -> ObservedGame:
        """Play one game on these totals, and return what the program did."""
        setup = self.setup
        if self.alone:
            function = setup.harness.load().get(setup.game, lambda: None)
            driver = CrapsDriver(setup, totals, scripted([], self.answer_in_game), extras)
            driver.warming_up = False
            run = setup.harness.record(function, driver)
            return ObservedGame(totals, run, run.end == End.FINISHED, run.value)
        bet = ScriptedBet([SMALL], totals)
        run = self.explorer.play(bet, leave=False, extras=extras, stop_after=setup.game).run
        last = run.events[-1] if run.events else None
        if isinstance(last, Returned) and last.name == setup.game:
            return ObservedGame(totals, run, True, last.value)
        return ObservedGame(totals, run, False, None)

    def answer_in_game(self, asked: Asked) -> str | None:
        """Answer a question in a game that is called alone, trying the usual words for roll."""
        count = len(self.setup.harness.run.questions)
        role = self.explorer.roles.get(asked.key)
        if count > MOST_QUESTIONS:
            return None
        return role.onward if role else ROLL_WORDS[count % len(ROLL_WORDS)]

    def find_idle_throws(self) -> Threw | None:
        """Note the throws that change nothing. Return one that is lost only after the point."""
        self.setup.idle.clear()
        totals = (4, 5, 6, 8, 9, 10, 5, 6, 8, 9, SEVEN)
        usual = self.see(totals, [SEVEN])
        sites = [each.site for each in usual.throws[: len(totals)]]
        self.setup.idle |= {
            site
            for place, site in enumerate(sites)
            if site not in sites[:place]
            and all(
                self.see((*totals[:place], total, *totals[place + 1 :]), [SEVEN]).looks
                == usual.looks
                for total in (SEVEN, 2, 11, *totals[:3])
            )
        }
        lost = [each for each in usual.throws if each.site in self.setup.idle]
        if self.setup.idle == set(sites):
            self.setup.idle.clear()  # a program that shows no dice at all
        elif len(lost) == 1 and lost[0] is usual.throws[1]:
            # Unless it is drawn before every game, whether there is a point or not.
            self.setup.idle.clear()
            if len(self.see((SEVEN,)).throws) == 1:
                return lost[0]
            self.setup.idle.add(lost[0].site)
        return None

    def judge(self) -> dict[str, Finding]:
        lost = self.find_idle_throws()
        firsts = [self.see((total,)) for total in NATURALS + CRAPS]
        if not any(seen.throws for seen in firsts):
            run = firsts[0].run
            why = run.problem or "No game could be started: no dice were thrown."
            return dict.fromkeys(("first-throw", "point"), unknown(why, run))
        self.learn_result_signs(firsts)
        points, runaways = [], 0
        for totals in point_games():
            points.append(self.see(totals))
            runaways += points[-1].run.end == End.RUNAWAY
            if runaways > 5:
                break
        # A game that stops at a point's first throw is a fault of the first throw.
        early = [seen for seen in points if len(seen.throws) == 1 and not seen.run.went_wrong]
        if len(early) == len(points) and not any(map(self.fault, firsts)):
            early = []
        later = [seen for seen in points if not any(seen is each for each in early)]
        first = self.verdict(firsts + early, "7 and 11 win, and 2, 3 and 12 lose")
        point = self.verdict(later, "The point wins, 7 loses, and other totals mean nothing")
        if lost and point.failed and point.run:
            note = f" The throw on line {lost.site[0][0]} is never looked at."
            point = failed(point.message + note, point.run)
        if first.failed and point.failed and self.same_crash(first, point):
            point = unknown("The crash in first-throw stops these games too.")
        elif first.failed and point.failed and sum(len(seen.throws) > 1 for seen in firsts) > 2:
            point = unknown("Extra dice are thrown before the point is set. Mend that first.")
        return {"first-throw": first, "point": point}

    def same_crash(self, one: Finding, other: Finding) -> bool:
        return bool(one.run and other.run and one.run.trouble == other.run.trouble != "")

    def learn_result_signs(self, firsts: list[ObservedGame]) -> None:
        """Learn the values and lines by which the program shows a win or a loss."""
        self.codes: dict[Result, str] = {}
        self.lines: dict[Result, set[str]] = {}
        said = [set(shapes(seen.final_output)) for seen in firsts]
        self.constant = set.intersection(*said)
        for result in CODES:
            ours = [seen for seen in firsts if seen.result == result]
            self.codes[result] = Counter(code(seen.value) for seen in ours).most_common(1)[0][0]
            lines = set.intersection(*(set(shapes(seen.final_output)) for seen in ours))
            others = [seen for seen in firsts if seen.result != result]
            self.lines[result] = {
                line
                for line in lines.difference(*(shapes(seen.final_output) for seen in others))
                if {claim.result for claim in claims(line) if claim.sure} == {result}
            }
        self.usual_codes = self.codes == {Result.WIN: "1", Result.LOSS: "0"}

    def fault(self, seen: ObservedGame) -> str | None:
        """Say what is wrong with a game: "" if nothing is, and None if that cannot be told."""
        used = len(seen.throws)
        dice = f"Dice {then(seen.totals[:used] or seen.totals)}"
        should = f"{dice}: {SHOULD[seen.result]}, but {self.name}"
        if seen.run.end == End.UNSUPPORTED or not used:
            return None
        if seen.run.went_wrong and (self.setup.game or not self.outcome(seen)):
            return f"{dice}: {self.name} {seen.run.trouble}."
        if used < len(seen.totals):
            if self.setup.game and not seen.returned and seen.run.end == End.WAITING:
                return None
            did = f"returned {brief(seen.value)}" if seen.returned else "ended it"
            return f"{dice}: the game should go on, but {self.name} {did}."
        if used > len(seen.totals):
            # Dice drawn ahead of time, and never used, do no harm.
            one, other = (
                self.see(seen.totals, [extra]) for extra in (SEVEN, seen.totals[0] % 5 + 8)
            )
            if one.looks != other.looks or seen.looks != one.looks or used > len(seen.totals) + 4:
                return f"{should} threw again."
        if self.strict and seen.returned and code(seen.value) != str(CODES[seen.result]):
            # Other codes throughout are one bug, which the first throw has already shown.
            excused = len(seen.totals) > 1 and code(seen.value) == self.codes[seen.result]
            if not excused:
                wanted = "" if code(seen.value) in ("0", "1") else f", not {CODES[seen.result]}"
                return f"{should} returned {brief(seen.value)}{wanted}."
        for line in shapes(seen.final_output):
            if line in self.lines[OTHER[seen.result]]:
                return f"{should} printed {quoted(line)}."
        outcome = self.outcome(seen)
        if outcome == OTHER[seen.result]:
            return f"{should} counted it as a {outcome}."
        return "" if outcome else None

    def outcome(self, seen: ObservedGame) -> Result | None:
        if seen.returned and code(seen.value) in ("0", "1") and (self.strict or self.usual_codes):
            if code(seen.value) == str(CODES[seen.result]):
                return seen.result
            if self.usual_codes:
                return OTHER[seen.result]
        lines = [line for line in shapes(seen.final_output) if line not in self.constant]
        numbers = [*numbers_in(seen.final_output), *numbers_in(code(seen.value))]
        if len(said := results_said(lines) - {Result.TIE}) == 1:
            result = said.pop()
            sure = any(each.sure for line in lines for each in claims(line))
            if result == seen.result or sure or STARTING_BALANCE + SMALL * result.score in numbers:
                return result
        if STARTING_BALANCE + SMALL * seen.result.score in numbers:
            return seen.result
        if self.codes[Result.WIN] != self.codes[Result.LOSS]:
            return seen.result if code(seen.value) == self.codes[seen.result] else None
        return None

    def verdict(self, games: list[ObservedGame], rule: str) -> Finding:
        faults = [(seen, self.fault(seen)) for seen in games]
        self.right += [seen for seen, fault in faults if fault == ""]
        if wrong := [(seen, fault) for seen, fault in faults if fault]:
            seen, fault = min(wrong, key=lambda each: len(each[0].throws[: len(each[0].totals)]))
            return failed(fault, seen.run)
        if not games:
            return unknown("No game got as far as a point. Mend the first throw first.")
        for seen, unclear in faults:
            if unclear is None:
                why = seen.run.problem or "it is not clear whether the player won or lost."
                return unknown(f"Dice {then(seen.totals)}: {why[0].lower()}{why[1:]}", seen.run)
        for seen in games:
            if self.strict and isinstance(seen.value, bool | float):
                return advice(
                    f"{rule}. But {self.name} returned {brief(seen.value)}, where the assignment "
                    f"asks for {CODES[seen.result]}."
                )
        return passed(f"{rule}, in all {len(games)} games tried.")


def code(value: Any) -> str:
    """Return a function's result as text, in which True and 1.0 are both "1"."""
    return str(int(value == 1)) if isinstance(value, Real) and value in (0, 1) else brief(value)


def find_game(explorer: CrapsExplorer) -> str:
    """The innermost function, whatever its name, that makes all the throws of a game."""
    found = []
    for totals in ((SEVEN,), (5, 9, 3, SEVEN)):
        run = explorer.play(ScriptedBet([SMALL], totals)).run
        throws = [i for i, each in enumerate(run.events) if isinstance(each, Threw)]
        throws = throws[: len(totals)]
        found.append(
            [
                each.name
                for end, each in enumerate(run.events)
                if isinstance(each, Returned) and throws
                if each.start <= throws[0] and throws[-1] < end
                if code(each.value) in ("0", "1") and each.name != explorer.setup.roll
            ]
        )
    return next((name for name in found[1] if name in found[0]), "")
