"""What a teacher has hidden from this visitor."""

from dataclasses import dataclass

from flask import abort

from webapp.storage.classes import ClassSettings, Feature
from webapp.storage.session import session

__all__ = ["Feature", "Visible", "may_play_sound", "require_shown", "visible"]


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


def _settings_in_force() -> list[ClassSettings]:
    """Return the settings that apply: the class's, or for a player alone, all their seats'.

    So stepping out of a class to play alone reveals nothing.
    """
    seat = session.seat
    return [each.settings for each in ([seat] if seat and seat.classroom else session.seats)]


def visible() -> Visible:
    hiding = [settings for settings in _settings_in_force() if settings.hidden]
    return _without(frozenset(name for settings in hiding for name in settings.all_hidden))


def may_play_sound() -> bool:
    return all(settings.sound or settings.ended for settings in _settings_in_force())


def _without(hidden: frozenset[str]) -> Visible:
    return Visible(**{feature: feature not in hidden for feature in Feature})


def require_shown(feature: Feature) -> None:
    if not visible().shows(feature):
        abort(403, f"Your teacher has hidden the {feature} for now. Make your prediction first!")
