"""What each parameter is for: by its name, by its use, and by what the program passes for it."""

import ast
import inspect
from collections.abc import Iterator, Mapping, Sequence
from inspect import Parameter
from typing import Any, Final, NamedTuple

from noughts.audit.fitting.names import Role, is_machine, is_person, role_of, says
from noughts.audit.fitting.python.adapter import unhidden
from noughts.audit.fitting.python.flow import Flow
from noughts.audit.fitting.python.outline import (
    Outline,
    Routine,
    changed_by,
    literal,
    name_of,
    value_of,
)
from noughts.audit.fitting.python.records import record_for
from noughts.audit.fitting.python.switches import switches
from noughts.audit.runners.python import MAIN, Module

SIDES: Final = ("mine", "theirs", "mark", "turn")
_MOST_LINES: Final = 8
_VAGUE: Final = (None, "cell", "size", "score", "free", "count", "outcome")

Site = tuple[ast.Call, Module]


class Slot(NamedTuple):
    """A parameter. `given` has the constants that the program passes, if it passes no more."""

    name: str
    role: Role | None
    given: tuple[str, ...] = ()
    keyword: bool = False
    default: str = ""
    kind: type | None = None
    """The class of theirs that it wants."""
    made_by: "tuple[str, tuple[Slot, ...]] | None" = None
    """For a player, its class as the adapter says it, and what that takes."""
    unexplained: bool = False
    """Whether its role is only a guess, as it must be given something."""
    ignored: bool = False
    """Whether a constructor only keeps it, and the bot never looks."""
    part: str = ""
    """The subscript that picks its share of the board, if each side has a list of cells."""
    fields: "tuple[Slot, ...]" = ()
    """If it holds the board among other things, all of them, which go into the `template`."""
    template: str = ""

    def passing(self, value: str) -> str:
        return f"{self.name}={value}" if self.keyword else value


def constructor_slots(kind: type, outline: Outline, flow: Flow) -> tuple[Slot, ...]:
    parameters = _parameters(kind) or []
    uses = {index: _use(each, kind, outline) for index, each in enumerate(parameters)}
    fixed = {index: role for index, role in uses.items() if role}
    if start := outline.method(kind, "__init__"):
        kinds = _kinds(parameters, start, flow)
    else:  # A dataclass.
        named = {each.__name__: each for each in outline.classes}
        kinds = {p.name: named[p.annotation] for p in parameters if p.annotation in named}
    slots = _with_opponent(
        _slots(parameters, outline, outline.calls_of(kind.__name__, []), set(), fixed, kinds)
    )
    spare = {each.name for each in parameters if each.default is None}
    needed = ("mine", "mark", "level", "chance")
    return _passed([s for s in slots if s.name not in spare or s.role in needed], kind)


def _kinds(parameters: Sequence[Parameter], routine: Routine, flow: Flow) -> dict[str, type]:
    kinds = {each.name: flow.wanted(routine, each.name) for each in parameters}
    return {name: kind for name, kind in kinds.items() if kind}


def _use(parameter: Parameter, kind: type, outline: Outline) -> Role | None:
    """For a constructor's parameter with no telling name, what becomes of it."""
    if role_of(parameter.name) not in (None, "cell") or parameter.default is not parameter.empty:
        return None
    kept = {name for name, node, _ in outline.assignments if name_of(node) == parameter.name}
    own = [node for each in outline.routines if each.owner == kind.__name__ for node in each.nodes]
    keyed = (node.comparators[0] for node in own if isinstance(node, ast.Compare) and _is_in(node))
    indexed = (node.value for node in own if isinstance(node, ast.Subscript))
    if kept & {*map(name_of, keyed)} & outline.changed:
        return "memory"
    ranges = (node for node in own if isinstance(node, ast.Call) and name_of(node.func) == "range")
    if parameter.name in [name_of(bound) for node in ranges for bound in node.args]:
        return "size"
    return "board" if kept & {*map(name_of, indexed)} else None


def _is_in(test: ast.Compare) -> bool:
    return isinstance(test.ops[0], ast.In | ast.NotIn) and not isinstance(test.left, ast.Constant)


