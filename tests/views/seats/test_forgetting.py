"""No seat is forgotten unless the page named it and said how to get back to it."""

from urllib.parse import urlsplit

import pytest

from tests.rosters.steps import cards, import_roster, sit
from tests.visitor import Teacher, Visitor, words


def link_to(teacher, number=1):
    return urlsplit(teacher.at(f"/seats/{number}").page.select_one("a.long")["href"]).path


def held(visitor):
    """The names on all of a browser's seats: the one for playing alone, then by class."""
    return [words(each) for each in visitor.tab().open("/new-player").page.select(".card b")]


def play_alone(visitor, name):
    return visitor.open("/seat").press("Play alone").press("Start", name=name)


@pytest.fixture(params=["card", "link", "code"])
def go_for_al(request, teacher):
    """Bring a browser to the form that takes Al's seat, and return what it would send."""
    al = sit(import_roster(teacher, "Al Ng\nBo Vale\nCy Wu"), "Al Ng")

    def go(visitor, **typed):
        if request.param == "code":
            return visitor.open("/recover").form("Recover", code=al.recovery_code(), **typed)
        is_card = request.param == "card"
        address = f"/card/{cards(teacher)['Al Ng']}" if is_card else link_to(teacher)
        return visitor.open(address).form("Take my seat", **typed)

    return go


def test_taking_a_class_seat_keeps_the_others(app, player, go_for_al):
    other_class = Teacher(app).sign_in().create_class("Period 2")
    player.open(f"/join/{other_class.code}").press("Yes").press("Join", name="Z")
    assert "Hello, Al Ng" in player.send(go_for_al(player)).text
    assert held(player) == ["Zoë", "Al Ng", "Z"]


def test_only_the_ticked_seat_is_forgotten(app, player, go_for_al):
    other_class = Teacher(app).sign_in().create_class("Period 2")
    player.open(f"/join/{other_class.code}").press("Yes").press("Join", name="Z")
    go_for_al(player)
    boxes = {words(each).partition(" Seat")[0]: each.input for each in player.page.select(".tick")}
    assert "The only way back to it is its recovery code" in player.text
    player.send(go_for_al(player, forget=boxes["Forget Z"]["value"]))
    assert held(player) == ["Zoë", "Al Ng"]
    assert not player.alert  # such as that the teacher took the seat away


def test_a_program_can_still_ask_to_forget_every_other_seat(player, go_for_al):
    player.send(go_for_al(player, forget="y"))
    assert held(player) == ["Al Ng"]


def test_a_seat_in_the_same_class_is_named_before_it_goes(teacher, go_for_al):
    shared = play_alone(sit(teacher, "Bo Vale"), "Di")
    form = go_for_al(shared)
    if "Recover" in shared.buttons:  # only the code says which class it is for
        form = shared.send(form).form("Take my seat")
    assert "this browser will forget Bo Vale" in shared.text
    assert "Seat #2 in Period 1" in shared.text and "use its seat card" in shared.text
    assert held(shared) == ["Di", "Bo Vale"]
    assert "Hello, Al Ng" in shared.send(form).send(form).text
    assert held(shared) == ["Di", "Al Ng"]


def test_a_page_left_open_does_not_push_out_whoever_came_since(teacher, go_for_al):
    shared = sit(teacher, "Bo Vale")
    form = go_for_al(shared)
    if "Recover" in shared.buttons:
        form = shared.send(form).form("Take my seat")
    sit(teacher, "Cy Wu", shared.tab())
    assert "nothing changed" in shared.send(form).alert
    assert "will forget Cy Wu" in shared.text and held(shared) == ["Cy Wu"]
    assert "Hello, Al Ng" in shared.press("Take my seat").text


def test_a_card_that_must_ask_again_makes_no_seat(app, teacher):
    shared = Visitor(app).open(f"/card/{cards(import_roster(teacher, 'Al Ng'))['Al Ng']}")
    shared.tab().open(f"/join/{teacher.code}").press("Join", name="Bo")
    assert "will forget Bo" in shared.press("Take my seat").text
    assert [row["player"] for row in teacher.export("students")] == ["Bo"]


