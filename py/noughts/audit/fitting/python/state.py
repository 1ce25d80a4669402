"""The globals and attributes that a bot reads, which its game would have kept up to date."""

import ast
import inspect
import re
from collections import defaultdict
from collections.abc import Iterator
from string import digits
from typing import Any, Final, NamedTuple

from noughts.audit.fitting.names import role_of, says
from noughts.audit.fitting.python.adapter import is_numbered, unhidden
from noughts.audit.fitting.python.boards import Blank, as_empty_board, shape_of
from noughts.audit.fitting.python.outline import (
    UNKNOWN,
    Outline,
    Routine,
    changed_by,
    is_store,
    key_of,
    literal,
    module_spelling,
    name_of,
)
from noughts.audit.runners.python import Module
from noughts.audit.runners.toolkits import StandIn
from noughts.board import Rules

_LEARNING: Final = r"train\w*|learn\w*|update|load|fit|back\w+"


class Variable(NamedTuple):
    """`place` is how the adapter says it, and `value` is what it holds at the start."""

    name: str
    place: str
    value: Any
    lasting: bool = True
    """Whether it outlives a call, unlike an attribute of an object made for that call."""

    @property
    def is_shared(self) -> bool:
        return self.lasting and self.place != f'globals()["{self.name}"]'

    def covers(self, other: "Variable") -> bool:
        return other.place in self.place.strip("()").split(", ") or other.place == self.place


