"""A guess at the best move, by a narrow alpha-beta search. It proves nothing."""

import math

from noughts.solver.layout import members, several, weighted
from noughts.solver.state import State
from noughts.solver.tasks import Task

WIDTH = 6
_GROWTH = 4.0
_TEMPO = 1.5  # The side to move gets to use its lines first.
_WON = 1e9


def likeliest(state: State, cells: list[int], plies: int) -> Task[int]:
    """The best-looking of some moves, none of which completes a line."""
    best, best_score = cells[0], -math.inf
    for cell in cells:
        score = -(yield _score(state.play(cell), plies - 1, -math.inf, -best_score))
        if score > best_score:
            best, best_score = cell, score
    return best


def _score(state: State, plies: int, floor: float, ceiling: float) -> Task[float]:
    """For the side to move. A forced block uses up no ply."""
    if state.needs[1]:
        return _WON
    if threats := state.threats:
        if several(threats):
            return -_WON
        cells = list(members(threats))
    elif plies and (near := _near(state)):
        cells, plies = state.ranked(near)[:WIDTH], plies - 1
    else:
        return _TEMPO * _promise(state.needs) - _promise(state.opposing_needs)
    for cell in cells:
        floor = max(floor, -(yield _score(state.play(cell), plies, -ceiling, -floor)))
        if floor >= ceiling:
            break
    return floor


def _near(state: State) -> int:
    """The empty cells of each side's fullest lines, if they have a mark."""
    lines = 0
    for needs in (state.needs, state.opposing_needs):
        lines |= sum([group for group in needs[:-1] if group][:2])
    return state.gaps(lines)


def _promise(needs: list[int]) -> float:
    return sum(group.bit_count() * weight for group, weight in weighted(needs, _GROWTH))
