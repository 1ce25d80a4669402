"""What a program drew and worked out during one turn, so that the turn can be replayed at once."""

import ast
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from numbers import Number
from typing import Final, NamedTuple

from noughts.audit.runners.top_level import called_by

_WAITING: Final = {"input", "stdin", "mainloop", "after", "flip", "showinfo"}
_HARMLESS_DECORATORS: Final = {"staticmethod", "classmethod"}


class Found(NamedTuple):
    """The result of a search, and how many of the turn's draws had been made when it ended."""

    result: object
    draws: int


@dataclass
class Tape:
    """`searches` has None for each that must be run again. `frames` are those a window idled."""

    draws: list[object] = field(default_factory=list)
    searches: list[Found | None] = field(default_factory=list)
    frames: int = 0


def is_plain(value: object, depth: int = 3) -> bool:
    """Whether a copy of it would serve as well, as for a score with its move."""
    if value is None or isinstance(value, Number | str | Enum):
        return True
    if isinstance(value, dict):
        value = list(value.values())
    parts = value if isinstance(value, list | tuple) else getattr(value, "__dict__", {}).values()
    is_record = bool(parts) or isinstance(value, list | tuple)
    return bool(depth) and is_record and all(is_plain(part, depth - 1) for part in parts)


def searches(trees: Iterable[ast.Module]) -> list[ast.FunctionDef]:
    """The functions that may call themselves, give a result, and never wait for a person."""
    functions = [n for tree in trees for n in ast.walk(tree) if isinstance(n, ast.FunctionDef)]
    calls: dict[str, set[str]] = defaultdict(set)
    for function in functions:
        calls[function.name].update(called_by(function))

    def is_search(function: ast.FunctionDef) -> bool:
        queue = list(set(called_by(function)))
        for name in queue:
            queue += calls[name].difference(queue)
        decorators = {ast.unparse(each) for each in function.decorator_list}
        is_ordinary = decorators <= _HARMLESS_DECORATORS and not function.name.startswith("__")
        answers = any(isinstance(node, ast.Return) and node.value for node in ast.walk(function))
        return is_ordinary and answers and function.name in queue and _WAITING.isdisjoint(queue)

    return [each for each in functions if is_search(each) and not _remembers(each)]


def _remembers(function: ast.FunctionDef) -> bool:
    """A search with a memo is quick, and later turns may need what it stored."""
    nodes = list(ast.walk(function))
    stores = (n for n in nodes if isinstance(n, ast.Subscript) and isinstance(n.ctx, ast.Store))
    tests = (n for n in nodes if isinstance(n, ast.Compare) and "In" in type(n.ops[0]).__name__)
    tested = {ast.unparse(test.comparators[0]) + ast.unparse(test.left) for test in tests}
    return any(ast.unparse(store.value) + ast.unparse(store.slice) in tested for store in stores)
