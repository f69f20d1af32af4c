import pytest

from tests.commands.test_figures import run
from tests.tab import DESKTOP, NARROW


@pytest.mark.parametrize("viewport", [NARROW, DESKTOP], ids=["phone", "desktop"])
def test_a_class_is_shared_and_then_left(site, new_tab, viewport):
    ada, ben = (
        new_tab(site, viewport=viewport)
        .open("/teach")
        .press("Sign in", key=run(["teachers", "add", name]).stdout.strip())
        for name in ("Ada", "W" * 40)
    )
    ada.press("Create class", title="Period 1").follow("Settings").follow("Sharing").is_accessible()
    ada.page.get_by_label("Share it with").select_option("W" * 40)
    ada.press("Share").shows("is shared with").is_accessible().follow("Period 1").is_accessible()
    ben.open("/teach").is_accessible().follow("Period 1").follow("Settings").follow(
        "Sharing"
    ).is_accessible()
    ben.press("Leave this class").shows("You have left Period 1.")
