"""Find the boards among a running program's variables, and read their cells."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import Enum
from functools import lru_cache
from numbers import Real
from types import CodeType, FunctionType, ModuleType
from typing import Any, Final, NamedTuple

from noughts.audit.playing.sitting import Scope
from noughts.audit.runners.toolkits import StandIn
from noughts.board import Rules

Cells = tuple[str, ...]

_MOST_OBJECTS: Final = 1_500
_DEEPEST: Final = 3
_LONGEST_DRAWING: Final = 500
_WIDGETS_OWN: Final = ("master", "_master", "_options", "_cell")


class Place(NamedTuple):
    """An expression for a board, and the attribute, key or option of each cell with its mark."""

    board: str
    part: str = ""


class View(NamedTuple):
    """`settings` are the small values beside the boards, which a menu may have changed."""

    boards: dict[Place, Cells]
    settings: frozenset[tuple[str, str]] = frozenset()


def view(scopes: Iterable[Scope], rules: Rules) -> View:
    """The plainest expressions come first."""
    members = [_members(scope) for scope in scopes]
    queue = [(name, value, 0) for scope in members for name, value in scope]
    queue += [(*gathered, _DEEPEST) for scope in members for gathered in _gathered(scope, rules)]
    seen, boards, settings = set[int](), dict[Place, Cells](), set[tuple[str, str]]()
    for path, value, depth in queue:
        if isinstance(value, str | Enum | None) or (isinstance(value, int) and abs(value) < 10):
            settings.add((path, _text(value)))
        if id(value) in seen or len(seen) > _MOST_OBJECTS:
            continue
        seen.add(id(value))
        if cells := _cells(value, rules):
            for part in ("", *_parts(cells[0])):
                boards.setdefault(Place(path, part), _shown(cells, part))
        if path == "controls" and isinstance(value, list):  # The buttons may be in no list.
            runs = [(start, start + rules.size) for start in range(len(value) - rules.size + 1)]
            queue += [(f"{path}[{start}:{end}]", value[start:end], depth) for start, end in runs]
        if depth == _DEEPEST or isinstance(value, ModuleType | FunctionType | Enum):
            continue
        if isinstance(value, dict) and len(value) < _MOST_OBJECTS:
            queue += [(f"{path}[{key!r}]", each, depth + 1) for key, each in _members(value)]
        held = _members(getattr(value, "__dict__", {}))
        queue += [(f"{path}.{name}", each, depth + 1) for name, each in held]
    return View(boards, frozenset(settings))


def read(place: Place, scopes: Iterable[Scope], rules: Rules) -> Iterator[Cells]:
    """In each scope that has such a board."""
    name, boards = re.split(r"\W", place.board.lstrip("["))[0], dict[int, object]()
    for scope in scopes:
        if name in scope:
            with suppress(Exception):  # The name may mean something else here.
                board = eval(_compiled(place.board), {}, scope)
                boards[id(board)] = board
    for board in boards.values():
        if cells := _cells(board, rules):
            yield _shown(cells, place.part)


@lru_cache
def _compiled(expression: str) -> CodeType:
    return compile(expression, "<board>", "eval")


def _members(names: Any) -> list[tuple[str, object]]:
    named = [(name, value) for name, value in names.items() if isinstance(name, str)]
    return [(name, value) for name, value in named if not name.startswith("__")]


def _gathered(members: list[tuple[str, object]], rules: Rules) -> Iterator[tuple[str, object]]:
    """A variable for each cell, set one after another, all blank or numbered but for an opening."""
    plain = [(name, value) for name, value in members if isinstance(value, str | int)]
    for start in range(len(plain) - rules.size + 1):
        names, values = zip(*plain[start : start + rules.size], strict=True)
        numbered = sum(str(value) == str(number) for number, value in enumerate(values, 1))
        if max(numbered, *map(values.count, values)) >= rules.size - 1:
            yield f"[{', '.join(names)}]", list(values)


def _cells(value: Any, rules: Rules) -> list[Any] | None:
    """Row by row, from a flat or nested list, string, dict or array. Index 0 may be unused."""
    if isinstance(value, str) and len(value) > rules.size + 1:  # It may be the drawing itself.
        value = "".join(filter(str.isalnum, value[:_LONGEST_DRAWING]))
    items = _items(value)
    if isinstance(value, str) and len(set(value) - set("0123456789")) > 3:
        return None
    if len(items) == rules.rows and all(len(_items(row)) == rules.columns for row in items):
        return [cell for row in items for cell in _items(row)]
    return items[-rules.size :] if len(items) - rules.size in (0, 1) else None


def _items(value: Any) -> list[Any]:
    if isinstance(value, dict):
        keys = list(value)[:_MOST_OBJECTS]
        with suppress(TypeError):
            is_numbered = not any(isinstance(key, str) and not key.isdigit() for key in keys)
            keys = sorted(keys) if is_numbered else keys
        return [value[key] for key in keys]
    value = value.tolist() if hasattr(type(value), "tolist") else value
    return list(value[:_MOST_OBJECTS]) if isinstance(value, list | tuple | str) else []


def _parts(cell: Any) -> list[str]:
    if isinstance(cell, Enum):
        return []
    names = cell if isinstance(cell, dict) else getattr(cell, "__dict__", {})
    options = ["text", "value", "image"] * isinstance(cell, StandIn)
    return [*(name for name, _ in _members(names) if name not in _WIDGETS_OWN), *options]


def _shown(cells: list[Any], part: str) -> Cells:
    return tuple(_text(_within(cell, part) if part else cell) for cell in cells)


def _within(cell: Any, part: str) -> object:
    if part in getattr(cell, "__dict__", ()):
        return vars(cell)[part]
    is_keyed = isinstance(cell, StandIn) or (isinstance(cell, dict) and part in cell)
    return cell[part] if is_keyed else None


def _text(value: Any) -> str:
    """The same in every run, so with no address in it."""
    if isinstance(value, Enum):
        return value.name
    if value is None or isinstance(value, str):
        return str(value)
    if isinstance(value, Real):
        return f"{float(value):g}"
    if isinstance(value, StandIn) and value["file"]:
        return str(value["file"])
    parts = value if isinstance(value, list | tuple) else getattr(value, "__dict__", {}).values()
    plain = [_text(part) for part in parts if isinstance(part, str | Real | Enum)]
    return f"{type(value).__name__}({', '.join(plain)})"
