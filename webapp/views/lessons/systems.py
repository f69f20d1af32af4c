"""Can a system win? A class tries one by hand, sees thousands try it, and finds the catch."""

from dataclasses import replace
from random import Random

from markupsafe import Markup

from webapp.analysis.lab.trials import EVENING, SYSTEMS, next_wager
from webapp.engine.game import Result
from webapp.play.bankroll import StartOver
from webapp.play.craps import PlaceWager, Roll
from webapp.play.move import Move
from webapp.storage.classes import Feature
from webapp.storage.totals import CRAPS
from webapp.text import percent
from webapp.views.lessons import systems_slides as slides
from webapp.views.lessons.questions import Percentage, Text
from webapp.views.lessons.steps import Ask, Lesson, Notes, Play, Show, Student
from webapp.views.lessons.systems_slides import BANK, BY_HAND, GAMES, LOSS, MARTINGALE, STAKE
from webapp.views.shared.wording import money

SIMULATED_ADVICE = (
    "One bad night will cost more than all the good ones paid.",
    "Count the money, not the nights.",
    "It works as long as you quit while you are ahead.",
    "You just need a bigger bankroll.",
    "Every bet loses a little on average, whatever order you make them in.",
)
CAN_IT_WIN = "Can a clever way of choosing your wagers beat craps in the long run?"


def _system(student: Student) -> str:
    """Whoever missed the choice gets the system that the lesson opened with."""
    return student.answer("system") or MARTINGALE


def wanted_wager(student: Student) -> int:
    work, last = student.work.get(BY_HAND), student.seat.state.craps
    if not (work and work.counts.games(CRAPS) and last and last.game.outcome):
        return STAKE
    return next_wager(_system(student), last.wager, last.game.outcome.result == Result.WIN)


def hint(student: Student) -> str:
    system, state = _system(student), student.seat.state
    title = SYSTEMS[system].title
    if state.open_wager:
        win, lose = (money(next_wager(system, state.open_wager, won)) for won in (True, False))
        return f"{title}: next {win} if you win, {lose} if not."
    if not state.free:
        return f"{title}: you have nothing left to wager."
    wanted = wanted_wager(student)
    if wanted > state.free:
        return f"{title} wants {money(wanted)}. Wager the {money(state.free)} you have."
    return Markup("{} says: <b>wager {}</b>.").format(title, money(wanted))


def follow_the_system(student: Student, _: Random) -> Move:
    state = student.seat.state
    if state.open_wager:
        return Roll(to_the_end=True)
    return PlaceWager(min(wanted_wager(student), state.free)) if state.balance else StartOver()


