"""What to pass to a function, judged by its parameters' names and by the program's own calls."""

import re
from itertools import islice, product
from typing import Final, NamedTuple

from noughts.audit.fitting.javascript.adapter import Seat
from noughts.audit.fitting.javascript.code import is_array, last_name, literal, members_of
from noughts.audit.fitting.javascript.forms import Evidence
from noughts.audit.fitting.javascript.lists import cells_of, is_list_of_cells
from noughts.audit.fitting.names import Role, is_machine, is_person, role_of, says
from noughts.audit.fitting.ranking import HARDEST
from noughts.audit.runners.javascript.outline import Function, Parameter

SIDES: Final = ("mine", "theirs", "mark", "turn")
BLANKS: Final = 'board.filter((mark) => mark === ".").length'
FILLED: Final = 'board.filter((mark) => mark !== ".").length'
MOST_CALLS: Final = 8
_VAGUE: Final = (None, "cell", "size", "score", "free", "count", "outcome")


class Slot(NamedTuple):
    """`given` has the constants that the program passes, if it passes nothing else.

    `form` is the text round its value, as when it is one field of an object.
    """

    name: str
    role: Role | None
    given: tuple[str, ...] = ()
    optional: bool = False
    form: str = "%s"

    @property
    def is_list(self) -> bool:
        return self.role == "cell" and is_list_of_cells(self.name, [])


class Step(NamedTuple):
    """A call to make; or, with no `slots` at all, a value. `board` is `grid`, or an object."""

    target: str
    function: str
    slots: tuple[Slot, ...] | None
    board: str = "grid"

    def given(self, board: str) -> "Step":
        return self._replace(board=board)

    @property
    def takes_board(self) -> bool:
        return any(slot.role == "board" for slot in self.slots or ())

    @property
    def takes_cells(self) -> bool:
        return any(slot.is_list for slot in self.slots or ())

    def sources(self, seat: Seat, evidence: Evidence) -> list[str]:
        if self.slots is None:
            return [self.function]
        ways = [[self.board] if s.role == "board" else _ways(s, seat, evidence) for s in self.slots]
        form = ", ".join(slot.form for slot in self.slots)
        calls = (form % each for each in islice(product(*ways), MOST_CALLS))
        return [
            f"{self.function}({re.sub(r'(^|, )undefined(, undefined)*$', '', c)})" for c in calls
        ]


def step_for(
    target: str,
    path: str,
    function: Function | None,
    sites: list[list[str]],
    evidence: Evidence,
    needs_board: bool = False,
    player: bool | None = None,
) -> Step:
    slots: list[Slot] = []
    for index, parameter in enumerate(function.parameters if function else []):
        passed = [each[index] if index < len(each) else "undefined" for each in sites]
        slot = _slot(parameter, passed, evidence)
        if target != "answer" and slot.role == "board" and (slot.optional or slot.given):
            slot = Slot(slot.name, None, ("undefined",))
        if slot.role == "board" and says(slot.name, "grid") and "board" in (s.role for s in slots):
            slot = slot._replace(role="size")  # After the board, a grid is its width.
        if function and slot.role == "turn" and _is_only_tested(function, parameter.name):
            slot = slot._replace(role="flag")
        if index == 1 and player is not None:
            slot = Slot(slot.name, "mark") if player else Slot(slot.name, None, ("undefined",))
        if function and is_array(function, parameter.name) and slot.role != "free":
            lists = [n for n in (parameter.name, *passed) if is_list_of_cells(n, [])]
            slot = Slot(lists[0], "cell") if lists else slot
            slot = Slot(slot.name, "board") if slot.role == "cell" and not lists else slot
        slots += (function and _fields(function, parameter, slot)) or [slot]
    roles = [slot.role for slot in slots]
    if (
        needs_board
        and roles
        and "board" not in roles
        and roles[0] in _VAGUE
        and not slots[0].is_list
    ):
        slots[0] = Slot(slots[0].name, "board")
    if not any(slot.role in SIDES for slot in slots) and target == "answer":
        vague = (n for n, s in enumerate(slots) if not (s.role or s.given or s.optional))
        for index in islice(vague, 1):
            slots[index] = slots[index]._replace(role="mark")
    return Step(target, path, tuple(slots))


