"""A person at a real browser."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from bench.servers import TEACHER_KEY

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 720}
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}

expect.set_options(timeout=20_000)


class Tab:
    """Unless it is `paced` like a person, it waits for neither a reveal nor a button's rest."""

    def __init__(self, browser, url, viewport=PHONE, paced=False, **options):
        self.url, self.errors = url, []
        self.hurries = not paced and options.get("java_script_enabled", True)
        options.setdefault("reduced_motion", "no-preference" if paced else "reduce")
        self.page = browser.new_context(viewport=viewport, **options).new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("console", self._note)

    def _note(self, message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.errors.append(message.text)

    def open(self, path):
        self.page.goto(self.url + path)
        return self._hurry()

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=True)

    def do(self, action):
        """Do something that sends a request, and wait until its page is showing."""
        with self.page.expect_response(
            lambda answer: (
                answer.status not in (204, 303, 308)
                and answer.request.resource_type in ("document", "fetch")
            )
        ) as answer:
            action()
        answer.value.finished()
        self.page.locator("main:not([aria-busy])").wait_for()
        self.page.wait_for_load_state()
        return self._hurry()

    def _hurry(self):
        if self.hurries:
            self.page.evaluate("typeof Rest === 'object' && Rest.end()")
        return self

    def press(self, label, **typed):
        for name, text in typed.items():
            self.page.fill(f"input[name={name}]", text)
        return self.do(self.button(label).click)

    def follow(self, label):
        return self.do(self.page.get_by_role("link", name=label).first.click)

    def bet(self, name):
        return self.do(self.page.locator(f'button[name=bet][value="{name}"]').click)

    def shows(self, text):
        expect(self.page.locator("main")).to_contain_text(text)
        return self

    def values(self, attribute):
        return [each.get_attribute(attribute) for each in self.page.locator(f"[{attribute}]").all()]

    def sit_down(self, name="Zoë"):
        return self.open("/").press("Start", name=name).shows("Hello")

    def create_class(self):
        self.open("/teach").press("Sign in", key=TEACHER_KEY).press(
            "Create class", title="Period 1"
        )
        self.shows("Class code")
        return self.values("data-class-code")[0]

    def is_accessible(self):
        """No WCAG 2.2 AA violation that axe can find, and no sideways scrolling."""
        found = Axe().run(self.page, options=WCAG)
        assert not found.violations_count, f"{self.page.url}\n{found.generate_report()}"
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), (
            self.page.url
        )
        return self
