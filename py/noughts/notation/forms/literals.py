"""Lists as JSON, Python, C, Java or NumPy write them. They are parsed, never evaluated."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TypeGuard

from noughts.errors import NotationError
from noughts.notation.entry import MAX_DEPTH, Line, too_deep
from noughts.notation.marks import all_cells, meaning, tidied
from noughts.notation.memo import remembered

_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_COMMENT = r"\#(?!\s*[\],#])[^\n]*|//[^\n]*|/\*[^\n]{0,200}?\*/"
_CALLED = r"[A-Za-z][\w.]*+(?=[\[({])|[bu](?=[\"'])"  # As in array(...) or b"XO."
_TOKEN = re.compile(
    rf"{_COMMENT}|{_CALLED}|({_STRING}|(?:::|[^\s\[\](){{}},;:=\"'])++|, {{2,}}(?=\])|\S)"
)
_CLOSERS = {"[": "]", "(": ")", "{": "}"}


class Items(list[object]):
    """A parsed list, with the line of each item."""

    def __init__(self) -> None:
        self.lines: list[int] = []
        self.words: list[str] = []
        """What stood outside all brackets."""

    def add(self, value: object, line: int) -> None:
        self.append(value)
        self.lines.append(line)


def is_cells(value: object) -> TypeGuard[list[str]]:
    """Whether the value is a flat list of cells, give or take a mistake."""
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        return False
    if not all_cells(value):
        cells = sum(len(item) <= 1 or meaning(item) is not None for item in value)
        return 2 * cells > len(value) > 3
    # Strings like "120", "X  " and "___" could each be one cell, but are likelier rows.
    longer = [item for item in set(value) if len(item) > 1]
    if any(item != item.strip() for item in longer):
        return len(value) > 8 and len(value) != len(longer[0])
    underscored = all(len(item) == len(value) and not item.strip("_XOxo") for item in value)
    return not all(len(item) > 1 and (item.isdigit() or underscored) for item in value)


@remembered
def flat_list(text: str) -> list[str] | None:
    """The cells of a line that is one list of them, as `print(row)` writes it."""
    if re.fullmatch(r"\s*+[\[({][^\[({]*[\])}][\s,;]*+", text):
        with suppress(NotationError):
            items = parse([Line(1, text)])[0]
            if is_cells(items) and len(items) > 1:
                return items
    return None


def depth_change(text: str) -> int:
    bare = re.sub(f"{_STRING}|{_COMMENT}|[\"'].*", "", text)
    return sum(map(bare.count, "[({")) - sum(map(bare.count, "])}"))


def parse(lines: Sequence[Line]) -> Items:
    """The lists in these lines, as nested `Items`, dicts and strings."""
    tokens = ((n, token) for n, text in lines for token in _TOKEN.findall(text) if token)
    found = Items()
    for number, token in tokens:
        if token in _CLOSERS or (token in "])}" and not found.words):
            found.add(_value(token, number, tokens, 1), number)
        elif token[0] not in ",;":
            found.words.append(token)
    return found


def _value(token: str, line: int, rest: Iterator[tuple[int, str]], depth: int) -> object:
    """The value that begins with this token."""
    if token in _CLOSERS:
        return _bracketed(token, line, rest, depth)
    if token in "])}":
        raise NotationError(f"The bracket {token} closes nothing.", line)
    if token in "\"'":
        raise NotationError(f"The quote {token} is never closed.", line)
    text = token[1:-1] if token[0] in "\"'" else token
    if "\\" in text:
        with suppress(ValueError):
            return tidied(json.loads(f'"{text}"'))
    return text


def _bracketed(bracket: str, line: int, rest: Iterator[tuple[int, str]], depth: int) -> object:
    if depth > MAX_DEPTH:
        raise too_deep()
    items, rows, named = Items(), Items(), dict[str, object]()
    name, expecting, number = None, True, line
    for number, token in rest:
        if bracket == "[" and items and (token == ";" or (rows and token == "]")):
            rows.add(items, items.lines[0])  # MATLAB ends a row with a semicolon.
            items = Items()
        if token == _CLOSERS[bracket]:
            # Brackets round one value, as in array([...], dtype=int), are not a list of their own.
            if bracket == "(" and items:
                return items if items[1:] or expecting else items[0]
            return rows or named or items
        if token in (":", "="):
            if items and name is None:
                name, _ = str(items.pop()), items.lines.pop()
        elif token[0] in ",;":
            # JavaScript leaves holes, and Java prints a space as a bare space: [X, O,  ].
            for _ in range(expecting + (len(token) > 1) if token != ";" and name is None else 0):
                items.add("", number)
            name, expecting = None, True
        else:
            value, expecting = _value(token, number, rest, depth + 1), False
            if name is None:
                items.add(value, number)
            else:
                named[name] = value
    reach = f" by line {number}" if number > line else ""
    raise NotationError(f"The bracket {bracket} isn't closed{reach}.", line)
