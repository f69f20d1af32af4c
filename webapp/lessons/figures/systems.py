"""Slides about betting systems. Each sentence holds for any class, however lucky.

The crowds have fixed seeds, so a test can hold each sentence about them to its figures.
"""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from statistics import median

from webapp.analysis import craps_odds
from webapp.analysis.lab.trials import (
    EVENING,
    LONGER,
    SYSTEMS,
    chance_house_is_ahead,
    next_wager,
    trial,
)
from webapp.chart import Axis, Chart, categories, from_zero, round_step
from webapp.engine.game import Result
from webapp.engine.money import dollars, points
from webapp.lessons.figures import defaults, shapes
from webapp.lessons.figures.shapes import Hint, Measured, Plot, SideBySide, Slide, Statements
from webapp.lessons.figures.systems_played import system_played
from webapp.lessons.named import ANY_CHOICE, CRAPS_TASK, PERCENTAGE, Named, choice_among
from webapp.lessons.results import ClassResults, Participant, same_for_everyone
from webapp.lessons.steps import Ask, Play
from webapp.play.tasks import wagers_in
from webapp.storage.totals import CRAPS, CRAPS_GAINED, CRAPS_WAGERED, Totals
from webapp.text import number, percent, plural, sign_of, signed

MARTINGALE = "martingale"  # also the system of whoever missed the choice
BANK, STAKE = EVENING.bank, EVENING.wager
LOSS, EDGE = craps_odds.chances().loss, craps_odds.house_edge()

LONGER_GAMES = (EVENING.games, 50, 100, 200, 500, 1000)
HOUSE_GAMES = (100, 1_000, 10_000, 100_000)
BAR_WIDTH = 50
BELIEFS = {"win": "It can win", "even": "It can break even", "lose": "It loses"}


def wanted_wager(who: Participant, task: Play, choice: Ask) -> int:
    """Return what the student's system says to wager next."""
    last, system = who.seat.state.craps, who.answer(choice) or MARTINGALE
    if not (who.counts(task).games(CRAPS) and last and last.game.outcome):
        return STAKE
    return next_wager(system, last.wager, last.game.outcome.result == Result.WIN)


def wager_hint(who: Participant, task: Play, choice: Ask) -> Hint:
    system, state = who.answer(choice) or MARTINGALE, who.seat.state
    title, money = SYSTEMS[system].title, points if who.seat.settings.points else dollars
    if state.open_wager:
        win, lose = (money(next_wager(system, state.open_wager, won)) for won in (True, False))
        return Hint(f"{title}: next {win} if you win, {lose} if not.")
    if not state.free:
        return Hint(f"{title}: you have nothing left to wager.")
    wanted = wanted_wager(who, task, choice)
    if wanted > state.free:
        text = f"{title} wants {money(wanted)}. Wager the {money(state.free)} you have."
        return Hint(text, wager=state.free)
    return Hint(f"{title} says: wager {money(wanted)}.", f"wager {money(wanted)}", wanted)


def _amount(results: ClassResults, amount: float | Fraction, places: int = 0) -> str:
    """Write the size of an amount in the class's unit."""
    size = f"{abs(float(amount)):.{places}f}"
    if results.classroom.settings.points:
        return f"{size} point" if size == "1" else f"{size} points"
    return f"${size}"


def _change(results: ClassResults, amount: int) -> str:
    return sign_of(amount) + _amount(results, amount)


def offer(results: ClassResults) -> Slide:
    stake = _amount(results, STAKE)
    lines = [
        f"Wager {stake} on craps.",
        "Each time you lose, double the wager.",
        f"Your first win pays it all back, plus {stake}.",
    ]
    return Slide("A stranger offers you a system that “cannot lose”.", Statements(tuple(lines)))


