"""Run inside Pyodide by `precompile`: writes the three archives that the page's Python reads.

`python_stdlib.zip` keeps only what the page imports, compiled; `library.zip` has the rest of the
standard library, for users' code; `noughts.zip` is the engine, compiled.
"""

import importlib.util
import marshal
import sys
import zipfile
from pathlib import Path

WORK = Path("/work")
# What PyScript imports, and the codecs that the reader picks by name.
ALSO_USED = [
    "asyncio",
    "base64",
    "html",
    "pyodide.ffi.wrappers",
    "encodings.ascii",
    "encodings.cp437",
    "encodings.cp1252",
    "encodings.latin_1",
    "encodings.utf_8_sig",
    "encodings.utf_16",
    "encodings.utf_16_be",
    "encodings.utf_16_le",
    "encodings.utf_32",
]


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def read(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def write(name: str, files: dict[str, bytes], compiled: set[str]) -> None:
    with zipfile.ZipFile(WORK / name, "w") as archive:
        for path, content in sorted(files.items()):
            if path.endswith(".py") and module_name(path) in compiled:
                # Pyodide's own modules read their docstrings; the others' only take up room.
                level = 0 if path.lstrip("_").startswith("pyodide") else 2
                code = compile(content, path, "exec", dont_inherit=True, optimize=level)
                unchecked_header = importlib.util.MAGIC_NUMBER + b"\1" + bytes(11)
                path, content = path + "c", unchecked_header + marshal.dumps(code)
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED, 9)


def main() -> None:
    engine = read(WORK / "sources.zip")
    modules = {module_name(path) for path in engine if path.endswith(".py")}
    sys.path.append(str(WORK / "sources.zip"))
    for name in [*sorted(modules), *ALSO_USED]:
        try:
            importlib.import_module(name)
        except ModuleNotFoundError as error:
            # PyScript and the optional extras aren't here, and aren't needed for this.
            if str(error.name).startswith("noughts"):
                raise
    used = set(sys.modules)
    library = read(Path(next(path for path in sys.path if path.endswith(".zip"))))
    # A package can't be split between two archives, so its unused modules come too, as source.
    packages = {name.partition(".")[0] for name in used}
    start = {p: c for p, c in library.items() if module_name(p).partition(".")[0] in packages}
    write("python_stdlib.zip", start, used)
    write("library.zip", {p: c for p, c in library.items() if p not in start}, set())
    write("noughts.zip", engine, modules)


if __name__ == "__main__":
    main()
