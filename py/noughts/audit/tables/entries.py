"""What a table's values are: moves, a value for each move, or a value for each board."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Final, Literal, NamedTuple, TypeVar

from noughts.audit.tables.keys import Keys, split_keys
from noughts.audit.tables.records import without_fields
from noughts.audit.tables.values import is_blank, number, plain, whole
from noughts.audit.words import quoted
from noughts.board import Rules
from noughts.budget import Budget
from noughts.errors import NotationError

Shape = Literal["moves", "action values", "bead lists", "board values"]
Action = tuple[int, ...] | str
"""A cell or a row and column, in the table's own numbering; or else what was written, as text."""
Content = dict[Action, float]
"""An entry's actions and their values. A move has the value 1, and a board's value no action."""

_Container = TypeVar("_Container", dict[Any, Any], list[Any])

_ENOUGH: Final = 20
"""With fewer entries than this, a pattern may be chance."""


class Numbering(NamedTuple):
    """`cells` maps each action that names a cell to our number for it."""

    cells: dict[Action, int]
    words: str


def read_contents(
    keys: Keys, values: Sequence[object], empty: Sequence[list[int]], rules: Rules
) -> tuple[Shape, list[Content]]:
    """`empty` has each board's empty cells, or none if no move can be made on it."""
    values = _with_cells_for_boards(keys, [plain(without_fields(v)) for v in values], rules.size)
    given = [value for value, cells in zip(values, empty, strict=True) if cells]
    given = [value for value in given if not is_blank(value)]
    if keys.keys[0].action:
        pairs = zip(keys.keys, values, strict=True)
        return "action values", [_valued([(key.action, value)]) for key, value in pairs]
    if any(isinstance(value, dict) for value in given):
        return "action values", [_valued(_as(dict, value).items()) for value in values]
    lists = [value for value in given if isinstance(value, list)]
    if lists and not all(len(value) == 2 for value in lists):
        return _from_lists([_as(list, value) for value in values], empty, rules.size)
    if not lists and _are_board_values(values, empty, rules.size):
        return "board values", [_valued([((), value)]) for value in values]
    values = _without_scores(values, empty)
    return "moves", [{} if is_blank(value) else {_action(value): 1} for value in values]


def _with_cells_for_boards(keys: Keys, values: list[object], size: int) -> list[object]:
    """A move may be written as the board that it makes, or as a board with only its own mark."""
    moves = [
        (key, move) for key, value in zip(keys.keys, values, strict=True) for move in _moves(value)
    ]
    if not moves or not split_keys([moves[0][1]], size, Budget()):
        return values
    written = split_keys([move for _, move in moves], size, Budget())
    if not written:
        return values
    pairs = [(key.board, move.board) for (key, _), move in zip(moves, written.keys, strict=True)]
    changes = [[n for n in range(size) if before[n] != after[n]] for before, after in pairs]
    if isinstance(values[0], dict) and any(len(cells) != 1 for cells in changes):
        changes = [[n for n in range(size) if after[n] != "0"] for _, after in pairs]
    if any(len(cells) != 1 for cells in changes):
        return values
    cells = (cell for (cell,) in changes)
    return [
        {next(cells): worth for worth in value.values()} if isinstance(value, dict) else next(cells)
        for value in values
    ]


def _moves(value: object) -> Iterable[object]:
    return value if isinstance(value, dict) else [value]


