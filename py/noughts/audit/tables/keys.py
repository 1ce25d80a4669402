"""Read a table's keys, as a whole column: one key alone can't say what its symbols mean."""

import re
import struct
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, Final, NamedTuple

from noughts.audit.tables.values import NUMPY_WORDS, whole
from noughts.audit.words import quoted
from noughts.board import Grid, Position, Rules
from noughts.budget import Budget
from noughts.errors import Message, NotationError, NoughtsError
from noughts.notation import read_board

Symbols = tuple[str, ...]

_ITEM: Final = re.compile(r"'[^']*'|\"[^\"]*\"|[^][(),\s]+")
_CHARACTER: Final = re.compile(r"-1|None|[^\n]")
_MEMBER: Final = re.compile(r"<[\w.]+: ([^>]+)>")
_BOARD_FIELD: Final = re.compile(r"_*(board|state|cells|grid|squares)")
_NUMBER: Final = re.compile(r"[-+]?\d+\.?0*")
_MOST_ITEMS: Final = 64
_MOST_EXTRAS: Final = 3  # Beside the board: whose turn it is, a row and a column.
_MANY: Final = 30
_SAMPLE: Final = 200


class Key(NamedTuple):
    """`turn` is the key's own word for whose turn it is, and `action` a cell or a row and column.

    Most keys have neither.
    """

    board: Symbols
    turn: str | None = None
    action: Symbols = ()


class Keys(NamedTuple):
    """`numbered` says that each board was one number, in base 3, and `in_bits` that it was two."""

    keys: list[Key]
    numbered: bool = False
    in_bits: bool = False


def read_keys(keys: Sequence[object], rules: Rules, budget: Budget) -> Keys:
    """By the first way of splitting that accounts for every key, or else key by key."""
    if found := split_keys(keys, rules.size, budget):
        return found
    boards = []
    try:
        for done, key in enumerate(keys):
            budget.check(done / len(keys), "Reading the table")
            boards.append(Key(tuple(_grid(key, keys, rules).cells)))
    except NotationError as error:
        raise _misfit(keys, rules, budget) or error from None
    return Keys(boards)


