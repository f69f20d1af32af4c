"""Slides about the chance of winning at craps. Each sentence holds for any class, however lucky."""

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from math import comb, lcm, sqrt
from statistics import NormalDist, fmean, median

from webapp.analysis import craps_odds
from webapp.analysis.statistics import Z_95, band, games_to_tell_from_even
from webapp.chart import Chart, from_zero
from webapp.engine.dice import every_throw
from webapp.engine.game import Result
from webapp.lessons.figures import shapes, win_rate
from webapp.lessons.figures.shapes import Figure, Plot, SideBySide, Slide
from webapp.lessons.named import CRAPS_TASK, PERCENTAGE, Named, Need
from webapp.lessons.results import ClassResults, same_for_everyone
from webapp.lessons.steps import Ask, Play
from webapp.storage.totals import CRAPS, result_name
from webapp.text import listed, number, percent, plural

CHANCE = craps_odds.chances().win
WIN, LOSS = result_name(CRAPS, Result.WIN), result_name(CRAPS, Result.LOSS)
THROWS = len(every_throw(2))

GUESS_WIDTH = 5
GUESSES = shapes.scale(f"Chance of winning, to the nearest {GUESS_WIDTH}%", 0, 100, "%", margin=2.5)
# Half is the usual wrong idea, so it must not share a bar with the right answer.
BELIEFS = ("Under 40%", "40% to under 49%", "49% to under 50%", "Exactly 50%", "Over 50%")
NO_MEMORY = "The dice have no memory."


def usual_wins(task: Play) -> tuple[int, int]:
    """Return the fewest and the most wins that are no surprise in a task."""
    middle, reach = task.target // 2, round(0.9 * sqrt(task.target))
    return max(middle - reach, 0), min(middle + reach, task.target)


def usual_share(task: Play) -> Fraction:
    """Return the exact chance of a usual number of wins."""
    (low, high), games = usual_wins(task), task.target
    ways = range(low, high + 1)
    return sum((comb(games, n) * CHANCE**n * (1 - CHANCE) ** (games - n) for n in ways), Fraction())


def _games_and_wins(results: ClassResults, task: Play) -> tuple[int, int]:
    return results.total(task, WIN, LOSS), results.total(task, WIN)


def _we_won(games: int, won: int) -> str:
    if not games:
        return "No game has been finished."
    return f"We won {won:,} of {plural(games, 'game')}: {percent(won / games)}."


@same_for_everyone
def _wins(results: ClassResults, task: Play) -> dict[int, float]:
    return {seat: counts[WIN] for seat, counts in results.finished(task).items()}


def _my_games(results: ClassResults, task: Play) -> str:
    counts = results.my_counts(task)
    if not counts.games(CRAPS):
        return "You finished no game in this set."
    return f"You won {counts[WIN]} of {plural(counts.games(CRAPS), 'game')}."


def _predictions_plot(results: ClassResults, prediction: Ask, task: Play) -> Figure:
    games, won = _games_and_wins(results, task)
    marks = [(100 * won / games, "Our win rate")] if games else []
    guesses = results.numbers(prediction)
    return shapes.dot_plot("Our predictions", guesses, GUESSES, results.me, GUESS_WIDTH, marks)


def _wins_plot(results: ClassResults, task: Play) -> Figure:
    across = shapes.scale(f"Wins in {plural(task.target, 'game')}", 0, task.target, margin=0.5)
    return shapes.dot_plot("Each student's wins", _wins(results, task), across, results.me)


def rate_among_predictions(results: ClassResults, task: Play, prediction: Ask) -> Slide:
    return Slide(
        _we_won(*_games_and_wins(results, task)),
        _predictions_plot(results, prediction, task),
        ["Our predictions, and our win rate so far."],
    )


def wins_so_far(results: ClassResults, task: Play) -> Slide:
    return Slide(_we_won(*_games_and_wins(results, task)), _wins_plot(results, task))


