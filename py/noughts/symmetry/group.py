"""The motions that map a board onto itself, and what they do to a grid."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from noughts.board import Grid
from noughts.errors import SettingError

Group = Literal["none", "rotations", "all"]
GROUPS: tuple[Group, ...] = ("none", "rotations", "all")


@dataclass(frozen=True)
class Symmetry:
    """One motion of the board. The mark on cell n moves to cell `targets[n]`."""

    name: str
    targets: tuple[int, ...]

    def apply(self, grid: Grid) -> Grid:
        cells = [""] * len(self.targets)
        for mark, target in zip(grid.cells, self.targets, strict=True):
            cells[target] = mark
        return Grid(grid.rows, grid.columns, "".join(cells))


@lru_cache(maxsize=32)
def symmetries(rows: int, columns: int, group: Group = "all") -> tuple[Symmetry, ...]:
    """The group's elements, the identity first. Motions that move cells alike count once."""
    if group not in GROUPS:
        raise SettingError(f"The group must be none, rotations or all, not {group!r}.")
    bottom, right = rows - 1, columns - 1
    turns, mirrors, square = group != "none", group == "all", rows == columns
    motions: list[tuple[str, bool, Callable[[int, int], tuple[int, int]]]] = [
        ("identity", True, lambda r, c: (r, c)),
        ("rotate 90°", turns and square, lambda r, c: (c, bottom - r)),
        ("rotate 180°", turns, lambda r, c: (bottom - r, right - c)),
        ("rotate 270°", turns and square, lambda r, c: (right - c, r)),
        ("mirror left-right", mirrors, lambda r, c: (r, right - c)),
        ("mirror top-bottom", mirrors, lambda r, c: (bottom - r, c)),
        ("mirror main diagonal", mirrors and square, lambda r, c: (c, r)),
        ("mirror other diagonal", mirrors and square, lambda r, c: (right - c, bottom - r)),
    ]
    distinct: dict[tuple[int, ...], Symmetry] = {}
    for name, included, move in motions:
        if included:
            places = (move(r, c) for r in range(rows) for c in range(columns))
            targets = tuple(r * columns + c for r, c in places)
            distinct.setdefault(targets, Symmetry(name, targets))
    return tuple(distinct.values())


def images(grid: Grid, group: Group = "all") -> dict[Grid, Symmetry]:
    """The grid's distinct images (its orbit), each with the first motion that gives it."""
    found: dict[Grid, Symmetry] = {}
    for symmetry in symmetries(grid.rows, grid.columns, group):
        found.setdefault(symmetry.apply(grid), symmetry)
    return found


def canonical(grid: Grid, group: Group = "all") -> Grid:
    """The image that stands for its class: the first when read with X before O before blank."""
    return max(images(grid, group), key=lambda image: image.cells)
