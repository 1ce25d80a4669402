"""What the solver says about moves. Outcomes are for the side to move."""

from dataclasses import dataclass
from typing import Literal

Outcome = Literal["win", "draw", "loss"]


@dataclass(frozen=True, slots=True)
class MoveValue:
    """What a move leads to under perfect play; None stands for not proved.

    `plies` counts this move and all after it, with the winner hurrying and the loser stalling.
    A draw lasts until the board is full.
    """

    cell: int
    outcome: Outcome | None
    plies: int | None


@dataclass(frozen=True, slots=True)
class Finding:
    """The best move found so far, the position's outcome if proved, and every legal move.

    When `outcome` is known, `move` is proved to keep it. A finished game has no move.
    """

    move: int | None
    outcome: Outcome | None
    moves: tuple[MoveValue, ...]
