"""Correcting, matching and erasing the students on a roster."""

import pytest

from tests.rosters.files import sample
from tests.rosters.steps import cards, import_roster, line_page, listed, sit
from tests.visitor import Teacher, Visitor
from webapp.play.aliases import alias
from webapp.play.audit import audit
from webapp.storage import schema


def options(teacher):
    return [[each.text for each in menu("option")[1:]] for menu in teacher.page("select")]


def match_from_seat(teacher, number, name):
    teacher.at(f"/seats/{number}")
    (option,) = [each for each in teacher.page("option") if each.text.startswith(name)]
    return teacher.form("Match", pair=option["value"])


def test_names_suggest_a_match_but_only_the_teacher_makes_it(teacher, dice):
    dice("34")
    teacher.student("ashgrove, zoe").play_craps()
    for name in ("Sam Vale", "Bram O", "Zorro"):
        teacher.student(name)
    import_roster(teacher, sample("hand_made.csv"))
    assert "4 seats are not on the roster" in teacher.text
    assert options(teacher.follow("Match seats")) == [
        ["Zoë Ashgrove (00123, Period 1)"],
        ["Bram O'Quill (12E4, Period 1)"],
        ["Sam Vale (00456, Period 1)", "Sam Vale (00457, Period 2)"],
    ]
    match = teacher.form("Match")
    for _ in range(2):
        assert "Matched 1 seat" in teacher.send(match).text
    assert [row[3] for row in listed(teacher, sort="imported")[:2]] == [
        "ashgrove, zoe #1",
        "not yet",
    ]
    assert sit(teacher, "Zoë Ashgrove").open("/craps").balance == 1100


def test_two_seats_cannot_be_one_student(teacher):
    import_roster(teacher, "Al Ng")
    teacher.student("Al Ng"), teacher.student("al ng")
    assert "No student was chosen" in teacher.at("/roster/match").press("Match").alert
    both = [each["value"] for each in teacher.page("option") if each["value"]]
    assert "only one seat at a time" in teacher.press("Match", pair=both).alert
    assert listed(teacher) == [["Al Ng", "not yet"]]


def test_a_match_can_be_overtaken_added_to_and_undone(teacher):
    import_roster(teacher, "Al Ng")
    teacher.student("Zorro")
    stale = match_from_seat(teacher, 1, "Al Ng")
    sit(teacher, "Al Ng")
    assert "Left 1 seat alone" in teacher.send(stale).alert
    teacher.send(match_from_seat(teacher, 1, "Al Ng"))
    assert listed(teacher) == [["Al Ng", "#2 also #1"]]
    line_page(teacher, "Al Ng").press("Unmatch seat #2").press("Unmatch seat")
    assert "2 seats are not on the roster" in teacher.at("/roster").text
    assert [row["player"] for row in teacher.export("students")] == ["Zorro", alias(1, 2)]


def test_with_aliases_a_roster_seat_shows_no_name(teacher):
    teacher.student("Bo Vale")
    import_roster(teacher.set(aliases="y"), "Al Ng\nBo Vale")
    student = sit(teacher, "Al Ng")
    assert "This class uses aliases, and yours is" in student.text
    teacher.at("/roster/match").press("Match")
    line_page(teacher, "Al Ng").press("Save details", name="Alan Ng")
    for page in (teacher.at("/projector"), student):
        assert "Ng" not in page.text and "Vale" not in page.text
    assert [row[0] for row in listed(teacher)] == ["Alan Ng", "Bo Vale"]


def test_roster_seats_follow_the_switch_for_aliases(teacher):
    def seat_names_with(aliases):
        teacher.set(aliases=["y"] * aliases)
        return [row["player"] for row in teacher.export("students")]

    sit(import_roster(teacher, "Al Ng"), "Al Ng")
    teacher.student("Zorro")
    assert seat_names_with(aliases=True) == [alias(1, 1), "Zorro"]
    assert seat_names_with(aliases=False) == ["Al Ng", "Zorro"]


def test_details_can_be_corrected_but_no_id_can_be_shared(teacher):
    import_roster(teacher, sample("moodle_grades.csv"))
    student = sit(teacher, "Zoë Ashgrove")
    stale = line_page(teacher, "Zoë").form("Save details", section="Period 9")
    assert "Bram O'Quill already has" in teacher.press("Save details", school_id="12E4").alert
    teacher.press("Save details", name="Zoë Ash", school_id="00999")
    assert "ID, also exported as ID number" in teacher.send(stale).text
    assert listed(teacher)[-1] == ["Zoë Ash", "00999", "Period 9", "#1"]
    assert "Hello, Zoë Ash" in student.open("/").text


