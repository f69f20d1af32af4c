"""The simulation lab. A run is a GET with every setting in its address, so it can be shared."""

from webapp.views.studying.lab.form import FIRST_CHOICE
from webapp.views.studying.lab.page import pages

__all__ = ["FIRST_CHOICE", "pages"]
