"""What to give an argument or a variable, judging by its name and by how the code uses it."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from functools import cached_property
from itertools import islice, product
from typing import Final

from noughts.audit.fitting.names import Role, role_of, says
from noughts.audit.fitting.python.adapter import Seat
from noughts.audit.fitting.python.outline import (
    UNKNOWN,
    Outline,
    Routine,
    key_of,
    literal,
    name_of,
    value_of,
)
from noughts.audit.fitting.python.slots import SIDES, Slot
from noughts.audit.fitting.python.state import Variable, Variables
from noughts.audit.fitting.python.switches import switches
from noughts.audit.fitting.ranking import HARDEST
from noughts.audit.runners.python import Module
from noughts.board import Rules

_MOST_LEVELS: Final = 10
_MOST_RECORDS: Final = 8
_SILENT_LOGGER: Final = '_logging.Logger("silent", 100)'
_BLANKS: Final = 'board.count(".")'


class Values:
    """Each method lists source text for the values to try, likeliest first."""

    def __init__(
        self, reach: Sequence[Routine], state: Variables, outline: Outline, rules: Rules
    ) -> None:
        self._state, self._outline, self._rules = state, outline, rules
        self._nodes = [(node, each.module) for each in reach for node in each.nodes]
        self._negated = {name_of(n.operand) for n, _ in self._nodes if isinstance(n, ast.UnaryOp)}
        self._tables = [found for node, module in self._nodes for found in _looked_up(node, module)]
        self._compared: dict[str, list[object]] = {}

    def for_slot(self, slot: Slot, seat: Seat) -> list[str]:
        name, role, given = slot.name, slot.role, list(slot.given)
        if slot.fields:
            ways = product(*(self.for_slot(each, seat) or ["None"] for each in slot.fields))
            return [slot.template % each for each in islice(ways, _MOST_RECORDS)]
        if role == "board":
            return ["grid" + slot.part]
        if slot.made_by:
            return self._player(*slot.made_by, seat.theirs if role == "theirs" else seat.mine, seat)
        if role in SIDES and len(given) == 2 and not {*given} & {*seat.symbols}:
            return _one_of(given, seat.theirs if role == "theirs" else seat.mine, seat)
        if role in SIDES and set(given) <= set(seat.symbols[:2]):
            if seat.own and len(given) == 1 and role != "turn":
                return given
            return [seat.theirs] if role == "theirs" else self._side(name, seat)
        is_settled = len(given) == 1 and role_of(name) != "level"
        if role == "level" and not is_settled and (hardest := self._hardest(name)):
            return hardest
        if role == "flag" and not given:
            return self._flags(seat, ["False", "True"] if says(name, r"\w*min\w*") else [])
        if role == "depth" and not given:
            played, size = f"{self._rules.size} - {_BLANKS}", str(self._rules.size)
            return ["0", played, _BLANKS] if self._goes_up(name) else [_BLANKS, size, "0"]
        usual: dict[Role | None, list[str]] = {
            "alpha": ['float("-inf")'],
            "beta": ['float("inf")'],
            "score": ["0"],
            "memory": ["{}"],
            "count": [f"{self._rules.size} - {_BLANKS}", f"{self._rules.size + 1} - {_BLANKS}"],
            "size": [str(self._rules.rows)],
            "window": ["_tk.Tk()"],
            "title": ['"Bot"'],
            "level": self._as_an_amount(slot.default),
            "effort": ["1000"],
            "chance": ["_random"],  # Whose draws can be listed, unlike a new generator's.
            "chatter": ["False"],
            "logger": [_SILENT_LOGGER],
            "free": [_BLANKS] if self._is_a_number(name) else self._free(),
            "opener": [seat.mark_of(self._rules.first)],
        }
        if role not in (*SIDES, "flag") and len(given) > 1 and all(map(str.isdecimal, given)):
            return [max(given, key=int)]  # Its strongest setting, and not the one that fares best.
        return given or usual.get(role, [slot.default] * bool(slot.default))

    def for_variable(self, variable: Variable, seat: Seat) -> list[str]:
        """Nothing, if it is to be left as it is."""
        name, value, state = variable.name, variable.value, self._state
        role, text = role_of(name), literal(value)
        unset = value is UNKNOWN or text in ("None", '""', '" "')
        if not state.is_read(name):
            return []
        if state.is_unmade_widget(variable):
            return ["_tk.Frame()"]
        if (value is UNKNOWN or value is None) and self._is_a_logger(name):
            return [_SILENT_LOGGER]
        if value is UNKNOWN and self._is_its_own_memory(name):
            return ["{}"]
        counts = type(value) is int and name in self._outline.counters and role in ("count", "turn")
        if counts or state.is_tested_counter(variable):
            played = f"{self._rules.size + value} - {_BLANKS}"
            return [_BLANKS] if value == self._rules.size else [played]
        if role == "free" and isinstance(value, list | set) and len(value) == self._rules.size:
            if not state.is_kept_elsewhere(variable) and not isinstance(value, set):
                return []
            every = sorted(value) if isinstance(value, set) else value
            free = f'[cell for cell, mark in zip({every!r}, board) if mark == "."]'
            return [f"set({free})" if isinstance(value, set) else free]
        is_switch = name in switches(self._outline) and not state.is_set_here(name)
        is_switch &= sum(each == name for each, *_ in self._outline.assignments) > 1
        if (role == "level" or is_switch) and (hardest := self._hardest(name, value)):
            return hardest
        if setting := self._hardest_setting(name):
            return [setting]
        if isinstance(value, bool) and role in ("turn", "flag", "mark"):
            is_a_trait = variable.lasting and "." in variable.place and role == "flag"
            return (
                [] if is_a_trait and name not in self._outline.reassigned else self._flags(seat, [])
            )
        if role == "turn" and (unset or text):
            return self._side(name, seat)
        if role in ("mine", "theirs") and unset:
            return [seat.mine if role == "mine" else seat.theirs]
        if role == "mark" and (
            unset or (text in seat.symbols[:2] and name in self._outline.reassigned)
        ):
            return [seat.mine, seat.theirs]
        if value is UNKNOWN:  # It is set as a game begins.
            first = self._outline.first_value(name)
            small = isinstance(first, list | tuple | dict) and 0 < len(first) <= 4
            return [repr(first)] if literal(first) or (small and "<" not in repr(first)) else []
        return self._reset(name, text, seat) if variable.lasting and state.is_set_here(name) else []

    def _reset(self, name: str, start: str, seat: Seat) -> list[str]:
        """For what a call changes: its value at the start, unless a game would have moved it on."""
        if start == "True" and says(name, "first (move|turn)|opening"):
            return [f"{_BLANKS} > {self._rules.size - 2}"]
        if start == "True":
            return ["True", "False"]
        is_a_mark = start in seat.symbols[:2] and start.startswith('"')
        return [start, seat.mine] if is_a_mark and start != seat.mine else [start] * bool(start)

    def _player(self, kind: str, slots: Sequence[Slot], mark: str, seat: Seat) -> list[str]:
        ways = [[mark] if each.role in SIDES else self.for_slot(each, seat) for each in slots]
        given = (each.passing([*way, "None"][0]) for each, way in zip(slots, ways, strict=True))
        return [f"{kind}({', '.join(given)})"]

    def _is_its_own_memory(self, name: str) -> bool:
        """Whether it starts empty, and nothing but the bot fills it."""
        given = {ast.unparse(node) for each, node, _ in self._outline.assignments if each == name}
        return bool(given) and given <= {"{}", "dict()"} and self._state.is_filled_only_here(name)

    def _is_a_logger(self, name: str) -> bool:
        attributes = (node for node, _ in self._nodes if isinstance(node, ast.Attribute))
        used = {each.attr for each in attributes if name_of(each.value) == name}
        return bool(used) and used <= {"debug", "info", "warning", "error", "critical", "log"}

    def _side(self, name: str, seat: Seat) -> list[str]:
        """The mover's mark, unless the code names the sides otherwise than it marks them."""
        values = self._compared_with(name)
        values = [*(e for v in values if isinstance(v, Enum) for e in type(v)), *values]
        tested = [*dict.fromkeys(map(literal, values))]
        foreign = [text for text in tested if text not in (*seat.symbols, "None")]
        negated = name in self._negated
        if foreign and not set(tested) & set(seat.symbols[:2]):
            if len(foreign) == 2:
                return [seat.mine, *_one_of(foreign, seat.mine, seat)]
            numbered = _one_of(["1", "2"], seat.mine, seat) * (foreign == ["1"] and not seat.own)
            others = [*foreign[:2], *numbered, *(text for text in "012" if foreign[0].isdigit())]
            return [seat.mine, *others]
        return [seat.mine, *(["1", "-1"] if negated and "-1" not in seat.symbols else [])]

    def _flags(self, seat: Seat, order: list[str]) -> list[str]:
        return (order or ["True", "False"]) if seat.own else ['player == "X"', 'player == "O"']

    def _free(self) -> list[str]:
        cells = '[{} for i, mark in enumerate(board) if mark == "."]'
        return [cells.format(cell) for cell in ("i", "i + 1", f"divmod(i, {self._rules.columns})")]

    def _hardest(self, name: str, usual: object = None) -> list[str]:
        levels = self._compared_with(name)
        words = [each for each in levels if isinstance(each, str)]
        levels += [
            each for level in (*levels, usual) if isinstance(level, Enum) for each in type(level)
        ]
        keys = [
            key for table, by in self._tables if name_of(_uncalled(by)) == name for key in table
        ]
        if hardest := _top_level([*levels, *keys, usual]):
            return [literal(hardest)]
        if switch := switches(self._outline).get(name):
            return [switch]
        if words and all(says(word, "easy|medium|normal|random") for word in words):
            return [literal("hard")]
        if words and all(map(str.isdecimal, words)):
            return [literal(str(max(map(int, words)) + more)) for more in (1, 0)]
        numbers = [each for each in levels if type(each) is int]
        if type(usual) is int and numbers and usual > max(numbers):
            return [str(usual)]
        return [str(max(numbers) + more) for more in (1, 0)] if numbers else []

    def _as_an_amount(self, default: str) -> list[str]:
        """For a level that is never tested: a depth, or else a chance of playing well or badly."""
        if default.startswith("0."):
            return ["1.0", "0.0"]
        deepest = str(self._rules.size)
        return [deepest, default] if default.isdecimal() else [default or deepest]

    def _hardest_setting(self, name: str) -> str:
        """For `depth = DEPTHS[level]`, what the hardest level would have set."""
        given = ((node, module) for each, node, module in self._outline.assignments if each == name)
        tables = (table for node, module in given for table, _ in _looked_up(node, module))
        found = [table[_top_level(table)] for table in tables]
        return literal(found[0]) if found else self._set_at_hardest.get(name, "")

    @cached_property
    def _set_at_hardest(self) -> dict[str, str]:
        """The numbers in `if level == "hard": self.depth = 9`."""
        branches: dict[object, dict[str, str]] = {}
        for node, module in self._outline.nodes:
            match node:
                case ast.If(ast.Compare(_, [ast.Eq()], [ast.Constant(level)]), body):
                    settings = (each for each in body if isinstance(each, ast.Assign))
                    values = {name_of(s.targets[0]): value_of(s.value, module) for s in settings}
                    if numbers := {
                        n: repr(v) for n, v in values.items() if type(v) in (int, float)
                    }:
                        branches[level] = numbers
        return branches.get(_top_level(branches), {})

    def _compared_with(self, name: str) -> list[object]:
        if name not in self._compared:
            names = {name, *self._kept_as(name)}
            self._compared[name] = [
                value
                for node, module in self._nodes
                if isinstance(node, ast.Compare) and key_of(_uncalled(node.left)) in names
                for value in [value_of(node.comparators[0], module)]
                if literal(value)
            ]
        return self._compared[name]

    def _kept_as(self, name: str) -> Iterator[str]:
        """The attributes in which constructors keep a parameter."""
        starts = (each for each in self._outline.routines if each.name == "__init__")
        for node in (node for each in starts for node in each.nodes):
            match node:
                case ast.Assign([ast.Attribute(_, kept)], ast.Name(given)) if given == name:
                    yield kept

    def _is_a_number(self, name: str) -> bool:
        """As in `moves_left - 1`."""
        for node, _ in self._nodes:
            match node:
                case ast.BinOp(left, ast.Sub(), ast.Constant()) | ast.AugAssign(
                    left, ast.Sub(), ast.Constant()
                ) if name_of(left) == name:
                    return True
        return False

    def _goes_up(self, name: str) -> bool:
        sums = (node for node, _ in self._nodes if isinstance(node, ast.BinOp))
        return any(name_of(each.left) == name and isinstance(each.op, ast.Add) for each in sums)