def test_a_long_name_is_whole_on_the_roster_and_short_on_the_seat(teacher):
    name = "María de los Ángeles Fernández de Córdoba y Quintanilla"
    import_roster(teacher, f"Name\n{name}")
    assert "Hello, María de los Ángeles Fernández de Córdo…" in sit(teacher, name).text
    assert not teacher.at("/seats/1").press("Rename").alert


@pytest.mark.parametrize("page", ["/roster/1", "/seats/1"])
def test_erasing_leaves_only_anonymous_games(teacher, dice, tmp_path, database, page):
    import_roster(teacher, sample("canvas.csv"))
    dice("34")
    student, card = sit(teacher, "Zoë Ashgrove").play_craps(), cards(teacher)["Zoë Ashgrove"]
    assert "Tick the box" in teacher.at(page).press("Erase details").alert
    erase = teacher.form("Erase details", confirm="y")
    for _ in range(2):
        assert "details are erased" in teacher.send(erase).text
    assert [(row["player"], row["result"]) for row in teacher.export("games")] == [
        ("Anonymous", "win")
    ]
    assert len(listed(teacher)) == 4
    assert "not on the roster" not in teacher.text
    assert "Welcome to Dice Hall" in student.open("/").text
    assert Visitor(teacher.app).open(f"/card/{card}").status == 404
    on_disk = b"".join(file.read_bytes() for file in (tmp_path / "data").glob("*"))
    assert [each for each in (b"shgrove", b"00123") if each in on_disk] == []
    assert (b"boquill" in on_disk) == database.is_sqlite
    assert audit(database).problems == []


def test_a_mistaken_import_can_be_taken_back(teacher):
    sit(import_roster(teacher, "Name,Section\nAl,A\nBo,A\nCy,B"), "Al")
    clear = teacher.at("/roster", section="A").follow("Take off").form("Take them off")
    import_roster(teacher, "Name,Section\nDi,A")
    assert "Took 1 student off" in teacher.send(clear).text
    assert [row[0] for row in listed(teacher)] == ["Al", "Cy", "Di"]


def test_a_line_is_reached_only_through_its_own_class(teacher):
    import_roster(teacher, "Al Ng")
    other = Teacher(teacher.app).sign_in().create_class()
    other.student()
    assert other.at("/roster/1").status == other.at("/roster/cards", student=1).status == 404
    token = {"csrf_token": other.at("/settings").form("End class")[2]["csrf_token"]}
    root = f"/teach/{other.code}/roster"
    other.send(("post", f"{root}/1", token | {"move": "erase", "confirm": "y"}))
    other.send(("post", f"{root}/match", token | {"pair": "1-1-0"}))
    assert listed(teacher) == [["Al Ng", "not yet"]]


def test_deleting_a_class_deletes_its_roster(teacher, database):
    sit(import_roster(teacher, "Al Ng\nBo Ng"), "Al Ng")
    teacher.at("/delete").press("Delete class", confirm="y")
    with database.reading() as connection:
        assert connection.execute(schema.roster_lines.select()).all() == []


@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        ("UPDATE roster_lines SET seat_id = 1 WHERE id = 1", "a seat that is not in the class"),
        ("UPDATE roster_lines SET school_id = '1'", "shares its ID"),
        ("UPDATE roster_lines SET card_code = 'x' WHERE id = 1", "card that could not be used"),
        ("""UPDATE roster_lines SET identifiers = '{"shoe": "9"}'""", "unknown identifier"),
        ("UPDATE roster_lines SET identifiers = '[]'", "cannot be read"),
        ("INSERT INTO score_overrides VALUES (1, 1, NULL, 1, 5)", "for nobody in the class"),
        ("""INSERT INTO lesson_points VALUES (1, '{"taking_part": -1}')""", "impossible number"),
        ("INSERT INTO class_teachers SELECT 1, id, true FROM teachers", "more than one teacher"),
    ],
)
def test_check_finds_damage(player, teacher, database, damage, problem):
    import_roster(teacher, "Name,ID\nAl,1\nBo,2").at().press("Start lesson", lesson="craps")
    assert audit(database).problems == []
    with database.writing() as connection:
        connection.exec_driver_sql("INSERT INTO teachers VALUES (1, 'A', 'a'), (2, 'B', 'b')")
        connection.exec_driver_sql(damage)
    assert problem in audit(database).problems[0]
