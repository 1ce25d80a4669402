"""An index of loaded code: its functions, what each one calls, and where each is called."""

import ast
import inspect
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, EnumMeta
from functools import cached_property
from typing import Any, Final

from noughts.audit.runners.python import MAIN, Module
from noughts.audit.runners.top_level import called_by

UNKNOWN: Final = object()
_PURE_CALLS: Final = {"range", "list", "tuple", "dict", "str", "float", "join", "fromkeys"}
_PURE_CALLS_OF_NUMPY: Final = {"zeros", "full", "array", "reshape"}
_CHANGING: Final = {"append", "remove", "add", "pop", "discard", "update", "extend"}


@dataclass(frozen=True, eq=False)
class Routine:
    """A function or a method. `owner` is the name of its class."""

    name: str
    owner: str
    node: ast.AST
    module: Module

    @property
    def title(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name

    @property
    def live(self) -> Any:
        names = self.module.names
        return (
            getattr(names.get(self.owner), self.name, None) if self.owner else names.get(self.name)
        )

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return list(ast.walk(self.node))

    @cached_property
    def parameters(self) -> list[str]:
        given = getattr(self.node, "args", None)
        return [each.arg for each in [*given.posonlyargs, *given.args]] if given else []

    @cached_property
    def globals_read(self) -> list[str]:
        names = [node for node in self.nodes if isinstance(node, ast.Name)]
        local = {node.id for node in names if not isinstance(node.ctx, ast.Load)}
        local |= {node.arg for node in self.nodes if isinstance(node, ast.arg)}
        return list(dict.fromkeys(n.id for n in names if n.id not in local - self.globals_set))

    @cached_property
    def called(self) -> set[str]:
        return set(called_by(self.node))

    @cached_property
    def globals_set(self) -> set[str]:
        return {name for node in self.nodes if isinstance(node, ast.Global) for name in node.names}


class Outline:
    def __init__(self, modules: Sequence[Module]) -> None:
        # As they were loaded: trial calls go on to set their globals.
        self.modules = modules = [each._replace(names=dict(each.names)) for each in modules]
        self.routines = list({(r.module.name, r.title): r for r in _routines(modules)}.values())
        self.nodes = [(node, module) for module in modules for node in ast.walk(module.tree)]
        self._named: dict[str, list[Routine]] = defaultdict(list)
        for routine in self.routines:
            self._named[routine.owner if routine.name == "__init__" else routine.name] += [routine]
        self._callees: dict[Routine, list[Routine]] = {}

    @cached_property
    def classes(self) -> dict[type, Module]:
        tops = ((top, module) for module in self.modules for top in module.tree.body)
        found = [(m.names.get(top.name), m) for top, m in tops if isinstance(top, ast.ClassDef)]
        return {
            live: module
            for live, module in found
            if inspect.isclass(live) and not issubclass(live, Enum | BaseException)
        }

    @cached_property
    def enums(self) -> dict[str, Module]:
        """By name, each with the first module that has it."""
        found = ((name, value, m) for m in self.modules[::-1] for name, value in m.names.items())
        return {name: m for name, value, m in found if isinstance(value, EnumMeta) and len(value)}

    @cached_property
    def scripts(self) -> list[Routine]:
        """Each file's top level, as a function with no name."""
        found = []
        for module in self.modules:
            body = [
                n for n in module.tree.body if not isinstance(n, ast.FunctionDef | ast.ClassDef)
            ]
            found.append(Routine("", "", ast.Module(body, []), module))
        return found

    def method(self, kind: type, name: str) -> Routine | None:
        """The class's own, or the one that it inherits."""
        titles = (f"{base.__name__}.{name}" for base in kind.__mro__)
        return next(
            (each for title in titles for each in self.routines if each.title == title), None
        )

    def defines(self, kind: type) -> bool:
        """By name, as each loading makes its classes anew."""
        return any(repr(kind) == repr(each) for each in self.classes)

    @cached_property
    def changed(self) -> set[str]:
        """The names of the containers that anything changes in place."""
        return {name for node, _ in self.nodes for name in changed_by(node)}

    @cached_property
    def counters(self) -> set[str]:
        """The names that are worked out from their last value, but not by `turn *= -1`."""
        sums = ((name, node) for name, node, _ in self.assignments if isinstance(node, ast.BinOp))
        steps = [(name, n.op, n.right) for name, n in sums if name and name_of(n.left) == name]
        changes = (node for node, _ in self.nodes if isinstance(node, ast.AugAssign))
        steps += [(name_of(each.target), each.op, each.value) for each in changes]
        return {name for name, op, by in steps if not _flips(op, by)}

    @cached_property
    def reassigned(self) -> set[str]:
        """The globals and attributes that change after they are first set."""
        methods = (n for each in self.routines if each.name != "__init__" for n in each.nodes)
        stores = (n for n in methods if isinstance(n, ast.Attribute) and is_store(n))
        return {*map(name_of, stores), *(n for each in self.routines for n in each.globals_set)}

    @cached_property
    def script_globals(self) -> set[str]:
        """Every global that some line sets, even one that was left out in loading."""
        inner = {id(node) for routine in self.routines for node in routine.nodes}
        outer = (node for node, _ in self.nodes if id(node) not in inner and is_store(node))
        return {*map(name_of, outer), *(n for each in self.routines for n in each.globals_set)}

    @cached_property
    def assignments(self) -> list[tuple[str, ast.expr, Module]]:
        """Each name or attribute with what it is given, even in `a, b = 1, 2`."""
        found = []
        for node, module in self.nodes:
            match node:
                case ast.Assign([ast.Tuple(targets), *_], ast.Tuple(values)):
                    found += [
                        (name_of(t), v, module) for t, v in zip(targets, values, strict=False)
                    ]
                case ast.Assign([target, *_], value) | ast.AnnAssign(
                    target, _, ast.expr() as value
                ):
                    found.append((name_of(target), value, module))
        return found

    @cached_property
    def in_use(self) -> set[Routine]:
        """The main file's functions, and those of its modules that some other line names."""
        own = {id(node): each for each in self.routines for node in each.nodes}
        found = {each for each in self.routines if each.module is self.modules[0]}
        for node, _ in self.nodes:
            found |= {*self._named.get(name_of(node), ())} - {own.get(id(node))}
        return found

    def imports(self, package: str) -> bool:
        imports = (node for node, _ in self.nodes if isinstance(node, ast.alias | ast.ImportFrom))
        return any(
            package in (vars(node).get("name"), vars(node).get("module")) for node in imports
        )

    def first_value(self, name: str) -> Any:
        """What the code assigns to a name, if that can be told without running it."""
        values = (value_of(node, module) for each, node, module in self.assignments if each == name)
        return next(values, UNKNOWN)

    def is_a_count(self, name: str) -> bool:
        """Whether it only goes up, or its parity is taken."""
        steps = [
            n for n, _ in self.nodes if isinstance(n, ast.AugAssign) and name_of(n.target) == name
        ]
        sums = (n for n, _ in self.nodes if isinstance(n, ast.BinOp) and name_of(n.left) == name)
        goes_up = bool(steps) and all(isinstance(each.op, ast.Add) for each in steps)
        return goes_up or any(isinstance(each.op, ast.Mod) for each in sums)

    def is_constant(self, node: ast.expr) -> bool:
        """Whether it is a name that only one line sets, and not a parameter."""
        name = name_of(node)
        is_passed = any(name in r.parameters and node in r.nodes for r in self.routines)
        stores = sum(is_store(each) and name_of(each) == name for each, _ in self.nodes)
        return stores == 1 and not (is_passed and isinstance(node, ast.Name))

    def callees(self, routine: Routine) -> list[Routine]:
        """By name alone, so a method stands for all that share its name."""
        if routine not in self._callees:
            found = [r for n in routine.globals_read for r in self._named[n] if _is_global(r)]
            for node in routine.nodes:
                if isinstance(node, ast.Subscript):
                    found += self._named["__setitem__" if is_store(node) else "__getitem__"]
                elif isinstance(node, ast.Attribute):
                    named = self._named[node.attr]
                    own = [each for each in named if each.owner == routine.owner]
                    on_self = name_of(node.value) == "self"
                    found += own if on_self and own else [r for r in named if self._dotted(r, node)]
            self._callees[routine] = list(dict.fromkeys(found))
        return self._callees[routine]

    def reach(self, routine: Routine, *, called: bool = False) -> list[Routine]:
        """It, and all that it may call. If `called`, not what it only hands to a button."""
        found = [routine]
        for each in found:
            names = each.called if called else None
            found += [
                callee
                for callee in self.callees(each)
                if callee not in found and (names is None or {callee.name, callee.owner} & names)
            ]
        return found

    def searches(self, routine: Routine) -> bool:
        """Whether it uses a function that loops over moves and recurses, as minimax does."""
        return any(
            any(isinstance(node, ast.For | ast.comprehension) for node in each.nodes)
            and not each.name.endswith("__")
            and "input" not in each.globals_read
            and self.recurses(each)
            for each in self.reach(routine)
        )

    def recurses(self, routine: Routine) -> bool:
        """Directly, or as `maximise` does through `minimise`."""
        return any(routine in self.callees(each) for each in self.callees(routine))

    def calls_of(self, name: str, within: Iterable[Routine]) -> list[tuple[ast.Call, Module]]:
        """The calls of a name, leaving out those in some routines, such as its own recursion."""
        inner = {id(node) for routine in within for node in routine.nodes}
        return [
            (node, module)
            for node, module in self.nodes
            if isinstance(node, ast.Call) and name_of(node.func) == name and id(node) not in inner
        ]

    def spelling(self, name: str, module: Module) -> str:
        """How the adapter, which runs in the main file, says a module's global."""
        main = self.modules[0]
        same = name in main.names and main.names[name] is module.names.get(name)
        return name if module is main or same else f"{module_spelling(module)}.{name}"

    def _dotted(self, routine: Routine, node: ast.Attribute) -> bool:
        return bool(routine.owner) or routine.module is not self.modules[0]


def _flips(op: ast.operator, by: ast.expr) -> bool:
    return (type(op), ast.unparse(by)) in ((ast.Mult, "-1"), (ast.BitXor, "1"), (ast.BitXor, "3"))


def _is_global(routine: Routine) -> bool:
    return not routine.owner or routine.name == "__init__"


def module_spelling(module: Module) -> str:
    return "" if module.name == MAIN else f"{module.name.replace('.', '_')}_py"


def name_of(node: ast.AST) -> str:
    """A variable's name, or the last part of a dotted one."""
    return getattr(node, "id", getattr(node, "attr", ""))


def key_of(node: ast.AST) -> str:
    """As `name_of`, but also `board` in `game["board"]`."""
    match node:
        case ast.Subscript(_, ast.Constant(str(key))):
            return key
    return name_of(node)


def is_store(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store)


def changed_by(node: ast.AST) -> Iterator[str]:
    """The container that a node changes in place, if any."""
    if isinstance(node, ast.Attribute) and node.attr in _CHANGING:
        yield name_of(node.value)
    elif isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store):
        while isinstance(node, ast.Subscript):
            node = node.value
        yield name_of(node)


