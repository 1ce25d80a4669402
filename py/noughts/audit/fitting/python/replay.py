"""Set a position up by playing its moves through their own method.

Whatever else a move changes, such as a counter, a list of free cells or a hash, is then right.
"""

import ast
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, Final, NamedTuple

from noughts.audit.fitting.names import role_of, says
from noughts.audit.fitting.python.adapter import Seat
from noughts.audit.fitting.python.boards import Blank, Shape, as_empty_board, shape_of
from noughts.audit.fitting.python.outline import Outline, Routine, literal
from noughts.audit.fitting.python.slots import SIDES
from noughts.audit.fitting.python.state import Variable, Variables
from noughts.audit.fitting.symbols import Symbols
from noughts.board import Rules

_MOVING: Final = (
    r"move|play|place|mark|put|set|insert|update|claim|occupy|push|step|turn|apply|fill|add|make"
    r"|select|take|result|next|\w*jug\w+|\w*jog\w+"
)
_NOT_MOVING: Final = r"undo|un[a-z]+|is|check|valid|get|clear|remove|draw|print|best|random|human"
_MOST_METHODS: Final = 4

Change = tuple[Variable, Variable]
Run = Callable[[list[str]], dict[str, Any] | None]
"""Makes the objects and runs these lines, on one known board. Gives the variables, if it can."""


class Replay(NamedTuple):
    """`loop` plays the moves on `target`, or an object that it holds, changing what is `kept`."""

    target: str
    loop: tuple[str, ...]
    kept: frozenset[str] = frozenset()
    board: Variable | None = None
    """Where the marks can be seen, if anywhere, and `empty` is how."""
    empty: Blank | None = None
    symbols: Symbols | None = None
    """If the method isn't told the mark, those that it uses."""
    turn: str = ""
    """The variable in which such a method keeps the mark of the side to move."""
    column_first: bool = False

    def lines(self, first: str, seat: Seat) -> list[str]:
        mark = seat.mark_of(first)
        return [*[f"{self.turn} = {mark}"] * bool(self.turn), *self.loop]


