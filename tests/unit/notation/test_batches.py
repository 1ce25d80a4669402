"""Many boards in one text, the mistakes among them, and text that could mean two things."""

import io
import json
import subprocess
import sys
from itertools import islice, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from noughts.board import Grid
from noughts.errors import LimitError, NotationError, NoughtsError, SettingError
from noughts.notation import FORMS, read_board, read_boards, write_board
from noughts.notation.entry import MAX_CHARACTERS
from tests.conftest import ROOT

GRIDS = [Grid(3, 3, "".join(cells)) for cells in product(".XO", repeat=9)]

LAYOUTS = {
    "notation": ("", str),
    "flat": ("", lambda grid: grid.cells),
    "flat with spaces": ("", lambda grid: grid.cells.replace(".", " ")),
    "flat with dashes": ("", lambda grid: grid.cells.replace(".", "-")),
    "tokens": ("", lambda grid: " ".join(grid.cells)),
    "tuples": ("", lambda grid: write_board(grid, "tuple")),
    "JSON rows": ("", lambda grid: json.dumps([r.replace(".", " ") for r in grid.row_texts()])),
    "JSON Lines": ("", lambda grid: json.dumps({"board": str(grid), "id": 1})),
    "CSV": ("", lambda grid: ",".join(grid.cells).replace(".", "")),
    "labelled": ("", lambda grid: ";".join(grid.cells.lower()).replace(".", "b") + ";true"),
    "numbers": (
        "1,2,3,4,5,6,7,8,9,result\n",
        lambda grid: write_board(grid, "tuple")[1:-1] + ", 1",
    ),
    "column": ("id\tboard\tnote\n", lambda grid: f"7\t{grid}\ta, b"),
    "Markdown": ("| Board | Note |\n|---|---|\n", lambda grid: f"| {grid} | fine |"),
    "numbered": ("", lambda grid: f"12 {grid.cells}"),
    "paragraphs": ("", lambda grid: "\n".join(grid.row_texts()) + "\n"),
    "divided": ("", lambda grid: "\n".join(grid.row_texts()) + "\n====="),
    "drawings": ("", lambda grid: "Next game\n" + write_board(grid, "ascii")),
}


def results(source, size=None):
    return [entry.grid or entry.error.line for entry in read_boards(source, size)]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("size", [None, (3, 3)])
def test_a_batch_reads_back_in_order(layout, size):
    header, write = LAYOUTS[layout]
    for grids in (GRIDS[:60], GRIDS[-3:], Random(1).sample(GRIDS, 100), GRIDS[5000:5002]):
        assert results(header + "".join(f"{write(grid)}\n" for grid in grids), size) == grids


