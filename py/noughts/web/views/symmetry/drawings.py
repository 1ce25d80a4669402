"""Pictures of motions, of cells numbered in sets, and of boards too big for their marks."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache

from noughts.board import Grid
from noughts.web.html import Child, Html, el

CELL = 40
"""The side of a numbered cell. Browsers misplace text whose font is a fraction of a unit."""

_REACH = 46
"""The radius of a turn's arrow and of a mirror's line, in a picture 100 across."""

_TURNS = {"rotate 90°": 90, "rotate 180°": 180, "rotate 270°": 270}
_MIRROR_ANGLES = {
    "mirror left-right": 0,
    "mirror top-bottom": 90,
    "mirror main diagonal": -45,
    "mirror other diagonal": 45,
}
_HUE_STEP = 137
"""Near the golden angle, so that neighbouring numbers never look alike."""


@lru_cache(maxsize=16)
def motion_picture(name: str, rows: int, columns: int, cycles: Sequence[Sequence[int]]) -> Html:
    """The board with its arrow or mirror line, and any cycles given, coloured and numbered."""
    width, height = columns * CELL, rows * CELL
    scale = 1.9 * _REACH / math.hypot(width, height)
    cells = numbered(cycles, columns) or el("rect.outline", width=width, height=height)
    placed = f"scale({scale:.5f}) translate({-width // 2} {-height // 2})"
    label = f"Picture of {name}" + (", with each cycle's cells numbered alike" if cycles else "")
    return el(
        "svg.motion-picture",
        _sign(name),
        el("g", cells, transform=placed),
        viewBox="-50 -50 100 100",
        role="img",
        aria_label=label,
        class_="fine" if cycles and max(rows, columns) > 4 else None,
    )


def numbered(sets: Sequence[Sequence[int]], columns: int) -> list[Html]:
    """Squares, with one colour and one number for each set of cells."""
    return [
        el(
            "g.tint",
            (
                (
                    el("rect", x=x + 2, y=y + 2, width=CELL - 4, height=CELL - 4, rx=5),
                    el("text", index + 1, x=x + CELL // 2, y=y + CELL // 2),
                )
                for x, y in ((cell % columns * CELL, cell // columns * CELL) for cell in cells)
            ),
            style=f"--hue:{(250 + index * _HUE_STEP) % 360}",
        )
        for index, cells in enumerate(sets)
    ]


def proportions(rows: int, columns: int) -> str:
    """A style that trims the square pictures inside an element to the board's own shape."""
    side = max(rows, columns)
    return f"--side:{side};--across:{columns / side:.3f};--down:{rows / side:.3f}"


def stripes(grid: Grid) -> Html:
    """Each stretch of X or of O along a row as one stroke."""

    def strokes(mark: str) -> str:
        return "".join(
            f"M{run.start()} {row}.5H{run.end()}"
            for row, text in enumerate(grid.row_texts())
            for run in re.finditer(f"{mark}+", text)
        )

    return el(
        "svg.stripes",
        el("rect.outline", width=grid.columns, height=grid.rows),
        el("path.x", d=strokes("X")),
        el("path.o", d=strokes("O")),
        viewBox=f"0 0 {grid.columns} {grid.rows}",
        role="img",
        aria_label=f"{grid.rows}x{grid.columns} board",
    )


def _sign(name: str) -> Child:
    if name in _MIRROR_ANGLES:
        return el("path.axis", d="M0 -50V50", transform=f"rotate({_MIRROR_ANGLES[name]})")
    if name not in _TURNS:
        return None
    degrees = _TURNS[name]
    x, y = _REACH * math.sin(math.radians(degrees)), -_REACH * math.cos(math.radians(degrees))
    arc = f"M0 {-_REACH}A{_REACH} {_REACH} 0 {int(degrees > 180)} 1 {x:.0f} {y:.0f}"
    head = el("path.turn", d=f"M-5 {-_REACH - 3}l5 3l-5 3.6", transform=f"rotate({degrees})")
    return el("path.turn", d=arc), head
