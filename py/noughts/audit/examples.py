"""Source text to start from. Each is written for 3x3, as a student would write it."""

from typing import Final, NamedTuple


class Example(NamedTuple):
    title: str
    source: str


_FIRST_EMPTY: Final = """\
# The board is a list of "X", "O" and ".",
# row by row. Return the cell to mark:
#   0 1 2
#   3 4 5
#   6 7 8


def move(board):
    return board.index(".")
"""

_LINES: Final = """\
# The board is a list of "X", "O" and ".", row by row.
LINES = [
    (0, 1, 2), (3, 4, 5), (6, 7, 8),
    (0, 3, 6), (1, 4, 7), (2, 5, 8),
    (0, 4, 8), (2, 4, 6),
]


"""

_RULES_OF_THUMB: Final = """\
def completing_cell(board, mark):
    for line in LINES:
        marks = [board[cell] for cell in line]
        if marks.count(mark) == 2 and "." in marks:
            return line[marks.index(".")]


def move(board, player):
    other = "O" if player == "X" else "X"
    # Win if possible, else block.
    for mark in (player, other):
        cell = completing_cell(board, mark)
        if cell is not None:
            return cell
    # Else the centre, a corner, an edge.
    for cell in (4, 0, 2, 6, 8, 1, 3, 5, 7):
        if board[cell] == ".":
            return cell
"""

_MINIMAX: Final = """\
@cache
def score(board, cell, player):
    \"\"\"A move's worth to the player who makes it.\"\"\"
    board = board[:cell] + player + board[cell + 1:]
    free = [c for c in range(9) if board[c] == "."]
    for a, b, c in LINES:
        if board[a] == board[b] == board[c] == player:
            return 1 + len(free)  # Sooner is better.
    if not free:
        return 0
    other = "O" if player == "X" else "X"
    return -max(score(board, c, other) for c in free)


def move(board, player):
    board = "".join(board)
    free = [c for c in range(9) if board[c] == "."]
    return max(free, key=lambda c: score(board, c, player))
"""

_COUNTING_VALIDATOR: Final = """\
# The board is a list of "X", "O" and ".",
# row by row. Can it arise in play?


def is_valid(board):
    lead = board.count("X") - board.count("O")
    return lead in (0, 1)
"""

EXAMPLES: Final = {
    "first-empty": Example("First empty cell", _FIRST_EMPTY),
    "rules-of-thumb": Example("Rules of thumb", _LINES + _RULES_OF_THUMB),
    "minimax": Example("Minimax", "from functools import cache\n\n" + _LINES + _MINIMAX),
    "counting-validator": Example("Validator that only counts", _COUNTING_VALIDATOR),
}
