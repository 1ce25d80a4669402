"""Run inside Pyodide by `precompile`: writes the three archives that the page's Python reads.

`python_stdlib.zip` keeps only what the page imports, compiled; `whole_stdlib.zip` adds the rest of
the standard library, for users' code; `noughts.zip` is the engine and PyScript, compiled.
"""

import ast
import importlib.util
import marshal
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

WORK = Path("/work")
# What Python imports for huge integers, and codecs that are picked by name.
ALSO_USED = [
    "_pylong",
    "encodings.ascii",
    "encodings.cp437",
    "encodings.latin_1",
    "encodings.utf_8_sig",
    "encodings.utf_16",
    "encodings.utf_16_be",
    "encodings.utf_16_le",
    "encodings.utf_32",
    "encodings.utf_32_be",
    "encodings.utf_32_le",
    "encodings.unicode_escape",
]
# Imported at every start by modules that do without them when they are missing.
OPTIONAL = ("bz2", "compression", "lzma", "ssl")
# Imported at every start too, but never used by the page. Each gets a stand-in.
PUT_OFF = [
    "_colorize",
    *(f"asyncio.{name}" for name in ("graph", "queues", "sslproto", "staggered")),
    *(f"asyncio.{name}" for name in ("streams", "subprocess", "taskgroups", "unix_events")),
]
STAND_IN = b"""
__all__ = ()

def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
    return getattr(__import__(__name__ + "_put_off", fromlist=[name]), name)
"""


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def read(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def write(name: str, files: dict[str, bytes], compiled: set[str]) -> None:
    """Add files to an archive."""
    with zipfile.ZipFile(WORK / name, "a") as archive:
        for path, content in sorted(files.items()):
            if path.endswith(".py") and module_name(path) in compiled:
                # Pyodide reads its docstrings, and a dataclass without one is slow to make one up.
                level = 0 if path.lstrip("_").startswith(("pyodide", "noughts")) else 2
                code = compile(content, path, "exec", dont_inherit=True, optimize=level)
                unchecked_header = importlib.util.MAGIC_NUMBER + b"\1" + bytes(11)
                path, content = path + "c", unchecked_header + marshal.dumps(code)
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED, 9)


def imported_by(source: bytes) -> Iterator[str]:
    """The modules that a source names, inside its functions too."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module


def trimmed(library: dict[str, bytes], used: set[str]) -> dict[str, bytes]:
    needed = {name for name in used if name.partition(".")[0] not in OPTIONAL}
    start = {path: source for path, source in library.items() if module_name(path) in needed}
    for name in PUT_OFF:
        stem = name.replace(".", "/")
        start[f"{stem}_put_off.py"], start[f"{stem}.py"] = start[f"{stem}.py"], STAND_IN
    return start


def main() -> None:
    library = read(Path(next(path for path in sys.path if path.endswith(".zip"))))
    engine = read(WORK / "sources.zip")
    sources = {module_name(path): text for path, text in engine.items() if path.endswith(".py")}
    named = {name for source in sources.values() for name in imported_by(source)}
    for name in [*sorted(named), *ALSO_USED]:
        if name.partition(".")[0] in ("pyodide", *sys.stdlib_module_names):
            importlib.import_module(name)
    used = set(sys.modules)
    start = trimmed(library, used)
    write("python_stdlib.zip", start, set(map(module_name, start)))
    write("whole_stdlib.zip", library, used)
    write("noughts.zip", engine, set(sources))


if __name__ == "__main__":
    main()
