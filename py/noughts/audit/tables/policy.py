"""From a table's entries, once they are in our terms, to the policy that they stand for."""

from collections import Counter
from collections.abc import Mapping
from typing import Final

from noughts.audit.tables.entries import Shape
from noughts.audit.tables.picking import find_picking, stated_picking
from noughts.audit.tables.table import PolicyTable, TableOptions, Values
from noughts.audit.words import listed
from noughts.board import Mark, Position, Rules, other
from noughts.board.graph import game_graph, unions
from noughts.budget import Budget
from noughts.errors import NotationError
from noughts.symmetry.group import Group, symmetries
from noughts.words import counted

Cells = dict[int | str, float]
"""An entry's values by cell, or by what was written in place of one."""

BOARD_VALUE: Final = "the board"
_MERGINGS: Final[tuple[tuple[Group, int, str], ...]] = (
    ("all", 30, "a rotation or reflection"),
    ("rotations", 100, "a rotation"),
)
"""With fewer boards than these, it may be chance that none is an image of another."""
_STRAYS: Final = 0.005


def policy_of(
    found: dict[Position, Cells],
    shape: Shape,
    rules: Rules,
    options: TableOptions,
    left_out: Counter[str],
    notes: list[str],
    budget: Budget,
) -> PolicyTable:
    count = len(found)
    chosen_for = _sides(found, shape)
    for group, fewest, words in _MERGINGS:
        if count >= fewest and (images := _images(found, rules, group)):
            found = images
            notes.append(f"No key is {words} of another, so each stands for them all.")
            break
    entries: Mapping[Position, int | str | Values]
    picking = stated_picking(
        options.pick or ("proportional" if shape == "bead lists" else "highest")
    )
    if shape == "moves":
        entries = {position: next(iter(cells)) for position, cells in found.items()}
    else:
        rated = _looked_ahead(found, rules, budget) if shape == "board values" else _rated(found)
        if options.pick is None and shape != "bead lists":
            picking = find_picking(rated, shape == "board values")
        notes.append(picking.words)
        entries = {**rated, **_unlearnt(found, rated, shape, notes)}
    movers = {position.to_move for position in entries}
    sides = sorted(chosen_for & movers or movers, reverse=True)
    if not sides:
        raise no_moves(rules)
    if picking.aside and len(sides) > 1:
        sides.remove(picking.aside)
        notes.append(f"It is audited as {picking.aside} only if that side is asked for.")
    stated = f"{shape} on {counted(count, 'board')}"
    nouns = {"moves": counted(count, "move"), "board values": counted(count, "board value")}
    summary = f"A table with {nouns.get(shape, stated)} for {listed(sides)}."
    if left_out:
        reasons = listed([f"{number:,} {reason}" for reason, number in left_out.items()])
        summary += f" Left out {left_out.total():,}: {reasons}."
    read = " ".join(filter(None, notes))
    told = (summary, read) if read else (summary,)
    inferred = options.pick is None and shape != "bead lists"
    return PolicyTable(
        rules, entries, picking.picks, options.ties or "first", sides, told, inferred
    )


def _sides(found: Mapping[Position, Cells], shape: Shape) -> set[Mark]:
    """Those that it chooses for. A learner also stores how games end, and often the empty board."""
    if shape == "board values":
        turns = Counter(other(at.to_move) for at in found if at.ply and not at.finished)
    else:
        learnt = (at for at, cells in found.items() if any(cells.values()))
        turns = Counter(at.to_move for at in learnt if at.ply < at.rules.size - 1)
    return {side for side, count in turns.items() if count > _STRAYS * turns.total()}


def _images(found: Mapping[Position, Cells], rules: Rules, group: Group) -> dict[Position, Cells]:
    """Every image of every entry, if the table keeps one board for each class. Else nothing."""
    motions = [motion.targets for motion in symmetries(rules.rows, rules.columns, group)]
    moved = [unions([1 << cell for cell in targets]) for targets in motions]
    images: dict[Position, Cells] = {}
    for position, cells in found.items():
        if position in images:
            return {}
        for targets, to in zip(motions, moved, strict=True):
            turned = {targets[c] if isinstance(c, int) else c: value for c, value in cells.items()}
            images.setdefault(Position.trusted(rules, to[position.x], to[position.o]), turned)
    return images


def _rated(found: Mapping[Position, Cells]) -> dict[Position, Values]:
    """Programs look only at the empty cells, whatever their tables hold for the others."""
    rated = {
        position: {cell: cells[cell] for cell in position.moves() if cell in cells}
        for position, cells in found.items()
    }
    return {position: values for position, values in rated.items() if values}


def _looked_ahead(
    found: Mapping[Position, Cells], rules: Rules, budget: Budget
) -> dict[Position, Values]:
    """Each move has the value of the board that it makes."""
    graph = game_graph(rules, budget)
    worth = {graph.number(position): cells[BOARD_VALUE] for position, cells in found.items()}
    rated: dict[Position, Values] = {}
    for position, children in zip(graph.positions, graph.children, strict=True):
        if values := {cell: worth[child] for cell, child in children.items() if child in worth}:
            rated[position] = values
    return rated


def _unlearnt(
    found: Mapping[Position, Cells],
    rated: Mapping[Position, Values],
    shape: Shape,
    notes: list[str],
) -> dict[Position, int]:
    """The moves that a program makes without its table: the last one, and perhaps a win."""
    rules = next(iter(found)).rules if found else Rules()
    sides = {position.to_move for position in rated}
    graph = game_graph(rules, Budget())
    takes_wins = shape == "board values" and not any(position.winner for position in found)
    if takes_wins:
        notes.append("It has no value for any won board, so it is taken to win when it can.")
    moves = {}
    for position, children in zip(graph.positions, graph.children, strict=True):
        if position.to_move in sides:
            for cell, child in reversed(children.items()):
                wins = takes_wins and graph.positions[child].winner == position.to_move
                if wins or len(children) == 1:
                    moves[position] = cell
    return moves


def no_moves(rules: Rules) -> NotationError:
    return NotationError(f"The table has no move for any position of {rules}.")
