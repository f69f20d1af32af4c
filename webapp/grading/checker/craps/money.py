"""The checks on whole sessions: wagers, the balance, going broke, playing again and leaving."""

from collections.abc import Sequence
from functools import cached_property

from webapp.engine.bankroll import STARTING_BALANCE
from webapp.engine.craps import CRAPS, NATURALS
from webapp.engine.game import Result
from webapp.grading.checker import hand_out, reading
from webapp.grading.checker.craps.games import Totals, result_of
from webapp.grading.checker.craps.steering import Returned
from webapp.grading.checker.craps.table import HUGE, STAKE, CrapsSessions, ScriptedBet, Session
from webapp.grading.checker.findings import Advised, Finding, Passed, Unknown, failed, held_up, then
from webapp.grading.checker.hand_out import Wording
from webapp.grading.checker.runs import End
from webapp.grading.checker.screen import Screen

A, B, C = STAKE, 35, 15  # wagers of which no two sums are alike
LONG_SESSION = 12
NOT_TAKEN = "That wager is allowed, but no game was played."


def describe(gains: Sequence[int]) -> str:
    return then([f"{'win' if gain > 0 else 'lose'} ${abs(gain)}" for gain in gains]).capitalize()


class MoneyChecks:
    """Judges the sessions. Each is told as its gains: [20, -35] wins $20 and then loses $35."""

    def __init__(self, table: CrapsSessions, right: Sequence[Totals]) -> None:
        """`right` has the games that the program gets right, so that no other bug is met again."""
        self.table, self.right = table, right
        self.dice = {result_of(each).score: each for each in reversed(right)}

    def bet(self, gain: int, *refused: int) -> ScriptedBet:
        usual = NATURALS[:1] if gain > 0 else CRAPS[:1]
        return ScriptedBet([*refused, abs(gain)], self.dice.get(1 if gain > 0 else -1, usual))

    def play(self, *gains: int, leave: bool = False) -> Session:
        return self.table.play(*map(self.bet, gains), leave=leave)

    def stories(self, *stories: list[int]) -> list[list[int]]:
        """Keep the stories that need only games that the program gets right."""
        signs = self.dice or (1, -1)
        return [each for each in stories if all(gain // abs(gain) in signs for gain in each)]

    def shown_after(self, *bets: ScriptedBet) -> list[float]:
        """Return the numbers that follow the last game, whether the player leaves or goes on."""
        sessions = [self.table.play(*bets, leave=leave) for leave in (False, True)]
        return [number for each in sessions for number in each.after_last_throw.numbers]

    def shows(self, *gains: int) -> bool:
        return self.start + sum(gains) in self.shown_after(*map(self.bet, gains))

    @cached_property
    def start(self) -> int:
        """The balance at the start, as the program's own figures show it."""
        for sign in (-1, 1):
            after_a, after_b = (
                {each - sign * wager for each in self.shown_after(self.bet(sign * wager))}
                for wager in (A, B)
            )
            if found := {int(each) for each in after_a & after_b if each > 0}:
                return STARTING_BALANCE if STARTING_BALANCE in found else max(found)
        return self.largest_wager() or STARTING_BALANCE

    def largest_wager(self) -> int:
        """Return a number in the source that is the most that may be wagered, or else 0."""
        amounts = sorted(int(n) for n in self.table.harness.program.numbers if B < n < HUGE)
        taken = [n for n in amounts[:LONG_SESSION] if self.play(n - 1).is_complete]
        return next((n for n in taken if not self.play(n + 1).is_complete), 0)

    def judge(self, first_throw: Finding) -> dict[str, Finding]:
        first = self.play(A)
        if first.is_complete:
            balance, limit = self.balance(), self.wager_limit()
            broke = self.broke(balance if limit.is_ok else limit)
        else:
            limit = self.no_wager(first)
            balance = broke = held_up(limit, "No wager is won or lost.")
        again = self.play_again() if first.played else held_up(limit, "No game is played.")
        closing = self.closing(balance if len(self.dice) > 1 else first_throw, again)
        findings = {"balance": balance, "broke": broke, "play-again": again, "closing": closing}
        if not (self.dice or first_throw.is_ok or self.table.steering.stub_game):
            unsure = held_up(first_throw, "No game is won or lost by the rules.")
            findings |= {id: unsure for id, each in findings.items() if not each.is_ok}
        return findings | {"wager-limit": limit}

    def no_wager(self, session: Session) -> Finding:
        run = session.run
        if run.went_wrong:
            return failed("", run.problem, run)
        if wagers := session.games[0].wagers[1:]:
            return failed(f"Wager ${A}", NOT_TAKEN, run, wagers[0].line)
        if session.played:
            return failed("", "The dice are thrown with no wager asked for.", run)
        if run.end == End.FINISHED:
            return failed("", "The program ends without playing a game.", run)
        return Unknown(run.problem or "The checker found no answer that starts a game.", run)

    def balance(self) -> Finding:
        stories = self.stories([A], [-A], [A, B], [-A, -B], [A, -B], [-A, B], [-A, -B, C, B, -C])
        trials = [(describe(gains), sum(gains), [*map(self.bet, gains)]) for gains in stories]
        trials += [
            (f"Wager ${A}, dice {then(each)}", A * result_of(each).score, [ScriptedBet([A], each)])
            for each in self.right
        ]
        for scene, gain, bets in trials:
            session = self.table.play(*bets)
            run, expected = session.run, self.start + gain
            if len(session.played) > len(bets) and not session.reaches_wager:
                return failed(scene, "The next game is played with no new wager.", run)
            if not session.is_complete:
                continue
            if sum(isinstance(each, Returned) for each in run.events) > len(bets):
                other = self.table.play(*bets, extra=self.bet(-gain).totals[0]).run
                return failed(scene, "The program plays a second game for the same wager.", other)
            if expected not in self.shown_after(*bets):
                bug = f"The balance should be ${expected}, but the program does not show that."
                return failed(
                    scene,
                    run.problem if run.went_wrong else bug,
                    run,
                    run.trouble_line or session.after_last_throw.line,
                )
        if self.table.asks_purse:
            return Advised(
                f"The balance should start at ${STARTING_BALANCE}, and not be asked for."
            )
        if self.start != STARTING_BALANCE:
            bug = f"The balance starts at ${self.start}. It should start at ${STARTING_BALANCE}."
            return failed("", bug, self.play(A).run)
        return Passed(f"The balance starts at ${self.start}, and follows every win and loss.")

    def wager_limit(self) -> Finding:
        start = self.start
        trials: list[tuple[list[int], list[int], int]] = [
            ([], [start + 1], A),
            ([], [start + A, start + B], A),
            ([], [2 * start, 5 * start, start + 1, 10 * start, 3 * start], A),
            ([], [], start),
            ([], [start + A], start),
        ]
        # The limit should move with the balance, which must itself be right for that to show.
        for gain in (-B, B):
            if self.shows(gain) and self.shows(gain, A) and self.play(gain, A).is_complete:
                trials.append(([gain], [start + gain + 1, 3 * start], start + gain))
        for gains, too_much, fair in trials:
            bets = [*map(self.bet, gains), self.bet(fair, *too_much)]
            session = self.table.play(*bets)
            balance, game, run = start + sum(gains), session.games[: len(bets)][-1], session.run
            typed = [f"${each.answer}" for each in game.wagers if each.answer]
            scene, line = f"With ${balance}, wager {then(typed)}", game.wagers[0].line
            if game.throws and len(typed) <= len(too_much):
                return failed(scene, "A wager above the balance was accepted.", run, line)
            if not game.throws:
                if run.went_wrong:
                    return failed(scene, run.problem, run)
                if len(typed) > len(too_much):
                    return failed(scene, NOT_TAKEN, run, line)
                if run.end == End.FINISHED:
                    return failed(scene, "The program should ask again, but it ended.", run, line)
                return Unknown(f"{scene}. The checker lost its way after that.", run)
            if self.shows(*gains, fair) and balance + fair not in self.shown_after(*bets):
                return failed(
                    scene, "The wager that was typed last is not the one used.", run, line
                )
        return Passed("A wager above the balance is asked for again, and the whole balance is not.")

    def ways_to_zero(self) -> list[tuple[str, Session]]:
        """Return sessions that end at $0, each with its story."""
        start = self.start
        stories = self.stories([-start], [-B, B - start], [B, -start - B])
        sessions = [
            (describe(gains), session)
            for gains in stories
            if not gains[1:] or self.shows(gains[0], -A)
            if (session := self.play(*gains)).is_complete
            # With a faulty balance, losing everything may not bring it to 0.
            if self.shows(-A) or self.shows(*gains) or session.run.end == End.FINISHED
        ]
        if sessions:
            return sessions
        # Where the whole balance cannot be lost, winning a negative wager may empty it.
        bet = ScriptedBet([-start], self.bet(A).totals)
        if self.shows(A) and start - A in self.shown_after(ScriptedBet([-A], bet.totals)):
            return [(f"Wager -${start} and win", self.table.play(bet))]
        return []

    def broke(self, earlier: Finding) -> Finding:
        usual = Screen.joined(Screen.of(self.play(-A, leave=each).run) for each in (True, False))
        advice = None
        for scene, session in (ways := self.ways_to_zero()):
            run, after = session.run, session.after_last_throw
            if run.went_wrong:
                return failed(scene, run.problem, run)
            is_said = after.says(Wording.BROKE) or after - usual
            goes_on = session.reaches_wager or len(session.played) > len(session.bets)
            offers_fresh_start = is_said and self.start in after.numbers and session.afterwards[1:]
            if goes_on and not offers_fresh_start:
                return failed(scene, "At $0 the program should stop, but it went on.", run)
            if not is_said:
                bug = f'At $0 the program should say "{Wording.BROKE}", but it says nothing new.'
                return failed(scene, bug, run)
            if session.afterwards:
                advice = Advised(f"{scene}. At $0 the program should stop without asking.", run)
        if not ways:
            return held_up(earlier, "The balance is never seen to reach $0.")
        nearly = self.play(1 - self.start)
        if self.shows(1 - self.start) and self.play(-A).afterwards and not nearly.afterwards:
            return failed(
                describe([1 - self.start]), "$1 is left, but the program stopped.", nearly.run
            )
        return advice or Passed("At $0 the program says so, and stops.")

    def play_again(self) -> Finding:
        for gains in self.stories([A], [-A], [A, -A], [-C, -C], [C] * LONG_SESSION):
            if gains[1:] and not self.shows(*gains[:2]):
                continue  # a wrong balance may run out, and rightly end the session
            going_on, leaving = self.play(*gains), self.play(*gains, leave=True)
            scene, run = f"After game {len(going_on.played[: len(gains)])}", going_on.run
            if run.went_wrong:
                return failed(scene, run.problem, run)
            if not going_on.reaches_wager and len(going_on.played) <= len(gains):
                if run.end == End.UNSUPPORTED:
                    return Unknown(run.problem, run)
                if run.end == End.FINISHED or going_on.afterwards:
                    return failed(scene, "No answer leads to another game.", run)
            if not leaving.afterwards or leaving.run.end == End.WAITING:
                return failed(
                    scene, "There is no way to stop: no answer ends the program.", leaving.run
                )
            asked = going_on.afterwards[0]
            role = self.table.roles[asked.key]
            is_swapped = (role.onward, role.leave) == (hand_out.NO, hand_out.YES)
            if is_swapped and going_on.after_last_throw.says(Wording.PLAY_AGAIN):
                return failed(scene, "The program stops for y and goes on for n.", run, asked.line)
        return Passed("The player can play again and again, or stop after any game.")

    def last_words(self, *gains: int) -> tuple[Session, Screen | None]:
        """Play these games and leave. Return the session, and what follows if it ends."""
        session = self.play(*gains, leave=True)
        run = session.run
        if len(session.played) != len(gains) or run.end == End.WAITING:
            return session, None
        asked = [e for e in run.questions if run.place(e) > session.played[-1].throws[-1]]
        start = (session.afterwards or asked)[:1]
        return session, Screen.of(run, run.place(start[0])) if start else None

    def closing(self, earlier: Finding, again: Finding) -> Finding:
        """Judge `closing`. `earlier` shows whether the player can get both ahead and behind."""
        (won, ahead), (lost, behind) = self.last_words(A), self.last_words(-A)
        if ahead is None or behind is None:
            return held_up(
                again, "The player never chooses to stop, so is never told how they did."
            )
        for session, words in ((won, ahead), (lost, behind)):
            if session.run.went_wrong or not words:
                bug = session.run.problem or "There is no closing message."
                return failed("Stop after one game", bug, session.run)
        same = f"The closing message is the same, ahead or behind: {ahead.quoted}."
        is_swapped = ahead.says(Wording.BEHIND) or behind.says(Wording.AHEAD)
        if ahead == behind or is_swapped:
            if not earlier.is_ok and not (self.shows(A) and self.shows(-A)):
                return held_up(earlier, "The closing message does not follow the game.")
            gain, session, words = (
                (A, won, ahead) if ahead.says(Wording.BEHIND) else (-A, lost, behind)
            )
            bug = (
                same if ahead == behind else f"The message is the wrong way round: {words.quoted}."
            )
            return failed(f"{describe([gain])} and stop", bug, session.run, words.line)
        for gains in ([1], [-1], [B, -A], [-B, A], [-A, B], [A, -B]) if earlier.is_ok else ():
            session, said = self.last_words(*gains)
            if session.is_complete and said and said == (behind if sum(gains) > 0 else ahead):
                bug = "The closing message is for the wrong side of the starting balance."
                return failed(f"{describe(gains)}, and stop", bug, session.run, said.line)
        glad = ahead.says(Wording.AHEAD) or reading.states(ahead - behind, Result.WIN).is_ok
        sorry = behind.says(Wording.BEHIND) or reading.states(behind - ahead, Result.LOSS).is_ok
        if glad and sorry:
            return Passed("A player who stops ahead is congratulated, and one behind is consoled.")
        return Unknown(
            f"A player who stops ahead is told {ahead.quoted}, and one who stops behind "
            f"{behind.quoted}. Is the first congratulated, and the second consoled?",
            (lost if glad else won).run,
            (behind if glad else ahead).line,
        )
