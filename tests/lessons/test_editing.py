"""Changing a lesson as its forms do, with no request."""

import json

import pytest

from tests.lessons.room import read, with_steps
from webapp.lessons import catalog, editing, figures, files, library, previews
from webapp.lessons.editing import merging, outline, step_edits, values
from webapp.lessons.files.fields import Mistake
from webapp.lessons.steps import Ask, Play
from webapp.storage.teacher_accounts import OWNER

QUOTING = with_steps(
    'key = "guess"; ask = "How many of [[length of try]] games?"; range = [0, 5]; right = 1.125',
    'key = "try"; play = "craps"; games = 5; task = "Play [[length of try]] times."',
    'key = "tries"; show = "How we did"; results_of = "try"',
    'key = "again"; ask = "And now?"; range = [0, 5]; start_from = "guess"; rehearse = [4, 5]',
)


class Editor:
    def __init__(self, database, text):
        self.database, self.id = database, library.add(database, OWNER, text.encode())[0]

    @property
    def file(self):
        with self.database.reading() as connection:
            return library.file_of(connection, OWNER, self.id)

    @property
    def lesson(self):
        with self.database.reading() as connection:
            return library.find(connection, OWNER, self.id)

    @property
    def draft(self):
        return files.read_draft(self.file.encode())

    def form(self, key, **typed):
        boxes = step_edits.boxes(self.draft, key)
        return boxes | {"drawn": merging.fingerprint(boxes)} | typed

    def send(self, key, form):
        step_edits.change(self.database, OWNER, self.id, key, form)
        return self.lesson.step(key)

    def change(self, key, **typed):
        return self.send(key, self.form(key, **typed))

    def add(self, new, **typed):
        sent = step_edits.blank_step(self.draft, new, None)[1] | typed
        key = step_edits.add(self.database, OWNER, self.id, new, sent)
        return self.lesson.step(key)

    def drop(self, key, agreed=()):
        editing.save(
            self.database, OWNER, self.id, lambda it: outline.without_step(it, key, agreed)
        )
        return [step.key for step in self.lesson.steps]


@pytest.fixture
def editor(database):
    return Editor(database, QUOTING)


def draft_of(lesson_id):
    return files.read_draft(catalog.file_of(lesson_id))


@pytest.mark.parametrize("lesson_id", catalog.BUILT_IN)
def test_what_is_written_reads_back_the_same(lesson_id):
    again = read(files.written(draft_of(lesson_id)))
    assert json.loads(again.content) == json.loads(catalog.LESSONS[lesson_id].content)


@pytest.mark.parametrize("lesson_id", catalog.BUILT_IN)
def test_every_step_shows_no_blank_and_is_unchanged_by_saving(lesson_id):
    draft = draft_of(lesson_id)
    for step in draft["steps"]:
        boxes = values.of_step(draft, step)
        assert "[[" not in "".join(boxes.values())
        assert values.with_values(draft, step, boxes) == step


@pytest.mark.parametrize("lesson_id", catalog.BUILT_IN)
def test_any_step_can_be_dropped(lesson_id):
    draft = draft_of(lesson_id)
    for key in outline.keys_of(draft):
        others = outline.dropping(draft, key).dropped_too
        shorter = outline.without_step(draft, key, others)
        assert len(files.lesson_of_draft(shorter).steps) == len(draft["steps"]) - len(others) - 1


def test_figures_follow_a_task_s_length_after_their_sentence_is_reworded(editor):
    assert editor.form("guess")["ask"] == "How many of 5 games?"
    editor.change("guess", ask="Out of 5 games, how many of 5 games will you win?\r\nBe brave.")
    assert editor.change("try", games="12").task == "Play 12 times."
    assert "12 games" in editor.lesson.step("guess").prompt
    assert editor.lesson.step("guess").prompt.endswith("win?\nBe brave.")


def test_a_number_that_is_left_alone_is_kept_and_stale_simulated_answers_go(editor):
    assert editor.change("guess", high="9").question.right == "1.125"
    assert editor.change("again", high="3").rehearse == ""
    assert editor.change("again", kind="text").start_from is None


