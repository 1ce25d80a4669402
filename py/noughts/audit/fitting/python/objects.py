"""The objects of their classes that a call needs, in the order in which they must be made."""

import ast
import re
from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from noughts.audit.fitting.names import role_of
from noughts.audit.fitting.python.adapter import unhidden
from noughts.audit.fitting.python.flow import Flow
from noughts.audit.fitting.python.outline import Outline, Routine, is_store, name_of
from noughts.audit.fitting.python.slots import SIDES, Slot, constructor_slots

_TRAINED_CHARACTERS: Final = 2_000


class Step(NamedTuple):
    """`target = function(slots)`; or if the object `exists` already, just `target = function`."""

    target: str
    function: str
    slots: tuple[Slot, ...] = ()
    exists: bool = False
    links: tuple[str, ...] = ()
    """Lines that then hand it what its game would have, as in `bot.board = game`."""


class Objects:
    """One of each class, shared by all that want it. `made` ends with the bot, if it is a method.

    If `plain`, whatever is called a board is given a list.
    """

    def __init__(self, routine: Routine, outline: Outline, flow: Flow, *, plain: bool) -> None:
        self._routine, self._outline, self._flow, self._plain = routine, outline, flow, plain
        self._reach = [
            *outline.reach(routine),
            *(r for r in outline.routines if r.name == "__init__"),
        ]
        self._places: dict[type, str] = {}
        self.made: list[Step] = []

    def call(self, slots: Sequence[Slot]) -> Step:
        routine = self._routine
        owner = routine.module.names.get(routine.owner)
        function = unhidden(self._outline.spelling(routine.owner or routine.name, routine.module))
        if isinstance(owner, type):
            function = self._places.get(owner) or self._trained(owner) or self._make(owner, "bot")
        function += f".{routine.name}" if routine.owner else ""
        return Step("answer", function, self._filled(slots, routine))

    def _trained(self, owner: type) -> str:
        """An instance that the program has made and taught is used as it stands."""
        for name, value in self._routine.module.names.items():
            if type(value) is owner and len(repr(vars(value))) > _TRAINED_CHARACTERS:
                self.made.append(Step("bot", unhidden(name), exists=True))
                self._places[owner] = "bot"
                break
        return self._places.get(owner, "")

    def _make(self, kind: type, target: str) -> str:
        self._places[kind] = "None"  # For one of its own parts that asks for it in turn.
        slots = self._filled(self._slots(kind), self._outline.method(kind, "__init__"))
        links = [f"{target}.{name} = {self._place(part)}" for name, part in self._awaited(kind)]
        self.made.append(Step(target, self._spelling(kind), slots, links=tuple(links)))
        self._places[kind] = target
        for part, name in self._parts(kind).items():
            self._places.setdefault(part, f"{target}.{name}")
        return target

    def _filled(self, slots: Sequence[Slot], routine: Routine | None) -> tuple[Slot, ...]:
        kinds = [slot.kind for slot in slots if slot.kind]
        parts = {part for kind in kinds for part in self._parts(kind)}
        wholes_first = sorted(slots, key=lambda slot: slot.kind in parts)
        filled = {slot.name: self._fill(slot, routine) for slot in wholes_first}
        return tuple(filled[slot.name] for slot in slots)

    def _fill(self, slot: Slot, routine: Routine | None) -> Slot:
        if routine and not self._flow.is_read(routine, slot.name, self._reach):
            if slot.unexplained:
                return Slot(slot.name, None, ("None",), slot.keyword)
            slot = slot._replace(ignored=routine is not self._routine)
        if not routine and slot.role in SIDES:  # A dataclass's field.
            nodes = (node for each in self._reach for node in each.nodes)
            read = (n.attr for n in nodes if isinstance(n, ast.Attribute) and not is_store(n))
            slot = slot._replace(ignored=slot.name not in read)
        if routine and slot.unexplained and self._flow.is_used_as_a_mark(routine, slot.name):
            slot = slot._replace(unexplained=False)
        if not slot.kind or (self._plain and slot.role == "board"):
            return slot._replace(kind=None)
        if slot.role in SIDES:  # A player, which is made where it is passed.
            parts = self._slots(slot.kind)
            return slot._replace(given=(), made_by=(self._spelling(slot.kind), parts))
        return Slot(slot.name, None, (self._place(slot.kind),), slot.keyword, kind=slot.kind)

    def _place(self, kind: type) -> str:
        return self._places.get(kind) or self._make(kind, self._name(kind))

    def _awaited(self, kind: type) -> Iterator[tuple[str, type]]:
        """The boards and games that its constructors leave as None, for another to fill in."""
        reach = self._outline.reach(self._routine)
        own = [each for each in reach if each.owner in [base.__name__ for base in kind.__mro__]]
        nodes = [n for each in own if each.name != "__init__" for n in each.nodes]
        used = {n.attr for n in nodes if isinstance(n, ast.Attribute) and not is_store(n)}
        used -= {name_of(node) for node in nodes if is_store(node)}
        starts = dict.fromkeys(self._outline.method(base, "__init__") for base in kind.__mro__)
        for node in (node for start in starts if start for node in start.nodes):
            match node:
                case ast.Assign([target], ast.Constant(None)) | ast.AnnAssign(
                    target, _, ast.Constant(None)
                ) if (name := name_of(target)) in used and role_of(name) == "board":
                    if part := self._flow.wanted(kind, name):
                        yield name, part

    def _name(self, kind: type) -> str:
        if not self._places.keys() - {self._routine.module.names.get(self._routine.owner)}:
            return "game"
        return "the" + re.sub("([A-Z]+)", r"_\1", kind.__name__).lower()

    def _parts(self, kind: type) -> dict[type, str]:
        """The objects that its constructor makes and keeps, with their names."""
        routine = self._outline.method(kind, "__init__")
        classes = {each.__name__: each for each in self._outline.classes}
        found = {}
        for node in routine.nodes if routine else ():
            match node:
                case ast.Assign([ast.Attribute(ast.Name("self"), name)], ast.Call(function)):
                    if name_of(function) in classes and not name.startswith("__"):
                        found[classes[name_of(function)]] = name
        return found

    def _slots(self, kind: type) -> tuple[Slot, ...]:
        return constructor_slots(kind, self._outline, self._flow)

    def _spelling(self, kind: type) -> str:
        module = self._outline.classes.get(kind, self._routine.module)
        return unhidden(self._outline.spelling(kind.__name__, module))
