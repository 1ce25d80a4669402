"""The lines that carry out a plan, with each choice of values that the source allows."""

import ast
from collections.abc import Iterator
from itertools import islice, product
from typing import Final, NamedTuple

from noughts.audit.fitting.names import is_person, role_of, says
from noughts.audit.fitting.python.adapter import Seat
from noughts.audit.fitting.python.ending import made_but_not_started, not_saving
from noughts.audit.fitting.python.objects import Step
from noughts.audit.fitting.python.outline import Outline, Routine, literal, name_of
from noughts.audit.fitting.python.plans import Plan
from noughts.audit.fitting.python.slots import SIDES, Slot
from noughts.audit.fitting.python.state import Variable, Variables
from noughts.audit.fitting.python.values import Values
from noughts.board import Rules

_MOST_CALLS: Final = 8
_ORDER: Final = r"last|first|prev\w*|history"


class Call(NamedTuple):
    """`unset` names what the bot reads, the rest of its program maintains, and we didn't set.

    `guessed` names what we set only on the strength of its name, or could have set otherwise.
    """

    lines: list[str]
    unset: list[str]
    guessed: list[str]
    words: list[str]
    plan: int


class Caller:
    def __init__(self, routine: Routine, outline: Outline, state: Variables, rules: Rules) -> None:
        self._routine, self._outline, self._state, self._rules = routine, outline, state, rules
        self._reach = outline.reach(routine)
        self._values = Values(self._reach, state, outline, rules)
        self._not_saving = not_saving(self._reach)
        self._searches = outline.searches(routine)
        self.lacking = ""
        """A parameter that nothing explains."""

    def calls(self, plan: Plan, seat: Seat) -> Iterator[Call]:
        settings = [(each, self._values.for_variable(each, seat)) for each in plan.variables]
        telling = [(each, ways) for each, ways in settings if self._state.matters(each.name)]
        unset = [v.name for v, ways in telling if not ways and self._state.is_kept_elsewhere(v)]
        guessed = [v.name for v, ways in telling if _is_guess(v, ways, seat)]
        for step in (*plan.made, plan.call):
            guessed += [slot.name for slot in step.slots if self._is_open(slot, step, seat)]
        choices, replay = [], plan.replay
        for step in plan.made:
            choices.append(self.lines(step, seat))
            if replay and replay.target == step.target:
                choices += [[line] for line in replay.lines(self._rules.first, seat)]
        if replay and any(says(n, _ORDER) and self._state.matters(n) for n in replay.kept):
            guessed.append("the order of the moves")
        choices += [[line] for line in self._not_saving]
        places = [] if replay else [each.place for each in plan.boards]
        choices += [[f"{place} = grid"] for place in places if place not in plan.given]
        choices += [[f"{v.place} = {way}" for way in ways] for v, ways in settings if ways]
        words = [f"it is kept in {each.name}" for each in plan.boards[:1]]
        slots = plan.call.slots
        if len(slots) > 1 and slots[1].role in SIDES and slots[1].role != "theirs":
            words.append("the second argument is the side to move")
        for lines in islice(product(*choices, self.lines(plan.call, seat)), _MOST_CALLS):
            yield Call(list(lines), unset, guessed, words, id(plan))

    def _is_open(self, slot: Slot, step: Step, seat: Seat) -> bool:
        """Whether the source leaves its value open. A wrong one reduces a search to chance."""
        sides = [each for each in step.slots if each.role in SIDES and not each.given]
        is_muddled = len(sides) > 1 and not {"mine", "theirs"} & {role_of(s.name) for s in sides}
        if self._either_side(slot, step, seat) or (slot in sides and is_muddled):
            return True
        if slot.fields:
            return any(self._is_open(each, step, seat) for each in slot.fields)
        if not self._searches or slot.role == "free":  # Its moves show if those are right.
            return False
        return len(self._values.for_slot(slot, seat)) > 1

    def _either_side(self, slot: Slot, step: Step, seat: Seat) -> list[str]:
        """Both marks, likelier first, if its name doesn't settle whose it is."""
        if slot.given or sum(each.role in SIDES for each in step.slots) > 1:
            return []
        if slot.role == "mark" and step.target == "bot":  # The class may also have `ai_player`.
            names = (name_of(node) for each in self._reach for node in each.nodes)
            return [seat.mine, seat.theirs] * ("mine" in map(role_of, names))
        # A lone `opponent` may be the computer.
        return [seat.theirs, seat.mine] * (slot.role == "theirs" and not is_person(slot.name))

    def lines(self, step: Step, seat: Seat) -> list[str]:
        if step.exists:
            return [f"{step.target} = {step.function}"]
        choices = []
        for slot in step.slots:
            ways = self._values.for_slot(slot, seat)
            if ways in ([seat.mine], [seat.theirs]):
                ways = self._either_side(slot, step, seat) or ways
            self.lacking = self.lacking or ("" if ways else slot.name)
            choices.append([slot.passing(way) for way in ways])
        arguments = islice(product(*choices), _MOST_CALLS)
        calls = [f"{step.function}({', '.join(each)})" for each in arguments]
        if step.target == "answer" and isinstance(self._routine.node, ast.AsyncFunctionDef):
            return [f"answer = _asyncio.run({call})" for call in calls]
        if step.target == "answer":
            return [f"answer = {call}" for call in calls]
        made = (made_but_not_started(step.target, c, self._routine, self._outline) for c in calls)
        return ["\n".join([each, *step.links]) for each in made]


def _is_guess(variable: Variable, ways: list[str], seat: Seat) -> bool:
    """Whether it has several ways, or gets a mark though it starts as something else."""
    foreign = literal(variable.value) not in ("", '""', "None", *seat.symbols)
    return len(ways) > 1 or (foreign and ways == [seat.mine])
