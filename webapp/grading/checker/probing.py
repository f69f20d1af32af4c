"""Finding out what a question means, by giving it every likely answer and comparing the runs."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from webapp.grading.checker.program import Program
from webapp.grading.checker.runs import Asked, Drew, End, ProgramRun

Answers = Callable[[Asked], str | None]

NAME = "Sam"
JUNK = "zzz"
USUAL = ("y", "n", "r", "s", "1", "2", "3", "0", "4", "q", "yes", "no", "roll", "stay", "")
HOUSE = r"house|computer|dealer|cpu|comp|pc|bank|banker|casino|bot|ai|opponent|machine|i"
RIVALS_NAME = re.compile(
    rf"\b(?:(?:name|name for|name of|call) (?:the|your) (?:{HOUSE})|(?:{HOUSE})(?:'s)? name)\b",
    re.I,
)
MARKED = re.compile(r"""\b(\d)\b|['"(\[]([A-Za-z]{1,8})['")\]]""")  # 1, 'roll', (R) or [s]
MOST_CONSTANTS = 30
MOST_PAUSES = 40


def is_offered(answer: str, text: str) -> bool:
    return bool(answer) and bool(re.search(rf"(?<!\w){re.escape(answer)}(?!\w)", text, re.I))


def candidates(program: Program, asked: Asked, extra: Iterable[str] = ()) -> list[str]:
    """The answers worth trying, beginning with those that the question seems to offer."""

    def unlikeliness(answer: str) -> tuple[bool, bool]:
        return not is_offered(answer, asked.question), not is_offered(answer, asked.screen[-400:])

    constants = sorted(program.possible_answers, key=unlikeliness)[:MOST_CONSTANTS]
    marked = [digit or word for digit, word in MARKED.findall(asked.screen[-400:])]
    likely = sorted([*constants, *USUAL, *marked], key=unlikeliness)
    return list(dict.fromkeys([*likely, *extra, NAME, JUNK]))


def scripted(answers: Sequence[str], then: Answers = lambda asked: None) -> Answers:
    """Return answers that go in this order, and then pass any pause and defer to `then`."""
    left, pauses = list(answers), iter(range(MOST_PAUSES))

    def answer(asked: Asked) -> str | None:
        if left:
            return left.pop(0)
        if asked.pause:
            return None if next(pauses, None) is None else ""
        return then(asked)

    return answer


@dataclass
class Effect:
    """What came of one answer, as far as the next real question."""

    run: ProgramRun
    asked: Asked

    def __post_init__(self) -> None:
        self.start = self.run.place(self.asked) + 1
        self.draws = sum(isinstance(event, Drew) for event in self.run.events[self.start :])
        last = self.run.questions[-1]
        self.next = last if last.answer is None and last is not self.asked else None
        self.ends = self.run.end == End.FINISHED
        self.repeats = bool(self.next and self.next.key == self.asked.key and not self.draws)
        path = frozenset(self.run.path[self.asked.steps :])
        # Where the answer sent the program. Answers with an equal `way` mean the same.
        self.way = path, self.draws, self.next and self.next.key, self.run.end


def try_answers(
    play: Callable[[Answers], ProgramRun], before: Sequence[str], answers: Iterable[str]
) -> dict[str, Effect]:
    """Run the program once for each answer, given after `before`, and return each effect."""
    effects: dict[str, Effect] = {}
    for answer in answers:
        run = play(scripted([*before, answer]))
        if len(run.questions) > len(before):
            effects[answer] = Effect(run, run.questions[len(before)])
    return effects


def different(effects: dict[str, Effect]) -> dict[str, Effect]:
    """Keep the first of each group of answers that send the program the same way."""
    firsts: dict[object, str] = {}
    for answer, effect in effects.items():
        firsts.setdefault(effect.way, answer)
    return {answer: effects[answer] for answer in firsts.values()}


def is_free(asked: Asked, effects: dict[str, Effect]) -> bool:
    """Whether the question takes any word, as for a name, and so offers no choice."""
    name = effects.get(NAME)
    if name is None or len(different(effects)) == 1:
        return name is not None
    if name.repeats or name.run.went_wrong or is_offered("n", asked.question):
        return False
    taken = [each for each in effects.values() if not each.repeats and not each.run.went_wrong]
    return "name" in asked.question.lower() or len({each.way[1:] for each in taken}) == 1


def free_answer(asked: Asked) -> str:
    """Return an answer for a question that takes any text."""
    if RIVALS_NAME.search(asked.question):
        return "House"
    return "" if re.search(r"\b(press|hit)\b|continue", asked.question, re.I) else NAME
