from bench.servers import TEACHER_KEY
from tests.visitor import words


def test_the_projector_shows_the_class_and_no_secret(teacher, dice):
    student = teacher.student("<b>Al</b>")
    code = student.page.code.text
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


def test_the_ranking_is_by_uncoached_decisions(teacher, dice):
    for name, games, coach, moves in [
        ("Careless", 7, False, ["Roll", "Roll", "Stay"]),
        ("Coached", 7, True, ["Roll", "Roll", "Stay"]),
        ("Brief", 1, False, ["Roll", "Roll", "Stay"]),
        ("Careful", 7, False, ["Roll", "Stay", "Roll", "Stay"]),
    ]:
        student = teacher.student(name).open("/vingt-et-un")
        if coach:
            student.press("Coach")
        for _ in range(games):
            dice("66 44 45 45")
            student.press("New game")
            for move in moves:
                student.press(move)
    ranking, stumbles = teacher.at("/projector").page.select(".vingt-et-un :is(ol, ul)")
    # Rolling at 12 against 8 costs 0.0293, and Careless does it in one decision of three.
    assert list(map(words, ranking("li"))) == ["Careful #40.0", "Careless #11.0"]
    assert list(map(words, stumbles("li"))) == ["You 12, house 8: stay8/15"]


def test_the_lesson_can_be_run_from_the_projector(teacher):
    teacher.at().press("Hide the odds").at("/projector", only="craps")
    wall = teacher.press("Pause play").press("Reveal the odds")
    assert ("Paused" in wall.text, "244/495" in wall.text, len(wall.page("section"))) == (
        True,
        True,
        1,
    )
