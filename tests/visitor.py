"""A test client that uses pages as a person does, and checks every page that it sees."""

import csv
import io
from urllib.parse import urljoin

from werkzeug.datastructures import MultiDict
from werkzeug.routing import IntegerConverter

from bench.servers import TEACHER_KEY
from tests.markup import check_markup, parse


def words(tag):
    return " ".join(tag.get_text().split())


def example_path(rule, code):
    """An address for this route, in this class, with a likely value for each other argument."""
    values = {
        name: 1 if isinstance(each, IntegerConverter) else min(getattr(each, "items", "x"))
        for name, each in rule._converters.items()
    }
    return rule.build(values | {"code": code}, append_unknown=False)[1]


class Visitor:
    def __init__(self, app):
        self.client = app.test_client()
        self.app = app

    def like_a_browser(self):
        """Ask for HTML, as a browser does when it loads a page and a program does not."""
        self.client.environ_base["HTTP_ACCEPT"] = "text/html,*/*;q=0.8"
        return self

    def swap(self, label, **typed):
        """Press as the script does, and give the one response."""
        _, action, sent = self.form(label, **typed)
        response = self.client.post(action, data=sent, headers={"Dicehall-Swap": "press"})
        if response.data:
            self._see(response)
        return response

    def recovery_code(self):
        return self.tab().open("/seat/code").page.code.text

    def open(self, path, **query):
        return self._see(self.client.get(path, query_string=query or None, follow_redirects=True))

    def follow(self, label):
        (link, *_) = [each for each in self._tags("a") if words(each).startswith(label)]
        return self.open(urljoin(self.path, link["href"]))

    def form(self, label, **typed):
        """What pressing the button with this text, or this value, would send."""
        buttons = [
            each for each in self._tags("button") if label in (words(each), each.get("value"))
        ]
        assert buttons, f"no button {label!r} among {[words(each) for each in self.page('button')]}"
        button, sent = buttons[0], MultiDict()
        form = button.find_parent("form")
        for field in form.select("input[name]"):
            if field.get("type") not in ("checkbox", "radio") or field.has_attr("checked"):
                sent.add(field["name"], field.get("value", ""))
        for area in form.select("textarea[name]"):
            sent.add(area["name"], area.text.removeprefix("\n").replace("\n", "\r\n"))
        for option in form.select("option[selected]"):
            sent.add(option.find_parent("select")["name"], option["value"])
        if button.get("name"):
            sent.add(button["name"], button["value"])
        for name, value in typed.items():
            sent.setlist(name, value if isinstance(value, list) else [value])
        action = urljoin(self.path, form.get("action", self.response.request.full_path)).partition(
            "#"
        )[0]
        return form.get("method", "get"), action, sent

    def send(self, form):
        method, action, sent = form
        where = {"data" if method == "post" else "query_string": sent}
        return self._see(self.client.open(action, method=method, follow_redirects=True, **where))

    def press(self, label, **typed):
        return self.send(self.form(label, **typed))

    def tab(self):
        """Another tab of the same browser."""
        other = Visitor(self.app)
        other.client = self.client
        return other

    def move_to(self, app):
        """Carry on, with the same cookie, at another copy of the site."""
        cookie, self.client = self.cookie, app.test_client()
        self.app, self.cookie = app, cookie
        return self

    @property
    def cookie(self):
        return self.client.get_cookie("dicehall").value

    @cookie.setter
    def cookie(self, value):
        self.client.set_cookie("dicehall", value)

    def _see(self, response):
        self.response, self.status, self.path = (
            response,
            response.status_code,
            response.request.path,
        )
        assert self.status != 500
        self._html, self._page = response.text, None
        check_markup(self._html)
        return self

    @property
    def page(self):
        """The page as a tree. It is built when first wanted, since many pages are only passed."""
        if self._page is None:
            self._page = parse(self._html)
        return self._page

    def values(self, attribute):
        return [tag[attribute] for tag in self._tags() if attribute in tag.attrs]

    def _tags(self, name=None):
        """Find tags as BeautifulSoup's `find_all` does, in a fraction of its time."""
        return [tag for tag in self.page.descendants if tag.name and name in (None, tag.name)]

    @property
    def text(self):
        return words(self.page.main)

    @property
    def alert(self):
        return " ".join(words(tag) for tag in self._tags() if tag.get("role") == "alert")

    @property
    def buttons(self):
        return [words(each) for each in self._tags("button")]

    @property
    def balance(self):
        return int(*self.values("data-balance"))

    @property
    def throws(self):
        return self.values("data-throw")

    @property
    def result(self):
        return next(iter(self.values("data-result")), None)

    def play_craps(self, wager="100"):
        return self.open("/craps").press("Place wager", wager=wager).press("Roll to the end")


class Teacher(Visitor):
    def sign_in(self, key=TEACHER_KEY):
        return self.open("/teach").press("Sign in", key=key)

    def create_class(self, title="Period 1"):
        self.open("/teach").press("Create class", title=title)
        (self.code,) = self.values("data-class-code")
        return self

    def at(self, page="", **query):
        return self.open(f"/teach/{self.code}{page}", **query)

    def set(self, **settings):
        assert not self.at("/settings").press("Save settings", **settings).alert
        return self

    def student(self, name="Sam"):
        return Visitor(self.app).open(f"/join/{self.code}").press("Join", name=name)

    def export(self, part):
        data = self.client.get(f"/teach/{self.code}/{part}.csv", buffered=True).data
        return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
