"""Every way that people write a board, and every way that a file then mangles it."""

import io
import json

import pytest

from noughts.board import Grid
from noughts.notation import read_board, read_boards

BOARD = Grid(3, 3, "XO..X...O")

FORMS = [
    "XO./.X./..O",
    "XO..X...O",
    "XO. / .X. / ..O",
    "XO / X /  O",
    "X O . / . X . / . . O",
    "X O _ _ X _ _ _ O",
    "XO. .X. ..O",
    "XO.|.X.|..O",
    "XO.,.X.,..O",
    "X,O,.;.,X,.;.,.,O",
    "XO.\\n.X.\\n..O",
    "XO  X   O",
    '"XO  X   O"',
    "`XO./.X./..O`",
    "board = 'XO..X...O'",
    "Board 1: XO./.X./..O",
    "XO./.X./..O  # my game",
    "https://example.org/#board=XO./.X./..O",
    *(f"XO{b}{b}X{b}{b}{b}O" for b in "_-bE?*"),
    *(f"XO{b}\n{b}X{b}\n{b}{b}O" for b in "._-bE?* "),
    *(f"X O {b}\n{b} X {b}\n{b} {b} O" for b in "._-bE?* "),
    "X0..X...0",
    "X0.\n.X.\n..0",
    "    XO.\n    .X.\n    ..O",
    "XO. \n.X.\n..O  ",
    "> XO.\n> .X.\n> ..O",
    "XO..X…O",
    '["XO "," X ","  O"]',
    '["XO.", ".X.", "..O"]',
    '"XO "," X ","  O"',
    '[\n  "XO ",\n  " X ",\n  "  O"\n]',
    'Input: board = ["XO "," X ","  O"]\nOutput: true',
    "board = [['X','O',''],[None,'X',' '],['','','O']]",
    "board = [\n    ['X', 'O', ' '],  # top\n    [' ', 'X', ' '],\n    [' ', ' ', 'O'],\n]",
    "board[] = {'X', 'O', ' ', ' ', 'X', ' ', ' ', ' ', 'O'};",
    "char board[3][3] = {{'X','O','_'},\n{'_','X','_'},\n{'_','_','O'}};",
    "char[][] b = new char[][] {{'X','O',' '}, {' ','X',' '}, {' ',' ','O'}};",
    'String[] board = new String[]{"XO ", " X ", "  O"};',
    'vector<string> board{"XO ", " X ", "  O"};',
    "const squares = ['X', 'O', null, null, 'X', null, null, null, 'O'];",
    "board: list[str] = ['X', 'O', '', '', 'X', '', '', '', 'O']",
    "[[X, O, EMPTY], [EMPTY, X, EMPTY], [EMPTY, EMPTY, O]]",
    "[[X, O,  ], [ , X,  ], [ ,  , O]]",
    "[Cell.X, Cell.O, Cell.EMPTY, None, Cell.X, None, None, None, Cell.O]",
    "['X', 'O', ' ']\n[' ', 'X', ' ']\n[' ', ' ', 'O']",
    "['X', 'O', 2, 3, 'X', 5, 6, 7, 'O']",
    "{1: 'X', 2: 'O', 3: ' ', 4: ' ', 5: 'X', 6: ' ', 7: ' ', 8: ' ', 9: 'O'}",
    '{"id": 7, "board": "XO./.X./..O"}',
    '{\n "name": "mine",\n "board": [["X","O",null],[null,"X",null],[null,null,"O"]]\n}',
    "(1, 2, 0, 0, 1, 0, 0, 0, 2)",
    "120010002",
    "120/010/002",
    "120\n010\n002",
    "1 2 0\n0 1 0\n0 0 2",
    " 1 -1  0\n 0  1  0\n 0  0 -1",
    '["120", "010", "002"]',
    "[[1,-1,0],[0,1,0],[0,0,-1]]",
    "[1 -1 0; 0 1 0; 0 0 -1]",
    "[[ 1. -1.  0.]\n [ 0.  1.  0.]\n [ 0.  0. -1.]]",
    "array([[ 1, -1,  0],\n       [ 0,  1,  0],\n       [ 0,  0, -1]], dtype=int8)",
    "np.array([1., 2., 0., 0., 1., 0., 0., 0., 2.])",
    "[['X' 'O' ' ']\n [' ' 'X' ' ']\n [' ' ' ' 'O']]",
    "   0  1  2\n0  1  2  0\n1  0  1  0\n2  0  0  2",
    " X | O |   \n---+---+---\n   | X |   \n---+---+---\n   |   | O ",
    " X | O |\n---+---+---\n   | X |\n---+---+---\n   |   | O",
    "X | O |  \n---------\n  | X |  \n---------\n  |   | O",
    "X|O| \n-+-+-\n |X| \n-+-+-\n | |O",
    "X|O| \n-|-|-\n |X| \n-|-|-\n | |O",
    "X|O|-\n-|X|-\n-|-|O",
    "_X_|_O_|___\n___|_X_|___\n   |   | O ",
    "   |   |\n X | O |\n___|___|___\n   |   |\n   | X |\n___|___|___\n"
    "   |   |\n   |   | O\n   |   |",
    "+---+---+---+\n| X | O |   |\n+---+---+---+\n|   | X |   |\n+---+---+---+\n|   |   | O |",
    "---------\n| X O   |\n|   X   |\n|     O |\n---------",
    "┌───┬───┬───┐\n│ X │ O │   │\n├───┼───┼───┤\n│   │ X │   │\n│   │   │ O │\n└───┴───┴───┘",
    " X ║ O ║   \n═══╬═══╬═══\n   ║ X ║   \n═══╬═══╬═══\n   ║   ║ O ",
    "| X | | O | |   |\n|   | | X | |   |\n|   | |   | | O |",
    "[X][O][ ]\n[ ][X][ ]\n[ ][ ][O]",
    "[X] [O] [ ]\n[ ] [X] [ ]\n[ ] [ ] [O]",
    "X | O | 3\n--+---+--\n4 | X | 6\n--+---+--\n7 | 8 | O",
    "X | O | 2\n3 | X | 5\n6 | 7 | O",
    "X | O | 9\n4 | X | 6\n1 | 2 | O",
    "XO34X678O",
    "(X)(O)( )\n( )(X)( )\n( )( )(O)",
    "[ X | O |   ]\n[   | X |   ]\n[   |   | O ]",
    "[XO.]\n[.X.]\n[..O]",
    "Tic Tac Toe\n-----------\nXO.\n.X.\n..O",
    "3x3\nXO.\n.X.\n..O",
    "Report,,,,,,,,,\n,,,,,,,,,\nclass,BR,BM,BL,MR,MM,ML,TR,TM,TL\ntrue,o,b,b,b,x,b,b,o,x",
    "c1,c2,c3,c4,label,c5,c6,c7,c9,c8\nx,o,b,b,x,x,b,b,o,b",
    "1E+00,-1E+00,0,0,1,0,0,0,-1\n,,,,,,,,",
    'name,board\n"two\nlines",XO./.X./..O',
    "     a  b  c\n  1 [X] O  .\n  2  . [X] .\n  3  .  .  O",
    "  1 2 3\nA X O .\nB . X .\nC . . O",
    "    1   2   3\n1 | X | O |   |\n2 |   | X |   |\n3 |   |   | O |",
    "\x1b[31mX\x1b[0m O .\n. X .\n. . O",
    "| X | O |   |\n|---|---|---|\n|   | X |   |\n|   |   | O |",
    "| X | O |   |\n|:-:|:-:|:-:|\n|   | **X** |   |\n|   | &nbsp; | O |",
    "| X | O |   |\n| - | - | - |\n|   | X |   |\n|   |   | O |",
    "|   |   |   |\n|---|---|---|\n| X | O |   |\n|   | X |   |\n|   |   | O |",
    "| A | B | C |\n|---|---|---|\n| X | O |   |\n|   | X |   |\n|   |   | O |",
    "| | a | b | c |\n|--|--|--|--|\n| 1 | X | O | |\n| 2 | | X | |\n| 3 | | | O |",
    "<table><tr><td>X</td><td>O</td><td>&nbsp;</td></tr><tr><td></td><td><b>X</b></td><td></td>"
    "</tr><tr><td> </td><td></td><td>O</td></tr></table>",
    "<table>\n<tr><th>X<th>O<th>\n<tr><td><td>X<td>\n<tr><td><td><td>O\n</table>",
    "X\tO\t\n\tX\t\n\t\tO",
    "X,O,\n,X,\n,,O",
    "X;O;\n;X;\n;;O",
    "X\tO\t\t\tX\t\t\t\tO",
    "❌⭕⬜\n⬜❌⬜\n⬜⬜⭕",
    "❌ ⭕️ ⬜️ ⬜️ ❌ ⬜️ ⬜️ ⬜️ ⭕️",
    "❌⭕3️⃣\n4️⃣❌6️⃣\n7️⃣8️⃣⭕",
    ":x::o::white_large_square:\n:white_large_square::x:_\n__:o:",
    ":x: :o: _\n_ :x: _\n_ _ :o:",
    "×○·/·×·/··○",
    "x,o,b,b,x,b,b,b,o",
    "x;o;b;b;x;b;b;b;o;positive",
    "X,O,,,X,,,,O",
    "TL,TM,TR,ML,MM,MR,BL,BM,BR,class\nx,o,b,b,x,b,b,b,o,true",
    "1,2,3,4,5,6,7,8,9,result\n1,-1,0,0,1,0,0,0,-1,1",
    "0,1,2,3,4,5,6,7,8\n1,2,0,0,1,0,0,0,2",
    ",a,b,c,d,e,f,g,h,i,winner\n0,x,o,b,b,x,b,b,b,o,x",
    "board,label\nXO./.X./..O,fine",
    'id;board\n1;"[""XO "","" X "",""  O""]"',
    "% Games\n@relation t\n"
    + "".join(f"@attribute s{n} {{x,o,b}}\n" for n in range(9))
    + "@attribute Class {p,n}\n@data\nx,o,b,b,x,b,b,b,o,p",
    "1\nX O . . X . . . O",
    "1\nXO.\n.X.\n..O",
]

