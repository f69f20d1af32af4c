"""Each kind of question or task has a plot, with no code of its own."""

import pytest

from tests.lessons.room import read, with_steps
from webapp.analysis.contest.entry import ContestEntry
from webapp.engine.vingt_et_un import HouseRules
from webapp.lessons.figures import defaults
from webapp.lessons.figures.shapes import Bar, Quotes, Statements
from webapp.lessons.results import ClassResults

ASK = 'key = "it"; ask = "Well?"'


def plotted(step):
    return read(with_steps(step, 'key = "plot"; show = "Our results"; results_of = "it"'))


def test_numbers_are_a_dot_plot_with_the_right_answer_marked(room):
    room.start(plotted(f"{ASK}; range = [0, 36]; right = 6")).answer(Ann="6", Bo="6", Cy="12")
    slide = room.slide("plot")
    assert (slide.point, slide.mine) == ("Our results", "You gave no answer.")
    assert slide.remarks == ["We gave 3 answers. The median is 6."]
    assert (slide.figure.stacks, slide.figure.marks) == (((6, 2), (12, 1)), ((6, "Right: 6"),))
    on_a_phone = room.slide("plot", seen_by="Cy")
    assert (on_a_phone.mine, on_a_phone.figure.mine) == ("You answered 12.", 12)


def test_percentages_are_stacked_to_the_nearest_five(room):
    room.start(plotted(f"{ASK}; percentage = true")).answer(Ann="49", Bo="1/2", Cy="100%")
    slide = room.slide("plot")
    assert slide.figure.stacks == ((50, 2), (100, 1))
    assert (slide.figure.x.label, slide.figure.marks) == ("Answer, to the nearest 5%", ())
    assert slide.remarks == ["We gave 3 answers. The median is 50%."]


@pytest.mark.parametrize(
    ("low", "high"),
    [("0", "1"), ("-5", "5"), ("0.001", "0.002"), ("1990", "1993"), ("-1000000000", "1000000000")],
)
def test_both_ends_of_any_range_are_on_the_plot(room, low, high):
    room.start(plotted(f"{ASK}; range = [{low}, {high}]")).answer(Ann=low, Bo=high)
    plot = room.slide("plot").figure
    (first, _), (last, _) = plot.stacks
    assert (first, last) == pytest.approx((float(low), float(high)))
    assert plot.x.low < first < last < plot.x.high
    assert 2 <= len(plot.x.ticks) <= 6


def test_choices_are_bars_in_the_files_order(room):
    room.start(plotted(f'{ASK}; choices = ["Yes", "No", "Maybe"]; right = "No"'))
    slide = room.answer(Ann="Yes", Bo="No", Cy="No", Di="No").slide("plot", seen_by="Ann")
    assert slide.figure.bars == (
        Bar("Yes", 1, 0.25, is_mine=True),
        Bar("No", 3, 0.75, is_right=True),
        Bar("Maybe", 0, 0),
    )
    assert slide.mine == "You chose “Yes”."


def test_texts_are_shown_only_once_picked(room):
    room.start(plotted(ASK)).answer(Ann="Luck.", Bo="Something rude.")
    assert room.slide("plot").figure is None
    assert room.pick("it", "Ann", "Luck.").slide("plot").figure == Quotes(("Luck.",))


def test_strategies_are_a_grid(room):
    room.start(plotted(f'{ASK}; widget = "strategy-grid"'))
    slide = room.answer(Ann=ContestEntry.staying_at(17, HouseRules()).code).slide("plot")
    assert (slide.point, slide.figure.macro) == ("Our results", "strategy_grid")


def test_games_are_bars_of_wins_and_losses(room, dice):
    dice("34 11 56 66 12 11")  # Ann wins two games of three, and Bo none
    room.start(plotted('key = "it"; play = "craps"; games = 3')).simulate("Ann", "Bo")
    slide = room.slide("plot", seen_by="Ann")
    assert [(bar.label, bar.size) for bar in slide.figure.bars] == [("Won", 2), ("Lost", 4)]
    assert (slide.remarks, slide.mine) == (["We won 2 of 6 games."], "You won 2 of 3 games.")
    assert room.slide("it").point == "We won 2 of 6 games."


@pytest.mark.parametrize(
    ("task", "labels", "total"),
    [
        ('play = "vingt-et-un"; games = 4', ["Won", "Tied", "Lost"], 8),
        ('play = "loaded-die"; throws = 30', [f"Face {face}" for face in "123456"], 60),
    ],
)
def test_the_other_tasks_count_every_game_or_throw(room, task, labels, total):
    bars = room.start(plotted(f'key = "it"; {task}')).simulate("Ann", "Bo").slide("it").figure.bars
    assert sorted(bar.label for bar in bars) == sorted(labels)
    assert sum(bar.size for bar in bars) == total


@pytest.mark.parametrize(
    ("step", "summary"),
    [
        (ASK, "Nobody answered this question."),
        (f"{ASK}; range = [0, 9]", "Nobody answered this question."),
        (f'{ASK}; choices = ["Yes", "No"]', "Nobody answered this question."),
        ('key = "it"; play = "craps"; games = 3', "No game has been finished."),
        ('key = "it"; play = "loaded-die"; throws = 30', "No die has been thrown."),
    ],
)
def test_a_plot_of_nothing_says_so(room, step, summary):
    slide = room.start(plotted(step)).slide("plot")
    assert slide.skipped.startswith("The class skipped")
    results = ClassResults(room.database, room.classroom, room.runs[0].id)
    assert defaults.plot(results, room.lesson.step("it")).point == summary


def test_lines_stand_alone_where_there_is_no_plot(room):
    room.start(read(with_steps('key = "it"; show = "Rules"; lines = ["One.", "Two."]')))
    slide = room.slide("it")
    assert (slide.point, slide.figure) == ("Rules", Statements(("One.", "Two.")))