STEPS: list[Ask | Play | Show] = [
    Show(
        key="pitch",
        title="Can a system win?",
        slide=slides.pitch,
        invites=True,
        notes=Notes(
            3,
            "Have everyone join. Sell the system as hard as you can: lose, lose, win, and add it "
            f"up on the board. It is called the martingale. A game of craps is won "
            f"{percent(1 - LOSS)} of the time, and pays what was wagered.",
        ),
    ),
    Ask(
        key="belief",
        title="Predict",
        prompt=CAN_IT_WIN,
        question=slides.BELIEF,
        simulate=lambda _, random: random.choice(["win", *slides.BELIEF.options]),
        notes=Notes(
            1,
            "Ask for a gut feeling, with no talking.",
            wrong_idea="A win must come sooner or later, so doubling cannot fail.",
            answer="No. Keep it to yourself for now.",
        ),
    ),
    Show(
        key="beliefs",
        title="What we believe",
        slide=slides.beliefs,
        notes=Notes(
            2, "Challenge a doubter to find the flaw in the stranger's sum. Give no verdict."
        ),
    ),
    Ask(
        key="system",
        title="Choose your system",
        prompt=f"Each starts with a wager of {STAKE}. Which will you try?",
        question=slides.SYSTEM,
        simulate=lambda _, random: random.choice([MARTINGALE, *SYSTEMS]),
        notes=Notes(
            2,
            "Get each system tried by someone. Flat is the control: no system at all. Anyone who "
            "does not choose gets the martingale.",
        ),
    ),
    Play(
        key=BY_HAND,
        title="Try it by hand",
        game=CRAPS,
        task=f"Play {GAMES} games of craps, wagering what your system says.",
        target=GAMES,
        further="How many losses in a row could your system survive, on your balance?",
        live=slides.by_system,
        hint=hint,
        simulate=follow_the_system,
        notes=Notes(
            8,
            "Each phone names the next wager. Ask for a shout from anyone "
            f"who must wager {16 * STAKE} or more, and let the room watch that game.",
            wrong_idea="After several losses, a win is due.",
            answer=f"Every game is lost {percent(LOSS)} of the time, whatever came before.",
        ),
    ),
    Show(
        key="evening",
        title="Our evening at the casino",
        slide=slides.our_evening,
        notes=Notes(
            3,
            "Ask the people at each end what they played, and how it felt. Then ask whether this "
            "tells us which system is best.",
            wrong_idea="The system that did best here is the best.",
            answer="So few games are mostly luck, whether we are up or down. We need a crowd.",
        ),
    ),
    Ask(
        key="ahead",
        title="Predict the crowd",
        prompt=f"{EVENING.players:,} players each start with {BANK:,}, and play the martingale for "
        f"{GAMES} games. What share come out ahead?",
        question=Percentage(),
        simulate=lambda _, random: random.choice(
            ["20", "40", "45", "49", "1/2", "60", "75%", "90"]
        ),
        notes=Notes(
            2,
            f"Their first wager is {STAKE}. The computer plays every throw of every game.",
            wrong_idea="The game is against them, so fewer than half.",
            answer="Far more than half. The next slide has the figure.",
        ),
    ),
    Show(
        key="most-win",
        title="It seems to work",
        slide=slides.most_win,
        notes=Notes(
            2,
            "Act triumphant, and offer to take their savings to the casino. Wait until someone "
            "asks what this figure leaves out.",
            wrong_idea="Winning most of the time means winning on average.",
            answer="It leaves out how much the winners win, and how much the losers lose.",
        ),
    ),
    Show(
        key="few-lose",
        title="The whole picture",
        slide=slides.few_lose_everything,
        notes=Notes(
            3,
            "Start with the tall bars, then walk to the far left. Ask how many winners it takes "
            "to make up for one player there, and which of them tell their friends.",
            answer="The winners do the talking, which is why people believe in systems.",
        ),
    ),
    Show(
        key="catch",
        title="The catch",
        slide=slides.the_catch,
        notes=Notes(
            3,
            "Go down the rows, then have them guess the next. Each new start is another chance "
            "to meet this streak.",
            wrong_idea="A bigger bankroll would fix it.",
            answer="Twice the money survives just one more loss. The disaster is then half as "
            "likely, near enough, and twice as large.",
        ),
    ),
    Ask(
        key="cheapest",
        title="Find the best buy",
        prompt="In the long run, which system loses least for each 100 that it wagers?",
        question=slides.CHEAPEST,
        simulate=lambda _, random: random.choice(["flat", *slides.CHEAPEST.options]),
        notes=Notes(
            2,
            "Let them talk in pairs. Stress the words “for each 100”.",
            wrong_idea="Flat, because it is the most careful. It loses less only by wagering less.",
            answer=f"They all lose the same: {slides.COST_OF_100}.",
        ),
    ),
    Show(
        key="cheapest-vote",
        title="Our best buy",
        slide=slides.cheapest_vote,
        notes=Notes(1, "Let one voice defend each answer. Then say: a crowd will try all four."),
    ),
    Show(
        key="same-cost",
        title="The price of a wager",
        slide=slides.same_cost,
        notes=Notes(
            3,
            "Cover the last column, and have each row of the room divide one mean loss by its "
            "mean wagered. Ask why the answers are so close.",
            wrong_idea="The small differences in the last column pick a winner.",
            answer=f"They are luck. The dice cannot see the wager, so each one costs {slides.EDGE} "
            "of its size on average.",
        ),
    ),
    Show(
        key="playing-on",
        title="Just one more game",
        slide=slides.playing_on,
        notes=Notes(
            2,
            "Ask what a player who won tonight will do tomorrow.",
            wrong_idea="It is safe if you stop each night while you are ahead.",
            answer="The dice do not know that you went home. Many short nights are one long one.",
        ),
    ),
    Ask(
        key="advice",
        title="Explain it",
        prompt="A friend says: “My system wins most nights, so it works.” What do you reply?",
        question=Text(),
        simulate=lambda _, random: random.choice(SIMULATED_ADVICE),
        notes=Notes(
            3,
            "Pick a few answers below as they arrive, with a tempting wrong one among them.",
            answer="The rare losses outweigh the many small wins.",
        ),
    ),
    Show(
        key="our-advice",
        title="In our own words",
        slide=slides.advice,
        notes=Notes(1, "Ask which of these would convince the friend, and which slide backs it."),
    ),
    Ask(
        key="second-thoughts",
        title="Once more",
        prompt=CAN_IT_WIN,
        question=replace(slides.BELIEF, right="lose"),
        simulate=lambda _, random: random.choice(["lose"] * 6 + ["even"]),
        notes=Notes(1, "The same question as at the start.", answer="No: every system loses."),
    ),
    Show(
        key="minds",
        title="Before and after",
        slide=slides.changed_minds,
        notes=Notes(
            1,
            "This covers the systems that we did not try, too.",
            wrong_idea="Someone may yet invent one that works.",
            answer="With limited money, none can: negative averages never add up to a gain.",
        ),
    ),
    Show(
        key="house",
        title="Why the house always wins",
        slide=slides.the_house,
        opens=(CRAPS,),
        reveals=tuple(Feature),
        notes=Notes(
            2,
            "Now sit on the other side of the table. The lab is open, for anyone who still has a "
            "system to try. End the lesson to go back to free play.",
            wrong_idea="The house must cheat, or be lucky.",
            answer="A hundred times the games bring a hundred times the mean profit, but only ten "
            "times the spread of luck.",
        ),
    ),
]

LESSON = Lesson(
    "systems",
    "Can a system win?",
    "Try a betting system by hand, watch thousands try it, and see why the house always wins.",
    STEPS,
    own_sheets=("systems",),
)
