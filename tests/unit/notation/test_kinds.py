"""Forms met in logs, data sets, libraries and game records."""

from pathlib import Path

import pytest

from noughts import Rules, SettingError, check, read_board, read_boards, read_moves
from noughts.judges.answering import judge_output
from noughts.notation.moves import read_game

INPUTS = Path(__file__).parent / "inputs"
BOARD, WON, EMPTY = "XO./.X./..O", "XXX/OO./...", ".../.../..."
GOMOKU = str(read_moves("f6 g7 f7 g8 f8", Rules(15, 15)).grid)


def boards(source, **options):
    return [str(entry.grid or entry.error) for entry in read_boards(source, **options)]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("slashes-and-spaces.txt", ["XOX/.X./O.O"]),
        ("zero-blanks.txt", [BOARD]),
        ("doubled-bars.txt", ["O.X/.X./..O"]),
        ("underscore-rules.txt", ["XX./OO./..."]),
        ("lettered-rows.txt", [BOARD]),
        ("labelled-8x8.txt", ["......../" * 3 + "....O.../...X..../......../..X...../........"]),
        ("planes.txt", ["X../.O./..X"]),
        ("words-before.txt", ["X../.O./..X"]),
        ("words-after.txt", [WON]),
        ("two-on-a-line.txt", [BOARD, WON]),
        ("empty-board-first.csv", [EMPTY, "X../.../...", "X../.O./..."]),
        ("numbered-rows.csv", [EMPTY, "X../.../...", "X../.O./...", "X../.O./X.."]),
        ("rules-in-json.json", ["OOO./XX../..../...."]),
        ("game.psq", [GOMOKU]),
        ("game.sgf", [GOMOKU]),
        ("games.csv", ["O../.X./..X", WON]),
    ],
)
def test_a_file_as_saved_in_any_way(name, expected):
    text = (INPUTS / name).read_text()
    for saved in (text, text.replace("\n", "\r\n").encode("utf-16"), f"My notes\n\n{text}"):
        assert boards(saved) == expected


@pytest.mark.parametrize("name", ["empty-board-first.csv", "numbered-rows.csv"])
@pytest.mark.parametrize("comma", [", ", "\t"])
def test_an_empty_first_board_is_neither_a_header_nor_a_count(name, comma):
    text = (INPUTS / name).read_text()
    assert boards(text.replace(",", comma)) == boards(text)


@pytest.mark.parametrize("more", [",", ",seen"])
def test_columns_may_follow_the_label(more):
    text = (INPUTS / "empty-board-first.csv").read_text()
    assert boards("".join(f"{row}{more}\n" for row in text.splitlines())) == boards(text)


