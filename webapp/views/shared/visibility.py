"""The one rule for what a teacher has hidden from this visitor."""

from dataclasses import dataclass
from functools import cache

from flask import abort

from webapp.storage.classes import Feature
from webapp.storage.session import session

__all__ = ["Feature", "Visible", "require_shown", "visible"]


@dataclass(frozen=True)
class Visible:
    """A flag for each Feature. Templates get it as `visible`."""

    odds: bool
    coach: bool
    review: bool
    lab: bool

    def shows(self, feature: Feature) -> bool:
        return bool(getattr(self, feature))

    @property
    def hidden(self) -> list[Feature]:
        return [feature for feature in Feature if not self.shows(feature)]


def visible() -> Visible:
    """In a class, its teacher decides. Stepping out to play alone lifts nothing."""
    seat = session.seat
    deciding = [seat] if seat and seat.classroom else session.seats
    return _without(frozenset(name for each in deciding for name in each.settings.all_hidden))


@cache
def _without(hidden: frozenset[str]) -> Visible:
    return Visible(**{feature: feature not in hidden for feature in Feature})


def require_shown(feature: Feature) -> None:
    if not visible().shows(feature):
        abort(403, f"Your teacher has hidden the {feature} for now. Make your prediction first!")
