"""The motions that map a board onto itself, and what they do to a grid."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal

from noughts.board import EMPTY, Grid
from noughts.board.rules import check_size
from noughts.errors import SettingError

Group = Literal["none", "rotations", "all"]
GROUPS: tuple[Group, ...] = ("none", "rotations", "all")

CycleType = tuple[tuple[int, int], ...]
"""Pairs of a length and how many cycles have it, shortest first."""


@dataclass(frozen=True)
class Symmetry:
    """One motion of the board. The mark on cell n moves to cell `targets[n]`."""

    name: str
    targets: tuple[int, ...]
    columns: int = field(repr=False)

    def apply(self, grid: Grid) -> Grid:
        return Grid(grid.rows, grid.columns, self.move(grid.cells))

    def move(self, cells: str) -> str:
        """`apply` for bare cells."""
        return "".join([cells[source] for source in self._row_sources])

    @cached_property
    def cycles(self) -> tuple[tuple[int, ...], ...]:
        """The cells that trade places, each cycle in the order of travel from its first cell."""
        found, seen = [], set[int]()
        for start in range(len(self.targets)):
            if start not in seen:
                cycle = [start]
                while (cell := self.targets[cycle[-1]]) != start:
                    cycle.append(cell)
                seen.update(cycle)
                found.append(tuple(cycle))
        return tuple(found)

    @cached_property
    def cycle_type(self) -> CycleType:
        return cycle_type_of(self.cycles)

    @cached_property
    def _row_sources(self) -> list[slice]:
        """A row of the image is a row or a column of the original, so it is one slice."""
        sources = sorted(range(len(self.targets)), key=self.targets.__getitem__)
        step = sources[1] - sources[0] if self.columns > 1 else 1
        spans = ((start, start + step * self.columns) for start in sources[:: self.columns])
        return [slice(start, stop if stop >= 0 else None, step) for start, stop in spans]


def cycle_type_of(cycles: Iterable[tuple[int, ...]]) -> CycleType:
    return tuple(sorted(Counter(map(len, cycles)).items()))


def check_group(group: object) -> None:
    if group not in GROUPS:
        raise SettingError(f"The group must be none, rotations or all, not {group!r}.")


def symmetries(rows: int, columns: int, group: Group = "all") -> tuple[Symmetry, ...]:
    """The group's elements, the identity first. Motions that move cells alike count once."""
    check_size(rows, columns)
    check_group(group)
    return _motions(rows, columns, group)


@lru_cache(maxsize=32)
def _motions(rows: int, columns: int, group: Group) -> tuple[Symmetry, ...]:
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
            distinct.setdefault(targets, Symmetry(name, targets, columns))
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


def stabiliser(grid: Grid, group: Group = "all") -> tuple[Symmetry, ...]:
    """The motions that leave the grid as it is."""
    motions = symmetries(grid.rows, grid.columns, group)
    return tuple(motion for motion in motions if motion.move(grid.cells) == grid.cells)


def equivalent_moves(grid: Grid, group: Group = "all") -> list[tuple[int, ...]]:
    """The empty cells, in sets that the grid's own symmetry makes the same move."""
    motions = stabiliser(grid, group)
    alike = ({motion.targets[cell] for motion in motions} for cell in grid.cells_with(EMPTY))
    return sorted({tuple(sorted(cells)) for cells in alike})
