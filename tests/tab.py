"""A person at a real browser."""

from functools import cached_property

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, expect

from bench.servers import TEACHER_KEY, wait_until

PHONE = {"width": 360, "height": 640}
NARROW = {"width": 320, "height": 568}
DESKTOP = {"width": 1280, "height": 720}
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
FIND_VIOLATIONS = """async (runOnly) => {
    const preload = { assets: ["media"] }; // only an experimental rule reads the style sheets
    const { violations } = await axe.run({ runOnly, preload, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}"""
READ_VALUES = """(name) =>
    [...document.querySelectorAll(`[${name}]`)].map((each) => each.getAttribute(name))"""
# A second poll while the next page is loading would start that load again.
POLL_UNLESS_LEAVING = """() => {
    navigation.onnavigate = (event) => (window.isLeaving ||= !event.destination.sameDocument);
    if (!window.isLeaving) dispatchEvent(new Event("online"));
}"""
CHROMIUM_FLAGS = [
    "--disable-quic",
    "--disable-gpu",
    # With these off, a tab keeps one frame and one process from page to page, which is cheaper.
    # The list replaces Playwright's own, so it repeats those of its entries that matter here.
    "--disable-features=RenderDocument,ProactivelySwapBrowsingInstance,"
    "SpareRendererForSitePerProcess,AvoidUnnecessaryBeforeUnloadCheckSync,HttpsUpgrades,"
    "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,ThirdPartyStoragePartitioning,"
    "AvoidCorsURLLoaderRestartOnRedirect,MediaRouter,PreconnectToSearch,AimEnabled",
]
# What Playwright says when the page's own script has loaded another page meanwhile.
OVERTAKEN = ("interrupted by another navigation", "net::ERR_ABORTED", "context was destroyed")

expect.set_options(timeout=20_000)


def despite_following(action):
    """Return the result of `action`, repeating it if the page's own navigation cut it short.

    In a class, follow.js may load the teacher's step at any moment, which no test can foresee.
    """
    for _ in range(3):
        try:
            return action()
        except Error as error:
            if not any(words in error.message for words in OVERTAKEN):
                raise
    return action()


def answers_a_press(response):
    """Tell whether this is the page that a press or a link led to, and not a poll's."""
    request = response.request
    return (
        response.status not in (204, 303, 308)
        and not request.frame.parent_frame
        and (request.resource_type == "document" or request.headers.get("dicehall-swap") == "press")
    )


class Tab:
    """To save time, it waits for neither a reveal nor a button's rest."""

    def __init__(self, browser, url, viewport=PHONE, **options):
        self.url, self.errors, self.posts = url, [], 0
        self.hurries = options.get("java_script_enabled", True)
        options = {"reduced_motion": "reduce", "locale": "en-US"} | options
        self.page = browser.new_context(viewport=viewport, **options).new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("console", self._note)
        self.page.on("request", self._count)
        self._over = []  # requests that have finished or failed
        for event in ("requestfinished", "requestfailed"):
            self.page.on(event, lambda request: self._over.append(request))

    def _note(self, message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.errors.append(message.text)

    def _count(self, request):
        self.posts += request.method == "POST"

    def signed_in_as(self, visitor):
        """Take a `Visitor`'s cookie, which is much quicker than filling in the same forms."""
        cookie = {"name": "dicehall", "value": visitor.cookie, "url": self.url, "httpOnly": True}
        self.page.context.add_cookies([cookie])
        return self

    def evaluate(self, script, argument=None):
        return despite_following(lambda: self.page.evaluate(script, argument))

    def follows_to(self, step):
        """Wait until follow.js has brought the page to this step. It is made to poll at once."""

        def has_arrived():
            if self.values("data-step") == [str(step)]:
                return True
            self.evaluate(POLL_UNLESS_LEAVING)
            self.page.wait_for_timeout(100)
            return False

        wait_until(has_arrived, 20)
        self.page.wait_for_load_state()
        return self._hurry()

    def stop_the_clock(self):
        """From here on time passes only when the test says, and every rest has to be sat out."""
        self.hurries = False
        self.page.clock.install()
        self.page.clock.pause_at("2099-01-01")
        return self

    def middle_of(self, label):
        self.button(label).scroll_into_view_if_needed()
        box = self.button(label).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def open(self, path):
        despite_following(lambda: self.page.goto(self.url + path))
        return self._hurry()

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=True)

    def do(self, action):
        """Do something that sends a request, and wait until its page is showing."""
        with self.page.expect_response(answers_a_press) as answer:
            action()
        # Playwright's own `finished` has no time limit, and never ends if the request fails.
        self._wait_for_the_end_of(answer.value.request)
        self.page.locator("main:not([aria-busy])").wait_for()
        self.page.wait_for_load_state()
        return self._hurry()

    def _wait_for_the_end_of(self, request):
        for _ in range(4_000):
            if request in self._over:
                return
            self.page.wait_for_timeout(5)
        raise TimeoutError(request.url)

    def _hurry(self):
        if self.hurries:
            self.evaluate("typeof Rest === 'object' && Rest.end()")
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
        return self.evaluate(READ_VALUES, attribute)

    def sit_down(self, name="Zoë"):
        return self.open("/").press("Start", name=name).shows("Hello")

    def create_class(self):
        self.open("/teach").press("Sign in", key=TEACHER_KEY).press(
            "Create class", title="Period 1"
        )
        self.shows("Class code")
        return self.values("data-class-code")[0]

    @cached_property
    def _devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def is_accessible(self):
        """No WCAG 2.2 AA violation that axe can find in either theme, and no sideways scrolling."""
        if not self.page.evaluate("'axe' in window"):
            # Sent this way, and not by `evaluate`, it is compiled once for all of a tab's pages.
            self._devtools.send("Runtime.evaluate", {"expression": f"{Axe().axe_script};0"})
        assert self.page.evaluate(FIND_VIOLATIONS, WCAG) == [], self.page.url
        # The themes differ only in colour, so the other one needs only the rules about colour.
        is_dark = self.page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
        self.page.emulate_media(color_scheme="light" if is_dark else "dark")
        assert self.page.evaluate(FIND_VIOLATIONS, COLOUR_RULES) == [], self.page.url
        self.page.emulate_media(color_scheme="dark" if is_dark else "light")
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), (
            self.page.url
        )
        return self
