"""Running a program many times in the child process. A driver gives each run its input and dice."""

import builtins
import io
import os
import random
import sys
import traceback
from collections.abc import Callable, Sequence
from functools import lru_cache, wraps
from pathlib import PurePath
from types import CodeType, FrameType, ModuleType
from typing import Any, NoReturn

from webapp.grading.checker import environment, limits
from webapp.grading.checker.fake_random import FakeRandom
from webapp.grading.checker.program import CONVERT, FILE, LOOK_UP, STEP, WATCH, Program
from webapp.grading.checker.questions import NAME, Answers
from webapp.grading.checker.runs import (
    Asked,
    Drew,
    End,
    ProgramRun,
    Said,
    Site,
    plain,
    without_numbers,
)

SITE_DEPTH = 4
RECURSION_LIMIT = 2_000


class Stop(BaseException):
    """Ends a run. Every later step raises it again."""


class Driver:
    """Chooses the answers and the dice of one run. By default it answers nothing."""

    run: ProgramRun
    site_depth = 1  # how many calls deep each draw is placed. More is slower

    def __init__(self, answers: Answers = lambda asked: None) -> None:
        self.answers = answers

    def answer(self, asked: Asked) -> str | None:
        """What to type, or None to end the run here."""
        return self.answers(asked)

    def draw(self, drew: Drew) -> Any:
        return drew.options[0] if drew.options else 0.5

    def call(self, name: str, function: Callable[[], Any]) -> Any:
        """Make a call to one of the program's functions, where those are watched."""
        return function()

    def convert(self, change: Callable[[Any], Any], value: Any) -> Any:
        """Do an `int(value)` or a `table[value]` for the program."""
        return change(value)


@lru_cache(maxsize=500)
def read_screen(printed: str) -> tuple[str, str]:
    """Return the screen as it looks, and the question at its foot without its numbers."""
    screen = plain(printed)
    lines = [line.strip() for line in screen.splitlines() if line.strip()]
    says_little = bool(lines) and sum(map(str.isalpha, lines[-1])) < 3
    question = " ".join(lines[-2:] if says_little else lines[-1:])
    return screen, without_numbers(question)


class Terminal(io.TextIOBase):
    """The program's keyboard and screen. `input` and `print` both come here."""

    encoding = "utf-8"

    def __init__(self, harness: "Harness") -> None:
        self.harness = harness

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self.harness.say(text)
        return len(text)

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        return self.harness.ask() + "\n"

    def read(self, size: int | None = -1) -> str:
        self.harness.stop(End.UNSUPPORTED, "reads the keyboard in a way that cannot be answered")

    @property
    def buffer(self) -> NoReturn:
        self.harness.stop(End.UNSUPPORTED, "uses the terminal in a way that cannot be followed")

    def reconfigure(self, **settings: object) -> None:
        pass

    def close(self) -> None:
        pass


