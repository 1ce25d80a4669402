"""Read what an audit needs from the disk: a file, and the modules beside it that it imports."""

import ast
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice, product
from pathlib import Path

from noughts.audit.limits import MAX_CODE_CHARACTERS, MAX_FILE_BYTES
from noughts.audit.request import Request, decode
from noughts.audit.runners.javascript.modules import imported, is_javascript, loaded_with
from noughts.audit.runners.javascript.webpage import react_root, scripts_of
from noughts.audit.submissions import check_suffix
from noughts.audit.tables import is_pickle, is_table
from noughts.cli.auditing.table import exported_table, rules_beside
from noughts.errors import LimitError, NotationError

_MOST_SCRIPTS = 20
_FOLDERS_UP = 4
_LONGEST_SCRIPT = 50_000  # A longer one is a library.


def request_for(path: Path) -> Request:
    """The request to audit a file, or an export's folder, with no options."""
    path = exported_table(path)
    with _about(path):
        check_suffix(path.name)
    data = _read(path)
    if is_pickle(data):
        return Request("", str(path), pickled=data, exported=rules_beside(path))
    text = _decoded(data, path)
    if is_javascript(text, path.name):
        return Request(text, str(path), beside=_scripts(text, path))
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
            roots = main.resolve().parents[: 3 if len(stem.parts) > 1 else 1]
            for root, file in product(roots, (Path(f"{stem}.py"), stem / "__init__.py")):
                if file.as_posix() not in found and (root / file).is_file():
                    found[file.as_posix()] = read_text(root / file)
                    queue.append((found[file.as_posix()], file.parent))
    return found


def _launchers(source: str, main: Path) -> dict[str, str]:
    """The scripts nearby that lead to this file, with what they import, as one may be its game."""
    found: dict[str, str] = {}
    for folder in Path(os.path.abspath(main)).parents[:2]:
        names = (_beside(path, main) for path in sorted(folder.glob("*.py")))
        for name, text in _readable(names, main).items():
            with suppress(OSError, NotationError, LimitError):
                imports = _imported(text, main.parent / name)
                if name != main.name and source in imports.values():
                    found = {name: text} | imports | found
    return {name: text for name, text in found.items() if name != main.name}


def _scripts(text: str, main: Path) -> dict[str, str]:
    """What JavaScript imports; and its page, or the scripts near it whose variables it shares."""
    if not (found := _its_page(main)):
        near = _readable((path.name for path in sorted(main.parent.glob("*.js"))), main)
        near.pop(main.name, None)
        found = {name: near[name] for name in loaded_with(text[:MAX_CODE_CHARACTERS], near)}
    found = _with_imports(found | {main.name: text}, main)
    return {name: source for name, source in found.items() if name != main.name}


def _readable(names: Iterable[str], main: Path) -> dict[str, str]:
    found = {}
    for name in islice(names, _MOST_SCRIPTS):
        with suppress(OSError, NotationError):
            if (main.parent / name).stat().st_size <= _LONGEST_SCRIPT:
                found[name] = read_text(main.parent / name)
    return found


def _with_imports(scripts: dict[str, str], main: Path) -> dict[str, str]:
    """Those scripts and all that they import, by path from the main file's folder."""
    found, queue = dict(scripts), list(scripts)
    for name in queue:
        for file in imported(found[name], name, lambda f: (main.parent / f).is_file()).values():
            if file not in found:
                found[file] = read_text(main.parent / file)
                queue.append(file)
    return found


def _its_page(main: Path) -> dict[str, str]:
    """The page or the React app that loads this script, with all the scripts that it loads."""
    folders = Path(os.path.abspath(main)).parents[:_FOLDERS_UP]
    for pattern, folder in product(("*.html", "*.js", "*.jsx"), folders):
        for page in sorted(folder.glob(pattern))[:_MOST_SCRIPTS]:
            with suppress(OSError, NotationError, LimitError):
                found = _loaded_by(page, main)
                if any(_beside(main.parent / name, main) == main.name for name in found):
                    return found
    return {}


def _loaded_by(page: Path, main: Path) -> dict[str, str]:
    if page.stat().st_size > MAX_CODE_CHARACTERS:
        return {}
    name, text = _beside(page, main), read_text(page)
    if page.suffix != ".html":
        return _with_imports({name: text}, main) if react_root(text) else {}
    files = (_beside(page.parent / script.file, main) for script in scripts_of(text))
    return {name: text} | _with_imports(_readable(files, main), main)


def _beside(path: Path, main: Path) -> str:
    return Path(os.path.relpath(path, main.parent)).as_posix()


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
