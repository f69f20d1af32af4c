"""Dice Hall: Craps and Vingt-et-un, with the exact odds."""
