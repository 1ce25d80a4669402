"""A table that is written for people to read: with labels, or with an entry over several lines."""

import re
from typing import Final

from noughts.audit.tables.keys import split_keys
from noughts.audit.tables.rows import Pairs
from noughts.audit.tables.values import number
from noughts.budget import Budget

_LABEL: Final = re.compile(
    r"(?i)(?<!next )(?<!new )\b"
    r"(state|board|(?:best[ _])?(?:action|move)|actions|(?:q[-_ ]?)?values?|q) ?[:=] ?"
)
_END_OF_FIELD: Final = re.compile(r"(\n[-=]{10,})?\n\s*\Z|(,|;|\t| \|| ->| =>) ?\Z")
_INDENTED: Final = re.compile(r"(?: *- | +(\S[^:]*): )(.+)")


def pairs_of_listing(text: str, size: int, budget: Budget) -> Pairs:
    """Nothing, unless all of it is in one of these forms."""
    for read in (_labelled, _indented, _alternating):
        pairs = read(text)
        if pairs and split_keys([key for key, _ in pairs], size, budget):
            return pairs
    return []


def _labelled(text: str) -> Pairs:
    """`State: X........, Action: 4, Q-value: 0.5`, on one line or on several."""
    _, *parts = _LABEL.split(text + "\n")
    pairs: Pairs = []
    board, actions = "", list[str]()
    has_values = any(label.lower().startswith(("q", "v")) for label in parts[::2])
    for label, written in zip(map(str.lower, parts[::2]), parts[1::2], strict=True):
        field = _END_OF_FIELD.sub("", written)
        if label in ("state", "board"):
            board, actions = field, []
        elif has_values and label.endswith(("action", "move")):
            actions = [field.strip()]
        else:
            pairs.append(((board, *actions) if actions else board, field.strip()))
    return pairs


def _indented(text: str) -> Pairs:
    """As in YAML: a board and a colon, and below it a line for each value."""
    entries: list[tuple[str, list[tuple[str | None, str]]]] = []
    for line in filter(None, text.splitlines()):
        if line.endswith(":"):
            entries.append((line[:-1].strip("'\""), []))
        elif entries and (found := _INDENTED.fullmatch(line)):
            entries[-1][1].append((found[1], found[2]))
        else:
            return []
    return [
        (board, dict(items) if all(action for action, _ in items) else [v for _, v in items])
        for board, items in entries
    ]


def _alternating(text: str) -> Pairs:
    """A line with a board, and then a line with its move or its values."""
    lines = list(filter(None, text.splitlines()))
    values = [re.findall(r"[^][,\s]+", line) for line in lines[1::2]]
    are_numbers = all(each and None not in map(number, each) for each in values)
    if len(lines) % 2 or not are_numbers or {*map(len, lines[::2])} >= {*map(len, lines[1::2])}:
        return []
    pairs = zip(lines[::2], values, strict=True)
    return [(board, each if each[1:] else each[0]) for board, each in pairs]
