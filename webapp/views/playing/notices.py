"""Telling a student what is going on in their class."""

from dataclasses import dataclass

from webapp.play.making import why_stopped
from webapp.storage.seats import Seat
from webapp.views.shared.wording import money


@dataclass(frozen=True)
class SeatNotices:
    notice: str | None
    is_stopped: bool  # no move can be made


def seat_notices(seat: Seat, game: str | None = None) -> SeatNotices:
    settings, stopped = seat.settings, why_stopped(seat)
    is_closed = game in settings.closed_games
    why = (
        "This game is closed for this step."
        if seat.lesson
        else "Your teacher has closed this game."
    )
    closed = f"{why} You may finish what you have begun."
    notice = stopped or (closed if is_closed else _new_round(seat))
    return SeatNotices(notice, bool(stopped))


def _new_round(seat: Seat) -> str | None:
    voided = seat.state.voided
    if not seat.classroom or voided is None:
        return None
    fresh = f"Round {seat.classroom.round} has begun, with a fresh {money(seat.state.balance)}."
    return f"{fresh} Your {money(voided)} at stake was voided." if voided else fresh
