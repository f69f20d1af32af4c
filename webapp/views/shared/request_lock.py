"""Letting moves through one at a time, in each worker.

Python runs one thread at a time, and changes thread at every call into the database. With dozens
under way, the changing costs more than the work, and whoever holds the write lock is kept waiting.
"""

import threading

from flask import Flask, g, request

GAMES = ("craps", "vingt_et_un", "table")
LONGEST_WAIT = 0.5  # then a request goes ahead anyway, so a slow one can never hold up the rest


def register(app: Flask) -> None:
    """Call this after CSRFProtect, which reads the form: a stalled upload must not get a turn."""
    turn = threading.Lock()

    @app.before_request
    def enter() -> None:
        if request.blueprint in GAMES:
            g.has_turn = turn.acquire(timeout=LONGEST_WAIT)

    @app.teardown_request
    def leave(_error: BaseException | None) -> None:
        if g.pop("has_turn", False):
            turn.release()
