"""Slides about strategies for Vingt-et-un. A score is wins minus losses, over all the deals."""

from dataclasses import replace
from fractions import Fraction
from statistics import fmean

from webapp.analysis import best_play
from webapp.analysis.contest.entry import ContestEntry
from webapp.analysis.contest.scoring import DEALS, exact_value
from webapp.analysis.strategy_grid import in_sentences
from webapp.engine.game import Action, Result
from webapp.engine.vingt_et_un import HOUSE_STAYS_FROM, ONE_DIE_FROM, TARGET, HouseRules, VingtEtUn
from webapp.lessons.figures import shapes, strategy_plots
from webapp.lessons.figures.shapes import Figure, Sentence, Slide, Statements
from webapp.lessons.figures.standings import standings
from webapp.lessons.figures.strategy_plots import LISTED, Comparison
from webapp.lessons.named import STRATEGY, VINGT_ET_UN_TASK, Named, choice_among
from webapp.lessons.results import ClassResults, Participant, same_for_everyone
from webapp.lessons.steps import Ask, Play
from webapp.storage.totals import VINGT_ET_UN, result_name
from webapp.text import plural, signed

YOU, HOUSE = 12, 8  # a position in which waiting pays, and hardly anyone waits
MOVES = {Action.ROLL.value: "Roll", Action.STAY.value: "Stay"}

NO_ENTRIES = Slide("Nobody has entered a strategy yet.")
NOT_ENTERED = "You did not enter this time."


def _rules(results: ClassResults) -> HouseRules:
    return results.classroom.settings.house_rules


def _best_score(rules: HouseRules) -> Fraction:
    return DEALS * best_play.chances(VingtEtUn(rules)).value


def _staying(rules: HouseRules) -> str:
    if rules.stay_is_final:
        return "A stay is final: the house then plays out."
    return "After a stay, you may still roll in a later round."


def _entries(count: int) -> str:
    return plural(count, "entry", "entries")


def rules(results: ClassResults) -> Slide:
    lines = (
        f"You roll or stay. Then the house rolls if it has under {HOUSE_STAYS_FROM}.",
        f"A roll is two dice, or one if you have {ONE_DIE_FROM} or more.",
        _staying(_rules(results)),
        "The game ends when both stay, or on a bust. If both bust, you lose."
        if _rules(results).both_bust == Result.LOSS
        else "The game ends when both stay, or on a bust. If both bust, it is a tie.",
    )
    return Slide(f"Get nearer to {TARGET} than the house, without going over.", Statements(lines))


def rule_for_staying(who: Participant) -> Figure:
    return Sentence(_staying(who.seat.settings.house_rules))


def score_so_far(results: ClassResults, task: Play) -> Slide:
    wins, ties, losses = (results.total(task, result_name(VINGT_ET_UN, each)) for each in Result)
    if not (games := wins + ties + losses):
        return Slide("No game has finished yet.")
    return Slide(
        f"In {plural(games, 'game')}, we won {wins:,} and lost {losses:,}.",
        shapes.share_bars({"Won": wins, "Tied": ties, "Lost": losses}),
    )


def on_the_deals(results: ClassResults, step: Ask) -> Slide:
    contest, me = standings(results, step), results.me
    if not contest.entries:
        return NO_ENTRIES
    ranking, tallies = contest.on_the_deals, contest.tallies
    rows = {
        seat: (ranking.place(seat), tallies[seat].wins, tallies[seat].losses, signed(score, 0))
        for seat, score in ranking.top(LISTED)
    }
    plot = strategy_plots.score_plot(ranking.rounded, me)
    top, leaders = signed(ranking.scores[ranking.leaders[0]], 0), len(ranking.leaders)
    mine = NOT_ENTERED
    if me and me in tallies:
        mine = (
            f"You won {tallies[me].wins} and lost {tallies[me].losses}: a score of "
            f"{signed(tallies[me].score, 0)}, in place {ranking.place(me):,} "
            f"of {len(tallies):,}."
        )
    return Slide(
        f"On the same {DEALS} fresh deals, the top score is {top}."
        if step.start_from
        else f"On the same {DEALS} deals, the top score is {top}.",
        strategy_plots.with_leaders(results, plot, ("Won", "Lost", "Score"), rows),
        [f"{_entries(leaders)} share the top score."] if leaders > 1 else [],
        mine,
    )


@same_for_everyone
def _luck_against_skill(results: ClassResults, step: Ask) -> Comparison:
    contest = standings(results, step)
    exact, dealt = contest.by_value.rounded, contest.on_the_deals.rounded
    return strategy_plots.against(("Expected score", exact), ("Score on the deals", dealt))


