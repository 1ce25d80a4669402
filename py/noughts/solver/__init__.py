"""Perfect play: whole-game tables up to 16 cells, and proof search above that."""

from noughts.solver.counts import PositionCounts, position_counts
from noughts.solver.exact import EXACT_CELLS, MAX_CELLS, move_values
from noughts.solver.search import quick_move, solve, think
from noughts.solver.values import Finding, MoveValue, Outcome

__all__ = [
    "EXACT_CELLS",
    "MAX_CELLS",
    "Finding",
    "MoveValue",
    "Outcome",
    "PositionCounts",
    "move_values",
    "position_counts",
    "quick_move",
    "solve",
    "think",
]
