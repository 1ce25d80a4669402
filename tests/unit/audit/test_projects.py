"""Bots in projects of several files and classes, on the small board of `test_shapes`."""

from textwrap import dedent

import pytest

from noughts.audit.request import Request, answer
from noughts.budget import Budget
from tests.unit.audit.test_shapes import RULES, SEARCH

# Each is the bot's file, which never imports its board, and the game's file, which imports it.
PROJECTS = {
    "free cells and the turn kept beside the board": (
        """
        class Solver:
            def __init__(self, ui, verbose): self.ui = ui
            def best_move(self, match):
                assert len(match.vacant) == match.squares.count("-") == 8 - match.stamp // 7
                return top(match.squares, match.whose, "o" if match.whose == "x" else "x", "-") + 1
        """,
        """
        class Match:
            def __init__(self):
                self.squares, self.vacant = ["-"] * 8, {n: n - 1 for n in range(1, 9)}
                self.whose, self.stamp = "x", 0
            def claim(self, number):
                self.squares[self.vacant.pop(number)] = self.whose
                self.whose, self.stamp = "o" if self.whose == "x" else "x", self.stamp + 7
        """,
    ),
    "an object for each cell, and enums": (
        """
        class Computer:
            def __init__(self, table, mark): self.table, self.mark = table, mark
            def make_move(self):
                cells = [tile.owner for row in self.table.tiles for tile in row]
                cell = top(cells, self.mark, self.table.rival(self.mark), self.table.nobody())
                self.table.place(*divmod(cell, 4), self.mark)
        """,
        """
        from enum import Enum
        class Piece(Enum):
            EMPTY, CROSS, RING = range(3)
        class Tile:
            def __init__(self): self.owner = Piece.EMPTY
        class Table:
            def __init__(self): self.tiles = [[Tile() for _ in range(4)] for _ in range(2)]
            def place(self, row, col, piece): self.tiles[row][col].owner = piece
            def rival(self, piece): return Piece.RING if piece is Piece.CROSS else Piece.CROSS
            def nobody(self): return Piece.EMPTY
        """,
    ),
    "bits, in a state that a move doesn't change": (
        """
        def best_move(node):
            assert node.apply_move(node.cells().index(0)).mine == node.theirs
            return top(node.cells(), 1, 2, 0)
        """,
        """
        class State:
            def __init__(self, bits=(0, 0)): self.mine, self.theirs = bits
            def apply_move(self, cell): return State((self.theirs, self.mine | 1 << cell))
            def cells(self):
                return [(self.mine >> i & 1) + 2 * (self.theirs >> i & 1) for i in range(8)]
        """,
    ),
    "a private board, in an object that another needs": (
        """
        class Minimax:
            def __init__(self, referee, letter): self.referee, self.letter = referee, letter
            def choose(self):
                other = "O" if self.letter == "X" else "X"
                return top(self.referee.look(), self.letter, other, " ")
        """,
        """
        class Grid:
            def __init__(self): self.__board = [" "] * 8
            def contents(self): return self.__board
        class Referee:
            def __init__(self, sheet): self.sheet = sheet
            def look(self): return self.sheet.contents()
        """,
    ),
    "a board that the game hands over later": (
        """
        class Computer:
            def __init__(self, mark):
                self.mark = mark
                self.grid = None
            def move(self):
                return top(self.grid.look(), self.mark, "XO".replace(self.mark, ""), " ")
        """,
        """
        class Sheet:
            def __init__(self): self.cells = [" "] * 8
            def look(self): return self.cells
        """,
    ),
    "the hardest of several strategies": (
        """
        class Easy:
            def choose(self, board): return board.index(" ")
        class Hard:
            def choose(self, board): return top(board, "O", "X", " ")
        class Computer:
            def __init__(self, mark, strategy): self.mark, self.strategy = mark, strategy
            def get_move(self, board): return self.strategy.choose(board)
        """,
        "",
    ),
    "frozen dataclasses": (
        """
        def best_move(state):
            return top(state.grid.cells, state.mover(), "XO".replace(state.mover(), ""), " ")
        """,
        """
        from dataclasses import dataclass
        @dataclass(frozen=True)
        class Grid:
            cells: str = " " * 8
        @dataclass(frozen=True)
        class State:
            grid: Grid
            starting_mark: str = "X"
            def mover(self):
                return "O" if self.grid.cells.count(" ") % 2 else self.starting_mark
        """,
    ),
    "levels and sides as enums, and marks as letters": (
        """
        from enum import Enum
        class Side(Enum):
            X, O = "X", "O"
        class Level(Enum):
            EASY, UNBEATABLE, HARD = range(3)
        class Bot:
            def __init__(self, symbol, difficulty=None):
                self.symbol, self.difficulty = symbol, difficulty
            def get_move(self, board):
                if self.difficulty != Level.UNBEATABLE:
                    return board.spaces.index(" ")
                other = "O" if self.symbol == Side.X else "X"
                return top(board.spaces, self.symbol.value, other, " ")
        """,
        """
        class Board:
            def __init__(self): self.spaces = [" "] * 8
        """,
    ),
}


def audited(bot, game, **settings):
    beside = {"game.py": "import bot\n" + dedent(game)}
    return answer(Request(bot, "bot.py", RULES, side="X", beside=beside, **settings), Budget())


@pytest.mark.parametrize("shape", PROJECTS)
def test_it_is_fitted_and_a_planted_fault_is_found(shape):
    bot, game = SEARCH + dedent(PROJECTS[shape][0]), PROJECTS[shape][1]
    sound = audited(bot, game)
    assert sound.result, sound

    faulty = audited(bot.replace(", (5, 6, 7)]", "]"), game, adapter=sound.adapter)
    assert faulty.result.sides["X"].faults


def test_a_file_that_imports_the_bot_is_not_run(tmp_path):
    bot, game = PROJECTS["a private board, in an object that another needs"]
    kept = tmp_path / "model.txt"
    game = dedent(game) + f"saved = open({str(kept)!r}, 'w')\nopen({str(kept)!r}, 'w').close()"
    assert audited(SEARCH + dedent(bot), game).result.unbeatable
    assert not kept.exists()


def test_a_bot_and_its_game_may_import_each_other():
    bot = 'from game import BLANK\ndef best_move(board): return top(board, "O", "X", BLANK)'
    beside = {"game.py": 'import bot\nBLANK = " "', "bot.py": SEARCH + bot}
    reply = answer(Request(SEARCH + bot, "bot.py", RULES, side="X", beside=beside), Budget())
    assert reply.result.unbeatable


def test_a_file_with_two_names_is_loaded_once():
    bot = """
from .marks import Mark
def best_move(match): return top(match.look(), Mark.O, Mark.X, Mark.EMPTY)"""
    game = """
from toe import bot
from toe.marks import Mark
class Match:
    def __init__(self): self.cells = [Mark.EMPTY] * 8
    def look(self): return [Mark(cell) for cell in self.cells]"""
    marks = "import enum\nclass Mark(enum.Enum):\n    X, O, EMPTY = range(3)"
    beside = {"game.py": game, "marks.py": marks, "toe/marks.py": marks}
    reply = answer(Request(SEARCH + bot, "bot.py", RULES, side="X", beside=beside), Budget())
    assert reply.result.unbeatable


def test_a_bot_is_not_blamed_if_nothing_explains_one_of_its_arguments():
    source = """
def best_move(board, knob): return top(board, "O", "X", " ") if knob < "A" else board.index(" ")"""
    reply = audited(SEARCH + source, "")
    assert "it isn't clear what to pass as knob" in reply.result.cause
