from types import SimpleNamespace

from bench.servers import TEACHER_KEY
from tests.visitor import words
from webapp.views.teaching.ranking import rank


def test_the_projector_shows_the_class_and_no_secret(teacher, dice):
    student = teacher.student("<b>Al</b>")
    code = student.recovery_code()
    dice("34 11 22 22 66")
    student.play_craps().play_craps().play_craps().open("/table").press("Field").press("Roll")
    wall = teacher.at("/projector")
    for shown in (
        teacher.code,
        "<b>Al</b> #1",
        "66.7%: 2 of 3 games",
        "5 throws",
        "244/495",
        "95% band",
    ):
        assert shown in wall.text
    for secret in (TEACHER_KEY, code, code.replace("-", "")):
        assert secret not in wall.response.text
    rows = teacher.at("/projector", only="dice").page.select("tbody tr")
    assert [int(row("td")[1].text) for row in rows] == [1, 0, 2, 0, 0, 1, 0, 0, 0, 0, 1]


def test_simulated_games_are_kept_apart(teacher, dice):
    assert "Simulated" in teacher.at("/projector").press("Simulate 100,000 more").text
    dice("34")
    teacher.student().play_craps()
    teacher.at("/projector", only="craps").press("Simulate 100,000 more")
    assert "1 of 1 game" in teacher.text
    source, games, wins, _ = map(words, teacher.page.select("tbody tr")[-1])
    assert (source, games) == ("Simulated", "100001")
    assert abs(int(wins) - 49_293) < 4 * 158
    assert len(teacher.export("games")) == 1


def test_hidden_odds_leave_the_data_without_the_theory(teacher, dice):
    dice("34")
    teacher.student().play_craps()
    wall = teacher.at().press("Hide the odds").at("/projector", simulate=1)
    assert "1 of 1 game" in wall.text
    for theory in ("244", "49.", "band", "Expected", "fair", "Simulate", "Best", "wrong"):
        assert theory not in wall.text


def test_the_ranking_is_by_real_uncoached_choices_and_shares_places(teacher, dice):
    # At 0 against 0 the moves are equal, so the first roll of each game does not count.
    careless, careful = ["Roll", "Roll", "Stay"], ["Roll", "Stay", "Roll", "Stay"]
    for name, games, coach, moves in [
        ("Careless", 10, False, careless),
        ("Coached", 10, True, careless),
        ("Padded", 7, False, careless),
        ("Careful", 7, False, careful),
        ("Exact", 7, False, careful),
    ]:
        student = teacher.student(name).open("/vingt-et-un")
        if coach:
            student.press("Coach")
        for _ in range(games):
            dice("66 44 45 45")
            for move in ["New game", *moves]:
                student.swap(move)
    ranking, stumbles = teacher.at("/projector").page.select(".vingt-et-un :is(ol, ul)")
    # Rolling at 12 against 8 costs 0.0293, and Careless does it in one choice of two.
    assert list(map(words, ranking("li"))) == [
        "1. Careful #4 0.0",
        "1. Exact #5 0.0",
        "3. Careless #1 1.5",
    ]
    assert list(map(words, stumbles("li"))) == ["You 12, house 8: stay17/31"]
    assert "house 8" not in teacher.set(hidden="coach").at("/projector").text


def test_a_shared_place_that_does_not_fit_is_counted():
    seats = [SimpleNamespace(cost_per_decision=cost) for cost in (0, 0.01, 0.01001, 0.01, 0.5)]
    found = rank(seats, room=2)
    assert ([each.place for each in found.places], found.more_in_last_place) == ([1, 2], 2)


def test_the_lesson_can_be_run_from_the_projector(teacher):
    teacher.at().press("Hide the odds").at("/projector", only="craps")
    wall = teacher.press("Pause play").press("Reveal the odds")
    assert ("Paused" in wall.text, "244/495" in wall.text, len(wall.page("section"))) == (
        True,
        True,
        1,
    )
