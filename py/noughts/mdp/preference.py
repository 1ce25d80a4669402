"""What perfect play makes of moves: the one order of outcomes and distances."""

from collections.abc import Collection, Mapping
from typing import Final, TypeVar

from noughts.board import MAX_SIDE, Position
from noughts.budget import Budget
from noughts.solver import Outcome, move_values

_Ordered = TypeVar("_Ordered", int, float, tuple[int, int])

PROMISE: Final[dict[Outcome | None, int]] = {"win": 3, "draw": 2, None: 1, "loss": 0}
"""Orders outcomes. A move that isn't proved either way comes before a sure loss."""

_LONGEST_GAME: Final = MAX_SIDE**2


def standing(outcome: Outcome | None, plies: int | None) -> tuple[int, int]:
    """Larger is better: the outcome, then the faster win or slower loss, if that is known."""
    return PROMISE[outcome], -(plies or _LONGEST_GAME) if outcome == "win" else plies or 0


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