def test_numbers_beside_the_cells():
    signed = list(read_boards((INPUTS / "signed-with-label.txt").read_text()))
    assert [check(e.grid, first="either").valid for e in signed] == [True] * 12
    assert (str(signed[0].grid), signed[0].label) == (WON, "+1")
    flagged = (INPUTS / "board-then-flags.txt").read_text()
    assert "2 ways" in boards(flagged)[0]
    assert boards(flagged, size=(3, 3))[:2] == [EMPTY, "XO./.../..."]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I got to XO./.X./..O. What now?", [BOARD]),
        ("Hi, is XO./.X./..O better than XXX/OO./..., or not?", [BOARD, WON]),
        ("XO..X...O XXXOO....", [BOARD, WON]),
        ("12:00:01 INFO board=XO..X...O move=4\n12:00:02 INFO done", [BOARD]),
        ("[INFO] step 3 state [[1, 2, 0], [0, 1, 0], [0, 0, 2]] reward (0, 1)", [BOARD]),
        ("Available moves: [0, 1, 2, 3, 4, 5, 6, 7, 8]\nXO.\n.X.\n..O\nMove (1-9): 7", [BOARD]),
        ("Your move?\n5\nX|O| \n |X| \n | |O\n7\nX wins :(", [BOARD]),
        ("Welcome\n---------\nHave fun\nXO.\n.X.\n..O", [BOARD]),
        ("XO..X...O\nhello there\nXXXOO....", [BOARD, WON]),
        ("X | O | .     Player 1: X\n. | X | .     Player 2: O\n. | . | O", [BOARD]),
        ("X|O|.      X|X|X\n.|X|.      O|O|.\n.|.|O      .|.|.", [BOARD, WON]),
        ("X|O|.      1|2|3\n.|X|.      4|5|6\n.|.|O      7|8|9", [BOARD]),
        ("XO.\n.X.\n..O\nFree cells, as moves:\n[2, 3, 5, 6, 7]", [BOARD]),
        ("1 (1, 2, 0, 0, 1, 0, 0, 0, 2)\n2 (1, 1, 1, 2, 2, 0, 0, 0, 0)", [BOARD, WON]),
        ("@relation t\n@attribute class {p,n}\n@data\nx,o,b,b,x,b,b,b,o,p", [BOARD]),
        ("@relation t\n@data\nXO..X...O", [BOARD]),
        ("Mine:      Key:\n | |       1|2|3\n | |X      4|5|6\n | |       7|8|9", [".../..X/..."]),
        ("   0  1  2\n\n2  X  O  _\n\n\n1  _  X  _\n\n\n0  _  _  O", [BOARD]),
        ("  a b c\n\n1 X O .\n2 . X .\n3 . . O", [BOARD]),
        ("X|O|.\n-+-+-\n\n.|X|.\n-+-+-\n\n.|.|O", [BOARD]),
        ("X|O|.     1|2|3\n-+-+-\n.|X|.     4|5|6\n-+-+-\n.|.|O     7|8|9", [BOARD]),
        ("Go\n012\n3X5\nOOX", [".../.X./OOX"]),
        ("Go\nXX0\n 00\nX  ", ["XXO/.OO/X.."]),
        ("X|O|.\n-+-+-\n.|X|.\n-+-+-\n.|.|O\n" * 9, [BOARD] * 9),
        ("   a  b  c\n0 [1, 2, 0]\n1 [0, 1, 0]\n2 [0, 0, 2]", [BOARD]),
        ("[INFO] X|O|.\n12:00:01 INFO .|X|.\nINFO:root:.|.|O", [BOARD]),
        ("10/10/10\nX or O?\nBob\nXO.\n.X.\n..O\n(0, 2)\nX: 2 O: 2", [BOARD]),
        ("Move 4\n1 2 0\n0 1 0\n0 0 2\n7", [BOARD]),
        ("Report,,,\n,,,\nm1,m2,m3,m4\n0,1,4,8", [BOARD]),
        ("My board is X,O,_,_,X,_,_,_,O thanks", [BOARD]),
        ("#######\n#X#O# #\n#######\n# #X# #\n#######\n# # #O#\n#######", [BOARD]),
        ("=== TIC TAC TOE ===\nXO.\n.X.\n..O", [BOARD]),
        ("|X| |O| |_|\n|_| |X| |_|\n|_| |_| |O|", [BOARD]),
        ("* X * O *   *\n*************\n*   * X *   *\n*************\n*   *   * O *", [BOARD]),
        ("X I O I 3\n4 I X I 6\n7 I 8 I O", [BOARD]),
        ("y\\x 0 1 2\n0   X O -\n1   - X -\n2   - - O", [BOARD]),
        ("Row 0  X | O | -\nRow 1  - | X | -\nRow 2  - | - | O", [BOARD]),
        ("----- Round 1 -----\nAgain\n(y/n)\nX -> 5\nXO.\n.X.\n..O\n1 2", [BOARD]),
        ("X|O|.\n-+-+-\n.|X|.\n-+-+-\n.|.|O\n~~~~~~~~~\n" * 2, [BOARD] * 2),
        ("X_|O_|__\n__|X_|__\n  |  |O ", [BOARD]),
        ('{"size": 9, "n": 1, "board": "XO..X...O"}', [BOARD]),
        ("['X', 'O', 0, 0, 'X', 0, 0, 0, 'O']", [BOARD]),
    ],
)
def test_words_round_boards_are_not_errors(text, expected):
    assert boards(text) == expected


