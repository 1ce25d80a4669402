"""The real built site, under a sub-path, in Chromium."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from noughts.site.assemble import assemble
from tests.browsers import DESKTOP, launch, serving, under

expect.set_options(timeout=60_000)
DEFAULTS = {"viewport": DESKTOP, "service_workers": "block"}
KEEPER = {"keeper.html": b'<link rel="icon" href="data:,">'}


@pytest.fixture(scope="session")
def site_files():
    return assemble().files


@pytest.fixture(scope="session")
def site_url(site_files):
    with serving(under("some/where/", site_files | KEEPER)) as server:
        yield server.url + "some/where/"


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    # Most pages live for seconds, too short a time to repay optimising all of Python for each.
    flags = ["--js-flags=--wasm-tiering-budget=200000000", "--process-per-site"]
    with launch(playwright, *flags) as chromium:
        yield chromium


@pytest.fixture(scope="session")
def keeper(browser, site_files, site_url):
    """A tab that keeps Pyodide compiled. Tabs beside it share its process, and so that code."""
    wasm = next(name for name in site_files if name.endswith(".wasm"))
    with browser.new_context(**DEFAULTS) as context:
        page = context.new_page()
        page.goto(site_url + "keeper.html")
        page.evaluate(
            "async url => { kept = await WebAssembly.compileStreaming(fetch(url)) }", wasm
        )
        yield page


@pytest.fixture
def new_page(browser, keeper):
    """Make a blank page. The test fails on an outside request, or on any console error.

    `expected_errors=True` is for tests that break something on purpose. The page is a tab beside
    the keeper, with nothing stored, unless its options need a browser context of its own.
    """
    faults = []

    def tidy_up():
        for page in keeper.context.pages:
            if page is not keeper:
                page.close()
        keeper.context.clear_permissions()
        keeper.evaluate("localStorage.clear()")

    def make(
        *,
        expected_errors=False,
        allowed_host="http://127.0.0.1:",
        viewport=DESKTOP,
        permissions=(),
        **options,
    ):
        context = keeper.context
        if options:
            context = afterwards.enter_context(browser.new_context(**DEFAULTS | options))
        context.set_default_timeout(60_000)
        if permissions:
            context.grant_permissions(permissions)
        allowed = ("http://127.0.0.1:", allowed_host, "blob:", "data:", "file:")
        listeners = {
            "request": lambda r: r.url.startswith(allowed) or faults.append(r.url),
            "weberror": lambda error: faults.append(error.error.stack),
        }
        if not expected_errors:
            listeners["console"] = lambda m: (
                m.type == "error" and faults.append(f"{m.text} {m.location}")
            )
        for event, listener in listeners.items():
            context.on(event, listener)
            afterwards.callback(context.remove_listener, event, listener)
        page = context.new_page()
        page.set_viewport_size(viewport)
        return page

    with ExitStack() as afterwards:
        afterwards.callback(tidy_up)
        yield make
    assert not faults, "\n".join(faults)


@pytest.fixture
def visit(new_page, site_url):
    """Open a link and wait for Python: `page = visit("#view=mdp", viewport=PHONE)`."""

    def go(link="", **options):
        page = new_page(**options)
        page.goto(site_url + link)
        page.wait_for_selector("html[data-engine=ready]")
        return page

    return go
