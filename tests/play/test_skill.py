from fractions import Fraction

from webapp.engine.vingt_et_un import HouseRules
from webapp.play.skill import Skill, is_ready_for_final_stay, skill
from webapp.storage.records import VingtEtUnRecord


def game(script, coached=(), **rules):
    turns = tuple(() if each == "-" else tuple(map(int, each)) for each in script.split())
    return VingtEtUnRecord(1, HouseRules(**rules), turns, coached)


# Both wait on 12 against 12, and then rightly roll against 18.
UNLUCKY, LUCKY = game("66 66 - 33 66 -"), game("66 66 - 33 45 - - -")
RASH_WIN = game("66 44 44 45 - -")  # rolls on 12 against 8, then rightly stays on 20


def test_only_choices_count_and_never_the_result():
    assert (UNLUCKY.game.outcome.result, LUCKY.game.outcome.result) == ("loss", "win")
    assert skill([UNLUCKY]) == skill([LUCKY]) == Skill(1, 1, Fraction(1))
    assert skill([RASH_WIN]) == Skill(1, 0, Fraction(1, 2))


def test_playing_on_earns_nothing_and_old_mistakes_drop_out():
    assert skill([UNLUCKY] * 25) == skill([UNLUCKY] * 10 + [RASH_WIN]) == Skill(10, 10, 1)


def test_coached_games_and_those_with_no_real_choice_are_left_out():
    assert skill([game("66 66 - 33 66 -", coached=(4,)), game("11 66 11 66")]) is None


def test_the_harder_game_is_for_those_who_wait_and_have_not_tried_it():
    assert is_ready_for_final_stay([LUCKY] * 3)
    assert not is_ready_for_final_stay([LUCKY] * 2 + [RASH_WIN] * 9)
    assert not is_ready_for_final_stay([LUCKY] * 3 + [game("- 66 - 66", stay_is_final=True)])
