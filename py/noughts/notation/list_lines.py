"""Which lines of a text belong to one list."""

import re
from math import isqrt

from noughts.board import MAX_SIDE
from noughts.errors import NoughtsError
from noughts.notation import literals
from noughts.notation.entry import Line, Size
from noughts.notation.feed import Feed
from noughts.notation.flat import cell_count
from noughts.notation.values import is_row


def list_lines(feed: Feed, first: Line, start: int) -> list[Line]:
    """The lines of one list. An unclosed one ends where the next record plainly begins."""
    previous = first.text[start:]
    depth = literals.depth_change(previous)
    opening = _opening(first.text) if previous.strip("[({ \t") else None

    def belongs(line: Line) -> bool:
        nonlocal depth, previous
        if depth <= 0 or (opening and _opening(line.text) == opening):
            return False
        text = line.text
        # Only NumPy's rows follow one another with no comma, and those are in square brackets.
        openers = "._" if first.text[start] == "[" else "._[({"
        unindented = text[:1].isalnum() or text.startswith(tuple(openers))
        if unindented and ("/" in text or previous.rstrip()[-1:] not in ",;:[({"):
            return False
        depth += literals.depth_change(text)
        previous = text if text.strip() else previous
        return True

    lines = feed.gather(belongs, "The list")
    return [Line(first.number, first.text[start:]), *lines[1:]]


def is_short_row(value: object, size: Size | None) -> bool:
    """Whether the value is a flat list that is likelier one row than a whole board."""
    if not isinstance(value, list) or not is_row(value):
        return False
    if size:
        return len(value) == size[1] != cell_count(size)
    return len(value) < 8 or (len(value) > 10 and isqrt(len(value)) ** 2 != len(value))


def add_rows_below(feed: Feed, rows: literals.Items, size: Size | None) -> None:
    """Take in the lists that follow a row, as `print(row)` in a loop writes them."""
    most = size[0] if size else MAX_SIDE + 1
    while len(rows) < most and (line := feed.peek()):
        if literals.list_start(line.text) is None or literals.depth_change(line.text):
            return
        try:
            below = literals.parse([line])
        except NoughtsError:
            return
        if len(below) != 1 or not is_short_row(below[0], size):
            return
        rows.append(below[0])
        rows.lines.append(feed.take().number)


def _opening(text: str) -> str:
    match = re.match(r"\s*(?:[\[({]\s?)+", text)
    return match[0].rstrip() if match else ""