def test_recovering_a_seat_for_playing_alone_asks_about_the_one_that_is_there(app, player, dice):
    dice("34")
    code = Visitor(app).open("/").press("Start", name="Zoë").play_craps().recovery_code()
    player.open("/recover").press("Recover", code=code)
    assert "Are you Zoë? Playing alone, with $1100. Last played" in player.text.replace("$1,", "$1")
    assert "Zoë Playing alone, with $1000. Started" in player.text.replace("$1,", "$1")
    form = player.form("Take my seat")
    assert code.replace("-", "") not in player.open("/recover").response.text  # as after Back
    assert player.open("/craps").balance == 1000
    assert player.send(form).open("/craps").balance == 1100


def test_a_mistyped_code_keeps_the_ticks_and_forgets_nothing(player):
    player.like_a_browser().open("/recover").press("Recover", code="CCCC", forget="1")
    assert player.page.select_one(".tick input").has_attr("checked")
    assert held(player) == ["Zoë"]


@pytest.mark.parametrize("name", ["Bo", "Al"])
def test_no_forgets_the_class_seat_and_not_the_visitors_own(teacher, name):
    shared = play_alone(teacher.student("Al"), name).open(f"/join/{teacher.code}")
    assert "Seat #1 in Period 1" in shared.text and "Playing alone" not in shared.text
    no = shared.form("No")
    assert f"Are you still {name}?" in shared.send(no).text
    assert "Playing alone" in shared.text and not shared.alert
    assert "Seat #2" in shared.send(no).press("Yes").press("Join").text
    assert held(shared) == [name, name]


def test_no_leaves_another_persons_seat_for_its_own_question(teacher):
    shared = play_alone(teacher.student("Al"), "Bo")
    shared.open(f"/join/{teacher.create_class('Period 2').code}")
    assert "Are you still Bo?" in shared.text and "Al" not in shared.text
    assert "Are you still Al?" in shared.press("No").text
    assert "Hello, Cy" in shared.press("No").press("Join", name="Cy").text
    assert held(shared) == ["Cy"]


def test_a_teacher_who_answers_no_is_asked_about_that_seat_alone(teacher):
    play_alone(teacher.open(f"/join/{teacher.code}").press("Join", name="Al"), "Ms B")
    assert "Ms B" not in teacher.open(f"/join/{teacher.code}").press("No").text
    teacher.follow("Show the recovery code").follow("Back").press("New player, but stay signed in")
    assert held(teacher) == ["Ms B"]


def test_new_player_offers_the_way_back_to_each_seat(app, teacher):
    shared = play_alone(teacher.student("Al"), "Bo").press("Quit").follow("New player")
    codes = {}
    for name in ("Al", "Bo"):
        codes[name] = shared.follow(f"Show the recovery code of {name}").page.code.text
        assert "will forget these 2 seats" in shared.follow("Back").text
    assert "What is your name?" in shared.press("New player").text
    for name, code in codes.items():
        assert f"Hello, {name}" in shared.open("/recover").press("Recover", code=code).text


def test_new_player_asks_about_a_seat_that_came_after_its_page(player, teacher):
    old_tab = player.tab().open("/new-player")
    player.open(f"/join/{teacher.code}").press("Yes").press("Join", name="Al")
    assert "will forget Al" in old_tab.press("New player").text
    assert held(player) == ["Al"]


def test_only_a_seat_that_the_browser_has_shows_its_code(player, teacher):
    teacher.student("Al")
    assert "Hello, Zoë" in player.open("/seat/code", seat=2).text
    assert "example.org" not in player.open("/seat/code", then="//example.org").response.text


def test_students_of_one_name_are_told_apart_as_on_their_cards(app, teacher):
    import_roster(teacher, "Name,ID,Section\nSam,1002,P2\nSam,1003,P3")
    first, second = teacher.at("/roster/cards").values("data-card")
    shared = Visitor(app).open(f"/card/{first}").press("Take my seat").open(f"/card/{second}")
    assert "your seat in Period 1 (ID ends 003, P3)" in shared.text
    assert "Seat #1 in Period 1 (ID ends 002, P2)" in shared.text
    assert "(ID ends 002, P2)" in shared.open(f"/join/{teacher.code}").text
    assert "(ID ends 002, P2)" in Visitor(app).open(link_to(teacher)).text

    teacher.set(aliases="y")
    assert "ID ends" not in shared.open(f"/join/{teacher.code}").text
