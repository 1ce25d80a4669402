"""Put together the files of the static site, in memory."""

import fnmatch
import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from noughts.budget import Budget
from noughts.site.notices import notices
from noughts.site.precompile import NotPrecompiled, precompile, pyscript_sources, unzipped, zipped
from noughts.site.runtime import fetch_package, integrity_of, pins
from noughts.site.sources import engine_files, is_for_later, page_folder, read_tree

_NOTICES = "THIRD-PARTY-NOTICES.txt"
_STYLESHEET = re.compile(r'<link rel="stylesheet" href="static/(.+?)">')
_PLUGINS = ("error", "deprecations-manager", "donkey", "py-editor", "py-game", "py-terminal")
_PYSCRIPT_AT_START = ["dist/core.js", *(f"dist/{stem}-*.js" for stem in ("core", *_PLUGINS))]
_NEEDED = {
    "pyodide": ["pyodide.mjs", "pyodide.asm.*", "pyodide-lock.json", "python_stdlib.zip"],
    "idiomorph": ["dist/idiomorph.esm.js"],
    "pyscript": [*_PYSCRIPT_AT_START, "dist/codemirror*.js", "dist/index-*.js"],
}


@dataclass(frozen=True)
class Site:
    files: dict[str, bytes]
    skipped: str
    """What was left undone and why, or nothing."""


def assemble(budget: Budget | None = None) -> Site:
    budget = budget or Budget()
    pinned = pins()
    folders = {key: fetch_package(pin, budget) for key, pin in pinned.items()}
    groups = {key: _needed_files(folders[key], _NEEDED[key]) for key in pinned}
    engine, skipped = engine_files(), ""
    try:
        budget.report(None, "Precompiling Python")
        archives = precompile(folders["pyodide"], engine | pyscript_sources(folders["pyscript"]))
        engine = unzipped(archives.pop("noughts.zip"))
        groups["pyodide"] |= archives
    except NotPrecompiled as why:
        skipped = f"Skipped precompiling Python: {why}. The page works, but starts more slowly."
    groups["engine"] = {
        "noughts.zip": zipped({n: c for n, c in engine.items() if not is_for_later(n)}),
        "noughts-later.zip": zipped({n: c for n, c in engine.items() if is_for_later(n)}),
    }
    # No package is ever installed, so the long list of those on offer needn't be loaded.
    lock_file = json.loads(groups["pyodide"]["pyodide-lock.json"]) | {"packages": {}}
    groups["pyodide"]["pyodide-lock.json"] = json.dumps(lock_file).encode()
    groups["static"] = read_tree(page_folder() / "static")
    service_worker = groups["static"].pop("service-worker.js")

    # A folder is named by its contents, so no cache can hand a page another release's file.
    bases = {key: f"{key}-{_fingerprint(group)}/" for key, group in groups.items()}
    files = {bases[key] + name: content for key in groups for name, content in groups[key].items()}
    files["index.html"] = _page(bases, files)
    files[_NOTICES] = notices(pinned, folders)
    release = {"id": _fingerprint(files), "files": {n: integrity_of(c) for n, c in files.items()}}
    files["service-worker.js"] = (
        f"const RELEASE = {json.dumps(release)};\n".encode() + service_worker
    )
    files[".nojekyll"] = b""
    return Site(files, skipped)


def _needed_files(folder: Path, patterns: list[str]) -> dict[str, bytes]:
    paths = (path for pattern in patterns for path in sorted(folder.glob(pattern)))
    named = {path.relative_to(folder).as_posix(): path for path in paths}
    # A browser refuses a module of the wrong type, and nginx doesn't know .mjs.
    return {re.sub(r"\.mjs$", ".js", name): path.read_bytes() for name, path in named.items()}


def _fingerprint(files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(f"{name} {len(content)} ".encode() + content)
    return digest.hexdigest()[:10]


def _page(bases: Mapping[str, str], files: Mapping[str, bytes]) -> bytes:
    """index.html, pointed at this release's files. static/js/files.js reads `release`."""
    library = bases["pyodide"] + "whole_stdlib.zip"
    downloaded = (bases["pyodide"], bases["engine"])
    chunks = [n for p in _PYSCRIPT_AT_START for n in fnmatch.filter(files, bases["pyscript"] + p)]
    release = {
        "bases": bases,
        "pyscriptChunks": chunks,
        "engine": {"/app/noughts.zip": bases["engine"] + "noughts.zip"},
        "later": bases["engine"] + "noughts-later.zip",
        "wholeLibrary": library if library in files else None,
        "sizes": {name: len(files[name]) for name in files if name.startswith(downloaded)},
    }
    page = (page_folder() / "index.html").read_text(encoding="utf-8")
    # Inside the page, the stylesheets don't hold up the first paint by a round trip.
    page = _STYLESHEET.sub(
        lambda link: f"<style>{files[bases['static'] + link[1]].decode()}</style>", page
    )
    page = page.replace('="static/', f'="{bases["static"]}')
    page = page.replace('id="release">null<', f'id="release">{json.dumps(release)}<')
    page = page.replace("<!-- notices -->", f' <a href="{_NOTICES}">Third-party notices</a>')
    return page.encode()
