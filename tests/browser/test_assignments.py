import re

from bench.servers import TEACHER_KEY
from tests.tab import NARROW


def test_the_hand_outs_are_accessible_and_print_on_few_pages(new_tab, site):
    tab = new_tab(site, viewport=NARROW).open("/teach").press("Sign in", key=TEACHER_KEY)
    tab.open("/assignments").is_accessible().follow("Model answer for craps").is_accessible()
    for name, pages in {"craps": 2, "vingt-et-un": 2, "strategy": 1}.items():
        tab.open(f"/assignments/{name}").is_accessible()
        assert len(re.findall(rb"/Type /Page\b", tab.page.pdf(format="Letter"))) == pages, name


def test_the_downloads_are_saved_under_their_own_names_without_a_script(new_tab, site):
    tab = new_tab(site, java_script_enabled=False).open("/assignments")
    for link, name in {"Download check.pyz": "check.pyz", "file for vingt": "vingtEtUn.py"}.items():
        with tab.page.expect_download() as download:
            tab.page.get_by_role("link", name=link).click()
        assert download.value.suggested_filename == name