def _misfit(keys: Sequence[object], rules: Rules, budget: Budget) -> NotationError | None:
    """The one key that is unlike the others, or else a size of board that they all have."""
    sample = keys[:: len(keys) // _SAMPLE + 1]
    for split in _SPLITS:
        length, times = Counter(len(split(key, rules.size)) for key in sample).most_common(1)[0]
        if times > 0.9 * len(sample) > _MOST_EXTRAS and length:
            odd = [key for key in keys if len(split(key, rules.size)) != length]
            if odd and length >= rules.size:
                return NotationError(f"The key {quoted(odd[0])} is not a board like the others.")
            if length != rules.size and split_keys(sample, length, budget):
                return NotationError(
                    f"Each key has {length} cells, and a {rules.rows}x{rules.columns} board has "
                    f"{rules.size}. Give the size of its board, and k if that is not the usual."
                )
    return None


def split_keys(keys: Sequence[object], size: int, budget: Budget) -> Keys | None:
    for split in _SPLITS:
        rows = []
        for done, key in enumerate(keys):
            if not done % 1024:
                budget.check(done / len(keys), "Reading the table")
            rows.append(row := split(key, size))
            if len(row) != len(rows[0]) or not size <= len(row) <= size + _MOST_EXTRAS:
                break
        else:
            if rows and (found := _parted(rows, size)):
                return Keys(found, split is _base_three, split is _bits)
    return None


def size_of(key: Any) -> tuple[int, int] | None:
    """The rows and columns of a key that shows them."""
    try:
        grid = read_board(key)
    except NoughtsError:
        return None
    counts = {len(split(key, 0)) for split in (_items, _characters, _without_rules)}
    return (grid.rows, grid.columns) if len(grid.cells) in counts else None


@lru_cache(maxsize=1024)
def symbol(text: str) -> str:
    """One spelling for `x` and `X`, and for `1`, `1.` and `1.0`."""
    text = text.strip()
    return str(whole(text)) if _NUMBER.fullmatch(text) else text.upper()


def _items(key: object, size: int) -> Symbols:
    """From a list, or a printed one. A string within it may hold a row or a board."""
    if isinstance(key, str):
        key = key.removeprefix("dict_values")
        if not key.lstrip().startswith(("(", "[", "array(")):
            return ()
        words = _ITEM.findall(NUMPY_WORDS.sub("", _MEMBER.sub(r"\1", key)))
        items = [word[1:-1] if word[0] in "'\"" else _Bare(word) for word in words]
    else:
        items = list(islice(_flattened(key, size), _MOST_ITEMS))
    found: list[str] = []
    for item in items:
        if len(item) < 3 or isinstance(item, _Bare):
            found.append(symbol(item))
        else:
            found += _items(item, 0) or _within(item)
    return tuple(found)


class _Bare(str):
    """A word or a number, which is one item however long it is."""


def _flattened(key: Any, size: int, depth: int = 0) -> Iterator[str]:
    key = key.tolist() if hasattr(key, "tolist") else key
    key = _unpacked(key, size) if isinstance(key, bytes) else key
    if isinstance(key, Grid | Position):
        yield str(key)
    elif isinstance(key, dict):  # The attributes of a pickled object.
        boards = [part for name, part in key.items() if _BOARD_FIELD.fullmatch(str(name))]
        yield from _flattened(boards, size, depth + 1)
    elif isinstance(key, list | tuple):
        for part in key[:_MOST_ITEMS] if depth < 4 else ():
            yield from _flattened(part, size, depth + 1)
    else:
        yield key if isinstance(key, str) else _Bare(quoted(key))


def _unpacked(data: bytes, size: int) -> object:
    """The numbers in an array's `tobytes()`, by the type under which they are marks."""
    for code in "bhiqfd":
        fits = len(data) == struct.calcsize(layout := f"<{size}{code}")
        if fits and set(cells := struct.unpack(layout, data)) <= {-1, 0, 1, 2}:
            return cells
    return data


def _within(text: str) -> Symbols:
    if "," in text:
        return _between_commas(text, 0)
    if re.fullmatch(r"[-+]?\d\.0*", text):
        return (symbol(text),)
    return _characters(re.sub(r"[/|]", "", text), 0)


def _characters(key: object, _size: int) -> Symbols:
    return tuple(map(symbol, _CHARACTER.findall(key))) if isinstance(key, str) else ()


def _without_rules(key: object, _size: int) -> Symbols:
    """`XO./.X./..O`, or `XO  X   O|4`."""
    return _characters(re.sub(r"[/|:,;]", "", key), 0) if isinstance(key, str) else ()


def _without_spaces(key: object, _size: int) -> Symbols:
    return _without_rules(key.replace(" ", ""), 0) if isinstance(key, str) else ()


def _between_commas(key: object, _size: int) -> Symbols:
    return tuple(map(symbol, re.split(r"[,;|]", key))) if isinstance(key, str) else ()


def _between_spaces(key: object, _size: int) -> Symbols:
    return tuple(map(symbol, key.replace(",", " ").split())) if isinstance(key, str) else ()


def _between_dashes(key: object, _size: int) -> Symbols:
    """`0_-1_1...` or `0-2-1...`."""
    return tuple(map(symbol, key.split("_" if "_" in key else "-"))) if isinstance(key, str) else ()


def _before_pair(key: object, size: int) -> Symbols:
    """`XO.......(1, 1)`."""
    found = re.fullmatch(r"(.+?)[:|]?\((\d), ?(\d)\)", key) if isinstance(key, str) else None
    return (*(_items(found[1], size) or _within(found[1])), found[2], found[3]) if found else ()


def _action_first(key: object, size: int) -> Symbols:
    return _items(key[::-1], size) if isinstance(key, tuple) and len(key) == 2 else ()


def _before_suffix(key: object, size: int) -> Symbols:
    """`XO.......-4`, `XO......._O` or `[1, 0, ...]_4`."""
    found = (
        re.fullmatch(r"(.{3,})[-_ :|]([\dXOxo]|1\d)", key, re.S) if isinstance(key, str) else None
    )
    return (*(_items(found[1], size) or _within(found[1])), symbol(found[2])) if found else ()


def _short_of_zeros(key: object, size: int) -> Symbols:
    """`000010002` after a spreadsheet has made it a number."""
    return (
        tuple(str(key).zfill(size)) if re.fullmatch(r"[012]{1,12}", quoted(key).strip("'")) else ()
    )


def _bits(key: object, size: int) -> Symbols:
    """A number for each side, with a bit for each cell."""
    match key:
        case (int(x), int(o)) if not x & o and 0 <= x | o < 1 << size:
            places = reversed(range(size))
            return tuple("X" if x >> n & 1 else "O" if o >> n & 1 else "." for n in places)
    return ()


def _base_three(key: object, size: int) -> Symbols:
    board, *rest = key if isinstance(key, tuple) and key else (key,)
    number = whole(board)
    if number is None or not 0 <= number < 3**size:
        return ()
    digits = [str(number // 3**place % 3) for place in reversed(range(size))]
    return (*digits, *_items(rest, size))


_SPLITS: Final[tuple[Callable[[object, int], Symbols], ...]] = (
    _items,
    _between_commas,
    _between_spaces,
    _without_rules,
    _without_spaces,
    _before_suffix,
    _between_dashes,
    _before_pair,
    _action_first,
    _short_of_zeros,
    _bits,
    _base_three,
)


def _parted(rows: list[Symbols], size: int) -> list[Key] | None:
    """Find the board among the columns, with the turn on either side and the action after it."""
    columns = [set(column) for column in zip(*rows, strict=True)]
    found = []
    for start in range(min(2, len(columns) - size + 1)):
        symbols = set[str]().union(*columns[start : start + size])
        others = [place for place in range(len(columns)) if not start <= place < start + size]
        turns = [place for place in others if start == 0 or place == 0]
        turn = next((place for place in turns if _is_turn(columns[place])), None)
        action = [place for place in others if place != turn]
        cells = all(word.isdecimal() for place in action for word in columns[place])
        # Columns of the board's own symbols are more likely cells of a larger board.
        alike = all(columns[place] <= symbols for place in action)
        varied = not alike or (len(action) != 1 and len(others) < _MOST_EXTRAS)
        if len(symbols) <= 3 and len(action) <= 2 and cells and varied and 0 not in action:
            found.append(
                [
                    Key(
                        row[start : start + size],
                        None if turn is None else row[turn],
                        tuple([row[place] for place in action]),
                    )
                    for row in rows
                ]
            )
    # No cell is the same on many boards, so such a column is a turn, or an unused index 0.
    is_prefixed = len(columns[0]) == 1 and len({row[1:-1] for row in rows}) >= _MANY
    return found[-1 if is_prefixed else 0] if found else None


def _is_turn(words: set[str]) -> bool:
    cells = any(word.isdecimal() and word not in ("0", "1", "2") for word in words)
    return len(words) <= 2 and not cells


def _grid(key: Any, keys: Sequence[object], rules: Rules) -> Grid:
    if whole(key) is not None and any(whole(other) is None for other in keys[:_SAMPLE]):
        key = str(key)
    elif (whole(key) or 0) > 0 and not _short_of_zeros(key, rules.size):
        raise NotationError(
            f"The key {quoted(key)} is a number, and these numbers are not boards of {rules.size} "
            "cells in base 3. Save the table with each board written out, as in XO./.X./..O."
        )
    try:
        return read_board(key, (rules.rows, rules.columns))
    except NotationError as error:
        raise NotationError(
            Message(f"The key {quoted(key)} is not a board. ", error.cause)
        ) from None
