"""A table that is written as rows, in CSV, in text or as a list: which columns hold what."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import repeat
from typing import Final

from noughts.audit.tables.keys import split_keys
from noughts.audit.tables.values import NUMPY_WORDS, is_blank, number, whole
from noughts.audit.words import listed
from noughts.budget import Budget
from noughts.errors import NotationError
from noughts.words import counted

Pairs = list[tuple[object, object]]
"""A table's keys and values, as they were written."""

Row = Sequence[object]

_GROUP: Final = r"\[(?:[^][]|\[[^][]*\])*\]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|\{[^{}]*\}"
_FIELD: Final = re.compile(rf"{_GROUP}|\"[^\"]*\"|'[^']*'|[^\s,;:]+")
_ARROW: Final = re.compile(r"\s?(?:->|=>|[:=])\s*")
_WORD: Final = re.compile(r"(?!(?:[xob_]+|none|null|nan|inf|empty)\b)\b[^\W\d]\w+", re.IGNORECASE)
_BOARD: Final = re.compile(r"(board.?)?(state|board|position)(.?key)?|key", re.IGNORECASE)
_ACTION: Final = re.compile(r"(best.?)?(action|move|cell)|row|col(umn)?", re.IGNORECASE)
_VALUE: Final = re.compile(r"q|v|(q.?)?val(ue)?s?|score|beads|weight", re.IGNORECASE)
_CELL: Final = re.compile(r"(?:[A-Za-z]+[_ ]?)?[([]?(\d\d?)(?:[,_] ?(\d))?[])]?")
_MOST_HEADINGS: Final = 10
_LONGEST_LINE: Final = 2000
_SAMPLE: Final = 300


def pairs_of_text(text: str, size: int, budget: Budget) -> Pairs:
    """By the first separator under which the lines hold boards."""
    lines = _lines(text)
    if rows := _turned(list(lines.values()), size):
        return pairs_of_rows(rows[1:], rows[0], size, budget)
    for place, line in lines.items():
        if len(line) > _LONGEST_LINE:
            raise NotationError("This line is too long to be a board and its values.", place)
    errors = []
    for rows in _splittings(list(lines.values())):
        headings = (
            _is_heading(row) or _cells_named(row[1:], size) for row in rows[:_MOST_HEADINGS]
        )
        start = next((n for n, is_heading in enumerate(headings) if not is_heading), 0)
        width = Counter(map(len, rows[start:])).most_common(1)[0][0] if rows else 0
        if width > 1:
            names = rows[start - 1] if start and len(rows[start - 1]) == width else []
            try:
                return pairs_of_rows(rows[start:], names, size, budget, list(lines)[start:])
            except NotationError as error:
                errors.append(error)
    raise next((error for error in errors if error.line), errors[0] if errors else _no_boards(size))


def _lines(text: str) -> dict[int, str]:
    """By their numbers. NumPy wraps a long array, and its lines are joined again."""
    lines: dict[int, str] = {}
    last = ""
    for place, line in enumerate(text.splitlines(), 1):
        if line.startswith(" ") and last.count("[") > last.count("]") and len(last) < _LONGEST_LINE:
            lines[next(reversed(lines))] = last = last + line
        elif line.strip(' \t,;|"') and not line.startswith(("# ", "sep=")):
            lines[place] = last = line
    return lines


def _turned(lines: list[str], size: int) -> Sequence[Row]:
    """The rows of a CSV file that has a column for each board, and a row for each cell."""
    with suppress(csv.Error, ValueError):
        rows = list(zip(*csv.reader(lines), strict=True)) if len(lines) == size + 1 else []
        if len(rows) > size + 1 and _cells_named(rows[0][1:], size):
            return rows
    return []


def _cells_named(names: Row, size: int) -> dict[int, tuple[int, ...]]:
    """By place, the cells in names such as `4`, `q_4` or `(1, 1)`, if each has just one."""
    found = {place: _CELL.fullmatch(str(name).strip()) for place, name in enumerate(names)}
    cells = {p: tuple(map(int, filter(None, cell.groups()))) for p, cell in found.items() if cell}
    first = min(cells.values(), default=(0,))
    is_run = {*cells.values()} == {(first[0] + n,) for n in range(size)} and first[0] < 2
    are_pairs = {*map(len, cells.values())} == {2} and len({*cells.values()}) == size
    return cells if len(cells) == size and (is_run or are_pairs) else {}


