"""Beat the house. A class paints strategies for Vingt-et-un, and sees luck and skill come apart."""

from webapp.analysis.contest.scoring import DEALS
from webapp.engine.vingt_et_un import HOUSE_STAYS_FROM
from webapp.storage.classes import Feature
from webapp.storage.totals import VINGT_ET_UN
from webapp.views.lessons.steps import Ask, Lesson, Notes, Play, Show
from webapp.views.lessons.strategy import simulated, slides
from webapp.views.lessons.strategy.painting import Painting
from webapp.views.lessons.strategy.slides import FIRST, HOUSE, SECOND, YOU

GAMES_EACH = 8

STEPS: list[Ask | Play | Show] = [
    Show(
        key="rules",
        title="Can you beat the house?",
        slide=slides.rules,
        invites=True,
        notes=Notes(
            3,
            "Have everyone join, and read out the rules. Point out that the house has no choice "
            "and they have: is that worth anything?",
            wrong_idea="The house always wins.",
        ),
    ),
    Play(
        key=slides.GAMES,
        title="Get a feel for it",
        game=VINGT_ET_UN,
        task=f"Play {GAMES_EACH} games of Vingt-et-un.",
        target=GAMES_EACH,
        further="While you wait, write your way of playing as a rule for a robot.",
        live=slides.games_so_far,
        simulate=simulated.play,
        notes=Notes(
            6,
            "The coach is off. Walk round and ask: what do you look at before you decide?",
            wrong_idea="Only my own total matters.",
        ),
    ),
    Ask(
        key=slides.POSITION,
        title="Roll or stay?",
        prompt=f"You have {YOU} and the house has {HOUSE}. What do you do?",
        question=slides.MOVES,
        context=slides.about_staying,
        used_at="differences",
        simulate=lambda _, random: random.choice(["roll"] * 6 + ["stay"]),
        notes=Notes(
            1,
            "A quick vote, with no talking. We come back to it after the first contest.",
            wrong_idea=f"{YOU} is too low to win, so there is nothing to think about.",
            answer="Stay, unless your class's stays are final. Keep it to yourself for now.",
        ),
    ),
    Ask(
        key=FIRST,
        title="Paint a strategy",
        prompt="Paint where you would roll, and where you would stay.",
        question=Painting(),
        simulate=simulated.first_entry,
        notes=Notes(
            7,
            "A strategy is a move for every position, chosen in advance. Read one square aloud: "
            "your total is its row, and the house's its column. Tap or drag to change squares. "
            "They can send again until you go on.",
            wrong_idea=f"Staying at {HOUSE_STAYS_FROM} must be best, since the house does it.",
        ),
    ),
    Show(
        key="deals",
        title=f"{DEALS} deals",
        slide=slides.on_the_deals(FIRST),
        notes=Notes(
            2,
            f"The computer played every entry on the same {DEALS} deals, with the same dice for "
            "each side. A score is wins minus losses. Applaud the leaders.",
        ),
    ),
    Ask(
        key=slides.WINNER,
        title="Is the winner the best?",
        prompt="Is the entry with the top score the best strategy in the room?",
        question=slides.IS_WINNER_BEST,
        simulate=lambda _, random: random.choice(["yes", "yes", "maybe", "maybe", "no"]),
        notes=Notes(
            1,
            "Let them argue in pairs. What would it take to be sure?",
            wrong_idea="The same dice for everyone leave no room for luck.",
            answer="It may be. A bad roll can happen to work on these deals, and a good one fail.",
        ),
    ),
    Show(
        key="winner-vote",
        title="What the deals can prove",
        slide=slides.winner_vote,
        notes=Notes(1, "Ask how many deals would be enough. Then say: we can count them all."),
    ),
    Show(
        key="exact",
        title="Luck and skill",
        slide=slides.by_exact_value(FIRST),
        notes=Notes(
            4,
            "Now every possible deal is counted, each by its chance. Further right is more skill. "
            "Above the line is good luck, and below it bad. Look for a dot that is higher than "
            "one to its right.",
            wrong_idea="A decision that turned out well was a good decision.",
            answer="Judge a strategy by what it expects. If the same entry leads both rankings, "
            "ask whether the deals alone could have told us so.",
        ),
    ),
    Show(
        key="differences",
        title="Where we differ from best play",
        slide=slides.differences,
        notes=Notes(
            4,
            "Pick a dark square. Ask what happens next if you stay there, and what if you roll. "
            "Each phone rings its own squares, which the next grid will not.",
            wrong_idea="A high total is too good to risk, even when it is behind.",
            answer="Once the house has stopped, staying behind it loses for certain. Any roll "
            "with a chance is better.",
        ),
    ),
    Show(
        key="waiting",
        title="Does waiting pay?",
        slide=slides.waiting,
        notes=Notes(
            3,
            "Back to our vote. Ask: what do you know after waiting that you did not know before?",
            wrong_idea="A stay wastes a turn.",
            answer="The house must go on, and may go bust while you risk nothing. If it stops, "
            "you know the total to beat. A final stay takes that away.",
        ),
    ),
    Ask(
        key=SECOND,
        title="Revise it",
        prompt="Improve your strategy, and enter it again.",
        question=Painting(),
        start_from=lambda student: student.answer(FIRST),
        simulate=simulated.second_entry,
        notes=Notes(
            5,
            "Each grid starts from that student's first entry. Ask for a reason for every change. "
            "The deals will be fresh, so fitting the old ones is no use.",
            wrong_idea="Mine scored well, so I should leave it alone.",
        ),
    ),
    Show(
        key="second-deals",
        title=f"{DEALS} fresh deals",
        slide=slides.on_the_deals(SECOND),
        notes=Notes(
            1,
            "Ask who scored less than before. Does that mean that their strategy got worse?",
            answer="Not by itself: the dice changed too.",
        ),
    ),
    Show(
        key="second-exact",
        title="Luck and skill again",
        slide=slides.by_exact_value(SECOND),
        notes=Notes(2, "This ranking decides the contest. Compare our luck with the first deals'."),
    ),
    Show(
        key="progress",
        title="Did we improve?",
        slide=slides.before_and_after,
        notes=Notes(
            2,
            "Both scores are exact, so there is no luck in this plot. Above the line is a better "
            "strategy. Ask someone who rose what they changed.",
        ),
    ),
    Show(
        key="best-play",
        title="Best play",
        slide=slides.best,
        opens=(VINGT_ET_UN,),
        reveals=tuple(Feature),
        notes=Notes(
            3,
            "The computer found this by working back from the end of the game. Ask why no casino "
            "offers it. The coach and the odds are now open. End the lesson for free play.",
            wrong_idea="With best play I will win every time.",
            answer="Best play beats this house in the long run, and still loses many games.",
        ),
    ),
]

LESSON = Lesson(
    "strategy",
    "Beat the house",
    "Paint a strategy for Vingt-et-un, enter it in a contest, and see luck and skill come apart.",
    STEPS,
)
