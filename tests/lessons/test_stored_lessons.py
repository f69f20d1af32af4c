"""A run keeps its lesson as it began."""

from tests.lessons.room import read, with_steps
from webapp.lessons import figures
from webapp.lessons.steps import lesson_from, lesson_of

GUESS = 'key = "guess"; ask = "How many doubles?"; range = [0, 36]; right = 6'
PLOT = 'key = "plot"; show = "Our guesses"; results_of = "guess"'
WHY = 'key = "why"; ask = "Why?"'
EDITED = 'key = "guess"; ask = "How many sevens?"; choices = ["5", "9"]; right = "9"'


def test_an_edited_lesson_changes_no_answer_or_score_of_an_earlier_run(room):
    room.start(read(with_steps(GUESS, PLOT, WHY))).answer(Ann="6", Bo="9")
    room.next().next().answer(Ann="Luck.").end()
    room.start(read(with_steps(EDITED))).answer(Bo="9").end()
    lesson_from.cache_clear()  # as after a restart

    assert [step.key for step in lesson_of(room.runs[0]).steps] == ["guess", "plot", "why"]
    columns = ("run", "player", "prompt", "answer", "right")
    assert [tuple(row[name] for name in columns) for row in room.answer_rows()] == [
        (1, "Ann", "How many doubles?", 6, 1),
        (1, "Bo", "How many doubles?", 9, 0),
        (1, "Ann", "Why?", "Luck.", None),
        (2, "Bo", "How many sevens?", "9", 1),
    ]
    assert room.scores() == {"Ann": [1000, 0], "Bo": [500, 1000]}


def test_a_retired_slide_falls_back_on_the_default_plot(room, dice, monkeypatch):
    dice("34 11 56")
    task = 'key = "try"; play = "craps"; games = 3; slide = "craps-wins-so-far"'
    wins = 'key = "wins"; show = "What we won"; slide = "craps-wins"; results_of = "try"'
    exact = 'key = "exact"; show = "The exact chance"; slide = "craps-exact-chance"'
    room.start(read(with_steps(task, wins, exact))).simulate("Ann")
    assert room.slide("wins").figure.stacks == ((2, 1),)

    monkeypatch.setattr(figures, "SLIDES", {})
    lesson_from.cache_clear()
    slide = room.slide("wins")
    assert (slide.point, slide.remarks) == ("What we won", ["We won 2 of 3 games."])
    assert [(bar.label, bar.size) for bar in slide.figure.bars] == [("Won", 2), ("Lost", 1)]
    assert room.slide("try").figure == slide.figure
    assert (room.slide("exact").point, room.slide("exact").figure) == ("The exact chance", None)
