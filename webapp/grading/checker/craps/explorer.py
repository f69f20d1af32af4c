"""Learning what each of a craps program's questions is for, and playing whole sessions."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from webapp.grading.checker import probing
from webapp.grading.checker.craps.driver import CrapsDriver, Setup, Threw
from webapp.grading.checker.probing import JUNK, Answers, Effect
from webapp.grading.checker.runs import Asked, Key, ProgramRun, Site

SMALL = 40  # a wager that no other number on the screen is likely to be taken for
MOST_QUESTIONS, MOST_ROLES = 150, 60
WAGER_WORDS = re.compile(r"wager|\bbet|stake|gambl|risk", re.I)
BANK_WORDS = re.compile(r"start|initial|deposit|buy.?in|bring|begin", re.I)
AGAIN_WORDS = re.compile(r"again|another|y/n|yes/no|yes or no|keep playing", re.I)
YES = ("y", "yes", "1")
NO = ("n", "no", "q", "quit", "0", "2")


class CrapsRoleKind(Enum):
    PAUSE = auto()  # or a name: anything that leads on
    WAGER = auto()
    CHOICE = auto()


@dataclass(frozen=True)
class CrapsRole:
    """What a question is for, and the answers that go on and that leave."""

    kind: CrapsRoleKind
    onward: str = ""
    leave: str | None = None


@dataclass(frozen=True)
class ScriptedBet:
    """The wagers to type for one game, and the totals to throw in it."""

    wagers: Sequence[object]  # typed one after another, for as long as the program asks
    totals: Sequence[int]


@dataclass
class Played:
    """One game of a session."""

    wagers: list[Asked] = field(default_factory=list)
    throws: list[Threw] = field(default_factory=list)


class Session(CrapsDriver):
    """Plays the given bets, and then leaves or goes on as far as the next wager."""

    def __init__(
        self,
        explorer: "CrapsExplorer",
        bets: Sequence[ScriptedBet],
        leave: bool,
        extras: Sequence[int],
    ) -> None:
        super().__init__(explorer.setup, bets[0].totals, extras=extras)
        self.explorer, self.bets, self.leave, self.given_extras = explorer, bets, leave, extras
        self.games = [Played()]  # the last is the one under way, or the one that would be next
        self.new_question: Asked | None = None  # a question that has yet to be learned
        self.afterwards: list[Asked] = []  # the questions after the last game
        self.asked = 0

    def throw(self, site: Site) -> list[int]:
        before, dice = self.thrown, super().throw(site)
        event = self.run.events[-1] if self.run.events else None
        if self.thrown > before and isinstance(event, Threw):
            self.games[-1].throws.append(event)
        return dice

    def answer(self, asked: Asked) -> str | None:
        self.asked += 1
        role = self.explorer.roles.get(asked.key)
        if self.asked > MOST_QUESTIONS:
            return None
        if asked.pause:
            return ""
        if role is None:
            self.new_question = asked
            return None
        if role.kind == CrapsRoleKind.PAUSE:
            return role.onward
        if self.game_is_over(role):
            self.games.append(Played())
            self.load(self.bets[min(len(self.games), len(self.bets)) - 1].totals, self.given_extras)
        if len(self.games) > len(self.bets):
            self.afterwards.append(asked)
            if len(self.afterwards) > 4:
                return None
            if self.leave:
                return role.leave
            return role.onward if role.kind == CrapsRoleKind.CHOICE else None
        if role.kind == CrapsRoleKind.CHOICE:
            return role.onward
        game, wagers = self.games[-1], self.bets[len(self.games) - 1].wagers
        game.wagers.append(asked)
        return str(wagers[len(game.wagers) - 1]) if len(game.wagers) <= len(wagers) else None

    def game_is_over(self, role: CrapsRole) -> bool:
        game = self.games[-1]
        if role.kind == CrapsRoleKind.CHOICE:
            return self.thrown >= len(self.totals)
        if not game.wagers or not game.throws:
            return False
        return self.run.place(game.throws[-1]) > self.run.place(game.wagers[0])

    @property
    def played(self) -> list[Played]:
        return [game for game in self.games if game.throws]

    def text_after(self, game: Played) -> str:
        return self.run.text(self.run.place(game.throws[-1]))


class CrapsExplorer:
    """Plays sessions, learning the role of each new question by trying answers to it."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.roles: dict[Key, CrapsRole] = {}

    def play(
        self,
        *bets: ScriptedBet,
        leave: bool = True,
        extras: Sequence[int] = (),
        stop_after: str = "",
    ) -> Session:
        """Play the bets, starting again after each new question has been learned."""
        while True:
            session = Session(self, bets, leave, extras)
            session.stop_after = stop_after
            run = self.setup.harness.play(session)
            if not session.new_question or len(self.roles) >= MOST_ROLES:
                return session
            self.roles[session.new_question.key] = self.learn(session.new_question, run, session)

    def learn(self, asked: Asked, run: ProgramRun, session: Session) -> CrapsRole:
        """Work out the role of the question at which a run stopped."""
        # The same dice as in the session, and then wins.
        totals = [each.total for each in run.events if isinstance(each, Threw)]
        rest = session.totals[session.thrown :]

        def play(answers: Answers) -> ProgramRun:
            driver = CrapsDriver(self.setup, [*totals, *rest], answers, extras=self.setup.win)
            return self.setup.harness.play(driver)

        answers = probing.candidates(self.setup.harness.program, asked, [str(SMALL), "-1"])
        effects = probing.try_answers(play, run.answers, answers)
        if len(effects) < len(answers):
            return CrapsRole(CrapsRoleKind.PAUSE)  # the program does not repeat itself
        if self.takes_amount(asked, effects):
            if BANK_WORDS.search(asked.question) and not WAGER_WORDS.search(asked.question):
                return CrapsRole(CrapsRoleKind.PAUSE, "1000")
            leaving = [each for each in effects if effects[each].ends and not throws(effects[each])]
            return CrapsRole(CrapsRoleKind.WAGER, leave=next(iter(leaving), None))
        # "Play again?" is a choice even where a bug makes every answer do the same.
        again = totals and AGAIN_WORDS.search(asked.question) and not throws(effects[JUNK])
        if probing.is_free(asked, effects) and not again:
            return CrapsRole(CrapsRoleKind.PAUSE, probing.free_answer(asked))
        return self.choice(asked, effects, play)

    def takes_amount(self, asked: Asked, effects: dict[str, Effect]) -> bool:
        amount = effects[str(SMALL)]
        worded = bool(WAGER_WORDS.search(asked.question)) and not AGAIN_WORDS.search(asked.question)
        if amount.way == effects[JUNK].way:
            return worded and len(probing.different(effects)) == 1
        if throws(amount):
            # Where there is a least wager, $2 is refused too.
            return worded or amount.way == effects["2"].way or self.follows_wager(amount)
        leads_on = amount.next and not amount.repeats and not self.reaches_wager(amount)
        return bool(worded or leads_on) and amount.way == effects["1"].way == effects["2"].way

    def follows_wager(self, effect: Effect) -> bool:
        """Whether a wager was the last thing asked for, and no dice have been thrown for it."""
        before = effect.run.events[: effect.start - 1]
        last = next((each for each in reversed(before) if isinstance(each, Asked | Threw)), None)
        return isinstance(last, Asked) and self.is_wager(last)

    def reaches_wager(self, effect: Effect) -> bool:
        return effect.next is not None and self.is_wager(effect.next)

    def is_wager(self, asked: Asked) -> bool:
        role = self.roles.get(asked.key)
        return role is not None and role.kind == CrapsRoleKind.WAGER

    def choice(
        self, asked: Asked, effects: dict[str, Effect], play: Callable[[Answers], ProgramRun]
    ) -> CrapsRole:
        def plays_on(effect: Effect) -> int:
            """2 if a game follows, 1 if something new does, and 0 if nothing does."""
            if throws(effect) or self.reaches_wager(effect):
                return 2
            if not effect.next or effect.repeats:
                return 0
            ahead = play(probing.scripted([*effect.run.answers, *[str(SMALL)] * 2]))
            return 2 if any(isinstance(each, Threw) for each in ahead.events[effect.start :]) else 1

        def first(answers: list[str], usual: Sequence[str]) -> str:
            # What the question offers comes first, so a quirk is never met by accident.
            offered = [each for each in answers if probing.is_offered(each, asked.screen[-300:])]
            likely = [each for each in offered + answers if each.lower() in usual]
            preferred = [each for each in likely if each in offered] or offered or likely
            return (preferred or answers)[0]

        ways = probing.different(effects)
        scores = {effect.way: plays_on(effect) for effect in ways.values()}
        best = max(scores.values())
        onward = first([each for each in effects if scores[effects[each].way] == best], YES)
        others = [each for each in effects if effects[each].way != effects[onward].way]
        ending = [each for each in others if effects[each].ends]
        meant = [each for each in others if effects[each].way != effects[JUNK].way]
        elsewhere = [each for each in meant if scores[effects[each].way] == 1]
        if leaving := ending or elsewhere:
            return CrapsRole(CrapsRoleKind.CHOICE, onward, first(leaving, NO))
        return CrapsRole(
            CrapsRoleKind.CHOICE, onward, first([each for each in effects if each != onward], NO)
        )


def throws(effect: Effect) -> bool:
    return any(isinstance(each, Threw) for each in effect.run.events[effect.start :])
