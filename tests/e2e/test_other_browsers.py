"""Smoke tests in Firefox and WebKit, which Selenium drives."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

# A brief notice can come and go between two looks on a busy machine.
KEEP_NOTICES = """
const notice = document.querySelector("#notice"), kept = document.documentElement.dataset;
new MutationObserver(() => (kept.notices += notice.textContent))
  .observe(notice, { subtree: true, childList: true });
"""


def programs(*names):
    if missing := [name for name in names if not shutil.which(name)]:
        pytest.skip(f"Not on the PATH: {', '.join(missing)}")
    return [shutil.which(name) for name in names]


def wait_for(browser, selector):
    return WebDriverWait(browser, 90).until(
        lambda _: browser.find_element("css selector", selector)
    )


def analyse_two_boards(browser, site_url):
    browser.get(site_url)
    for number in (0, 4, 8):
        wait_for(browser, f'[data-cell="{number}"]').click()
    wait_for(browser, '#verdict[data-status="o_to_move"]')
    wait_for(browser, '[data-cell="8"][data-mark="X"]')
    wait_for(browser, ", ".join(f'[data-suggested][data-cell="{cell}"]' for cell in (1, 3, 5, 7)))
    browser.get(site_url + "#board=X.../.O../..X./....")
    wait_for(browser, '[data-cell="15"]')
    assert wait_for(browser, "#suggestion .badge.good").text == "Proved"


def test_firefox(site_url):
    firefox, driver = programs(
        "firefox" if shutil.which("firefox") else "firefox-esr", "geckodriver"
    )
    options = webdriver.FirefoxOptions()
    options.binary_location = firefox
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        analyse_two_boards(browser, site_url)


@pytest.fixture
def webkit():
    """WebKitGTK has no headless mode, so it gets a virtual screen."""
    driver, xvfb = programs("WebKitWebDriver", "Xvfb")
    command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1600x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # There is no GPU to do it.
            service = webdriver.WebKitGTKService(driver, env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                browser.set_window_size(1280, 1500)
                yield browser
        finally:
            screen.terminate()


def test_webkit_and_its_clipboard(webkit, site_url):
    analyse_two_boards(webkit, site_url)
    wait_for(webkit, "#fold-export > summary").click()
    webkit.execute_script(KEEP_NOTICES)
    wait_for(webkit, '[data-on="board.copy"]').click()
    wait_for(webkit, 'html[data-notices*="Copied the board"]')
    webkit.execute_script("document.body.prepend(document.createElement('textarea'))")
    field = wait_for(webkit, "body > textarea")
    field.send_keys(Keys.CONTROL, "v")
    WebDriverWait(webkit, 30).until(lambda _: field.get_property("value") == "X.../.O../..X./....")
