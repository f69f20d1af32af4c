"""The questions with dice: what each reads, refuses and plots."""

from fractions import Fraction
from random import Random

import pytest

from tests.lessons.room import read, with_steps
from webapp import typed
from webapp.analysis.chi_square_lines import chance_of_reaching
from webapp.engine.loaded_die import CRITICAL_VALUE, FAIR, LOADED
from webapp.lessons.figures.craps import games_to_show_the_gap
from webapp.lessons.files import BadLessonFile
from webapp.lessons.widgets import WIDGETS

GRID, TALLY, PIECE = (WIDGETS[name] for name in ("throw-grid", "tally", "point-piece"))
RIGHT_PIECES = {4: "1/36", 5: "2/45", 6: "25/396", 8: "25/396", 9: "2/45", 10: "1/36"}


def asked_and_shown(question):
    ask = f'key = "it"; ask = "Well?"; {question}'
    return read(with_steps(ask, 'key = "plot"; show = "Ours"; results_of = "it"'))


def test_taps_are_right_only_if_they_are_all_the_right_ones_and_no_more(room):
    room.start(asked_and_shown('widget = "throw-grid"; right = 4'))
    room.answer(Ann="3+1 2+2 1+3", Bo="1+3 2+2", Cy="4 6+6").next()
    assert [row["right"] for row in room.answer_rows()] == [1, 0, 0]
    slide = room.slide("plot", seen_by="Bo")
    tapped = {cell.throw: cell.number for cell in slide.figure.cells if cell.number}
    assert tapped == {(1, 3): 3, (2, 2): 3, (3, 1): 2, (6, 6): 1}
    assert "1 of 3 tapped just the ✓ throws" in slide.remarks[0]
    assert slide.mine.startswith("You found 2 of the 3, and tapped 0 others.")


@pytest.mark.parametrize(("text", "cause"), [("", "at least one"), ("1+3 7+1", "“7\\+1” is not")])
def test_a_grid_refuses(text, cause):
    with pytest.raises(typed.Unreadable, match=cause):
        GRID.read(text)


def test_a_tally_takes_blanks_strokes_and_a_few_throws_too_many():
    assert TALLY.read("typed: ;-; 3 ;||||;//// /;6;5;4;3;2.0;1") == "typed: 0;0;3;4;5;6;5;4;3;2;1"


@pytest.mark.parametrize(
    ("boxes", "cause"),
    [
        (";;;;;;;;;;", "Type how many times"),
        ("1;2;3;4;5;66;5;4;3;2;1", "add up to 96, but the task is 30"),
        ("0;0;0;1;1;2;0;0;0;0;0", "add up to 4,"),
        ("0;0;0;0;5;5;5;0;0;0;15", "almost never make 12 as often as 15 times in 30"),
        ("0;0;0;0;0;30;0;0;0;0;0", "almost never make 7"),
        ("1;2;3;4;-5;6;5;4;3;2;1", "for 6 cannot be less than 0"),
        ("1;2.5;3;4;5;6;5;4;3;2;1", "for 3 must be a whole number"),
        ("lots;2;3;4;5;6;5;4;3;2;1", "for 2 must be a number"),
    ],
)
def test_a_tally_must_make_sense(boxes, cause):
    with pytest.raises(typed.Unreadable, match=cause):
        TALLY.read(f"typed: {boxes}")


def test_honest_tallies_are_taken():
    random = Random(1)
    for _ in range(300):
        totals = [random.randint(1, 6) + random.randint(1, 6) for _ in range(30)]
        text = "typed: " + ";".join(str(totals.count(total)) for total in range(2, 13))
        assert TALLY.read(text) == text


@pytest.mark.parametrize(
    "working", ["2/45", "16/360", "4/36 x 4/10", "(1/9) × (2/5)", "1/9*0.4", "4/36 X 40% = 2/45"]
)
def test_a_piece_may_be_written_in_any_usual_way(working):
    assert PIECE.read(f"point 5: {working}") == "point 5: 2/45"


@pytest.mark.parametrize("working", ["", "4.4", "1/0", "1/9 x", "1/2 x 1/2 x 1/2", "9" * 5000])
def test_a_piece_must_be_one_chance(working):
    with pytest.raises(typed.Unreadable):
        PIECE.read(f"point 5: {working}")


