"""A mystery. Each student judges a secret die, and the class meets false alarms and power."""

from functools import partial
from random import Random

from webapp.analysis.loaded_die_odds import rates
from webapp.engine.loaded_die import (
    FAIR,
    LOADED,
    Counts,
    chi_square,
    expected_count,
    is_called_loaded,
)
from webapp.play.loaded_die import FACE_TOTALS, LOADED_DIE, ThrowDie, face_counts
from webapp.storage.totals import Totals
from webapp.text import number, percent
from webapp.views.lessons import loaded_die_reveals as reveals
from webapp.views.lessons import loaded_die_slides as slides
from webapp.views.lessons.loaded_die_slides import BY_EYE, CUTOFF, FIRST, SECOND, Round
from webapp.views.lessons.questions import Choice, Number, Percentage
from webapp.views.lessons.steps import Ask, Lesson, Notes, Play, Show, Student

# It has no right answer, because a mark beside it would give the die away.
VERDICT = Choice({FAIR.name: "Fair", LOADED.name: "Loaded"})
FEW, MANY = rates(FIRST.throws), rates(SECOND.throws)
AVERAGE = expected_count(FIRST.throws)
MANY_SIXES = 9


def _counts(student: Student, round: Round) -> Counts:
    work = student.work.get(round.task)
    return face_counts(work.counts if work else Totals())


def judge_by_eye(student: Student, random: Random) -> str:
    is_suspect = _counts(student, FIRST)[-1] >= AVERAGE + random.randint(2, 5)
    return LOADED.name if is_suspect else FAIR.name


def work_out_chi_square(student: Student, random: Random) -> str:
    counts, slip = _counts(student, FIRST), random.choice([0, 0, 0, 0, 0.8])
    return number(chi_square(counts) + slip, 1) if any(counts) else "0"


def judge_by_test(round: Round, student: Student, _: Random) -> str:
    counts = _counts(student, round)
    return LOADED.name if any(counts) and is_called_loaded(counts) else FAIR.name


