"""Which of their classes a parameter wants, from where its value comes and where it goes."""

import ast
import inspect
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from typing import Final

from noughts.audit.fitting.names import says
from noughts.audit.fitting.python.outline import Outline, Routine, is_store, name_of
from noughts.audit.fitting.ranking import ACTING, strength

_OF_ARRAYS: Final = ("shape", "size", "flatten", "reshape", "tolist", "sum", "all", "any", "fill")
_BUILT_IN: Final = {*dir(list), *dir(dict), *dir(str), *dir(set), *_OF_ARRAYS}

Holder = Hashable
"""A function's variable, or an attribute of `self` in a family of classes."""


class Flow:
    """A value is followed through assignments, copies and calls, in any order."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._classes = {kind.__name__: kind for kind in outline.classes}
        self._onward: dict[Holder, set[Holder]] = defaultdict(set)
        self._back: dict[Holder, set[Holder]] = defaultdict(set)
        self._used: dict[Holder, set[str]] = defaultdict(set)
        self._readers: dict[Holder, set[Routine]] = defaultdict(set)
        self._marks: set[Holder] = set()
        self.members = cache(self._members)
        for routine in [*outline.routines, *outline.scripts]:
            self._follow(routine)

    def wanted(self, owner: Routine | type, name: str) -> type | None:
        """For a parameter or an attribute: the class with most of what is used on it.

        Or else the one that it is given.
        """
        owner = self._root(owner) if isinstance(owner, type) else owner
        used = self.used_on(owner, name)
        given = _closure((owner, name), self._back)
        stated = _annotation(owner, name) if isinstance(owner, Routine) else set()

        def fit(kind: type) -> tuple[int, ...]:
            has = len(used & self.members(kind))
            is_stated = any(base.__name__ in stated for base in kind.__mro__)
            is_named = kind.__name__.lower() == name.replace("_", "").lower()
            evident = is_stated or 2 * has >= max(len(used), 1)
            usable = not inspect.isabstract(kind)
            likely = evident and usable, is_stated, has, self._strength(kind, used)
            return *likely, kind in given, is_named, -len(kind.__mro__)

        best = max(self._classes.values(), key=fit, default=None)
        if best and fit(best)[0]:
            return best
        kinds = [each for each in given if isinstance(each, type)]
        return kinds[0] if len(kinds) == 1 and not used else None

    def used_on(self, owner: Routine | type, name: str, *, directly: bool = False) -> set[str]:
        """The attributes that no list or string has."""
        holders = [(owner, name)] if directly else _closure((owner, name), self._onward)
        return {each for holder in holders for each in self._used[holder]} - _BUILT_IN

    def is_read(self, routine: Routine, name: str, within: Iterable[Routine]) -> bool:
        """Whether any of those does more with it than keep it, or hand it on."""
        holders = _closure((routine, name), self._onward)
        kept = {holder[1] for holder in holders if isinstance(holder, tuple) and _is_kept(holder)}
        return any(
            any(each in self._readers[holder] for holder in holders)
            or any(
                isinstance(n, ast.Attribute) and n.attr in kept and not is_store(n)
                for n in each.nodes
            )
            for each in within
        )

    def is_used_as_a_mark(self, routine: Routine, name: str) -> bool:
        """Whether it is put in a cell, or tested for equality."""
        return not self._marks.isdisjoint(_closure((routine, name), self._onward))

    def _strength(self, kind: type, used: set[str]) -> int:
        """Of several strategies that a player may be given, the hardest is the one to audit."""
        methods = [*filter(None, (self._outline.method(kind, name) for name in used))]
        if not any(says(each.name, ACTING) for each in methods):
            return 0
        searches = any(map(self._outline.searches, methods))
        return 2 * searches + strength(kind.__name__)

    def _root(self, kind: type) -> type:
        return [kind, *(base for base in kind.__mro__ if base in self._outline.classes)][-1]

    def _members(self, kind: type) -> set[str]:
        family = [base.__name__ for base in kind.__mro__]
        nodes = (n for each in self._outline.routines if each.owner in family for n in each.nodes)
        own = {n.attr for n in nodes if isinstance(n, ast.Attribute) and _is_own(n) and is_store(n)}
        return {*dir(kind), *own, *getattr(kind, "__annotations__", ())}

    def _follow(self, routine: Routine) -> None:
        handed_on = set()
        for node in routine.nodes:
            for value, target in self._moves(node, routine):
                handed_on.add(value)
                if (source := self._holder(value, routine)) and target:
                    self._onward[source].add(target)
                    self._back[target].add(source)
        for node in routine.nodes:
            self._marks |= {self._holder(each, routine) for each in _like_marks(node)}
            if isinstance(node, ast.Attribute):
                self._used[self._holder(node.value, routine)].add(node.attr)
            elif isinstance(node, ast.Name) and not is_store(node) and node not in handed_on:
                self._readers[self._holder(node, routine)].add(routine)

    def _moves(self, node: ast.AST, routine: Routine) -> Iterator[tuple[ast.expr, Holder]]:
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                for target, value in zip(targets, values, strict=False):
                    yield value, self._holder(target, routine)
            case ast.Assign([ast.Name() | ast.Attribute() as target], value) | ast.AnnAssign(
                target, _, ast.expr() as value
            ):
                yield value, self._holder(target, routine)
            case ast.Call(function, given, keywords):
                for callee in self._callees(function, routine):
                    names = [name for name in callee.parameters if name not in ("self", "cls")]
                    passed = given[name_of(function) == "__init__" and _starts_with_self(given) :]
                    yield from (
                        (each, (callee, name)) for each, name in zip(passed, names, strict=False)
                    )
                    yield from ((each.value, (callee, each.arg)) for each in keywords)

    def _callees(self, function: ast.expr, routine: Routine) -> list[Routine]:
        name, family = name_of(function), self._classes.get(routine.owner)
        if name == "__init__" and family:  # Its parent's.
            return [*filter(None, [self._outline.method(family.__mro__[1], name)])]
        if name in self._classes:
            return [*filter(None, [self._outline.method(self._classes[name], "__init__")])]
        return [
            each for each in self._outline.callees(routine) if each.name == name not in _BUILT_IN
        ]

    def _holder(self, node: ast.AST, routine: Routine) -> Holder:
        """A class stands for its new instances."""
        match node:
            case ast.Name("self"):
                return self._classes.get(routine.owner)
            case ast.Name(name):
                return (
                    routine.module.name
                    if name in routine.globals_read or not routine.name
                    else routine
                ), name
            case ast.Attribute(_, name) if _is_own(node) and routine.owner in self._classes:
                return self._root(self._classes[routine.owner]), name
            case ast.Call(function, [copied]) if name_of(function) in ("copy", "deepcopy"):
                return self._holder(copied, routine)
            case ast.Call(ast.Attribute(copied, "copy" | "clone"), []):
                return self._holder(copied, routine)
            case ast.Call(function):
                return self._classes.get(name_of(function))
        return None


def _like_marks(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Assign([ast.Subscript()], value):
            return [value]
        case ast.Compare(left, [ast.Eq() | ast.NotEq() | ast.Is(), *_], others):
            return [left, *others]
        case ast.UnaryOp(ast.USub(), value) | ast.Call(ast.Attribute(_, "count"), [value]):
            return [value]
    return []


def _closure(start: Holder, links: dict[Holder, set[Holder]]) -> list[Holder]:
    found = [start]
    for each in found:
        found += [other for other in links[each] if other not in found]
    return found


def _starts_with_self(given: list[ast.expr]) -> bool:
    """As in `Player.__init__(self, mark)`."""
    return [*map(name_of, given[:1])] == ["self"]


def _is_kept(holder: tuple[object, ...]) -> bool:
    return isinstance(holder[0], type)


def _is_own(node: ast.AST) -> bool:
    return isinstance(node, ast.Attribute) and name_of(node.value) == "self"


def _annotation(routine: Routine, name: str) -> set[str]:
    """The names in it, unless it is of a container, as in `list[Cell]`."""
    for node in routine.nodes:
        if isinstance(node, ast.arg) and node.arg == name and node.annotation:
            text = ast.unparse(node.annotation).strip("'").removeprefix("Optional[")
            return set() if "[" in text else set(re.findall(r"\w+", text))
    return set()
