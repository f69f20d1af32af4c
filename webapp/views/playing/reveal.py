"""The cues that animate a move.

The move is already stored: static/reveal.js only plays these cues on the old page, and then shows
the new one.
"""

from webapp.engine.dice import Throw

TUMBLE_MS = 320  # until the dice have landed and their total shows
PAUSE_MS = 130  # between one thing and the next
MAX_MS = 3_600  # a longer reveal is speeded up to fit
MAX_THROWS = 24  # of one move; any before these would be too quick to see


class Reveal:
    """A list of cues. Each is a time, an action, an element's id, and the action's values."""

    def __init__(self) -> None:
        self._cues: list[tuple[int, tuple[object, ...]]] = []
        self._now = 0

    def _cue(self, *cue: object) -> None:
        self._cues.append((self._now, cue))

    def wait(self, milliseconds: int = PAUSE_MS) -> None:
        self._now += milliseconds

    def tumble(self, element: str, throw: Throw) -> None:
        self._cue("tumble", element, *throw)
        self.wait(TUMBLE_MS)

    def text(self, element: str, text: object) -> None:
        self._cue("text", element, text)

    def set(self, element: str, attribute: str, value: object) -> None:
        self._cue("set", element, attribute, value)

    def throw_at_craps(self, throw: Throw, point: int | None) -> None:
        """Add the cues for a throw: the dice, their total, and then the puck."""
        self.text("total", "")
        self.tumble("dice", throw)
        self.text("total", sum(throw))
        self.wait()
        self.set("puck", "data-point", point or "off")
        self.wait()

    def to_json(self) -> dict[str, object]:
        speed = min(1, MAX_MS / max(self._now, 1))
        return {
            "cues": [(round(time * speed), *cue) for time, cue in self._cues],
            "tumble": round(TUMBLE_MS * speed),
            "end": round(self._now * speed),
        }
