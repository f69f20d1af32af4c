"""Reading a lesson's file: what it accepts, and how it names each mistake."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.lessons.room import read, with_steps
from webapp.lessons import files

GUESS = 'key = "guess"; ask = "How many?"; range = [0, 36]'
VOTE = 'key = "vote"; ask = "Fair?"; choices = ["Yes", "No"]'
CHANCE = 'key = "chance"; ask = "What chance?"; percentage = true'
WHY = 'key = "why"; ask = "Why?"'
GRID = 'key = "grid"; ask = "Paint."; widget = "strategy-grid"'
TRY = 'key = "try"; play = "craps"; games = 5'
DIE = 'key = "die"; play = "loaded-die"; throws = 30'
SHOW = 'key = "look"; show = "Look"'


def problems(file):
    with pytest.raises(files.BadLessonFile) as caught:
        files.read(file if isinstance(file, bytes) else file.encode())
    return list(caught.value.args)


def test_a_few_keys_make_a_whole_lesson():
    lesson = read(with_steps(f"{GUESS}; right = 6", f'{SHOW}; results_of = "guess"', TRY))
    guess, look, task = lesson.steps
    assert (lesson.title, lesson.minutes) == ("Doubles", 2 + 2 + 5)
    assert (guess.title, guess.question.high, guess.question.right) == ("How many?", 36, "6")
    assert (look.headline, lesson.sources(look)) == ("Look", [guess])
    assert (task.task, task.target, task.opens) == ("Play 5 games of craps.", 5, ("craps",))


MISTAKES_IN_THE_LAST_STEP = [
    ([f"{GUESS}; rihgt = 6"], "There is no key called “rihgt”. Did you mean “right”?"),
    (['key = "a"; aks = "Why?"'], "There is no key called “aks”. Did you mean “ask”?"),
    ([f"{SHOW}; games = 3"], "“games” belongs in a step with “play”, and this one has “show”."),
    (['key = "a"'], "exactly one of the keys “ask”, “play” and “show”"),
    ([f'{WHY}; show = "Look"'], "exactly one of the keys “ask”, “play” and “show”"),
    (['key = "two words"; show = "Look"'], "“key” must be one word"),
    ([GUESS, WHY, GUESS], "Its key is repeated: step 1 already has it."),
    (['key = "a"; show = " "'], "“show” is empty."),
    (['key = "a"; show = true'], "“show” must be text, in quotes."),
    (['key = "a"; show = "\\u0000"'], "invisible control character"),
    ([f'{SHOW}; invite = "yes"'], "“invite” must be true or false"),
    # Names
    (['key = "a"; play = "crabs"; games = 5'], "no game called “crabs”. Did you mean “craps”?"),
    (['key = "a"; play = "poker"; games = 5'], "Choose from craps, vingt-et-un and loaded-die."),
    ([f'{SHOW}; opens = ["loaded-die"]'], "There is no game called “loaded-die”."),
    ([f'{SHOW}; reveals = ["ods"]'], "no feature called “ods”. Did you mean “odds”?"),
    ([f'{SHOW}; slide = "craps-win"'], "no slide called “craps-win”. Did you mean “craps-wins”?"),
    ([f'{WHY}; figure = "pie"'], "There is no figure called “pie”."),
    ([f'{WHY}; widget = "slider"'], "There is no widget called “slider”."),
    ([f'{WHY}; rehearse = "wildly"'], "There is no way to rehearse called “wildly”."),
    ([f'{TRY}; hint = "cheat"'], "There is no hint called “cheat”."),
    # Blanks
    ([f'{WHY}; say = "[[craps-chanse]]"'], "no blank called “craps-chanse”. Did you mean"),
    ([TRY, f'{WHY}; say = "[[length of tri]]"'], "no task called “tri”. Did you mean “try”?"),
    ([TRY, f'{WHY}; say = "[[length]]"'], "as [[length of KEY]], with the key of a task."),
    ([TRY, f'{WHY}; say = "[[power of try]]"'], "with the key of a task in loaded-die."),
    ([TRY, f'{WHY}; say = "[[craps-edge of try]]"'], "as [[craps-edge]]."),
    # Questions
    ([f"{GUESS}; right = 37"], "The right answer “37” cannot be given."),
    ([f'{GUESS}; right = "six"'], "The right answer “six” cannot be given."),
    ([f"{GUESS}; right = nan"], "The right answer “nan” cannot be given."),
    ([f"{GUESS}; whole = true; right = 6.5"], "The right answer “6.5” cannot be given."),
    ([f"{CHANCE}; right = 101"], "The right answer “101” cannot be given."),
    ([f"{CHANCE}; right = 0.5"], "could mean 50% or 0.5%"),
    ([f'{WHY}; right = "{"x" * 161}"'], "cannot be given"),
    ([f'{VOTE}; right = "Maybe"'], "“Maybe” is not one of the choices, which are “Yes” and “No”."),
    ([f"{VOTE}; right = 1"], "“1” is not one of the choices"),
    ([f"{GUESS}; rehearse = [3, 40]"], "The answer “40” cannot be given."),
    ([f"{VOTE}; range = [0, 1]"], "cannot have both “choices” and “range”"),
    ([f'{WHY}; choices = ["Yes"]'], "“choices” must list from 2 to 12 answers"),
    ([f'{WHY}; choices = ["Yes", " Yes"]'], "The choice “Yes” is repeated."),
    ([f"{WHY}; range = 36"], "“range” must be the lowest answer and the highest"),
    ([f"{WHY}; range = [36, 0]"], "The range must go from the lowest answer up to the highest."),
    ([f"{WHY}; range = [0, inf]"], "The range has “inf”, where it needs a number"),
    ([f"{WHY}; range = [0, 1.5]; whole = true"], "both ends of the range must be whole"),
    ([f"{WHY}; whole = true"], "“whole” needs a “range”."),
    ([f"{GUESS}; within = 1"], "“within” needs a “right” answer"),
    ([f"{GUESS}; right = 6; within = -1"], "“within” has “-1”, where it needs a number from 0"),
    ([f'{GRID}; right = "x"'], "A question with this widget has no “right” answer"),
    # Other steps
    ([GUESS, f'{SHOW}; results_of = "gues"'], "no step called “gues”. Did you mean “guess”?"),
    ([f'{SHOW}; results_of = "look"'], "“results_of” needs an earlier step"),
    ([SHOW, 'key = "a"; show = "A"; results_of = "look"'], "“look” is no question or task"),
    ([GUESS, WHY, f'{SHOW}; results_of = ["guess", "why"]'], "can name only one step"),
    ([GUESS, f'{WHY}; results_of = "guess"'], "Nothing here uses “results_of”."),
    ([WHY, f'{SHOW}; slide = "craps-wins"; results_of = "why"'], "draws on a task in craps."),
    ([f'{SHOW}; slide = "craps-wins"'], "The slide “craps-wins” draws on a task in craps."),
    (
        [
            TRY,
            'key = "more"; play = "craps"; games = 6',
            f'{SHOW}; slide = "craps-first-against-second"; results_of = ["try", "more"]',
        ],
        "needs two tasks of the same length",
    ),
    ([WHY, f'{GUESS}; start_from = "why"'], "“start_from” needs a question of this kind"),
    ([WHY, f'{GUESS}; fixed_at = "why"'], "“fixed_at” needs a later step"),
    # Limits
    (['key = "a"; play = "craps"'], "A task in craps gives its length as “games”."),
    ([f"{DIE}; games = 5"], "A task in loaded-die gives its length as “throws”."),
    (['key = "a"; play = "craps"; games = 0'], "“games” must be from 1 to 200."),
    (['key = "a"; play = "craps"; games = 201'], "“games” must be from 1 to 200."),
    (['key = "a"; play = "loaded-die"; throws = 29'], "“throws” must be from 30 to 180."),
    (['key = "a"; play = "loaded-die"; throws = 181'], "“throws” must be from 30 to 180."),
    ([f"{SHOW}; minutes = 121"], "“minutes” must be from 0 to 120."),
    ([f'key = "a"; ask = "{"x" * 401}"'], "“ask” has 401 characters, and the most is 400."),
    ([f'{SHOW}; title = "{"x" * 81}"'], "“title” has 81 characters, and the most is 80."),
    ([f'{SHOW}; say = "{"x" * 2001}"'], "“say” has 2,001 characters, and the most is 2,000."),
    ([f"{SHOW}; lines = {['x'] * 13}"], "“lines” has 13 items, and the most is 12."),
    ([f"{WHY}; choices = {list(range(13))}"], "“choices” must list from 2 to 12 answers"),
]


@pytest.mark.parametrize(
    ("steps", "cause"),
    MISTAKES_IN_THE_LAST_STEP,
    ids=[cause for _, cause in MISTAKES_IN_THE_LAST_STEP],
)
def test_a_mistake_names_its_step_and_its_cause(steps, cause):
    (problem,) = problems(with_steps(*steps))
    key = steps[-1].split('"')[1]
    assert problem.startswith(f"Step {len(steps)} (“{key}”): ")
    assert cause in problem


def test_a_plot_cannot_come_before_its_step():
    assert problems(with_steps(f'{SHOW}; results_of = "guess"', GUESS)) == [
        "Step 1 (“look”): “results_of” needs an earlier step, but “guess” is this or a later one."
    ]


def test_every_step_with_a_mistake_is_named_at_once():
    first, second = problems(with_steps(f"{GUESS}; rihgt = 6", WHY, 'show = "Look"'))
    assert first.startswith("Step 1 (“guess”): There is no key")
    assert second.startswith("Step 3: It has no key.")


MISTAKES_IN_THE_FILE = [
    ("", "The lesson has no title."),
    ('title = "A"', "The lesson has no steps."),
    ('titel = "A"', "There is no key called “titel”. Did you mean “title”?"),
    ('title = "A"\n[steps]\nkey = "a"', "[[steps]], in double brackets"),
    ('title = "A"\nsteps = ["a"]', "Step 1: Each step must begin with the line [[steps]]."),
    (with_steps(SHOW).replace("Doubles", "[[nothing]]"), "There is no blank called “nothing”."),
    (with_steps(f"{WHY}; {SHOW}"), "Line 5 repeats the key “key”. Is a [[steps]] line missing"),
    (with_steps(f"{WHY}; {SHOW}").replace("\n", "\r\n"), "Line 5 repeats the key “key”."),
    (with_steps(f'{WHY}; ask = "How?"').rstrip(), "Line 5 repeats the key “ask”."),
    (with_steps(f"{GUESS}; range = [\n0,\n9,\n]"), "Line 6 repeats the key “range”."),
    (with_steps(f'{WHY}; ask = """\nHow?\n"""'), "Line 5 repeats the key “ask”."),
    (with_steps('key = "a"; ask = Why?'), "Line 4 is not valid TOML (Invalid value): “ask = Why?”"),
    (with_steps('key = "a"; ask = "Why?'), "Line 4 is not valid TOML"),
    (with_steps('key = "a"; ask = “Why?”'), "Line 4 has curly quotes."),
    (with_steps('key = "a"; ask = "Où?"').encode("cp1252"), "Line 4 is not UTF-8."),
    (with_steps('key = "a"; ask =\xa0"Why?"'), "Line 4 has a space or line break of an unusual"),
    (with_steps('\xa0key = "a"'), "Line 3 has a space or line break of an unusual kind."),
    (with_steps(SHOW).replace("\n", "\r"), "Line 1 has a space or line break of an unusual"),
    (
        with_steps('ask = "Quoi\xa0?" x; key = "a"').replace("\n", "\r\n"),
        "Line 3 is not valid TOML",
    ),
    (f"```toml\n{with_steps(SHOW)}```", "Line 1 is a row of backticks"),
    (with_steps(SHOW).encode("utf-16"), "Line 1 is not UTF-8."),
    ("\n" + "a." * 40 + "a = 1", "Line 2 has too many names joined by dots."),
    ("title = " + "[" * 5_000, "too many brackets"),
    ("title = " + "9" * 5_000, "a number that is too long"),
    ("title = 0x" + "f" * 5_000, "a number that is too long"),
]


@pytest.mark.parametrize(
    ("file", "cause"), MISTAKES_IN_THE_FILE, ids=[cause for _, cause in MISTAKES_IN_THE_FILE]
)
def test_a_mistake_in_the_file_as_a_whole_is_named(file, cause):
    (problem,) = problems(file)
    assert cause in problem


def test_a_lesson_has_up_to_60_steps():
    steps = [f'key = "s{number}"; show = "Look"' for number in range(61)]
    assert len(read(with_steps(*steps[:60])).steps) == 60
    assert problems(with_steps(*steps)) == ["The lesson has 61 steps, and the most is 60."]


def test_a_file_has_up_to_200_kilobytes():
    full = with_steps(SHOW).ljust(200_000, "#")
    assert read(full).title == "Doubles"
    assert problems(full + "#") == ["The file is too large. The most is 200 KB."]


def test_a_file_saved_on_windows_is_the_same_lesson():
    file = with_steps(f'{WHY}; say = """\nOne.\nTwo."""')
    assert read("\ufeff" + file.replace("\n", "\r\n")).content == read(file).content


@pytest.mark.parametrize(
    "text", ["{{ 7*7 }}", "{% if x %}", "{0}", "{name}", "$5", "${x}", "100%", "%s", "[[1, 2]]"]
)
def test_text_comes_out_as_typed(text):
    ask, show, task = read(
        with_steps(
            f'key = "a"; ask = "{text}"; choices = ["{text}", "No"]; right = "{text}"',
            f'key = "b"; show = "{text}"; lines = ["{text} [[craps-chance]]"]; say = "{text}"',
            f'{TRY}; task = "{text}"',
        )
    ).steps
    assert {ask.prompt, ask.question.right, show.headline, show.notes.say, task.task} == {text}
    assert show.lines == (f"{text} 244/495",)


def test_blanks_are_filled_in_texts_ranges_and_answers():
    guess, chance, _ = read(
        with_steps(
            'key = "a"; ask = "A 7 has [[ways-to-throw-7]] of [[ throws-of-two-dice ]] ways."; '
            'range = [0, "[[length of die]]"]; right = "[[fair-sixes of die]]"',
            f'{CHANCE}; right = "[[craps-chance]]"; within = 0.5',
            DIE,
        )
    ).steps
    assert guess.prompt == "A 7 has 6 of 36 ways."
    assert (guess.question.high, guess.question.right) == (30, "5")
    marks = [chance.question.is_right(answer) for answer in ("48.7", "48.8", "49.7", "49.8")]
    assert marks == [False, True, True, False]  # 244/495 is 49.29%


@pytest.mark.parametrize(
    ("question", "stored"),
    [
        (f"{GUESS}; right = 0", "0"),
        (f"{WHY}; range = [0, 5000]; right = 1.125", "1.125"),
        (f'{CHANCE}; right = "0.5%"', "0.5"),
        (f"{WHY}; choices = [5, 6]; right = 6", "6"),
        (f'{WHY}; choices = {{ y = "Yes", n = "No" }}; right = "No"', "n"),
        (f'{WHY}; choices = {{ y = "Yes", n = "No" }}; right = "n"', "n"),
    ],
)
def test_the_right_answer_is_stored_as_a_students_would_be(question, stored):
    assert read(with_steps(question)).steps[0].question.right == stored


KEYS = sorted({key for kind in files.fields.STEP_KEYS.values() for key in kind})
VALUES = ['""', '"a"', '"guess"', "0", "-1", "1e400", "1e20", "true", "false", "[]", "[[]]", "{}"]
VALUES += ["[1, 2]", "{ a = 1, b = [] }", "2030-05-17", '"[[length of try]]"', '["guess", 1]']


@given(
    st.sampled_from([GUESS, VOTE, CHANCE, WHY, GRID, TRY, SHOW]),
    st.dictionaries(st.sampled_from(KEYS), st.sampled_from(VALUES), min_size=1, max_size=2),
)
def test_any_value_under_any_key_is_read_or_refused_by_its_step(step, changes):
    values = dict(line.split(" = ") for line in step.split("; ")) | changes
    file = with_steps("; ".join(f"{key} = {value}" for key, value in values.items()))
    try:
        assert len(read(file).steps) == 1
    except files.BadLessonFile as refusal:
        assert str(refusal).startswith("Step 1")