@pytest.mark.parametrize("layout", list(LAYOUTS)[:-4])
@pytest.mark.parametrize("place", [0, 1, 39])
def test_one_bad_row_is_placed_and_loses_no_other(layout, place):
    header, write = LAYOUTS[layout]
    grids = [grid for grid in Random(2).sample(GRIDS, 60) if "X" in grid.cells][:40]
    grids[place] = Grid(3, 3, "XOXOXO...")
    lines = [write(grid) for grid in grids]
    expected = [*grids[:place], header.count("\n") + place + 1, *grids[place + 1 :]]
    good = lines[place]
    mark = next(mark for mark in "Xx1" if mark in good)
    mistakes = [good.replace(mark, "Q", 1), good[: len(good) // 2 + 1]]
    for mistake in mistakes:
        lines[place] = mistake
        assert results(header + "\n".join(lines)) == expected, mistake


@pytest.mark.parametrize("junk", ["[1, 2", '{"board": "XO', "<b>", '"XO'])
@pytest.mark.parametrize("line", [".X./.O./...", ".,X,.,.,O,.,.,.,.", "[0,1,0,0,2,0,0,0,0]"])
def test_something_left_open_swallows_no_later_row(junk, line):
    grid = Grid(3, 3, ".X..O....")
    assert results("\n".join([line, junk, line, line])) == [grid, 2, grid, grid]


@pytest.mark.parametrize("between", [" ", ",", "\t", " -> "])
@pytest.mark.parametrize("board", ["XXOXXOO.O", "XXO/XXO/O.O", "112112202"])
@pytest.mark.parametrize("rows", [1, 3])
def test_a_board_keeps_the_label_beside_it(between, board, rows):
    for row, label in (([board, "X"], "X"), (["7", board], "7"), ([board, "-1"], "-1")):
        entries = read_boards(f"{between.join(row)}\n" * rows)
        assert [(str(e.grid), e.label) for e in entries] == [("XXO/XXO/O.O", label)] * rows


@pytest.mark.parametrize("row", ['{0},"{1}",win', '"{1}";0.{0}', '{0}\t"{1}"', 'g{0}: "{1}"'])
def test_a_quoted_board_of_spaces_is_not_taken_for_padding(row):
    boards = [" " * 9, " X       ", "XO       "]
    entries = read_boards("\n".join(row.format(*each) for each in enumerate(boards, 1)))
    assert [entry.grid.cells.replace(".", " ") for entry in entries] == boards


def test_one_bar_after_a_row_s_number_is_no_drawing():
    entries = read_boards("1 | O.OXXX.O.\n2 | XXXXOOXOO\n3 | OXO.OXX.X")
    assert [entry.grid.cells for entry in entries] == ["O.OXXX.O.", "XXXXOOXOO", "OXO.OXX.X"]


@pytest.mark.parametrize("comma", [",", ";", "\t"])
@pytest.mark.parametrize(
    "rows",
    [
        ["x,o,b,b,x,b,b,b,o", "x,b,b,b,b,b,b,b,b"],
        ["TL,TM,TR,ML,MM,MR,BL,BM,BR,class", "x,o,b,b,x,b,b,b,o,no", "x,b,b,b,b,b,b,b,b,no"],
        ["1,XO..X...O,-1", "2,X........,-1"],
    ],
)
def test_a_row_of_only_commas_is_no_board_where_blanks_are_written(rows, comma):
    for place in range(len(rows) + 1):
        text = "\n".join([*rows[:place], "," * rows[0].count(","), *rows[place:]])
        grids = results(text.replace(",", comma))
        assert grids == [Grid(3, 3, "XO..X...O"), Grid(3, 3, "X........")], text


def test_blanks_between_tabs_are_not_lost():
    full, sparse = Grid(3, 3, "XOXOXOXOX"), Grid(3, 3, "X........")
    rows = ["\t".join(grid.cells).replace(".", "") for grid in (full, sparse, full)]
    assert results("\n".join(rows)) == [full, sparse, full]
    assert results("O\tX\t \nX\t \t \n\n \t \t \n \tX\tO") == [
        Grid(2, 3, "OX.X.."),
        Grid(2, 3, "....XO"),
    ]


def test_labels_are_kept():
    text = 'a,b,c,d,e,f,g,h,i,class\nx,o,b,b,x,b,b,b,o,"won, just"\n\nx,b,b,b,b,b,b,b,b,no\n'
    assert [(entry.line, entry.label) for entry in read_boards(text)] == [
        (2, "won, just"),
        (4, "no"),
    ]


def test_boards_deep_in_json_are_found_with_their_lines():
    cases = [{"description": str(grid), "input": {"board": grid.row_texts()}} for grid in GRIDS[:3]]
    entries = list(read_boards(json.dumps({"cases": [{"cases": cases}]}, indent=1)))
    assert [(entry.grid, entry.label) for entry in entries] == [(g, str(g)) for g in GRIDS[:3]]
    assert [entry.line for entry in entries] == [9, 19, 29]


def test_forms_may_be_mixed():
    text = "XO./.X./..O\nXO..X...O\nXO.\n.X.\n..O\n[1,2,0,0,1,0,0,0,2]\nx o _ _ x _ _ _ o"
    assert results(text) == [Grid(3, 3, "XO..X...O")] * 5


def test_a_count_splits_rows_and_is_checked():
    rows = "XO.\n.X.\n..O\nX..\n...\n...\n"
    boards = [Grid(3, 3, "XO..X...O"), Grid(3, 3, "X........")]
    assert results(f"2\n{rows}") == results(rows, (3, 3)) == boards
    *entries, last = read_boards(f"3\n{rows}")
    assert [entry.grid for entry in entries] == boards
    assert str(last.error) == "Line 1: The count says 3 boards, but 2 follow."


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("XO.\n" * 6, [(6, 3), (3, 3)]),
        ("XO..X...O\n" * 9, [(9, 9), (3, 3)]),
        (("XO.." * 4 + "\n") * 3, [(3, 16), (4, 4)]),
    ],
)
def test_two_readings_are_refused_and_a_size_settles_them(text, sizes):
    (entry,) = read_boards(text)
    for rows, columns in sizes:
        assert f"size=({rows}, {columns})" in str(entry.error)
        grids = results(text, (rows, columns))
        assert {(grid.rows, grid.columns) for grid in grids} == {(rows, columns)}
        assert "".join(grid.cells for grid in grids) == text.replace("\n", "")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("XO.." * 4, "1x16 board. For another shape, pass size=(4, 4)"),
        ("XO..\n.X..", "one 2x4 board"),
        ("Some words\nXO..X...O", "'Some words', was skipped"),
        ("1,2,0,0,1,0,0,0,2,1\n" * 2, "last column was read as a label"),
        (json.dumps([[0] * 9] * 2), "For one 2x9 board, pass size=(2, 9)"),
    ],
)
def test_a_doubtful_reading_is_never_silent(text, note):
    entry = next(read_boards(text))
    assert entry.grid
    assert note in entry.note


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no board"),
        ("hello there", "Line 1: 'hello there' is not a board"),
        ("1,2,3,4,5,6,7,8,9,result", "Line 1"),
        ('["O "," "," "]', "ragged.*drop spaces"),
        ("XO\n X\n  O", "ragged.*drop spaces"),
        ("XO.\n.X\n..O", "Line 2: .*row 2 has 2 cells"),
        ("\nXO.\n.Q.\n..O", r"Line 3: 'Q' \(row 2, column 2\)"),
        ("XO./.X/..O", "row 2 has 2 cells"),
        ("X O . . X . . O", "Found 8 cells"),
        ("XO X O", "drop spaces"),
        ("X  \n\n  O", "An empty line lies between"),
        ("X O X\nO X O\nO X", "Line 3: .*row 3 has 2 cells"),
        ("XQZ\n.X.\n..O", "Line 1: 'XQZ' would fit as the board's first row"),
        ("#N/A,1,0,0,0,0,0,0,0\n1,0,0,0,0,0,0,0,0", "Line 1: '#N/A'"),
        ("XOX/OXO/", "Row 3 is empty"),
        ("[1,2,-1,0,0,0,0,0,0]", "has 2 and 1 and 0 and -1.*pass marks="),
        ("[1,0,None,1,0,None,1,0,None]", '2 ways.*marks="1,0,."'),
        ("X|O|5\n4|X|6\n7|8|O", "nor the number of the cell"),
        ("0 1 4 8", "use read_moves"),
        ("[[1,2,0],[0,1,0],[0,0,2]", "isn't closed"),
        ("[' '] * 9", "never run"),
        ("__import__('os').system('true')", "Line 1"),
        ('{"score": 3}', "no board"),
        ("XO..X...O\nXO..X...O", "Line 2: A second board"),
        (b"PK\x03\x04\x14\x00", "zip archive"),
        (bytes(range(256)), "binary, not text"),
        (None, "not NoneType"),
        ({1, 2}, "no order"),
        ([], "empty"),
    ],
)
def test_the_message_names_the_place_and_the_cause(text, message):
    with pytest.raises(NotationError, match=message):
        read_board(text)


