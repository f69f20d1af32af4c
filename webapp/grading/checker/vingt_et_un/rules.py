"""The `dice`, `house` and `ending` checks, which allow for every fair reading of the rules."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from webapp.engine.vingt_et_un import (
    HOUSE_STAYS_FROM,
    ONE_DIE_FROM,
    TARGET,
    Side,
    dice_for,
    is_bust,
)
from webapp.grading.checker import faces
from webapp.grading.checker.runs import End, ProgramRun, numbers_in
from webapp.grading.checker.verdicts import Finding, failed, passed, quoted, unknown
from webapp.grading.checker.vingt_et_un.explorer import VingtExplorer, VingtRoleKind
from webapp.grading.checker.vingt_et_un.games import (
    ROLL,
    STAY,
    WHO,
    GameStep,
    PlayedGame,
    repeats_untraced,
)
from webapp.grading.checker.vingt_et_un.totals import first_game

DICE_WORDS = {1: "one die", 2: "two dice"}


@dataclass(frozen=True)
class Fault:
    """A rule that one game broke."""

    game: PlayedGame
    what: str
    step: GameStep | None = None  # where it shows, if before the end

    @property
    def length(self) -> int:
        return self.game.steps.index(self.step) + 1 if self.step else len(self.game.steps)


def shortest(explorer: VingtExplorer, faults: Iterable[Fault]) -> Finding | None:
    """Report the fault that shows soonest, if its game is the same without tracing."""
    fault = min(faults, key=lambda fault: fault.length, default=None)
    if fault is None:
        return None
    if not repeats_untraced(explorer, fault.game):
        return unknown("The program behaves differently when its dice are followed.")
    return failed(f"{fault.game.describe(fault.step)}: {fault.what}.", fault.game.run)


def user_chooses(run: ProgramRun) -> Finding:
    asked = run.questions[-1]
    return failed(
        f"The user chooses for the house, at {quoted(asked.question)} (line {asked.line}). "
        f"It should roll below {HOUSE_STAYS_FROM} and then stay, by itself.",
        run,
    )


class RuleChecks:
    """Judges `dice`, `house` and `ending` from the played games."""

    def __init__(self, explorer: VingtExplorer, games: list[PlayedGame]) -> None:
        self.explorer, self.games = explorer, games
        self.alternates = any(
            game.choices[0].place < step.place < game.choices[-1].place
            for game, step in self.in_play(Side.HOUSE)
            if game.choices
        )
        self.house_first = self.house_leads()
        self.short = [game for game in games if self.house_is_short(game)]
        self.house_gives_up = self.is_house_to_blame()

    def house_leads(self) -> bool:
        firsts = [game.throws[0].side for game in self.games if game.throws]
        if firsts.count(Side.HOUSE) > firsts.count(Side.PLAYER):
            return True
        # After a first throw each, the house may lead every round.
        return all(
            [step.side for step in game.throws[:3]] == [Side.PLAYER, Side.HOUSE, Side.HOUSE]
            for game in self.games
        )

    def in_play(self, side: Side | None = None) -> Iterator[tuple[PlayedGame, GameStep]]:
        for game in self.games:
            for step in game.throws:
                if not step.after_bust and side in (None, step.side):
                    yield game, step

    # Dice

    def dice_faults(self) -> Iterator[Fault]:
        fair: dict[tuple[object, ...], bool] = {}
        for game, step in self.in_play():
            who, count = WHO[step.side], step.dice_count
            earlier = [
                die.place for each in game.throws if each.place < step.place for die in each.dice
            ]
            numbers = [die.place for die in step.dice]
            if len(set(numbers)) < len(numbers):
                yield Fault(game, f"one die was counted twice for {who}. Throw each die", step)
            elif set(numbers) & set(earlier):
                yield Fault(game, f"{who} was given an earlier throw again, not new dice", step)
            elif count != dice_for(step.before):
                should, did = DICE_WORDS[dice_for(step.before)], DICE_WORDS.get(count, count)
                yield Fault(game, f"at {step.before} {who} should throw {should}, not {did}", step)
            for die in step.dice:
                key = (*die.options, *(die.weights or ()))
                if not fair.get(key):
                    chances = faces.chances_of(die.options, die.weights)
                    fair[key] = chances in (faces.ONE_DIE, faces.TWO_DICE)
                if faces.bars_doubles(die.options):
                    yield Fault(game, f"line {die.line} {faces.NO_DOUBLES}", step)
                elif not fair[key]:
                    drawn = f"line {die.line} draws {faces.describe(chances)}"
                    yield Fault(game, f"{drawn}. Throw each die by itself, from 1 to 6", step)

    def dice(self) -> Finding:
        if finding := shortest(self.explorer, self.dice_faults()):
            return finding
        for side in Side:
            if {dice_for(step.before) for _, step in self.in_play(side)} != {1, 2}:
                return unknown(f"No game showed {WHO[side]} throwing at {ONE_DIE_FROM} or more.")
        return passed(f"Each side throws two fair dice below {ONE_DIE_FROM}, and then one.")

    # The house

    def house_is_short(self, game: PlayedGame) -> bool:
        """Whether the player has stayed, and the house has stopped below 17."""
        stays = [step.action for step in game.choices[-1 if game.finished else -4 :]]
        stayed = set(stays) == {STAY} and not game.run.went_wrong
        still = (
            game.finished or not game.throws or game.throws[-1].place < game.choices[-4:][0].place
        )
        in_play = game.player < TARGET  # some programs stop at 21, which `ending` reports
        return stayed and still and in_play and game.house < HOUSE_STAYS_FROM

    def is_house_to_blame(self) -> bool:
        """Whether the house stopped short by itself, and not because the game ended first."""
        if not self.short:
            return False
        if not all(game.finished for game in self.short):
            return True
        behind = [game for game in self.short if game.house < game.player]
        throws_from = {step.before for _, step in self.in_play(Side.HOUSE)}
        never = all(game.house not in throws_from for game in self.short)
        return never or (not behind and len(self.short) > 1) or not self.alternates

    def house_faults(self) -> Iterator[Fault]:
        for game, step in self.in_play(Side.HOUSE):
            if step.before >= HOUSE_STAYS_FROM:
                yield Fault(game, f"the house should stay at {step.before}, but it threw", step)
        for game in self.short if self.house_gives_up else ():
            yield Fault(game, f"the house should throw at {game.house}, but it stayed")

    def house_rolls_if_told(self) -> ProgramRun | None:
        """Return a run in which a house that is asked agrees to roll from 17 or more."""
        explorer = self.explorer
        for game in self.games:
            for number, asked in enumerate(game.run.questions):
                role = explorer.roles.get(asked.key)
                if role and role.kind == VingtRoleKind.HOUSE and asked.answer == role.stay:
                    before = game.run.answers[:number]
                    told = explorer.follow(before, [role.roll], game.dice_script)
                    if first_game(told)[1 - explorer.player][-1].total > game.house:
                        return explorer.follow(before, [], game.dice_script)
                    return None
        return None

    def house(self) -> Finding:
        if run := self.explorer.house_question or self.house_rolls_if_told():
            return user_chooses(run)
        if finding := shortest(self.explorer, self.house_faults()):
            return finding
        if not any(HOUSE_STAYS_FROM <= game.house <= TARGET for game in self.games):
            return unknown(f"No game went on until the house had {HOUSE_STAYS_FROM}.")
        return passed(f"The house rolls below {HOUSE_STAYS_FROM}, and stays from there on.")

    # The ending

    def goes_on_after_bust(self, game: PlayedGame) -> Fault | None:
        """Return a fault if more than the rest of the round is played after a bust."""
        late = [step for step in game.steps if step.after_bust]
        if not late:
            return None
        side = Side.PLAYER if is_bust(late[0].player) else Side.HOUSE
        total = max(late[0].player, late[0].house)
        what = f"{WHO[side]} is bust with {total}, but the game went on"
        questions = [step for step in late if step.action]
        for step in late:
            house_fault = step.side == Side.HOUSE and self.house_ignores_17
            if step.dice and is_bust(step.before) and not house_fault:
                return Fault(game, what, step)
        if side == Side.PLAYER:
            if questions:
                return Fault(game, what, questions[0])
            if self.alternates and len(late) > 1:
                return Fault(game, what, late[1])
        elif self.house_first and not self.alternates:
            return None
        elif len(questions) > self.house_first:
            return Fault(game, what, questions[self.house_first])
        return None

    @cached_property
    def house_ignores_17(self) -> bool:
        return any(step.before >= HOUSE_STAYS_FROM for _, step in self.in_play(Side.HOUSE))

    def throws_after_stay(self, game: PlayedGame) -> Fault | None:
        stayed: GameStep | None = None
        for step in game.steps:
            if step.action:
                stayed = step if step.action == STAY else None
            elif stayed and step.side == Side.PLAYER and step.dice[0].place > stayed.place:
                return Fault(game, "the player stayed, but was given another throw", step)
        return None

    def ending_fault(self, game: PlayedGame) -> Fault | None:
        if fault := self.throws_after_stay(game) or self.goes_on_after_bust(game):
            return fault
        settled = game.house >= HOUSE_STAYS_FROM and game.throws[-1].place
        stays = [step for step in game.choices if settled and step.place > settled]
        stays = [step for step in stays if step.action == STAY]
        if len(stays) > 3 and not game.bust and not game.finished:
            both = f"both have stayed, at {game.player} and {game.house}"
            return Fault(game, f"{both}, but the game went on", stays[2])
        if game.run.went_wrong and not (game.run.end == End.CRASHED and self.is_decided(game)):
            return Fault(game, f"the program {game.run.trouble}")
        if not game.finished or game.bust or TARGET in (game.player, game.house):
            return None
        return self.early_end(game)

    def early_end(self, game: PlayedGame) -> Fault | None:
        if not self.player_is_done(game):
            return Fault(game, f"the player had not stayed at {game.player}, but the game ended")
        if game.house < HOUSE_STAYS_FROM and not self.house_gives_up:
            return Fault(game, f"the house had not stayed at {game.house}, but the game ended")
        return None

    def player_is_done(self, game: PlayedGame) -> bool:
        last = [step for step in game.steps if step.side == Side.PLAYER][-2:]
        # A roll that is not thrown comes after a stay that was final.
        return game.player == TARGET or any(step.action for step in last[-1:])

    def is_decided(self, game: PlayedGame) -> bool:
        return game.bust or (self.player_is_done(game) and game.house >= HOUSE_STAYS_FROM)

    def ending(self) -> Finding:
        if finding := shortest(self.explorer, filter(None, map(self.ending_fault, self.games))):
            return finding
        for game in self.games:
            if game.finished and not game.bust and self.early_end(game):
                return unknown(
                    f"{game.describe()}: the game ended as soon as one side had {TARGET}, before "
                    "the other had stayed. The assignment does not say so, but some teachers "
                    "allow it.",
                    game.run,
                )
        for game in self.games:
            if not game.finished and game not in self.short and not self.is_decided(game):
                return unknown(f"{game.describe()}: the checker lost its way after that.", game.run)
        return passed("The game ends when somebody is bust or both have stayed, and only then.")

    def fit_for_result(self) -> list[PlayedGame]:
        """The games that reached a proper end."""
        return [
            game
            for game in self.games
            if (game.finished or game.run.end == End.CRASHED)
            and self.is_decided(game)
            and not self.ending_fault(game)
        ]

    def shows_totals(self) -> bool:
        """Whether the traced totals are mostly the ones on the screen. This checks the tracing."""
        shown = [(game.player or game.house) in numbers_in(game.run.text()) for game in self.games]
        return sum(shown) > len(shown) * 0.6

    def reading(self) -> list[str]:
        """Describe the reading of the rules that the program took, as phrases."""
        after_stay = [
            later.action == ROLL and step.dice and step.side == Side.PLAYER
            for game in self.games
            for later, step in pairwise(game.steps)
            if any(each.action == STAY and each.place < later.place for each in game.choices)
        ]
        first = WHO[Side.HOUSE if self.house_first else Side.PLAYER]
        parts = [
            f"turns alternate, {first} first" if self.alternates else f"{first} plays out first",
            "the player may roll after staying" if any(after_stay) else "a stay is final",
        ]
        if all(game.steps[0].dice for game in self.games if game.steps) and not self.house_first:
            parts.append("the first throw is automatic")
        busts = [game for game in self.games if is_bust(game.player)]
        if busts and not any(step.after_bust for game in self.games for step in game.throws):
            parts.append("a bust ends the game at once")
        elif busts:
            parts.append("the round is finished after a bust")
        return parts
