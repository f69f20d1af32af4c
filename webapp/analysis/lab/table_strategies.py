"""Strategies for the casino table. Each adds to a table the bets that it wants before a throw."""

from collections.abc import Callable

from webapp.engine.table.table import Table

TableStrategy = Callable[[Table, int], Table]

UNLIMITED = 2**62  # whether a player can afford the bets is asked later, of each player
COME_BETS = 2


def pass_with_odds(table: Table, wager: int) -> Table:
    return _with_full_odds(_with(table, wager, "Pass"))


def dont_pass_with_odds(table: Table, wager: int) -> Table:
    return _with_full_odds(_with(table, wager, "Don't Pass"))


def pass_and_two_come(table: Table, wager: int) -> Table:
    if sum(table.bet(name).kind == "Come" for name, _ in table.stakes) < COME_BETS:
        table = _with(table, wager, "Come")
    return pass_with_odds(table, wager)


def place_6_and_8(table: Table, wager: int) -> Table:
    return _with(table, wager, "Place 6", "Place 8") if table.point else table


def iron_cross(table: Table, wager: int) -> Table:
    return _with(table, wager, "Place 5", "Place 6", "Place 8", "Field") if table.point else table


def field_only(table: Table, wager: int) -> Table:
    return _with(table, wager, "Field")


def _with(table: Table, wager: int, *names: str) -> Table:
    """Put the smallest valid stake of at least `wager` on each spot that is open and empty."""
    for name in names:
        if not table.why_closed(name) and not table.stake(name):
            table = table.after_bet(name, wager + -wager % table.bet(name).multiple, UNLIMITED)
    return table


def _with_full_odds(table: Table) -> Table:
    for flat, _ in table.stakes:
        bet = table.bet(flat)
        odds = f"{bet.moved_from} odds on {bet.number}"
        if bet.moved_from and (room := table.odds_room(odds)):
            table = table.after_bet(odds, room, UNLIMITED)
    return table
