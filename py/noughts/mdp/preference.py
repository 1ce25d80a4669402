"""What perfect play makes of moves: it settles the MDP's ties, and says which moves are safe."""

from collections.abc import Collection, Mapping
from typing import Final, TypeVar

from noughts.board import Position
from noughts.solver import MoveValue, move_values

_Ordered = TypeVar("_Ordered", int, float, tuple[int, int])

_SCORES: Final = {"win": 1, "draw": 0, None: 0, "loss": -1}


def highest(values: Mapping[int, _Ordered]) -> list[int]:
    """The keys that share the highest value, in order."""
    best = max(values.values(), default=None)
    return [key for key, value in values.items() if value == best]


def safe_moves(position: Position) -> list[int]:
    """The moves that keep the best outcome."""
    return highest({move.cell: _SCORES[move.outcome] for move in move_values(position)})


def preferred(position: Position, cells: Collection[int]) -> list[int]:
    """Of these moves, those with the best outcome, and then the fastest win or slowest loss."""
    if len(cells) < 2:
        return list(cells)
    return highest({m.cell: _merit(m) for m in move_values(position) if m.cell in cells})


def _merit(move: MoveValue) -> tuple[int, int]:
    score = _SCORES[move.outcome]
    return score, -score * (move.plies or 0)
