import csv
from xml.etree import ElementTree

import pytest

from noughts.board import Grid, Rules
from noughts.errors import IllegalMove, NotationError, SettingError
from noughts.notation import read_moves, write_board
from noughts.notation.records import CSV_HEADER, verdict_row
from noughts.validity import judge


@pytest.mark.parametrize(
    "moves",
    [
        "0 1 4 8",
        "0,1,4,8\r\n",
        "0-1-4-8",
        "moves = [[0,0],[0,1],[1,1],[2,2]]",
        "(0, 0) (0, 1) (1, 1) (2, 2)",
        "0,0 0,1 1,1 2,2",
        "0 0\n0 1\n1 1\n2 2",
        "1. a1 B1 2. b2 c3",
        '["a1", "b1", "b2", "c3"]',
        [0, 1, 4, 8],
        ((0, 0), (0, 1), (1, 1), (2, 2)),
        "0 1 4 8".encode("utf-16"),
    ],
)
def test_a_move_list_in_any_form(moves):
    assert str(read_moves(moves)) == "XO./.X./..O"


def test_moves_follow_the_rules():
    assert str(read_moves((0, 4))) == str(read_moves("[0, 4]")) == "X../.O./..."
    assert str(read_moves("d2", Rules(2, 4, first="O"))) == "..../...O"
    assert read_moves("").ply == 0


@pytest.mark.parametrize(
    ("moves", "error", "message"),
    [
        ("0 1 1", IllegalMove, "Move 3, 1, .*already marked"),
        ("0 3 1 4 2 5", IllegalMove, "Move 6, 5, .*game is over"),
        ("0 9", IllegalMove, "Move 2, 9, .*0 to 8"),
        ("2 1 4 3 6 5", IllegalMove, "game is over.*Counted from 1 they are legal"),
        ("[[0,3]]", IllegalMove, "off the 3x3 board"),
        ("a1 d1", IllegalMove, "Move 2, d1.*give the size"),
        ("0\n1 2 centre", NotationError, "Line 2: 'centre' is not a move"),
        ("1.5", NotationError, "not a move"),
    ],
)
def test_a_bad_move_is_named(moves, error, message):
    with pytest.raises(error, match=message):
        read_moves(moves)


def test_the_written_forms():
    grid = Grid.from_notation("XO./OXO/X.X")
    assert write_board(grid, "tuple") == "(1, 2, 0, 2, 1, 2, 1, 0, 1)"
    assert write_board(grid, "json") == '[["X", "O", "."], ["O", "X", "O"], ["X", ".", "X"]]'
    assert write_board(grid, "ascii").splitlines()[:2] == ["+---+---+---+", "| X | O |   |"]
    with pytest.raises(SettingError):
        write_board(grid, "png")


def test_the_picture_shows_each_mark_and_the_line():
    def strokes(picture):
        paths = ElementTree.fromstring(picture).findall(".//{*}path")
        return [path.get("d").count("M") for path in paths]

    position = read_moves("0 4 1 5 2", Rules(4, 4, 3))
    assert strokes(position._repr_svg_()) == [1, 10, 3, 2]
    assert strokes(position.grid._repr_svg_()) == [10, 3, 2]  # Its own k is 4.


@pytest.mark.parametrize(
    ("label", "cell"), [("=1+1", "'=1+1"), ("@a", "'@a"), ("-1", "-1"), ('a,"b"\n', 'a,"b"\n')]
)
def test_a_label_stays_text_in_csv(label, cell):
    (row,) = csv.DictReader([CSV_HEADER, verdict_row(1, label, judge(Grid.empty()))])
    assert (row["label"], row["status"]) == (cell, "x_to_move")
