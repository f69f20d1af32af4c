"""The slide on which the class's own pieces add up to the chance of winning at craps."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from math import lcm

from webapp.analysis import craps_odds
from webapp.engine.craps import NATURALS
from webapp.lessons import numbers
from webapp.lessons.figures import shapes
from webapp.lessons.figures.shapes import NO_ANSWER, Slide
from webapp.lessons.results import ClassResults, same_for_everyone
from webapp.lessons.steps import Ask
from webapp.lessons.widgets.point_piece import BRANCHES, PIECES, POINTS, piece_in
from webapp.lessons.widgets.tally import CHANCES
from webapp.lessons.widgets.throw_grid import THROWS
from webapp.text import listed, percent

AT_ONCE = sum((CHANCES[total] for total in NATURALS), Fraction())
GAMES = lcm(*(each.denominator for each in (AT_ONCE, *PIECES.values())))  # so that all are whole


def _written(chance: Fraction) -> str:
    return str(chance) if chance.denominator <= GAMES else percent(chance, 2)


@same_for_everyone
def _added_up(results: ClassResults, step: Ask) -> Slide:
    sent: dict[int, Counter[Fraction]] = {point: Counter() for point in POINTS}
    for answer, students in Counter(results.answers(step).values()).items():
        point, chance = piece_in(answer)
        sent[point][chance] += students
    # The commonest answer stands for its point. The right one wins a tie, or fills a gap.
    ours = {at: max([PIECES[at], *sent[at]], key=sent[at].__getitem__) for at in POINTS}
    pieces = [(listed(sorted(NATURALS), "or"), "given", AT_ONCE)]
    for at, chance in ours.items():
        who = f"{sent[at][chance]:,} of {sent[at].total():,}" if sent[at] else "computer"
        pieces.append((str(at), who, chance))
    wins = [round(GAMES * chance, 1) for *_, chance in pieces]
    rows = [
        (first, who, _written(chance), numbers.shown(won))
        for (first, who, chance), won in zip(pieces, wins, strict=True)
    ]
    in_all = AT_ONCE + sum(ours.values())
    table = shapes.table(
        ("First throw", "Who says so", "Piece", f"Wins in {GAMES:,}"),
        [*rows, ("In all", "", _written(in_all), numbers.shown(sum(wins)))],
    )
    wrong = sum(ours[at] != PIECES[at] for at in POINTS)
    is_filled_in = any(sent.values()) and not all(sent.values())
    remarks = ["The computer did the points that nobody sent."] if is_filled_in else []
    return Slide(_headline(in_all, wrong, any(sent.values())), table, remarks)


def _headline(in_all: Fraction, wrong: int, has_answers: bool) -> str:
    if not has_answers:
        return "Nobody sent a piece, so the computer worked them out."
    if wrong == 1:
        return f"Our pieces add up to {percent(in_all)}, but one is wrong. Which?"
    if wrong:
        return f"Our pieces add up to {percent(in_all)}, but {wrong} are wrong. Which?"
    return f"Our pieces add up to {craps_odds.chances().win}, which is {percent(in_all)}."


def added_up(results: ClassResults, step: Ask) -> Slide:
    mine = NO_ANSWER
    if answer := results.my_answer(step):
        point, chance = piece_in(answer)
        first, then = BRANCHES[point].chance * len(THROWS), BRANCHES[point].then_win
        working = f"{first}/{len(THROWS)} × {then} = {PIECES[point]}"
        mine = f"For point {point} you said {_written(chance)}. The piece is {working}."
        if chance == PIECES[point]:
            mine = f"Your piece for point {point} is right: {working}."
    return replace(_added_up(results, step), mine=mine)
