"""Read what an audit needs from the disk: a file, and the modules beside it that it imports."""

import ast
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import product
from pathlib import Path

from noughts.audit.limits import MAX_CODE_CHARACTERS, MAX_FILE_BYTES
from noughts.audit.request import Request, decode
from noughts.audit.runners.javascript.modules import is_javascript
from noughts.audit.runners.javascript.project import Project
from noughts.audit.submissions import check_suffix
from noughts.audit.tables import is_pickle, is_table
from noughts.cli.auditing.table import exported_table, rules_beside
from noughts.errors import LimitError, NotationError

_MOST_SCRIPTS = 20
_LONGEST_SCRIPT = 50_000  # A longer one is a library.


def request_for(path: Path) -> Request:
    """The request to audit a file, or a folder that is one thing, with no options."""
    path = main_file(path)
    with _about(path):
        check_suffix(path.name)
    data = _read(path)
    if is_pickle(data):
        return Request("", str(path), pickled=data, exported=rules_beside(path))
    text = _decoded(data, path)
    if is_javascript(text, path.name):
        beside = _ON_DISK.beside(_absolute(path), text[:MAX_CODE_CHARACTERS])
        return Request(text, str(path), beside=beside)
    beside = {} if is_table(text, path.name) else _launchers(text, path) | _imported(text, path)
    return Request(text, str(path), beside=beside, exported=rules_beside(path))


def read_text(path: Path) -> str:
    return _decoded(_read(path), path)


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise LimitError(f"{path} is past the limit of {MAX_FILE_BYTES // 10**6} MB.")
    return data


def _decoded(data: bytes, path: Path) -> str:
    with _about(path):
        return decode(data)


@contextmanager
def _about(path: Path) -> Iterator[None]:
    try:
        yield
    except NotationError as error:
        raise NotationError(f"{path}: {error}") from None


def _imported(text: str, main: Path) -> dict[str, str]:
    """By path from the main file's folder. What they import is followed too."""
    found: dict[str, str] = {}
    queue = [(text, Path())]
    for source, folder in queue:
        for stem in _stems(source, folder):
            # A file within a package names its neighbours from the project's root.
            is_standard = stem.parts[0] in sys.stdlib_module_names
            roots = main.resolve().parents[: 1 if is_standard else len(stem.parts) + 1]
            for root, file in product(roots, (Path(f"{stem}.py"), stem / "__init__.py")):
                if file.as_posix() not in found and (root / file).is_file():
                    found[file.as_posix()] = read_text(root / file)
                    queue.append((found[file.as_posix()], file.parent))
    return found


def _launchers(source: str, main: Path) -> dict[str, str]:
    """The scripts nearby that lead to this file, with what they import, as one may be its game."""
    found: dict[str, str] = {}
    for folder in Path(os.path.abspath(main)).parents[:2]:
        for path in sorted(folder.glob("*.py"))[:_MOST_SCRIPTS]:
            name = Path(os.path.relpath(path, main.parent)).as_posix()
            with suppress(OSError, NotationError, LimitError):
                text = read_text(path) if path.stat().st_size <= _LONGEST_SCRIPT else ""
                imports = _imported(text, main.parent / name)
                if name != main.name and source in imports.values():
                    found = {name: text} | imports | found
    return {name: text for name, text in found.items() if name != main.name}


def main_file(path: Path) -> Path:
    """What a folder stands for, if it is one thing: an export's table, or a web project's page."""
    is_web = path.is_dir() and not any(path.glob("*.py"))
    page = _ON_DISK.home_page(_absolute(path)) if is_web else ""
    return path / os.path.relpath(page, path) if page else exported_table(path)


def _absolute(path: Path) -> str:
    return Path(os.path.abspath(path)).as_posix()


def _text_if_any(path: str) -> str | None:
    with suppress(OSError, ValueError, NotationError):
        if os.path.isfile(path) and os.path.getsize(path) <= MAX_CODE_CHARACTERS:
            return read_text(Path(path))
    return None


def _names_in(folder: str) -> list[str]:
    with suppress(OSError):
        return os.listdir(folder)
    return []


_ON_DISK = Project(_text_if_any, _names_in)


def _stems(source: str, folder: Path) -> Iterator[Path]:
    nodes: list[ast.AST] = []
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):  # The audit will say so.
        nodes = list(ast.walk(ast.parse(source))) if len(source) <= MAX_CODE_CHARACTERS else []
    for node in nodes:
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        level, package = getattr(node, "level", 0), getattr(node, "module", None) or ""
        start = folder.parts[: len(folder.parts) - level + 1] if level else ()
        for alias in node.names:
            parts = [*start, *filter(None, f"{package}.{alias.name}".rstrip("*").split("."))]
            yield from (Path(*parts[: end + 1]) for end in range(len(parts)))
