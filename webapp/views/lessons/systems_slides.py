"""The slides of the systems lesson. Each sentence must hold for any class, however lucky.

The crowds have fixed seeds, so a test can hold each sentence about them to its figures.
"""

from collections import Counter
from fractions import Fraction
from statistics import median

from markupsafe import Markup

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
from webapp.storage.totals import CRAPS, CRAPS_GAINED, CRAPS_WAGERED, Totals
from webapp.text import MINUS, number, percent, plural, signed
from webapp.views.lessons import plots
from webapp.views.lessons.questions import Choice
from webapp.views.lessons.results import Results, same_for_everyone
from webapp.views.lessons.steps import Slide
from webapp.views.shared.templating import macro

BY_HAND = "by-hand"
MARTINGALE = "martingale"
BANK, STAKE, GAMES = EVENING.bank, EVENING.wager, EVENING.games
LOSS, EDGE = craps_odds.chances().loss, craps_odds.house_edge()
COST_OF_100 = number(100 * EDGE, 2)

LONGER_GAMES = (GAMES, 50, 100, 200, 500, 1000)
HOUSE_GAMES = (100, 1_000, 10_000, 100_000)
BAR_WIDTH = 50

BELIEF = Choice(
    {
        "win": "Yes: the right system wins",
        "even": "No, but it can break even",
        "lose": "No: every system loses",
    }
)
SYSTEM = Choice({name: f"{each.title}. {each.summary}" for name, each in SYSTEMS.items()})
CHEAPEST = Choice(
    {name: each.title for name, each in SYSTEMS.items()} | {"same": "They all lose the same"},
    right="same",
)


def _amount(results: Results, amount: float | Fraction, places: int = 0) -> str:
    """In the class's unit, which a projector has no seat to take from."""
    size = number(abs(float(amount)), places)
    if results.classroom.settings.points:
        return f"{size} point" if size == "1" else f"{size} points"
    return f"${size}"


def _change(results: Results, amount: int) -> str:
    return ("+" if amount > 0 else MINUS if amount < 0 else "") + _amount(results, amount)


def _my_choice(results: Results, key: str, question: Choice) -> str:
    mine = results.my_answer(key)
    return f"You chose “{question.in_words(mine)}”." if mine else "You gave no answer."


def _bar(text: str, share: float) -> Markup:
    return macro("lessons/systems.html", "measured", text=text, share=share)


def pitch(results: Results) -> Slide:
    stake = _amount(results, STAKE)
    lines = [
        f"Wager {stake} on craps.",
        "Each time you lose, double the wager.",
        f"Your first win pays it all back, plus {stake}.",
    ]
    return Slide("A stranger offers you a system that “cannot lose”.", plots.statements(lines))


def beliefs(results: Results) -> Slide:
    return Slide(
        "Can a system win in the long run?",
        plots.choice_bars(BELIEF.options, results.answers("belief"), results.me),
        mine=_my_choice(results, "belief", BELIEF),
    )


def by_system(results: Results) -> Slide:
    chosen = results.answers("system")
    gains: dict[str, list[int]] = {system.title: [] for system in SYSTEMS.values()}
    for seat, gain in _gains(results).items():
        gains[SYSTEMS[chosen.get(seat, MARTINGALE)].title].append(gain)
    rows = [
        (title, len(each), sum(gain > 0 for gain in each), _change(results, sum(each)))
        for title, each in gains.items()
    ]
    figure = plots.table(("System", "Players", "Ahead", "Together"), rows)
    return Slide(_together(results), figure)


def _together(results: Results) -> str:
    gain, wagered = (results.total(BY_HAND, name) for name in (CRAPS_GAINED, CRAPS_WAGERED))
    if not wagered:
        return "No game has been finished."
    how = f"{_amount(results, gain)} {'up' if gain > 0 else 'down'}" if gain else "exactly even"
    return f"We have wagered {_amount(results, wagered)}, and are {how}."


def _my_evening(results: Results, counts: Totals) -> str:
    if not counts.games(CRAPS):
        return "You finished no game."
    games, wagered = plural(counts.games(CRAPS), "game"), _amount(results, counts[CRAPS_WAGERED])
    return (
        f"In {games} you wagered {wagered}. Your result: {_change(results, counts[CRAPS_GAINED])}."
    )