def find_numbering(
    contents: Sequence[Content],
    empty: Sequence[list[int]],
    rules: Rules,
    count_from: int | None,
    numbered: bool,
) -> Numbering:
    """Row by row from 0, unless only another way puts the table's moves on empty cells."""
    moves = [
        (action, cells)
        for content, cells in zip(contents, empty, strict=True)
        for action, value in content.items()
        if cells and value
    ]
    sample = moves[:: len(moves) // 5000 + 1]
    actions = {action for content in contents for action in content}

    def legal(numbering: Numbering) -> float:
        return sum(numbering.cells.get(a) in cells for a, cells in sample) / max(len(sample), 1)

    starts = [0, 1] if count_from is None else [count_from]
    usual = [_numbering(rules, start, *_ORDERS[0]) for start in starts]
    usual += [_in_two_digits(each) for each in usual]
    usual = [each for each in usual if actions <= each.cells.keys()] or usual[: len(starts)]
    best = max(usual, key=lambda numbering: legal(numbering) > 0.99)
    if len(sample) < _ENOUGH or legal(best) > 0.9:
        return best
    orders = _ORDERS[1:] if rules.rows == rules.columns else _ORDERS[1:3]
    for numbering in (_numbering(rules, start, *order) for order in orders for start in starts):
        if legal(numbering) > 0.99:
            return numbering
    listed_cells = max(len(content) for content in contents)
    are_cells = 10 * sum(action not in best.cells for action, _ in sample) < len(sample)
    is_off = legal(best) < 0.6 and len(actions) > 3 and (listed_cells < rules.size or numbered)
    if is_off or not are_cells:
        raise NotationError(
            f"Only {legal(best):.0%} of this table's moves are on empty cells, so it would be "
            "misread. It must number the cells row by row, from 0 or from 1."
        )
    return best


_ORDERS: Final[tuple[tuple[str, Callable[[int, int, Rules], tuple[int, int]]], ...]] = (
    ("", lambda row, column, _: (row, column)),
    (", from the last", lambda row, column, r: (r.rows - 1 - row, r.columns - 1 - column)),
    (", from the bottom row", lambda row, column, r: (r.rows - 1 - row, column)),
    (", column by column", lambda row, column, _: (column, row)),
)


def _numbering(
    rules: Rules, start: int, words: str, theirs: Callable[[int, int, Rules], tuple[int, int]]
) -> Numbering:
    cells: dict[Action, int] = {}
    for cell in range(rules.size):
        row, column = theirs(*divmod(cell, rules.columns), rules)
        cells[row * rules.columns + column + start,] = cells[row + start, column + start] = cell
    return Numbering(cells, f"Cells count from {start}{words}." if start or words else "")


def _in_two_digits(numbering: Numbering) -> Numbering:
    pairs = {action: cell for action, cell in numbering.cells.items() if len(action) == 2}
    cells: dict[Action, int] = {(int(f"{a[0]}{a[1]}"),): cell for a, cell in pairs.items()}
    return Numbering(cells, f"A move is a row's digit and a column's. {numbering.words}".strip())


def _without_scores(values: list[object], empty: Sequence[list[int]]) -> list[object]:
    """In pairs such as a minimax returns, the move is the one that is always an empty cell."""
    pairs = [(v, cells) for v, cells in zip(values, empty, strict=True) if cells and _is_pair(v)]
    for place in (0, 1) if len(pairs) >= _ENOUGH else ():
        moves = [(whole(_as(list, pair)[place]), cells) for pair, cells in pairs]
        if any(all(m is not None and m - start in c for m, c in moves) for start in (0, 1)):
            return [_as(list, value)[place] if _is_pair(value) else None for value in values]
    return values


def _is_pair(value: object) -> bool:
    return isinstance(value, list) and len(value) == 2


def _from_lists(
    lists: Sequence[list[object]], empty: Sequence[list[int]], size: int
) -> tuple[Shape, list[Content]]:
    """A value for every cell, or for every empty cell, or else a cell for every bead."""
    used = [(items, cells) for items, cells in zip(lists, empty, strict=True) if items and cells]
    if all(len(items) == size for items, _ in used):
        return "action values", [_valued(enumerate(items)) for items in lists]
    if all(len(items) == size + 1 for items, _ in used):  # With index 0 unused.
        return "action values", [_valued(enumerate(items[1:])) for items in lists]
    beads = all(whole(item) in range(size + 1) for items, _ in used for item in items)
    one_each = all(len(items) == len(cells) for items, cells in used)
    if one_each and not (beads and all(len(set(items)) == len(items) for items, _ in used)):
        pairs = zip(empty, lists, strict=True)
        return "action values", [_valued(zip(cells, items, strict=False)) for cells, items in pairs]
    if beads:
        return "bead lists", [dict(Counter(map(_action, items))) for items in lists]
    odd = next(items for items, _ in used if len(items) != size)
    raise NotationError(f"The entry {quoted(odd)} has {len(odd)} values, not one for each cell.")


def _are_board_values(values: Sequence[object], empty: Sequence[list[int]], size: int) -> bool:
    found = [(number(value), cells) for value, cells in zip(values, empty, strict=True) if cells]
    numbers = [(value, cells) for value, cells in found if value is not None]
    distinct = {value for value, _ in numbers}
    if any(value % 1 for value in distinct):
        return True
    legal = max(sum(value - start in cells for value, cells in numbers) for start in (0, 1))
    outside = sum(not 0 <= value <= size for value, _ in numbers)
    scores = 1 < len(distinct) <= 3 or outside > len(numbers) / 5
    return len(numbers) >= _ENOUGH and scores and legal < 0.8 * len(numbers)


def _valued(pairs: Iterable[tuple[object, object]]) -> Content:
    content = {}
    for action, value in pairs:
        if (found := number(value)) is not None:
            content[_action(action)] = found
        elif not is_blank(value):
            raise NotationError(f"The table holds {quoted(value)} where a number should be.")
    return content


def _action(written: object) -> Action:
    if type(written) is int:
        return (written,)
    if isinstance(written, str):
        written = re.sub(r"^(\d)[-_ :](\d)$", r"\1,\2", written)
    parts = plain(f"({written})" if isinstance(written, str) and "," in written else written)
    parts = parts if isinstance(parts, list) else [parts]
    cell = [part for part in parts if part not in ("X", "O")]  # It may name its mark too.
    numbers = [*map(whole, cell or parts)]
    return quoted(written) if None in numbers else tuple(n for n in numbers if n is not None)


def _as(kind: type[_Container], value: object) -> _Container:
    if not isinstance(value, kind) and not is_blank(value):
        raise NotationError(f"The entry {quoted(value)} is not a {kind.__name__}, as others are.")
    return value if isinstance(value, kind) else kind()
