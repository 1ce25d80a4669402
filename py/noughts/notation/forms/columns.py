"""Which columns of a table hold the cells of a board, and in what order."""

import re
from collections.abc import Sequence

from noughts.board import EMPTY, column_name
from noughts.notation.marks import KEYPAD, Symbol, meaning

Column = Sequence[str]

_BOARD_WORDS = "board grid position state cells squares rows notation observation obs"
BOARD_NAMES = tuple(_BOARD_WORDS.split())
LABEL_NAMES = ("label", "class", "name", "description", "id", "result", "expected", "winner")
_OTHER_NAMES = ("", "index", "#", "line", "game", "outcome", "target", "turn", "player", "move")
_PLACE = re.compile(
    r"([tmbl])(?:op|id(?:dle)?|ot(?:tom)?|ow)?[-_ ]?([lmr])(?:eft|id(?:dle)?|ight)?(?:.square)?"
)
_ROWS = {"t": 0, "m": 1, "b": 2, "l": 2}
_NUMBER = re.compile(r"[0-9]{1,7}")


def cell_columns(columns: Sequence[Column], names: list[str], wanted: int) -> list[int]:
    """Those that look like cells, made up to `wanted` with the likeliest, inner ones first."""
    doubts = _doubts(columns, names)
    order = sorted(range(len(doubts)), key=lambda n: (doubts[n], abs(2 * n + 2 - len(doubts))))
    return sorted(order[: max(wanted, doubts.count(0))])


def in_reading_order(cells: list[int], names: list[str]) -> list[int]:
    """Row by row, where the names give each cell's place: TL to BR, 1 to 9, a1 to c3, or r0c0."""
    places = _places([names[n] for n in cells]) if names and cells else None
    if not places or len(set(places)) < len(cells) or places == [(key,) for key in KEYPAD]:
        return cells
    return [n for _, n in sorted(zip(places, cells, strict=True))]


def _places(names: list[str]) -> list[tuple[int, ...]] | None:
    if len(words := list(filter(None, map(_PLACE.fullmatch, names)))) == len(names):
        return [(_ROWS[word[1]], "lmr".index(word[2])) for word in words]
    patterns = {_NUMBER.sub("0", name) for name in names}
    numbers = [tuple(map(int, _NUMBER.findall(name))) for name in names]
    if len(patterns) == 1:
        return numbers
    if patterns == {f"{column_name(column)}0" for column in range(len(patterns))}:
        return [(*row, ord(name[0])) for row, name in zip(numbers, names, strict=True)]
    return None


def _doubts(columns: Sequence[Column], names: list[str]) -> list[int]:
    """For each column, the doubt that it holds cells: 3 for words, 2 for numbers, 1 for nothing."""
    values = [[meaning(field) for field in column] for column in columns]
    others = {n for n, name in enumerate(names) if name in LABEL_NAMES + _OTHER_NAMES}
    others |= {n for n, column in enumerate(values) if 2 * column.count(None) > len(column)}
    marked = {n for n, column in enumerate(values) if "X" in column or "O" in column} - others
    written = has_visible_blanks([column for n, column in enumerate(columns) if n not in others])

    def doubt(n: int, column: list[Symbol]) -> int:
        numbers = {value for value in column if isinstance(value, int)} - {0}
        lettered = len(marked - {len(columns) - 1}) >= min(2, len(column))  # One may be a label.
        counts_rows = not n and column == [0, 1, 2]
        if numbers and not {"X", "O"} & {*column} and (lettered or counts_rows or max(numbers) > 2):
            return 2
        unused = not "".join(columns[n]).strip() and (written or (n - 1 in others and n > 1))
        return unused or (lettered and {*column} == {0})

    return [3 if n in others else doubt(n, column) for n, column in enumerate(values)]


def has_visible_blanks(columns: Sequence[Column]) -> bool:
    return any(field.strip() and meaning(field) in (EMPTY, 0) for c in columns for field in c)
