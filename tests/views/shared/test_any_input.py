"""Whatever is sent, in any order, the money follows a simple model and nothing gives a 500."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.commands.test_figures import run
from tests.rosters.steps import import_roster, preview, sit
from tests.visitor import Visitor, example_path, words
from webapp.play.audit import audit

AWKWARD = st.sampled_from(
    ["", "\0", "-1", "0", "9" * 30, "1e9", "²", "{0}", "%s", "' OR 1=1", "../x", "\r\n"]
)
# The default alphabet is the same, but takes Hypothesis seconds to work out.
CHARACTERS = st.characters(exclude_categories=["Cs"])
ANYTHING = AWKWARD | st.text(CHARACTERS, max_size=50) | st.integers().map(str)


def test_play_follows_a_simple_model(make_app, monkeypatch):
    chance, thrown, apps = random.Random(5), [], [make_app()]

    def throw(count):
        thrown.append((chance.randint(1, 6), chance.randint(1, 6)))
        return thrown[-1]

    monkeypatch.setattr("webapp.play.dice.throw", throw)

    class Hall(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            first = Visitor(apps[-1]).open("/").press("Start", name="Al").open("/craps")
            self.tabs, self.drawn_at = [first, first.tab().open("/craps")], [0, 0]
            self.moves, self.sent, self.made = 0, [], []
            self.balance, self.wager, self.point = 1000, 0, None

        @rule(
            tab=st.integers(0, 1),
            which=st.integers(0, 2),
            wager=st.sampled_from([0, 1, 500, 1000, 5000]),
        )
        def press(self, tab, which, wager):
            buttons = self.tabs[tab].buttons[:-1]
            label = buttons[which % len(buttons)]
            form = self.tabs[tab].form(label, wager=str(wager))
            self.sent.append((form, label, wager, self.drawn_at[tab]))
            self.submit(tab, *self.sent[-1])

        @precondition(lambda self: self.sent)
        @rule(tab=st.integers(0, 1), which=st.integers(0, 99))
        def send_an_old_form(self, tab, which):
            self.submit(tab, *self.sent[which % len(self.sent)])

        @rule()
        def restart(self):
            if len(apps) < 8:  # each one takes a while
                apps.append(make_app())
                self.tabs[1].client = self.tabs[0].move_to(apps[-1]).client

        def submit(self, tab, form, label, wager, drawn_at):
            thrown.clear()
            self.tabs[tab].send(form)
            counts = drawn_at == self.moves and (
                label != "Place wager" or 0 < wager <= self.balance
            )
            chosen = (label, wager if label == "Place wager" else None)
            is_repeat = self.made[drawn_at : drawn_at + 1] == [chosen]
            assert bool(self.tabs[tab].alert) != (counts or is_repeat)
            self.made += [chosen] * counts
            assert bool(thrown) == (counts and label.startswith("Roll"))
            self.moves += counts
            self.drawn_at[tab] = self.moves
            if counts and label == "Place wager":
                self.wager = wager
            if counts and label == "Change wager":
                self.wager = 0
            if counts and label == "Start over":
                self.balance = 1000
            for total in map(sum, thrown):
                wins, loses = ((self.point,), (7,)) if self.point else ((7, 11), (2, 3, 12))
                self.point = self.point or total
                if total in wins + loses:
                    self.balance += self.wager if total in wins else -self.wager
                    self.wager, self.point = 0, None

        @invariant()
        def the_page_agrees(self):
            page = self.tabs[0].tab().open("/craps")
            assert (page.balance, "Roll" in page.buttons) == (self.balance, self.wager > 0)

    run_state_machine_as_test(Hall, settings=settings(max_examples=15, stateful_step_count=30))
    assert audit(apps[-1].extensions["dicehall"].database).problems == []


PAGES = [
    "/",
    "/join",
    "/join/{}",
    "/recover",
    "/seat",
    "/craps",
    "/vingt-et-un",
    "/table",
    "/odds/craps",
    "/odds/vingt-et-un",
    "/odds/table",
    "/practice",
    "/lab",
]
PAGES += ["/teach", "/teach/{}", "/teach/{}/settings", "/teach/{}/new-round", "/teach/{}/seats/1"]
EXAMPLES = settings(max_examples=30)


@pytest.mark.parametrize("path", PAGES)
def test_no_form_gives_a_500(teacher, path):
    if not path.startswith("/join") and path != "/":
        teacher.open("/join").press("Join", code=teacher.code, name="Al")
    EXAMPLES(given(st.data())(lambda data: send_a_spoilt_form(teacher, path, data)))()


def send_a_spoilt_form(teacher, path, data):
    page = teacher.open(path.format(teacher.code)).page
    if "Sign in" in teacher.buttons:  # an earlier example has signed them out
        page = teacher.sign_in().open(path.format(teacher.code)).page
    buttons = [each.get("value") or words(each) for each in page("button") if words(each)]
    method, action, sent = teacher.form(buttons[data.draw(st.integers(0, 999)) % len(buttons)])
    names = sorted(set(sent) - {"csrf_token", "version"}) or ["move"]
    for index, value in data.draw(
        st.dictionaries(st.integers(0, 99), st.none() | ANYTHING, min_size=1, max_size=2)
    ).items():
        sent.setlist(names[index % len(names)], [] if value is None else [value])
    assert teacher.send((method, action, sent)).status < 500


def test_no_query_gives_a_500(teacher):
    teacher.open("/join").press("Join", code=teacher.code, name="Al")
    EXAMPLES(given(ANYTHING)(lambda value: open_spoilt_addresses(teacher, value)))()


def open_spoilt_addresses(teacher, value):
    names = ["page", "game", "turn", "wager", "stake", "chip", "at", "search", "only", "simulate"]
    names += ["about", "offer", "explain", "then", "next", "still"]
    for path in [
        "/history",
        "/craps",
        "/table",
        "/lab",
        "/new-player",
        "/cookies",
        "/teach",
        f"/teach/{teacher.code}",
        f"/teach/{teacher.code}/projector",
    ]:
        assert teacher.open(path, **dict.fromkeys(names, value)).status < 500


@pytest.fixture
def class_with_credit(teacher):
    run("teachers add Ada")
    sit(import_roster(teacher, "Name,ID,Section\nAl Ng,1,A\nBo Vale,2,B"), "Al Ng")
    teacher.student("Bo Vale")
    return teacher.at().press("Start lesson", lesson="craps").press("Next")


def test_no_query_of_any_teachers_page_gives_a_500(app, class_with_credit):
    teacher, names = class_with_credit, ("section", "by", "page", "search", "lesson", "run", "step")
    rules = [each for each in app.url_map.iter_rules() if each.endpoint.startswith("teach.")]
    for path in (example_path(each, teacher.code) for each in rules if "GET" in each.methods):
        for value in ("", "\0", "-1", "9" * 30, "²", "\r\n", "A"):
            query = dict.fromkeys(names, value)
            assert teacher.client.get(path, query_string=query, buffered=True).status_code < 500


def test_no_form_about_students_or_colleagues_gives_a_500(app, class_with_credit):
    teacher = class_with_credit
    rules = [each for each in app.url_map.iter_rules() if each.endpoint.startswith("teach.")]
    families = ("teach.roster", "teach.gradebook", "teach.colleagues", "teach.students")
    paths = [
        example_path(each, teacher.code)
        for each in rules
        if each.endpoint.startswith(families) and "GET" in each.methods and "." not in each.rule
    ]
    forms = [form for path in paths for form in forms_on(teacher.open(path))]
    forms += forms_on(preview(teacher, "Name,ID\nCy Oh,3"))
    assert len(forms) > 10
    for method, action, sent in forms:
        for name in sorted(set(sent) - {"csrf_token"}):
            for value in ("", "\0", "-1", "9" * 30, "²"):
                spoilt = sent.to_dict(flat=False) | {name: value}
                assert teacher.send((method, action, spoilt)).status < 500


def forms_on(visitor):
    return [visitor.form(words(each)) for each in visitor.page.select("form button")]