def by_system(results: ClassResults, task: Play, choice: Ask) -> Slide:
    """Table each student under the system that their wagers fit, whichever they chose."""
    chosen, work = results.answers(choice), results.work(task)
    gains: dict[str, list[int]] = {system.title: [] for system in SYSTEMS.values()}
    for seat, gain in _gains(results, task).items():
        played = system_played(chosen.get(seat, MARTINGALE), tuple(wagers_in(work[seat].counts)))
        gains.setdefault(SYSTEMS[played].title if played else "Own wagers", []).append(gain)
    rows = [
        (title, len(each), sum(gain > 0 for gain in each), _change(results, sum(each)))
        for title, each in gains.items()
    ]
    figure = shapes.table(("System played", "Players", "Ahead", "Together"), rows)
    return Slide(_together(results, task), figure)


def _together(results: ClassResults, task: Play) -> str:
    gain, wagered = (results.total(task, name) for name in (CRAPS_GAINED, CRAPS_WAGERED))
    if not wagered:
        return "No game has been finished."
    total, size = _amount(results, wagered), _amount(results, gain)
    if gain > 0:
        return f"We have wagered {total}, and are {size} up."
    if gain < 0:
        return f"We have wagered {total}, and are {size} down."
    return f"We have wagered {total}, and are exactly even."


def _my_evening(results: ClassResults, counts: Totals) -> str:
    if not counts.games(CRAPS):
        return "You finished no game."
    games, wagered = plural(counts.games(CRAPS), "game"), _amount(results, counts[CRAPS_WAGERED])
    return (
        f"In {games} you wagered {wagered}. Your result: {_change(results, counts[CRAPS_GAINED])}."
    )