def _ends(values: Collection[float]) -> tuple[str, str]:
    return f"{min(values, default=0):g}", f"{max(values, default=0):g}"


def predictions(results: ClassResults, prediction: Ask, task: Play) -> Slide:
    guesses, mine = results.numbers(prediction).values(), results.my_answer(prediction)
    low, high = _ends(guesses)
    if not guesses:
        point = "Nobody made a prediction."
    elif low == high:
        point = f"We predicted {low}%."
    else:
        middle = round(median(guesses), 2)
        point = f"We predicted from {low}% to {high}%. The median was {middle:g}%."
    return Slide(
        point,
        _predictions_plot(results, prediction, task),
        [f"{plural(len(guesses), 'prediction')}. {_we_won(*_games_and_wins(results, task))}"],
        f"You predicted {mine}%." if mine else "You made no prediction.",
    )


def wins(results: ClassResults, task: Play) -> Slide:
    scores, games = _wins(results, task).values(), plural(task.target, "game")
    low, high = _ends(scores)
    if not scores:
        point = f"Nobody finished all {games}."
    elif low == high:
        point = f"We won {low} of our {games}."
    else:
        point = f"We all played the same game, but won from {low} to {high} times."
    remark = f"{plural(len(scores), 'student')} finished."
    if unfinished := len(results.work(task)) - len(scores):
        remark += f" Not shown: {unfinished:,} who played fewer games."
    return Slide(point, _wins_plot(results, task), [remark], _my_games(results, task))


