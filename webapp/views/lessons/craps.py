"""Is it fair? A class predicts, plays, looks for skill, and then works out the exact chance."""

from fractions import Fraction
from random import Random

from webapp.play.bankroll import StartOver
from webapp.play.craps import PlaceWager, Roll
from webapp.play.move import Move
from webapp.storage.classes import Feature
from webapp.storage.totals import CRAPS
from webapp.text import number, percent
from webapp.views.lessons import craps_slides as slides
from webapp.views.lessons.craps_slides import CHANCE, GAMES_EACH, POINT, POINT_CHANCE
from webapp.views.lessons.questions import Percentage, Text
from webapp.views.lessons.steps import Ask, Lesson, Notes, Play, Show, Student

SIMULATED_WAGER = 10
SIMULATED_REASONS = (
    "Just luck. Nobody gets to choose anything.",
    "Some people were on a hot streak.",
    "Twenty games is too few, so the scores spread out by chance.",
    "I won a lot at first, so I was due to lose.",
    "Betting small seemed to help.",
    "The dice don't remember who did well last time.",
)


def play_craps(student: Student, random: Random) -> Move:
    state = student.seat.state
    if state.open_wager:
        return Roll(to_the_end=True)
    return PlaceWager(min(SIMULATED_WAGER, state.free)) if state.balance else StartOver()


EXACT = f"{CHANCE}, which is {percent(CHANCE, 2)}"
WHAT_CHANCE = "What is your chance of winning one game of craps?"