def function_slots(
    routine: Routine, outline: Outline, flow: Flow, player: bool | None, *, needs_board: bool
) -> tuple[Slot, ...]:
    """`player` is the user's word on whether the second is the side to move."""
    parameters = _parameters(routine.live)
    if parameters is None or [each.kind for each in parameters[:1]] == [Parameter.VAR_POSITIONAL]:
        return (Slot("board", "board"),)
    parameters = parameters[_takes_self(routine) :]
    fixed: dict[int, Role | None] = {}
    roles = [role_of(each.name) for each in parameters]
    if [each.name for each in parameters][-2:] == ["a", "b"]:
        fixed |= {len(roles) - 2: "alpha", len(roles) - 1: "beta"}
    parts = _lists_of_cells(parameters, routine, outline) or bitboards(routine)
    kinds = _kinds(parameters, routine, flow)
    if needs_board and roles and "board" not in roles and roles[0] in _VAGUE and not parts:
        fixed[0] = "board"
    if player is not None:
        fixed[1] = "mark" if player else None
    sites = outline.calls_of(routine.name, outline.reach(routine))
    slots = _slots(parameters, outline, sites, set(_conditions(routine)), fixed, kinds)
    slots = [Slot(s.name, "board", part=parts[s.name]) if s.name in parts else s for s in slots]
    slots = [_as_a_record(slot, routine, outline) for slot in slots]
    if routine not in outline.callees(routine):  # In a search, `player` is whoever moves next.
        slots = _with_opponent(slots)
    return _passed(slots, routine.live, skipped=_takes_self(routine))


def _as_a_record(slot: Slot, routine: Routine, outline: Outline) -> Slot:
    record = slot.role == "board" and not slot.kind and record_for(slot.name, routine, outline)
    if not record:
        return slot
    known = ("board", "outcome", "free", "size", "count", "level", *SIDES)
    fields = [Slot(n, role_of(n), unexplained=role_of(n) not in known) for n in record.fields]
    return slot._replace(fields=tuple(_with_opponent(fields)), template=record.template)


def bitboards(routine: Routine) -> dict[str, str]:
    """The `part` of each of two numbers that it joins with `|`, if their names show whose it is."""
    for node in routine.nodes:
        match node:
            case ast.BinOp(ast.Name(one), ast.BitOr(), ast.Name(two)):
                theirs = [name for name in (one, two) if role_of(name) == "theirs"]
                if {one, two} <= {*routine.parameters} and len(theirs) == 1:
                    return {name: "[1]" if name in theirs else "[0]" for name in (one, two)}
    return {}


def _lists_of_cells(
    parameters: Sequence[Parameter], routine: Routine, outline: Outline
) -> dict[str, str]:
    """The `part` of each of two lists that it searches, if the source shows which is the bot's."""
    nodes = [node for each in outline.reach(routine) for node in each.nodes]
    tests = (node for node in nodes if isinstance(node, ast.Compare) and _is_in(node))
    searched = {name_of(test.comparators[0]) for test in tests}
    searched -= {name_of(node.value) for node in nodes if isinstance(node, ast.Subscript)}
    names = [each.name for each in parameters if each.name in searched]
    boards = [each.name for each in parameters if role_of(each.name) == "board"]
    if len(names) != 2 or boards not in ([], names) or {"free", "memory"} & {*map(role_of, names)}:
        return {}
    added_to = {name for node in routine.nodes for name in changed_by(node)}
    added_to |= {name_of(node.left) for node in routine.nodes if isinstance(node, ast.BinOp)}
    for test in (is_machine, lambda name: not is_person(name), added_to.__contains__):
        if sum(map(test, names)) == 1:
            return {name: "[0]" if test(name) else "[1]" for name in names}
    return {}


def _slots(
    parameters: Sequence[Parameter],
    outline: Outline,
    sites: Sequence[Site],
    conditions: set[str],
    fixed: Mapping[int, Role | None],
    kinds: Mapping[str, type],
) -> list[Slot]:
    """For those that must be passed, or should be. The rest keep their defaults."""
    slots: list[Slot] = []
    for index, parameter in enumerate(parameters):
        name, default = parameter.name, literal(parameter.default)
        required = parameter.default is parameter.empty
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            continue
        kind = kinds.get(name)
        if index in fixed:
            slots += [Slot(name, fixed[index], kind=kind)] if required or fixed[index] else []
            continue
        passed = [(_argument(call, index, name), module) for call, module in sites]
        texts = [_constant(node, module, outline) if node else default for node, module in passed]
        given = tuple(dict.fromkeys(texts)) if all(texts) else ()
        role = _role(parameter, [name_of(node) for node, _ in passed if node], given, conditions)
        if role == "turn" and outline.is_a_count(name):
            role = "count"
        if name in switches(outline) and not kind:
            role = "level"
        if name == "self":  # A method that was copied out of its class.
            given = given or ("None",)
        if role is None and required and not given:
            texts = [_collection(node, module, outline) if node else "" for node, module in passed]
            given = tuple(texts[:1]) if len({*texts}) == 1 and all(texts) else ()
        unexplained = role is None and required and not given
        if kind and (role not in (*SIDES, "board") or says(name, "strategy|policy|algorithm")):
            role, given = None, ()
        elif role == "board" and _is_one_mark(parameter, outline):
            role = "mark"
        elif unexplained:
            role = "theirs" if any(slot.role in SIDES for slot in slots) else "mark"
        overridden = (given and given != (default,)) or (role == "depth" and sites and not given)
        is_wanted = role in (*SIDES, "board", "chance") or (role == "level" and not given)
        if required or overridden or is_wanted:
            slots.append(
                Slot(name, role, given, default=default, kind=kind, unexplained=unexplained)
            )
        elif role == "flag" and sites and not given:
            slots.append(Slot(name, role))
    return slots