class Variables:
    """For one function, with all that it calls."""

    def __init__(self, routine: Routine, outline: Outline, rules: Rules) -> None:
        self._outline, self._rules = outline, rules
        self._reach = outline.reach(routine)
        self._nodes = [node for each in self._reach for node in each.nodes]
        self._attributes = {n.attr for n in self._nodes if isinstance(n, ast.Attribute)}
        self._read = {key_of(node) for node in self._nodes if not is_store(node)}
        self._read |= {name_of(n.target) for n in self._nodes if isinstance(n, ast.AugAssign)}
        said = {id(each) for node in self._nodes if _is_message(node) for each in ast.walk(node)}
        used = (node for node in self._nodes if not is_store(node) and id(node) not in said)
        self._used = {key_of(node) for node in used}
        self._stored = {name_of(node) for node in self._nodes if is_store(node)}
        self._renewed = {name_of(node) for node in routine.nodes if is_store(node)}
        tests = (node for node in self._nodes if isinstance(node, ast.Compare))
        self._tested = {name_of(each) for test in tests for each in ast.walk(test)}
        inner = set(map(id, self._nodes))
        outer = [node for node, _ in outline.nodes if id(node) not in inner]
        self._stored_elsewhere = {name_of(node) for node in outer if is_store(node)}
        self._changed_elsewhere = {name for node in outer for name in changed_by(node)}
        self._changed = {name for node in self._nodes for name in changed_by(node)}
        self._shown = {name for node in self._nodes for name in _written_to(node)}
        self.reads_widgets = any(map(_reads_text, self._nodes))

    def globals(self) -> list[Variable]:
        found: dict[str, Variable] = {}
        for routine in self._reach:
            for name in routine.globals_read:
                value = routine.module.names.get(name, UNKNOWN)
                if value is UNKNOWN and name not in self._outline.script_globals:
                    continue  # A built-in, or a slip that must stay a NameError.
                place = global_place(name, routine.module)
                if self._outline.defines(type(value)):
                    owner = unhidden(self._outline.spelling(name, routine.module))
                    found |= {each.place: each for each in self.attributes(owner, value)}
                elif kept := self._entries(name, place, value):
                    found |= {each.place: each for each in kept}
                elif _is_data(name, value):
                    found[place] = Variable(name, place, value)
        return list(found.values())

    def _entries(self, name: str, place: str, value: object) -> list[Variable]:
        """What it uses of a dict, a module or a Streamlit session that holds a board or a level."""
        if getattr(value, "__name__", "") == "streamlit":
            name = "session_state"
            place, value = f"{place}.{name}", vars(value)[name]
        elif any(getattr(value, "__name__", "") == each.name for each in self._outline.modules):
            place, value = f"vars({place})", vars(value)
        if not isinstance(value, dict):
            return []
        held = (node for node in self._nodes if isinstance(node, ast.Attribute | ast.Subscript))
        keys = dict.fromkeys(key_of(node) for node in held if name_of(node.value) == name)
        found = [
            Variable(key, f'{place}["{key}"]', value.get(key, UNKNOWN))
            for key in keys
            if key and not hasattr(dict, key) and _is_data(key, value.get(key))
        ]
        return found if {"board", "level"} & {role_of(each.name) for each in found} else []

    def attributes(self, place: str, instance: object, depth: int = 2) -> list[Variable]:
        """Those of an object, and of the objects that it holds."""
        kinds = [kind for kind in type(instance).__mro__ if self._outline.defines(kind)]
        values = {name: value for kind in kinds[::-1] for name, value in vars(kind).items()}
        for routine in self._outline.routines:  # Some are first set after the constructor.
            if routine.owner in [kind.__name__ for kind in kinds]:
                stored = (node for node in routine.nodes if _is_own_store(node))
                values |= {name_of(n): UNKNOWN for n in stored if name_of(n) not in values}
        found = []
        for key, value in (values | getattr(instance, "__dict__", {})).items():
            name = re.sub(r"^_[A-Z]\w*?(?=__\w)", "", key)  # As it is written in its class.
            if name not in self._attributes or isinstance(value, property | classmethod):
                continue
            if self._outline.defines(type(value)) and depth:
                found += self.attributes(f"{place}.{key}", value, depth - 1)
            elif _is_data(name, value) and not key.startswith("__"):
                found.append(Variable(name, f"{place}.{key}", value))
        return found

    def boards(self, variables: list[Variable], grid: object) -> list[Variable]:
        """Those that hold the board. A name decides among several of the right shape.

        Any that a constructor set to the `grid` that it was given is one.
        """
        shaped = [v for v in variables if self.empty_board(v) and role_of(v.name) != "free"]
        named = [
            each
            for each in variables
            if each.value is grid
            or (
                role_of(each.name) == "board" and (each in shaped or self._may_be_board(each.value))
            )
        ]
        named = [each for each in named if self.reads_widgets or not self.is_unmade_widget(each)]
        named = [each for each in named if not self._only_numbers_cells(each)] or named
        found = named or [each for each in shaped if each.name in self._outline.changed][:1]
        widgets = [
            each for each in variables if says(each.name, r"\w*(buttons?|btns?|board|cells)")
        ]
        return found or self._numbered(variables) or (widgets[:1] if self.reads_widgets else [])

    def is_unmade_widget(self, variable: Variable) -> bool:
        """Whether the bot writes to it as to a label or buttons, which are made elsewhere."""
        return _is_unset(variable.value) and variable.name in self._shown

    def _only_numbers_cells(self, variable: Variable) -> bool:
        empty = self.empty_board(variable)
        return (
            bool(empty and is_numbered(empty.blank)) and variable.name not in self._outline.changed
        )

    def _numbered(self, variables: list[Variable]) -> list[Variable]:
        """A variable for each cell, such as `button1` to `button9`, taken as one."""
        families: dict[str, list[Variable]] = defaultdict(list)
        for each in sorted(variables, key=lambda each: (len(each.name), each.name)):
            families[each.name.rstrip(digits)].append(each)
        return [
            Variable(f"{cells[0].name} to {cells[-1].name}", _together(cells), UNKNOWN)
            for cells in families.values()
            if len(cells) == self._rules.size and cells[0].name[-1] in digits
        ][:1]

    def empty_board(self, variable: Variable) -> Blank | None:
        return as_empty_board(variable.value, self._rules)

    def is_read(self, name: str) -> bool:
        return name in self._read

    def matters(self, name: str) -> bool:
        """Whether it is read for more than a message."""
        return name in self._used

    def is_set_here(self, name: str) -> bool:
        """Whether the function changes it, so that it would carry over to the next board."""
        return name in self._stored

    def is_filled_only_here(self, name: str) -> bool:
        return name in self._changed - self._changed_elsewhere

    def is_tested_counter(self, variable: Variable) -> bool:
        """Such as the number of moves made, and unlike the number of nodes searched."""
        name = variable.name
        counts = type(variable.value) is int and role_of(name) not in ("outcome", "score")
        return counts and name in self._outline.counters & self._tested

    def is_kept_elsewhere(self, variable: Variable) -> bool:
        """Whether the rest of the program changes it as a game goes on, or fills it by training."""
        name, value = variable.name, variable.value
        is_own = name in self._renewed or name in self._stored - self._stored_elsewhere
        if not self.is_read(name) or (value is UNKNOWN and is_own):
            return False
        if self._is_unlearnt(variable):
            return True
        if type(value) is int:
            return self.is_tested_counter(variable)
        if not isinstance(value, list | set | dict) or len(value) > 2 * self._rules.size:
            return value is UNKNOWN
        shows = _holds_widgets(value) and not self.reads_widgets
        return name in self._changed_elsewhere and name not in self._renewed and not shows

    def _is_unlearnt(self, variable: Variable) -> bool:
        """An empty table that it only reads, or a new agent's array that training would change."""
        name, value = variable.name, variable.value
        if isinstance(value, dict):
            return not value and name not in self._stored | self._changed
        if type(value).__name__ != "ndarray" or (variable.lasting and value.any()):
            return False
        learners = (each for each in self._outline.routines if says(each.name, _LEARNING))
        nodes = (node for each in learners for node in each.nodes)
        return any(name in (is_store(n) and name_of(n), *changed_by(n)) for n in nodes)

    def _may_be_board(self, value: object) -> bool:
        found = shape_of(value, self._rules)
        return _is_unset(value) or bool(found and 0 < len({*map(literal, found[1])} - {""}) <= 3)


