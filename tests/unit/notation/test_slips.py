"""Text that is easily read as the wrong board."""

import pytest

from noughts import Grid, read_board, read_boards

BOARD = "XO./.X./..O"


@pytest.mark.parametrize("cells", ["XO..X..O", "XO..X....O"])
def test_eight_or_ten_bare_cells_are_one_row_with_a_warning(cells):
    (entry,) = read_boards(cells)
    assert entry.grid == Grid(1, len(cells), cells)
    assert entry.note.startswith(f"Found {len(cells)} cells, but a 3x3 board has 9.")
    assert str(entry.grid) == cells


@pytest.mark.parametrize(
    "names",
    [
        "a1 b1 c1 a2 b2 c2 a3 b3 c3",
        "r0c0 r0c1 r0c2 r1c0 r1c1 r1c2 r2c0 r2c1 r2c2",
        "top-L top-M top-R mid-L mid-M mid-R low-L low-M low-R",
        "c1 c2 c3 c4 c5 c6 c7 c8 c9",
    ],
)
def test_names_place_the_cells_whatever_their_order(names):
    cells = dict(zip(names.split(), BOARD.replace("/", ""), strict=True))
    by_column = [name for column in range(3) for name in names.split()[column::3]]
    assert str(read_board({name: cells[name] for name in by_column})) == BOARD
    rows = [[*by_column, "result"], [*map(cells.get, by_column), "open"]]
    assert str(read_board("\n".join(map(",".join, rows)))) == BOARD


@pytest.mark.parametrize(
    "text",
    [
        "[CODE]\nXO.\n.X.\n..O\n[/CODE]",
        "| | A | B | C |\n|-|-|-|-|\n|1| X | O | |\n|2| | X | |\n|3| | | O |",
    ],
)
def test_forum_markup_is_no_part_of_the_board(text):
    assert str(read_board(text)) == BOARD
