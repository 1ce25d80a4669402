"""The settings, whatever they are called, that choose between a search and something weaker."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from noughts.audit.fitting.names import role_of, says
from noughts.audit.fitting.python.outline import Outline, Routine, key_of, literal, value_of

_OF_THE_GAME: Final = r"first|start\w*|open\w*|turn|moves?|depth|key|\w*max\w*ing"


class _Test(NamedTuple):
    """The search is reached if the setting is among the `values`, or if not, as `holds` says."""

    name: str
    values: tuple[object, ...]
    holds: bool = True


@lru_cache(maxsize=1)
def switches(outline: Outline) -> dict[str, str]:
    """For each by name, source text for the value that leads to the search."""
    searches = {each.name for each in outline.routines if outline.searches(each)}
    tests = defaultdict(list)
    for routine in outline.routines:
        if routine.name in searches and routine not in outline.callees(routine):
            for test in _tests(routine, searches):
                tests[test.name].append(test)
    return {
        name: text
        for name, found in tests.items()
        if role_of(name) in (None, "level") and not says(name, _OF_THE_GAME)
        if name not in outline.counters and (text := _passing(found))
    }


def _passing(tests: Sequence[_Test]) -> str:
    if wanted := [test.values[-1] for test in tests if test.holds]:
        return literal(wanted[-1])
    weaker = [value for test in tests for value in test.values]
    if all(isinstance(value, bool) for value in weaker):
        return literal(not weaker[0])
    return '"hard"' if all(isinstance(value, str) for value in weaker) else ""


def _tests(routine: Routine, searches: set[str]) -> Iterator[_Test]:
    def leads_on(nodes: Sequence[ast.AST]) -> bool:
        inner = (each for node in nodes for each in ast.walk(node))
        return any(key_of(each.func) in searches for each in inner if isinstance(each, ast.Call))

    for node in routine.nodes:
        if isinstance(node, ast.Match):
            for case in node.cases:
                if isinstance(case.pattern, ast.MatchValue) and leads_on(case.body):
                    equal = ast.Compare(node.subject, [ast.Eq()], [case.pattern.value])
                    yield from _read(equal, routine, holds=True)
        elif isinstance(node, ast.IfExp) and leads_on([node.body]) != leads_on([node.orelse]):
            yield from _read(node.test, routine, holds=leads_on([node.body]))
        elif isinstance(node, ast.If):
            returns = isinstance(node.body[-1], ast.Return)
            later = [n for n in routine.nodes if getattr(n, "lineno", 0) > (node.end_lineno or 0)]
            if leads_on(node.body) != leads_on([*node.orelse, *later * returns]):
                yield from _read(node.test, routine, holds=leads_on(node.body))


def _read(test: ast.expr, routine: Routine, *, holds: bool) -> Iterator[_Test]:
    match test:
        case ast.UnaryOp(ast.Not(), inner):
            yield from _read(inner, routine, holds=not holds)
        case ast.Compare(left, [ast.Eq() | ast.In() | ast.NotEq() | ast.NotIn() as how], [right]):
            value = value_of(right, routine.module)
            values = tuple(value) if isinstance(value, list | tuple | set) else (value,)
            if key_of(left) and values and all(map(literal, values)):
                yield _Test(key_of(left), values, holds == isinstance(how, ast.Eq | ast.In))
        case _ if key_of(test):
            yield _Test(key_of(test), (True,), holds)
