from bench.servers import TEACHER_KEY
from tests.visitor import Teacher
from webapp.storage import teacher_accounts


def test_a_recovery_code_shows_only_when_it_is_asked_for(teacher):
    student = teacher.student()
    seen = [student.response.text]
    for start in ("/", "/goodbye"):
        seen += [student.open(start).response.text, student.follow("New player").response.text]
        assert "This browser will forget Sam" in student.text
    seen.append(student.open("/seat").response.text)
    code = student.follow("Show my recovery code").page.code.text
    assert len(code) == 19
    assert not [page for page in seen if code in page or code.replace("-", "") in page]


def test_new_player_pressed_twice_leads_to_the_name_form(player):
    press = player.follow("New player").form("New player")
    assert "What is your name?" in player.send(press).send(press).text
    assert player.alert == ""
    assert "Hello, Al" in player.press("Start", name="Al").like_a_browser().send(press).text


def test_a_teacher_is_asked_before_being_signed_out(teacher):
    teacher.open("/").press("Start", name="Ms B").open(f"/join/{teacher.code}").press("No")
    assert "signed in as a teacher" in teacher.text
    assert "Join Period 1" in teacher.press("New player, but stay signed in").text
    assert "Class code" in teacher.at().text

    signed_in = teacher.open("/").press("Start", name="Ms B").cookie
    assert "signed out" in teacher.follow("New player").press("New player, and sign out").text
    teacher.cookie = signed_in
    assert "Class code" in teacher.at().press("Sign in", key=TEACHER_KEY).text


def test_a_teacher_with_their_own_key_stays_signed_in(app, database):
    with database.writing() as connection:
        teacher_accounts.add(connection, "Ada", "her own key")
    ada = Teacher(app).sign_in("her own key").create_class()
    pause = ada.form("Pause play")
    ada.open("/").press("Start", name="Ada").follow("New player")
    assert "What is your name?" in ada.press("New player, but stay signed in").text
    assert "Play is paused" in ada.send(pause).text  # from a page that was left open


def test_an_old_tabs_new_player_does_not_forget_the_next_person(player, teacher):
    sams_tab = player.tab().open("/seat")
    ann = teacher.student("Ann").recovery_code()
    player.open("/recover").press("Recover", code=ann, forget="1")
    assert "Hello, Ann" in sams_tab.press("New player").text
    assert "somebody else" in sams_tab.alert
