"""The `menu` and `validation` checks."""

import re
from collections.abc import Iterator, Sequence

from webapp.grading.checker import probing
from webapp.grading.checker.harness import Harness
from webapp.grading.checker.probing import JUNK, NAME, Effect
from webapp.grading.checker.runs import Asked, End, Key, ProgramRun, shapes
from webapp.grading.checker.verdicts import Finding, advice, failed, passed, quoted, unknown
from webapp.grading.checker.vingt_et_un.explorer import VingtExplorer, VingtRoleKind, waiting
from webapp.grading.checker.vingt_et_un.games import ROLL, STAY, play
from webapp.grading.checker.vingt_et_un.totals import (
    TracingDriver,
    always,
    carries_on,
    last_totals,
    running_totals,
    throws,
)

FOURS = always(4)
SHORTEST_RULES = 40  # characters, beyond what the menu itself prints
MOST_PLACES = 12
HAS_DEFAULT = re.compile(r"(?i:enter|default)|Y/n|y/N")
BAD_ANSWERS = ([JUNK], ["9"], [JUNK] * 2, ["9"] * 2, [""])


class MenuChecks:
    """Finds the program's menu, and judges `menu` and `validation`."""

    def __init__(self, explorer: VingtExplorer) -> None:
        self.explorer = explorer
        self.game = play(explorer, FOURS, [ROLL, ROLL, STAY])
        self.has_name = False
        self.place: int | None = None  # which of the program's questions the menu is
        self.effects: dict[str, Effect] = {}
        most = 1
        for number, asked in enumerate(explorer.entry):
            if asked.pause and "name" not in asked.question.lower():
                continue
            effects = explorer.effects(self.stop_at(explorer.entry_answers[:number]), FOURS)
            if probing.is_free(asked, effects):
                self.has_name |= asked.answer == NAME or asked.pause
            elif (ways := len(probing.different(effects))) > most:
                self.place, self.effects, most = number, effects, ways

    def stop_at(self, answers: Sequence[str]) -> ProgramRun:
        left = list(answers)
        return self.explorer.run(lambda asked: left.pop(0) if left else None, FOURS)

    def follow(self, answers: Sequence[str], then: Sequence[str] = ()) -> ProgramRun:
        return self.explorer.follow(answers, then, FOURS)

    def is_menu(self, run: ProgramRun) -> bool:
        assert self.place is not None
        if not waiting(run) or run.questions[-1].key[1] != self.explorer.entry[self.place].key[1]:
            return False
        role = self.explorer.roles.get(run.questions[-1].key)
        return role is None or role.kind == VingtRoleKind.AFTER

    def onward(self, run: ProgramRun) -> Iterator[ProgramRun]:
        """This run, and wherever further answers lead from it, short of the menu or a game."""
        runs, seen = [run], set[Key]()
        for each in runs:
            yield each
            if not waiting(each) or self.is_menu(each) or len(seen) > MOST_PLACES:
                continue
            asked = each.questions[-1]
            role = self.explorer.roles.get(asked.key)
            if asked.key not in seen and not (
                role and role.kind in (VingtRoleKind.TURN, VingtRoleKind.HOUSE)
            ):
                seen.add(asked.key)
                ways = probing.different(self.explorer.effects(each, FOURS))
                runs += [effect.run for effect in ways.values()]

    # The menu

    def new_text(self, effect: Effect) -> int:
        """How much a choice prints, apart from the menu."""
        known = {line for line in shapes(effect.asked.screen) if len(line) < SHORTEST_RULES}
        known |= set(shapes(effect.asked.screen)[-2:])
        return sum(len(line) for line in shapes(effect.run.text(effect.start)) if line not in known)

    def menu(self) -> Finding:
        if self.place is None:
            return failed(
                "There is no menu of rules, play and quit before the game.", self.game.run
            )
        asked = self.explorer.entry[self.place]
        playing = self.effects[asked.answer or ""].way
        junk = self.effects[JUNK]
        options = {
            answer: effect
            for answer, effect in self.effects.items()
            if effect.way != playing
            and (effect.way != junk.way or probing.is_offered(answer, asked.screen))
        }
        meant = {answer: each for answer, each in options.items() if each.way != junk.way}
        for answer, effect in meant.items():
            if effect.run.end == End.UNSUPPORTED:
                return unknown(f"Choose {answer}: the program {effect.run.trouble}.", effect.run)
            like_junk = junk.run.trouble.split(":")[0] == effect.run.trouble.split(":")[0]
            if effect.run.went_wrong and not like_junk and probing.is_offered(answer, asked.screen):
                return failed(f"Choose {answer}: the program {effect.run.trouble}.", effect.run)
        options = {answer: each for answer, each in options.items() if not each.run.went_wrong}
        if not options:
            return failed("The menu offers neither the rules nor a way to quit.", junk.run)

        longest = max(options, key=lambda each: (self.new_text(options[each]), each in meant))
        rules = options[longest]
        quits = [
            answer
            for answer in sorted(options, key=lambda each: (each not in meant, each not in "3qQ"))
            if options[answer].way != rules.way
            and not options[answer].draws
            and any(run.end == End.FINISHED for run in self.onward(options[answer].run))
        ]
        only_way_out = rules.ends and not quits
        if self.new_text(rules) < SHORTEST_RULES or (only_way_out and self.new_text(rules) < 150):
            return failed("No choice on the menu shows the rules.", self.effects["1"].run)
        if not quits:
            return failed("No choice on the menu quits the program.", self.effects["3"].run)
        quit = quits[0]
        if not any(map(waiting, after_rules := list(self.onward(rules.run)))):
            message = (
                f"Choose {longest}: after the rules the menu should come back, but it did not."
            )
            return failed(message, rules.run)
        back = [run for run in after_rules if self.is_menu(run)][:1]
        for run in back:
            if fault := self.cannot_quit(run, quit, "the rules"):
                return fault
            again = self.follow([*run.answers, *self.game.run.answers[self.place :]])
            if not running_totals(again) and not waiting(again):
                return failed("After the rules, choosing to play starts no game.", again)
        return self.after_game(quit) or self.judge_courtesies(options[quit])

    def cannot_quit(self, run: ProgramRun, quit: str, after: str) -> Finding | None:
        leaving = self.follow([*run.answers, quit])
        if any(each.end == End.FINISHED for each in self.onward(leaving)):
            return None
        did = leaving.trouble or "went on"
        return failed(
            f"After {after}, choose {quit}: the program should quit, but it {did}.", leaving
        )

    def after_game(self, quit: str) -> Finding | None:
        assert self.place is not None
        first = self.game.run
        if not self.game.finished:
            return unknown("No game could be played to its end, to see the menu come back.", first)
        if first.end == End.FINISHED:
            return failed("After a game the menu should come back, but the program ended.", first)
        places = [run for run in self.onward(first) if waiting(run)]
        for run in [each for each in places if self.is_menu(each)][:1]:
            if fault := self.cannot_quit(run, quit, "a game"):
                return fault
        # A second game, by way of the menu or straight from "Play again?".
        seconds, totals = [], sorted(last_totals(first))
        for run in places:
            role = self.explorer.roles.get(run.questions[-1].key)
            if self.is_menu(run):
                seconds.append(self.follow([*run.answers, *first.answers[self.place :]]))
            elif role and role.kind == VingtRoleKind.TURN:
                turns = [
                    each for each in first.questions[len(self.explorer.entry) :] if not each.pause
                ]
                seconds.append(self.follow(run.answers, [each.answer or "" for each in turns][:-1]))
        for second in seconds:
            if carries_on(second, len(first.events)):
                return failed(
                    "A second game starts with the totals of the first, not at 0.", second
                )
            if second.went_wrong and len(last_totals(second)) > len(totals):
                return failed(f"In a second game the program {second.trouble}.", second)
        if any(sorted(last_totals(each)[len(totals) :]) == totals for each in seconds):
            return None
        if seconds and all(len(last_totals(each)) == len(totals) for each in seconds):
            return failed("After one game, choosing to play does not start another.", seconds[0])
        return unknown(
            "A second game, with the same dice and answers, did not go like the first.",
            seconds[0] if seconds else first,
        )

    def judge_courtesies(self, quitting: Effect) -> Finding:
        """Pass a menu that works, or advise on its name, its good-bye or its coming back."""
        works = "The menu shows the rules, plays and quits"
        if not self.has_name:
            return advice(f"{works}. The program should begin by asking the player's name.")
        if not quitting.run.text(quitting.start).strip():
            return advice(f"{works}. Quit should say good-bye.", quitting.run)
        if not any(map(self.is_menu, self.onward(self.game.run))):
            return advice(f"{works}. After a game it should come back.", self.game.run)
        return passed(f"{works}, and comes back after the rules and after a game.")

    # Bad answers

    def with_bad_answers(self, number: int, bad: Sequence[str]) -> ProgramRun:
        """Play the usual game, but first give bad answers to one of its questions."""
        questions = [each for each in self.game.run.questions if each.answer is not None]
        before = [each.answer or "" for each in questions[:number]]
        free = {each.key[1]: each.answer for each in questions if each.answer == NAME}
        rest = [each for each in questions[number:] if not self.is_pause(each)]
        left = iter([*bad, *(each.answer for each in rest if each.key[1] not in free)])

        def answer(asked: Asked) -> str | None:
            if len(self.explorer.harness.run.questions) > len(questions) + 20:
                return None
            if asked.key[1] in free:
                return NAME
            if self.is_pause(asked):
                role = self.explorer.roles.get(asked.key)
                return role.roll if role else ""
            return next(left, None)

        return self.explorer.run(probing.scripted(before, answer), FOURS)

    def is_pause(self, asked: Asked) -> bool:
        role = self.explorer.roles.get(asked.key)
        if role:
            return role.kind == VingtRoleKind.PAUSE
        return asked.pause or bool(re.fullmatch(r"(?i)press \w+( key)? to \w+\W*", asked.question))

    def validation(self) -> Finding:
        usual = self.game.run
        turns = [
            number
            for number, asked in enumerate(usual.questions)
            if usual.place(asked)
            in [step.place for step in self.game.choices if step.action == ROLL]
        ]
        places = dict.fromkeys(reversed(turns), "in a game")
        remark = None
        if not self.explorer.can_stay:
            places, remark = {}, unknown("Every answer rolls, even a stay. Mend that first.")
        if self.place is not None:
            places = {self.place: "at the menu"} | places
        for bad in BAD_ANSWERS:
            for number, where in places.items():
                asked = usual.questions[number]
                if bad[0] == asked.answer:
                    continue
                run = self.with_bad_answers(number, bad)
                if what := self.cost(run, number, len(bad)):
                    typed = quoted(bad[0]) if bad[0] else "nothing"
                    times = " twice" if len(bad) > 1 else ""
                    message = (
                        f"Type {typed}{times} {where}: the program should ask again, but {what}."
                    )
                    invited = re.search(r"\bany(thing)?\b", asked.screen[-200:], re.I)
                    if run.went_wrong or (bad[0] and not invited):
                        return failed(message, run)
                    if bad[0] or not HAS_DEFAULT.search(asked.question):
                        remark = remark or advice(message, run)
        return (
            self.later_question()
            or remark
            or passed(
                "Bad answers are asked for again, at the menu and in a game, and cost nothing."
            )
        )

    def cost(self, run: ProgramRun, number: int, count: int) -> str:
        """What bad answers cost, compared with the same game without them."""
        usual = self.game.run
        if run.went_wrong and run.trouble != usual.trouble:
            return f"it {run.trouble}"
        bad = [each for each in run.questions[number:] if each.answer == run.answers[number]]
        bad = [each for each in bad if not self.is_pause(each)][:count]
        last = run.place(bad[-1]) if bad else len(run.events)
        later = [each for each in run.questions if run.place(each) > last and not each.pause]
        if not later and run.end == End.FINISHED:
            return "it ended"
        start, stop = run.place(run.questions[number]), run.place(later[0]) if later else last
        if number == self.place:
            roles = [self.explorer.roles.get(each.key) for each in later[:1]]
            playing = any(role and role.kind == VingtRoleKind.TURN for role in roles)
            return "it started a game" if playing else ""
        for side, history in enumerate(running_totals(run)[:2]):
            if any(start < gain.place < stop for gain in history):
                rolled = side == self.explorer.player and len(throws(run)) >= len(throws(usual))
                return "it threw the player's dice" if rolled else "the player lost the turn"
        return "" if throws(run) == throws(usual) else "the player lost the turn"

    def later_question(self) -> Finding | None:
        """Fail a question after the game, such as "Play again?", if a bad answer crashes it."""
        run = self.game.run
        if self.game.finished and waiting(run):
            for bad in (JUNK, ""):
                after = self.follow([*run.answers, bad])
                if after.went_wrong:
                    typed = quoted(bad) if bad else "nothing"
                    return failed(f"Type {typed} after a game: the program {after.trouble}.", after)
        return None


def crash_at_menu(harness: Harness) -> Finding | None:
    """Fail a menu that crashes on a bad answer but takes a good one. It needs no game."""

    def answering(last: str, names: int) -> ProgramRun:
        answers = iter([*[NAME] * names, last])
        return harness.play(
            TracingDriver(FOURS, probing.scripted([], lambda asked: next(answers, None)))
        )

    for names in (0, 1):
        run = answering(JUNK, names)
        if run.went_wrong and JUNK in run.answers and not answering("1", names).went_wrong:
            message = f"Type {quoted(JUNK)} at the menu: the program should ask again, but it"
            return failed(f"{message} {run.trouble}.", run)
    return None
