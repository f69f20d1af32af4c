"""Finding a program's menu, and the answers that roll and stay, from what each answer does."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations

from webapp.engine.vingt_et_un import TARGET
from webapp.grading.checker import hand_out
from webapp.grading.checker.questions import Effect, Prober
from webapp.grading.checker.runs import Asked, End, Key, ProgramRun
from webapp.grading.checker.screen import Screen
from webapp.grading.checker.tracing import Added, Compared
from webapp.grading.checker.vingt_et_un.totals import adds_dice, first_two, running_totals, uses

OFF_THE_MENU = "9"
MOST_ANSWERS = 40  # enough to go bust on low dice, with pauses


@dataclass
class Menu:
    """The menu: a run that waits there, the choice that plays, and the other choices."""

    run: ProgramRun
    play: Effect
    others: list[Effect]

    def is_reached(self, run: ProgramRun) -> bool:
        """Whether a run waits at a question that looks like the menu's."""
        return bool(run.waiting_at and run.waiting_at.key[1] == self.run.questions[-1].key[1])


def find_menu(prober: Prober) -> Menu | None:
    """Find the first question, before any game, that offers three or more choices."""
    for run in prober.explore(prober.after(), stop_at=running_totals):
        if not run.waiting_at or running_totals(run):
            continue
        numbered = {each.way: each for each in (prober.effect(run, n) for n in hand_out.MENU)}
        *ways, junk = prober.ways(run)
        refused = junk.way, prober.effect(run, OFF_THE_MENU).way
        own = {e.way: e for e in ways if e.way not in refused and not e.run.went_wrong}
        if len(numbered) == len(hand_out.MENU):
            choices = [*numbered.values(), *(own[way] for way in own if way not in numbered)]
        else:
            choices = [*own.values(), *[junk] * (junk.run.end == End.FINISHED)]
            if len(choices) < len(hand_out.MENU) or all(each.run.waiting_at for each in choices):
                continue
        # Roll, stay and quit are three choices too, but two of those throw dice.
        games = sum(bool(running_totals(each.run)) for each in choices)
        if games <= 1 or Screen.of(run).begins_a_line(hand_out.Wording.PLAY):
            play = min(choices, key=lambda each: distance_to_dice(prober, each))
            return Menu(run, play, [each for each in choices if each is not play])
    return None


def distance_to_dice(prober: Prober, choice: Effect) -> tuple[int, bool]:
    """Count the questions between a choice and the first total. The hand-out's choice wins ties."""
    runs = [] if choice.repeats else prober.explore(choice.run)
    found = next((run for run in runs if running_totals(run)), None)
    asked = sum(not each.pause for each in found.questions) if found else MOST_ANSWERS
    return asked - bool(found and found.waiting_at), choice.answer != hand_out.PLAY


def is_over(prober: Prober, run: ProgramRun) -> bool:
    """Whether a run waits after its game: no answer leads to any more use of the totals."""
    start, begun = len(run.events), len(running_totals(run))
    runs = [prober.settled(each.run) for each in prober.ways(run)] if begun else []
    if begun == 1 and max(first_two(run)) < TARGET:
        # The other side's first turn may come before the next use.
        runs += [e.run for each in runs if each.waiting_at for e in prober.ways(each)]
    return bool(begun) and not any(uses(each, start, (Added, Compared)) for each in runs)


@dataclass(frozen=True)
class Controls:
    """One reading of how a program's game is played."""

    way_in: dict[Key, str]  # the answers that lead from the menu to the game
    player: int  # which running total is the player's, in the order in which they begin
    turn: Key | None = None  # a question at which the player rolls or stays
    roll: str = ""
    stay: str = ""


def find_controls(prober: Prober, menu: Menu | None) -> list[Controls]:
    """Return the readings of the game: one as a rule, two if the sides may be either way round.

    Roll and stay are the two answers that make the most difference to a total, and that total is
    the player's. With no such answers, there is no telling which total is whose.
    """
    start = menu.play.run if menu else prober.after()
    ends = {menu.run.questions[-1].key} if menu else set()

    def ends_game(run: ProgramRun) -> bool:
        key = run.questions[-1].key
        if key not in ends and len(prober.ways(run)) > 1 and is_over(prober, run):
            ends.add(key)
        return key in ends

    runs = list(prober.explore(start, ends_game))
    questions: dict[Key, ProgramRun] = {}
    for run in runs:
        if run.waiting_at and run.waiting_at.key not in ends:
            questions.setdefault(run.waiting_at.key, run)
    trials = [each for run in questions.values() for each in try_pairs(prober, start, run, ends)]
    trials.sort(key=lambda trial: trial[0], reverse=True)
    if trials:
        (score, best), *others = trials
        # The other total may be the player's if it did as well, or has a question of its own.
        rivals = [
            other
            for other_score, other in others
            if other.player != best.player and (other.roll, other.stay) == (best.roll, best.stay)
            if other_score == score or (other.turn != best.turn and other_score[0])
        ]
        return [best, *rivals[:1]]
    if any(map(prober.fair_crash, runs)):
        return []
    game = next((run for run in runs if any(first_two(run))), None)
    return [Controls(answers_since(start, game), side) for side in (0, 1)] if game else []


def answers_since(start: ProgramRun, run: ProgramRun) -> dict[Key, str]:
    given = run.questions[len(start.answers) :]
    return {each.key: each.answer for each in given if each.answer is not None}


def try_pairs(
    prober: Prober, start: ProgramRun, run: ProgramRun, ends: set[Key]
) -> Iterator[tuple[tuple[int, int], Controls]]:
    """Try each pair of a question's answers as roll and stay, and score those that act so."""
    turn, way_in = run.questions[-1].key, answers_since(start, run)

    def totals(roll: str, stay: str, rolls: int) -> list[int]:
        """Play a game with this many rolls at the question, and rolls at any other like it."""
        entry, left, moves = iter(start.answers), iter(range(MOST_ANSWERS)), iter([roll] * rolls)

        def answer(asked: Asked) -> str | None:
            if (given := next(entry, None)) is not None:
                return given
            if asked.key in ends or next(left, None) is None:
                return None
            if asked.key == turn:
                return next(moves, stay)
            return roll if way_in.get(asked.key, stay) == stay else way_in[asked.key]

        return first_two(prober.play(answer))

    fixed = [prober.effect(run, each) for each in (hand_out.ROLL, hand_out.STAY)]
    *ways, junk = prober.ways(run)
    follows_hand_out = len({junk.way, *(each.way for each in fixed)}) == len(fixed) + 1
    answers = [
        each.answer for each in (*ways, junk) if not each.repeats or adds_dice(each.run, each.start)
    ]
    pairs = [(hand_out.ROLL, hand_out.STAY)] if follows_hand_out else permutations(answers, 2)
    for roll, stay in pairs:
        bold, timid = totals(roll, stay, MOST_ANSWERS), totals(roll, stay, 1)
        gains = [high - low for high, low in zip(bold, timid, strict=True)]
        for side, gain in enumerate(gains):
            if gain == max(gains) and (gain > 0 or (follows_hand_out and any(bold))):
                # A stay lets the house play on, where an answer that quits does not.
                yield (gain, timid[1 - side]), Controls(way_in, side, turn, roll, stay)
