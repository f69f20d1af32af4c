"""Playing whole sessions of craps, and learning from its effects what each question is for."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from webapp.engine.bankroll import STARTING_BALANCE
from webapp.engine.craps import SEVEN
from webapp.grading.checker import hand_out
from webapp.grading.checker.craps.steering import CrapsDriver, Steering, Threw, throws_since
from webapp.grading.checker.questions import JUNK, Answers, Effect, Prober
from webapp.grading.checker.runs import Asked, End, Key, ProgramRun
from webapp.grading.checker.screen import Screen

STAKE = 20  # more than any throw, so that neither is taken for the other
HUGE = 10**6
MOST_ANSWERS, MOST_AFTERWARDS, MOST_ROLES = 150, 4, 60  # so that a session always ends


@dataclass(frozen=True)
class QuestionRole:
    """What a question is for: the answer that leads on to a game, and any that leaves."""

    onward: str
    leave: str | None = None
    is_choice: bool = False
    is_amount: bool = False
    guess: str = ""


@dataclass(frozen=True)
class ScriptedBet:
    """The wagers to type for one game, and the totals to throw in it."""

    wagers: Sequence[int]  # typed one after another, for as long as the program asks
    totals: Sequence[int]


@dataclass
class Played:
    """One game of a session."""

    wagers: list[Asked] = field(default_factory=list)
    throws: list[int] = field(default_factory=list)  # their places among the run's events


class Session(CrapsDriver):
    """Plays the given bets, and then leaves or goes on as far as the next wager."""

    def __init__(
        self, table: "CrapsSessions", bets: Sequence[ScriptedBet], leave: bool, extra: int
    ) -> None:
        super().__init__(table.steering, bets[0].totals, self.choose, extra)
        self.table, self.bets, self.leave = table, bets, leave
        self.games = [Played()]  # the last is the one under way, or the one that would be next
        self.afterwards: list[Asked] = []  # the questions after the last game
        self.asked = 0

    def throw(self) -> int:
        total = super().throw()
        self.games[-1].throws.append(len(self.run.events) - 1)
        return total

    def choose(self, asked: Asked) -> str | None:
        self.asked += 1
        role = QuestionRole("") if asked.pause else self.table.roles.get(asked.key)
        if role is None or self.asked > MOST_ANSWERS:
            return None
        self.run.guess = self.run.guess or role.guess
        if not (role.is_amount or role.is_choice):
            return role.onward
        if self.game_is_over(role):
            self.games.append(Played())
            self.load(self.bets[min(len(self.games), len(self.bets)) - 1].totals)
        if len(self.games) > len(self.bets):
            self.afterwards.append(asked)
            if len(self.afterwards) > MOST_AFTERWARDS:
                return None
            return role.leave if self.leave else role.onward if role.is_choice else None
        if role.is_choice:
            return role.onward
        game, wagers = self.games[-1], self.bets[len(self.games) - 1].wagers
        game.wagers.append(asked)
        return str(wagers[len(game.wagers) - 1]) if len(game.wagers) <= len(wagers) else None

    def game_is_over(self, role: QuestionRole) -> bool:
        game = self.games[-1]
        if role.is_choice:
            return self.thrown >= len(self.totals)
        return bool(game.wagers and game.throws) and game.throws[-1] > self.run.place(
            game.wagers[0]
        )

    @property
    def played(self) -> list[Played]:
        return [game for game in self.games if game.throws]

    @property
    def is_complete(self) -> bool:
        """Whether every bet was taken, and its game played."""
        games = self.games[: len(self.bets)]
        return len(games) == len(self.bets) and all(game.wagers and game.throws for game in games)

    @property
    def after_last_throw(self) -> Screen:
        """What was printed from the end of the last bet's game."""
        games = self.played[: len(self.bets)]
        return Screen.of(self.run, games[-1].throws[-1]) if games else Screen()

    @property
    def reaches_wager(self) -> bool:
        return any(self.table.roles[each.key].is_amount for each in self.afterwards)