def global_place(name: str, module: Module) -> str:
    spelling = module_spelling(module)
    return f"{spelling}.{name}" if spelling else f'globals()["{name}"]'


def _is_data(name: str, value: object) -> bool:
    """A stand-in can be called, but one such as `button1` may be a cell."""
    is_cell = isinstance(value, StandIn) and name[-1] in digits
    return is_cell or not (callable(value) or inspect.ismodule(value))


def _holds_widgets(value: Any) -> bool:
    if isinstance(value, list | dict) and value:
        return all(map(_holds_widgets, value.values() if isinstance(value, dict) else value))
    return isinstance(value, StandIn)


def _is_unset(value: object) -> bool:
    return value is UNKNOWN or value is None or (isinstance(value, list | dict) and not value)


def _written_to(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Attribute(held, "config" | "configure" | "itemconfig" | "setText") | ast.Subscript(
            held, ast.Constant("text")
        ):
            while isinstance(held, ast.Subscript):
                held = held.value
            yield name_of(held)


def _is_message(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Name("print")):
            return True
        case ast.JoinedStr(parts):
            return any(map(_is_words, parts))
        case ast.BinOp(left, ast.Add(), right):
            return _is_words(left) or _is_words(right)
    return False


def _is_words(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and bool(re.search("[a-z]{3}", str(node.value)))


def _together(variables: list[Variable]) -> str:
    return f"({', '.join(each.place for each in variables)})"


def _reads_text(node: ast.AST) -> bool:
    match node:
        case ast.Subscript(_, ast.Constant("text"), ast.Load()) | ast.Attribute(_, "cget"):
            return True
    return False


def _is_own_store(node: ast.AST) -> bool:
    return isinstance(node, ast.Attribute) and name_of(node.value) == "self" and is_store(node)
