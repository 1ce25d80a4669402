"""The library's functions that take a board in any form, as `read_board` does."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from noughts import advice, notation, solver, symmetry, validity
from noughts.board import First, Grid, Position, Rules
from noughts.mdp import expected
from noughts.validity import Verdict, judge

Board = TypeVar("Board")
Rest = ParamSpec("Rest")
Result = TypeVar("Result")


def check(
    board: object,
    *,
    size: tuple[int, int] | None = None,
    k: int | None = None,
    first: First = "X",
    misere: bool = False,
) -> Verdict:
    """Whether a board can arise in play, with a game that reaches it or with its problems.

    A `Position` is judged by its own rules.
    """
    if isinstance(board, Position):
        return judge(board.grid, board.rules)
    grid = _grid(board, size)
    return judge(grid, Rules(grid.rows, grid.columns, k, first, misere))


def _grid(board: object, size: tuple[int, int] | None = None) -> Grid:
    if isinstance(board, Position):
        return board.grid
    return board if isinstance(board, Grid) else notation.read_board(board, size)


def _position(board: object) -> Position:
    return board if isinstance(board, Position) else check(board).position


def _taking(
    read: Callable[[object], Board], function: Callable[Concatenate[Board, Rest], Result]
) -> Callable[Concatenate[object, Rest], Result]:
    @wraps(function)
    def with_any_board(board: object, /, *rest: Rest.args, **options: Rest.kwargs) -> Result:
        return function(read(board), *rest, **options)

    return with_any_board


advise = _taking(_position, advice.advise)
choose_move = _taking(_position, advice.choose_move)
expected_return = _taking(_position, expected.expected_return)
move_values = _taking(_position, solver.move_values)
review = _taking(_position, advice.review)
solve = _taking(_position, solver.solve)
suggest = _taking(_position, advice.suggest)
think = _taking(_position, solver.think)

canonical = _taking(_grid, symmetry.canonical)
equivalent_moves = _taking(_grid, symmetry.equivalent_moves)
images = _taking(_grid, symmetry.images)
repairs = _taking(_grid, validity.repairs)
stabiliser = _taking(_grid, symmetry.stabiliser)
