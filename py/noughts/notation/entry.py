"""What the reader finds: one board of a batch, or the reason that one couldn't be read."""

from typing import NamedTuple

from noughts.board import Grid
from noughts.errors import NotationError

Size = tuple[int, int]


class Entry(NamedTuple):
    """Either `grid` or `error` is set. `note` says how doubtful text was read."""

    line: int
    grid: Grid | None
    error: NotationError | None = None
    label: str = ""
    note: str = ""


def unreadable(cause: str, line: int) -> Entry:
    return Entry(line, None, NotationError(cause, line))


def quoted(text: str) -> str:
    """The user's text, short and printable, for a message."""
    text = text.strip()
    return repr(text if len(text) <= 30 else text[:27] + "...")
