"""The forms of board that some code allows: a shape, its symbols, and who has which."""

import ast
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from noughts.audit.conventions import Constraints, Kind, Marks
from noughts.audit.fitting.names import role_of
from noughts.audit.fitting.python.adapter import Seat
from noughts.audit.fitting.python.boards import (
    Shape,
    bit_shape,
    empty_boards,
    list_shapes,
    standard_shapes,
    usual_shapes,
    widget_shapes,
)
from noughts.audit.fitting.python.callers import placed_by_callers
from noughts.audit.fitting.python.marks import Evidence
from noughts.audit.fitting.python.outline import Outline, Routine, literal, name_of
from noughts.audit.fitting.python.plans import Plan, Planner
from noughts.audit.fitting.python.slots import SIDES, bitboards
from noughts.audit.fitting.symbols import USUAL, Symbols
from noughts.board import Rules


class Form(NamedTuple):
    """It is `grounded` if the code mentions these symbols."""

    shape: Shape
    symbols: Symbols
    grounded: bool


class Forms:
    def __init__(
        self,
        routine: Routine,
        outline: Outline,
        planner: Planner,
        rules: Rules,
        stated: Constraints,
    ) -> None:
        self.evidence = Evidence(routine, outline)
        self._planner, self._stated, self._rules = planner, stated, rules
        self._placed = placed_by_callers(routine, outline)
        self._takes_bits = bool(bitboards(routine))
        self._empty_boards = list(empty_boards(outline, rules))
        self._shapes = usual_shapes(rules, outline.imports("numpy"))
        if any(
            map(_indexes_twice, (node for each in outline.reach(routine) for node in each.nodes))
        ):
            self._shapes.sort(key=lambda shape: not shape.has_rows)
        self._seats: dict[tuple[Kind, int, Symbols], list[Seat]] = {}
        self._shapes += widget_shapes(rules) if planner.state.reads_widgets else []

    def likeliest_first(self, plan: Plan | None = None) -> Iterator[Form]:
        if self._planner.takes_lists:
            shapes = [bit_shape(self._rules)] if self._takes_bits else list_shapes(self._rules)
            yield from (Form(shape, USUAL, True) for shape in shapes)
            return
        state, stated = self._planner.state, self._stated
        replay = plan and plan.replay
        if replay and replay.empty and replay.symbols:
            yield Form(replay.empty.shape, replay.symbols, True)
            return
        held = [*filter(None, map(state.empty_board, plan.boards if plan else []))]
        held = [replay.empty] if replay and replay.empty else held
        seen = [*held, *self._empty_boards]
        shapes = [*(board.shape for board in seen), *self._shapes]
        if replay or (held and plan and not plan.passes_the_grid):  # It can be nothing else.
            shapes = [board.shape for board in held] or self._shapes[:1]
        if stated.layout:
            shapes = [standard_shapes(self._rules)[stated.layout]]
        grounded, others = self.evidence.symbols(board.blank for board in seen)
        others = [] if seen and grounded else others
        if replay and replay.empty:
            grounded = [each for each in grounded if each.blank == replay.empty.blank]
        if stated.marks:
            grounded, others = [Symbols(*map(literal, Marks.named(stated.marks)))], []
        # Wrong symbols give bad play and a wrong shape only fails, so the symbols vary first.
        for group in (grounded, others):
            for shape, symbols in product(dict.fromkeys(shapes), group):
                if _can_hold(shape, symbols):
                    yield Form(shape, symbols, group is grounded)

    def seats(self, kind: Kind, plan: Plan, symbols: Symbols) -> list[Seat]:
        """Only those that the code gives cause for: a free choice of side would hide its faults."""
        if (key := (kind, id(plan), symbols)) not in self._seats:
            self._seats[key] = self._find_seats(kind, plan, symbols)
        return self._seats[key]

    def _find_seats(self, kind: Kind, plan: Plan, symbols: Symbols) -> list[Seat]:
        x, o, blank = symbols
        evidence, plain = self.evidence, Seat(symbols)
        if self._planner.takes_lists:
            return [plain] * (kind == "bot")
        if plan.replay and plan.replay.symbols and not plan.replay.turn:
            return [plain]  # It decides the marks itself.
        may_swap = not self._stated.marks and (kind == "bot" or "x" not in x.lower())
        swapped = [Seat(Symbols(o, x, blank))] if may_swap else []
        if kind == "validator":
            return [plain, *swapped]
        told = self._planner.takes_side(plan)
        given_cells = self._placed & {x, o, ""}
        if given_cells in ({x}, {o}) and not (told or evidence.counts_turns):
            return [Seat(symbols, given_cells.pop())]
        if own := evidence.own_mark(symbols):
            return [Seat(symbols, own), *([plain] if told or evidence.counts_turns else [])]
        if evidence.counts_turns:
            return [plain, *swapped]
        marks = [slot for slot in plan.slots if slot.role in SIDES and slot.role != "theirs"]
        passed = {slot.name: slot.given[0] for slot in plan.call.slots if len(slot.given) == 1}
        placed = [text for text in evidence.placed(passed) if text in (x, o)]
        if told and marks and not all(evidence.only_places(slot.name) for slot in marks):
            given = {each for slot in marks for each in slot.given}
            if given in ({x}, {o}):  # The program only ever has it play that side.
                return [plain, Seat(symbols, given.pop())]
            if len(set(placed)) == 1 and not given:  # As in `if turn == "O": insert("O", cell)`.
                return [plain, Seat(symbols, placed[0])]
            if given <= {x, o} and not any(slot.role == "flag" for slot in plan.slots):
                return [plain]
        fixed = [Seat(symbols, mark) for mark in dict.fromkeys([*placed, o, x])]
        sides = [slot for slot in plan.slots if slot.role in (*SIDES, "flag")]
        if told and sides and all(len(slot.given) == 1 for slot in sides):
            return fixed  # It is always told the same side, as in `minimax(board, +1)`.
        return [*fixed, plain] if len(set(placed)) == 1 and not told else [plain, *fixed, *swapped]


def _indexes_twice(node: ast.AST) -> bool:
    match node:
        case ast.Subscript(ast.Subscript(holder, _), _):
            return role_of(name_of(holder)) == "board"
    return False


def _can_hold(shape: Shape, symbols: Symbols) -> bool:
    if shape.is_text:
        return all(map(_is_one_character, symbols))
    texts = {each.startswith(('"', "str(")) for each in symbols}
    if "numpy" not in shape.build or "object" in shape.build:
        return True
    return texts == {False} or (texts == {True} and "float" not in shape.build)


def _is_one_character(text: str) -> bool:
    return (len(text) == 3 and text[0] in "\"'") or text.startswith("str(")
