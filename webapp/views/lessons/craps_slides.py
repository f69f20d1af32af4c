"""The slides of the craps lesson. Each sentence must hold for any class, however lucky or small."""

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import comb, lcm
from statistics import fmean, median

from markupsafe import Markup

from webapp.analysis import craps_odds
from webapp.analysis.statistics import TOTAL_CHANCES, band, games_to_tell_from_even
from webapp.chart import Chart, from_zero
from webapp.engine.craps import CRAPS as LOSING_TOTALS
from webapp.engine.craps import NATURALS, SEVEN, Craps
from webapp.engine.dice import every_throw
from webapp.engine.game import Result
from webapp.storage.totals import CRAPS, result_name
from webapp.text import listed, number, percent, plural
from webapp.views.lessons import plots
from webapp.views.lessons.questions import Choice
from webapp.views.lessons.results import Results, same_for_everyone
from webapp.views.lessons.steps import Slide, Student
from webapp.views.shared import win_rate

GAMES_EACH = 20
MORE_GAMES = win_rate.MORE_GAMES
CHANCE = craps_odds.chances().win
WIN, LOSS = result_name(CRAPS, Result.WIN), result_name(CRAPS, Result.LOSS)
FIRST, SECOND = "first-games", "second-games"

THROWS = len(every_throw(2))
POINT = 4
POINT_CHANCE = craps_odds.chances(Craps().after_total(POINT)).win
POINT_WAYS, SEVEN_WAYS = (int(THROWS * TOTAL_CHANCES[total]) for total in (POINT, SEVEN))
WAYS = (
    f"Two dice can fall in {THROWS} ways. A total of {POINT} comes up in {POINT_WAYS} of them, "
    f"and a total of {SEVEN} in {SEVEN_WAYS} of them."
)

STARS = Choice(
    {
        "better": "Better than the rest: they are good at it",
        "same": "About the same as the rest",
        "worse": "Worse than the rest: their luck is used up",
    }
)
MAKING_THE_POINT = Choice(
    {
        f"{POINT_WAYS}-in-{out_of}": f"{POINT_WAYS} in {out_of}"
        for out_of in (THROWS, POINT_WAYS + SEVEN_WAYS, SEVEN_WAYS)
    },
    right=f"{POINT_WAYS}-in-{POINT_WAYS + SEVEN_WAYS}",
)

RULES = (
    f"A first throw of {listed(sorted(NATURALS), 'or')} wins.",
    f"A first throw of {listed(sorted(LOSING_TOTALS), 'or')} loses.",
    f"Any other total is your point. Throw it again before a {SEVEN} to win.",
)
GUESS_WIDTH = 5
GUESSES = plots.scale(f"Chance of winning, to the nearest {GUESS_WIDTH}%", 0, 100, "%", margin=2.5)


def rules(_: Results) -> Slide:
    return Slide("Is craps fair? Throw two dice, and add them.", plots.statements(RULES))


def rules_in_brief(_: Student) -> str:
    return " ".join(RULES)


def _score(results: Results, *keys: str) -> tuple[int, int]:
    """The class's (games, wins)."""
    games = sum(results.total(key, WIN, LOSS) for key in keys)
    return games, sum(results.total(key, WIN) for key in keys)


def _we_won(games: int, won: int) -> str:
    if not games:
        return "No game has been finished."
    return f"We won {won:,} of {plural(games, 'game')}: {percent(won / games)}."


@same_for_everyone
def _wins(results: Results, key: str) -> dict[int, float]:
    return {seat: counts[WIN] for seat, counts in results.finished(key).items()}


def _my_games(results: Results, key: str) -> str:
    counts = results.my_counts(key)
    if not counts.games(CRAPS):
        return "You finished no game in this set."
    return f"You won {counts[WIN]} of {plural(counts.games(CRAPS), 'game')}."


