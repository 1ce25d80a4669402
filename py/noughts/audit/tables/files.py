"""From a file to a table's keys and values, whatever holds them."""

import ast
import json
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, Final

from noughts.audit.tables.keys import split_keys
from noughts.audit.tables.listings import pairs_of_listing
from noughts.audit.tables.rows import Pairs, pairs_of_rows, pairs_of_text
from noughts.audit.tables.values import NUMPY_WORDS, literal, number, whole
from noughts.audit.words import listed, quoted
from noughts.budget import Budget
from noughts.errors import NotationError

ASSIGNED: Final = re.compile(r"\A\s*\w+ *= *(?=\{)")
"""What comes before a table that is saved as a line of Python."""

_INFINITY: Final = re.compile(r"\binf(?=[],)}])")
_DEFAULTDICT: Final = re.compile(r"\bdefaultdict\(<[^\n]{1,200}?>, (?=\{)")
_TABLE_NAME: Final = re.compile(r"(?i)q.?(table|values?)?|(state.?)?values?|policy|table|v")
_GROUP_NAME: Final = re.compile(r"(?i)\d|-1|((p|player|agent|q|q.?table|policy).?)?[12xo]")
_MOST_FIELDS: Final = 40
_NOT_A_TABLE: Final = 'A table maps boards to cells or to values, as in {"X../.../...": 4}.'


def pairs_of_file(text: str, size: int, budget: Budget) -> Pairs:
    """JSON, a printed dict or list, a JSON value on each line, CSV, or lines of text."""
    if not (text := ASSIGNED.sub("", text).strip("\n")).strip():
        raise NotationError(f"The file is empty. {_NOT_A_TABLE}")
    if not text.lstrip().startswith(("{", "[", "defaultdict(")):
        return _dense(text, size) or _pairs_of_lines(text, size, budget)
    try:
        return pairs_of(_parsed(text), size, budget)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            cause = f"The table is not valid JSON: {error.msg}."
            raise NotationError(cause, error.lineno) from None
    lines = list(filter(str.strip, text.splitlines()))
    if isinstance(literal(lines[0]), dict | list):
        return pairs_of([literal(line) for line in lines], size, budget)
    return _pairs_of_lines(text, size, budget)


def _pairs_of_lines(text: str, size: int, budget: Budget) -> Pairs:
    return pairs_of_listing(text, size, budget) or pairs_of_text(text, size, budget)


def pairs_of(data: object, size: int, budget: Budget, depth: int = 0) -> Pairs:
    """From a dict, a list of rows or records, or a dict that holds a table among its settings."""
    if isinstance(data, Mapping):
        if found := _by_action(data, size, budget) or _by_column(data, size, budget):
            return found
        inner = _inner_tables(data, size, budget) if depth < 3 else []
        found = [pair for part in inner for pair in pairs_of(part, size, budget, depth + 1)]
        return found or list(data.items())
    if not isinstance(data, list | tuple) or not data:
        raise NotationError(_NOT_A_TABLE)
    if len(data) == 3**size:  # Each board's place in the list is its number in base 3.
        return list(enumerate(data))
    if len(data) < size and any(number(part) is not None for part in data):  # Among settings.
        tables = [part for part in data if _holds_boards(part, size, budget)]
        return pairs_of(tables[0] if len(tables) == 1 else None, size, budget, depth + 1)
    if all(isinstance(row, Mapping) for row in data):
        if len(data[0]) == 1 or len(data[0]) > _MOST_FIELDS:
            return [pair for part in data for pair in part.items()]
        names = list(data[0])
        return pairs_of_rows(
            [[row.get(name) for name in names] for row in data], names, size, budget
        )
    if not all(isinstance(row, list | tuple) for row in data):
        raise NotationError(_NOT_A_TABLE)
    if len(data) == 2 and len(data[0]) == len(data[1]) > _MOST_FIELDS:
        return list(zip(*data, strict=True))  # A list of boards, and a list of their values.
    return pairs_of_rows(data, [], size, budget)


