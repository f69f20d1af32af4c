"""Finding the way into a program's game, and what each of its questions is for."""

import re
from bisect import bisect
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import permutations

from webapp.engine.vingt_et_un import is_bust
from webapp.grading.checker import probing
from webapp.grading.checker.claims import claims
from webapp.grading.checker.harness import Harness
from webapp.grading.checker.probing import HOUSE, JUNK, Answers, Effect, scripted
from webapp.grading.checker.runs import Asked, Drew, End, Key, ProgramRun, shapes
from webapp.grading.checker.vingt_et_un.totals import (
    DiceScript,
    TracingDriver,
    always,
    carries_on,
    first_game,
    last_totals,
    throws,
)

# With fives, two throws make 20: the house stays there, and a player who rolls on goes bust.
FIVES, TWOS = always(5), always(2)
MOST_PLACES = 40
NO_PAUSE = re.compile(r"name|who|call|stay|stand|\bor\b|/", re.I)
TO_HOUSE = re.compile(
    rf"(?:\b(?:should|does|will|would|for) (?:the )?(?!i\b)(?:{HOUSE})\b|^\W*(?:{HOUSE}),)\D*$",
    re.I,
)
ROLL_WORDS = ("r", "roll", "y", "yes", "h", "hit", "t", "throw", "1", "2")
STAY_WORDS = ("s", "stay", "n", "no", "stand", "hold", "2", "0", "1")
# For each side, the questions that decide its throws, each with the answers that lead to it.
Controls = dict[int, list[tuple[Asked, list[str]]]]


class VingtRoleKind(Enum):
    PAUSE = auto()
    TURN = auto()  # roll or stay?
    HOUSE = auto()  # the same, for the house
    AFTER = auto()  # the game is over


@dataclass(frozen=True)
class VingtRole:
    """What a question is for, and the answers that mean roll and stay."""

    kind: VingtRoleKind
    roll: str = ""  # or the answer that passes a pause
    stay: str = ""


class NoGame(Exception):
    """No game was found in the program. `run` is the one that got furthest."""

    def __init__(self, run: ProgramRun) -> None:
        self.run = run