def _gain_axis(results: Results, low: int, high: int, margin: float) -> Axis:
    step = round_step(high - low, 4)
    marked = list(range(-(-low // step) * step, high + 1, step))
    if high - marked[-1] > step / 3:
        marked.append(high)
    ticks = [(at, signed(at, 0)) for at in marked]
    unit = "points" if results.classroom.settings.points else "$"
    return Axis(f"Won or lost ({unit})", low - margin, high + margin, ticks)


def _away_from_zero(gain: int, width: int) -> int:
    """Round it, so that only a player who is exactly even stands on the line."""
    return gain // width * width if gain < 0 else -(-gain // width) * width


@same_for_everyone
def _gains(results: Results) -> dict[int, int]:
    played = {seat: work.counts for seat, work in results.work(BY_HAND).items()}
    return {seat: counts[CRAPS_GAINED] for seat, counts in played.items() if counts.games(CRAPS)}


def our_evening(results: Results) -> Slide:
    gains = _gains(results)
    clipped = {seat: max(-BANK, min(gain, BANK)) for seat, gain in gains.items()}
    ends = [-10 * STAKE, 10 * STAKE, *clipped.values()]
    width = round_step(max(ends) - min(ends), 25)
    shown = {seat: _away_from_zero(gain, width) for seat, gain in clipped.items()}
    low, high = _away_from_zero(min(ends), width), _away_from_zero(max(ends), width)
    across = _gain_axis(results, low, high, margin=width)
    figure = plots.dot_plot(
        "Each student's result", shown, across, results.me, width, [(0, "Even")]
    )
    ahead = sum(gain > 0 for gain in gains.values())
    remarks = [_together(results)]
    if clipped != gains:
        remarks.append(f"A result beyond {_amount(results, BANK)} is drawn at the edge.")
    return Slide(
        f"{ahead:,} of {plural(len(gains), 'player')} came out ahead."
        if gains
        else "Nobody played.",
        figure,
        remarks,
        _my_evening(results, results.my_counts(BY_HAND)),
    )


def most_win(results: Results) -> Slide:
    crowd, mine = trial(MARTINGALE), results.my_answer("ahead")
    guesses, share = results.numbers("ahead"), crowd.ahead / EVENING.players
    across = plots.scale("Our predictions, to the nearest 5%", 0, 100, "%", margin=2.5)
    marks = [(100 * share, "What happened")]
    ours = f"Our median prediction was {median(guesses.values()):.3g}%. " if guesses else ""
    return Slide(
        f"Of {EVENING.players:,} martingale players, {percent(share, 0)} came out ahead.",
        plots.dot_plot("Our predictions", guesses, across, results.me, 5, marks),
        [f"{ours}So does it work?"],
        f"You predicted {mine}%." if mine else "You made no prediction.",
    )


def few_lose_everything(results: Results) -> Slide:
    crowd, mine = trial(MARTINGALE), results.my_counts(BY_HAND)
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
        chart.dot(mine[CRAPS_GAINED], 0, "mine")
        chart.bars([], style="mine", label="You")
    return Slide(
        f"Most win a little, and {percent(crowd.broke / EVENING.players, 0)} lose everything.",
        plots.drawn(chart),
        [
            f"The winners took {_amount(results, crowd.won)} in all. "
            f"The losers paid {_amount(results, crowd.lost)}."
        ],
        _my_evening(results, mine),
    )


def losing_streak() -> list[int]:
    """The martingale's wagers, as long as the bankroll can cover them."""
    wagers = [STAKE]
    while sum(wagers) + (doubled := next_wager(MARTINGALE, wagers[-1], won=False)) <= BANK:
        wagers.append(doubled)
    return wagers


def the_catch(results: Results) -> Slide:
    wagers = losing_streak()
    rows = [
        (
            losses,
            _bar(_amount(results, wager), wager / wagers[-1]),
            _amount(results, BANK - sum(wagers[:losses])),
            f"1 in {number(1 / LOSS**losses)}",
        )
        for losses, wager in enumerate(wagers, start=1)
    ]
    wanted = _amount(results, next_wager(MARTINGALE, wagers[-1], won=False))
    return Slide(
        f"After {len(wagers)} losses it asks for {wanted}, and you have "
        f"{_amount(results, BANK - sum(wagers))}.",
        plots.table(("Losses in a row", "Wager", "Left", "Chance"), rows),
        [f"All of that is risked to win {_amount(results, STAKE)}. The chances are rounded."],
    )


def cheapest_vote(results: Results) -> Slide:
    return Slide(
        f"Which loses least for each {_amount(results, 100)} wagered?",
        plots.choice_bars(CHEAPEST.options, results.answers("cheapest"), results.me),
        mine=_my_choice(results, "cheapest", CHEAPEST),
    )


def same_cost(results: Results) -> Slide:
    rows, margins = [], []
    for name, system in SYSTEMS.items():
        crowd = trial(name)
        lost, wagered = (each / EVENING.players for each in (crowd.lost - crowd.won, crowd.wagered))
        ahead, cost = percent(crowd.ahead / EVENING.players, 0), 100 * crowd.edge.value
        rows.append((system.title, ahead, number(wagered), number(lost, 2), number(cost, 2)))
        margins.append(100 * ((crowd.edge.high or 0) - crowd.edge.value))
    wagered = results.my_counts(BY_HAND)[CRAPS_WAGERED]
    mine = (
        f"You wagered {_amount(results, wagered)}, which on average costs "
        f"{_amount(results, wagered * EDGE, 2)}. The rest of your result was luck."
    )
    return Slide(
        f"In the long run, each {_amount(results, 100)} wagered costs "
        f"{_amount(results, 100 * EDGE, 2)}, whatever the system.",
        plots.table(("System", "Ahead", "Mean wagered", "Mean loss", "Loss per 100"), rows),
        [
            f"With {EVENING.players:,} players each, the last column is good to ±"
            f"{number(max(margins), 1)}."
        ],
        mine if wagered else "",
    )


def playing_on(_: Results) -> Slide:
    crowds = {games: trial(MARTINGALE, games) for games in LONGER_GAMES}
    ahead, broke = (
        [getattr(crowd, fate) / crowd.plan.players for crowd in crowds.values()]
        for fate in ("ahead", "broke")
    )
    rows = list(zip(crowds, map(percent, ahead), map(percent, broke), strict=True))
    x = categories("Games played", [f"{games:,}" for games in crowds])
    y = plots.scale("Players", 0, 100, "%")
    chart = Chart("Martingale players who play on", x, y, ("Games", "Ahead", "Broke"), rows)
    chart.bars(
        [(at + 0.2, 100 * share) for at, share in enumerate(broke)], 0.36, "theory", "Broke (right)"
    )
    chart.bars(
        [(at - 0.2, 100 * share) for at, share in enumerate(ahead)], 0.36, "data", "Ahead (left)"
    )
    return Slide(
        f"Play on, and the streak finds you: {percent(broke[-1], 0)} are broke within "
        f"{LONGER_GAMES[-1]:,} games.",
        plots.drawn(chart),
        [f"Each pair of bars is at least {LONGER.players:,} martingale players."],
    )


def advice(results: Results) -> Slide:
    texts, mine = results.picked("advice"), results.my_answer("advice")
    truth = (
        "A system changes how often you win, and how much. It cannot change the cost of a wager."
    )
    point, yours = "What would we tell that friend?", f"You wrote: “{mine}”" if mine else ""
    if not texts:
        return Slide(point, plots.statements([truth]), mine=yours)
    return Slide(point, plots.picked_texts(texts), [truth], yours)


def _votes(results: Results, key: str, right: str | None = None) -> Markup:
    short = {"win": "It can win", "even": "It can break even", "lose": "It loses"}
    return plots.choice_bars(short, results.answers(key), results.me, right)


def changed_minds(results: Results) -> Slide:
    figures = {
        "At the start": _votes(results, "belief"),
        "Now": _votes(results, "second-thoughts", "lose"),
    }
    return Slide(
        "Every wager loses on average, so any sum of wagers does.",
        plots.side_by_side(figures),
        mine=_my_choice(results, "second-thoughts", BELIEF),
    )


def the_house(results: Results) -> Slide:
    rows = []
    for games in HOUSE_GAMES:
        chance = chance_house_is_ahead(games)
        in_words = percent(chance, 0) if chance < 0.99 else "over 99%"
        rows.append((f"{games:,}", _amount(results, games * STAKE * EDGE), _bar(in_words, chance)))
    headers = (f"Games at {_amount(results, STAKE)}", "Its mean profit", "Chance it is ahead")
    return Slide(
        "The house needs no luck. It has a small edge, and a great many games.",
        plots.table(headers, rows),
        ["Luck decides your few games. The house plays everyone's."],
    )
