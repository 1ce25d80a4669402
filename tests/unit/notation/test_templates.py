"""Console drawings in styles that no list of walls and labels would cover."""

from random import Random

import pytest

from noughts import read_boards
from noughts.board import Grid

# What comes above the rows, a row, what comes between two, and the blanks.
STYLES = {
    "angles": ("", "<{0}> <{1}> <{2}>", "", " "),
    "letters for walls": ("", "{0} I {1} I {2}", "---------\n", " "),
    "boxes apart": ("", "| {0} |   | {1} |   | {2} |", "-" * 21 + "\n", "123456789"),
    "numbered boxes": ("", "{a}-[{0}]   {b}-[{1}]   {c}-[{2}]", "", " "),
    "numbers in the corners": ("", "|{a}    |{b}    |{c}    |\n|  {0}  |  {1}  |  {2}  |", "", " "),
    "numbers at the foot": (
        "",
        "|   |   |   |\n| {0} | {1} | {2} |\n| {a} | {b} | {c} |",
        "|---|---|---|\n",
        " ",
    ),
    "worded labels": ("", "Linha {row} -> {0} | {1} | {2}", "", " "),
    "dashed labels": ("    -A- -B- -C-\n", "-{row}-  {0} | {1} | {2}", "    ---+---+---\n", " "),
    "a frame of its own": ("#" * 15 + "\n", "#  {0} | {1} | {2}  #", "# ---+---+--- #\n", " "),
    "a key close by": ("", "{0}|{1}|{2}   {a}|{b}|{c}", "-----\n", " "),
    "only a heading to place the marks": ("  1 2 3\n", "{row} {0} {1} {2}", "", " "),
    "empty lines, and then a divider": ("", "{0}  {1}  {2}", "\n", "-"),
    "an empty line below each rule": ("", " {0} | {1} | {2}", "____________\n\n", "123456789"),
    "coordinates for blanks": ("", "{0} | {1} | {2}", "", [11, 12, 13, 21, 22, 23, 31, 32, 33]),
}


def drawn(cells, above, row, between, blanks):
    shown = [blanks[n % len(blanks)] if mark == "." else mark for n, mark in enumerate(cells)]
    rows = (
        row.format(*shown[n : n + 3], row=n // 3 + 1, a=n + 1, b=n + 2, c=n + 3).rstrip() + "\n"
        for n in (0, 3, 6)
    )
    return above + between.join(rows) + "_______\n" * (between == "\n")


@pytest.mark.parametrize("style", STYLES)
def test_every_board_of_a_game_is_read(style):
    random = Random(style)
    for _ in range(4):
        cells, text, grids = ["."] * 9, "", []
        for turn, cell in enumerate(random.sample(range(9), 7)):
            cells[cell] = "XO"[turn % 2]
            text += f"Your move: {cell + 1}\n{drawn(cells, *STYLES[style])}"
            grids.append(Grid(3, 3, "".join(cells)))
        assert [entry.grid or entry.error for entry in read_boards(text)] == grids, text


def test_boxes_apart_may_be_five_columns():
    (entry,) = read_boards(drawn("XO..X...O", *STYLES["boxes apart"][:3], " "))
    assert {candidate.grid.columns for candidate in entry.error.candidates} == {3, 5}


def test_a_tab_after_every_cell_makes_no_fourth_column():
    (entry,) = read_boards("X\tO\t \t\n \tX\t \t\n \t \tO\t\n")
    assert str(entry.grid) == "XO./.X./..O"