class VingtExplorer:
    """Finds the answers that start a game, whose total is whose, and each question's role."""

    def __init__(self, harness: Harness) -> None:
        self.harness = harness
        self.roles: dict[Key, VingtRole] = {}
        self.player = 0  # which running total is the player's: the first to begin, or the second
        self.house_question: ProgramRun | None = (
            None  # a run that ends at one which the house obeys
        )
        self.can_stay = True
        self.sides_are_clear = True  # they may not be, where the user answers for both
        self.found, self.turn = self.find_game()
        self.turn_site, self.turn_text = self.found.questions[-1].key
        self.note_later_pauses()
        self.entry = self.find_entry(self.found)
        self.find_player()
        turns = [number for number, asked in enumerate(self.entry) if asked.key in self.roles]
        self.entry = self.entry[: min(turns, default=None)]

    def run(
        self, answers: Answers, dice_script: DiceScript = FIVES, trace: bool = True
    ) -> ProgramRun:
        return self.harness.play(TracingDriver(dice_script, answers, trace))

    def follow(
        self, answers: Sequence[str], then: Sequence[str], dice_script: DiceScript = FIVES
    ) -> ProgramRun:
        """Give `answers` exactly, and `then` to the questions that follow, passing any pauses."""
        left = iter(then)
        return self.run(scripted(answers, lambda asked: next(left, None)), dice_script)

    def effects(self, run: ProgramRun, dice_script: DiceScript = FIVES) -> dict[str, Effect]:
        """Try every answer to the question at which a run stopped."""
        answers = probing.candidates(self.harness.program, run.questions[-1])
        return probing.try_answers(lambda each: self.run(each, dice_script), run.answers, answers)

    def note_pause(self, asked: Asked, effects: dict[str, Effect]) -> bool:
        """Find a "Ready?" that keeps its answer but never acts on it, and pass it from now on."""
        if len(probing.different(effects)) != 1 or NO_PAUSE.search(asked.question):
            return False
        if effects[JUNK].draws or not probing.free_answer(asked):
            self.harness.pauses.add(asked.key)
        return asked.key in self.harness.pauses

    def note_later_pauses(self) -> None:
        ahead = self.follow(self.found.answers, [self.turn.roll] * 6)
        seen = {asked.key for asked in self.found.questions}
        for number, asked in enumerate(ahead.questions):
            if asked.key not in seen and not asked.pause and not NO_PAUSE.search(asked.question):
                seen.add(asked.key)
                self.note_pause(asked, self.effects(self.follow(ahead.answers[:number], [])))

    def find_game(self) -> tuple[ProgramRun, VingtRole]:
        """Search the program's questions for one in the middle of a game."""
        runs, visits = deque([self.follow([], [])]), list[tuple[Key, int, bool]]()
        furthest, always_rolls = runs[0], None
        while runs and len(visits) < MOST_PLACES:
            run = runs.popleft()
            draws = sum(isinstance(event, Drew) for event in run.events)
            if run.trouble and JUNK not in run.answers and "ValueError" not in run.trouble:
                furthest = furthest if furthest.trouble else run
            elif draws and not furthest.trouble:
                furthest = run
            if not waiting(run):
                continue
            # The dice may all have been drawn before any is used.
            visit = run.questions[-1].key, min(draws, 12), any(first_game(run))
            if visit in visits:
                continue
            visits.append(visit)
            effects = self.effects(run)
            if self.note_pause(run.questions[-1], effects):
                runs.appendleft(self.follow(run.answers, []))
                continue
            if draws and (role := self.as_turn(run, effects)):
                return run, role
            ways = probing.different(effects)
            if draws and len(ways) == 1 and not always_rolls:
                always_rolls = self.as_broken_turn(run, effects)
            if probing.is_free(run.questions[-1], effects):
                runs.append(self.follow([*run.answers, probing.free_answer(run.questions[-1])], []))
            else:
                # Dice first, so that the rules are not read on the way.
                runs.extend(each.run for each in sorted(ways.values(), key=lambda e: not e.draws))
        if always_rolls:
            self.can_stay = False
            return always_rolls
        raise NoGame(furthest)

    def as_broken_turn(
        self, run: ProgramRun, effects: dict[str, Effect]
    ) -> tuple[ProgramRun, VingtRole] | None:
        """Recognise a question that offers a stay but always rolls, as `== "r" or "R"` does."""
        if not re.search(r"s\W?(tay|tand)|y/n", run.questions[-1].question, re.I):
            return None
        rolled = self.follow(run.answers, [JUNK] * 3)
        if not carries_on(rolled, len(run.events)) or not is_bust(max(last_totals(rolled))):
            return None
        roll = likeliest(list(effects), ROLL_WORDS, effects)
        stay = likeliest([each for each in effects if each != roll], STAY_WORDS, effects)
        return run, VingtRole(VingtRoleKind.TURN, roll, stay)

    def as_turn(
        self, run: ProgramRun, effects: dict[str, Effect], dice: DiceScript = FIVES
    ) -> VingtRole | None:
        """Return the question's role if it is a turn, or else None.

        Roll is the answer that takes the totals highest if it is given again and again.
        """
        place, ways = len(run.events), probing.different(effects)
        repeats = {
            effect.way: self.follow(run.answers, [answer] * 6, dice)
            for answer, effect in ways.items()
        }
        reached = {way: progress(each, place) for way, each in repeats.items()}
        best = max(reached.values(), default=None)
        rolls = [each for each in effects if reached[effects[each].way] == best]
        if not rolls or not carries_on(repeats[effects[rolls[0]].way], place):
            return None
        roll = likeliest(rolls, ROLL_WORDS, effects)

        def is_refused(answer: str, effect: Effect) -> bool:
            drew = any(isinstance(each, Drew) for each in repeats[effect.way].events[place:])
            grew = drew and carries_on(repeats[effect.way], place)
            began = len([*filter(None, first_game(repeats[effect.way]))]) > len(
                [*filter(None, first_game(run))]
            )
            later = self.follow(run.answers, [answer, roll, roll], dice)
            return not (grew or began) and carries_on(later, place)

        refused = {effect.way for answer, effect in ways.items() if is_refused(answer, effect)}
        others = [each for each in effects if each not in rolls]
        taken = [each for each in others if effects[each].way not in refused]
        # A stay may change nothing, where a bug keeps the house from playing.
        taken = taken or [each for each in others if effects[each].way != effects[JUNK].way]
        return (
            VingtRole(VingtRoleKind.TURN, roll, likeliest(taken, STAY_WORDS, effects))
            if taken
            else None
        )

    def find_entry(self, run: ProgramRun) -> list[Asked]:
        """The questions before the first turn, with their answers."""
        for number, asked in enumerate(run.questions):
            if asked.key == run.questions[-1].key:
                break
            if not asked.pause and self.is_first_turn(asked, run.answers[:number]):
                self.roles[asked.key] = self.turn
                break
        return run.questions[:number]

    def is_first_turn(self, asked: Asked, before: Sequence[str]) -> bool:
        """Whether a question is the first turn, which is often asked from above the loop."""
        both = self.turn.roll, self.turn.stay
        roll, stay = probing.try_answers(self.run, before, both).values()
        if not roll.draws or roll.way == stay.way:
            return False
        if asked.key[1] == self.turn_text and "roll" in asked.question.lower():
            return True
        rolled, stayed = (first_game(self.follow(before, [each] * 3)) for each in both)
        return bool(stay.draws) and sum(map(len, rolled)) > sum(map(len, stayed)) > 0

    @property
    def entry_answers(self) -> list[str]:
        return [asked.answer or "" for asked in self.entry]

    def find_player(self) -> None:
        """Find which running total is the player's, from the one that each question controls."""
        roll, stay = self.turn.roll, self.turn.stay
        dice, trial = TWOS, self.follow(self.entry_answers, [roll] * 5, TWOS)
        controls = self.controls(trial, dice)
        if len(controls) < 2:
            # The other side may be asked only once this one has played out.
            further = self.follow(self.entry_answers, [roll, roll, stay, *[roll] * 4], FIVES)
            both = self.controls(further, FIVES)
            keys = [{asked.key for asked, _ in each} for each in both.values()]
            way_in = {asked.key for asked in self.entry} - self.roles.keys()
            # A second game comes by way of the menu, or asks the first game's questions.
            if len(both) == 2 and not keys[1] & (keys[0] | way_in):
                dice, controls = FIVES, both
        if len(controls) == 2:
            self.tell_apart(controls, dice)
        elif controls:
            (self.player,) = controls
        for asked, _ in controls.get(self.player, ()):
            self.roles[asked.key] = self.turn
        if len(controls) < 2 and len(trial.questions) > len(self.entry):
            first = trial.questions[len(self.entry)]
            if first.key[0] == self.turn_site:
                self.roles[first.key] = self.turn

    def controls(self, trial: ProgramRun, dice: DiceScript) -> Controls:
        found: Controls = {}
        for number, asked in list(enumerate(trial.questions))[len(self.entry) : -1]:
            begun = any(each[0].place < trial.place(asked) for each in first_game(trial) if each)
            if begun and not asked.pause:
                sides = self.controlled(trial.answers[:number], self.turn, dice)
                if len(sides) == 1:
                    found.setdefault(sides[0], []).append((asked, trial.answers[:number]))
        return found

    def tell_apart(self, controls: Controls, dice: DiceScript) -> None:
        """Decide which side is the house, where the user answers for both.

        It is the side that may not stay, or else the one that is so named.
        """
        firsts = controls[0][0], controls[1][0]
        forced = [self.must_roll(before, self.turn, dice) for _, before in firsts]
        signs = (
            forced,
            [mentions_house(asked) for asked, _ in firsts],
            [not mentions_player(asked) for asked, _ in firsts],
        )
        is_house = next((sign for sign in signs if sign[0] != sign[1]), None)
        self.player = int(is_house == [True, False])
        theirs, before = firsts[1 - self.player]
        shared = theirs.key in [asked.key for asked, _ in controls[self.player]]
        self.sides_are_clear = bool(is_house) and not shared
        if not forced[1 - self.player]:
            self.house_question = self.follow(before, [], dice)
        self.roles[theirs.key] = VingtRole(VingtRoleKind.HOUSE, self.turn.roll, self.turn.stay)

    @property
    def asks_house(self) -> bool:
        return bool(self.house_question) or VingtRoleKind.HOUSE in [
            role.kind for role in self.roles.values()
        ]

    def must_roll(self, before: Sequence[str], role: VingtRole, dice: DiceScript) -> bool:
        """Whether a stay here is refused, so that the game goes on just as it does after a roll."""
        asked, stay = self.follow(before, [], dice), self.follow(before, [role.stay], dice)
        if throws(stay) == throws(asked) and gives_result(stay.text(len(asked.events))):
            return False  # a second game would look like the rest of this one
        rolled, stayed = (
            throws(self.follow(before, [*first, role.roll, self.turn.roll], dice))
            for first in ([], [role.stay])
        )
        return stayed[: len(rolled)] == rolled

    def misread_house_question(self, runs: Sequence[ProgramRun]) -> ProgramRun | None:
        """A run that ends at a question put to the house, if that was taken for the player's."""
        keys = {
            kind: {key for key, role in self.roles.items() if role.kind == kind}
            for kind in VingtRoleKind
        }
        ours = keys[VingtRoleKind.TURN] | {asked.key for asked in self.entry}
        for run in runs:
            theirs = [each for each in run.questions if each.key in ours and is_to_house(each)]
            others = {each.key for each in run.questions if not is_to_house(each)}
            if theirs and others & (keys[VingtRoleKind.TURN] | keys[VingtRoleKind.HOUSE]):
                return self.follow(run.answers[: run.questions.index(theirs[0])], [])
        return None

    def obeys(self, run: ProgramRun) -> bool:
        """Whether the house, asked at the end of this run, may stay at its first chance."""
        effects = self.effects(run)
        rolls = [answer for answer in effects if effects[answer].draws]
        stays = [answer for answer in effects if answer in STAY_WORDS and answer not in rolls]
        if not rolls or not stays:
            return False
        words = likeliest(rolls, ROLL_WORDS, effects), likeliest(stays, STAY_WORDS, effects)
        return not self.must_roll(run.answers, VingtRole(VingtRoleKind.HOUSE, *words), FIVES)

    def controlled(self, before: Sequence[str], role: VingtRole, dice: DiceScript) -> list[int]:
        """The sides that throw more if this one answer is roll, and all later ones are stay."""

        def stay(asked: Asked) -> str | None:
            # Not at the menu, where the same answer might start another game.
            left = len(before) + 12 - len(self.harness.run.questions)
            return None if left < 0 or self.is_before_game(asked) else self.turn.stay

        rolled, stayed = (
            first_game(self.run(scripted([*before, answer], stay), dice))
            for answer in (role.roll, role.stay)
        )
        return [side for side in (0, 1) if len(rolled[side]) > len(stayed[side])]

    def is_before_game(self, asked: Asked) -> bool:
        """Whether a question reads like one on the way in, such as the menu's."""
        in_game = asked.key[0] == self.turn_site or asked.key in self.roles
        return not in_game and any(asked.key[1] == each.key[1] for each in self.entry)

    def learn(self, run: ProgramRun, dice: DiceScript) -> VingtRole:
        """Work out the role of the question at which a game stopped."""
        asked, place = run.questions[-1], len(run.events)
        same_place = asked.key[0] == self.turn_site
        if same_place and not self.asks_house and not mentions_house(asked):
            return self.turn
        effects = self.effects(run, dice)
        ways = probing.different(effects)
        if len(ways) == 1 and not same_place:
            return VingtRole(VingtRoleKind.PAUSE, probing.free_answer(asked))
        last_draw = max(
            (i for i, each in enumerate(run.events) if isinstance(each, Drew)), default=0
        )
        decided = any(first_game(run)) and gives_result(run.text(last_draw))
        totals = last_totals(run)
        familiar = self.is_before_game(asked)
        if totals and not same_place and (decided or familiar or is_bust(max(totals))):
            # Once a result is given the game is over, even if the next one keeps its totals.
            asks_turn = asked.key[1] == self.turn_text and not familiar
            if (decided and not asks_turn) or not any(
                self.leads_on(each.run, place, dice) for each in ways.values()
            ):
                return VingtRole(VingtRoleKind.AFTER)

        for role in (self.turn, *other_words(effects)):
            sides = self.controlled(run.answers, role, dice)
            if sides and (not decided or role is self.turn):
                if self.player in sides or len(run.answers) == len(self.entry):
                    return role
                if self.must_roll(run.answers, role, dice):
                    return VingtRole(VingtRoleKind.HOUSE, role.roll, role.stay)
                if mentions_house(self.found.questions[-1]) and not mentions_house(asked):
                    # It was the house's question that was found first.
                    self.house_question, self.sides_are_clear = self.found, False
                self.house_question = self.house_question or run
                return VingtRole(VingtRoleKind.HOUSE, role.roll, role.stay)
        if same_place:
            return self.turn
        if not decided:
            for answer in sorted(ways, key=lambda each: effects[each].repeats):
                effect = effects[answer]
                begins = len(totals) < 2 and effect.draws
                if begins or self.leads_on(effect.run, place, dice):
                    return VingtRole(VingtRoleKind.PAUSE, answer)
        return VingtRole(VingtRoleKind.AFTER)

    def leads_on(self, run: ProgramRun, place: int, dice: DiceScript) -> bool:
        """Whether the game that was under way at this event can be played on from this run."""
        return carries_on(self.follow(run.answers, [self.turn.roll] * 2, dice), place)