def _predictions_plot(results: Results) -> Markup:
    games, won = _score(results, FIRST)
    marks = [(100 * won / games, "Our win rate")] if games else []
    guesses = results.numbers("prediction")
    return plots.dot_plot("Our predictions", guesses, GUESSES, results.me, GUESS_WIDTH, marks)


def _wins_plot(results: Results, key: str) -> Markup:
    across = plots.scale(f"Wins in {GAMES_EACH} games", 0, GAMES_EACH, margin=0.5)
    return plots.dot_plot("Each student's wins", _wins(results, key), across, results.me)


def first_games_so_far(results: Results) -> Slide:
    remark = "Our predictions, and our win rate so far."
    return Slide(_we_won(*_score(results, FIRST)), _predictions_plot(results), [remark])


def second_games_so_far(results: Results) -> Slide:
    return Slide(_we_won(*_score(results, SECOND)), _wins_plot(results, SECOND))


def _spread(values: Collection[float], unit: str = "") -> str:
    low, high = min(values), max(values)
    return f"{low:g}{unit}" if low == high else f"from {low:g}{unit} to {high:g}{unit}"


def predictions(results: Results) -> Slide:
    guesses, mine = results.numbers("prediction").values(), results.my_answer("prediction")
    point = "Nobody made a prediction."
    if guesses:
        point = f"We predicted {_spread(guesses, '%')}."
    if len(set(guesses)) > 1:
        point += f" The median was {round(median(guesses), 2):g}%."
    return Slide(
        point,
        _predictions_plot(results),
        [f"{plural(len(guesses), 'prediction')}. {_we_won(*_score(results, FIRST))}"],
        f"You predicted {mine}%." if mine else "You made no prediction.",
    )


def usual_spread() -> str:
    low, high = GAMES_EACH // 2 - 4, GAMES_EACH // 2 + 4
    inside = sum(
        comb(GAMES_EACH, won) * CHANCE**won * (1 - CHANCE) ** (GAMES_EACH - won)
        for won in range(low, high + 1)
    )
    return (
        f"By luck alone, {percent(inside, 0)} of players win from {low} to {high} of {GAMES_EACH}."
    )


def wins(results: Results) -> Slide:
    scores = _wins(results, FIRST).values()
    point = f"Nobody finished all {GAMES_EACH} games."
    if scores:
        point = f"We won {_spread(scores)} of our {GAMES_EACH} games."
    if len(set(scores)) > 1:
        point = f"The same game gave us {_spread(scores)} wins."
    remark = f"{plural(len(scores), 'student')} finished."
    if unfinished := len(results.work(FIRST)) - len(scores):
        remark += f" Not shown: {unfinished:,} who played fewer games."
    return Slide(point, _wins_plot(results, FIRST), [remark], _my_games(results, FIRST))