def pairs_of_rows(
    rows: Sequence[Row], names: Row, size: int, budget: Budget, lines: Sequence[int] = ()
) -> Pairs:
    """`names` is the header, if there is one, and `lines` has each row's line in the file."""
    width = Counter(map(len, rows)).most_common(1)[0][0]
    whole_rows = [row for row in rows if len(row) == width]
    columns: list[Row] = list(zip(*whole_rows[:: len(whole_rows) // _SAMPLE + 1], strict=True))
    used = [place for place in range(width) if not all(is_blank(row[place]) for row in whole_rows)]
    if len(whole_rows) > 2 and _counts_up([row[0] for row in whole_rows]) and width > 2:
        used = used[1:]  # The rows' own numbers.
    named = _headed(_BOARD, used, names)[:1]
    board = range(named[0], named[0] + 1) if named else _board_columns(columns, used, size, budget)
    used = [place for place in used if place in board or not _is_remark(columns[place])]
    for row, line in zip(rows, lines or repeat(None), strict=False):
        if len(row) <= used[-1] or not all(map(is_blank, row[width:])):
            raise NotationError(
                f"This row has {counted(len(row), 'field')}, and the others {width}.", line
            )
    before, after = [place for place in used if place < board[0]], range(board[-1] + 1, width)
    rest = [place for place in after if place in used or len(after) == size]
    turn = [place for place in (*before, *rest) if _is_turn(columns[place], place in before)][:1]
    rest += _headed(_ACTION, before, names) + _headed(_VALUE, before, names)
    rest = [place for place in rest if place not in turn]
    cells = _cells_named([name if n in after else "" for n, name in enumerate(names)], size)
    if len(rest) == size and [*cells.values()] == sorted(cells.values()):
        cells = {}  # In order, so it doesn't matter how they are counted.
    action, values = ([], [*cells]) if cells else _roles(rest, names, columns, size)
    padded = all(len(str(row[board[0]]).strip()) >= size for row in rows)
    pairs: Pairs = []
    for row in rows:
        key = [row[place] for place in (*board, *turn, *action)]
        key[0] = key[0].strip() if padded and isinstance(key[0], str) else key[0]
        given = [row[place] for place in values]
        value = dict(zip(cells.values(), given, strict=True)) if cells else given
        pairs.append((tuple(key) if key[1:] else key[0], value if given[1:] else given[0]))
    return pairs


def _splittings(lines: list[str]) -> Iterator[Sequence[Row]]:
    if lines and all(re.search(r"[])]\W", line) for line in lines[-2:]) and '"' not in lines[-1]:
        yield [_fields(line) for line in lines]
    for separator in "\t;,|":
        with suppress(csv.Error):
            if lines and separator in lines[-1]:
                yield list(csv.reader(lines, delimiter=separator))
    yield [_ARROW.split(line, maxsplit=1) for line in lines]
    yield [_fields(line) for line in lines]
    for separator in ":\t;|":  # One after the board, and another between its values.
        parts = (line.rpartition(separator) for line in lines)
        yield [[board, *re.findall(r"[^,\s]+", values)] for board, _, values in parts]
    yield [line.rsplit(" ", 1) for line in lines]  # The board's blanks are spaces too.


def _fields(line: str) -> list[str]:
    """Split at spaces and punctuation, but not within brackets or quotes."""
    found = _FIELD.findall(NUMPY_WORDS.sub("", line))
    return [field.strip("'\"") for field in found if field not in ("->", "=>", "=")]


def _is_heading(row: Row) -> bool:
    """One word among numbers is a damaged row, which mustn't be skipped unseen."""
    words = sum(bool(_WORD.search(NUMPY_WORDS.sub("", str(field)))) for field in row)
    numbers = sum(number(field) is not None for field in row)
    return (words > 0 and words >= numbers) or (len(row) > 4 and _counts_up(row[1:]))


def _counts_up(fields: Row) -> bool:
    first = whole(fields[0])
    return first in (0, 1) and all(whole(field) == n for n, field in enumerate(fields, first or 0))


def _board_columns(columns: list[Row], used: list[int], size: int, budget: Budget) -> range:
    """One column of boards, or a column for each cell."""
    for start in used[:3]:
        cells = columns[start : start + size]
        if len(cells) == size and start + size < len(columns):
            symbols = {str(field).strip().upper() for column in cells for field in column}
            if len(symbols) <= 3 and all(len(symbol) <= 5 for symbol in symbols):
                return range(start, start + size)
        few = len({str(field) for field in columns[start]}) <= 3 < len(columns[start])
        few = few or all(whole(field) in range(size + 1) for field in columns[start])
        if not few and start < used[-1] and split_keys(columns[start], size, budget):
            return range(start, start + 1)
    raise _no_boards(size)


def _headed(pattern: re.Pattern[str], places: list[int], names: Row) -> list[int]:
    return [place for place in places if names and pattern.fullmatch(str(names[place]).strip())]


def _is_remark(column: Row) -> bool:
    """Words, which say nothing of a board or a move."""
    return all(is_blank(field) or str(field).strip()[:3].isalpha() for field in column) and any(
        len(str(field)) > 2 and _is_heading([field]) for field in column
    )


def _is_turn(column: Row, before_board: bool) -> bool:
    words = {str(field).strip().upper() for field in column}
    return words <= {"X", "O"} or (before_board and len(words) == 2)


def _roles(rest: list[int], names: Row, columns: list[Row], size: int) -> tuple[list[int], ...]:
    """The columns that belong to the key, as its action, and those that are its value."""
    if len(rest) in (1, size):
        return [], rest
    action, value = _headed(_ACTION, rest, names), _headed(_VALUE, rest, names)
    if len(action) <= 2 and len(value) <= 1 and (action or (value and len(rest) > 3)):
        return (action, value) if value else ([], action)
    if len(rest) == 2 and all(_is_coordinate(columns[place]) for place in rest):
        return [], rest
    if len(rest) in (2, 3) and all(number(field) is not None for field in columns[rest[-1]]):
        return rest[:-1], rest[-1:]
    known = listed([str(names[place]) for place in rest]) if names and rest else ""
    raise NotationError(
        f"After the board come {len(rest)} columns{known and f' ({known})'}. Keep a move, a value, "
        f"an action and its value, or {size} values; or head two columns 'action' and 'value'."
    )


def _is_coordinate(column: Row) -> bool:
    return {whole(field) for field in column} <= {0, 1, 2, 3}


def _no_boards(size: int) -> NotationError:
    return NotationError(
        f"No column of this table holds boards of {size} cells. A row is a board and then its "
        "move or values, as in X../.../...,4. For another size of board, give the size."
    )
