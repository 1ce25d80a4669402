"""Small pieces of the audit's sentences."""

import re
import reprlib
from collections.abc import Sequence

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


def listed(words: Sequence[str], joiner: str = "and") -> str:
    *leading, last = words
    return f"{', '.join(leading)} {joiner} {last}" if leading else last


def quoted(value: object) -> str:
    """A short `repr`. An object's address is left out, so that like answers compare equal."""
    if type(value).__repr__ is object.__repr__:
        return f"an instance of {type(value).__name__}"
    try:
        return _ADDRESS.sub("", reprlib.repr(value))
    except ValueError:  # Python refuses to print an int of thousands of digits.
        return "a huge number"
