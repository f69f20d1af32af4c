"""Finding out what a question does, by giving it every likely answer and comparing the runs.

Nothing here reads a question. Its words only decide which of two equal answers is typed.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from webapp.grading.checker import hand_out
from webapp.grading.checker.program import Program
from webapp.grading.checker.runs import Asked, Drew, End, Key, ProgramRun

Answers = Callable[[Asked], str | None]  # gives None to end the run at that question

NAME, OTHER_NAME, JUNK = "Sam", "Max", "zzz"
PLENTY = "1000"
USUAL = (
    *(hand_out.ROLL, hand_out.STAY, hand_out.YES, hand_out.NO),
    *(*hand_out.MENU, "4", "0", "", PLENTY),
)
# Bounds on the search, far above what a program for either game has.
MOST_CONSTANTS, MOST_PAUSES, MOST_QUESTIONS = 30, 40, 20


def scripted(answers: Sequence[str]) -> Answers:
    """Return answers that go in this order, and then pass any pauses."""
    left, pauses = iter(answers), iter([""] * MOST_PAUSES)

    def answer(asked: Asked) -> str | None:
        given = next(left, None)
        return next(pauses, None) if given is None and asked.pause else given

    return answer


@dataclass(eq=False)
class Effect:
    """What came of one answer, as far as the next question that is no pause."""

    answer: str
    run: ProgramRun
    start: int  # the first event after the answer
    way: object  # where it sent the program. Answers with an equal way mean the same
    repeats: bool  # it led straight back to the same question


class Prober:
    """Tries answers on a program. `play` must give it the same dice every time."""

    def __init__(
        self, program: Program, play: Callable[[Answers], ProgramRun], *first: str
    ) -> None:
        self.program, self.play, self.usual = program, play, (*first, *USUAL)
        self.choices: set[Key] = set()  # the questions that are known to go more than one way
        self.runs: dict[tuple[str, ...], ProgramRun] = {}

    def after(self, *answers: str) -> ProgramRun:
        if answers not in self.runs:
            self.runs[answers] = self.play(scripted(answers))
        return self.runs[answers]

    def effect(self, run: ProgramRun, answer: str) -> Effect:
        """Give this answer to the question at which a run is waiting."""
        asked, start = run.questions[-1], len(run.events)
        after = self.after(*run.answers, answer)
        draws = sum(isinstance(each, Drew) for each in after.events[start:])
        reached = after.waiting_at.key if after.waiting_at else None
        # The words of the next question, or of an error, may echo the answer, so they are left out.
        trouble = after.trouble.partition(":")[0]
        way = (
            frozenset(after.path[asked.steps :]),
            draws,
            reached and reached[0],
            after.end,
            trouble,
        )
        return Effect(answer, after, start, way, repeats=reached == asked.key and not draws)

    def ways(self, run: ProgramRun) -> list[Effect]:
        """Return one effect for each way that the question can go. Junk's way is the last."""
        offered = re.findall(r"\w+", run.questions[-1].screen[-400:].lower())[::-1]
        constants = sorted(self.program.possible_answers, key=lambda a: a.lower() not in offered)
        likely = sorted(
            [*self.usual, *constants[:MOST_CONSTANTS]], key=lambda a: a.lower() not in offered
        )
        firsts: dict[object, Effect] = {}
        for answer in dict.fromkeys(likely):
            effect = self.effect(run, answer)
            firsts.setdefault(effect.way, effect)
        junk = self.effect(run, JUNK)
        like_junk = firsts.pop(junk.way, junk)
        if firsts:
            self.choices.add(run.questions[-1].key)
        is_offered = any(each.answer.lower() in offered for each in firsts.values())
        if not is_offered and not junk.run.went_wrong:  # a crash would be blamed on the name
            name = self.effect(run, OTHER_NAME if NAME in run.answers else NAME)
            like_junk = name if name.way == junk.way else like_junk
        return [*firsts.values(), like_junk]

    def settled(self, run: ProgramRun) -> ProgramRun:
        """Go on through any questions at which every answer does the same."""
        seen: set[Key] = set()
        while (asked := run.waiting_at) and len(seen) < MOST_QUESTIONS:
            if asked.key in seen | self.choices or len(ways := self.ways(run)) > 1:
                break
            seen.add(asked.key)
            run = ways[0].run
        return run

    def explore(
        self, run: ProgramRun, stop_at: Callable[[ProgramRun], object] = lambda run: False
    ) -> Iterator[ProgramRun]:
        """Yield this run, and then each that further answers lead to, nearest first."""
        runs, seen = [run], set[Key]()
        for each in runs:
            yield each
            asked = each.waiting_at
            if asked and asked.key not in seen and len(seen) < MOST_QUESTIONS and not stop_at(each):
                seen.add(asked.key)
                runs += [effect.run for effect in self.ways(each)]

    def fair_crash(self, run: ProgramRun) -> ProgramRun | None:
        """Return a crash at the run's question that is not the checker's own bad answer."""
        if not run.waiting_at:
            return None
        junk = self.effect(run, JUNK)
        moves = [self.effect(run, each) for each in (hand_out.ROLL, hand_out.STAY)]
        fair = [each for each in moves if each.way != junk.way]
        if self.is_stuck(run):
            fair += [self.effect(run, hand_out.PLAY), *self.ways(run)[:-1]]
        return next((each.run for each in fair if each.run.went_wrong), None)

    def is_stuck(self, run: ProgramRun) -> bool:
        """Whether the run needs something that the checker lacks, such as the right answer."""
        if run.waiting_at:
            return all(each.repeats or each.run.went_wrong for each in self.ways(run))
        return run.end == End.UNSUPPORTED
