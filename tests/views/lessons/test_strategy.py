import pytest

from tests.views.lessons.conftest import go_to_step
from tests.visitor import words
from webapp.analysis.contest import grid, scoring
from webapp.analysis.contest.entry import BITS, ContestEntry
from webapp.engine.vingt_et_un import HouseRules
from webapp.lessons.figures import standings, strategy_plots
from webapp.views.lessons import drawing

USUAL, FINAL = HouseRules(), HouseRules(stay_is_final=True)
LIKE_THE_HOUSE = ContestEntry.staying_at(17, USUAL)


def start(teacher, key="entry"):
    return on(teacher.at().press("Start lesson", lesson="strategy"), key)


def on(teacher, key):
    return go_to_step(teacher, key, "strategy")


def ticked(student):
    return [box["value"] for box in student.page.select("[name=roll][checked]")]


def test_a_lucky_entry_wins_the_deals_and_not_the_contest(teacher, monkeypatch):
    # On 99 deals both entries chase the house's 18, and go bust from 16. On the last, both sides
    # reach 19. Best play takes the tie, but an entry that rolls on 19 throws a 2 and wins.
    usual = {("house", 0): 10, ("house", 10): 8, ("player", 0): 8, ("player", 8): 8}
    usual |= {("player", 16): 6}
    last = {("house", 0): 10, ("house", 10): 9, ("player", 0): 10, ("player", 10): 9}
    monkeypatch.setattr(scoring, "deals", lambda _: [usual] * 99 + [last | {("player", 19): 2}])
    ann, bo = teacher.student("Ann"), teacher.student("Bo")
    start(teacher)
    ann.open("/lesson").press("Send", answer=grid.best_entry(USUAL).code)
    bo.open("/lesson").follow("20").press("Send")

    assert "the top score is −98" in on(teacher, "deals").text
    assert "won 0 and lost 99: a score of −99, in place 2 of 2" in ann.open("/lesson").text
    assert "The winner was lucky: another strategy was better" in on(teacher, "exact").text
    assert "expected score is +23.2, in place 1 of 2" in ann.open("/lesson").text
    assert "1 of 2 got it wrong" in on(teacher, "differences").text
    assert "Yours is best play" in ann.open("/lesson").text
    assert "rolling expects +16.3 in 100 games, and staying +19.3" in on(teacher, "waiting").text
    assert "+23.2 if it may roll after staying, and +18.1 if not" in teacher.text


def test_each_entry_and_each_run_has_its_own_deals(teacher, monkeypatch):
    seeds, deals = set(), scoring.deals
    monkeypatch.setattr(scoring, "deals", lambda seed: seeds.add(seed) or deals(b""))
    ann = teacher.student()
    for last in ("second-entry", "entry"):
        start(teacher)
        for key in dict.fromkeys(("entry", last)):
            on(teacher, key)
            ann.open("/lesson").press("Send")
            teacher.press("Next")
            ann.open("/lesson")
        teacher.at().press("End lesson")
    assert len(seeds) == 3


def test_the_contest_is_under_the_house_rules_of_the_class(teacher):
    ann = teacher.set(stay_is_final="y").student()
    start(teacher)
    ann.open("/lesson").press("Send", roll=["0-0", "17-18"], answer=LIKE_THE_HOUSE.code)
    assert "for other house rules" in ann.alert
    assert ticked(ann) == ["0-0", "17-18"]
    assert not ann.press("Send", answer=grid.best_entry(FINAL).code).alert
    on(teacher, "exact")
    assert "expected score is +18.1" in ann.open("/lesson").text
    assert "roll: a stay is final here" in on(teacher, "waiting").text


def test_a_code_finer_than_the_grid_survives_being_sent_again(teacher):
    ann, fine = teacher.student(), ContestEntry(USUAL, LIKE_THE_HOUSE.rolls ^ BITS[12, 8])
    start(teacher)
    ann.open("/lesson").press("Send", answer=fine.code).press("Send")
    assert [row["answer"] for row in teacher.export("answers")] == [fine.code]


def test_a_late_entry_is_handed_back_as_a_code(teacher):
    ann = teacher.student()
    start(teacher)
    ann.open("/lesson")
    teacher.press("Next")
    assert LIKE_THE_HOUSE.code in ann.press("Send").alert
    assert "Nobody has entered" in teacher.at("/projector").text


@pytest.mark.parametrize("pasted", ["VEU1", "VEU1" + "A" * 5000, "é \0 <b>"], ids=len)
def test_a_bad_code_is_refused(teacher, pasted):
    ann = teacher.student()
    start(teacher)
    assert "code" in ann.open("/lesson").press("Send", answer=pasted).alert
    assert teacher.export("answers") == []


def test_equal_values_share_a_place():
    either_way = ContestEntry(USUAL, LIKE_THE_HOUSE.rolls ^ BITS[18, 18])
    entries = {1: ContestEntry.staying_at(21, USUAL), 2: LIKE_THE_HOUSE, 3: either_way}
    assert [standings.Standings(entries, b"").by_value.place(seat) for seat in entries] == [3, 1, 1]


def test_one_entry_and_equal_entries_are_called_what_they_are(teacher):
    ann, bo = teacher.student("Ann"), teacher.student("Bo")
    start(teacher)
    ann.open("/lesson").press("Send")
    assert "1 of 1 got it wrong" in on(teacher, "differences").text
    on(teacher, "second-entry")
    for student in (ann, bo):
        student.open("/lesson").press("Send")
    assert "all equally good" in on(teacher, "second-exact").text
    assert "One student entered twice, and did not improve" in on(teacher, "progress").text


def test_the_costliest_positions_weigh_each_mistake_by_how_many_make_it(teacher):
    best = set(grid.rolling_squares(grid.best_entry(USUAL)))
    square = {each.name: each for each in grid.SQUARES}
    entries = [grid.painted(best ^ {square[name]}, USUAL) for name in ("17-18", "21-17", "17-18")]
    students = [teacher.student(name) for name in "ABC"]
    start(teacher)
    for student, entry in zip(students, entries, strict=True):
        student.open("/lesson").press("Send", answer=entry.code)
    first, second = map(words, on(teacher, "differences").page.select(".positions li"))
    cost = 100 * (0.525945635 - 0.294305674 - float(scoring.exact_value(entries[0])))
    assert first.startswith(
        "You 17 House 18 Roll. The house has stopped. A stay loses for certain."
    )
    assert first.endswith(f"2 of 3 got it wrong. Cost: {cost:.1f}")
    assert second.startswith("You 21 House 17 Stay.")
    assert (
        "The costliest is 21 against 17, where you should stay" in students[1].open("/lesson").text
    )


def test_a_ring_on_the_grid_is_spoken(app):
    contest = standings.Standings({1: LIKE_THE_HOUSE}, b"")
    with app.test_request_context():
        html = drawing.drawn(strategy_plots.mistakes_grid(contest, me=1))
    assert html.count("with yours") == html.count(" mine") == len(grid.mistakes(LIKE_THE_HOUSE))


def test_a_score_is_drawn_where_it_is():
    assert strategy_plots.score_plot({1: 7, 2: -31}, None).stacks == ((-31, 1), (7, 1))


def test_a_student_sees_their_fixed_entry_as_its_grid(teacher):
    ann = teacher.student()
    start(teacher)
    ann.open("/lesson").press("Send")
    teacher.press("Next").press("Back")
    for path in ("/lesson", "/lesson/answers"):
        cells = ann.open(path).page.select(".squares tbody td")
        assert "".join(cell.text for cell in cells) == "R" * 50 + "S" * 50
