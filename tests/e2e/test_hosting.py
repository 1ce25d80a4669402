"""Offline use, new deploys, the bare checkout, and nginx."""

import json
import shutil
import socket
import subprocess

import pytest
from playwright.sync_api import expect

from noughts.site import assemble as assembly
from noughts.site.folder import write_site
from noughts.site.runtime import fetch_package, pins
from noughts.site.server import media_type
from noughts.site.sources import page_folder, read_tree
from tests.browsers import serving, under
from tests.e2e.board import click, expect_board, expect_engine, press, type_board

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


def wait_until_kept(page):
    page.wait_for_function(
        "navigator.serviceWorker.controller?.scriptURL == new URL('service-worker.js', location)"
    )


def cache_names(page):
    return page.evaluate("caches.keys()")


def test_every_view_works_offline_after_one_visit(new_page, site_files):
    page = new_page(service_workers="allow", expected_errors=True)
    with serving(under("class/", site_files)) as server:
        page.goto(server.url + "class/#board=X../.../...")
        wait_until_kept(page)
        devtools = page.context.new_cdp_session(page)
        problems = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {problem["errorId"] for problem in problems} <= {"in-incognito"}
        assert devtools.send("Page.getAppManifest")["errors"] == []
    page.get_by_role("link", name="Symmetry", exact=True).click()
    expect(page.locator("main")).to_contain_text("126")
    page.go_back()
    expect_board(page, "X../.../...")
    page.reload()
    expect_board(page, "X../.../...", "o_to_move")
    for name, proof in [
        ("Play", "Your turn"),
        ("Puzzles", "Win in one turn"),
        ("Batch", "Batch"),
        ("MDP", "191/192"),
        ("Symmetry", "126"),
        ("Test my code", "def move"),
    ]:
        page.get_by_role("navigation").get_by_role("link", name=name).click()
        expect(page.locator("main")).to_contain_text(proof)
    press(page, "Run")
    expect(page.locator("main")).to_contain_text("can be beaten")


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """The site built again after a change to its stylesheet."""
    shutil.copytree(page_folder() / "static", tmp_path / "static")
    shutil.copy(page_folder() / "index.html", tmp_path)
    with (tmp_path / "static/css/base.css").open("a") as stylesheet:
        stylesheet.write(":root { --release: next; }")
    monkeypatch.setattr(assembly, "page_folder", lambda: tmp_path)
    return assembly.assemble().files


def test_a_new_deploy_is_picked_up_whole_and_leaves_other_copies_alone(
    new_page, site_files, next_release
):
    release = "getComputedStyle(document.documentElement).getPropertyValue('--release')"
    page = new_page(service_workers="allow", expected_errors=True)
    with serving(under("a/", site_files) | under("a/b/", site_files)) as server:
        page.goto(server.url + "a/#board=X../.O./...&view=code")
        page.locator(".cm-content").fill("# my draft")
        page.wait_for_function("Object.values(localStorage).join().includes('my draft')")
        wait_until_kept(page)
        other = page.context.new_page()
        other.goto(server.url + "a/b/#view=code")
        expect(other.locator(".cm-content")).to_contain_text("def move")
        wait_until_kept(other)

        server.files = under("a/", next_release) | under("a/b/", site_files)
        asked = []
        page.on("request", lambda request: asked.append(request.url.split("#")[0]))
        page.reload()
        expect(page.locator(".cm-content")).to_have_text("# my draft")
        assert page.evaluate(release) == "next"
        paths = {url.removeprefix(server.url + "a/") for url in asked if url.startswith("http")}
        assert paths <= {"", *next_release}
        while len(cache_names(page)) < 3 or page.evaluate(
            "navigator.serviceWorker.ready.then(r => !!(r.installing || r.waiting))"
        ):
            page.wait_for_timeout(100)
    page.reload()
    page.get_by_role("link", name="Board", exact=True).click()
    expect_board(page, "X../.O./...")
    assert page.evaluate(release) == "next"
    other.reload()
    expect_engine(other, "ready")
    assert other.evaluate(release) == ""


def test_the_bare_checkout_takes_its_runtime_from_the_cdn(new_page):
    root = page_folder()
    cdn = json.loads((root / "static/runtime.json").read_text())["cdn"]
    checkout = {"index.html": (root / "index.html").read_bytes()}
    for folder in ("static/", "py/"):
        checkout |= under(folder, read_tree(root / folder))
    packages = {f"{cdn}{pin.name}@{pin.version}/": fetch_package(pin) for pin in pins().values()}

    def answer_locally(route):
        url = route.request.url
        base = next(base for base in packages if url.startswith(base))
        route.fulfill(
            path=packages[base] / url.removeprefix(base),
            headers={"content-type": media_type(url), "access-control-allow-origin": "*"},
        )

    page = new_page(allowed_host=cdn)
    page.route(cdn + "**", answer_locally)
    with serving(under("fork/", checkout)) as server:
        page.goto(server.url + "fork/")
        click(page, 0)
        expect_board(page, "X../.../...", "o_to_move")
        type_board(page, "XO../XO../X.../....")
        expect(page.locator("#reason")).to_contain_text("a4")
        page.close()  # Or its next request for the icon would meet a stopped server.


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
def test_the_site_starts_on_nginx_with_its_stock_media_types(new_page, site_files, tmp_path):
    write_site(site_files, tmp_path / "site")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (tmp_path / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        "http { include /etc/nginx/mime.types; default_type application/octet-stream;"
        + "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        + f"access_log off; server {{ listen 127.0.0.1:{port}; root site; }} }}"
    )
    with subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as server:
        try:
            page = new_page()
            while not (tmp_path / "nginx.pid").exists():  # Written once it is listening.
                assert server.poll() is None
                page.wait_for_timeout(20)
            page.goto(f"http://127.0.0.1:{port}/#board=X../.../...")
            expect(page.locator("#reason")).to_contain_text("b2")
            page.close()
        finally:
            server.terminate()
