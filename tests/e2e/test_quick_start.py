"""The shortcuts of the page's Python, held to what it would do without them."""

import json
import shutil

import pytest

from tests.browsers import serving, with_python_probe
from tests.e2e.board import expect_engine

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Precompiling needs Node.js")

PROBE = """
import dataclasses, json, marshal, sys, zipimport
from dataclass_methods import COMPILED

zipped = [
    module for module in sys.modules.values()
    if isinstance(getattr(module, "__loader__", None), zipimport.zipimporter)
]

def unpacked_filename(module):
    return zipimport._get_module_code(module.__loader__, module.__spec__.name)[2]

def listing(code):  # Without the source positions, which the build leaves out.
    if not isinstance(code, type(listing.__code__)):
        return code
    return code.co_code, code.co_names, code.co_varnames, [*map(listing, code.co_consts)]

asked = []
shortcut = dataclasses.exec
dataclasses.exec = lambda source, *rest: (asked.append(source), shortcut(source, *rest))
import noughts.web.views.mdp
known = [source in COMPILED for source in asked]

@dataclasses.dataclass(frozen=True)
class Unforeseen:
    only_here: int

json.dumps({
    "zipped": len(zipped),
    "misnamed": [m.__name__ for m in zipped if m.__file__ != unpacked_filename(m)],
    "miscompiled": [
        source for source, code in COMPILED.items()
        if listing(marshal.loads(code)) != listing(compile(source, "<string>", "exec"))
    ],
    "known": known,
    "unforeseen": repr(Unforeseen(1)),
})
"""


def test_the_shortcuts_are_taken_and_change_nothing(new_page, site_files):
    page = new_page()
    with serving(with_python_probe(site_files)) as server:
        page.goto(server.url)
        expect_engine(page, "ready")
    found = json.loads(page.workers[0].evaluate("code => python.runPython(code)", PROBE))
    assert found["zipped"] > 100
    assert found["misnamed"] == found["miscompiled"] == []
    assert set(found["known"]) == {True}
    assert found["unforeseen"] == "Unforeseen(only_here=1)"
