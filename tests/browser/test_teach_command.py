from tests.interfaces import DOCKER, OTHER_ROOM, VPN, WIFI, connect, listening
from tests.views.teaching.test_network import visit
from tests.views.teaching.test_sign_in_link import new_link
from webapp.views.teaching.sign_in_link import WITHOUT_A_PRESS


def test_the_opened_link_needs_no_press_and_a_preview_that_runs_scripts_leaves_it(
    app, site, new_tab
):
    link = new_link(app)
    preview = new_tab(site).open(link).is_accessible()
    teacher = new_tab(site)
    teacher.page.goto(site + link + WITHOUT_A_PRESS, wait_until="commit")
    teacher.shows("Your classes")
    assert (teacher.page.url, teacher.posts, preview.posts) == (f"{site}/teach", 1, 0)
    preview.press("Sign in").shows("no longer works").is_accessible()


def test_without_the_script_it_takes_one_press(app, site, new_tab):
    teacher = new_tab(site, java_script_enabled=False).open(new_link(app) + WITHOUT_A_PRESS)
    teacher.press("Sign in").shows("Your classes")


def test_the_open_class_page_keeps_up_with_the_network(app, site, new_tab, monkeypatch):
    connect(monkeypatch, DOCKER, VPN, WIFI)
    listening(app)
    teacher = new_tab(site)
    teacher.page.clock.install()
    teacher.create_class()
    teacher.shows("No other device has reached")
    for summary in teacher.page.locator("#network summary").all():
        summary.click()
    visit(app)
    teacher.page.clock.fast_forward(5_000)
    teacher.shows("Another device has reached")
    connect(monkeypatch, DOCKER, VPN, OTHER_ROOM)
    teacher.page.clock.fast_forward(5_000)
    teacher.shows("The address has changed").shows("http://192.168.7.80:8000/join").is_accessible()
    teacher.press("Use 10.8.0.2 (VPN, tun0)").shows("http://10.8.0.2:8000/join")
    assert teacher.press("Got it").page.locator("#new-address").count() == 0
