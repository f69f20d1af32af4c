"""The `dice`, `house` and `ending` checks, which allow for every fair reading of the rules."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from webapp.engine.vingt_et_un import (
    HOUSE_STAYS_FROM,
    ONE_DIE_FROM,
    TARGET,
    Side,
    dice_for,
    is_bust,
)
from webapp.grading.checker import chances
from webapp.grading.checker.findings import Finding, Passed, Unknown, failed
from webapp.grading.checker.results import Policy
from webapp.grading.checker.runs import Asked, End, Said
from webapp.grading.checker.tracing import places
from webapp.grading.checker.vingt_et_un.games import (
    ROLL,
    STAY,
    GameStep,
    PlayedGame,
    Player,
    Role,
    prober_on,
)
from webapp.grading.checker.vingt_et_un.totals import first_two

STAYS_TO_END = 3  # a program may need a round or two to notice that both have stayed
NO_CHOICE = "The player is never asked to roll or stay: no answer changes the game."


class Fault(NamedTuple):
    """A rule that one game broke."""

    game: PlayedGame
    bug: str
    step: GameStep | None = None  # where it shows, if before the end

    @property
    def length(self) -> int:
        return self.game.steps.index(self.step) + 1 if self.step else len(self.game.steps)

    @property
    def line(self) -> int:
        """Return the line of the throw or the question, or else the first that ran after it."""
        step = self.step or self.game.steps[-1]
        if self.step and step.dice:
            return step.dice[0].drew.line
        later = (e.line for e in self.game.run.events[step.place :] if isinstance(e, Asked | Said))
        return self.game.run.trouble_line or next(later, 0)


class RuleChecks:
    """Judges `dice`, `house` and `ending` from the played games."""

    def __init__(self, player: Player, games: list[PlayedGame]) -> None:
        self.player, self.games = player, games
        self.has_choice = player.controls.turn is not None
        self.alternates = not self.has_choice or any(
            game.choices[0].place < step.place < game.choices[-1].place
            for game, step in self.in_play(Side.HOUSE)
            if game.choices
        )
        # After a first throw each, the house may still lead every round.
        openings = {tuple(step.side for step in game.throws[:3]) for game in games}
        self.house_first = player.controls.player == 1 or openings == {
            (Side.PLAYER, Side.HOUSE, Side.HOUSE)
        }

    def in_play(self, side: Side | None = None) -> Iterator[tuple[PlayedGame, GameStep]]:
        for game in self.games:
            for step in game.throws:
                if not step.after_bust and side in (None, step.side):
                    yield game, step

    def shortest(self, faults: Iterable[Fault]) -> Finding | None:
        """Report the fault that shows soonest, if its game is the same without tracing."""
        fault = min(faults, key=lambda fault: fault.length, default=None)
        if fault is None:
            return None
        if not self.player.repeats_untraced(fault.game):
            return Unknown("The program behaves differently when its dice are followed.")
        return failed(fault.game.describe(fault.step), fault.bug, fault.game.run, fault.line)

    # Dice

    def dice_faults(self) -> Iterator[Fault]:
        for game, step in self.in_play():
            count, wanted = chances.count(step.dice), dice_for(step.before)
            earlier = game.throws[: game.throws.index(step)]
            if bug := chances.unfairness(step.dice):
                yield Fault(game, bug, step)
            elif any(places(step.dice) & places(each.dice) for each in earlier):
                yield Fault(game, f"The {step.side} was given an earlier throw again.", step)
            elif count != wanted:
                should, did = chances.HOW_MANY[wanted], chances.HOW_MANY.get(count, count)
                bug = f"At {step.before} the {step.side} should throw {should}, not {did}."
                yield Fault(game, bug, step)

    def dice(self) -> Finding:
        return self.shortest(self.dice_faults()) or Passed(
            f"Each throw is of two fair dice below {ONE_DIE_FROM}, and then of one."
        )

    # The house

    @cached_property
    def house_throws_from(self) -> set[int]:
        return {step.before for _, step in self.in_play(Side.HOUSE)}

    @cached_property
    def house_gives_up(self) -> list[PlayedGame]:
        """The games in which the house stopped below 17, unless it was the game that stopped."""
        short = [
            game
            for game in self.games
            if game.house < HOUSE_STAYS_FROM and game.player < TARGET
            if (game.finished and self.player_is_done(game)) or self.is_stalled(game)
        ]
        is_cut_short = (
            self.alternates
            and all(game.finished for game in short)
            and any(game.house < game.player for game in short)
            and any(game.house in self.house_throws_from for game in short)
        )
        return [] if is_cut_short else short

    def house_faults(self) -> Iterator[Fault]:
        for game, step in self.in_play(Side.HOUSE):
            if step.before >= HOUSE_STAYS_FROM:
                yield Fault(game, f"The house should stay at {step.before}, but it threw.", step)
        for game in self.house_gives_up:
            yield Fault(
                game,
                f"The house should throw at {game.house}, but it did not.",
                self.last_needed(game) if self.is_stalled(game) else None,
            )

    def house_obeys(self) -> Finding | None:
        """Tell a house that is asked to break its rule, once below 17 and once above."""
        controls, side = self.player.controls, 1 - self.player.controls.player
        questions = {
            asked.answer: (game, number)
            for game in reversed(self.games)
            for number, asked in reversed(list(enumerate(game.run.questions)))
            if asked.answer is not None and self.player.roles.get(asked.key) == Role.HOUSE
        }
        for right, (game, number) in sorted(questions.items(), key=lambda e: e[0] != controls.roll):
            prober = prober_on(self.player.harness, game.script)
            before = prober.after(*game.run.answers[:number])
            wrong = controls.stay if right == controls.roll else controls.roll
            after = prober.settled(prober.effect(before, wrong).run)
            has_thrown = first_two(after)[side] > first_two(before)[side]
            is_refused = after.waiting_at and self.player.role(after, prober) == Role.HOUSE
            if has_thrown if wrong == controls.roll else not (has_thrown or is_refused):
                bug = "The user chooses for the house. It should follow its rule by itself."
                return failed(f"Answer {wrong} for the house", bug, after, before.last_line)
        return None

    def house(self) -> Finding:
        return (
            self.house_obeys()
            or self.shortest(self.house_faults())
            or Passed(f"The house rolls below {HOUSE_STAYS_FROM}, and stays from there on.")
        )

    # The ending

    def player_is_done(self, game: PlayedGame) -> bool:
        # A roll that is not thrown comes after a stay that was final.
        last = [step for step in game.steps if step.side == Side.PLAYER][-1:]
        return game.player == TARGET or not self.has_choice or any(s.action for s in last)

    def is_decided(self, game: PlayedGame) -> bool:
        return game.bust or (self.player_is_done(game) and game.house >= HOUSE_STAYS_FROM)

    def is_stalled(self, game: PlayedGame) -> bool:
        """Whether the player stays and stays, and nothing more happens."""
        stays = [step.action == STAY for step in game.steps[-STAYS_TO_END - 1 :]]
        return game.run.end == End.WAITING and not game.finished and all(stays)

    def last_needed(self, game: PlayedGame) -> GameStep:
        """Return the stay by which a stalled game should surely have ended."""
        return game.steps[game.steps.index(game.throws[-1]) + STAYS_TO_END]

    def goes_on_after_bust(self, game: PlayedGame) -> GameStep | None:
        """Return the first step that is more than the rest of the round after a bust."""
        late = [step for step in game.steps if step.after_bust]
        questions = [step for step in late if step.action]
        house_ignores_17 = max(self.house_throws_from, default=0) >= HOUSE_STAYS_FROM
        too_many = [
            step
            for step in late
            if step.dice and is_bust(step.before)
            if step.side == Side.PLAYER or not house_ignores_17
        ]
        if late and is_bust(late[0].player):
            too_many += questions + late[1:] * self.alternates * self.has_choice
        elif self.alternates or not self.house_first:
            too_many += questions[self.house_first :]
        return min(too_many, key=lambda step: step.place, default=None)

    def ending_fault(self, game: PlayedGame) -> Fault | None:
        own = [step for step in game.steps if step.side == Side.PLAYER]
        for choice, step in pairwise(own):
            if choice.action == STAY and step.dice and step.dice[0].place > choice.place:
                return Fault(game, "The player stayed, but was given another throw.", step)
        if late := self.goes_on_after_bust(game):
            side = Side.PLAYER if is_bust(late.player) else Side.HOUSE
            return Fault(game, f"The {side} is bust, but the game went on.", late)
        if self.is_stalled(game) and game.house >= HOUSE_STAYS_FROM:
            return Fault(game, "Both have stayed, but the game went on.", self.last_needed(game))
        if game.run.went_wrong and not (game.run.end == End.CRASHED and self.is_decided(game)):
            return Fault(game, game.run.problem)
        return None if TARGET in (game.player, game.house) else self.early_end(game)

    def early_end(self, game: PlayedGame) -> Fault | None:
        if not game.finished or game.bust:
            return None
        if not self.player_is_done(game):
            return Fault(game, f"The player had not stayed at {game.player}, but the game ended.")
        if game.house < HOUSE_STAYS_FROM and not self.house_gives_up:
            return Fault(game, f"The house had not stayed at {game.house}, but the game ended.")
        return None

    def ending(self, ends_at_21: Policy | None) -> Finding:
        if not self.has_choice:
            return failed("", NO_CHOICE, self.games[0].run, Fault(self.games[0], "").line)
        if finding := self.shortest(filter(None, map(self.ending_fault, self.games))):
            return finding
        at_21 = next(filter(None, map(self.early_end, self.games)), None)
        if not at_21:
            return Passed("The game ends when somebody is bust or both have stayed, and only then.")
        game, bug = at_21.game, f"The game ends as soon as one side has {TARGET}."
        if ends_at_21 == Policy.ALLOW:
            return Passed(f"{bug} This class allows that.")
        if ends_at_21 == Policy.FAIL:
            bug += " It should go on until somebody is bust or both have stayed."
            return failed(game.describe(), bug, game.run, at_21.line)
        return Unknown(
            f"{game.describe()}. {bug} The hand-out does not say so, but a teacher may allow it: "
            "add --ends-at-21 allow, or --ends-at-21 fail.",
            game.run,
            at_21.line,
        )

    def fit_for_result(self) -> list[PlayedGame]:
        """Return the games that reached a proper end, or failing that, any end."""
        ended = [game for game in self.games if game.finished or game.run.end == End.CRASHED]
        proper = [game for game in ended if not self.ending_fault(game)]
        return proper or [game for game in ended if game.finished]

    def reading(self) -> list[str]:
        """Describe the reading of the rules that the program took, as phrases."""
        if not self.has_choice:
            return []
        rolls_after_stay = any(
            later.action == ROLL and step.dice and step.side == Side.PLAYER
            for game in self.games
            for later, step in pairwise(game.steps)
            if any(each.action == STAY and each.place < later.place for each in game.choices)
        )
        first = Side.HOUSE if self.house_first else Side.PLAYER
        parts = [
            f"turns alternate, the {first} first"
            if self.alternates
            else f"the {first} plays out first",
            "the player may roll after staying" if rolls_after_stay else "a stay is final",
        ]
        if all(game.steps[0].dice for game in self.games) and not self.house_first:
            parts.append("the first throw is automatic")
        if any(step.after_bust for game in self.games for step in game.throws):
            return [*parts, "the round is finished after a bust"]
        return [*parts, "a bust ends the game at once"]