def test_planes_first_or_last_and_from_either_side():
    numpy = pytest.importorskip("numpy")
    x, o, blank = (numpy.array([c == m for c in "X.X.O...."]).reshape(3, 3) for m in "XO.")
    for layers in ([x, o], [o, x], [blank, o, x], [x, o, blank]):
        for axis in (0, -1):
            array = numpy.stack(layers, axis).astype("int8")
            for source in (array, str(array), repr(array * 1.0), {"observation": array[None]}):
                assert str(read_board(source)) == "X.X/.O./...", source


def test_rules_come_with_the_board_unless_given():
    text = (INPUTS / "rules-in-json.json").read_text()
    assert (check(text).status, check(text).rules) == ("o_won", Rules(4, 4, 3, "O"))
    assert check(text, k=4, first="X").rules == Rules(4, 4, 4)
    link = "See https://example.org/#board=OO../X...&k=2&first=O&misere=1&view=mdp."
    assert check(link).rules == Rules(2, 4, 2, "O", True)
    assert boards('{"rows": 2, "columns": 3, "board": "XO...X"}') == ["XO./..X"]
    assert boards('{"size": 4, "moves": [[0, 0], [3, 3]]}') == ["X.../..../..../...O"]
    assert check('{"k": 2.0, "board": "XO..X...O"}').rules.k == 2
    assert "must be X, O or either" in boards('{"first": "Z", "board": "X........"}')[0]


def test_moves_are_counted_from_where_they_can_be():
    assert (read_game("1 5 9").cells, read_game("[[1,1],[3,3]]").cells) == ((0, 4, 8), (0, 8))
    assert "pass count_from=1" in read_game("1 5").note
    assert not read_game("0 5").note + read_game("a1 b2").note + read_game("1 5", None, 0).note
    assert str(read_moves("1 5", count_from=1)) == "X../.O./..."
    assert boards("1 5 9\n5 1", count_from=1) == ["X../.O./..X", "O../.X./..."]
    assert boards("moves,winner\n1 5 9,\n5 1,") == ["X../.O./..X", "O../.X./..."]
    assert boards("m2,m1,m3\n0.0,4.0,NaN\n,,") == ["O../.X./..."]
    for text in ("f6g7f7g8f8", "f6_g7_f7_g8_f8"):
        assert [str(read_moves(text, Rules(15, 15)))] == boards(text) == [GOMOKU]


def test_sgf_keeps_the_main_line_of_each_game():
    text = "(;SZ[3]C[a ( and \\] B[cc\\]];B[aa](;W[bb];B[cc])(;W[ab]))\n(;SZ[3];W[ba])\n(;AB[aa])"
    first, second, third = read_boards(text)
    assert (first.moves, second.moves, second.rules().first) == ((0, 4, 8), (1,), "O")
    assert "Line 3: Only games played in turn" in str(third.error)


def test_arff_as_weka_defines_it():
    header = "@RELATION t\n" + "".join(f"@attribute 'cell {n}' {{b,x,o}}\n" for n in range(9))
    rows = "x,o,b,b,'x',b,b,b,o,?,{2.5} % weighed\n{0 x, 1 x, 2 x, 3 o, 4 o, 9 yes}, {3}\n{}\n"
    text = f"{header}@attribute class {{no,yes}}\n@data\n{rows}x,?,b,b,b,b,b,b,b,no"
    assert boards(text)[:3] == [BOARD, WON, EMPTY]
    assert boards(text)[3] == "Line 16: The value of cell 1 is missing: ? is not a blank."
    assert [entry.label for entry in read_boards(text)][:3] == ["", "yes", "no"]


