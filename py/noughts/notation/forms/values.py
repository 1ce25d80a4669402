"""Boards in lists, tuples, arrays and dicts, whether parsed from text or handed over."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import length_hint
from typing import Any, NamedTuple

from noughts.board import MAX_SIDE, Rules
from noughts.board.rules import check_size
from noughts.errors import LimitError, Message, NotationError, NoughtsError, Remedy
from noughts.notation.chooser import Attempt, Reading, choose, entry_for
from noughts.notation.entry import MAX_DEPTH, Entry, Line, Options, Reader, too_deep, unreadable
from noughts.notation.forms.columns import BOARD_NAMES, LABEL_NAMES, in_reading_order
from noughts.notation.forms.line import is_whole, listed_rows
from noughts.notation.forms.literals import Items, is_cells
from noughts.notation.forms.planes import planes
from noughts.notation.marks import from_cells, from_rows, tidied
from noughts.notation.moves import game_entry

_MAX_ITEMS = 2 * MAX_SIDE**2
_RULE_KEYS = {"k": "k|win_?length", "first": "first(?:_?player)?", "misere": "mis.re"}
_RULE_VALUES = {"x": "X", "o": "O", "true": True, "false": False}


def plain(value: Any, depth: int = 0, allowance: Iterator[int] | None = None) -> object:
    """A Python value as the parser would give it: lists, dicts and strings."""
    value = value.to_numpy() if hasattr(value, "to_numpy") else value
    value = value.decode(errors="replace") if isinstance(value, bytes) else value
    if not isinstance(value, Iterable) or isinstance(value, str) or not getattr(value, "ndim", 1):
        huge = isinstance(value, int) and value.bit_length() > 64
        return "a huge number" if huge else tidied(str(value))
    if isinstance(value, set | frozenset):
        raise NotationError("A set has no order, so it can't be a board. Use a list.")
    if depth >= MAX_DEPTH:
        raise too_deep()
    allowance = allowance or iter(range(_MAX_ITEMS + 1))
    items = [item for item, _ in zip(value, allowance, strict=False)]
    if not length_hint(allowance):
        raise LimitError(f"The list is past the limit of {_MAX_ITEMS:,} items.")
    if isinstance(value, Mapping):
        return {str(plain(key)): plain(value[key], depth + 1, allowance) for key in items}
    return [plain(item, depth + 1, allowance) for item in items]


class ValueReader(NamedTuple):
    options: Options
    read: Reader

    def entries(self, value: object, line: int) -> Iterator[Entry]:
        try:
            if isinstance(value, dict):
                entries = self._from_record(value, line, {})
                missing = 'The object has no board in it. Put one under the key "board".'
            elif isinstance(value, list):
                entries, missing = self._from_list(value, line), "The list is empty."
            else:
                lines = [Line(line, text) for text in re.split(r"\r?\n", str(value))]
                entries, missing = iter(self.read(lines, self.options)), "The board is empty."
            yield next(entries, None) or unreadable(missing, line)
            yield from entries
        except NoughtsError as error:
            yield unreadable(error, line)

    def _from_list(self, items: list[Any], line: int) -> Iterator[Entry]:
        if not items:
            return
        options, size = self.options, self.options.size
        lines = _lines(items, line)
        each = (e for item, at in zip(items, lines, strict=True) for e in self.entries(item, at))
        attempts: list[Attempt] = list(planes(items, options))
        if is_cells(items) and not size == (len(items), len(items[0])) != (1, 1):
            attempts += from_cells(items, options)
        elif all(map(is_cells, items)) or all(map(_is_one_row, items)):
            attempts += self._as_rows(items, lines, each)
        elif attempts:  # Planes that come first are also a list of boards, though with no O.
            first = [entry.grid for item in items for entry in self.entries(item, line)]
            if first[0] and all(grid and grid.count("X") < 2 for grid in first):
                attempts.append(Reading(first[0], 1, boards=len(first), entries=each))
        else:
            yield from each
            return
        yield from choose(attempts, options).found(line)

    def _as_rows(self, parts: list[Any], lines: list[int], each: Iterator[Entry]) -> list[Attempt]:
        """The items are the rows of one board, or each is a whole board."""
        options, strings = self.options, isinstance(parts[0], str)
        whole = [part for part in parts if self._is_whole(part)]
        attempts: list[Attempt] = []
        grids = (entry.grid for part in whole for entry in self.entries(part, 1))
        if 2 * len(whole) > len(parts) and (grid := next(filter(None, grids), None)):
            doubt = not options.size and (options.single or len(parts) == 9)
            attempts.append(Reading(grid, 2 * doubt, boards=len(parts), entries=each))
            if len(parts) > 19:
                return attempts
        for found in listed_rows(parts, options) if strings else from_rows(parts, options, lines):
            pairs = isinstance(found, Reading) and found.grid.rows > found.grid.columns == 2
            if isinstance(found, Reading) and pairs and "".join(parts[0]).isdigit():
                note = "The pairs were read as rows. For a list of moves, "
                found = found._replace(note=Message(note, Remedy("moves"), "."))
            attempts.append(found)
        return attempts

    def _is_whole(self, part: Sequence[str]) -> bool:
        if isinstance(part, str):
            spaced_row = " " in part and not part[1::2].strip() and len(part.split()) == 5
            return is_whole(part, self.options.cells) and not spaced_row
        return len(part) == self.options.cells

    def _from_record(
        self, record: dict[str, Any], line: int, outer: dict[str, Any]
    ) -> Iterator[Entry]:
        """The board under a known key, or spread over the keys, or any deeper down."""
        own = {key.strip().lower(): value for key, value in record.items()}
        named = {**outer, **(rules if isinstance(rules := own.get("rules"), dict) else {}), **own}
        labels = (*map(own.get, LABEL_NAMES), outer.get("label"), "")
        label = next(text for text in labels if isinstance(text, str))
        options = self.options._replace(size=self.options.size or _stated_size(named))
        keys = [name for name in (*BOARD_NAMES, "boards") if name in own]
        keys.sort(key=lambda key: isinstance(own[key], str) and len(own[key]) < 9)
        cells = {k: v for k, v in own.items() if k not in LABEL_NAMES and isinstance(v, str)}
        entries: Iterable[Entry] = ()
        if keys and not (keys == ["rows"] and options.size and str(own["rows"]).isdigit()):
            board = own[keys[0]]
            entries = ValueReader(options, self.read).entries(board, _lines(board, line)[0])
        elif len(cells) == options.cells and is_cells(list(cells.values())):
            marks = list(cells.values())
            order = in_reading_order(list(range(len(marks))), list(cells))
            entries = [entry_for(from_cells([marks[n] for n in order], options), options, line)]
        elif "moves" in own and str(own["moves"]) and not str(own["moves"]).isdigit():
            entries = [game_entry(str(own["moves"]), options, line, _stated_rules(named))]
        else:
            for value in record.values():
                inner = value if isinstance(value, list) and value else [value]
                for item, at in zip(inner, _lines(inner, line), strict=True):
                    if isinstance(item, dict):
                        yield from self._from_record(item, at, {**named, "label": label})
        for entry in entries:
            stated = {**_stated_rules(named), **entry.stated}
            yield entry.changed(label=entry.label or label, stated=stated)


def _stated_size(named: Mapping[str, Any]) -> tuple[int, int] | None:
    both = f"{_under(named, 'rows')}x{_under(named, 'columns|cols')}"
    for text in (both, _under(named, "(?:board_?)?size")):
        if sides := re.fullmatch(r"\W*(\d{1,4})(?:[\Wx×]+(\d{1,4}))?\W*", text):
            counts_cells = text == "9" and len(str(named.get("board"))) < 81
            return None if counts_cells else check_size(int(sides[1]), int(sides[2] or sides[1]))
    return None


def _stated_rules(named: Mapping[str, Any]) -> dict[str, Any]:
    texts = {rule: text for rule, keys in _RULE_KEYS.items() if (text := _under(named, keys))}
    stated: dict[str, Any] = {
        rule: int(text) if text.isdecimal() and len(text) < 9 else _RULE_VALUES.get(text, text)
        for rule, text in texts.items()
    }
    Rules(**stated)  # It refuses what isn't a rule.
    return stated


def _under(named: Mapping[str, Any], keys: str) -> str:
    texts = (str(value).lower() for key, value in named.items() if re.fullmatch(keys, key))
    return next((text.removesuffix(".0") for text in texts if text not in ("null", "none")), "")


def _lines(value: object, line: int) -> list[int]:
    """The line of each item, where the parser noted it."""
    noted = value.lines if isinstance(value, Items) else []
    return noted or [line] * (len(value) if isinstance(value, list) and value else 1)


def _is_one_row(item: object) -> bool:
    return isinstance(item, str) and not re.search(r"[/\n]|\A\s*\[[\[\"]", item)
