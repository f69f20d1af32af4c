"""The name that `seat_lists` had in release 1. For a roster of students, see `roster_lines`."""

from webapp.storage.seat_lists import balances, best_deciders, latest_arrivals, page

__all__ = ["balances", "best_deciders", "latest_arrivals", "page"]
