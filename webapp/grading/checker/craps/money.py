"""The checks on whole sessions: wagers, the balance, going broke, playing again and leaving."""

import re
from collections.abc import Sequence

from webapp.engine.bankroll import BROKE, STARTING_BALANCE
from webapp.grading.checker.craps.driver import Returned
from webapp.grading.checker.craps.explorer import (
    AGAIN_WORDS,
    SMALL,
    CrapsExplorer,
    CrapsRoleKind,
    ScriptedBet,
    Session,
)
from webapp.grading.checker.runs import End, numbers_in, shapes
from webapp.grading.checker.verdicts import Finding, advice, failed, passed, quoted, then, unknown

IDS = ("wager-limit", "balance", "broke", "play-again", "closing")
BROKE_WORDS = re.compile(
    r"broke|bankrupt|out of (money|cash|funds)|no (more )?(money|funds|cash)|lost (it )?all|"
    r"everything|nothing left|insufficient|enough",
    re.I,
)
GLAD = re.compile(r"congrat|well done|good job|great job|you (won|made|gained|earned)", re.I)
SORRY = re.compile(r"sorry|better luck|too bad|you lost|unfortunately", re.I)


def describe_gains(gains: Sequence[int]) -> str:
    """Describe games by what each gained, as "Win $40, then lose $100"."""
    text = then([f"{'win' if gain > 0 else 'lose'} ${abs(gain)}" for gain in gains])
    return text[0].upper() + text[1:]


