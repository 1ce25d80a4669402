"""An entry with named fields, such as a move and its score, reduced to what picks the move."""

import re
from collections.abc import Mapping
from typing import Final

from noughts.audit.tables.values import plain

_MOVES: Final = re.compile(
    r"(?i)((best|legal|possible|next|optimal).?)?(moves?|actions?|cells?)|next.?(states?|boards?)"
)
_VALUES: Final = re.compile(r"(?i)q|v|(q.?|action.?)?val(ue)?s?|scores?|beads|weights?|probs")


def without_fields(entry: object) -> object:
    """Anything that isn't such a record is left as it is."""
    if isinstance(entry, list | tuple) and entry and all(pairs := [*map(_as_pair, entry)]):
        return dict(filter(None, pairs))
    entry = plain(entry) if isinstance(entry, str | Mapping) else entry
    if not isinstance(entry, dict):
        return entry
    moves, values = (_fields(entry, pattern) for pattern in (_MOVES, _VALUES))
    match moves, [*map(plain, values)]:
        case [list(each) | tuple(each)], [list(worths)] if len(each) == len(worths):
            return dict(zip(map(_as_key, each), worths, strict=True))
        case _, [list() | dict() as worths]:
            return without_fields(worths)
        case [move], _:
            return without_fields(plain(move))
        case [], [worth]:
            return worth
    if entry.keys() in ({"row", "col"}, {"row", "column"}):
        return [entry["row"], entry.get("col", entry.get("column"))]
    return {move: without_fields(worth) for move, worth in entry.items()}


def _as_pair(item: object) -> tuple[object, object] | None:
    """A move and its value, if it is one. Two whole numbers are a row and a column."""
    if isinstance(item, dict):
        item = [*_fields(item, _MOVES), *_fields(item, _VALUES)]
    elif not (isinstance(item, list | tuple) and item and isinstance(item[-1], float)):
        return None
    return (_as_key(item[0]), item[1]) if len(item) == 2 else None


def _fields(entry: dict[object, object], pattern: re.Pattern[str]) -> list[object]:
    return [
        part for name, part in entry.items() if isinstance(name, str) and pattern.fullmatch(name)
    ]


def _as_key(move: object) -> object:
    flat = plain(move)
    return repr(flat) if isinstance(flat, list | dict) else flat
