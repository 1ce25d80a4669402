"""Which columns of a table hold the cells of a board, and in what order."""

import re
from collections.abc import Iterator, Sequence

from noughts.board import EMPTY
from noughts.notation.marks import meaning

Column = Sequence[str]

BOARD_NAMES = ("board", "grid", "position", "state", "cells", "squares", "rows", "notation")
LABEL_NAMES = ("label", "class", "name", "description", "id", "result", "expected", "winner")
_OTHER_NAMES = ("", "index", "#", "line", "game", "outcome", "target", "turn", "player", "move")
_PLACE = re.compile(r"(t|m|b)(?:op|id(?:dle)?|ottom)?[-_ ]?(l|m|r)(?:eft|iddle|ight)?(?:.square)?")


def cell_columns(columns: Sequence[Column], names: list[str], wanted: int) -> list[int]:
    """What is left when the columns that hold something else are dropped, edges first."""
    cells = list(range(len(columns)))
    for others in _other_columns(columns, names):
        while len(cells) > wanted and cells[-1] in others:
            cells.pop()
        while len(cells) > wanted and cells[0] in others:
            cells.pop(0)
        if len(inner := [n for n in cells if n not in others]) == wanted:
            cells = inner
    return cells


def in_reading_order(cells: list[int], names: list[str]) -> list[int]:
    """Row by row, where the names give each cell's place: TL to BR, or c1 to c9."""
    places = [_place(names[n]) for n in cells] if names else []
    kinds = {kind for kind, _ in places}
    keypad = [number for _, number in places] == [7, 8, 9, 4, 5, 6, 1, 2, 3]
    if len(kinds) != 1 or len(set(places)) < len(cells) or keypad:
        return cells
    return [n for _, n in sorted(zip(places, cells, strict=True))]


def _place(name: str) -> tuple[str, int]:
    if place := _PLACE.fullmatch(name):
        return "place", 3 * "tmb".index(place[1]) + "lmr".index(place[2])
    numbered = re.fullmatch(r"(\D*)([0-9]{1,7})", name)
    return (numbered[1], int(numbered[2])) if numbered else (name, 0)


def _other_columns(columns: Sequence[Column], names: list[str]) -> Iterator[set[int]]:
    """Ever more columns that may not be cells, on ever weaker evidence."""
    values = [[meaning(field) for field in column] for column in columns]
    others = {n for n, name in enumerate(names) if name in LABEL_NAMES + _OTHER_NAMES}
    others |= {n for n, column in enumerate(values) if 2 * column.count(None) > len(column)}
    yield others
    lettered = any("X" in column for n, column in enumerate(values) if n not in others)
    for n, column in enumerate(values):
        numbers = {value for value in column if isinstance(value, int)}
        if numbers - {0} and (lettered or max(numbers) > 2) and not {"X", "O"} & set(column):
            others.add(n)
    if has_visible_blanks([column for n, column in enumerate(columns) if n not in others]):
        others |= {n for n, column in enumerate(columns) if not "".join(column).strip()}
    yield others
    if any("O" in column for column in values):
        yield others | {n for n, column in enumerate(values) if set(column) == {0}}


def has_visible_blanks(columns: Sequence[Column]) -> bool:
    return any(field.strip() and meaning(field) in (EMPTY, 0) for c in columns for field in c)
