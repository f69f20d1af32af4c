"""Saving a form that another screen may have overtaken: only what was typed over is changed."""

from collections.abc import Mapping
from zlib import crc32

from webapp.lessons.files.fields import Mistake


class Overtaken(Mistake):
    """Another screen has changed the same box.

    `now` is what the boxes hold in the lesson, and `values` is that with this screen's changes.
    """

    def __init__(self, now: Mapping[str, str], values: Mapping[str, str]) -> None:
        super().__init__(
            "This was changed on another screen while you were typing, so nothing is saved yet. "
            "What you typed is still here. Save again to use it."
        )
        self.now, self.values = now, dict(values)


def tidied(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()


def fingerprint(values: Mapping[str, str]) -> str:
    """Return what a form carries, to say what each of its boxes held when it was drawn."""
    return " ".join(_mark(name, text) for name, text in values.items())


def _mark(name: str, text: str) -> str:
    return f"{crc32(f'{name} {tidied(text)}'.encode()):08x}"


def merged(now: Mapping[str, str], sent: Mapping[str, str]) -> dict[str, str]:
    """Return what each box should hold, or raise Overtaken. The form's fingerprint is `drawn`."""
    marks = set(sent.get("drawn", fingerprint(now)).split())
    typed = {name: tidied(sent.get(name, "")) for name in now}
    changes = {
        name: text
        for name, text in typed.items()
        if _mark(name, text) not in marks and text != tidied(now[name])
    }
    if any(_mark(name, now[name]) not in marks for name in changes):
        raise Overtaken(now, {**now, **changes})
    return {**now, **changes}