def test_the_gfg_statement():
    example = "Input:\nboard[] = {'X', 'X', 'O', \n           'O', 'O', 'X',\n'X', 'O', 'X'};\n"
    text = f"Example 1:\n{example}Output: Valid\nExplanation: This is a valid board.\n\n"
    text += "Input: board[] = {‘O’, ‘X’, ‘X’,\n ‘O’, ‘X’, ‘X’,\n ‘O’, ‘O’, ‘X’};\nOutput:\nInvalid"
    assert boards(text) == ["XXO/OOX/XOX", "OXX/OXX/OOX"]
    assert list(judge_output("gfg", text)) == ["Valid\n", "Invalid\n"]


def test_marks_name_the_symbols():
    assert str(read_board("1 0 -1\n-1 1 -1\n-1 -1 0", marks="1,0,-1")) == BOARD
    assert str(read_board("@&.\n.@.\n..&", marks="@,&,.")) == BOARD
    assert str(read_board("b W -\n- b -\n- - W", marks="b,W,-")) == BOARD
    assert str(read_board(list("BO..B...O"), marks="b,O,.")) == BOARD
    assert str(read_board("OX./.O./..X", marks="O,X,.")) == BOARD
    with pytest.raises(SettingError, match="as in 1,0,-1"):
        read_board(BOARD, marks="X,X,.")


def test_windows_1252():
    (entry,) = read_boards("board;label\n×o·/·x·/··o;misère\n".encode("cp1252"))
    assert (str(entry.grid), entry.label) == (BOARD, "mis\ufffdre")
    assert boards("[“XO–”,\xa0‘•X—’, “··O”]\nXO..X…O".encode("cp1252")) == [BOARD] * 2
    assert check('{"misère": true, "board": "X........"}'.encode("cp1252")).rules.misere


def test_a_console_game_as_the_terminal_shows_it():
    pad, rule = "   |   |   \n", " ---------\n"
    tall = rule.join(f"{pad}{row}\n{pad}" for row in (" X | O |   ", "   | X |   ", "   |   | O "))
    underlined = "   |   |   \n___|___|___\n" * 2 + pad * 2
    text = f"2\nPick a mark\nX\nName: ----------\n{underlined}Your move\n{tall}{tall}"
    assert boards(text) == [EMPTY, BOARD, BOARD]


def test_a_batch_of_boards_written_in_threes():
    assert boards("XO- -X- --O\n--- --- ---\nXO- -X- --O") == [BOARD, EMPTY, BOARD]


@pytest.mark.parametrize(
    "words",
    ["Ann:- (X)\nBob:- (O)", "bot(O) -> 1 2", "7 = a1  8 = b1  9 = c1", "1|2|3\n4|5|6\n7|8|9"],
)
def test_names_and_keys_round_a_drawing_are_no_boards(words):
    drawing = "X|O| \n |X| \n | |O"
    assert boards(f"{words}\n\n{drawing}") == boards(f"{drawing}\n\n{words}") == [BOARD]


@pytest.mark.parametrize("aside", ["X> 5", "(1,1) X", "B2", "1) X  2) O", "-10", "[1, 1]"])
def test_a_short_line_with_no_bars_is_no_row_of_a_drawing_with_them(aside):
    assert boards(f"{aside}\n-------\n|X|O| |\n| |X| |\n| | |O|\n-------\n{aside}") == [BOARD]


def test_numbered_blanks_are_no_key():
    assert boards("1|2|3\n4|5|6\n7|8|9\n\nX|O|3\n4|X|6\n7|8|O") == [EMPTY, BOARD]


def test_a_reply_to_a_prompt_is_no_count():
    assert boards("Enter your move (1-9)\n8\nX|O| \n-+-+-\n |X| \n-+-+-\n | |O") == [BOARD]
    assert boards("0 2\n-------\n|X|O| |\n| |X| |\n| | |O|\n-------") == [BOARD]
    assert boards("4\n X | O | 3\n 4 | X | 6\n 7 | 8 | O\nOù ? ") == [BOARD]
