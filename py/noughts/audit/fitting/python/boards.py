"""The shapes that a board takes in people's code."""

import ast
from collections.abc import Iterator
from typing import Any, Final, NamedTuple

from noughts.audit.conventions import LAYOUTS, Layout
from noughts.audit.fitting.names import role_of
from noughts.audit.fitting.python.outline import UNKNOWN, Outline, literal, value_of
from noughts.board import Rules

_NUMPY: Final = "numpy.array"


class Shape(NamedTuple):
    """`build` makes the board from the flat list `cells`, and `flatten` reads `{}` back.

    Its own cells count from `first`, unless it is a dict with other `keys`.
    """

    words: str
    build: str
    flatten: str = "list({})"
    first: int = 0
    keys: bool = False
    bits: bool = False

    @property
    def has_rows(self) -> bool:
        return "cells[i:" in self.build or ".reshape" in self.build

    @property
    def is_text(self) -> bool:
        return '"".join' in self.build


class Blank(NamedTuple):
    """An empty board as the code makes it. `blank` is source text, which may use the cell `i`."""

    shape: Shape
    blank: str


def standard_shapes(rules: Rules) -> dict[Layout, Shape]:
    rows = f"for i in range(0, {rules.size}, {rules.columns})"
    row, joined = f"cells[i:i + {rules.columns}]", "[mark for row in {} for mark in row]"
    ways: dict[Layout, tuple[Any, ...]] = {
        "flat": ("list(cells)",),
        "nested": (f"[{row} {rows}]", joined),
        "tuple": ("tuple(cells)",),
        "string": ('"".join(cells)',),
        "rows": (f'["".join({row}) {rows}]', joined),
        "padded": ('["#"] + cells', "{}[1:]", 1),  # Not a blank, or a search would find it.
        "dict": ("dict(enumerate(cells, 1))", "list({}.values())", 1),
    }
    return {layout: Shape(LAYOUTS[layout], *way) for layout, way in ways.items()}


def usual_shapes(rules: Rules, numpy: bool) -> list[Shape]:
    shapes = list(standard_shapes(rules).values())
    nested = shapes[1]
    frozen = nested._replace(words="a tuple of rows", build=f"tuple(map(tuple, {nested.build}))")
    arrays = [_array((rules.rows, rules.columns), ""), _array((rules.size,), "")] if numpy else []
    return [*arrays, *shapes, frozen]


def widget_shapes(rules: Rules) -> list[Shape]:
    """For a window whose buttons are its only record of the board."""
    shapes, buttons = standard_shapes(rules), "[_tk.Button(text=mark) for mark in {}]"
    rows = f"[{buttons.format('row')} for row in {shapes['nested'].build}]"
    return [
        Shape("rows of buttons", rows, '[each["text"] for row in {} for each in row]'),
        Shape("a list of buttons", buttons.format("cells"), '[each["text"] for each in {}]'),
    ]


def list_shapes(rules: Rules) -> list[Shape]:
    """The bot's cells and its opponent's, for each usual way to name a cell."""
    shapes = []
    for cell, first in (("i", 0), ("i + 1", 1), (f"divmod(i, {rules.columns})", 0)):
        held = f"[{cell} for i, mark in enumerate(cells) if mark == side]"
        mark = f'player if {cell} in {{0}}[0] else other if {cell} in {{0}}[1] else "."'
        build, flatten = (
            f"[{held} for side in (player, other)]",
            f"[{mark} for i in range({rules.size})]",
        )
        shapes.append(Shape("a list of cells for each side", build, flatten, first))
    return shapes


def bit_shape(rules: Rules) -> Shape:
    held = "sum(1 << i for i, mark in enumerate(cells) if mark == side)"
    mark = 'player if {0}[0] >> i & 1 else other if {0}[1] >> i & 1 else "."'
    build = f"[{held} for side in (player, other)]"
    return Shape("bits for each side", build, f"[{mark} for i in range({rules.size})]", bits=True)


def empty_boards(outline: Outline, rules: Rules) -> Iterator[Blank]:
    """Each that the code writes out, as in `board = [" "] * 9`."""
    returns = ((node.value, m) for node, m in outline.nodes if isinstance(node, ast.Return))
    returned = [("board", node, module) for node, module in returns if node]
    defaults = (
        (n, m)
        for node, m in outline.nodes
        if isinstance(node, ast.arguments)
        for n in node.defaults
    )
    returned += [("board", node, module) for node, module in defaults]
    for name, node, module in [*outline.assignments, *returned]:
        used_so = role_of(name) == "board" or (name in outline.changed and not role_of(name))
        found = used_so and not isinstance(node, ast.Name) and value_of(node, module)
        if found is UNKNOWN:  # A function makes it, and may have been run in loading.
            found = module.names.get(name)
        if empty := as_empty_board(found, rules):
            yield empty


def as_empty_board(value: object, rules: Rules) -> Blank | None:
    if not (found := shape_of(value, rules)):
        return None
    shape, cells = found
    texts = [literal(cell) for cell in cells]
    if len(set(texts)) == 1 and texts[0]:
        return Blank(shape, texts[0])
    for start, number in enumerate(("i", "i + 1")):
        for kind, blank in ((int, number), (str, f"str({number})")):
            if texts == [literal(kind(cell + start)) for cell in range(rules.size)]:
                return Blank(shape, blank)
    return None


def shape_of(value: Any, rules: Rules) -> tuple[Shape, list[object]] | None:
    """The shape and the cells of a value that has as many as a board."""
    shapes, size = standard_shapes(rules), rules.size
    if type(value).__name__ == "ndarray" and value.size == size:
        return _array(value.shape, value.dtype.name), value.ravel().tolist()
    if isinstance(value, dict) and len(value) == size:
        build = f"dict(zip({list(value)!r}, cells))"
        keyed = Shape("a dict", build, shapes["dict"].flatten, keys=True)
        return shapes["dict"] if list(value) == [*range(1, size + 1)] else keyed, [*value.values()]
    if isinstance(value, str):
        return (shapes["string"], list(value)) if len(value) == size else None
    if not isinstance(value, list | tuple):
        return None
    if len(value) == rules.rows and all(_is_row(row, rules) for row in value):
        shape = shapes["rows" if isinstance(value[0], str) else "nested"]
        shape = usual_shapes(rules, False)[-1] if isinstance(value[0], tuple) else shape
        return shape, [cell for row in value for cell in row]
    if len(value) == size:
        return shapes["flat" if isinstance(value, list) else "tuple"], list(value)
    if len(value) == size + 1 and literal(value[0]):
        return shapes["padded"]._replace(build=f"[{literal(value[0])}] + cells"), list(value[1:])
    return None


def _is_row(row: object, rules: Rules) -> bool:
    return isinstance(row, list | tuple | str) and len(row) == rules.columns


def _array(dimensions: tuple[int, ...], kind: str) -> Shape:
    typed = f", dtype={kind}" if kind == "object" else ", dtype=float" * kind.startswith("float")
    build = f"{_NUMPY}(cells{typed})" + f".reshape{dimensions}" * (len(dimensions) > 1)
    return Shape("a NumPy array", build, "{}.ravel().tolist()")
