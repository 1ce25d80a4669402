"""The classes sorted by how many corners O holds, the way people count them by hand.

Motions take corners to corners. So fix one pattern of corners from each class of patterns, and
what remains is the other cells, under the motions that keep that pattern.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from noughts.board import Grid
from noughts.symmetry.family import MARKS, Family
from noughts.symmetry.fixed import fixed_count
from noughts.symmetry.group import Symmetry, canonical, cycle_type_of
from noughts.symmetry.listing import leaders


def corner_counts(family: Family) -> list[int]:
    """The number of classes in which O holds 0, 1, 2... corners."""
    corners = corner_cells(family)
    inner = {
        motion.name: cycle_type_of(cycle for cycle in motion.cycles if cycle[0] not in corners)
        for motion in family.symmetries
    }
    counts = [0] * (len(corners) + 1)
    for pattern, quotas, motions in _patterns(family):
        fixed = sum(fixed_count(inner[motion.name], tuple(quotas.values())) for motion in motions)
        counts[pattern.count("O")] += fixed // len(motions)
    return counts


def classes_by_corners(family: Family, held: int) -> Iterator[Grid]:
    """The canonical grids in which O holds this many corners, lazily."""
    corners = corner_cells(family)
    for pattern, quotas, motions in _patterns(family):
        if pattern.count("O") == held:
            moves = [partial(_move_inside, motion, corners) for motion in motions[1:]]
            for word in leaders(family.size - len(corners), quotas, moves):
                cells = _with_corners(word, corners, pattern)
                yield canonical(Grid(family.rows, family.columns, cells), family.group)


def corner_cells(family: Family) -> list[int]:
    return sorted({0, family.columns - 1, family.size - family.columns, family.size - 1})


def _patterns(family: Family) -> Iterator[tuple[str, dict[str, int], list[Symmetry]]]:
    """Each class of corner marks, with the quotas still to fill and the motions that keep it."""
    corners = corner_cells(family)
    for pattern in map("".join, product(MARKS, repeat=len(corners))):
        moved = [
            "".join(pattern[corners.index(motion.targets[cell])] for cell in corners)
            for motion in family.symmetries
        ]
        if pattern == max(moved):
            quotas = {mark: n - pattern.count(mark) for mark, n in family.quotas.items()}
            pairs = zip(family.symmetries, moved, strict=True)
            yield pattern, quotas, [motion for motion, image in pairs if image == pattern]


def _with_corners(word: str, corners: Sequence[int], pattern: str) -> str:
    for cell, mark in zip(corners, pattern, strict=True):
        word = word[:cell] + mark + word[cell:]
    return word


def _move_inside(motion: Symmetry, corners: Sequence[int], word: str) -> str:
    gap = " "
    return motion.move(_with_corners(word, corners, gap * len(corners))).replace(gap, "")
