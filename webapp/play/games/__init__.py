"""The games on offer, in the menu's order. Shared code loops over this list, and names no game."""

from webapp.play.games import craps, loaded_die, table, vingt_et_un
from webapp.play.games.registration import Registration

GAMES: list[Registration] = [craps.GAME, vingt_et_un.GAME, table.GAME, loaded_die.GAME]
