import re
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from tests.visitor import Visitor, words
from webapp.analysis.review import review
from webapp.engine.dice import every_throw
from webapp.engine.game import after_turn
from webapp.engine.vingt_et_un import VingtEtUn
from webapp.views.studying.review import rounded


def test_a_review_marks_mistakes_and_splits_the_result(player, dice):
    dice("66 44 44 45")
    player.open("/vingt-et-un").press("New game").press("Roll").press("Roll").press("Stay")
    text = player.follow("Review this game").text
    assert "Mistake: it cost 0.029. Better to stay." in text
    assert "Starting value, with best play +0.232 Luck of the dice +0.797" in text
    assert "Cost of mistakes −0.029 Result +1.000" in text
    assert "At the start" in player.follow("Start").text
    assert "Round 1 of 3: your turn" in player.follow("Next").text


def test_a_game_of_craps_can_be_replayed_only_by_its_player(app, player, dice):
    dice("24 34")
    player.play_craps().open("/history").follow("Review game 1")
    assert (player.throws, player.result) == (["2 4", "3 4"], "loss")
    assert "45%" in player.text
    other = Visitor(app).open("/").press("Start", name="Al")
    assert other.open(player.path).status == 404


def make_two_mistakes(player, dice, **rules):
    dice("66 44 44 45 6")
    player.open("/vingt-et-un").press("New game", **rules).press("Roll").press("Roll").press("Roll")
    return player.open("/history/vingt-et-un")


def test_the_coach_explains_each_mistake_and_offers_practice(player, dice):
    text = make_two_mistakes(player, dice).text
    assert "Round 2: you rolled on 12 against 8 Stay. The house must still roll" in text
    assert "Round 3: you rolled on 20 against 17 costly Stay. The house has stopped on 17" in text
    assert player.follow("Practise these").values("data-position") == ["20 17"]


def test_the_mistakes_lead_and_the_figures_are_folded_away(player, dice):
    page = make_two_mistakes(player, dice).page
    assert words(page.h2) == "You made 2 mistakes"
    for folded in page.select("details:not([open])"):
        folded.extract()
    assert not re.search(r"%|\d\.\d", words(page.main))


def test_a_hidden_coach_stays_out_of_the_review(teacher, dice):
    text = make_two_mistakes(teacher.set(hidden="coach").student(), dice).text
    assert "Mistake: it cost 1.667." in text
    assert not re.search("coach|Better to|The house must|Practi", text)


def test_a_certain_tie_is_shown_as_one(player, dice):
    dice("66 66 33 33")
    player.open("/vingt-et-un").press("New game").press("Roll").press("Roll").press("Stay")
    player.open(player.open("/history/vingt-et-un").path, turn=4)
    assert "win 0%, tie 100%, loss 0%" in words(player.page.select_one("tr[aria-current]"))


def test_the_page_shows_turns_that_add_up_to_its_totals(player, dice):
    page = make_two_mistakes(player, dice).page
    number = lambda text: Fraction(text.replace("−", "-") or 0)  # noqa: E731
    start, luck, lost, result = (number(each.text) for each in page.select(".sum dd"))
    assert start + luck + lost == result == -1
    assert sum(number(each.text) for each in page.select(".review td:last-child")) == luck
    assert sum(map(Fraction, re.findall(r"it cost (\d\.\d+)", player.text))) == -lost


@given(st.randoms(use_true_random=True))
def test_rounding_keeps_every_sum_and_stays_close(random):
    game, turns = VingtEtUn(), []
    while not game.over:
        dice = game.after_action(random.choice(game.actions)).dice_needed
        turns.append(random.choice(every_throw(dice)))
        game = after_turn(game, turns[-1])
    shown = rounded(review(game.rules, turns))
    assert shown.starting_value + shown.luck - shown.cost == game.outcome.result.score
    assert sum(turn.luck for turn in shown.turns) == shown.luck
    assert sum(turn.cost for turn in shown.turns) == shown.cost
    for turn in shown.turns:
        for figure, exact in ((turn.luck, turn.exact.luck), (turn.cost, turn.exact.cost)):
            assert (1000 * figure).denominator == 1
            assert abs(figure - exact) <= (0.0015 if exact else 0)