class Replays:
    """`cells` is the board on which they are tried, as our marks."""

    def __init__(
        self, entry: Routine, outline: Outline, state: Variables, rules: Rules, cells: str
    ) -> None:
        self._entry, self._outline, self._state = entry, outline, state
        self._rules, self._cells = rules, cells
        self._reach = outline.reach(entry)

    def find(self, target: str, run: Run) -> Replay | None:
        """For the object that the adapter calls `target`, or one that it holds."""
        if not (names := run([])):
            return None
        whole = names[target]
        held = {f"{target}.{name}": value for name, value in getattr(whole, "__dict__", {}).items()}
        before = self._state.attributes(target, whole)
        for place, holder in {target: whole, **held}.items():
            for method in islice(self._methods(type(holder)), _MOST_METHODS):
                for call, column_first in self._calls(method):
                    loop = self._loop(place, method, call, type(holder))
                    after = run(loop)
                    if after and type(after[target]) is type(whole):
                        changes = _changes(before, self._state.attributes(target, after[target]))
                        kept = frozenset(old.name for old, _ in changes)
                        found = Replay(target, tuple(loop), kept, column_first=column_first)
                        if replay := self._checked(found, place, changes, method in self._reach):
                            return replay
        return None

    def _methods(self, kind: type) -> Iterator[Routine]:
        """Those that the bot uses to try a move come first."""
        names = dir(kind) if self._outline.defines(kind) else []
        named = (n for n in names if says(n, _MOVING) and not says(n, _NOT_MOVING))
        methods = filter(None, (self._outline.method(kind, name) for name in named))
        for method in sorted(methods, key=lambda each: each not in self._reach):
            reach = self._outline.reach(method)
            is_quiet = not any({"input", "open", "dump"} & each.called for each in reach)
            if is_quiet and self._entry not in reach and not self._outline.searches(method):
                yield method

    def _calls(self, method: Routine) -> Iterator[tuple[str, bool]]:
        """Its arguments for the cell `i`, and whether they have the column first."""
        if not isinstance(method.node, ast.FunctionDef):
            return
        names = method.parameters[1:]
        needed = names[: len(names) - len(method.node.args.defaults)]
        marks = [name for name in names if role_of(name) in SIDES][:1]
        marks = marks or [name for name in needed[1:] if role_of(name) != "cell"][-1:]
        names = names[: max([len(needed), *(names.index(name) + 1 for name in marks)])]
        row, column = f"i // {self._rules.columns}", f"i % {self._rules.columns}"
        pairs = [(row, column), (column, row), (f"{row} + 1", f"{column} + 1")]
        singles = [("i",), ("i + 1",), ("str(i + 1)",), *((f"({a}, {b})",) for a, b in pairs)]
        for mark in dict.fromkeys([*marks, *[""] * (not marks or role_of(marks[0]) not in SIDES)]):
            for cell in (*singles, *pairs):
                parts = iter(cell)
                if len(cell) == len(names) - bool(mark):
                    given = ", ".join("cells[i]" if n == mark else next(parts) for n in names)
                    yield given, cell[0].lstrip("(") == column

    def _loop(self, place: str, method: Routine, call: str, kind: type) -> list[str]:
        returns = (node.value for node in method.nodes if isinstance(node, ast.Return))
        makes = {kind.__name__, "copy", "deepcopy", "__class__"} & method.called
        renewed = f"{place} = " if makes and any(returns) else ""
        return taking_turns(self._rules, f"{renewed}{place}.{method.name}({call})")

    def _checked(
        self, replay: Replay, place: str, changes: Sequence[Change], is_used: bool
    ) -> Replay | None:
        """It must mark the right cells. If none can be seen, the bot must use it too."""
        views = [(old, view) for old, new in changes for view in self._views(old.value, new.value)]
        for board, (empty, cells) in views:
            if marks := self._marks(cells):
                replay = replay._replace(board=board, empty=empty)
                x, o = map(literal, marks)
                if "cells[i]" in replay.loop[-1] or not (x and o):
                    return replay
                flipped = (a for a, b in changes if (literal(a.value), literal(b.value)) == (x, o))
                turn = next((v.place for v in flipped if v.place.rpartition(".")[0] == place), "")
                return replay._replace(symbols=Symbols(x, o, empty.blank), turn=turn)
        return replay if changes and is_used and not views else None

    def _views(self, old: object, new: object) -> Iterator[tuple[Blank, list[object]]]:
        """If it is a board, its cells, or one attribute of each."""
        start, end = shape_of(old, self._rules), shape_of(new, self._rules)
        if not (start and end):
            return
        if empty := as_empty_board(old, self._rules):
            yield empty, end[1]
        for name in getattr(start[1][0], "__dict__", ()):
            blanks = {literal(getattr(cell, name, None)) for cell in start[1]}
            flatten = f"[each.{name} for each in {start[0].flatten}]"
            if len(blanks) == 1 and all(blanks):
                shape = Shape("an object for each cell", "list(cells)", flatten)
                yield Blank(shape, *blanks), [getattr(cell, name, None) for cell in end[1]]

    def _marks(self, cells: list[object]) -> tuple[object, object] | None:
        """What stands for X and for O, if each is in just its own cells."""
        x, o = (cells[self._cells.index(side)] for side in "XO")
        found = "".join(
            "X" if cell is x or cell == x else "O" if cell == o else "." for cell in cells
        )
        return (x, o) if found == self._cells else None


def taking_turns(rules: Rules, line: str) -> list[str]:
    """A loop that runs the line for each marked cell `i`, in an order that a game could have."""
    sides = "OX" if rules.first == "O" else "XO"
    return [
        f'played = [i for side in "{sides}" for i, mark in enumerate(board) if mark == side]',
        "for i in sorted(played, key=lambda i: board[:i].count(board[i])):  # Taking turns.",
        f"    {line}",
    ]


def _changes(before: Sequence[Variable], after: Sequence[Variable]) -> list[Change]:
    pairs = ((old, new) for old in before for new in after if old.place == new.place)
    return [(old, new) for old, new in pairs if _text(old.value) != _text(new.value)]


def _text(value: object, depth: int = 4) -> str:
    """Equal for equal contents, though the objects were made apart."""
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple):
        return repr([_text(each, depth - 1) for each in value]) if depth else ""
    if hasattr(value, "__dict__") and not literal(value):
        return _text(vars(value), depth) if depth else ""
    return repr(value)
