"""The moves that perfect play would choose between."""

from collections.abc import Collection, Mapping
from typing import TypeVar

from noughts.board import Position
from noughts.budget import Budget
from noughts.solver import move_values
from noughts.solver.values import PROMISE, standing

_Ordered = TypeVar("_Ordered", int, float, tuple[int, int])


def highest(values: Mapping[int, _Ordered]) -> list[int]:
    """The keys that share the highest value, in order."""
    best = max(values.values(), default=None)
    return [key for key, value in values.items() if value == best]


def safe_moves(position: Position, budget: Budget | None = None) -> list[int]:
    """The moves that keep the best outcome."""
    return highest({move.cell: PROMISE[move.outcome] for move in move_values(position, budget)})


def preferred(position: Position, cells: Collection[int]) -> list[int]:
    """Of these moves, those of the highest standing."""
    if len(cells) < 2:
        return list(cells)
    moves = (move for move in move_values(position) if move.cell in cells)
    return highest({move.cell: standing(move.outcome, move.plies) for move in moves})