def _gain_axis(results: ClassResults, low: int, high: int, margin: float) -> Axis:
    step = round_step(high - low, 4)
    marked = list(range(-(-low // step) * step, high + 1, step))
    if high - marked[-1] > step / 3:
        marked.append(high)
    ticks = [(at, signed(at, 0)) for at in marked]
    unit = "points" if results.classroom.settings.points else "$"
    return Axis(f"Won or lost ({unit})", low - margin, high + margin, ticks)


def _away_from_zero(gain: int, width: int) -> int:
    """Round a gain, so that only a player who is exactly even stands on the line."""
    return gain // width * width if gain < 0 else -(-gain // width) * width


@same_for_everyone
def _gains(results: ClassResults, task: Play) -> dict[int, int]:
    played = {seat: work.counts for seat, work in results.work(task).items()}
    return {seat: counts[CRAPS_GAINED] for seat, counts in played.items() if counts.games(CRAPS)}


def our_evening(results: ClassResults, task: Play) -> Slide:
    gains = _gains(results, task)
    clipped = {seat: max(-BANK, min(gain, BANK)) for seat, gain in gains.items()}
    ends = [-10 * STAKE, 10 * STAKE, *clipped.values()]
    width = round_step(max(ends) - min(ends), 25)
    shown = {seat: _away_from_zero(gain, width) for seat, gain in clipped.items()}
    low, high = _away_from_zero(min(ends), width), _away_from_zero(max(ends), width)
    across = _gain_axis(results, low, high, margin=width)
    if shown != clipped:
        across = replace(across, label=f"{across.label}, rounded away from 0 in steps of {width}")
    figure = shapes.dot_plot(
        "Each student's result", shown, across, results.me, width, [(0, "Even")]
    )
    ahead = sum(gain > 0 for gain in gains.values())
    remarks = [_together(results, task)]
    if clipped != gains:
        remarks.append(f"A result beyond {_amount(results, BANK)} is drawn at the edge.")
    return Slide(
        f"{ahead:,} of {plural(len(gains), 'player')} came out ahead."
        if gains
        else "Nobody played.",
        figure,
        remarks,
        _my_evening(results, results.my_counts(task)),
    )


def most_win(results: ClassResults, prediction: Ask) -> Slide:
    crowd, mine = trial(MARTINGALE), results.my_answer(prediction)
    guesses, share = results.numbers(prediction), crowd.ahead / EVENING.players
    across = shapes.scale("Our predictions, to the nearest 5%", 0, 100, "%", margin=2.5)
    marks = [(100 * share, "What happened")]
    ours = f"Our median prediction was {median(guesses.values()):.3g}%. " if guesses else ""
    return Slide(
        f"Of {EVENING.players:,} martingale players, {percent(share, 0)} came out ahead.",
        shapes.dot_plot("Our predictions", guesses, across, results.me, 5, marks),
        [f"{ours}So does it work?"],
        f"You predicted {mine}%." if mine else "You made no prediction.",
    )


def few_lose_everything(results: ClassResults, task: Play) -> Slide:
    crowd, mine = trial(MARTINGALE), results.my_counts(task)
    bars: Counter[int] = Counter()
    for gain, players in crowd.gains.items():
        # A bar holds winners or losers, never both: its top end belongs to it.
        bars[-(-gain // BAR_WIDTH) * BAR_WIDTH] += players
    shares = {top: 100 * players / EVENING.players for top, players in sorted(bars.items())}
    x = _gain_axis(results, -BANK, max(bars), margin=BAR_WIDTH)
    rows = [(number(top), f"{bars[top]:,}") for top in shares]
    y = from_zero("Players", max(shares.values()), "%")
    chart = Chart("How the martingale players ended", x, y, ("Up to", "Players"), rows)
    for is_ahead, style, label in ((True, "data", "Ahead"), (False, "theory", "Not ahead")):
        some = [
            (top - BAR_WIDTH / 2, share) for top, share in shares.items() if (top > 0) == is_ahead
        ]
        chart.bars(some, 0.9 * BAR_WIDTH, style, label)
    if mine.games(CRAPS) and x.low <= mine[CRAPS_GAINED] <= x.high:
        shapes.mark_as_mine(chart, mine[CRAPS_GAINED], 0)
    return Slide(
        f"Most win a little, and {percent(crowd.broke / EVENING.players, 0)} lose everything.",
        Plot(chart),
        [
            f"The winners took {_amount(results, crowd.won)} in all. "
            f"The losers paid {_amount(results, crowd.lost)}."
        ],
        _my_evening(results, mine),
    )


def losing_streak() -> list[int]:
    """List the martingale's wagers, as long as the bankroll can cover them."""
    wagers = [STAKE]
    while sum(wagers) + (doubled := next_wager(MARTINGALE, wagers[-1], won=False)) <= BANK:
        wagers.append(doubled)
    return wagers


def the_catch(results: ClassResults) -> Slide:
    wagers = losing_streak()
    rows = [
        (
            losses,
            Measured(_amount(results, wager), wager / wagers[-1]),
            _amount(results, BANK - sum(wagers[:losses])),
            f"1 in {number(1 / LOSS**losses)}",
        )
        for losses, wager in enumerate(wagers, start=1)
    ]
    wanted = _amount(results, next_wager(MARTINGALE, wagers[-1], won=False))
    return Slide(
        f"After {len(wagers)} losses you must wager {wanted}, but you have only "
        f"{_amount(results, BANK - sum(wagers))}.",
        shapes.table(("Losses in a row", "Wager", "Left", "Chance"), rows),
        [f"All of that is risked to win {_amount(results, STAKE)}. The chances are rounded."],
    )


def cheapest_vote(results: ClassResults, step: Ask) -> Slide:
    """Show the votes, and keep the right answer back."""
    point = f"Which loses least for each {_amount(results, 100)} wagered?"
    return replace(defaults.choices(results, step, right=None), point=point)


def _means(system: str) -> tuple[str, str]:
    """Write what a system's crowd wagered and lost, on average."""
    crowd = trial(system)
    wagered, lost = (each / EVENING.players for each in (crowd.wagered, crowd.lost - crowd.won))
    return number(wagered), number(lost, 2)


@same_for_everyone
def wagered_and_lost(_: ClassResults) -> Slide:
    rows = [(system.title, *_means(name)) for name, system in SYSTEMS.items()]
    return Slide(
        f"{EVENING.players:,} players tried each system for {EVENING.games} games.",
        shapes.table(("System", "Mean wagered", "Mean loss"), rows),
    )


def same_cost(results: ClassResults, task: Play) -> Slide:
    rows, margins = [], []
    for name, system in SYSTEMS.items():
        crowd = trial(name)
        ahead, cost = percent(crowd.ahead / EVENING.players, 0), 100 * crowd.edge.value
        rows.append((system.title, ahead, *_means(name), number(cost, 2)))
        margins.append(100 * ((crowd.edge.high or 0) - crowd.edge.value))
    wagered = results.my_counts(task)[CRAPS_WAGERED]
    mine = (
        f"You wagered {_amount(results, wagered)}, which on average costs "
        f"{_amount(results, wagered * EDGE, 2)}. The rest of your result was luck."
    )
    return Slide(
        f"In the long run, each {_amount(results, 100)} wagered costs "
        f"{_amount(results, 100 * EDGE, 2)}, whatever the system.",
        shapes.table(("System", "Ahead", "Mean wagered", "Mean loss", "Loss per 100"), rows),
        [
            f"Luck can still move the last column by about {number(max(margins), 1)}, even with "
            f"{EVENING.players:,} players each."
        ],
        mine if wagered else "",
    )


@same_for_everyone
def playing_on(_: ClassResults) -> Slide:
    crowds = {games: trial(MARTINGALE, games) for games in LONGER_GAMES}
    ahead, broke = (
        [getattr(crowd, fate) / crowd.plan.players for crowd in crowds.values()]
        for fate in ("ahead", "broke")
    )
    rows = list(zip(crowds, map(percent, ahead), map(percent, broke), strict=True))
    x = categories("Games played", [f"{games:,}" for games in crowds])
    y = shapes.scale("Players", 0, 100, "%")
    chart = Chart("Martingale players who play on", x, y, ("Games", "Ahead", "Broke"), rows)
    chart.bars(
        [(at + 0.2, 100 * share) for at, share in enumerate(broke)], 0.36, "theory", "Broke (right)"
    )
    chart.bars(
        [(at - 0.2, 100 * share) for at, share in enumerate(ahead)], 0.36, "data", "Ahead (left)"
    )
    return Slide(
        f"If they play on, {percent(broke[-1], 0)} are broke within {LONGER_GAMES[-1]:,} games.",
        Plot(chart),
        [f"Each pair of bars is at least {LONGER.players:,} martingale players."],
    )


def before_and_after(results: ClassResults, first: Ask, second: Ask) -> Slide:
    before, after = (
        shapes.choice_bars(BELIEFS, results.answers(step), results.me, step.question.right)
        for step in (first, second)
    )
    return Slide(
        "Every wager loses on average, so every system does too.",
        SideBySide((("At the start", before), ("Now", after))),
        mine=defaults.choices(results, second, right=None).mine,
    )


def the_house(results: ClassResults) -> Slide:
    rows = []
    for games in HOUSE_GAMES:
        chance = chance_house_is_ahead(games)
        in_words = percent(chance, 0) if chance < 0.99 else "over 99%"
        rows.append(
            (f"{games:,}", _amount(results, games * STAKE * EDGE), Measured(in_words, chance))
        )
    headers = (f"Games at {_amount(results, STAKE)}", "Its mean profit", "Chance it is ahead")
    return Slide(
        "The house needs no luck. It has a small edge, and a great many games.",
        shapes.table(headers, rows),
        ["Luck decides your few games. The house plays everyone's."],
    )


SYSTEM, _BELIEF = choice_among(SYSTEMS), choice_among(BELIEFS)

SLIDES: dict[str, Named[Slide]] = {
    "systems-offer": Named(offer),
    "systems-table": Named(by_system, CRAPS_TASK, SYSTEM),
    "systems-our-results": Named(our_evening, CRAPS_TASK),
    "systems-most-win": Named(most_win, PERCENTAGE),
    "systems-few-lose-everything": Named(few_lose_everything, CRAPS_TASK),
    "systems-losing-streak": Named(the_catch),
    "systems-cheapest-vote": Named(cheapest_vote, ANY_CHOICE),
    "systems-wagered-and-lost": Named(wagered_and_lost),
    "systems-same-cost": Named(same_cost, CRAPS_TASK),
    "systems-playing-on": Named(playing_on),
    "systems-before-and-after": Named(before_and_after, _BELIEF, _BELIEF),
    "systems-the-house": Named(the_house),
}
HINTS: dict[str, Named[Hint]] = {"next-wager": Named(wager_hint, CRAPS_TASK, SYSTEM)}
