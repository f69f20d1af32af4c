"""Telling a student what is going on in their class."""

from webapp.play.making import why_stopped
from webapp.storage.seats import Seat
from webapp.views.shared.wording import money


def class_notice(seat: Seat, game: str | None = None) -> str | None:
    if reason := why_stopped(seat):
        return reason
    if game in seat.settings.closed_games:
        return "Your teacher has closed this game. You may finish what you have begun."
    if seat.classroom and seat.state.voided is not None:
        voided = seat.state.voided
        fresh = f"Round {seat.classroom.round} has begun, with a fresh {money(seat.state.balance)}."
        return f"{fresh} Your {money(voided)} at stake was voided." if voided else fresh
    return None


def is_waiting(seat: Seat, game: str | None = None) -> bool:
    """Whether the page should keep looking for the teacher to let play go on."""
    settings = seat.settings
    return not settings.ended and (settings.paused or seat.removed or game in settings.closed_games)
