"""Telling a student what is going on in their class."""

from dataclasses import dataclass

from webapp.play.making import why_stopped
from webapp.play.move import GAME_CLOSED
from webapp.storage.seats import Seat
from webapp.views.shared.games import playable
from webapp.views.shared.wording import money


@dataclass(frozen=True)
class SeatNotices:
    notice: str | None
    is_stopped: bool  # no move can be made
    is_closed: bool = False  # nothing new can be begun


def seat_notices(seat: Seat, game: str | None = None) -> SeatNotices:
    if stopped := why_stopped(seat):
        return SeatNotices(stopped, is_stopped=True)
    if not game or game not in seat.settings.closed_games:
        return SeatNotices(_new_round(seat), is_stopped=False)
    why = "This game is closed for this step." if seat.lesson else GAME_CLOSED
    has_begun = any(playable(game).registration.unfinished(seat.state).values())
    notice = f"{why} You may finish what you have begun." if has_begun else why
    return SeatNotices(notice, is_stopped=not has_begun, is_closed=True)


def _new_round(seat: Seat) -> str | None:
    voided = seat.state.voided
    if not seat.classroom or voided is None:
        return None
    balance = money(seat.state.balance)
    if seat.place and seat.place.rules.options.get("fresh_bankroll"):
        fresh = f"Everyone starts this task with {balance}."
    else:
        fresh = f"Round {seat.classroom.round} has begun, with a fresh {balance}."
    return f"{fresh} Your {money(voided)} at stake was voided." if voided else fresh