def test_a_size_must_fit():
    with pytest.raises(NotationError, match="is 3x3, but the size given is 4x4"):
        read_board("XO./.X./..O", (4, 4))
    with pytest.raises(SettingError):
        read_board("XO./.X./..O", 3)


def test_limits():
    endless = []
    endless.append(endless)
    for source in ("[" * 100_000, endless, "X" * 1001, "X/" * 1001, "X\n" * 5000, iter(int, 1)):
        with pytest.raises(LimitError):
            read_board(source)
    with pytest.raises(LimitError, match="more cells than the limit"):
        read_board("X " * 3_000_000)
    with pytest.raises(LimitError, match="Line 1: The line is past"):
        read_board(b"X" * (MAX_CHARACTERS + 1))


@pytest.mark.parametrize(
    "line", ["XO./.X./..O", "XO..X...O", "x,o,b,b,x,b,b,b,o,no", "[1,2,0,0,1,0,0,0,2]"]
)
def test_reading_is_lazy(line):
    class Endless(io.RawIOBase):
        def read(self, size):
            return f"{line}\n".encode() * 100

    assert [entry.line for entry in islice(read_boards(Endless()), 500)] == list(range(1, 501))


def test_plain_notation_loads_no_other_reader():
    code = (
        "import sys; from noughts.notation import read_board; read_board('XO./.X./..O');"
        "print(*sorted(name for name in sys.modules if 'notation.' in name))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT / "py", text=True)
    assert "reader" in loaded
    assert "document" not in loaded
    assert "marks" not in loaded


@pytest.mark.parametrize("form", FORMS)
def test_every_shape_reads_back_from_every_form(form):
    random = Random(3)
    for rows, columns in product([1, 2, 3, 4, 8, 9, 10, 16], repeat=2):
        for marks in (".", "XO", "XO....."):
            grid = Grid(rows, columns, "".join(random.choices(marks, k=rows * columns)))
            text = write_board(grid, form)
            assert read_board(text) == grid, text
            assert results(text, (rows, columns)) == [grid], text


@given(
    st.integers(1, 19), st.integers(1, 19), st.sampled_from(FORMS), st.randoms(use_true_random=True)
)
def test_any_board_reads_back(rows, columns, form, random):
    grid = Grid(rows, columns, "".join(random.choices("XO.", k=rows * columns)))
    assert read_board(write_board(grid, form).encode("utf-16")) == grid


PIECES = [
    *"XO.0129-_|/,;:=[](){}<>'\"\\#@ \t\n\n",
    "XO.",
    "X O",
    "---",
    "<td>",
    "<tr>",
    "board",
    "a b",
]


@settings(max_examples=400)
@given(
    st.one_of(st.text(), st.binary(), st.lists(st.sampled_from(PIECES), max_size=40).map("".join)),
    st.sampled_from([None, (3, 3), (1, 1), (1, 2)]),
)
def test_any_text_gives_boards_or_our_own_errors(text, size):
    for entry in read_boards(text, size):
        assert isinstance(entry.grid, Grid) != isinstance(entry.error, NoughtsError)