def value_of(node: ast.AST, module: Module) -> Any:
    """The value of an expression that runs none of their code, or else `UNKNOWN`."""
    if isinstance(node, ast.Constant):
        return node.value
    if isinstance(node, ast.Attribute) and name_of(node.value) in ("self", "cls"):
        kinds = [kind for kind in module.names.values() if inspect.isclass(kind)]
        constants = (vars(kind)[node.attr] for kind in kinds if node.attr in vars(kind))
        return next(constants, UNKNOWN) if node.attr.isupper() else UNKNOWN
    match node:
        case ast.Attribute(ast.Attribute(ast.Name("self" | "cls"), inner), name):
            kinds = [kind for kind in module.names.values() if inspect.isclass(kind)]
            nested = (getattr(kind, inner, None) for kind in kinds)
            return next((getattr(n, name, UNKNOWN) for n in nested if inspect.isclass(n)), UNKNOWN)
    calls = {name_of(each.func) for each in ast.walk(node) if isinstance(each, ast.Call)}
    if not isinstance(node, ast.expr) or not calls <= _PURE_CALLS | _PURE_CALLS_OF_NUMPY:
        return UNKNOWN
    try:
        return eval(compile(ast.Expression(node), "", "eval"), dict(module.names))
    except Exception:
        return UNKNOWN