class MoneyChecks:
    """Plays whole sessions, and judges the checks in IDS."""

    def __init__(self, explorer: CrapsExplorer) -> None:
        self.explorer, self.setup = explorer, explorer.setup
        self.start = STARTING_BALANCE

    def bet(self, gain: int, *refused: object) -> ScriptedBet:
        return ScriptedBet([*refused, abs(gain)], self.setup.win if gain > 0 else self.setup.loss)

    def play(self, *gains: int, leave: bool = True) -> Session:
        return self.explorer.play(*map(self.bet, gains), leave=leave)

    def judge(self) -> dict[str, Finding]:
        won, lost = self.play(SMALL), self.play(-SMALL)
        if not won.played:
            why = won.run.problem or "No game could be started with a wager."
            return dict.fromkeys(IDS, unknown(why, won.run))
        if not won.games[0].wagers:
            findings = dict.fromkeys(IDS, unknown("The program never asked for a wager.", won.run))
            if not won.run.questions and won.run.end == End.FINISHED:
                findings["wager-limit"] = failed("A game was played with no wager.", won.run)
            return findings
        self.find_start(won, lost)
        again = self.play_again()
        self.can_repeat = len(self.play(SMALL, SMALL).played) == 2 and all(
            game.wagers for game in self.play(-SMALL, SMALL).games[:2]
        )
        balance = self.balance()
        findings = {"balance": balance, "play-again": again}
        findings["wager-limit"] = self.wager_limit(balance.is_ok)
        findings["broke"] = self.broke(balance.is_ok)
        findings["closing"] = self.closing(balance.is_ok)
        # One crash is one bug, whichever sessions it stops.
        troubles: dict[str, str] = {}
        for id, finding in findings.items():
            if finding.failed and finding.run and finding.run.went_wrong:
                first = troubles.setdefault(finding.run.trouble, id)
                if first != id:
                    findings[id] = unknown(f"The fault shown under {first} stops this check too.")
        return findings

    def find_start(self, won: Session, lost: Session) -> None:
        if lost.played:
            ups = {number - SMALL for number in numbers_in(won.text_after(won.played[0]))}
            downs = {number + SMALL for number in numbers_in(lost.text_after(lost.played[0]))}
            starts = {start for start in ups & downs if start > 2 * SMALL}
            if starts and STARTING_BALANCE not in starts:
                self.start = int(max(starts))

    def part(self, tenths: float) -> int:
        """A wager in proportion to the starting balance."""
        return int(self.start * tenths / 10)

    def shown_after(self, bets: Sequence[ScriptedBet]) -> tuple[Session, list[float]]:
        """The numbers on the screen after the last game, whether the player leaves or goes on."""
        sessions = [self.explorer.play(*bets, leave=leave) for leave in (False, True)]
        texts = [each.text_after(each.played[-1]) for each in sessions if each.played]
        return sessions[0], numbers_in("\n".join(texts))

    def shows(self, gains: Sequence[int]) -> bool:
        """Whether the right balance is printed after games with these gains."""
        return self.start + sum(gains) in self.shown_after([*map(self.bet, gains)])[1]

    def balance(self) -> Finding:
        a, b, c = self.part(1), self.part(2.5), self.part(0.6)
        stories = [[a], [-a]]
        if self.can_repeat:
            stories += [[a, b], [-a, -b], [a, -b], [-a, b], [a, -b, c], [-a, -b, c, b, -c]]
        unseen = None
        for gains in stories:
            session, numbers = self.shown_after([*map(self.bet, gains)])
            if twice := self.played_twice(session):
                return twice
            expected = self.start + sum(gains)
            if expected in numbers:
                continue
            should = f"{describe_gains(gains)}: the balance should be ${expected}"
            if session.run.went_wrong and len(session.played) == len(gains):
                return failed(f"{should}, but the program {session.run.trouble}.", session.run)
            amounts = [each for each in numbers if each > 12 and each != abs(gains[-1])]
            if amounts and len(session.played) == len(gains) and not (unseen and len(gains) > 1):
                nearest = min(amounts, key=lambda each: abs(each - expected))
                return failed(f"{should}, but the program showed {nearest:.10g}.", session.run)
            unseen = unseen or unknown(f"{should}, but no balance was shown.", session.run)
        for totals, gain in self.setup.longer:
            session, numbers = self.shown_after([ScriptedBet([a], totals)])
            if not unseen and session.played and self.start + gain * a not in numbers:
                return failed(
                    f"Wager ${a}, dice {then(totals)}: the balance should be "
                    f"${self.start + gain * a}, but the program did not show that.",
                    session.run,
                )
        if self.start != STARTING_BALANCE:
            message = f"The balance starts at ${self.start}. It should be ${STARTING_BALANCE}."
            return failed(message, self.play(a).run)
        if not unseen and not self.can_repeat:
            return unknown("The balance is right after one game, but no second could be played.")
        return unseen or passed("The balance starts at $1000, and follows every win and loss.")

    def played_twice(self, session: Session) -> Finding | None:
        game, bet = session.games[0], session.bets[0]
        since = session.run.events[session.run.place(game.wagers[0]) :] if game.wagers else []
        calls = [each.name for each in since if isinstance(each, Returned)]
        if len(session.bets) > 1 or calls.count(self.setup.game) < 2 or len(game.throws) < 2:
            return None
        other = self.setup.loss if bet.totals == self.setup.win else self.setup.win
        second = self.explorer.play(bet, leave=False, extras=other)
        if second.run.text() == session.run.text():
            return None
        return failed(
            f"Wager ${bet.wagers[0]}, dice {then(bet.totals)}: that settles the wager, but the "
            "program went on to play a second game for it.",
            second.run,
        )

    def wager_limit(self, balance_is_right: bool) -> Finding:
        start, a, b = self.start, self.part(1), self.part(4)
        trials: list[tuple[list[int], list[int], int]] = [
            ([], [start + 1], a),
            ([], [start + a, start + b], a),
            ([], [2 * start, 5 * start, start + 1, 10 * start, 3 * start], a),
            ([], [], start),
            ([], [start + a], start),
        ]
        if self.can_repeat:
            trials.append(([a], [3 * start, 2 * start], a))
        if self.can_repeat and self.shows([-b]) and self.shows([b]) and self.shows([-b, a]):
            trials += [([-b], [start - b + 1, start], start - b), ([b], [start + b + 1], start + b)]
        for gains, too_much, fair in trials:
            bets = [*map(self.bet, gains), self.bet(fair, *too_much)]
            session, numbers = self.shown_after(bets)
            if len(session.games) < len(bets):
                continue
            balance, game = start + sum(gains), session.games[len(gains)]
            typed = [f"${each.answer}" for each in game.wagers if each.answer]
            scene = f"With ${balance}, wager {then(typed)}"
            if game.throws and len(typed) <= len(too_much):
                return failed(f"{scene}: that is too much, but a game was played.", session.run)
            if session.run.went_wrong and not game.throws:
                return failed(f"{scene}: the program {session.run.trouble}.", session.run)
            if not game.throws and len(typed) > len(too_much):
                return failed(f"{scene}: ${fair} is allowed, but no game was played.", session.run)
            if not game.throws and session.run.end == End.FINISHED:
                return failed(f"{scene}: the program ended, and did not ask again.", session.run)
            if not game.throws:
                return unknown(f"{scene}: the checker lost its way after that.", session.run)
            if balance_is_right and balance + fair not in numbers:
                return failed(
                    f"{scene}, and win: the balance should be ${balance + fair}, but the wager "
                    "that was entered last was not the one used.",
                    session.run,
                )
        return passed("A wager above the balance is asked for again, and the whole balance is not.")

    def broke(self, balance_is_right: bool) -> Finding:
        start, b = self.start, self.part(4)
        stories = [[-start]]
        if self.can_repeat and balance_is_right:
            stories += [[-b, b - start], [b, -start - b]]
        usual = {
            line
            for leave in (True, False)
            for session in [self.play(-SMALL, leave=leave)]
            for line in shapes(session.run.text())
        }
        finding = None
        for gains in stories:
            session, scene = self.play(*gains, leave=False), describe_gains(gains)
            if len(session.played) < len(gains):
                if len(gains) > 1:
                    continue
                return unknown("The whole balance could not be wagered, so $0 was never reached.")
            after = session.text_after(session.played[len(gains) - 1])
            said_so = session.run.end == End.FINISHED and BROKE_WORDS.search(after)
            if not (balance_is_right or said_so or 0 in numbers_in(after) or self.shows([-SMALL])):
                return unknown("The balance did not reach $0. Mend the balance first.")
            news = [line for line in shapes(after) if line not in usual or BROKE_WORDS.search(line)]
            if session.run.went_wrong:
                return failed(f"{scene}: at $0 the program {session.run.trouble}.", session.run)
            kinds = [self.explorer.roles[each.key].kind for each in session.afterwards]
            if CrapsRoleKind.WAGER in kinds or len(session.played) > len(gains):
                if news and session.afterwards[0].answer and start in numbers_in(after):
                    finding = finding or advice(
                        "At $0 the program offers a fresh start. The assignment asks it to quit.",
                        session.run,
                    )
                    continue
                return failed(
                    f"{scene}: at $0 the program should stop, but it went on to another wager.",
                    session.run,
                )
            if not news:
                return failed(
                    f"{scene}: at $0 the program should say {quoted(BROKE)}, but it did not.",
                    session.run,
                )
            if kinds:
                finding = finding or advice(
                    f"{scene}: at $0 no more games are played, but the program still asks "
                    f"{quoted(session.afterwards[0].question)}. It should simply stop.",
                    session.run,
                )
        if balance_is_right and self.can_repeat:
            session = self.play(1 - start, leave=False)
            if session.played and not session.afterwards and session.run.end == End.FINISHED:
                message = f"{describe_gains([1 - start])}: $1 is left, but the program stopped."
                return failed(message, session.run)
        return finding or passed("At $0 the program says so, and stops.")

    def play_again(self) -> Finding:
        for gains in ([SMALL], [-SMALL], [SMALL, -SMALL], [-SMALL, SMALL, SMALL], [SMALL] * 12):
            scene = describe_gains(gains) if len(gains) < 5 else f"Win {len(gains)} games"
            going_on, leaving = self.play(*gains, leave=False), self.play(*gains)
            if len(going_on.played) < len(gains) or not going_on.afterwards:
                scene = f"After game {len(going_on.played)}"
                if going_on.run.end == End.FINISHED:
                    message = f"{scene} the program ended, though the player wanted to go on."
                    return failed(message, going_on.run)
                if len(going_on.games[-1].throws) > 20:
                    message = f"{scene} the program played on and on without asking."
                    return failed(message, going_on.run)
                why = going_on.run.trouble or "asked something that the checker could not answer"
                return unknown(f"{scene} the program {why}.", going_on.run)
            asked = going_on.afterwards[0]
            role = self.explorer.roles[asked.key]
            if role.leave is None:
                return failed(f"{scene}: {self.no_way_to_stop(leaving)}.", leaving.run)
            yes, no = (f"{scene}, and answer {quoted(each)}" for each in (role.onward, role.leave))
            if len(going_on.played) > len(gains):
                return failed(f"{yes}: the next game was played with no new wager.", going_on.run)
            if going_on.run.went_wrong:
                return failed(f"{yes}: the program {going_on.run.trouble}.", going_on.run)
            if going_on.run.end == End.FINISHED:
                return failed(f"{yes}: another game should follow, but none did.", going_on.run)
            asks_again = AGAIN_WORDS.search(asked.question) and "play" in asked.question.lower()
            asks_to_stop = re.search(r"quit|stop|exit|leave|done|end\b", asked.question, re.I)
            if asks_again and not asks_to_stop and (role.onward + role.leave).lower() == "ny":
                return failed(f"{no}: another game should follow, but none did.", leaving.run)
            if leaving.run.end in (End.WAITING, End.RUNAWAY):
                did = leaving.run.trouble or "went on"
                return failed(f"{no}: the program should stop, but it {did}.", leaving.run)
        return passed("The player can play again and again, or stop after any game.")

    def no_way_to_stop(self, session: Session) -> str:
        for asked in session.run.questions:
            if asked.pause and AGAIN_WORDS.search(asked.question):
                return f"the answer to {quoted(asked.question)} (line {asked.line}) is never used"
        return "the program asks for the next wager, and offers no way to stop"

    def closing_lines(self, *gains: int) -> tuple[Session, list[str] | None]:
        """Play these games and leave. Return the session, and its closing lines if it ended."""
        session = self.play(*gains)
        if len(session.played) != len(gains) or not session.afterwards:
            return session, None
        if session.run.end != End.FINISHED:
            return session, None
        return session, shapes(session.run.text(session.run.place(session.afterwards[0])))

    def closing(self, balance_is_right: bool) -> Finding:
        a, b = self.part(1), self.part(3)
        (won, ahead), (lost, behind) = self.closing_lines(a), self.closing_lines(-a)
        for gain, session in ((a, won), (-a, lost)):
            if session.afterwards and session.run.end == End.CRASHED:
                message = f"{describe_gains([gain])} and stop: the program {session.run.trouble}."
                return failed(message, session.run)
        if ahead is None or behind is None:
            return unknown("The player could not stop after a game, to see what is said.")
        glad = " ".join(line for line in ahead if line not in behind)
        sorry = " ".join(line for line in behind if line not in ahead)
        both = " ".join(line for line in ahead if line in behind)
        wrong = None
        if not ahead and not behind:
            wrong = failed(f"{describe_gains([a])} and stop: there is no closing message.", won.run)
        elif ahead == behind:
            last = won.run.text(won.run.place(won.afterwards[0]))
            wrong = failed(
                f"Whether the player stops ${a} ahead or ${a} behind, the closing message is the "
                f"same: {quoted(last)}.",
                lost.run if GLAD.search(both) else won.run,
            )
        elif (SORRY.search(glad or both) and not GLAD.search(glad)) or not (
            glad or GLAD.search(both)
        ):
            wrong = failed(
                f"{describe_gains([a])} and stop: the player is not congratulated.", won.run
            )
        elif (GLAD.search(sorry or both) and not SORRY.search(sorry)) or not (
            sorry or SORRY.search(both)
        ):
            wrong = failed(
                f"{describe_gains([-a])} and stop: the player gets no sympathy.", lost.run
            )
        if wrong:
            if balance_is_right or (self.shows([a]) and self.shows([-a]) and not self.resets()):
                return wrong
            if ahead == behind == []:
                return wrong
            return unknown("The closing message depends on the balance. Mend that first.")
        if balance_is_right:
            for gains in ([1], [-1], [b, -a], [-b, a], [-a, b], [a, -b]):
                session, said = self.closing_lines(*gains)
                if said == (behind if sum(gains) > 0 else ahead):
                    side, other = ("ahead", "behind")[:: 1 if sum(gains) > 0 else -1]
                    return failed(
                        f"{describe_gains(gains)}, and stop: the player is ${abs(sum(gains))} "
                        f"{side}, but gets the message for being {other}.",
                        session.run,
                    )
        return passed("A player who stops ahead gets one message, and one who is behind another.")

    def resets(self) -> bool:
        return self.can_repeat and not self.shows([SMALL, SMALL])
