"""The `result` check: what is said at the end of each game, against the engine."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from webapp.engine.game import Result
from webapp.engine.vingt_et_un import BOTH_BUST_CHOICES, HouseRules, VingtEtUn, is_bust
from webapp.grading.checker.claims import SIDE, claims, hint
from webapp.grading.checker.probing import NAME
from webapp.grading.checker.runs import End, shapes, without_numbers
from webapp.grading.checker.verdicts import Finding, passed, quoted, unknown
from webapp.grading.checker.vingt_et_un.explorer import VingtExplorer
from webapp.grading.checker.vingt_et_un.games import PlayedGame
from webapp.grading.checker.vingt_et_un.rules import Fault, shortest
from webapp.text import listed

SHOULD = {Result.WIN: "the player wins", Result.LOSS: "the house wins", Result.TIE: "it is a tie"}
NAME_FOLLOWS = re.compile(r"(?:winner|loser)(?: is[:. ]*| ?:)$", re.I)
HEADING = re.compile(r"\W*(?:winner|loser)\W*", re.I)
SPACED_OUT = re.compile(r"\b[A-Z](?: [A-Z]){2,}\b")


def fair_results(game: PlayedGame) -> set[Result]:
    """Return the results that the rules allow. There are two when both sides are bust."""
    ends = (
        VingtEtUn(HouseRules(both_bust=both_bust), game.player, game.house, over=True).outcome
        for both_bust in BOTH_BUST_CHOICES
    )
    return {outcome.result for outcome in ends if outcome}


def house_names(games: list[PlayedGame]) -> re.Pattern[str]:
    """Return a pattern for the house's own names, as in "Max has 9" beside "Sam has 12"."""
    lines = {line for game in games for line in shapes(game.run.text(0, game.steps[-1].place))}
    names = {r"player ?(?:2|two)"}
    for line in lines:
        before, name, after = line.partition(NAME)
        if name and "#" in line:
            alike = re.compile(rf"{re.escape(before)}([A-Z][\w. ]+){re.escape(after)}")
            others = [match[1] for each in lines if (match := alike.fullmatch(each))]
            if len(others) == 2:  # any more, and they are not names
                names |= {re.escape(each) for each in others if not SIDE.search(each.lower())}
    return re.compile(rf"\b(?:{'|'.join(sorted(names))})\b", re.I)


def last_lines(game: PlayedGame) -> list[str]:
    """What was printed once the game was settled."""
    busting = [step for step in game.throws if is_bust(step.after)]
    start = (busting[:1] or game.steps[-1:])[0].place
    text = SPACED_OUT.sub(lambda word: word[0].replace(" ", ""), game.run.text(start))
    return [" ".join(line.split()) for line in text.splitlines() if line.strip("-=*_~ \t")]


def by_shape(lines: list[str], headings: set[str], house: re.Pattern[str]) -> dict[str, str]:
    """Return the lines keyed by their form without numbers, with "Winner:" joined to its name."""
    joined: list[str] = []
    for line in lines:
        if joined and NAME_FOLLOWS.search(joined[-1]):
            line = f"{joined.pop()} {line}"
        elif joined and joined[-1] in headings:
            line = f"{joined.pop()}: {line}"
        joined.append(line)
    return {without_numbers(house.sub("house", line)): line for line in joined}


@dataclass
class GameEnding:
    """A finished game, the results that are right for it, and its last lines."""

    game: PlayedGame
    fair: set[Result]
    lines: dict[str, str]

    @property
    def scene(self) -> str:
        should = listed([SHOULD[each] for each in sorted(self.fair)], "or")
        return f"at {self.game.player} against the house's {self.game.house} {should}"


