"""Running a family of requests one at a time in each worker. `storage/turns.py` says why."""

from collections.abc import Callable
from functools import wraps

from flask import request
from flask.typing import ResponseReturnValue

from webapp.storage.turns import Turns

View = Callable[..., ResponseReturnValue]


class RequestLock:
    """A decorator for views. Those that share one run one at a time."""

    def __init__(self) -> None:
        self._turns = Turns()

    def __call__(self, view: View) -> View:
        @wraps(view)
        def locked(**from_address: object) -> ResponseReturnValue:
            if request.method == "POST":
                _ = request.form  # read first, so that a stalled upload never holds the lock
            with self._turns.taken():
                return view(**from_address)

        return locked


game_lock = RequestLock()  # for the games
join_lock = RequestLock()  # for joining, which a whole class does at once
