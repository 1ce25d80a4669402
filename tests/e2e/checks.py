"""Checks that every view must pass."""

from noughts.site.runtime import fetch_package
from tests.browsers import AXE, PHONE

_COLOUR_RULES = ["color-contrast", "link-in-text-block"]
_VIOLATIONS = "async options => (await axe.run(document, options)).violations"


def assert_accessible(page):
    """No axe-core violation, light or dark, and no sideways scroll on a phone."""
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=fetch_package(AXE) / "axe.min.js")
    # The two schemes differ only in their colours.
    for scheme, rules in (("dark", {"runOnly": _COLOUR_RULES}), ("light", {})):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        found = page.evaluate(_VIOLATIONS, rules | {"resultTypes": ["violations"]})
        assert [
            (v["id"], v["nodes"][0]["html"], v["nodes"][0]["failureSummary"]) for v in found
        ] == []
    size = page.viewport_size
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.set_viewport_size(size)
