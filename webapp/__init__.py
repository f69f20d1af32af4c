"""Dice Hall: Craps and Vingt-et-un, with the exact odds."""

__version__ = "1.2.0"
