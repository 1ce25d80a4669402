"""A grid as a self-contained SVG picture, for files and notebooks."""

from noughts.board.grid import Grid
from noughts.board.lines import runs
from noughts.board.rules import Mark, column_name, default_k

_CELL = 40
_MARGIN = 24
_LONGEST_SIDE = 800
_COLOURS: dict[Mark, str] = {"X": "#1d5fb8", "O": "#b8431d"}
# Each shape is a path that starts from the centre of its cell.
_SHAPES: dict[Mark, str] = {
    "X": "m-10-10l20 20m0-20l-20 20",
    "O": "m-11 0a11 11 0 1 0 22 0a11 11 0 1 0-22 0",
}


def svg(grid: Grid, k: int | None = None) -> str:
    """The marks, the coordinates, and a band under every line of k."""
    width, height = (2 * _MARGIN + _CELL * side for side in (grid.columns, grid.rows))
    scale = min(1, _LONGEST_SIDE / max(width, height))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width * scale:g}" height="{height * scale:g}" role="img" data-board="{grid}">',
        f"<title>{grid.rows}x{grid.columns} board: {grid}</title>",
        f'<rect width="{width}" height="{height}" rx="8" fill="#fff"/>',
        _coordinates(grid),
        '<g fill="none" stroke-linecap="round">',
        _path(_bands(grid, k or default_k(grid.rows, grid.columns)), "#ffe9a8", 32),
        _path(_rulings(grid), "#9aa1ab", 1),
        *(_path(_marks(grid, mark), colour, 4) for mark, colour in _COLOURS.items()),
        "</g>",
        "</svg>",
    ]
    return "\n".join(filter(None, parts))


def _path(outline: str, colour: str, width: int) -> str:
    return outline and f'<path d="{outline}" stroke="{colour}" stroke-width="{width}"/>'


def _middle(index: int) -> int:
    return _MARGIN + index * _CELL + _CELL // 2


def _centre(grid: Grid, cell: int) -> str:
    row, column = divmod(cell, grid.columns)
    return f"{_middle(column)} {_middle(row)}"


def _marks(grid: Grid, mark: Mark) -> str:
    return "".join(f"M{_centre(grid, cell)}{_SHAPES[mark]}" for cell in grid.cells_with(mark))


def _bands(grid: Grid, k: int) -> str:
    found = (run for mark in _COLOURS for run in runs(grid, mark, k))
    return "".join(f"M{_centre(grid, run[0])}L{_centre(grid, run[-1])}" for run in found)


def _rulings(grid: Grid) -> str:
    width, height = grid.columns * _CELL, grid.rows * _CELL
    across = (f"M{_MARGIN} {_MARGIN + y}h{width}" for y in range(0, height + 1, _CELL))
    down = (f"M{_MARGIN + x} {_MARGIN}v{height}" for x in range(0, width + 1, _CELL))
    return "".join([*across, *down])


def _coordinates(grid: Grid) -> str:
    labels = [(_middle(column), 17, column_name(column)) for column in range(grid.columns)]
    labels += [(_MARGIN // 2, _middle(row) + 4, str(row + 1)) for row in range(grid.rows)]
    texts = "".join(f'<text x="{x}" y="{y}">{text}</text>' for x, y, text in labels)
    style = 'font-family="sans-serif" font-size="11" text-anchor="middle" fill="#555c66"'
    return f"<g {style}>{texts}</g>"
