"""Ready-made runs. A question's number is in shared addresses, so new ones go at the end."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from webapp.analysis.lab import strategies
from webapp.analysis.lab.plan import Plan
from webapp.analysis.lab.simulate import Run
from webapp.engine.table.layout import TableRules
from webapp.engine.vingt_et_un import HouseRules
from webapp.views.studying.lab import answers
from webapp.views.studying.lab.experiment import Experiment

USUAL = Plan(bank=1000, wager=10, goal=2000, games=200, players=5000, seed=1)


@dataclass(frozen=True)
class LabQuestion:
    """A ready-made question, the run that answers it, and the function that words the answer."""

    text: str
    teaser: str
    game: str
    systems: str
    plan: Plan
    answer: Callable[[list[Run]], list[str]]
    is_about_cost: bool = False  # if so, its chart shows the edges rather than the endings

    def experiment(self, house_rules: HouseRules, table_rules: TableRules) -> Experiment:
        plan = replace(self.plan, house_rules=house_rules, table_rules=table_rules)
        return Experiment(self.game, strategies.find(self.game, self.systems.split()), plan)

    def is_answered_by(self, asked: Experiment) -> bool:
        """Whether the experiment is this question's, apart from its seed and house rules."""
        own = self.experiment(asked.plan.house_rules, asked.plan.table_rules)
        return own == replace(asked, plan=replace(asked.plan, seed=own.plan.seed))


QUESTIONS = {
    1: LabQuestion(
        "Does doubling after a loss work?",
        "One win pays back every loss before it. What could go wrong?",
        "craps",
        "flat martingale",
        replace(USUAL, goal=None, limit=500),
        answers.doubling,
    ),
    2: LabQuestion(
        "What is the best way to double a bankroll?",
        "Small steps, or everything on one game?",
        "craps",
        "flat martingale bold",
        replace(USUAL, wager=50, games=1000),
        answers.reaching_the_goal,
    ),
    3: LabQuestion(
        "Can any system beat the house?",
        "Six famous systems get their chance.",
        "craps",
        "flat martingale paroli dalembert fibonacci fraction",
        replace(USUAL, wager=25, players=15_000),
        answers.beating_the_house,
        is_about_cost=True,
    ),
    4: LabQuestion(
        "How much is skill worth in Vingt-et-un?",
        "Perfect play takes on two simple rules.",
        "vingt-et-un",
        "best stay-at-17 stay-at-19",
        replace(USUAL, wager=25, games=100),
        answers.skill,
        is_about_cost=True,
    ),
    5: LabQuestion(
        "Is the iron cross as safe as it looks?",
        "Four bets that cover every total but 7.",
        "table",
        "pass-odds place-6-8 iron-cross",
        replace(USUAL, games=300),
        answers.iron_cross,
        is_about_cost=True,
    ),
}
