"""What a program's source says about playing it: which file starts it, and whether it is safe."""

import ast
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import Final

from noughts.audit.fitting.names import says
from noughts.audit.playing.program import WholeProgram
from noughts.audit.runners.top_level import called_by

_WAITS: Final = {"input", "mainloop", "done", "exitonclick", "set_mode"}
_NETWORK: Final = {"socket", "requests", "urllib", "webbrowser", "smtplib"}
_OUTSIDE: Final = _NETWORK | {"sqlite3", "shutil", "multiprocessing", "ProcessPoolExecutor"}
_OUTSIDE_CALLS: Final = {"execl", "execv"}
_MOST_SCRIPTS: Final = 3
_LONGEST_TEXT: Final = 200


def starting_scripts(program: WholeProgram) -> list[str]:
    """The likeliest first. A program that reaches outside itself is never played."""
    if not any(word in text for text in program.sources.values() for word in _WAITS):
        return []
    trees = program.trees
    calls = {name for tree in trees.values() for name in called_by(tree)}
    imports = {name for tree in trees.values() for name in _imports(tree)}
    if not calls & _WAITS or calls & _OUTSIDE_CALLS or imports & _OUTSIDE:
        return []
    starting = [file for file, tree in trees.items() if _runs_something(tree)]
    starting = [file for file in starting if not says(file, "tests?")] or starting
    starting.sort(key=lambda file: (PurePath(file).stem in imports, file != program.name))
    return starting[:_MOST_SCRIPTS]


def has_levels(trees: Iterable[ast.Module]) -> bool:
    """A variable called `level` is no sign of them, as it is often a search's depth."""
    for node in (node for tree in trees for node in ast.walk(tree)):
        name = getattr(node, "id", getattr(node, "attr", ""))
        is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
        text = getattr(node, "value", "")[:_LONGEST_TEXT] if is_text else ""
        if says(f"{name} {text}", r"easy|diff?icul\w*") or says(text, "level"):
            return True
    return False


def _runs_something(tree: ast.Module) -> bool:
    quiet = ast.FunctionDef | ast.ClassDef
    return any(any(called_by(each)) for each in tree.body if not isinstance(each, quiet))


def _imports(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.alias | ast.ImportFrom):
            yield from (getattr(node, "name", None) or getattr(node, "module", "") or "").split(".")