def _dense(text: str, size: int) -> Pairs:
    """What `numpy.savetxt` writes for an array with a row for every board, and no keys."""
    if text.count("\n") + 1 != 3**size:
        return []
    rows = [[*map(number, re.split(r"[,\s]+", line.strip()))] for line in text.splitlines()]
    if {len(row) for row in rows} not in ({1}, {size}) or any(None in row for row in rows):
        return []
    return list(enumerate(row if row[1:] else row[0] for row in rows))


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError:
        try:  # What Python prints for a dict is not JSON, but means the same.
            printed = _INFINITY.sub("1e999", _DEFAULTDICT.sub("(", text))
            return ast.literal_eval(NUMPY_WORDS.sub("", printed).strip())
        except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            pass
        raise
    except RecursionError:
        raise NotationError("The table is nested too deeply to be read.") from None
    except ValueError:
        raise NotationError("The table holds a number that is too long to be read.") from None


def _by_action(data: Mapping[Any, Any], size: int, budget: Budget) -> Pairs:
    """As in `q[action][board]`. Unlike groups by the number of moves made, these share boards."""
    if len(data) != size or not all(_holds_boards(part, size, budget) for part in data.values()):
        return []
    if not all(isinstance(part, Mapping) for part in data.values()):
        return []
    boards: dict[object, dict[object, object]] = defaultdict(dict)
    for action, part in data.items():
        for board, value in part.items():
            boards[board][action] = value
    return list(boards.items()) if len(boards) < sum(map(len, data.values())) else []


def _by_column(data: Mapping[Any, Any], size: int, budget: Budget) -> Pairs:
    """As in `{"states": [...], "values": [...]}`, or what pandas calls "split"."""
    if data.keys() == {"columns", "index", "data"}:
        with suppress(TypeError, ValueError):
            rows = [dict(zip(data["columns"], row, strict=True)) for row in data["data"]]
            return list(zip(data["index"], rows, strict=True))
    columns = {n: c for n, c in data.items() if isinstance(c, list) and len(c) > _MOST_FIELDS}
    is_one_table = len(columns) > 1 and len({*map(len, columns.values())}) == 1
    if is_one_table and not any(isinstance(part, Mapping) for part in data.values()):
        with suppress(NotationError):
            return pairs_of_rows([*zip(*columns.values(), strict=True)], [*columns], size, budget)
    return []


def _inner_tables(data: Mapping[Any, object], size: int, budget: Budget) -> Sequence[object]:
    """The table within a dict of settings, or its parts if it is grouped by side or by move."""
    if len(data) > _MOST_FIELDS:
        return []
    tables = {name: part for name, part in data.items() if _holds_boards(part, size, budget)}
    if not tables:  # Its keys are then the ones to complain of.
        named = [part for name, part in data.items() if _TABLE_NAME.fullmatch(str(name))]
        return [part for part in named if isinstance(part, Mapping)][:1]
    if len(tables) < 2 or all(_GROUP_NAME.fullmatch(str(name)) for name in tables):
        return list(tables.values())
    main = [name for name in tables if _TABLE_NAME.fullmatch(str(name))]
    if len(main) != 1:
        names = listed([quoted(name) for name in tables])
        raise NotationError(f"The file holds several tables: {names}. Save one of them by itself.")
    return [tables[main[0]]]


def _holds_boards(part: object, size: int, budget: Budget, depth: int = 2) -> bool:
    """Itself, or in a dict within it."""
    if isinstance(part, list | tuple):
        return len(part) > _MOST_FIELDS and isinstance(part[0], Mapping | list | tuple)
    keys = list(islice(part, _MOST_FIELDS)) if isinstance(part, Mapping) else []
    cells = all(whole(key) in range(size + 1) and len(str(key)) < size for key in keys)
    if not cells and split_keys(keys, size, budget):
        return True
    inner = (
        part.values() if isinstance(part, Mapping) and depth and len(part) < _MOST_FIELDS else ()
    )
    tables = (each for each in inner if isinstance(each, Mapping))
    return any(_holds_boards(each, size, budget, depth - 1) for each in tables)