@pytest.mark.parametrize(
    ("typed", "right", "wrong"),
    [
        ({"choice_1": "Yes", "choice_3": "=No", "right_choice": "choice_3"}, "=No", "Yes"),
        ({"kind": "number", "right": "1/6", "within": "0,01"}, "0.17", "0.18"),
        ({"kind": "number", "low": "0", "high": "36", "whole": "y", "right": "6"}, "6", "7"),
        ({"kind": "percentage", "right": "25%"}, "1/4", "26"),
        ({"kind": "text", "right": "007"}, "007", "7"),
    ],
)
def test_each_kind_of_question_is_added_and_marked(editor, typed, right, wrong):
    question = editor.add("question", ask="Well?", **typed).question
    assert [question.is_right(question.read(each)) for each in (right, wrong)] == [True, False]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"ask": " "}, "“Question” is empty."),
        ({"ask": "x" * 401}, "has 401 characters, and the most is 400"),
        ({"ask": "x\n" * 13}, "has 13 lines"),
        ({"minutes": "soon"}, "“Minutes” must be a number"),
        ({"choice_1": "Only"}, "at least two choices"),
        ({"choice_1": "A", "choice_2": "A"}, "“A” is repeated"),
        (
            {"choice_1": "A", "choice_2": "B", "right_choice": "choice_4"},
            "marked as right is empty",
        ),
        ({"kind": "number", "low": "5", "high": "1"}, "lowest answer up to the highest"),
        ({"kind": "number", "high": "9", "right": "10"}, "“10” cannot be given"),
        ({"kind": "number", "within": "1"}, "needs a right answer"),
        ({"kind": "essay"}, "what kind of answer"),
        ({"kind": "text", "after": "gone"}, "Choose its place again"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(editor, typed, cause):
    with pytest.raises(Mistake, match=cause):
        editor.add("question", **{"ask": "Well?"} | typed)
    assert editor.file == QUOTING


def test_a_repeated_request_adds_one_step(editor):
    first, again = (editor.add("task", play="vingt-et-un", after="guess") for _ in range(2))
    assert (first.task, first.key) == ("Play 10 games of Vingt-et-un.", again.key)
    assert editor.lesson.number_of(first.key) == 2
    assert (editor.lesson.minutes, len(editor.lesson.steps)) == (16, 5)


def test_results_cannot_come_before_their_step(editor):
    assert editor.add("results").results_of == ("again",)
    with pytest.raises(Mistake, match="“How we did” draws on “Play 5 times"):
        editor.change("try", after="again")


def test_dropping_a_step_takes_those_that_need_it_only_by_agreement(editor):
    assert outline.dropping(editor.draft, "try") == (["tries"], ["guess"])
    with pytest.raises(Mistake, match="Nothing is dropped"):
        editor.drop("try")
    assert editor.drop("try", ["tries"]) == ["guess", "again"]
    assert editor.lesson.step("guess").prompt == "How many of 5 games?"
    assert editor.drop("guess") == ["again"]
    with pytest.raises(Mistake, match="at least one step"):
        editor.drop("again")


def test_a_built_in_slide_keeps_the_step_that_it_is_built_on(database):
    editor = Editor(
        database,
        with_steps(
            'key = "guess"; ask = "Chance?"; percentage = true',
            'key = "try"; play = "craps"; games = 5',
            'key = "p"; show = "Ours"; slide = "craps-predictions"; results_of = ["guess", "try"]',
        ),
    )
    with pytest.raises(Mistake, match="“Ours” is built on this step"):
        editor.change("guess", kind="text")
    changed = editor.change("p", say="Look!", show="Mine", results_of="try")
    assert (changed.notes.say, changed.results_of) == ("Look!", ("guess", "try"))


def test_two_screens_keep_each_other_s_changes_and_a_clash_is_asked_about(editor):
    other_box, same_box = editor.form("try", say="Go!"), editor.form("try", games="7")
    editor.change("try", games="9")
    assert editor.send("try", other_box).target == 9
    with pytest.raises(merging.Overtaken) as clash:
        editor.send("try", same_box)
    assert (clash.value.values["games"], clash.value.values["say"]) == ("7", "Go!")


def test_copies_have_titles_of_their_own_and_an_untouched_one_is_used_again(database):
    first = library.copy(database, OWNER, "craps")
    assert library.copy(database, OWNER, "craps") == first
    editing.save(database, OWNER, first, lambda draft: draft | {"summary": "Mine"})
    library.copy(database, OWNER, "craps")
    with database.reading() as connection:
        titles = {each.title for each in library.on_offer(connection, OWNER, None).own}
    assert titles == {"Is it fair? (copy)", "Is it fair? (copy 2)"}


@pytest.mark.parametrize("lesson_id", catalog.BUILT_IN)
def test_every_step_has_a_preview_in_which_the_class_has_done_its_part(database, lesson_id):
    lesson = catalog.LESSONS[lesson_id]
    for step in lesson.steps:
        students = previews.preview(lesson, step.key).students
        results = previews.PreviewResults(database, previews.CLASSROOM, 0, students=students)
        if isinstance(step, Ask | Play):
            assert len(results.finished(step)) == 24
        else:
            assert not figures.slide(lesson, step, results).skipped


def test_double_brackets_stay_as_typed(editor):
    assert editor.change("guess", ask="Is [[x]] of 5 games whole?").prompt.startswith("Is [[x]] of")
    editor.change("guess", ask="Is [[x]] of 5 games [[craps-chance]]?")
    editor.change("try", games="6")
    assert editor.lesson.step("guess").prompt == "Is [[x]] of 6 games [[craps-chance]]?"


def test_tasks_that_a_slide_compares_change_length_together(database):
    editor = Editor(database, catalog.file_of("craps").decode())
    editor.change("second-games", games="10")
    assert editor.lesson.step("first-games").target == 10
    mystery = Editor(database, catalog.file_of("loaded-die").decode())
    with pytest.raises(Mistake, match="needs more throws in the second task"):
        mystery.change("first-throws", throws="180")


def test_a_choice_that_a_slide_knows_keeps_its_meaning_when_it_moves(database):
    editor = Editor(database, catalog.file_of("loaded-die").decode())
    fair, loaded = (editor.form("first-verdict")[box] for box in ("choice_1", "choice_2"))
    swapped = editor.change("first-verdict", choice_1=loaded, choice_2=fair).question.options
    assert list(swapped.items()) == [("loaded", loaded), ("fair", fair)]
    reworded = editor.change("first-verdict", choice_1="Crooked").question.options
    assert reworded == {"loaded": "Crooked", "fair": fair}
