"""How many positions play reaches, found by playing every game at once."""

from dataclasses import dataclass

from noughts.board import Position, Rules, other
from noughts.budget import Budget
from noughts.errors import LimitError
from noughts.solver.exact import EXACT_CELLS
from noughts.solver.space import Space


@dataclass(frozen=True)
class PositionCounts:
    """Each field is indexed by ply, from 0 to the number of cells.

    `positions` includes the finished ones, which the other three split by result.
    """

    positions: tuple[int, ...]
    x_won: tuple[int, ...]
    o_won: tuple[int, ...]
    drawn: tuple[int, ...]


def position_counts(rules: Rules, budget: Budget | None = None) -> PositionCounts:
    """Count the positions of a game of at most `EXACT_CELLS` cells."""
    if rules.size > EXACT_CELLS:
        raise LimitError(f"Positions are counted up to {EXACT_CELLS} cells, not {rules.size}.")
    start = Position.start(rules)
    space = Space(start, budget or Budget())
    positions = [1]
    won = {mark: [0] * (rules.size + 1) for mark in "XO"}
    layer, mover, ended = 1, start.to_move, 0
    for ply in range(1, rules.size + 1):
        turn = ply % 2
        layer = space.after(layer & space.going[1 - turn], 1 - turn)
        positions.append(layer.bit_count())
        ended = (layer & space.ended[turn]).bit_count()
        won[other(mover) if rules.misere else mover][ply] = ended
        mover = other(mover)
    drawn = (0,) * rules.size + (positions[-1] - ended,)
    return PositionCounts(tuple(positions), tuple(won["X"]), tuple(won["O"]), drawn)