class ResultCheck:
    """Reads the result that each game announces, and judges `result`."""

    def __init__(self, explorer: VingtExplorer, games: list[PlayedGame]) -> None:
        self.explorer = explorer
        house = house_names(games[-10:])
        printed = [last_lines(game) for game in games]
        # A bare "Winner" is the player's result, unless a bare name ever follows it.
        headings = {
            line
            for lines in printed
            for line, below in pairwise(lines)
            if HEADING.fullmatch(line) and SIDE.fullmatch(below.lower())
        }
        self.endings = [
            GameEnding(game, fair_results(game), by_shape(lines, headings, house))
            for game, lines in zip(games, printed, strict=True)
        ]
        whole = [set(each.lines) for each in self.endings if each.game.finished]
        self.constant = set.intersection(*whole) if whole else set()
        # For each line, the results of the games in which it is printed.
        self.printed_in: dict[str, set[Result]] = {}
        for ending in self.endings:
            for line in ending.lines if len(ending.fair) == 1 else ():
                self.printed_in.setdefault(line, set()).update(ending.fair)
        self.lines_in_play = {
            line
            for ending in self.endings[-40:]
            for line in shapes(ending.game.run.text(0, ending.game.steps[-1].place))
            if not ending.game.bust
        }

    def varying_lines(self, ending: GameEnding) -> list[str]:
        return [line for line in ending.lines if line not in self.constant]

    def said(self, ending: GameEnding) -> set[Result]:
        found = [claim for line in self.varying_lines(ending) for claim in claims(line)]
        if len(ending.fair) > 1:  # both are bust, and "the house loses" is true
            found = [each for each in found if each.names_winner or each.result != Result.WIN]
        said = {each.result for each in found if each.sure} or {each.result for each in found}
        hints = {result for line in self.varying_lines(ending) if (result := hint(line))}
        return said or (hints & ending.fair if len(ending.fair) > 1 else hints)

    def wrong_line(self, ending: GameEnding) -> str | None:
        """Return a line that states the wrong result, if there is one.

        A doubtful claim counts only if it is alone, and is also made where it is true.
        """
        found = [(line, claim) for line in self.varying_lines(ending) for claim in claims(line)]
        has_right_claim = any(claim.result in ending.fair for _, claim in found)
        for line, claim in found:
            if claim.result in ending.fair or (len(ending.fair) > 1 and not claim.names_winner):
                continue
            proven = claim.result in self.printed_in.get(line, ()) and not has_right_claim
            if claim.sure or proven:
                return ending.lines[line]
        return None

    def faults(self) -> Iterator[Fault]:
        readable = {result for each in self.endings for result in self.said(each) & each.fair}
        for ending in self.endings:
            game, said = ending.game, self.said(ending)
            if game.run.end == End.CRASHED:
                yield Fault(game, f"{ending.scene}, but the program {game.run.trouble}")
            elif line := self.wrong_line(ending):
                yield Fault(
                    game, f"{ending.scene}, but the program said {quoted(line.rstrip('.'))}"
                )
            elif not said & ending.fair and (lookalike := self.lookalike(ending)):
                if len(readable) > 1 and not said and not self.has_own_line(lookalike):
                    yield Fault(game, f"{ending.scene}, but no result was shown")
                else:
                    like = f"the same words as when {SHOULD[min(lookalike.fair)]}"
                    yield Fault(game, f"{ending.scene}, but it ends in {like}")
            elif not said and len(readable) > 1 and not self.has_own_line(ending):
                yield Fault(game, f"{ending.scene}, but no result was shown")

    def has_own_line(self, ending: GameEnding) -> bool:
        """Whether anything is said that is not also said for other results."""
        return any(
            self.printed_in.get(line, set()) <= ending.fair and line not in self.lines_in_play
            for line in self.varying_lines(ending)
        )

    def lookalike(self, ending: GameEnding) -> GameEnding | None:
        """A game with another result, whose ending cannot be told from this one's."""
        for other in self.endings:
            if not other.fair & ending.fair and other.lines.keys() == ending.lines.keys():
                return other
        return None

    def judge(self) -> Finding:
        if finding := shortest(self.explorer, self.faults()):
            return finding
        for ending in self.endings:
            said = self.said(ending)
            if not said or not said <= ending.fair:
                return unknown(
                    f"{ending.game.describe()}: {ending.scene}, and the checker could not tell "
                    "from the program's words whether it agrees.",
                    ending.game.run,
                )
        for result in Result:
            if not any(ending.fair == {result} for ending in self.endings):
                return unknown(f"No game could be played to a {result}, to see what is said.")
        return passed(
            f"Wins, losses and ties are called rightly, in all {len(self.endings)} games."
        )

    def reading(self) -> list[str]:
        for ending in self.endings:
            if len(ending.fair) > 1 and (said := self.said(ending) & ending.fair):
                return [f"both bust is a {Result.TIE if Result.TIE in said else Result.LOSS}"]
        return []
