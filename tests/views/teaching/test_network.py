"""The test client connects to nothing, and the interfaces are made up."""

from unittest.mock import Mock

import pytest

from tests.commands.test_figures import run
from tests.interfaces import DOCKER, OTHER_ROOM, VPN, WIFI, WIRED, connect, interface, listening
from tests.visitor import Teacher
from webapp.storage import server_notes
from webapp.storage.database import Unavailable
from webapp.views.teaching import links

NOT_YET, REACHED = "No other device has reached", "Another device has reached"
CHANGED = "The address has changed"


@pytest.fixture
def app(make_app, monkeypatch):
    connect(monkeypatch, DOCKER, VPN, WIRED, WIFI)
    return listening(make_app())


def host_in_link(teacher):
    link = teacher.at().page.select_one(".invitation a.long")["href"]
    return link.removeprefix("http://").removesuffix(f"/join/{teacher.code}")


def visit(app, host="192.168.1.23:8000", source="192.168.1.77"):
    where = {"base_url": f"http://{host}", "environ_base": {"REMOTE_ADDR": source}}
    assert app.test_client().get("/", **where).status_code == 200


def page_by(teacher, host):
    teacher.client.set_cookie("dicehall", teacher.cookie, domain=host.partition(":")[0])
    return teacher.client.get(f"/teach/{teacher.code}", base_url=f"http://{host}").text


def test_every_link_has_the_wifi_address_while_the_teacher_is_on_localhost(teacher):
    link = f"http://192.168.1.23:8000/join/{teacher.code}"
    assert host_in_link(teacher) == "192.168.1.23:8000"
    assert "localhost" not in teacher.text
    assert links.qr_code(link) in teacher.at("/projector").response.text
    teacher.student()
    teacher.at().press("Start lesson", lesson="craps")
    assert links.qr_code(link) in teacher.at("/projector").response.text
    with teacher.app.test_request_context():
        seat_link = links.public_link("recover.by_link", ticket="x")
    assert seat_link.startswith("http://192.168.1.23:8000/")


@pytest.mark.parametrize(
    ("came_by", "handed_out"),
    [
        ("127.0.0.1:9000", "192.168.1.23:8000"),
        ("0.0.0.0:8000", "192.168.1.23:8000"),
        ("10.8.0.2:8000", "192.168.1.23:8000"),
        ("10.1.0.5:8000", "10.1.0.5:8000"),
        ("dice.example:8000", "dice.example:8000"),
        ("203.0.113.9:9000", "203.0.113.9:9000"),
    ],
)
def test_a_good_address_that_the_teacher_came_by_is_kept(teacher, came_by, handed_out):
    assert f"http://{handed_out}/join/{teacher.code}" in page_by(teacher, came_by)


def test_the_public_url_wins_even_over_a_choice(teacher, make_app):
    teacher.at().press("Use 10.8.0.2 (VPN, tun0)")
    teacher.move_to(listening(make_app(DICEHALL_PUBLIC_URL="https://school.example/dice")))
    assert host_in_link(teacher) == "https://school.example/dice"
    assert not teacher.page.select("#network, #new-address")


def test_a_public_url_that_leads_straight_here_is_watched_too(teacher, make_app):
    teacher.move_to(listening(make_app(DICEHALL_PUBLIC_URL="http://Room4.example:8000")))
    assert NOT_YET in teacher.at().text
    assert "Use another address" not in teacher.text
    visit(teacher.app, "room4.example:8000")
    assert REACHED in teacher.at().text


@pytest.mark.parametrize(("host", "proxies"), [("127.0.0.1", "0"), ("0.0.0.0", "1")])
def test_no_address_is_offered_on_loopback_or_behind_a_proxy(teacher, make_app, host, proxies):
    teacher.move_to(listening(make_app(DICEHALL_PROXIES=proxies), host))
    assert host_in_link(teacher) == "localhost"
    assert ("listens only on 127.0.0.1" in teacher.text) == (proxies == "0")
    assert "make teach" in teacher.text
    assert not teacher.page.select("#network")


def test_with_no_network_the_pages_say_so_until_there_is_one(teacher, monkeypatch):
    connect(monkeypatch)
    assert "on no network" in teacher.at().text
    assert "on no network" in teacher.at("/projector").text
    connect(monkeypatch, WIFI)
    assert host_in_link(teacher) == "192.168.1.23:8000"
    assert "no network" not in teacher.text
    assert CHANGED not in teacher.text


def test_a_vpn_alone_is_used_with_a_warning(teacher, monkeypatch):
    connect(monkeypatch, DOCKER, VPN)
    assert host_in_link(teacher) == "10.8.0.2:8000"
    assert "It is a VPN address" in teacher.text


def test_a_choice_holds_in_every_worker_until_it_is_undone(teacher, make_app):
    teacher.at().press("Use 10.1.0.5 (wired, enp0s31f6)")
    assert "now use 10.1.0.5:8000" in teacher.text
    assert CHANGED not in teacher.text
    assert host_in_link(teacher.move_to(listening(make_app()))) == "10.1.0.5:8000"
    assert "http://10.1.0.5:8000/join" in page_by(teacher, "192.168.1.23:8000")
    assert host_in_link(teacher.at().press("Choose automatically")) == "192.168.1.23:8000"