def _one_of(sides: list[str], mark: str, seat: Seat) -> list[str]:
    """For code that names the sides otherwise than it marks them."""
    x, o = sorted(sides, key=lambda side: not says(side, "x|cross|1|one|first"))
    return [f"{a} if {mark} == {seat.symbols.x} else {b}" for a, b in ((x, o), (o, x))]


def _top_level(levels: Iterable[object]) -> object:
    words = {getattr(each, "name", each): each for each in levels if isinstance(each, str | Enum)}
    return next((words[w] for top in HARDEST.split("|") for w in words if says(w, top)), None)


def _looked_up(node: ast.AST, module: Module) -> Iterator[tuple[dict[object, object], ast.expr]]:
    """A dict of levels and its key, if this looks something up in one."""
    match node:
        case ast.Subscript(holder, key) | ast.Call(ast.Attribute(holder, "get"), [key, *_]):
            table = isinstance(holder, ast.Name | ast.Dict) and value_of(holder, module)
            if isinstance(table, dict) and len(table) < _MOST_LEVELS and _top_level(table):
                yield table, key


def _uncalled(node: ast.expr) -> ast.expr:
    """`level`, in `level.get()` or `level.lower()`."""
    is_method = isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)
    return getattr(getattr(node, "func", node), "value", node) if is_method else node
