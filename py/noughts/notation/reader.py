"""The way in: one board, or a stream of them, from text or lists."""

from collections.abc import Iterator

from noughts.board import Grid
from noughts.errors import NotationError
from noughts.notation.entry import Entry, Size, unreadable


def read_board(source: object, size: Size | None = None) -> Grid:
    text = str(source).strip().upper()
    return Grid(*size, text.replace("/", "")) if size else Grid.from_notation(text)


def read_boards(source: object, size: Size | None = None) -> Iterator[Entry]:
    text = source.read().decode() if hasattr(source, "read") else str(source)
    for number, line in enumerate(text.splitlines(), 1):
        try:
            yield Entry(number, read_board(line, size))
        except NotationError as error:
            yield unreadable(error.cause, number)
