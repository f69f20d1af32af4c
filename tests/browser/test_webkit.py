"""The engine of every iPhone's browser, through Debian's webkit2gtk-driver."""

import os
import shutil
import signal
import subprocess

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from bench.servers import HOST, free_port, is_listening, wait_until

pytestmark = pytest.mark.skipif(
    not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")),
    reason="webkit2gtk-driver or xvfb is not installed",
)


@pytest.fixture
def webkit():
    port = free_port()
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    # WebKit's own sandbox needs user namespaces, which containers often lack.
    env = os.environ | {
        "WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS": "1",
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # with no graphics card, it is very slow
        "LIBGL_ALWAYS_SOFTWARE": "1",
    }
    with subprocess.Popen(command, env=env, start_new_session=True) as driver:
        try:
            wait_until(lambda: is_listening(port))
            browser = webdriver.Remote(
                f"http://{HOST}:{port}", options=webdriver.WebKitGTKOptions()
            )
            yield browser
            browser.quit()
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # from inside Selenium
def test_joining_playing_and_going_back_after_new_player(site, teacher, dice, webkit):
    wait = WebDriverWait(webkit, 30, 0.05, [WebDriverException])

    def shows(text):
        wait.until(lambda _: text in webkit.find_element(By.TAG_NAME, "main").text, text)

    def press(label, then):
        rested = "return !document.querySelector('[aria-disabled]')"
        wait.until(lambda _: webkit.execute_script(rested))
        webkit.find_element(
            By.XPATH, f"(//button|//a)[starts-with(normalize-space(), '{label}')]"
        ).click()
        shows(then)

    webkit.get(f"{site}/join/{teacher.code}")
    webkit.find_element(By.NAME, "name").send_keys("Sam")
    press("Join", "Hello, Sam")
    press("Play Craps", "What is your wager?")
    webkit.find_element(By.NAME, "wager").send_keys("25")
    webkit.execute_script("window.isSamePage = true")
    dice("24 33")
    press("Place wager", "let's play")
    press("Roll", "Your point is 6")
    press("Roll to the end", "$1025")
    assert webkit.execute_script("return window.isSamePage")

    press("Quit", "Goodbye, Sam")
    press("New player", "will forget Sam")
    press("New player", "What is your name?")
    for _ in range(2):
        webkit.back()
        shows("What is your name?")