def _student_by_student(results: ClassResults, *tasks: Play) -> win_rate.Record:
    """List the class's (games, wins) as each student's are added, thinned to suit a chart."""
    counts = [work.counts for task in tasks for work in results.work(task).values()]
    games = accumulate(each[WIN] + each[LOSS] for each in counts)
    sums = zip(games, accumulate(each[WIN] for each in counts), strict=True)
    record = [each for each in sums if each[0]]
    return record[:: -(len(record) // win_rate.POINTS + 1)][::-1]


def fair_band(results: ClassResults, task: Play) -> Slide:
    return replace(_fair_band(results, task), mine=_my_games(results, task))


@same_for_everyone
def _fair_band(results: ClassResults, task: Play) -> Slide:
    record = _student_by_student(results, task)
    games, won = record[-1] if record else (0, 0)
    remark = "The more games, the narrower the band."
    if games:
        low, high, ours = (round(100 * each, 1) for each in (*band(0.5, games), won / games))
        remark = f"Over {plural(games, 'game')}, a fair game usually gives {low}% to {high}%. " + (
            "We are inside that band."
            if low <= ours <= high
            else "We are outside that band, which luck alone does now and then."
        )
    return Slide(_we_won(games, won), Plot(_fair_band_chart(record, task.target)), [remark])


def _fair_band_chart(record: win_rate.Record, least_games: int) -> Chart:
    rates = [(games, 100 * won / games) for games, won in record]
    most, last_rate = rates[-1] if rates else (least_games, 50)
    wanted = max(abs(last_rate - 50), 300 * (band(0.5, most)[1] - 0.5))
    reach = next((each for each in (5, 10, 20) if each >= wanted), 50)
    x = from_zero("Games, adding one student after another", max(most, least_games), fit=True)
    rows = [(games, won, percent(won / games)) for games, won in record]
    y = shapes.scale("Won", 50 - reach, 50 + reach, "%")
    chart = Chart("Our win rate", x, y, ("Games", "Wins", "Win rate"), rows)
    bands = {games: band(0.5, games) for games in win_rate.games_to_plot(int(x.high))}
    lows, highs = ([(games, 100 * ends[end]) for games, ends in bands.items()] for end in (0, 1))
    chart.band(lows, highs, "theory", "A fair game, 95% of the time")
    chart.level(50, "even", "Half")
    chart.line(rates, label="Ours")
    if rates:
        chart.dot(*rates[-1])
    return chart


@same_for_everyone
def _both_sets(results: ClassResults, first: Play, second: Play) -> dict[int, shapes.Point]:
    before, after = _wins(results, first), _wins(results, second)
    return {seat: (before[seat], after[seat]) for seat in before if seat in after}


def first_against_second(results: ClassResults, first: Play, second: Play) -> Slide:
    both, games = _both_sets(results, first, second), first.target
    level = fmean(later for _, later in both.values()) if both else games / 2
    figure = shapes.scatter(
        "Wins in the first set and the second",
        both,
        shapes.scale("Wins in the first set", 0, games, margin=0.5),
        shapes.scale("Wins in the second set", 0, games, margin=0.5),
        results.me,
        ((0, level), (games, level), "If it is all luck"),
        ((0, 0), (games, games), "If it is all skill"),
    )
    mine = "You did not finish both sets, so you have no dot."
    if results.me is not None and results.me in both:
        mine = "You won {:g}, and then {:g}.".format(*both[results.me])
    point, remark = _how_the_stars_did(results, first, second)
    return Slide(point, figure, [remark], mine)


# By whether the top scorers' second set was worse (-1), the same (0) or better (1).
_ONE_STAR = {
    -1: "Our top scorer did worse: {before:g} wins, then {after:g}.",
    0: "Our top scorer did the same: {before:g} wins, then {after:g}.",
    1: "Our top scorer did better: {before:g} wins, then {after:g}.",
}
_STARS = {
    -1: "Our top {count:,} did worse: {before:g} wins on average, then {after:g}.",
    0: "Our top {count:,} did the same: {before:g} wins on average, then {after:g}.",
    1: "Our top {count:,} did better: {before:g} wins on average, then {after:g}.",
}


@same_for_everyone
def _how_the_stars_did(results: ClassResults, first: Play, second: Play) -> tuple[str, str]:
    """Compare the top quarter of the first set, with ties, against the rest."""
    pairs = list(_both_sets(results, first, second).values())
    if not pairs:
        return "Nobody finished both sets.", NO_MEMORY
    if len(pairs) == 1:
        return "One student finished both sets, so there is nobody to compare.", NO_MEMORY
    firsts = sorted((won for won, _ in pairs), reverse=True)
    above_lowest = [won for won in firsts if won > firsts[-1]]
    if not above_lowest:
        return "Nobody stood out in the first set.", NO_MEMORY
    least = max(firsts[(len(firsts) - 1) // 4], above_lowest[-1])
    stars = [pair for pair in pairs if pair[0] >= least]
    rest = _averages([pair for pair in pairs if pair[0] < least])
    before, after = _averages(stars)
    sentence = (_ONE_STAR if len(stars) == 1 else _STARS)[(after > before) - (after < before)]
    return (
        sentence.format(count=len(stars), before=before, after=after),
        "The rest averaged {:g}, then {:g}. Larger dots hold more students.".format(*rest),
    )


def _averages(pairs: list[shapes.Point]) -> list[float]:
    return [round(fmean(scores), 1) for scores in zip(*pairs, strict=True)]


@same_for_everyone
def exact_chance(_: ClassResults) -> Slide:
    alike: dict[Fraction, list[craps_odds.Branch]] = {}
    for branch in craps_odds.tree():
        alike.setdefault(branch.then_win, []).append(branch)
    firsts = {then: sum(each.chance for each in branches) for then, branches in alike.items()}
    shares = [first * then for then, first in firsts.items()]
    # Rounded percentages would not add up, but fractions over one denominator do.
    common = lcm(*(share.denominator for share in shares))
    rows = [
        (
            listed(sorted(total for branch in alike[then] for total in branch.totals), "or"),
            f"{first * THROWS}/{THROWS}",
            f"× {then}",
            f"= {share * common}/{common}",
        )
        for (then, first), share in zip(firsts.items(), shares, strict=True)
    ]
    in_all = f"{sum(shares) * common}/{common}"
    total = ("In all", "", "", in_all)
    figure = shapes.table(("First throw", "Its chance", "Then you win", "Both"), [*rows, total])
    remark = f"{in_all} is {CHANCE}, which is {percent(CHANCE, 2)}."
    return Slide(f"You win {CHANCE} of the time: just under half.", figure, [remark])


@same_for_everyone
def simulated(results: ClassResults, *tasks: Play) -> Slide:
    real = _student_by_student(results, *tasks)
    more = win_rate.simulate_more(real, seed=results.run)
    games, wins = real[-1] if real else (0, 0)
    even_odds, likely = (number(round(games_to_show_the_gap(it), -3)) for it in (0.5, 0.8))
    return Slide(
        f"The computer won {percent((more[-1][1] - wins) / win_rate.MORE_GAMES, 2)}. "
        f"The exact chance is {percent(CHANCE, 2)}.",
        Plot(win_rate.chart(real, more, with_theory=True)),
        [
            f"We played {number(games)}. Even {even_odds} games show the gap only half the time, "
            f"and {likely} show it 4 times in 5."
        ],
    )


def games_to_show_the_gap(power: float) -> float:
    """Return how many games a two-sided test at 5% needs, to tell craps from fair this often."""
    return games_to_tell_from_even(float(CHANCE)) * (1 + NormalDist().inv_cdf(power) / Z_95) ** 2


@same_for_everyone
def _beliefs(results: ClassResults, step: Ask) -> dict[int, str]:
    return {
        seat: BELIEFS[(guess >= 40) + (guess >= 49) + (guess >= 50) + (guess > 50)]
        for seat, guess in results.numbers(step).items()
    }


def before_and_after(results: ClassResults, first: Ask, second: Ask) -> Slide:
    before, after, exact = results.numbers(first), results.numbers(second), float(100 * CHANCE)
    twice = [seat for seat in before if seat in after]
    closer = sum(abs(after[seat] - exact) < abs(before[seat] - exact) for seat in twice)
    if not twice:
        remark = "Nobody answered both times."
    elif len(twice) > 1:
        remark = f"Of {len(twice):,} who answered twice, {closer:,} moved closer."
    elif closer:
        remark = "One student answered twice, and moved closer."
    else:
        remark = "One student answered twice, and came no closer."
    said = [f"{mine}%" if mine else "nothing" for mine in map(results.my_answer, (first, second))]
    options, right = {each: each for each in BELIEFS}, BELIEFS[2]
    bars = (
        shapes.choice_bars(options, _beliefs(results, it), results.me, right)
        for it in (first, second)
    )
    return Slide(
        f"Craps is nearly fair, but not quite: {percent(CHANCE)}.",
        SideBySide(tuple(zip(("At the start", "Now"), bars, strict=True))),
        [remark],
        "You said {} at the start, and {} now.".format(*said),
    )


_SAME_LENGTH = Need("two tasks of the same length", lambda one, other: one.target == other.target)

SLIDES: dict[str, Named[Slide]] = {
    "craps-rate-among-predictions": Named(rate_among_predictions, CRAPS_TASK, PERCENTAGE),
    "craps-wins-so-far": Named(wins_so_far, CRAPS_TASK),
    "craps-predictions": Named(predictions, PERCENTAGE, CRAPS_TASK),
    "craps-wins": Named(wins, CRAPS_TASK),
    "craps-fair-band": Named(fair_band, CRAPS_TASK),
    "craps-first-against-second": Named(
        first_against_second, CRAPS_TASK, CRAPS_TASK, together=_SAME_LENGTH
    ),
    "craps-exact-chance": Named(exact_chance),
    "craps-simulated": Named(simulated, CRAPS_TASK, CRAPS_TASK),
    "craps-before-and-after": Named(before_and_after, PERCENTAGE, PERCENTAGE),
}