def other_words(effects: dict[str, Effect]) -> Iterator[VingtRole]:
    """Ways in which a question might take roll and stay, if not in the usual words."""
    meanings = [
        [answer for answer in effects if effects[answer].way == way.way]
        for way in probing.different(effects).values()
        if not way.repeats and not way.run.went_wrong
    ]
    for rolls, stays in permutations(meanings[:4], 2):
        roll, stay = likeliest(rolls, ROLL_WORDS, effects), likeliest(stays, STAY_WORDS, effects)
        yield VingtRole(VingtRoleKind.TURN, roll, stay)


def progress(run: ProgramRun, place: int) -> tuple[int, int, int]:
    """How far the answers from this event on took the game.

    First by the highest total that had already begun, then by how many answers brought dice, and
    then by both totals together.
    """
    histories = [history for history in first_game(run) if history]
    begun = [history[-1].total for history in histories if history[0].place < place]
    asked = [run.place(each) for each in run.questions if not each.pause]
    turns = {bisect(asked, gain.place) for history in histories for gain in history}
    return max(begun, default=0), len(turns), sum(history[-1].total for history in histories)


def gives_result(text: str) -> bool:
    return any(claim.sure for line in shapes(text) for claim in claims(line))


def waiting(run: ProgramRun) -> bool:
    return run.end == End.WAITING and bool(run.questions) and run.questions[-1].answer is None


def mentions_house(asked: Asked) -> bool:
    return bool(re.search(rf"\b(?!i\b)({HOUSE})\b", asked.question, re.I))


def is_to_house(asked: Asked) -> bool:
    about_a_move = re.search(r"roll|throw|hit|stay|stand", asked.question, re.I)
    return bool(about_a_move and TO_HOUSE.search(asked.question)) and not asked.pause


def mentions_player(asked: Asked) -> bool:
    return bool(re.search(rf"\b({probing.NAME}|player)\b", asked.question, re.I))


def likeliest(answers: list[str], usual: Sequence[str], effects: dict[str, Effect]) -> str:
    """The answer that the program means to take, and not one that it merely fails to refuse."""
    asked = effects[answers[0]].asked

    def doubts(answer: str) -> tuple[bool, ...]:
        common = answer.lower() in usual
        meant = JUNK not in effects or effects[answer].way != effects[JUNK].way
        offered = probing.is_offered(answer, asked.question)
        nearby = probing.is_offered(answer, asked.screen[-200:])
        return not (common and meant), not (common and offered), not meant, not nearby, not common

    return min(answers, key=doubts)