def strongest(levels: list[str]) -> list[str]:
    """Those of these values that name a top level of difficulty."""
    words = [text for text in levels if re.fullmatch(r'"\w+"', text)]
    return [text for pattern in HARDEST.split("|") for text in words if says(text, pattern)]


def _is_only_tested(function: Function, name: str) -> bool:
    """As true or false, and never compared or stored, as a mark would be."""
    tokens = function.tokens
    uses = [(tokens[i - 1], tokens[i + 1]) for i in function.body if tokens[i] == name]
    is_value = any("=" in before + after for before, after in uses)
    return not is_value and any(before == "!" and after != "." for before, after in uses)


def _fields(function: Function, parameter: Parameter, whole: Slot) -> list[Slot]:
    """Those of an object such as `{ huPlayer, aiPlayer }`, if the part of each is plain."""
    names = parameter.fields or members_of(function, parameter.name) * (whole.role != "board")
    rest: Role | None = "theirs" if whole.role in SIDES and any(map(is_machine, names)) else None
    slots = [Slot(name, role_of(name) or rest, form=f"{name}: %s") for name in names]
    if not slots or any(slot.role in (*_VAGUE, "title") for slot in slots):
        return []
    slots[0] = slots[0]._replace(form="{ " + slots[0].form)
    return [*slots[:-1], slots[-1]._replace(form=slots[-1].form + " }")]


def _slot(parameter: Parameter, passed: list[str], evidence: Evidence) -> Slot:
    if says(parameter.name, "callback|cb|done"):
        return Slot(parameter.name, None, ("() => {}",))
    constants = [evidence.constant(each) for each in passed]
    given = tuple(dict.fromkeys(constants)) if all(constants) else ()
    names = [
        last_name(each) for each in passed if re.fullmatch(r"[\w$.]+", each) and not literal(each)
    ]
    role = role_of(parameter.name)
    if role == "flag" and names and all(role_of(name) in SIDES for name in names):
        role = "mark"  # As `maxPlayer` may be.
    if role in (None, *SIDES):
        if {*given, parameter.default} & {"true", "false"}:
            role = "flag"
        elif names and all(map(is_person, names)):
            role = "theirs"
        elif any(map(is_machine, names)) and role != "theirs":
            role = "mine"
    role = role or next(filter(None, map(role_of, names)), None)
    optional = bool(parameter.default) or given == ("undefined",)
    if given == ("undefined",):
        given = tuple(filter(None, [literal(parameter.default)])) if role in SIDES else given
    return Slot(parameter.name, role, given, optional)


def _ways(slot: Slot, seat: Seat, evidence: Evidence) -> list[str]:
    given = list(slot.given)
    if slot.is_list:
        return [cells_of(slot.name, seat, evidence.first_cell)]
    if slot.role in SIDES and (not given or {*given} & {*seat.symbols[:2]}):
        return [seat.theirs if slot.role == "theirs" else seat.mine]
    if slot.role == "level":
        return (
            strongest([*given, *evidence.mentioned])[:1] or given or ["undefined"] * slot.optional
        )
    if slot.role == "flag" and (len(given) != 1 or given == ["undefined"]):
        first = f"{seat.mine} === {seat.symbols.x}"
        by_side = [] if seat.own else [first, first.replace("===", "!==")]
        return [*by_side, "true", "false"]
    if given:
        return sorted(given, key=lambda text: -int(text) if text.isdigit() else 0)[:2]
    usual: dict[Role | None, list[str]] = {
        "depth": [BLANKS, "0", "9"],
        "alpha": ["-Infinity"],
        "beta": ["Infinity"],
        "count": [FILLED],
        "free": [cells_of("free", seat, evidence.first_cell)],
        "size": ["Math.sqrt(board.length)"],
    }
    return ["undefined"] if slot.optional else usual.get(slot.role, [])
