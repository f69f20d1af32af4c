"""The chart of a class's craps win rate closing in on the exact chance."""

from functools import lru_cache

import numpy as np

from webapp.analysis import craps_odds
from webapp.analysis.lab.simulate import running_wins
from webapp.analysis.statistics import band
from webapp.chart import Axis, Chart, compact, from_zero
from webapp.text import percent

MORE_GAMES = 100_000
POINTS = 60

Record = list[tuple[int, int]]  # (games, wins) as play went on


def games_to_plot(games: int) -> list[int]:
    """A fixed few of the games, spaced to suit both a plain and a logarithmic axis."""
    if not games:
        return []
    spread = [*np.linspace(1, games, POINTS), *np.geomspace(1, games, POINTS)]
    return sorted({round(each) for each in spread})


@lru_cache(maxsize=16)
def _simulated(seed: int) -> Record:
    wins = running_wins(MORE_GAMES, seed)
    return [(games, int(wins[games - 1])) for games in games_to_plot(MORE_GAMES)]


def simulate_more(real: Record, seed: int) -> Record:
    """Return simulated games that carry on from the class's last. They are never stored."""
    games, wins = real[-1] if real else (0, 0)
    return [(games + more, wins + more_wins) for more, more_wins in _simulated(seed)]


def chart(real: Record, simulated: Record, with_theory: bool) -> Chart:
    chance = float(craps_odds.chances().win)
    x, y = _axes(real, simulated)
    rows = [
        (source, games, wins, percent(wins / games, 2))
        for source, record in (("Real", real), ("Simulated", simulated))
        for games, wins in record[::-10][::-1]
    ]
    drawn = Chart("Craps win rate", x, y, ("Source", "Games", "Wins", "Win rate"), rows)
    if simulated:
        start = max(real[-1][0] if real else 0, x.low)
        floor, ceiling = ([(start, level), (x.high, level)] for level in (y.low, y.high))
        drawn.band(floor, ceiling, "simulated", "")
    if with_theory:
        bands = {games: band(chance, games) for games in games_to_plot(int(x.high))}
        lows, highs = (
            [(games, 100 * ends[end]) for games, ends in bands.items()] for end in (0, 1)
        )
        drawn.band(lows, highs, "theory", "95% band")
        drawn.level(100 * chance, "theory", "Exact")
    drawn.level(50, "even", "Half")
    if simulated:
        drawn.line(_rates(real[-1:] + simulated), "simulated", "Simulated")
    drawn.line(_rates(real), label="Ours")
    for games, rate in _rates(real[-1:]):
        if games >= x.low and y.low <= rate <= y.high:
            drawn.dot(games, rate)
    return drawn


def _rates(record: Record) -> list[tuple[int, float]]:
    return [(games, 100 * wins / games) for games, wins in record]


def _axes(real: Record, simulated: Record) -> tuple[Axis, Axis]:
    """Return axes that zoom in as the games mount up, but always show the latest win rate."""
    games, wins = (simulated or real or [(0, 0)])[-1]
    reach = 6 if games >= 5_000 else 20 if games >= 40 else 50
    latest = [
        abs(rate - 50) for _, rate in _rates(real[-1:] if real and real[-1][0] >= 100 else [])
    ]
    needed = max([*latest, abs(100 * wins / games - 50) if games else 0])
    reach = next(each for each in (6, 10, 20, 50) if each >= max(reach, needed))
    levels = range(50 - reach, 50 + reach + 1, reach // 2)
    y = Axis("Won", 50 - reach, 50 + reach, [(level, f"{level}%") for level in levels])
    if not simulated:
        return from_zero("Games played", max(games, 20), fit=True), y
    first = 2 if games - MORE_GAMES >= 200 else 1  # the earliest games swing off the chart anyway
    ticks = [(10**power, compact(10**power)) for power in range(first, len(str(games)))]
    return Axis("Games (each step is ten times more)", 10**first, games, ticks, log=True), y
