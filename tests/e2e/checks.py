"""Checks that every view must pass."""

from noughts.site.runtime import fetch_package
from tests.browsers import AXE, PHONE


def assert_accessible(page):
    """No axe-core violation, light or dark, and no sideways scroll on a phone."""
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=fetch_package(AXE) / "axe.min.js")
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        found = page.evaluate("axe.run(document, {resultTypes: ['violations']})")["violations"]
        assert [
            (v["id"], v["nodes"][0]["html"], v["nodes"][0]["failureSummary"]) for v in found
        ] == []
    size = page.viewport_size
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.set_viewport_size(size)
