"""The oldest browsers in docs/browsers.md, imitated by spoiling what they do not know."""

import pytest
from playwright.sync_api import expect

from tests.test_style_sheets import UNKNOWN_TO_SAFARI_12, UNKNOWN_TO_SAFARI_15


def spoil(tab, pattern, features):
    def answer(route):
        text = route.fetch().text()
        for feature in features:
            text = feature.sub(lambda found: found[0].replace(found[1], "unknown", 1), text)
        route.fulfill(body=text, content_type="text/css")

    tab.page.route(pattern, answer)


@pytest.mark.parametrize("broken", ["*", "morph", "network", "preferences", "moves", "rest"])
def test_the_plain_page_works_whichever_script_does_not_run(site, new_tab, teacher, dice, broken):
    tab = new_tab(site)
    tab.page.route(
        f"**/static/{broken}.js?*",
        lambda route: route.fulfill(body="a?.?b", content_type="text/javascript"),
    )
    tab.open(f"/join/{teacher.code}").press("Join", name="Sam").follow("Play Craps")
    dice("34")
    tab.page.get_by_label("Wager 50", exact=True).click()
    expect(tab.page.locator("#wager")).to_have_value("50")
    tab.page.wait_for_timeout(600)
    tab.press("Place wager").press("Roll").shows("$1050")
    teacher.at().press("Start lesson")
    tab.follow("Refresh").follow("Refresh").shows("step 1 of")
    assert tab.errors
    tab.errors.clear()


def test_refresh_goes_once_the_page_follows_by_itself(site, new_tab, teacher):
    tab = new_tab(site).signed_in_as(teacher.student()).open("/")
    expect(tab.page.get_by_text("Refresh")).to_be_hidden()


def test_the_projector_reloads_itself_when_its_scripts_do_not_parse(site, new_tab, teacher):
    tab = new_tab(site).signed_in_as(teacher)
    tab.page.route("**/static/morph.js?*", lambda route: route.abort())
    tab.open(f"/teach/{teacher.code}/projector")
    teacher.student("Latecomer")
    tab.shows("Latecomer").page.close()  # or its next load would add an error
    tab.errors.clear()


FIGURES = """<div class="figure"><figure class="chart scatter"><div class="plot"><svg>
<circle id="dot" class="size-2" cx="50%" cy="50%" r="4"/><path id="line" class="line"/></svg></div></figure></div>
<table class="squares"><tbody><tr><td id="shaded" class="shade-3">7</td></tr></tbody></table>
<div class="painter"><table><tr><td><input id="square" type="checkbox" checked></td></tr></table></div>"""  # noqa: E501
SEEN = """(html) => {
    document.querySelector("main").innerHTML = html;
    const style = (id, part) => getComputedStyle(document.getElementById(id), part);
    return {
        dot: document.getElementById("dot").getBoundingClientRect().width > 4,
        line: style("line").stroke !== "none",
        shading: style("shaded").backgroundColor !== "rgba(0, 0, 0, 0)",
        letter: style("square", "::after").content.includes("R"),
    };
}"""


@pytest.mark.parametrize(
    "unknown", [[], UNKNOWN_TO_SAFARI_15, UNKNOWN_TO_SAFARI_12], ids=["new", "15", "12"]
)
def test_a_lessons_figures_keep_their_dots_lines_and_shading(site, new_tab, teacher, unknown):
    tab = new_tab(site).signed_in_as(teacher.student())
    teacher.at().press("Start lesson")
    spoil(tab, "**/static/*.css?*", unknown)
    seen = tab.open("/lesson").evaluate(SEEN, FIGURES)
    assert seen == {"dot": True, "line": True, "shading": True, "letter": True}