STEPS: list[Ask | Play | Show] = [
    Show(
        key="rules",
        title="Is craps fair?",
        slide=slides.rules,
        invites=True,
        notes=Notes(3, "Have everyone join. Read out the rules, and act out one game if you can."),
    ),
    Ask(
        key="prediction",
        title="Predict",
        prompt=WHAT_CHANCE,
        question=Percentage(),
        context=slides.rules_in_brief,
        simulate=lambda _, random: random.choice(
            ["25", "30", "33", "40%", "45", "1/2", "50", "60"]
        ),
        notes=Notes(
            2,
            "Ask for a gut feeling, with no talking. A prediction is never marked.",
            wrong_idea="You either win or lose, so it must be 50%.",
            answer=f"{EXACT}. Keep it to yourself for now.",
        ),
    ),
    Play(
        key="first-games",
        title="Try it",
        game=CRAPS,
        task=f"Play {GAMES_EACH} games of craps.",
        target=GAMES_EACH,
        further="While you wait, count the ways to throw each total. Which is the likeliest?",
        live=slides.first_games_so_far,
        simulate=play_craps,
        notes=Notes(
            6,
            "Only wins count, so any wager will do. Roll to the end is the quick way. Watch the "
            "line settle among the predictions, and go on when most have finished.",
            wrong_idea="After a run of losses, a win is due.",
        ),
    ),
    Show(
        key="predictions",
        title="What we predicted",
        slide=slides.predictions,
        notes=Notes(1, "Ask someone at each end for their reason. Do not say who is closer."),
    ),
    Show(
        key="wins",
        title="What we won",
        slide=slides.wins,
        notes=Notes(
            2,
            "Everyone played the same game. Ask: what would you believe about craps if you had "
            "seen only your own games?",
            wrong_idea=f"{GAMES_EACH} games are enough to tell the chance.",
            answer=slides.usual_spread(),
        ),
    ),
    Show(
        key="band",
        title="All our games together",
        slide=slides.class_in_band,
        notes=Notes(
            3,
            "The band is where a fair game's win rate usually lies. Ask why it narrows, and "
            "whether we can now say that craps is fair.",
            wrong_idea="Inside the band proves that it is fair, and outside proves that it is not.",
            answer="Neither. A nearly fair game stays inside too, and a fair one ends outside "
            "about one time in twenty.",
        ),
    ),
    Ask(
        key="stars",
        title="Who is good at craps?",
        prompt=f"We all play {GAMES_EACH} more games. How do you expect our top scorers to do?",
        question=slides.STARS,
        simulate=lambda _, random: random.choice(list(slides.STARS.options)),
        notes=Notes(
            2,
            "Have the top scorers stand, applaud them, and ask for their secret. Then vote.",
            wrong_idea="They are on a streak, or else they have used up their luck.",
            answer="Like everyone else. The dice have no memory, and a player makes no choice.",
        ),
    ),
    Show(
        key="stars-vote",
        title="What we expect of the stars",
        slide=slides.stars_vote,
        notes=Notes(1, "Let one voice defend each answer. Then say: let's find out."),
    ),
    Play(
        key="second-games",
        title="Play again",
        game=CRAPS,
        task=f"Play {GAMES_EACH} more games of craps.",
        target=GAMES_EACH,
        further="While you wait, work out the chance of winning on the very first throw.",
        live=slides.second_games_so_far,
        simulate=play_craps,
        notes=Notes(
            5, "Keep an eye on the stars. Only those who finish both sets are plotted next."
        ),
    ),
    Show(
        key="first-and-second",
        title="First set against second",
        slide=slides.first_against_second,
        notes=Notes(
            3,
            "If craps were skill, the dots would climb the slope. Find the dots furthest right: "
            "how high are they? Then do the same for the left.",
            wrong_idea="The stars got careless, or the dice are evening things out.",
            answer="Regression to the mean: a high score was luck, and luck does not carry over. "
            "If our stars did well again, ask whether anyone would bet on a third time.",
        ),
    ),
    Ask(
        key="why",
        title="Explain it",
        prompt="In one sentence: why do some people win more games of craps than others?",
        question=Text(),
        simulate=lambda _, random: random.choice(SIMULATED_REASONS),
        notes=Notes(
            3,
            "Pick a few answers below as they arrive, with a tempting wrong one among them.",
            answer="Chance alone. Everyone has the same chance in every game.",
        ),
    ),
    Show(
        key="reasons",
        title="In our own words",
        slide=slides.reasons,
        notes=Notes(2, "Ask which of these our plot supports, and how we could test the others."),
    ),
    Ask(
        key="point",
        title="One piece of the answer",
        prompt=f"Your point is {POINT}. What is your chance of throwing it before a 7?",
        question=slides.MAKING_THE_POINT,
        context=lambda _: slides.WAYS,
        simulate=lambda _, random: random.choice(list(slides.MAKING_THE_POINT.options)),
        notes=Notes(
            2,
            "Playing cannot settle it, so we will count. Let them talk in pairs.",
            wrong_idea="Dividing by all 36 throws, though most of them change nothing.",
            answer=f"{POINT_CHANCE}. {slides.WAYS}",
        ),
    ),
    Show(
        key="point-answer",
        title=f"A {POINT} before a 7",
        slide=slides.making_the_point,
        notes=Notes(1, "Cross out the throws that change nothing. Have them try a point of 6."),
    ),
    Show(
        key="exact",
        title="Adding up every way to win",
        slide=slides.exact_chance,
        notes=Notes(
            4,
            "Take one row at a time: multiply along it, then add down the last column.",
            wrong_idea="Adding the chances of making each point, without weighing them.",
            answer=f"{EXACT}.",
        ),
    ),
    Show(
        key="simulated",
        title=f"{number(slides.MORE_GAMES)} more games",
        slide=slides.many_more,
        notes=Notes(
            2,
            "The computer carries on from our last game. Ask where the band lets go of the half.",
            wrong_idea="A gap so small cannot matter.",
            answer="One player barely feels it. A casino plays enough games to count on it.",
        ),
    ),
    Ask(
        key="second-thoughts",
        title="Once more",
        prompt=WHAT_CHANCE,
        question=Percentage(right=100 * CHANCE, within=Fraction(1, 2)),
        simulate=lambda _, random: random.choice(["49.3", "49,3", "49", str(CHANCE), "49%", "50"]),
        notes=Notes(
            1,
            "The same question as at the start.",
            wrong_idea="My own win rate is my chance.",
            answer=f"{EXACT}. Within half a point counts as right.",
        ),
    ),
    Show(
        key="minds",
        title="Before and after",
        slide=slides.changed_minds,
        opens=(CRAPS,),
        reveals=tuple(Feature),
        notes=Notes(
            2,
            "Ask what convinced them: their own games, the class's, the sum or the simulation. "
            "The odds and the lab are now open. End the lesson to go back to free play.",
            answer="Craps is nearly fair, but not quite, and it takes no skill.",
        ),
    ),
]

LESSON = Lesson(
    "craps",
    "Is it fair?",
    "Predict, play, watch the stars fall back, and work out the exact chance of winning at craps.",
    STEPS,
)