COUSINS = {
    "as written": lambda text: text,
    "lower case": str.lower,
    "upper case": lambda text: text if "\\" in text or "\x1b" in text else text.upper(),
    "CRLF": lambda text: text.replace("\n", "\r\n") + "\r\n",
    "CR": lambda text: text.replace("\n", "\r"),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 BE": lambda text: io.BytesIO(("\ufeff" + text).encode("utf-16-be")),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "curly quotes": lambda text: text.replace('"', "”").replace("'", "‘"),
    "blank lines": lambda text: f"\n\n{text}\n\n\n",
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "title": lambda text: f"My game with Sam\n{text}",
    "title and gap": lambda text: f"Tic-tac-toe board (final), 2024:\n\n{text}",
    "fence": lambda text: f"```text\n{text}\n```",
}


@pytest.mark.parametrize("text", FORMS)
def test_a_form_and_its_cousins_give_the_clean_board(text):
    for change, cousin in COUSINS.items():
        name = f"{change}: {cousin(text)!r}"
        assert [(e.grid, e.error) for e in read_boards(cousin(text))] == [(BOARD, None)], name
        assert read_board(cousin(text)) == BOARD, name
        assert read_board(cousin(text), (3, 3)) == BOARD, name


@pytest.mark.parametrize(
    ("text", "notation"),
    [
        ("X  \n   \n  O", "X../.../..O"),
        ("   \n X \n   ", ".../.X./..."),
        ("   \n   \n   ", ".../.../..."),
        (" " * 9, ".../.../..."),
        ("\t\t\n\tX\t\n\t\t", ".../.X./..."),
        (",,\n,X,\n,,", ".../.X./..."),
        ("---\n-X-\n---", ".../.X./..."),
        ("- - -\n- X -\n- - -", ".../.X./..."),
        ("---------", ".../.../..."),
        ("   |   |   \n   | X |   \n   |   |   ", ".../.X./..."),
        ("1 | 2 | 3\n4 | 5 | 6\n7 | 8 | 9", ".../.../..."),
        ("1 | 2 | 3\n4 | X | 6\n7 | 8 | 9", ".../.X./..."),
        ("1 2 3\n4 X 6\n7 8 9", ".../.X./..."),
        ("0 1 2\n0 0 0\n0 0 0", ".XO/.../..."),
        ("|X| | | | |\n" * 5, "/".join(["X...."] * 5)),
        ("123\nXX6\nO89", ".../XX./O.."),
        ("000000000", ".../.../..."),
        ("X O\nO X\nX O", "X.O/O.X/X.O"),
        ("X O X O X", "X.O/.X./O.X"),
        ("X O X\nO X O\nO X O", "XOX/OXO/OXO"),
        ("XOX \nOXO \nOXO ", "XOX/OXO/OXO"),
        ("X O X O X\n" * 5, "/".join(["XOXOX"] * 5)),
        ('["X O", "O X", "X O"]', "X.O/O.X/X.O"),
        ('["   ", "   ", "   "]', ".../.../..."),
        ('["___", "___", "___"]', ".../.../..."),
        ('["___", "_X_", "___"]', ".../.X./..."),
        ("XO.X", "XO.X"),
        ("xo.x", "XO.X"),
        ("X\nO\n.", "X/O/."),
        ("XO..\n.X..\n..O.", "XO../.X../..O."),
        ("X O . . " * 4, "/".join(["XO.."] * 4)),
        ("xo..x...o/", "XO..X...O/"),
        (" ,X, , , , , , , ,", ".X./.../..."),
        ("|O|X|O||X|X||O|X|", "OXO/.XX/.OX"),
        ("1\n2120\n0210\n1000\n0000", "OXO./.OX./X.../...."),
        ("O\t \t \tO\n \t \t \tX\nX\t \t \tX", "O..O/...X/X..X"),
        ("|_|_|_|\n|--|--|--|\n|_|_|X|\n|O|_|_|\n|_|_|X|", ".../..X/O../..X"),
        ("<table>" + "<tr><td>X<td><td>O" * 4, "X.O/X.O/X.O/X.O"),
    ],
)
def test_boards_that_look_like_something_else(text, notation):
    assert str(read_board(text)) == notation
    assert [str(entry.grid) for entry in read_boards(text)] == [notation]