def test_the_classs_pieces_add_up_to_the_chance_of_winning(room):
    room.start(asked_and_shown('widget = "point-piece"'))
    room.answer(**{f"S{at}": f"point {at}: {piece}" for at, piece in RIGHT_PIECES.items()})
    room.answer(S5="point 5: 4.4%").next()
    slide = room.slide("plot", seen_by="S5")
    assert slide.remarks == ["Our pieces add up to 244/495, which is 49.3%."]
    assert " ".join(row[-1] for row in slide.figure.rows) == "440 55 88 125 125 88 55 976"
    assert slide.mine == "Your piece for point 5 is right: 4/36 × 2/5 = 2/45."


def test_a_wrong_piece_stays_in_the_sum_and_a_missing_one_is_the_computers(room):
    room.start(asked_and_shown('widget = "point-piece"'))
    room.answer(Ann="point 4: 1/3", Bo="point 5: 2/45").next()
    slide = room.slide("plot", seen_by="Ann")
    assert slide.remarks[0] == "Our pieces add up to 79.8%, but one is wrong. Which?"
    assert [row[1] for row in slide.figure.rows[1:4]] == ["1 of 1", "1 of 1", "computer"]
    assert slide.mine == "For point 4 you said 1/3. The piece is 3/36 × 1/3 = 1/36."


@pytest.mark.parametrize(
    ("throws", "alarms", "power"), [(30, 0.048479, 0.269716), (60, 0.047819, 0.500894)]
)
def test_any_lines_costs_agree_with_the_usual_lines(throws, alarms, power):
    found = [float(chance_of_reaching(CRITICAL_VALUE, die, throws)) for die in (FAIR, LOADED)]
    assert found == pytest.approx([alarms, power], abs=1e-6)
    assert chance_of_reaching(Fraction(0), LOADED, throws) == 1


def test_each_student_learns_what_their_line_costs(room):
    fair = 'key = "fair"; ask = "Throw"; widget = "fair-die"; poll = true'
    line = 'key = "line"; ask = "Where?"; range = [0, 40]'
    costs = 'key = "costs"; show = "Costs"; slide = "die-line-costs"; results_of = ["fair", "line"]'
    room.start(read(with_steps(fair, line, costs)))
    room.answer(Ann="5 5 5 5 5 5, 3 4 3 4 4 12", Bo="0 0 0 0 0 30")
    pile = {label: sets for label, sets in room.slide("fair").figure.chart.rows if sets}
    assert pile == {"0 to under 2": 1, "12 to under 14": 1, "20 or more": 1}
    slide = room.next().answer(Ann="11.07", Bo="0").next().slide("costs", seen_by="Ann")
    assert "accuses 4.8% of fair dice, and misses 73.0% of loaded dice" in slide.mine
    assert [cell.text for cell in slide.figure.rows[0][1:]] == ["100.0%", "0.0%"]


def test_the_games_that_it_takes_to_show_the_gap():
    assert [round(games_to_show_the_gap(power), -2) for power in (0.5, 0.8)] == [19_200, 39_200]


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ('ask = "?"; widget = "throw-grid"; right = "13"', "“13” is not a throw"),
        ('ask = "?"; widget = "tally"; right = "7"', "no “right” answer"),
        ('ask = "?"; widget = "tally"; throws = 5', "from 10 to 180"),
        ('ask = "?"; widget = "fair-die"; throws = 120', "from 30 to 60"),
        ('ask = "?"; range = [0, 9]; throws = 30', "needs the widget “tally” or “fair-die”"),
        ('ask = "?"; poll = true; slide = "totals-ways"', "both “poll” and “slide”"),
        ('ask = "?"; slide = "totals-pooled"', "draws on a question with the widget tally"),
        ('show = "!"; dice = ["3+7"]', "one die or two"),
        ('show = "!"; ideas = ["Sample space"]', "a term, a colon"),
    ],
)
def test_a_file_is_told_what_is_wrong(step, cause):
    with pytest.raises(BadLessonFile, match=cause):
        read(with_steps(f'key = "it"; {step}'))