def test_a_choice_follows_its_interface_and_gives_way_when_that_is_gone(teacher, monkeypatch):
    teacher.at().press("Use 10.1.0.5 (wired, enp0s31f6)")
    connect(monkeypatch, WIFI, interface("enp0s31f6", "10.2.0.9/16"))
    assert host_in_link(teacher) == "10.2.0.9:8000"
    connect(monkeypatch, WIFI)
    assert host_in_link(teacher) == "192.168.1.23:8000"


@pytest.mark.parametrize("address", ["10.1.0.5", "203.0.113.9", "127.0.0.1", "", "\0"])
def test_an_address_that_is_not_on_offer_is_refused(teacher, monkeypatch, address):
    form = teacher.at().form("Use 10.1.0.5 (wired, enp0s31f6)", address=address)
    connect(monkeypatch, WIFI, VPN)
    assert "not on offer" in teacher.send(form).alert
    assert host_in_link(teacher) == "192.168.1.23:8000"


def test_a_student_cannot_choose(teacher):
    student = teacher.student()
    token = student.page.select_one("[name=csrf_token]")["value"]
    student.send(teacher.at().form("Use 10.8.0.2 (VPN, tun0)", csrf_token=token))
    assert "Sign in" in student.buttons
    assert host_in_link(teacher) == "192.168.1.23:8000"


def test_a_colleague_hears_of_the_network_but_cannot_choose(teacher, monkeypatch):
    key = run(["teachers", "add", "Ada"]).stdout
    ada = Teacher(teacher.app).sign_in(key).create_class()
    assert NOT_YET in ada.text
    assert "another address" not in ada.text
    connect(monkeypatch, VPN, OTHER_ROOM)
    assert ada.at().press("Got it", move="choose", address="10.8.0.2").status == 403
    assert CHANGED not in ada.at().press("Got it").text
    assert host_in_link(ada) == "192.168.7.80:8000"


def test_each_class_hears_of_a_new_address_until_its_teacher_has_seen_it(teacher, monkeypatch):
    other = Teacher(teacher.app).sign_in().create_class("Period 2")
    connect(monkeypatch, OTHER_ROOM)
    assert f"{CHANGED} from 192.168.1.23:8000 to 192.168.7.80:8000" in teacher.at().text
    assert "no longer work" in teacher.at().text
    assert CHANGED not in teacher.press("Got it").text
    assert CHANGED in other.at().text
    assert CHANGED not in other.create_class("Period 3").text


def test_an_old_page_cannot_dismiss_a_newer_change(teacher, monkeypatch):
    connect(monkeypatch, OTHER_ROOM)
    old = teacher.at().form("Got it")
    connect(monkeypatch, WIRED)
    assert f"{CHANGED} from 192.168.1.23:8000 to 10.1.0.5:8000" in teacher.send(old).text


def test_another_port_is_a_change_that_costs_nobody_their_seat(teacher, make_app, monkeypatch):
    teacher.student()
    teacher.move_to(listening(make_app(), port=8001, run="second"))
    assert "to 192.168.1.23:8001. Links and printed" in teacher.at().text
    assert "get their seats back" not in teacher.text
    connect(monkeypatch, OTHER_ROOM)
    assert "get their seats back" in teacher.at().text


def test_an_old_address_that_still_answers_is_not_called_dead(teacher):
    Teacher(teacher.app).sign_in().create_class().press("Use 10.1.0.5 (wired, enp0s31f6)")
    assert "The old one still works" in teacher.at().text


def test_a_deleted_class_leaves_no_note_behind(teacher, database):
    name = server_notes.link_of(teacher.code)
    kept = Teacher(teacher.app).sign_in().create_class()
    teacher.at("/delete").press("Delete class", confirm="y").create_class()
    with database.reading() as connection:
        assert not server_notes.read(connection, name)
        assert server_notes.read(connection, server_notes.link_of(kept.code)) == "192.168.1.23:8000"


def test_only_another_device_at_this_address_in_this_run_counts(teacher, make_app):
    for source in ("127.0.0.1", "192.168.1.23", "172.17.0.2", ""):
        visit(teacher.app, source=source)
    visit(teacher.app, "10.1.0.5:8000", "10.1.0.9")
    assert NOT_YET in teacher.at().text
    assert "firewall" in teacher.text
    visit(listening(make_app()))  # another worker
    assert REACHED in teacher.at().text
    assert NOT_YET in teacher.press("Use 10.8.0.2 (VPN, tun0)").text
    teacher.press("Choose automatically")
    assert NOT_YET in teacher.move_to(listening(make_app(), run="second")).at().text


def test_only_the_first_visit_writes(teacher, make_app, monkeypatch):
    workers = [teacher.app, listening(make_app())]
    monkeypatch.setattr(server_notes, "write", write := Mock(wraps=server_notes.write))
    for worker in workers * 2:
        visit(worker)
        visit(worker, "made-up.example")
        teacher.at()
    assert write.call_count == 1


def test_a_visit_that_cannot_be_noted_is_still_served(teacher, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(server_notes, "write", Mock(side_effect=Unavailable))
        visit(teacher.app)
    visit(teacher.app)
    assert REACHED in teacher.at().text
