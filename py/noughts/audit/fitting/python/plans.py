"""The ways to give one function its board: as an argument, in variables, or by playing moves."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from noughts.audit.fitting.names import role_of
from noughts.audit.fitting.python.flow import Flow
from noughts.audit.fitting.python.objects import Objects, Step
from noughts.audit.fitting.python.outline import Outline, Routine
from noughts.audit.fitting.python.replay import Replay, Replays
from noughts.audit.fitting.python.slots import SIDES, Slot, function_slots
from noughts.audit.fitting.python.state import Variable, Variables
from noughts.board import Rules

Names = dict[str, Any]
Rehearse = Callable[[list[Step], list[str]], Names | None]
"""Makes some objects and runs some lines, on one board. Gives the variables, unless that fails."""


@dataclass(eq=False)
class Plan:
    """`made` are objects; `boards` and `variables` are set on them, or globally, before `call`.

    With a `replay`, the `boards` are only read.
    """

    made: list[Step]
    call: Step
    boards: list[Variable] = field(default_factory=list)
    variables: list[Variable] = field(default_factory=list)
    replay: Replay | None = None
    given: frozenset[str] = frozenset()
    """The places of the boards that a constructor has set already."""

    @property
    def slots(self) -> list[Slot]:
        passed = (slot for step in (*self.made, self.call) for slot in step.slots)
        return [each for slot in passed for each in slot.fields or [slot]]

    @property
    def passes_the_grid(self) -> bool:
        return any(slot.role == "board" for slot in self.slots)


class Planner:
    """`player` is the user's word on whether the second argument is the side to move."""

    def __init__(
        self, routine: Routine, outline: Outline, flow: Flow, rules: Rules, player: bool | None
    ) -> None:
        self._routine, self._outline, self._flow = routine, outline, flow
        self._rules, self._player = rules, player
        self.state = Variables(routine, outline, rules)
        self.takes_lists = any(slot.part for slot in self._sketch().call.slots)
        """Whether it is given a list of cells for each side, and no board."""
        self.second_board = ""
        """A parameter that can't be filled, as when each side has a board of its own."""

    def plans(self, rehearse: Rehearse) -> Iterator[Plan]:
        """With the objects that it seems to want, and then with a plain board in their place."""
        yield from self._completed(rehearse, plain=False)
        full, plain = self._sketch(), self._sketch(plain=True)
        boards = (slot.name for slot in plain.call.slots if slot.role == "board")
        is_sure = any(self._flow.used_on(self._routine, name, directly=True) for name in boards)
        if full.slots != plain.slots and not is_sure:
            yield from self._completed(rehearse, plain=True)

    def takes_side(self, plan: Plan) -> bool:
        """Whether it is told whom to play for, and listens."""
        names = [s.name for s in plan.slots if s.role in (*SIDES, "flag") and not s.ignored]
        told = any(self.state.is_read(name) for name in names) or bool(names and plan.made)
        keeps_turn = any(role_of(each.name) == "turn" for each in plan.variables)
        return told or keeps_turn or bool(plan.replay and plan.replay.symbols)

    def _sketch(self, *, plain: bool = False, needs_board: bool = True) -> Plan:
        parts = self._routine, self._outline, self._flow
        objects = Objects(*parts, plain=plain)
        call = objects.call(function_slots(*parts, self._player, needs_board=needs_board))
        return Plan(objects.made, call)

    def _completed(self, rehearse: Rehearse, *, plain: bool) -> list[Plan]:
        plan = self._sketch(plain=plain)
        if (names := rehearse(plan.made, [])) is None:
            return []
        variables = self._variables(plan, names)
        plan.boards = self.state.boards(variables, names["grid"])
        plan.variables = [v for v in variables if not any(b.covers(v) for b in plan.boards)]
        plan.given = frozenset(each.place for each in plan.boards if each.value is names["grid"])
        replay = self._replay(plan, names, rehearse)
        without_board = self._sketch(plain=plain, needs_board=False)
        if (plan.boards or replay) and without_board.made == plan.made:
            plan.call = without_board.call  # A parameter with no telling name is then the side.
        boards = [slot.name for slot in plan.call.slots if slot.role == "board"]
        if len(boards) > 1 and not self.takes_lists:
            self.second_board = boards[1]
            return []
        direct = [plan] if plan.boards or plan.passes_the_grid else []
        if not replay:
            return direct
        replayed = replace(
            plan,
            boards=[each for each in variables if replay.board and each.name == replay.board.name],
            variables=[each for each in plan.variables if each.name not in replay.kept],
            replay=replay,
        )
        # Where a move changes nothing but the board, setting that is easier to read.
        is_needed = replay.kept != {each.name for each in plan.boards}
        return [replayed, *direct] if is_needed else [*direct, replayed]

    def _variables(self, plan: Plan, names: Names) -> list[Variable]:
        variables = self.state.globals()
        made = [names[step.target] for step in plan.made]
        parts = [part for whole in made for part in getattr(whole, "__dict__", {}).values()]
        for step, whole in zip(plan.made, made, strict=True):
            if step.target != "bot" and any(part is whole for part in parts):
                continue  # It is reached through its holder, which may swap it for a new one.
            held = self.state.attributes(step.target, whole)
            if any(slot.role in SIDES for slot in step.slots):  # Its constructor saw to these.
                held = [v for v in held if role_of(v.name) not in ("mine", "theirs", "mark")]
            levels = [slot.name for slot in step.slots if slot.role == "level"]
            variables += [v._replace(lasting=step.exists) for v in held if v.name not in levels]
        return variables

    def _replay(self, plan: Plan, names: Names, rehearse: Rehearse) -> Replay | None:
        cells = "".join(names["board"])
        replays = Replays(self._routine, self._outline, self.state, self._rules, cells)
        for step in plan.made:
            if not step.exists and not any(slot.role == "board" for slot in step.slots):
                found = replays.find(step.target, lambda lines: rehearse(plan.made, lines))
                if found and (found.board or not plan.boards):  # Or else the board is shared.
                    return found
        return None