def by_exact_value(results: ClassResults, step: Ask) -> Slide:
    contest, me = standings(results, step), results.me
    if not contest.entries:
        return NO_ENTRIES
    exact, dealt = contest.by_value, contest.on_the_deals
    rows = {
        seat: (exact.place(seat), signed(score, 1), signed(dealt.scores[seat], 0))
        for seat, score in exact.top(LISTED)
    }
    plot = _luck_against_skill(results, step).plot("No luck", me)
    place, count = exact.place(contest.most_skilled_leader), len(contest.entries)
    if count == 1:
        point = "The expected score is skill. The rest is luck."
    elif len(exact.leaders) == count:
        point = "Our strategies are all equally good."
    elif len(dealt.leaders) == count:
        point = "We all got the same score, but some strategies were better."
    elif place == 1:
        point = "This time, our best strategy also got the top score."
    elif len(dealt.leaders) == 1:
        point = "The winner was lucky: another strategy was better."
    else:
        point = "The winners were lucky: none had the best strategy."
    mine = NOT_ENTERED
    if me and me in contest.entries:
        mine = (
            f"Your expected score is {signed(exact.scores[me], 1)}, in place "
            f"{exact.place(me):,} of {count:,}. On the deals you scored "
            f"{signed(dealt.scores[me], 0)}."
        )
    scored, expected = (signed(fmean(it.rounded.values()), 1) for it in (dealt, exact))
    remark = f"On these deals we averaged {scored}. Over all deals we would average {expected}."
    figure = strategy_plots.with_leaders(results, plot, ("Expected", "Scored"), rows)
    return Slide(point, figure, [remark], mine)


def differences(results: ClassResults, step: Ask) -> Slide:
    contest, me = standings(results, step), results.me
    if not contest.entries:
        return NO_ENTRIES
    differing = sum(map(bool, contest.mistakes.values()))
    point = f"Best play differs from {differing:,} of our {_entries(len(contest.entries))}."
    if not differing:
        point = "Every entry is already best play."
    elif len(contest.entries) == 1:
        point = "Our only entry differs from best play."
    mine = NOT_ENTERED
    if me and me in contest.entries:
        wrong = len(contest.mistakes[me])
        mine = (
            f"Yours differs on {plural(wrong, 'square')}, ringed here."
            if wrong
            else "Yours is best play."
        )
    return Slide(
        point,
        strategy_plots.mistakes_grid(contest, me),
        ["Each square counts the entries that make the worse move there."],
        mine,
    )


def waiting(results: ClassResults, step: Ask) -> Slide:
    rules, votes = _rules(results), results.answers(step)
    game = VingtEtUn(rules, player=YOU, house=HOUSE)
    best = best_play.best_action(game)
    roll, stay = (signed(DEALS * best_play.worth(game, each), 1) for each in Action)
    free, final = (_best_score(replace(rules, stay_is_final=each)) for each in (False, True))
    if best == Action.STAY:
        point = f"At {YOU} against {HOUSE}, stay: see where the house stops, then decide."
    else:
        point = f"At {YOU} against {HOUSE}, roll: a stay is final here, so you cannot wait."
    vote = results.my_answer(step)
    return Slide(
        point,
        shapes.choice_bars(MOVES, votes, results.me, best.value) if votes else None,
        [
            f"From there, rolling expects {roll} in {DEALS} games, and staying {stay}.",
            f"Waiting pays: from the start, best play expects {signed(free, 1)} if it may roll "
            f"after staying, and {signed(final, 1)} if not.",
        ],
        f"You chose to {vote}." if vote else "",
    )


@same_for_everyone
def _second_against_first(results: ClassResults, *steps: Ask) -> Comparison:
    first, second = (standings(results, step).by_value.rounded for step in steps)
    return strategy_plots.against(("First entry", first), ("Second entry", second))


def before_and_after(results: ClassResults, *steps: Ask) -> Slide:
    first, second = (standings(results, step).by_value for step in steps)
    both, me = [seat for seat in first.scores if seat in second.scores], results.me
    if not both:
        return Slide("Nobody has entered twice, so there is nothing to compare.")
    improved = sum(second.rounded[seat] > first.rounded[seat] for seat in both)
    before, after = (fmean(each.rounded[seat] for seat in both) for each in (first, second))
    mine = "You did not enter both times."
    if me and me in first.scores and me in second.scores:
        was, now = signed(first.scores[me], 1), signed(second.scores[me], 1)
        mine = f"Your expected score was {was}, and is now {now}."
    was, now = signed(before, 1), signed(after, 1)
    point = f"Of {len(both):,} who entered twice, {improved:,} improved."
    remark = f"Their mean expected score was {was}, and is now {now}."
    if len(both) == 1:
        point = "One student entered twice, and did not improve."
        point = "One student entered twice, and improved." if improved else point
        remark = f"Their expected score was {was}, and is now {now}."
    plot = _second_against_first(results, *steps).plot("No change", me)
    return Slide(point, plot, [remark], mine)


@same_for_everyone
def best(results: ClassResults) -> Slide:
    rules = _rules(results)
    copying = DEALS * exact_value(ContestEntry.staying_at(HOUSE_STAYS_FROM, rules))
    return Slide(
        f"In {DEALS} games, best play wins about {round(_best_score(rules))} more than it loses.",
        strategy_plots.best_play_grid(rules, in_sentences(rules)),
        [f"R is roll, S is stay and = is either. Copying the house averages {signed(copying, 1)}."],
    )


SLIDES: dict[str, Named[Slide]] = {
    "strategy-rules": Named(rules),
    "strategy-score-so-far": Named(score_so_far, VINGT_ET_UN_TASK),
    "strategy-deals": Named(on_the_deals, STRATEGY),
    "strategy-luck-and-skill": Named(by_exact_value, STRATEGY),
    "strategy-differences": Named(differences, STRATEGY),
    "strategy-waiting": Named(waiting, choice_among(MOVES)),
    "strategy-before-and-after": Named(before_and_after, STRATEGY, STRATEGY),
    "strategy-best-play": Named(best),
}
FIGURES: dict[str, Named[Figure]] = {"rule-for-staying": Named(rule_for_staying)}