def _student_by_student(results: Results, *keys: str) -> win_rate.Record:
    """The class's (games, wins) as each student's are added, thinned to what a chart can show."""
    counts = [work.counts for key in keys for work in results.work(key).values()]
    games = accumulate(each[WIN] + each[LOSS] for each in counts)
    sums = zip(games, accumulate(each[WIN] for each in counts), strict=True)
    record = [each for each in sums if each[0]]
    return record[:: -(len(record) // win_rate.POINTS + 1)][::-1]


def class_in_band(results: Results) -> Slide:
    return replace(_class_in_band(results), mine=_my_games(results, FIRST))


@same_for_everyone
def _class_in_band(results: Results) -> Slide:
    record = _student_by_student(results, FIRST)
    games, won = record[-1] if record else (0, 0)
    remark = "The more games, the narrower the band."
    if games:
        low, high, ours = (round(100 * each, 1) for each in (*band(0.5, games), won / games))
        where = "inside that band"
        if not low <= ours <= high:
            where = "outside that band, which luck alone does now and then"
        remark = (
            f"Over {plural(games, 'game')}, a fair game usually gives {low}% to "
            f"{high}%. We are {where}."
        )
    figure = plots.drawn(_fair_band_chart(record))
    return Slide(_we_won(games, won), figure, [remark])


def _fair_band_chart(record: win_rate.Record) -> Chart:
    rates = [(games, 100 * won / games) for games, won in record]
    most, last_rate = rates[-1] if rates else (GAMES_EACH, 50)
    wanted = max(abs(last_rate - 50), 300 * (band(0.5, most)[1] - 0.5))
    reach = next((each for each in (5, 10, 20) if each >= wanted), 50)
    x = from_zero("Games, adding one student after another", max(most, GAMES_EACH), fit=True)
    rows = [(games, won, percent(won / games)) for games, won in record]
    y = plots.scale("Won", 50 - reach, 50 + reach, "%")
    chart = Chart("Our win rate", x, y, ("Games", "Wins", "Win rate"), rows)
    bands = {games: band(0.5, games) for games in win_rate.games_to_plot(int(x.high))}
    lows, highs = ([(games, 100 * ends[end]) for games, ends in bands.items()] for end in (0, 1))
    chart.band(lows, highs, "theory", "A fair game, 95% of the time")
    chart.level(50, "even", "Half")
    chart.line(rates, label="Ours")
    if rates:
        chart.dot(*rates[-1])
    return chart


def _my_choice(results: Results, key: str, question: Choice) -> str:
    mine = results.my_answer(key)
    return f"You chose “{question.in_words(mine)}”." if mine else "You gave no answer."


def stars_vote(results: Results) -> Slide:
    figure = plots.choice_bars(STARS.options, results.answers("stars"), results.me)
    point = "Next time, we expect the top scorers to do…"
    return Slide(point, figure, mine=_my_choice(results, "stars", STARS))


@same_for_everyone
def _both_sets(results: Results) -> dict[int, tuple[float, float]]:
    first, second = _wins(results, FIRST), _wins(results, SECOND)
    return {seat: (first[seat], second[seat]) for seat in first if seat in second}


def first_against_second(results: Results) -> Slide:
    both = _both_sets(results)
    level = fmean(later for _, later in both.values()) if both else GAMES_EACH / 2
    figure = plots.scatter(
        "Wins in the first set and the second",
        both,
        plots.scale("Wins in the first set", 0, GAMES_EACH, margin=0.5),
        plots.scale("Wins in the second set", 0, GAMES_EACH, margin=0.5),
        results.me,
        lines=[
            ([(0, level), (GAMES_EACH, level)], "If it is all luck"),
            ([(0, 0), (GAMES_EACH, GAMES_EACH)], "If it is all skill"),
        ],
    )
    mine = "You did not finish both sets, so you have no dot."
    if results.me is not None and results.me in both:
        mine = "You won {:g}, and then {:g}.".format(*both[results.me])
    point, remark = _how_the_stars_did(results)
    return Slide(point, figure, [remark], mine)


@same_for_everyone
def _how_the_stars_did(results: Results) -> tuple[str, str]:
    """The stars are the top quarter of the first set, with ties, unless that is everyone."""
    pairs, no_memory = list(_both_sets(results).values()), "The dice have no memory."
    if not pairs:
        return "Nobody finished both sets.", no_memory
    if len(pairs) == 1:
        return "One student finished both sets, so there is nobody to compare.", no_memory
    firsts = sorted((first for first, _ in pairs), reverse=True)
    above_lowest = [first for first in firsts if first > firsts[-1]]
    if not above_lowest:
        return "Nobody stood out in the first set.", no_memory
    least = max(firsts[(len(firsts) - 1) // 4], above_lowest[-1])
    stars = [pair for pair in pairs if pair[0] >= least]
    rest = [pair for pair in pairs if pair[0] < least]
    before, after = _averages(stars)
    who = "Our top scorer" if len(stars) == 1 else f"Our top {len(stars):,}"
    went = "fell back" if after < before else "rose" if after > before else "held steady"
    average = "" if len(stars) == 1 else " on average"
    return (
        f"{who} {went}: {before:g} wins{average}, then {after:g}.",
        "The rest averaged {:g}, then {:g}. Larger dots hold more students.".format(
            *_averages(rest)
        ),
    )


def _averages(pairs: list[tuple[float, float]]) -> list[float]:
    return [round(fmean(scores), 1) for scores in zip(*pairs, strict=True)]


def reasons(results: Results) -> Slide:
    texts, mine = results.picked("why"), results.my_answer("why")
    truth = "It is luck: everyone has the same chance in every game."
    yours = f"You wrote: “{mine}”" if mine else ""
    point = "Why do some people win more than others?"
    if not texts:
        return Slide(point, plots.statements([truth]), mine=yours)
    return Slide(point, plots.picked_texts(texts), [truth], yours)


def making_the_point(results: Results) -> Slide:
    question = MAKING_THE_POINT
    figure = plots.choice_bars(
        question.options, results.answers("point"), results.me, question.right
    )
    ending = POINT_WAYS + SEVEN_WAYS
    point = f"Only {ending} of the ways end the game, and {POINT_WAYS} win: {POINT_CHANCE}."
    remark = f"{WAYS} After any other, you throw again."
    return Slide(point, figure, [remark], _my_choice(results, "point", question))


def exact_chance(_: Results) -> Slide:
    return _exact_chance()


@cache
def _exact_chance() -> Slide:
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
    figure = plots.table(("First throw", "Its chance", "Then you win", "Both"), [*rows, total])
    remark = f"{in_all} is {CHANCE}, which is {percent(CHANCE, 2)}."
    return Slide(f"You win {CHANCE} of the time: just under half.", figure, [remark])


@same_for_everyone
def many_more(results: Results) -> Slide:
    real = _student_by_student(results, FIRST, SECOND)
    simulated = win_rate.simulate_more(real, seed=results.run)
    won = simulated[-1][1] - (real[-1][1] if real else 0)
    needed = round(games_to_tell_from_even(float(CHANCE)), -3)
    return Slide(
        f"The computer won {percent(won / MORE_GAMES, 2)}. The exact chance is "
        f"{percent(CHANCE, 2)}.",
        plots.drawn(win_rate.chart(real, simulated, with_theory=True)),
        [
            f"The gap takes about {number(needed)} games to show. "
            f"We played {number(real[-1][0] if real else 0)}."
        ],
    )


def changed_minds(results: Results) -> Slide:
    keys = {"At the start": "prediction", "Now": "second-thoughts"}
    guesses = {when: results.numbers(key) for when, key in keys.items()}
    stacks = [plots.stacked(each, GUESS_WIDTH) for each in guesses.values()]
    tallest = max([5, *(count for each in stacks for count in each.values())])
    marks = [(float(100 * CHANCE), "Exact")]
    figures = {
        when: plots.dot_plot(when, each, GUESSES, results.me, GUESS_WIDTH, marks, tallest)
        for when, each in guesses.items()
    }
    before, after = guesses.values()
    twice = [seat for seat in before if seat in after]
    closer = sum(abs(after[each] - marks[0][0]) < abs(before[each] - marks[0][0]) for each in twice)
    remark = f"Of {len(twice):,} who answered twice, {closer:,} moved closer."
    if len(twice) == 1:
        remark = f"One student answered twice, and {'moved' if closer else 'came no'} closer."
    mine = [results.my_answer(key) for key in keys.values()]
    said = [f"{answer}%" if answer else "nothing" for answer in mine]
    return Slide(
        f"Craps is nearly fair, but not quite: {percent(CHANCE)}.",
        plots.side_by_side(figures),
        [remark if twice else "Nobody answered both times."],
        "You said {} at the start, and {} now.".format(*said),
    )
