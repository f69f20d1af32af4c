"""The cues that animate a move.

The move is already stored: static/reveal.js only plays these cues on the old page, and then shows
the new one. It speeds up a long reveal, so that the totals always show within a second.
"""

from webapp.engine.dice import Throw

TUMBLE_MS = 330  # until the dice have landed and their total shows
PAUSE_MS = 90  # between one turn and the next
MAX_THROWS = 12  # of one move; any before these would be too quick to see


class Reveal:
    """A list of cues. Each is a time, an action, an element's id, and the action's values."""

    def __init__(self) -> None:
        self._cues: list[tuple[object, ...]] = []
        self._now = 0

    def _cue(self, *cue: object) -> None:
        self._cues.append((self._now, *cue))

    def wait(self, milliseconds: int) -> None:
        self._now += milliseconds

    def begin_turn(self) -> None:
        if self._cues:
            self.wait(PAUSE_MS)

    def add_dice(self, element: str, throw: Throw) -> None:
        """Throw dice beside those that are there already."""
        self._cue("add", element, *throw)
        self.wait(TUMBLE_MS)

    def text(self, element: str, text: object) -> None:
        self._cue("text", element, text)

    def set(self, element: str, attribute: str, value: object) -> None:
        self._cue("set", element, attribute, value)

    def throw_at_craps(self, throw: Throw, point: int | None) -> None:
        """Add the cues for a throw: the dice, and then their total and the puck."""
        self.begin_turn()
        self.text("total", "")
        self._cue("tumble", "dice", *throw)
        self.wait(TUMBLE_MS)
        self.text("total", sum(throw))
        self.set("puck", "data-point", point or "off")

    def to_json(self) -> dict[str, object]:
        return {"cues": self._cues, "tumble": TUMBLE_MS, "end": self._now}