class Harness:
    """Runs one program under a driver, with input, output and chance patched, and records it."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.entry = ""  # the function that starts the game, if the program never calls it
        self.skipped: dict[int, ProgramRun] = {}  # the statements that `load` leaves out, and why
        self.seed = 0  # for the chance that no driver controls, such as getrandbits
        self.known_code: dict[int, tuple[CodeType, list[tuple[int, int]]]] = {}
        self.step_limit, self.draw_limit = limits.STEPS, limits.DRAWS
        self.environment = environment.FakeEnvironment()
        self.fake_random = FakeRandom(self.draw)
        self.fake_random.patch_random()
        self.terminal = Terminal(self)
        self.process, self.leave = os.getpid(), os._exit
        vars(os)["_exit"] = lambda status: self.stop(End.FINISHED)
        self.builtins = vars(builtins) | {
            STEP: self.step,
            WATCH: self.watch,
            CONVERT: lambda kind, value: self.driver.convert(kind, value),
            LOOK_UP: lambda table, key: self.driver.convert(lambda each: table[each], key),
            "__import__": self.import_module,
            "exit": lambda code=None: sys.exit(code),
            "quit": lambda code=None: sys.exit(code),
        }

    # Ways to run the program.

    def play(self, driver: Driver) -> ProgramRun:
        """Run the program from the top, as `python program.py` would."""
        names = self.fresh_globals("__main__")

        def whole() -> None:
            exec(self.program.code, names)
            if self.entry:
                names[self.entry]()

        return self.record(whole, driver)

    def load(self) -> dict[str, Any]:
        """Return the program's globals, skipping any statement that asks, exits or goes wrong."""
        names = self.fresh_globals("program")
        for number, statement in enumerate(self.program.statements):
            if number not in self.skipped:
                run = self.record(lambda: exec(statement, names), Driver())  # noqa: B023
                if run.end != End.FINISHED:
                    self.skipped[number] = run
        return names

    def find_entry(self) -> None:
        """Set `entry` to the function that starts the game, if the program never calls it."""
        run = self.play(Driver())
        if run.questions or run.end != End.FINISHED:
            return
        usual = ("main", "craps", "menu")
        used, last_first = self.program.names_used, self.program.callable_alone[::-1]
        for name in sorted(last_first, key=lambda name: (name in used, name.lower() not in usual)):
            self.entry = name
            if self.play(Driver()).questions:
                return
        self.entry = ""

    def fresh_globals(self, name: str) -> dict[str, Any]:
        """Reset the environment, and return new globals for a module of this name."""
        self.environment.reset(self.seed)
        random.seed(self.seed)
        sys.setrecursionlimit(RECURSION_LIMIT)
        sys.argv = [self.program.file_name]
        module = sys.modules[name] = ModuleType(name)
        vars(module).update(__builtins__=dict(self.builtins), __file__=self.program.file_name)
        return vars(module)

    def record(self, action: Callable[[], Any], driver: Driver) -> ProgramRun:
        """Call `action` under the driver, and return the record of the run."""
        run = self.run = driver.run = ProgramRun()
        self.driver, self.stopped, self.printed, self.draws = driver, False, 0, 0
        self.screen: list[str] = []
        sys.stdin = sys.stdout = sys.stderr = self.terminal
        try:
            run.value = action()
        except (Stop, SystemExit) as leaving:
            if isinstance(leaving, SystemExit) and isinstance(leaving.code, str):
                run.events.append(Said(leaving.code + "\n"))
        except FileNotFoundError as error:
            if not self.stopped:
                name = PurePath(self.tidy(str(error.filename))).name
                run.end, run.trouble = End.UNSUPPORTED, f"needs another file, {name}"
        except BaseException as error:
            if not self.stopped:
                frames = traceback.walk_tb(error.__traceback__)
                lines = [line for frame, line in frames if frame.f_code.co_filename == FILE]
                run.trouble_line = lines[-1] if lines else 0
                run.end, run.trouble = End.CRASHED, self.describe(error, run.trouble_line)
                if repr(NAME) in run.trouble:
                    run.guess = "It typed a name where the program may have wanted a number."
        if run.end == End.RUNAWAY:
            self.step_limit = limits.STEPS_AFTER_RUNAWAY
        if os.getpid() != self.process:
            self.leave(0)  # the program forked, and this is the copy
        self.stopped = True
        return run

    def describe(self, error: BaseException, line: int) -> str:
        where = f" on line {line}" if line else ""
        if isinstance(error, MemoryError):
            return f"ran out of memory{where} (the limit is {limits.MEMORY_MEGABYTES} MB)"
        if isinstance(error, RecursionError):
            return f"kept calling a function{where} without end (RecursionError)"
        detail = self.tidy(str(error)).partition("\n")[0][:200].rstrip(".")
        hint = (
            ". That name is Python 2's" if "'raw_input'" in detail or "'xrange'" in detail else ""
        )
        return f"crashed{where} with {type(error).__name__}{': ' * bool(detail)}{detail}{hint}"

    def tidy(self, text: str) -> str:
        return plain(text.replace(str(self.environment.folder), "."))

    # What the running program calls.

    def stop(self, end: End, trouble: str = "") -> NoReturn:
        if not self.stopped:
            self.stopped, self.run.end, self.run.trouble = True, end, trouble
            self.run.trouble_line = self.looping_line() if end == End.RUNAWAY else 0
        raise Stop

    def step(self, line: int) -> None:
        if self.stopped:
            raise Stop
        self.run.path.append(line)
        if len(self.run.path) > self.step_limit:
            self.stop(End.RUNAWAY, f"was stuck in a loop on line {self.looping_line()}")

    def looping_line(self) -> int:
        recent = self.run.path[:-2_000:-1]
        loops = [line for line in recent if line in self.program.while_lines]
        return loops[0] if loops else self.line()

    def line(self) -> int:
        return next((line for line, _ in self.site(1)), 1)

    def site(self, depth: int = SITE_DEPTH) -> Site:
        calls: list[tuple[int, int]] = []
        frame: FrameType | None = sys._getframe(2)
        while frame and len(calls) < depth:
            code = frame.f_code
            if code.co_filename == FILE:
                calls.append(self.positions(code)[frame.f_lasti // 2])
            elif code is Harness.record.__code__:
                break
            frame = frame.f_back
        return tuple(dict.fromkeys(calls))  # recursion makes no new site

    def positions(self, code: CodeType) -> list[tuple[int, int]]:
        """Return each instruction's line and column.

        Sites use these, because which instruction makes a call varies as Python warms up.
        """
        if id(code) not in self.known_code:
            found = [(line or 1, column or 0) for line, _, _, column in code.co_positions()]
            self.known_code[id(code)] = code, found
        return self.known_code[id(code)][1]

    def say(self, text: str) -> None:
        if self.stopped:
            raise Stop
        self.printed += len(text) or 1
        if self.printed > limits.OUTPUT_CHARACTERS:
            self.stop(End.RUNAWAY, f"kept printing without end, on line {self.line()}")
        if "dicehall-" in text:
            text = self.tidy(text)
        caller = sys._getframe(2)
        line = caller.f_lineno if caller.f_code.co_filename == FILE else 0
        self.run.events.append(Said(text, line))
        self.screen.append(text)

    def ask(self) -> str:
        self.step(0)
        screen, shape = read_screen("".join(self.screen))
        self.screen.clear()
        site = self.site()
        line = site[0][0] if site else 0
        pause = line in self.program.pause_lines
        asked = Asked(screen, (site, shape), line, pause, len(self.run.path))
        self.run.events.append(asked)
        asked.answer = self.driver.answer(asked)
        if asked.answer is None:
            self.stop(End.WAITING)
        return asked.answer

    def draw(self, options: Sequence[Any], weights: Sequence[float] | None) -> Any:
        self.step(0)
        self.draws += 1
        if self.draws > self.draw_limit:
            self.stop(End.RUNAWAY, f"kept throwing dice without end, on line {self.looping_line()}")
        drew = Drew(options, weights, self.site(self.driver.site_depth))
        self.run.events.append(drew)
        drew.value = self.driver.draw(drew)
        return drew.value

    def watch(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def watched(*args: Any, **kwargs: Any) -> Any:
            return self.driver.call(function.__name__, lambda: function(*args, **kwargs))

        return watched

    def import_module(self, name: str, *args: Any, **kwargs: Any) -> Any:
        package = name.partition(".")[0]
        if package in environment.DECORATIVE:
            return environment.DECORATIVE[package]
        lack = "which opens a window"
        if package not in environment.WINDOWED:
            try:
                module = __import__(name, *args, **kwargs)
            except ModuleNotFoundError:
                if self.line() in self.program.guarded_lines:
                    raise
                lack = "which is not installed here"
            else:
                self.environment.adapt(package)
                if package == "numpy":
                    self.fake_random.patch_numpy(sys.modules[package])
                return module
        trouble = f"needs the module {package} (line {self.line()}), {lack}"
        if len(args) > 2 and args[2] == ("*",):
            self.stop(End.UNSUPPORTED, trouble)
        return environment.missing_module(lambda: self.stop(End.UNSUPPORTED, trouble))
