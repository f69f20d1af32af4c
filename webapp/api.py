"""The Python API that we recommend. docs/python-api.md shows how to use it."""

from webapp.analysis.best_play import best_action
from webapp.analysis.best_play import chances as vingt_et_un_chances
from webapp.analysis.chance import Chances
from webapp.analysis.craps_odds import chances as craps_chances
from webapp.analysis.student import exact_chances, simulate_betting
from webapp.app import create_app
from webapp.engine.craps import Craps
from webapp.engine.dice import every_throw
from webapp.engine.game import Action, IllegalMove, Outcome, Result
from webapp.engine.table.layout import TableRules
from webapp.engine.table.table import Table
from webapp.engine.vingt_et_un import HouseRules, VingtEtUn

__all__ = [
    "Action",
    "Chances",
    "Craps",
    "HouseRules",
    "IllegalMove",
    "Outcome",
    "Result",
    "Table",
    "TableRules",
    "VingtEtUn",
    "best_action",
    "craps_chances",
    "create_app",
    "every_throw",
    "exact_chances",
    "simulate_betting",
    "vingt_et_un_chances",
]
