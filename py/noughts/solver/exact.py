"""Exact move values, from the smallest table that will do."""

from noughts.board import Position, Rules
from noughts.budget import Budget
from noughts.errors import LimitError
from noughts.solver.table import Table
from noughts.solver.values import MoveValue

EXACT_CELLS = 16
"""Positions with at most this many empty cells have exact values for every move."""

_TABLES_KEPT = 4
_CHEAP_CELLS = 10  # Below this, a table's cost is mostly fixed.

_tables: list[Table] = []  # The last used comes first.
_spent: dict[Rules, int] = {}  # On tables of part of a game, in grids.


def move_values(position: Position, budget: Budget | None = None) -> tuple[MoveValue, ...]:
    """The outcome and distance of every legal move, in the order of the cells.

    Raises `LimitError` above `EXACT_CELLS` empty cells, and `OutOfTime` if the budget ends.
    """
    if position.finished:
        return ()
    table = kept_table(position)
    if table is None:
        table = _build(position, budget or Budget())
        _tables[:] = [table, *_tables[: _TABLES_KEPT - 1]]
    return table.move_values(position)


def kept_table(position: Position) -> Table | None:
    """A table already built that covers the position."""
    for place, table in enumerate(_tables):
        if table.covers(position):
            if place:
                _tables.insert(0, _tables.pop(place))
            return table
    return None


def _build(position: Position, budget: Budget) -> Table:
    rules, empty = position.rules, position.empty.bit_count()
    if empty > EXACT_CELLS:
        raise LimitError(
            f"Exact values for every move need at most {EXACT_CELLS} empty cells, not {empty}."
        )
    if rules.size <= EXACT_CELLS:
        # Once the parts have cost as much as the whole game would, more questions are likely.
        _spent[rules] = _spent.get(rules, 0) + 3 ** max(empty, _CHEAP_CELLS)
        if _spent[rules] >= 3**rules.size:
            del _spent[rules]
            return Table(Position.start(rules), budget)
    return Table(position, budget)
