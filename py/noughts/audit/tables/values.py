"""Numbers and lists, as a program or a spreadsheet writes them down."""

import ast
import json
import math
import re
from collections.abc import Mapping
from typing import Any, Final

NUMPY_WORDS: Final = re.compile(r"\b(?:np|numpy)\.\w+|\barray\b|,\s*dtype=[\w'<.]+")
"""What NumPy prints round its values, as in `np.int64(4)` and `array([0, 1], dtype=int8)`."""

_BLANKS: Final = ("", "-", "none", "null", "nan", "na", "n/a")


def number(value: Any) -> float | None:
    """None for anything else. What was written without a point stays an `int`."""
    if type(value) is int:
        return value if value.bit_length() < 1000 else None
    if isinstance(value, str):
        value = NUMPY_WORDS.sub("", value) if "(" in value else value
        value = value.strip("() ").replace("\u2212", "-").replace(",", ".")
        if value.lstrip("+-").isdecimal() and len(value) < 100:
            return int(value) if value[1:2] not in ("+", "-") else None
    try:
        found = value.__index__() if hasattr(value, "denominator") and value % 1 == 0 else None
        found = float(value) if found is None else found
    except (TypeError, ValueError, AttributeError):
        return None
    return None if isinstance(value, bool) or math.isnan(found) else found


def whole(value: object) -> int | None:
    """4 for 4, "4" and 4.0."""
    found = number(value)
    return int(found) if found is not None and found % 1 == 0 else None


def is_blank(value: object) -> bool:
    if isinstance(value, str):
        return value.strip().lower() in _BLANKS
    return value is None or (isinstance(value, float) and math.isnan(value))


def plain(value: Any) -> object:
    """A dict or a flat list, if that is what the value holds or prints."""
    value = value.tolist() if hasattr(value, "tolist") else value
    value = list(value) if isinstance(value, set | frozenset) else value
    if isinstance(value, str) and value.lstrip().startswith(("[", "(", "{", "array(")):
        text = NUMPY_WORDS.sub("", value)
        if "{" not in text:
            return re.findall(r"[^][(),\s'\"]+", text)
        value = literal(text) or value
    if isinstance(value, list | tuple):
        rows = (row if isinstance(row, list | tuple) else [row] for row in value)
        return [item for row in rows for item in row]
    return dict(value) if isinstance(value, Mapping) else value


def literal(text: str) -> object:
    """What JSON or a printed Python value stands for, or None."""
    for parse in (json.loads, ast.literal_eval):
        try:
            return parse(text.strip())
        except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            continue
    return None