STEPS: list[Ask | Play | Show] = [
    Show(
        key="mystery",
        title="The mystery die",
        slide=slides.mystery,
        invites=True,
        notes=Notes(
            3,
            "Have everyone join. Say: some of you are about to be handed a cheat's die, and you "
            "must judge it by its throws alone. Each student has a coin toss of their own.",
            wrong_idea="A loaded die shows a six nearly every time.",
        ),
    ),
    Ask(
        key="suspicion",
        title="Draw your line",
        prompt=f"You throw a die {FIRST.throws} times. How many sixes would make you suspect it?",
        question=Number(0, FIRST.throws, whole=True),
        simulate=lambda _, random: str(random.choice([6, 7, 8, 8, 9, 10, 10, 10, 12, 15])),
        notes=Notes(
            2,
            "Ask for the smallest number that would worry them. There is no right answer.",
            wrong_idea=f"A fair die gives {AVERAGE} sixes, so any more is suspicious.",
        ),
    ),
    Show(
        key="suspicions",
        title="Where we draw the line",
        slide=slides.suspicions,
        notes=Notes(
            2,
            "Each phone says how often a fair die would cross that student's line. Ask what goes "
            "wrong with a low line, and what with a high one.",
            answer="A low line accuses fair dice. A high one lets loaded dice go.",
        ),
    ),
    Play(
        key=FIRST.task,
        title="Gather evidence",
        game=LOADED_DIE,
        task=f"Throw your die {FIRST.throws} times.",
        target=FIRST.throws,
        unit="throw",
        counted=FACE_TOTALS,
        further="Compare counts with a neighbour. Whose die looks more suspicious, and why?",
        live=slides.sixes_so_far,
        simulate=lambda *_: ThrowDie(FIRST.throws),
        notes=Notes(
            3,
            "Ask who has changed their mind since the first batch. Point at the plot: can we see "
            "where the fair dice end and the loaded ones begin?",
            wrong_idea="Three sixes in a row settle it.",
        ),
    ),
    Ask(
        key=BY_EYE,
        title="Your verdict, by eye",
        prompt="Is your die fair or loaded?",
        question=VERDICT,
        context=slides.my_counts,
        simulate=judge_by_eye,
        notes=Notes(
            1,
            "No sums yet. Everyone must commit, however unsure.",
            wrong_idea="A fair die's columns would be level.",
        ),
    ),
    Show(
        key="eye-verdicts",
        title="What our eyes say",
        slide=slides.verdicts_by_eye,
        notes=Notes(
            2,
            "Ask an accuser and a defender with similar counts for their reasons. Then say: a "
            "court needs one rule for everyone, fixed before it sees the evidence.",
        ),
    ),
    Show(
        key="measure",
        title="One number for the evidence",
        slide=slides.how_to_measure,
        notes=Notes(
            4,
            "Go down one column, then let them call out the rest. Ask why we square the gaps.",
            wrong_idea="Just add up the gaps.",
            answer="The gaps always add up to 0. Squares cannot cancel, and they make one large "
            "gap count for more than several small ones.",
        ),
    ),
    Ask(
        key="chi-square",
        title="Measure your die",
        prompt="What is your chi-square? Square each gap, add up, and divide by the average.",
        question=Number(0, 200),
        context=slides.my_counts,
        simulate=work_out_chi_square,
        notes=Notes(
            4,
            "Paper helps. Neighbours can check each other. The next slide tells each student "
            "the right figure, so a slip does no harm.",
            wrong_idea="A negative gap has a negative square.",
            answer=f"Each die has its own. In {FIRST.throws} throws the average is {AVERAGE}.",
        ),
    ),
    Show(
        key="line",
        title="How uneven is too uneven?",
        slide=slides.the_line,
        notes=Notes(
            3,
            "Even a fair die is uneven. The line is put where few fair dice reach it. Ask "
            "whether a die beyond it must be loaded.",
            wrong_idea="Past the line is proof.",
            answer=f"No: {percent(FEW.false_alarm)} of fair dice get there by luck.",
        ),
    ),
    Ask(
        key=FIRST.verdict,
        title="The test's verdict",
        prompt=f"The line is at {CUTOFF}. What does the test call your die?",
        question=VERDICT,
        context=partial(slides.my_test, FIRST),
        simulate=partial(judge_by_test, FIRST),
        notes=Notes(
            1,
            "They must follow the rule, even against their instinct. Ask who had to change "
            "sides. The next step reveals every die, so wait for everyone.",
            answer=f"Loaded at {CUTOFF} or more, and otherwise fair.",
        ),
    ),
    Show(
        key="eye-reveal",
        title="The truth",
        slide=reveals.reveal_by_eye,
        notes=Notes(
            3,
            "Each phone now names its die. Ask for hands in each of the four boxes. Which "
            "mistake is worse in a court? In a smoke alarm?",
            wrong_idea="Whoever was wrong must have reasoned badly.",
            answer="Good reasoning can meet unlucky throws. Which mistake is worse depends on "
            "what each one costs.",
        ),
    ),
    Show(
        key="first-reveal",
        title="How the test did",
        slide=partial(reveals.reveal_by_test, FIRST),
        notes=Notes(
            3,
            "Read the exact rates: few false alarms, but most loaded dice get away. Ask how we "
            "could catch more. Our own shares may be far from them, since we have few dice.",
            wrong_idea="Lower the line. That catches more, but accuses more fair dice too.",
            answer="Throw more. If eyes beat the test, it is because they knew to watch the sixes, "
            f"while chi-square watches every face. Accusing at {MANY_SIXES} sixes catches "
            f"{percent(slides.chance_of_sixes(LOADED, MANY_SIXES))}, with "
            f"{percent(slides.chance_of_sixes(FAIR, MANY_SIXES))} false alarms.",
        ),
    ),
    Ask(
        key="power",
        title="Predict",
        prompt=f"With {FIRST.throws} throws the test catches {percent(FEW.power, 0)} of loaded "
        f"dice. What share will it catch with {SECOND.throws}?",
        question=Percentage(),
        simulate=lambda _, random: random.choice(["35", "50", "1/2", "60", "75%", "80", "100"]),
        notes=Notes(
            1,
            "The line stays where it is. Only the number of throws changes.",
            wrong_idea="Four times the throws catch four times as many.",
            answer=f"{percent(MANY.power)}. Keep it to yourself for now.",
        ),
    ),
    Show(
        key="power-guesses",
        title="What we expect",
        slide=reveals.power_guesses,
        notes=Notes(1, "Ask also: will false alarms go up, go down or stay the same?"),
    ),
    Play(
        key=SECOND.task,
        title="A new die",
        game=LOADED_DIE,
        task=f"Throw your new die {SECOND.throws} times.",
        target=SECOND.throws,
        unit="throw",
        counted=FACE_TOTALS,
        further="How many sixes would a fair die give on average? And a loaded one? Which is "
        "yours nearer?",
        live=slides.chi_squares_so_far,
        simulate=lambda *_: ThrowDie(SECOND.throws),
        notes=Notes(
            3,
            "Everyone has a fresh coin toss. This time the phone works out chi-square. Watch "
            "whether the dice split into two groups.",
            wrong_idea="I had the loaded die last time, so this one is probably fair.",
            answer=f"On average a fair die gives {SECOND.throws * FAIR.chance(6)} sixes, and a "
            f"loaded one {SECOND.throws * LOADED.chance(6)}.",
        ),
    ),
    Ask(
        key=SECOND.verdict,
        title="The test's verdict",
        prompt=f"The line is still at {CUTOFF}. What does the test call your new die?",
        question=VERDICT,
        context=partial(slides.my_test, SECOND),
        simulate=partial(judge_by_test, SECOND),
        notes=Notes(1, "Ask who feels surer than last time. The next step reveals every die."),
    ),
    Show(
        key="second-reveal",
        title="The truth, again",
        slide=partial(reveals.reveal_by_test, SECOND),
        notes=Notes(
            2,
            "Ask which exact rate has moved, and which has hardly changed.",
            wrong_idea="More throws mean fewer false alarms.",
            answer="The line sets the false alarms. More throws cut the misses.",
        ),
    ),
    Show(
        key="power-grows",
        title="More evidence, more power",
        slide=reveals.power_grows,
        notes=Notes(
            2,
            "Have them read off how many throws give an even chance of catching a cheat. Ask "
            "what a more lightly loaded die would do to the curve.",
            answer="It would climb more slowly. A small effect needs a large study.",
        ),
    ),
    Ask(
        key="meaning",
        title="The last word",
        prompt=f"One of our dice passes the test after {FIRST.throws} throws. What can we say?",
        question=reveals.MEANING,
        simulate=lambda _, random: random.choice([*reveals.MEANING.options, "unsure", "unsure"]),
        notes=Notes(
            2,
            "Let them talk in pairs before they answer.",
            wrong_idea="The test is rarely wrong about fair dice, so a die that passes is fair.",
            answer="It could well be either: "
            f"{percent(reveals.loaded_though_passed(FIRST), 0)} of the dice that pass are loaded.",
        ),
    ),
    Show(
        key="passing",
        title="What passing means",
        slide=reveals.what_passing_means,
        notes=Notes(
            2,
            "Read out a headline: “Small study finds no effect.” Ask what they now want to know.",
            answer="How large it was, and so how likely it was to find an effect that is there.",
        ),
    ),
]

LESSON = Lesson(
    "loaded-die",
    "A mystery",
    "Judge a secret die by eye and by chi-square, count the mistakes, and watch the power grow.",
    STEPS,
    own_sheets=("die",),
)
