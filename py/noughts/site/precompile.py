"""The Python archives of the site, compiled ahead of time where Node can run Pyodide."""

import hashlib
import io
import json
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from noughts.site.runtime import cache_folder
from noughts.site.sources import read_tree

_HERE = Path(__file__).parent
_SCRIPT = _HERE / "compile_in_pyodide.py"
_ARCHIVES = ("python_stdlib.zip", "whole_stdlib.zip", "noughts.zip")
_BUILDS_KEPT = 4


class NotPrecompiled(Exception):
    """Why the archives couldn't be compiled. The site works without, but starts more slowly."""


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same bytes for the same files, so that an unchanged build keeps its names."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def unzipped(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def pyscript_sources(pyscript: Path) -> dict[str, bytes]:
    """PyScript's Python package, which it would otherwise compile at every start."""
    script = (pyscript / "src/stdlib/pyscript.js").read_text(encoding="utf-8")
    package = json.loads(script[script.index("{") : script.rindex("}") + 1])["pyscript"]
    return {f"pyscript/{name}": source.encode() for name, source in package.items()}


def precompile(pyodide: Path, engine: Mapping[str, bytes]) -> dict[str, bytes]:
    """The archives that compile_in_pyodide.py describes, by name."""
    node = shutil.which("node")
    if node is None:
        raise NotPrecompiled("Node.js is not on the PATH")
    sources = zipped(engine)
    key = hashlib.sha256(pyodide.name.encode() + _SCRIPT.read_bytes() + sources).hexdigest()[:16]
    kept = cache_folder() / "compiled" / f"{key}.zip"
    try:
        with zipfile.ZipFile(kept) as archive:
            return {name: archive.read(name) for name in _ARCHIVES}
    except (OSError, zipfile.BadZipFile):
        archives = _compile(node, pyodide, sources)
    kept.parent.mkdir(exist_ok=True)
    for old in sorted(kept.parent.iterdir(), key=lambda path: path.stat().st_mtime)[:-_BUILDS_KEPT]:
        old.unlink(missing_ok=True)
    kept.write_bytes(zipped(archives))
    return archives


def _compile(node: str, pyodide: Path, sources: bytes) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as work:
        Path(work, "sources.zip").write_bytes(sources)
        command = [node, str(_HERE / "precompile.mjs"), str(pyodide), work, str(_SCRIPT)]
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", check=False
        )
        if done.returncode:
            cause = done.stderr.strip().rpartition("\n")[2][:200]
            raise NotPrecompiled(f"Node.js couldn't run Pyodide ({cause})")
        written = read_tree(Path(work))
        return {name: written[name] for name in _ARCHIVES}
