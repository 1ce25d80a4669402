"""After a game: which moves gave the outcome away."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import Final

from noughts import solver
from noughts.advice.advisor import SEARCH_SECONDS, require_playable
from noughts.advice.strategies import PROMISE, best_first
from noughts.advice.suggestion import MoveReport
from noughts.board import Mark, Position
from noughts.budget import Budget
from noughts.solver import EXACT_CELLS, Outcome, move_values

_FOR_THE_OTHER_SIDE: Final[dict[Outcome | None, Outcome | None]] = {
    "win": "loss",
    "draw": "draw",
    "loss": "win",
    None: None,
}
_SHARES_OF_TIME: Final = 4


@dataclass(frozen=True)
class MoveReview:
    """`before` and `after` are outcomes for the mover, or None where unproved.

    `better` is a cell that keeps `before`. It and `comment` are set if the move gave that away.
    """

    cell: int
    mark: Mark
    before: Outcome | None
    after: Outcome | None
    better: int | None = None
    comment: str | None = None

    @property
    def gave_away(self) -> bool:
        return self.better is not None


def review(
    start: Position, cells: Iterable[int], budget: Budget | None = None
) -> tuple[MoveReview, ...]:
    """Judge each move of a game, which needn't be over. Up to 16 cells the budget isn't needed."""
    moves = list(cells)
    if not moves:
        return ()
    require_playable(start)
    budget = budget or Budget(SEARCH_SECONDS)
    positions = list(accumulate(moves, Position.play, initial=start))
    reviews = []
    # From the end, where proofs are cheapest. No position may use up all the time.
    following, _ = _best(positions[-1], budget.within(budget.remaining / _SHARES_OF_TIME))
    for ply in reversed(range(len(moves))):
        budget.report(1 - (ply + 1) / len(moves), "Going over the game")
        position, after = positions[ply], _FOR_THE_OTHER_SIDE[following]
        share = budget.within(budget.remaining / min(ply + 1, _SHARES_OF_TIME))
        following, best = (after, moves[ply]) if after == "win" else _best(position, share)
        if following == "loss":
            after = following
        reviews.append(_judged(position, moves[ply], following, after, best))
    return tuple(reversed(reviews))


def _best(position: Position, budget: Budget) -> tuple[Outcome | None, int | None]:
    """The position's outcome, if it can be proved, and a move that keeps it."""
    if position.winner:
        return "win" if position.winner == position.to_move else "loss", None
    if position.finished:
        return "draw", None
    if position.rules.size <= EXACT_CELLS:
        reports = (MoveReport(v.cell, v.outcome, v.plies) for v in move_values(position))
        best = best_first(reports, "perfect")[0]
        return best.outcome, best.cell
    finding = solver.solve(position, budget)
    return finding.outcome, finding.move


def _judged(
    position: Position, cell: int, before: Outcome | None, after: Outcome | None, best: int | None
) -> MoveReview:
    mark, name = position.to_move, position.rules.cell_name
    if before is None or after is None or best is None or PROMISE[after] >= PROMISE[before]:
        return MoveReview(cell, mark, before, after)
    comment = (
        f"{mark}'s {name(cell)} turned a {before} into a {after}; "
        f"{name(best)} would have kept the {before}."
    )
    return MoveReview(cell, mark, before, after, best, comment)