def test_python_values():
    numpy = pytest.importorskip("numpy")
    rows = [[1, -1, 0], [0, 1, 0], [0, 0, -1]]
    for value in (
        BOARD,
        rows,
        (1, 2, 0, 0, 1, 0, 0, 0, 2),
        ["XO ", " X ", "  O"],
        [b"XO.", b".X.", b"..O"],
        [["X", "O", ""], [None, "X", " "], ["", "", "O"]],
        numpy.array(rows, dtype=float),
        numpy.array(rows).ravel(),
        numpy.array([list(row) for row in BOARD.row_texts()]),
        [numpy.array(row) for row in rows],
        {"board": rows},
        iter(BOARD.cells),
        io.StringIO(json.dumps(rows)),
        bytearray(b"XO\xa0\n\xa0X\xa0\n\xa0\xa0O"),
        "XO..X...O".encode("utf-16-le"),
        "XO..X...O".encode("utf-32"),
    ):
        assert read_board(value) == BOARD, value


def test_a_size_shapes_flat_cells():
    assert str(read_board("XO..X...O", (1, 9))) == "XO..X...O/"
    assert str(read_board("XO..X...O", (9, 1))) == "X/O/././X/./././O"
    assert str(read_board("XO.." * 4, (4, 4))) == "XO../XO../XO../XO.."
    assert str(read_board([1, 2, 0, 0, 0, 1], (2, 3))) == "XO./..X"
    assert str(read_board(["X", "O", " "], (3, 1))) == "X/O/."
