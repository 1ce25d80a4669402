"""Each fault gives a plain message and a way on, and keeps the board."""

import pytest
from playwright.sync_api import expect

from noughts.site.sources import page_folder
from tests.browsers import installed_chromium, serving
from tests.e2e.board import (
    cell,
    click,
    empty,
    expect_board,
    expect_engine,
    marks,
    press,
    unfold,
)

CLICK_ALL = "cells => cells.forEach(n => document.querySelector(`[data-cell='${n}']`).click())"


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("pyodide.asm.wasm", None, "pyodide.asm.wasm didn't load: the server answered 404"),
        (
            "python_stdlib.zip",
            lambda b: b[:1000],
            "python_stdlib.zip didn't load: it was cut short",
        ),
        ("pyodide.asm.wasm", lambda b: bytes(len(b)), "wasm didn't load: it is damaged"),
        ("python_stdlib.zip", lambda b: bytes(len(b)), "Python couldn't start"),
        ("noughts.zip", lambda b: bytes(len(b)), "No module named 'noughts'"),
        ("dist/core.js", None, "core.js didn't load"),
    ],
    ids=["missing", "short", "damaged", "no library", "no engine", "no PyScript"],
)
def test_a_runtime_file_is_missing_or_damaged(new_page, site_files, name, damage, message):
    broken = dict(site_files)
    path = next(path for path in broken if path.endswith(name))
    content = broken.pop(path)
    if damage:
        broken[path] = damage(content)
    page = new_page(expected_errors=True)
    with serving(broken) as server:
        page.goto(server.url)
        click(page, 4, 0)
        expect_engine(page, "failed")
        expect(page.locator("#failure")).to_contain_text(message)
        assert marks(page) == "O...X...."
        server.files = site_files
        press(page, "Reload")
        expect_board(page, "O../.X./...", "x_to_move")


def test_the_board_works_without_the_later_archive_and_other_views_say_why(new_page, site_files):
    path = next(path for path in site_files if path.endswith("noughts-later.zip"))
    broken = {name: content for name, content in site_files.items() if name != path}
    page = new_page(expected_errors=True)
    mdp = page.get_by_role("link", name="MDP", exact=True)
    with serving(broken) as server:
        page.goto(server.url + "#board=X../.../...")
        expect(page.locator("#reason")).to_contain_text("b2")
        for damage, cause in [
            ({}, "the server answered 404"),
            ({path: site_files[path][:1000]}, "it was cut short"),
            ({path: bytes(len(site_files[path]))}, "it is damaged"),
        ]:
            server.files = broken | damage
            mdp.click()
            expect(page.locator("#notice")).to_contain_text(f"later.zip didn't load: {cause}.")
        server.files = site_files
        click(page, 4)
        expect_board(page, "X../.O./...", "x_to_move")
        mdp.click()
        expect(page.locator("#mdp-value")).to_contain_text("191/192")


def test_a_script_of_the_page_is_missing(new_page, site_files):
    page = new_page(expected_errors=True)
    with serving({p: c for p, c in site_files.items() if not p.endswith("grid.js")}) as server:
        page.goto(server.url)
        expect(page.locator("#failure")).to_contain_text("Part of the page didn't load")


def test_clicks_made_while_python_loads_show_at_once_and_are_kept(new_page, site_url):
    page, held = new_page(), []
    page.route("**/pyodide.asm.wasm", lambda route: held.append(route))
    page.goto(site_url + "#board=X.../..../....&k=3")
    click(page, 5, 11, 11)
    assert marks(page) == "X....O.....O"
    page.evaluate(CLICK_ALL, [(7 * n * n + n) % 11 for n in range(200)])
    sketched = marks(page)
    expect_engine(page, "loading")
    expect(page.locator("#loading")).to_contain_text("%")
    held[0].continue_()
    expect_engine(page, "ready")
    assert marks(page) == sketched
    assert page.url.endswith("&k=3")


def test_a_slow_link_shows_real_progress(new_page, site_url):
    page = new_page()
    slow = {"offline": False, "latency": 0, "downloadThroughput": 2e6, "uploadThroughput": -1}
    page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", slow)
    page.goto(site_url)
    share = "document.querySelector('#loading progress').value"
    early = page.wait_for_function(share).json_value()
    page.wait_for_function(f"{share} > {early}")
    assert 0 < early < 1


def test_rapid_clicks_and_dying_workers_during_a_search(visit):
    page = visit(f"#board={empty(15, 15)}")
    expect(page.locator("[data-job=running]")).to_contain_text("Starting Python")
    expect(page.locator("[data-job=running]")).not_to_contain_text("Starting Python")
    page.evaluate(CLICK_ALL, list(range(200)))
    expect(cell(page, 199)).to_have_attribute("data-mark", "O")
    assert marks(page) == "XO" * 100 + "." * 25

    press(page, "Clear")
    click(page, 112)
    expect(page.locator("#suggestion h2")).to_contain_text("Suggested for O")
    page.get_by_role("button", name="Think longer").click()
    expect(page.locator("[data-job=running]")).to_be_visible()
    page.workers[-1].evaluate("setTimeout(close)")
    expect(page.locator("[data-job=failed]")).to_contain_text("stopped unexpectedly")
    press(page, "Try again")
    expect(page.locator("[data-job=running]")).to_be_visible()

    page.workers[0].evaluate("setTimeout(close)")
    expect(page.locator("#notice")).to_contain_text("Your board is kept")
    expect_engine(page, "ready")
    click(page, 0)
    expect(page.locator("#suggestion h2")).to_contain_text("Suggested for X")
    assert marks(page) == "O" + "." * 111 + "X" + "." * 112


def test_storage_refused(playwright, site_url, tmp_path):
    (tmp_path / "Default").mkdir()
    block_all = '{"profile": {"default_content_setting_values": {"cookies": 2}}}'
    (tmp_path / "Default" / "Preferences").write_text(block_all)
    options = {"executable_path": installed_chromium(), "channel": "chromium"}
    with playwright.chromium.launch_persistent_context(tmp_path, **options) as context:
        page = context.new_page()
        page.goto(site_url + "#board=X../.../...")
        assert page.evaluate("() => { try { localStorage } catch { return 'refused' } }")
        expect_board(page, "X../.../...", "o_to_move")
        unfold(page, "examples")
        page.get_by_role("link", name="Test my code").click()
        page.locator(".cm-content").click()
        page.keyboard.type("# mine")
        expect(page.locator("#notice")).to_contain_text("won't store your work")
        page.keyboard.type(" too")
        expect(page.locator(".cm-content")).to_contain_text("# mine too")
        expect(page.locator("#notice")).to_contain_text("won't store your work")


def test_opened_as_a_file(new_page):
    page = new_page(expected_errors=True)
    page.goto((page_folder() / "index.html").as_uri())
    expect(page.locator("#failure")).to_contain_text("python3 -m http.server")
    expect_engine(page, "failed")


def test_no_javascript(new_page, site_url):
    page = new_page(java_script_enabled=False)
    page.goto(site_url)
    expect(page.locator("noscript .failure")).to_be_visible()
    expect(page.locator("#loading")).to_be_hidden()
    expect(page.get_by_role("gridcell")).to_have_count(9)


def test_no_webassembly(new_page, site_url):
    page = new_page()
    page.add_init_script("delete globalThis.WebAssembly")
    page.goto(site_url + "#board=X../.../...")
    expect(page.locator("#failure")).to_contain_text("needs WebAssembly")
    assert marks(page) == "X........"
