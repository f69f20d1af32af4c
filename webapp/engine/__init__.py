"""The rules of the games, and nothing else. Start reading at `craps.py`.

A game is a value that never changes: each move gives you a new one. It never throws dice either.
Whoever uses it brings the dice, so the same rules serve a player, a solver and a simulator.
"""