def _is_one_mark(parameter: Parameter, outline: Outline) -> bool:
    """As in `board_value: BoardValue`."""
    return str(parameter.annotation).rpartition(".")[2] in outline.enums


def _with_opponent(slots: list[Slot]) -> list[Slot]:
    """In `best_move(board, ai, player)`, the mark that isn't the bot's is its opponent's."""
    sides = [slot for slot in slots if slot.role in SIDES]
    plain = [slot for slot in sides if slot.role == "mark"]
    if len(sides) != 2 or not plain or "theirs" in [slot.role for slot in sides]:
        return slots
    return [slot._replace(role="theirs") if slot is plain[-1] else slot for slot in slots]


def _passed(slots: list[Slot], function: Any, skipped: int = 0) -> tuple[Slot, ...]:
    """After one that is left out, they must go by name."""
    parameters = (_parameters(function) or [])[skipped:]
    places = [each.name for each in parameters if each.kind is not each.KEYWORD_ONLY]
    return tuple(s._replace(keyword=places[i : i + 1] != [s.name]) for i, s in enumerate(slots))


def _role(
    parameter: Parameter, passed: list[str], given: tuple[str, ...], conditions: set[str]
) -> Role | None:
    role = role_of(parameter.name)
    if role in (None, *SIDES):
        is_tested = parameter.name in conditions and parameter.default is parameter.empty
        if is_tested or isinstance(parameter.default, bool) or {*given} & {"True", "False"}:
            return "flag" if role or is_tested else None
        if passed and all(map(is_person, passed)):
            return "theirs"
        if any(map(is_machine, passed)) and not is_person(parameter.name):
            return "mine"
    return role or next(filter(None, map(role_of, passed)), None)


def _conditions(routine: Routine) -> Iterator[str]:
    """The names that it tests for truth."""
    for node in routine.nodes:
        match node:
            case ast.If(ast.Name(name)) | ast.IfExp(ast.Name(name)):
                yield name


def _parameters(function: Any) -> list[Parameter] | None:
    try:
        return list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):  # Some built-in callables have no signature.
        return None


def _takes_self(routine: Routine) -> bool:
    owner = routine.module.names.get(routine.owner)
    plain = inspect.isclass(owner) and inspect.getattr_static(owner, routine.name, None)
    return bool(plain) and not isinstance(plain, staticmethod | classmethod)


def _argument(call: ast.Call, index: int, name: str) -> ast.expr | None:
    named = [keyword.value for keyword in call.keywords if keyword.arg == name]
    return next(iter([*named, *call.args[index : index + 1]]), None)


def _collection(node: ast.expr, module: Module, outline: Outline) -> str:
    """A new empty one; or a few different things that never change, such as the winning lines."""
    if ast.unparse(node) in ("{}", "[]", "set()", "dict()"):
        return ast.unparse(node)
    name = name_of(node)
    if name and (name in outline.changed or not outline.is_constant(node)):
        return ""
    value = outline.first_value(name) if name else value_of(node, module)
    if not isinstance(value, list | tuple | dict) or "<" in repr(value):
        return ""
    return repr(value) if 0 < len(value) == len({*map(repr, value)}) <= _MOST_LINES else ""


def _constant(node: ast.expr, module: Module, outline: Outline) -> str:
    """A variable may hold another value at the time of the call; a constant will not."""
    name = node.id if isinstance(node, ast.Name) else ""
    value = module.names.get(name)
    is_player = is_machine(name) and type(value).__module__ == MAIN and not literal(value)
    if isinstance(node, ast.Attribute) and inspect.isfunction(value_of(node, module)):
        owner = name_of(node.value)
        return f"{outline.spelling(owner, module)}.{node.attr}" if owner in module.names else ""
    if inspect.isfunction(value) or is_player:
        return unhidden(outline.spelling(name, module))  # Such as an evaluation function.
    values = {ast.dump(given) for each, given, _ in outline.assignments if each == name_of(node)}
    if role_of(name_of(node)) == "depth" and len(values) == 1 and outline.is_constant(node):
        return literal(outline.first_value(name_of(node)))
    is_own_mark = is_machine(name) and len(values) < 2
    is_fixed = not name or name.isupper() or is_own_mark or name in ("inf", "infinity")
    return literal(value_of(node, module)) if is_fixed else ""
