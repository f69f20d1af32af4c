"""The `menu` and `validation` checks. They are judged even where no game is found."""

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import permutations

from webapp.grading.checker.findings import Advised, Finding, Passed, Unknown, failed, then
from webapp.grading.checker.hand_out import PLAY, Wording
from webapp.grading.checker.questions import JUNK, NAME, Effect, Prober
from webapp.grading.checker.runs import Asked, End, ProgramRun
from webapp.grading.checker.screen import Screen
from webapp.grading.checker.tracing import Added
from webapp.grading.checker.vingt_et_un.controls import OFF_THE_MENU, Menu
from webapp.grading.checker.vingt_et_un.games import LOW, ROLL, PlayedGame, Player, Role
from webapp.grading.checker.vingt_et_un.totals import adds_dice, first_two, uses

BAD_ANSWERS = ([JUNK] * 2, [OFF_THE_MENU] * 2, [""])


class MenuChecks:
    """Judges `menu` and `validation`. Either the menu or the game may be missing."""

    def __init__(self, prober: Prober, menu: Menu | None, player: Player | None) -> None:
        self.prober, self.menu, self.player = prober, menu, player
        self.game = player.play(LOW, [ROLL]) if player else None

    def judge_menu(self) -> Finding:
        menu, prober = self.menu, self.prober
        if not menu:
            return self.no_menu()
        for choice in menu.others if self.game else [menu.play, *menu.others]:
            if choice.run.end == End.UNSUPPORTED:
                return Unknown(f"Choose {choice.answer}. {choice.run.problem}", choice.run)
            if choice.run.went_wrong:
                return failed(f"Choose {choice.answer}", choice.run.problem, choice.run)

        if menu.play.answer != PLAY and Screen.of(menu.run).begins_a_line(Wording.PLAY):
            return failed(
                "", f"Choice {PLAY} should play, and {menu.play.answer} does.", menu.play.run
            )

        # What is printed on the way back to the menu is not the rules.
        wrong = prober.effect(menu.run, OFF_THE_MENU)
        is_a_choice = any(each.way == wrong.way for each in menu.others)
        usual = [] if is_a_choice else [Screen.of(wrong.run, wrong.start)]
        if self.game and self.game.steps:
            usual.append(Screen.of(self.game.run, self.game.steps[-1].place))
        said = {
            each: Screen.of(each.run, each.start) - Screen.joined(usual) for each in menu.others
        }
        quits = [each for each in menu.others if self.can_end(each.run)]
        if not quits:
            return failed("", "No choice on the menu quits the program.", menu.others[-1].run)
        pairs = [(a, b) for a, b in permutations(menu.others, 2) if said[a] and b in quits]
        if not pairs:
            return failed("", "No choice on the menu shows the rules.", menu.others[0].run)
        rules, quit = max(pairs, key=lambda p: (not self.ends(p[0]), len(said[p[0]])))
        if self.ends(rules):
            bug = "After the rules the menu should come back, but the program ended."
            return failed(f"Choose {rules.answer}", bug, rules.run)
        if rules.way == wrong.way:
            doubt = f"Choice {rules.answer} does the same as a wrong one. Are these the rules?"
            return Unknown(f"{doubt} {said[rules].quoted}", rules.run)
        if self.game and self.game.finished and (fault := self.after_game(self.game)):
            return fault
        before_game = (self.game.run if self.game else menu.play.run).questions
        if not any(each.answer == NAME or each.pause for each in before_game):
            return Advised("The program should ask for the player's name.", menu.run)
        if not Screen.of(quit.run, quit.start):
            return Advised("The program should say goodbye when the player quits.", quit.run)
        return Passed("The menu shows the rules, plays and quits, and comes back in between.")

    @cached_property
    def stuck(self) -> ProgramRun | None:
        """With no menu and no game, a run from which no answer leads on."""
        runs = () if self.menu or self.game else self.prober.explore(self.prober.after())
        return next(filter(self.prober.is_stuck, runs), None)

    @property
    def dead_menu(self) -> bool:
        """Whether the hand-out's menu is shown, and no choice on it does anything."""
        return bool(self.stuck and Screen.of(self.stuck).begins_a_line(Wording.PLAY))

    def no_menu(self) -> Finding:
        if not self.stuck:
            start = self.prober.settled(self.prober.after())
            return failed(
                "", "No menu has three choices that work: rules, a game and a way to quit.", start
            )
        if crash := self.prober.fair_crash(self.stuck):
            return failed("", crash.problem, crash)
        if self.dead_menu:
            return failed("", "The menu asks again, whatever is chosen.", self.stuck)
        return Unknown(
            self.stuck.problem or "The checker found no answer that leads on.", self.stuck
        )

    def ends(self, choice: Effect) -> bool:
        return self.prober.settled(choice.run).end == End.FINISHED

    def can_end(self, run: ProgramRun) -> bool:
        """Whether the program can be left from here, without coming back to the menu."""
        assert self.menu
        return any(r.end == End.FINISHED for r in self.prober.explore(run, self.menu.is_reached))

    def after_game(self, game: PlayedGame) -> Finding | None:
        start = len(game.run.events)
        if not game.run.waiting_at:
            bug = "After a game the menu should come back, but the program ended."
            return failed("", bug, game.run)
        explore = partial(self.prober.explore, game.run)
        second = next((run for run in explore() if adds_dice(run, start)), None)
        if not second:
            return failed("", "After one game, no answer starts another.", game.run)
        if uses(second, start, (Added,)):
            return failed("", "A second game starts from the totals of the first.", second)
        if not any(run.end == End.FINISHED for run in explore()):
            return failed("", "After a game, no answer quits the program.", game.run)
        return None

    def turns(self) -> Iterator[ProgramRun]:
        """Yield runs that wait for the player's first two choices."""
        if self.game:
            for choice in self.game.choices[:2]:
                asked = sum(isinstance(e, Asked) for e in self.game.run.events[: choice.place])
                yield self.prober.after(*self.game.run.answers[:asked])

    def judge_validation(self) -> Finding | None:
        """Give bad answers at the menu and in a game. Return None if neither was found."""
        places = [*([self.menu.run] if self.menu else []), *self.turns()]
        for waiting in places:
            is_menu = self.menu and waiting is self.menu.run
            for answers in BAD_ANSWERS:
                run = waiting
                for count, answer in enumerate(answers, 1):
                    run = self.prober.settled(self.prober.effect(run, answer).run)
                    # Enter alone may well be meant as an answer, so it only must not crash.
                    bug = run.problem if run.went_wrong else answer and self.cost(waiting, run)
                    if bug:
                        typed = then(answers[:count]) or "nothing"
                        scene = (
                            f"Type {typed} at the menu" if is_menu else f"Type {typed} in a game"
                        )
                        return failed(scene, bug, run, run.trouble_line or waiting.last_line)
                    if not run.waiting_at:
                        break
        return Passed("A bad answer is asked for again, and costs nothing.") if places else None

    def cost(self, before: ProgramRun, after: ProgramRun) -> str:
        """Say what a bad answer did, or return "" if the program only asked again."""
        if after.end == End.FINISHED:
            return "The program should ask again, but it ended."
        if first_two(after) != first_two(before):
            return "The program should ask again, but it threw dice."
        if not after.waiting_at or not self.player:
            return ""
        if self.menu and before is self.menu.run:
            is_playing = after.waiting_at.key == self.player.controls.turn
            return "The program should ask again, but it started a game." * is_playing
        has_moved_on = self.player.role(after, self.prober) in (Role.OVER, Role.HOUSE)
        return "The program should ask again, but the player lost the turn." * has_moved_on
