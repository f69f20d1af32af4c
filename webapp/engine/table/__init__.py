"""The casino craps table.

`bet.py` says what a bet is, `layout.py` lists them all, `settlement.py` decides what a throw does
to one, and `table.py` holds a player's chips and the point.
"""
