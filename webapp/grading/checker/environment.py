"""A program's fake environment: a clock that repeats, no waiting, and stubs for modules."""

import os
import shutil
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

NOON = 946_728_000.0  # 1 January 2000
WINDOWED = ("tkinter", "turtle", "pygame", "easygui", "graphics")
SCREEN_COMMANDS = ("cls", "clear", "pause", "color", "title", "mode", "chcp")


class Blank(str):
    """An empty string that stubs every colour and function of a decorative module."""

    def __getattr__(self, name: str) -> "Blank":
        return self

    def __call__(self, *args: object, **kwargs: object) -> "Blank":
        return self


# Modules that only decorate, and that the checker need not have.
DECORATIVE = {
    "colorama": Blank(),
    "winsound": Blank(),
    "IPython": Blank(),
    "termcolor": SimpleNamespace(
        colored=lambda text, *_, **__: str(text), cprint=lambda text, *_, **__: print(text)
    ),
}


def missing_module(refuse: Callable[[], NoReturn]) -> Any:
    """Return a stub for a missing module, which stops the run only if it is used.

    Many modules are imported and never used.
    """

    class Missing:
        __all__ = ()

        def __getattr__(self, name: str) -> "Missing":
            return self

        def __call__(self, *args: object, **kwargs: object) -> NoReturn:
            refuse()

        __str__ = __add__ = __radd__ = __getitem__ = __mro_entries__ = __call__

    return Missing()


class FakeEnvironment:
    """Patches the clock and the system's commands, and cleans up between runs."""

    def __init__(self) -> None:
        self.folder = Path.cwd()
        self.now = NOON
        self.processes: list[Any] = []
        self.adapted: set[str] = set()
        localtime, strftime, ctime = time.localtime, time.strftime, time.ctime
        vars(time).update(
            dict.fromkeys(("time", "monotonic", "perf_counter"), self.read_clock),
            sleep=self.sleep,
            localtime=lambda when=None: localtime(self.now if when is None else when),
            strftime=lambda form, when=None: strftime(form, when or localtime(self.now)),
            ctime=lambda when=None: ctime(self.now if when is None else when),
        )
        vars(os).update(
            system=lambda command: 0,  # nearly always to clear the screen
            get_terminal_size=lambda *_: os.terminal_size((80, 24)),
        )

    def read_clock(self) -> float:
        self.now += 0.01
        return self.now

    def sleep(self, seconds: float) -> None:
        self.now += seconds

    def adapt(self, name: str) -> None:
        """Patch a module that the program has just imported."""
        if name not in self.adapted:
            self.adapted.add(name)
            if name == "datetime":
                self.patch_datetime(sys.modules[name])
            elif name == "subprocess":
                self.note_processes(sys.modules[name])
            elif name == "unittest":
                # Its tests would use up the dice, and then it would exit before the game.
                vars(sys.modules[name])["main"] = lambda *args, **kwargs: None

    def patch_datetime(self, module: ModuleType) -> None:
        now = classmethod(lambda cls, tz=None: cls.fromtimestamp(self.now, tz))
        vars(module)["datetime"] = type("datetime", (module.datetime,), {"now": now})

    def note_processes(self, module: ModuleType) -> None:
        start, run = module.Popen.__init__, module.run

        def noted(process: Any, *args: Any, **kwargs: Any) -> None:
            # A process with a group of its own would outlive the program.
            for way_out in ("start_new_session", "process_group", "preexec_fn"):
                kwargs.pop(way_out, None)
            start(process, *args, **kwargs)
            self.processes.append(process)

        def run_unless_for_screen(args: Any, *more: Any, **kwargs: Any) -> Any:
            words = args.split() if isinstance(args, str) else args
            if any(word in SCREEN_COMMANDS for word in words[:3]):
                return module.CompletedProcess(args, 0)
            return run(args, *more, **kwargs)

        module.Popen.__init__ = noted
        vars(module).update(
            run=run_unless_for_screen,
            call=lambda *args, **kwargs: run_unless_for_screen(*args, **kwargs).returncode,
        )

    def reset(self, seed: int) -> None:
        """Clear what the last run left: its processes, its files and the time."""
        self.now = NOON + seed * 1.234567
        while self.processes:
            with suppress(OSError):
                self.processes[-1].kill()
            self.processes.pop().wait()
        if sys.platform != "win32":
            signal.alarm(0)
        os.chdir(self.folder)
        for left in self.folder.iterdir():
            with suppress(OSError):
                shutil.rmtree(left) if left.is_dir() and not left.is_symlink() else left.unlink()
