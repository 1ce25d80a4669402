"""What the commands print: JSON lines, drawn boards, tables and progress."""

import json
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager

from noughts.board import Grid, column_name
from noughts.budget import Budget
from noughts.cli.streams import ERASE_LINE


def print_json(record: Mapping[str, object]) -> None:
    print(json.dumps(record))


def draw(grid: Grid, highlighted: Collection[int] = ()) -> str:
    """The board with its coordinates, and brackets round the highlighted cells."""
    margin, chosen = len(str(grid.rows)), set(highlighted)
    drawn = [" " * (margin + 1) + "".join(f"{column_name(c):^3}" for c in range(grid.columns))]
    for row, text in enumerate(grid.row_texts()):
        cells = enumerate(text, row * grid.columns)
        marks = "".join(f"[{mark}]" if cell in chosen else f" {mark} " for cell, mark in cells)
        drawn.append(f"{row + 1:>{margin}} {marks}")
    return "\n".join("  " + line.rstrip() for line in drawn)


def drawable(grid: Grid) -> bool:
    """Whether every column has a one-letter name, which is also about what fits a terminal."""
    return max(grid.rows, grid.columns) <= 26


def table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """Aligned columns: the first to the left, the others to the right."""
    texts = [list(header), *([str(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    return "\n".join(
        "  " + "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in texts
    )


@contextmanager
def terminal_budget(seconds: float | None = None) -> Iterator[Budget]:
    """A budget whose progress shows on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield Budget(seconds)
        return

    def show(done: float | None, note: str) -> None:
        share = "" if done is None else f" {done:.0%}"
        print(f"{ERASE_LINE}{note or 'Working'}{share}", end="", file=sys.stderr, flush=True)

    try:
        yield Budget(seconds, show)
    finally:
        print(ERASE_LINE, end="", file=sys.stderr, flush=True)