class CrapsSessions:
    """Plays sessions, and learns the role of each new question by trying answers to it."""

    def __init__(self, steering: Steering) -> None:
        self.steering, self.harness = steering, steering.harness
        self.roles: dict[Key, QuestionRole] = {}
        self.asks_purse = False

    def play(
        self, *bets: ScriptedBet, leave: bool = False, extra: int = 0, one_game: bool = False
    ) -> Session:
        """Play the bets, starting again after each new question has been learned."""
        while True:
            session = Session(self, bets, leave, extra)
            session.stops_after_game = one_game
            asked = self.harness.play(session).waiting_at
            if not asked or asked.pause or asked.key in self.roles or len(self.roles) > MOST_ROLES:
                return session
            self.roles[asked.key] = self.learn(session)

    def learn(self, session: Session) -> QuestionRole:
        """Work out the role of the question at which a session stopped."""
        run = session.run
        totals = [each.total for each in run.events if isinstance(each, Threw)]
        totals += session.totals[session.thrown :]

        def play(answers: Answers) -> ProgramRun:
            return self.harness.play(CrapsDriver(self.steering, totals, answers, extra=SEVEN))

        prober = Prober(self.harness.program, play)
        ways = prober.ways(run)
        if len(ways) == 1:
            return QuestionRole(ways[0].answer)
        if takes_amount(prober, run):
            if is_purse(prober, run):
                self.asks_purse = True
                return QuestionRole(str(STARTING_BALANCE))
            exits = (
                e for e in ways if e.run.end == End.FINISHED and not throws_since(e.run, e.start)
            )
            return QuestionRole(
                str(STAKE), next((each.answer for each in exits), None), is_amount=True
            )
        return choice(prober, run)


def onward(prober: Prober, effect: Effect) -> list[ProgramRun]:
    """Follow an answer as far as the next throw, without coming back to its question."""
    asked = effect.run.events[effect.start - 1]

    def stop_at(run: ProgramRun) -> bool:
        is_back = isinstance(asked, Asked) and run.questions[-1].key == asked.key
        return is_back or throws_since(run, effect.start) > 0

    return list(prober.explore(effect.run, stop_at))


def takes_amount(prober: Prober, run: ProgramRun) -> bool:
    """Whether a question takes any number as a quantity, and not a few as choices."""
    choices = range(0 if throws_since(run, 0) else 1, 4)  # a purse of 0 may well end the program
    stake, more, huge, junk, *low = (
        prober.effect(run, str(each)) for each in (STAKE, STAKE + 10, HUGE, JUNK, *choices)
    )
    if stake.way == junk.way:
        return False
    if stake.repeats:  # a choice would refuse a huge number too
        return stake.way != huge.way
    return (
        stake.way != huge.way
        or not stake.run.looks_like(more.run)
        or all(each.way == stake.way for each in low)
    )


def is_purse(prober: Prober, run: ProgramRun) -> bool:
    """Whether an amount is followed by another before any dice, which makes that one the wager."""
    effect = prober.effect(run, str(STARTING_BALANCE))
    stake = prober.effect(run, str(STAKE))
    return (effect.way == stake.way or stake.repeats) and any(
        later.waiting_at
        and later.waiting_at.key != run.questions[-1].key
        and takes_amount(prober, later)
        for later in onward(prober, effect)
        if not throws_since(later, effect.start)
    )


def choice(prober: Prober, run: ProgramRun) -> QuestionRole:
    """Find the answer that leads soonest to a game, and the one that leads soonest to the end."""
    ways, start = prober.ways(run), len(run.events)
    games, exits = dict[Effect, ProgramRun](), dict[Effect, ProgramRun]()

    def crashes_leaving(effect: Effect) -> bool:
        return effect.run.went_wrong and effect.way == prober.effect(run, hand_out.NO).way

    for effect in ways:
        for later in onward(prober, effect):
            if throws_since(later, start):
                games.setdefault(effect, later)
            elif later.end == End.FINISHED or (later is effect.run and crashes_leaving(effect)):
                exits.setdefault(effect, later)

    def nearest(found: dict[Effect, ProgramRun]) -> Effect | None:
        return min(found, key=lambda e: (found[e].went_wrong, len(found[e].answers)), default=None)

    go = nearest(games) or ways[0]
    stop = nearest({each: later for each, later in exits.items() if each is not go})
    leave = stop.answer if stop else None
    # Two answers may play as soon as each other and yet differently, as in a choice of bets.
    rivals = [each for each in games.values() if len(each.answers) == len(games[go].answers)]
    if len({from_next_throw(each, start) for each in rivals if not each.went_wrong}) > 1:
        guess = f'It chose "{go.answer}" on line {run.last_line}, and other answers play otherwise.'
        return QuestionRole(go.answer, leave, is_choice=True, guess=guess)
    return QuestionRole(go.answer, leave, is_choice=True)


def from_next_throw(run: ProgramRun, start: int) -> Screen:
    throws = (place for place, each in enumerate(run.events) if isinstance(each, Threw))
    return Screen.of(run, next(place for place in throws if place >= start))