def literal(value: object) -> str:
    """Source text for a simple value, or nothing if it isn't one."""
    if isinstance(value, Enum):
        return f"{type(value).__qualname__}.{value.name}"
    if isinstance(value, float) and not math.isfinite(value):
        return f'float("{value}")'
    if isinstance(value, float) and value.is_integer():
        return str(int(value))  # NumPy's zeros are floats.
    if isinstance(value, str):
        plain = repr(value)
        return "" if len(value) > 20 else plain if '"' in value else f'"{plain[1:-1]}"'
    return repr(value) if type(value) in (int, float, bool, type(None)) else ""


def _routines(modules: Sequence[Module]) -> Iterator[Routine]:
    for module in modules:
        for top in module.tree.body:
            owner = top.name if isinstance(top, ast.ClassDef) else ""
            for node in top.body if isinstance(top, ast.ClassDef | ast.If) else [top]:
                if isinstance(node, ast.FunctionDef) or (
                    isinstance(node, ast.AsyncFunctionDef) and not _waits(node)
                ):
                    yield Routine(node.name, owner, node, module)


def _waits(function: ast.AsyncFunctionDef) -> bool:
    """Whether it awaits more than their own functions: a chat server, say, or a clock."""
    awaited = (ast.unparse(n.value) for n in ast.walk(function) if isinstance(n, ast.Await))
    return not all(re.match(r"(self\.)?(?!sleep)\w+\(", each) for each in awaited)
