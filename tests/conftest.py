import gc
import os
import shutil
import sys

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from bench.servers import ROOT, TEACHER_KEY, postgres_programs, running_postgres
from tests.shortcuts import share_compiled_code, skip_waiting_for_the_disk
from tests.tab import CHROMIUM_FLAGS, Tab
from tests.visitor import Teacher, Visitor
from webapp.app import create_app
from webapp.config import Settings
from webapp.lessons.catalog import LESSONS
from webapp.storage.opening import open_database

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# Parsed pages leave much litter, and sweeping it often is slow. A full sweep can take longer than
# a lock's timeout, so it is left to `pytest_runtest_setup`.
gc.set_threshold(50_000, 10, 1_000_000)


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="use PostgreSQL in place of SQLite")
    parser.addoption("--kills", type=int, default=5, help="how often to kill a server under load")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Mark tests by their fixtures and folder, and leave out the installs unless -m names them."""
    for item in items:
        fixtures = set(getattr(item, "fixturenames", ()))
        if "database_url" in fixtures:
            item.add_marker(pytest.mark.database)
        if fixtures & {"chromium", "webkit"}:
            item.add_marker(pytest.mark.browser)
        if item.path.is_relative_to(ROOT / "tests/deploy"):
            item.add_marker(pytest.mark.deploy)
    if "install" not in config.getoption("markexpr"):
        installs = [item for item in items if item.get_closest_marker("install")]
        config.hook.pytest_deselected(items=installs)
        items[:] = [item for item in items if item not in installs]


def pytest_collection_finish():
    gc.freeze()  # the modules and tests live for good, so the collector need never walk them


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup():
    if gc.get_count()[2] > 20:
        gc.collect()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"In CI a skip is a failure: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def own_data_folder(monkeypatch, tmp_path):
    """No test may reach the data of whoever runs it."""
    monkeypatch.setenv("DICEHALL_DATA_DIR", str(tmp_path / "data"))


@pytest.fixture(autouse=True)
def usual_limit_on_digits():
    """`dicehall odds` lifts Python's limit for its whole process, which here other tests share."""
    sys.set_int_max_str_digits(sys.int_info.default_max_str_digits)


@pytest.fixture(scope="session")
def postgres():
    if not postgres_programs():
        pytest.skip("PostgreSQL is not installed")
    with running_postgres(fsync=False) as server:
        yield server


@pytest.fixture
def database_url(request):
    """Empty for the default, which is SQLite in the data folder."""
    if request.config.getoption("--postgres"):
        return request.getfixturevalue("postgres").new_database()
    return ""


@pytest.fixture(scope="session", autouse=True)
def compile_once():
    with pytest.MonkeyPatch.context() as patch:
        share_compiled_code(patch)
        yield


@pytest.fixture(scope="session")
def empty_sqlite(tmp_path_factory):
    """Copying this is much quicker than migrating a new database for each test."""
    folder = tmp_path_factory.mktemp("empty")
    open_database(Settings(folder)).close()
    return folder


@pytest.fixture
def make_app(database_url, empty_sqlite, tmp_path, monkeypatch):
    """Each call starts the site afresh on the same data, as a restart would."""
    monkeypatch.setenv("DICEHALL_DATABASE_URL", database_url)
    if not database_url and not (tmp_path / "data").exists():
        shutil.copytree(empty_sqlite, tmp_path / "data")
    started = []

    def start(**config):
        started.append(create_app({"TESTING": True, "DICEHALL_TEACHER_KEY": TEACHER_KEY, **config}))
        skip_waiting_for_the_disk(started[-1].extensions["dicehall"].database)
        return started[-1]

    yield start
    for app in started:
        app.extensions["dicehall"].database.close()


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def database(app):
    return app.extensions["dicehall"].database


@pytest.fixture
def dice(monkeypatch):
    """Script the site's dice: dice("34 5") is a 3 and a 4, and then a single 5."""
    waiting = []

    def throw(count):
        assert waiting, "the site threw more dice than the test scripted"
        assert len(waiting[0]) == count
        return waiting.pop(0)

    monkeypatch.setattr("webapp.play.dice.throw", throw)
    yield lambda script: waiting.extend(tuple(map(int, faces)) for faces in script.split())
    assert not waiting, "the site threw fewer dice than the test scripted"


@pytest.fixture
def built_in_lessons():
    """The lessons on offer, to change. They come back in order, which monkeypatch would lose."""
    original = dict(LESSONS)
    yield LESSONS
    LESSONS.clear()
    LESSONS.update(original)


@pytest.fixture
def player(app):
    return Visitor(app).open("/").press("Start", name="Zoë")


@pytest.fixture
def teacher(app):
    return Teacher(app).sign_in().create_class()


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        names = (
            "chromium-headless-shell",  # much lighter than the whole browser
            "chromium",
            "chromium-browser",
            "google-chrome",
            playwright.chromium.executable_path,
        )
        program = next(filter(None, map(shutil.which, names)), None)
        if not program:
            pytest.skip(
                "no Chromium, so no browser tests: install it, or run `playwright install chromium`"
            )
        browser = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def new_tab(chromium):
    """Each call is another person's browser. Any script error or CSP violation fails the test."""
    tabs = []

    def open_one(url, **options):
        tabs.append(Tab(chromium, url, **options))
        return tabs[-1]

    yield open_one
    for tab in tabs:
        tab.page.context.close()
    assert [error for tab in tabs for error in tab.errors] == []
