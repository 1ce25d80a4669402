"""Programs in the shapes that people really write, on a board of 2x4 so that they are quick.

Each is right as it stands, and each has a line that breaks it. The break must be found, or the
fitting would only be trying readings until one looked good.
"""

import sys
from textwrap import dedent

import pytest

from noughts.audit.guard import ADAPTER, Failure
from noughts.audit.limits import CALL_SECONDS, seconds_on
from noughts.audit.request import Request, answer
from noughts.board import Grid, Rules
from noughts.budget import Budget

RULES = Rules(2, 4, 3)

SEARCH = """
from functools import cache
LINES = [(0, 1, 2), (1, 2, 3), (4, 5, 6), (5, 6, 7)]

@cache
def worth(cells, i, a, b, gap):
    cells = cells[:i] + (a,) + cells[i + 1:]
    if any(all(cells[j] == a for j in line) for line in LINES):
        return 1 + cells.count(gap)
    replies = [worth(cells, j, b, a, gap) for j in range(8) if cells[j] == gap]
    return -max(replies, default=0)

def top(cells, a, b, gap):
    cells = tuple(cells)
    return max((i for i in range(8) if cells[i] == gap), key=lambda i: worth(cells, i, a, b, gap))
"""

SHAPES = {
    "own mark": """
        AI, HUMAN = "O", "X"
        def move(board, row, col, player): board[row][col] = player
        def best_move(board): return divmod(top(board[0] + board[1], AI, HUMAN, " "), 4)
        """,
    "global board, in a game that plays itself": """
        import time
        board = [" "] * 8
        def computer_turn():
            time.sleep(5)
            board[top(board, "O", "X", " ")] = "O"
        name = input("Who are you? ")
        print("Hello", name.title())
        while True:
            board[int(input())] = "X"
            computer_turn()
        """,
    "arguments in any order, and an answer with a score": """
        def minimax(alpha, maximizing, state, depth, beta):
            a, b = (1, -1) if maximizing else (-1, 1)
            assert alpha < beta and state.count(0)
            return {"score": 0, "position": top(state, a, b, 0)}
        """,
    "a game handed to a player": """
        class Game:
            def __init__(self): self.board, self.current_winner = ["-"] * 8, None
        class RandomPlayer:
            def get_move(self, game): return game.board.index("-")
        class SmartPlayer:
            def __init__(self, letter): self.letter = letter
            def get_move(self, game):
                assert not game.current_winner
                return top(game.board, self.letter, "O" if self.letter == "X" else "X", "-")
        """,
    "a logger and a memo that only main makes": """
        import logging
        def best_move(board):
            log.debug("thinking")
            memo[str(board)] = top(board, "O", "X", " ")
            return memo[str(board)]
        def main():
            global log, memo
            log, memo = logging.getLogger(), {}
        """,
    "a turn that changes sign": """
        class Game:
            class Side: EMPTY, ONE, TWO = 0, 1, -1
            def __init__(self): self.board, self._turn = [0] * 8, self.Side.ONE
            def ai_move(self):
                if self._turn != self.Side.ONE: raise ValueError("Wait.")
                self.board[top(self.board, 1, -1, 0)] = self._turn
                self._turn *= -1
        """,
    "a dict of state, a coroutine and a named cell": """
        async def best_move(state):
            other = "O" if state["turn"] == "X" else "X"
            cell = top(state["board"], state["turn"], other, " ")
            return "abcd"[cell % 4] + str(cell // 4 + 1)
        """,
    "a named tuple, and the constants that its program passes": """
        from collections import namedtuple
        State = namedtuple("State", "board player")
        def best_move(state, rivals, logger):
            logger.info("thinking")
            return top(state.board, state.player, rivals[state.player], " ")
        def main(state, logger):
            best_move(state, {"X": "O", "O": "X"}, logger)
        """,
    "bits for each side": """
        def best_move(opponent, own):
            taken = own | opponent
            return 1 << top([(taken >> i & 1) + (own >> i & 1) for i in range(8)], 2, 1, 0)
        """,
    "a textbook's game and state": """
        class Game:
            initial = ("X", "O", "-" * 8)
            def actions(self, state): return [i + 1 for i in range(8) if state[2][i] == "-"]
            def result(self, s, n): return s[1], s[0], s[2][:n - 1] + s[0] + s[2][n:]
        def minimax_decision(state, game): return top(state[2], state[0], state[1], "-") + 1
        """,
    "a window": """
        import tkinter as tk
        from pygame.locals import *
        class App(tk.Tk):
            def __init__(self):
                self.buttons = [tk.Button(self, text="", bg=WHITE) for _ in range(8)]
                self.mainloop()
            def ai_move(self):
                cell = top([b["text"] for b in self.buttons], "O", "X", "")
                self.buttons[cell].config(text="O")
        App().mainloop()
        """,
    "a move that ends the game, or asks for the next": """
        board = [" "] * 8
        def insert(mark, cell):
            board[cell] = mark
            if board.count(" ") < 3:
                exit()
            insert("X", int(input()))
        def computer_move(): insert("O", top(board, "O", "X", " "))
        """,
    "a button for each cell, and a game that starts again": """
        from tkinter import *
        b1, b2, b3, b4, b5, b6, b7, b8 = [Button(text=" ") for _ in range(8)]
        def restart():
            for button in (b1, b2, b3, b4, b5, b6, b7, b8): button.config(text="")
        def ai_turn():
            buttons = [b1, b2, b3, b4, b5, b6, b7, b8]
            marks = [button["text"] for button in buttons]
            buttons[top(marks, "o", "x", " ")]["text"] = "o"
            if marks.count(" ") < 4:
                restart()
        """,
    "a class made with the person's mark": """
        class Game:
            def __init__(self, player):
                self.board, self.player = [" "] * 8, player
                self.ai_player = "O" if player == "X" else "X"
            def play_move(self):
                self.board[top(self.board, self.ai_player, self.player, " ")] = self.ai_player
        """,
    "a constructor that asks a question, and a level to look up": """
        DEPTHS = {"Easy": 1, "Hard": 8}
        class Game:
            def __init__(self):
                self.board, self.depth = [" "] * 8, DEPTHS["Easy"]
                self.name = input()
            def draw_move(self):
                cell = top(self.board, "O", "X", " ") if self.depth > 1 else self.board.index(" ")
                self.board[cell] = "O"
        """,
    "a player object whose mark the search ignores": """
        class Player:
            def __init__(self, name, symbol): self.name, self.symbol = name, symbol
        def best_move(board, player):
            cell = top(board, "O", "X", " ")
            board[cell] = player.symbol
            return (True, cell), "done"
        """,
    "an enum for marks, a memo to pass, and a board within a board": """
        from enum import Enum
        Cell = Enum("Cell", "FREE UP DOWN")
        class Rows:
            def __init__(self): self.cells = [[Cell.FREE] * 4, [Cell.FREE] * 4]
        class Game:
            def __init__(self): self.board = Rows()
        class Bot:
            def __init__(self, seen): self.seen = seen
            def best_move(self, game):
                key = tuple(game.board.cells[0] + game.board.cells[1])
                if key not in self.seen:
                    self.seen[key] = divmod(top(key, Cell.UP, Cell.DOWN, Cell.FREE), 4)[::-1]
                at = self.seen[key]
                assert game.board.cells[at[1]][at[0]] == Cell.FREE
                return at
        """,
    "globals that an earlier call would have set": """
        pl, fresh = "O", True
        def note(mark):
            global pl, fresh
            pl, fresh = mark, False
        def best_move(board, player):
            cell = board.index(".") if fresh else top(board, pl, "XO".replace(pl, ""), ".")
            note(player)
            return cell
        """,
    "buttons that aren't made yet, and the computer called the opponent": """
        buttons = {}
        def ai_move(opponent, board):
            cell = top(board, opponent, "XO".replace(opponent, ""), "e")
            assert board[cell] == "e"
            buttons[cell].config(text=opponent)
            board[cell] = opponent
        def ai_turn(opponent, board): ai_move(opponent, board)
        """,
    "both marks, with the person's called the player's": """
        def best_move(board, ai_mark, player_mark): return top(board, ai_mark, player_mark, ".")
        """,
    "a list of cells for each side, from 1": """
        def best_move(user_cells, cpu_cells):
            cells = [1 if n in cpu_cells else 2 if n in user_cells else 0 for n in range(1, 9)]
            return top(cells, 1, 2, 0) + 1
        """,
    "two lists of rows and columns, and a move added to one": """
        def ai_turn(reds, blues):
            spots = [divmod(i, 4) for i in range(8)]
            cells = [1 if at in blues else 2 if at in reds else 0 for at in spots]
            blues.append(spots[top(cells, 1, 2, 0)])
        """,
    "a game and its size with no telling names, a level by number, and -1 for a blank": """
        CPU, HUMAN = 1, 0
        class Game:
            def __init__(self, k): self.board = [[-1] * 4 for _ in range(k)]
            def flat(self): return self.board[0] + self.board[1]
        class Bot:
            def __init__(self, level): self.level = level
            def best_move(self, t):
                if self.level == 1: return t.flat().index(-1)
                if self.level == 2: return top(t.flat(), CPU, HUMAN, -1)
        """,
    "NumPy, and a count of moves": """
        import numpy as np
        class Board:
            def __init__(self): self.squares, self.marked = np.zeros((2, 4)), 0
            def mark(self, cell): self.marked += 1
            def best_move(self):
                assert self.marked == np.count_nonzero(self.squares)
                return np.int64(top(self.squares.ravel().tolist(), 2, 1, 0))
        """,
    "a count of the moves left": """
        def best_move(board, moves_left):
            assert moves_left - 1 == board.count(" ") - 1
            return top(board, "O", "X", " ")
        """,
    "a Streamlit app": """
        import streamlit as st
        if "board" not in st.session_state: st.session_state.board = [""] * 8
        left, middle, right = st.columns(3)
        def ai_move(): st.session_state.board[top(st.session_state.board, "O", "X", "")] = "O"
        if st.button("Go"): ai_move()
        """,
    "the game in a dict": """
        game = {"board": [" "] * 8, "turn": "X", "winner": None}
        def ai_move():
            return top(game["board"], game["turn"], "O" if game["turn"] == "X" else "X", " ")
        """,
    "an object that is called, with a generator": """
        import random
        class Agent:
            def __call__(self, board, rng=None):
                rng = rng or random.Random()
                return rng.choice([2, 1]) if "X" not in board else top(board, "O", "X", " ")
        """,
    "levels in another language": """
        def jogada(board, dificuldade="facil"):
            if dificuldade in ("facil", "media"): return board.index(" ")
            return top(board, "O", "X", " ")
        """,
    "a search that a button turns on": """
        clever = False
        def toggle():
            global clever
            clever = not clever
        def ai_move(board): return top(board, "O", "X", " ") if clever else board.index(" ")
        """,
    "the turn as a count, and emoji": """
        def best_move(board, turn):
            return top(board, *(("⭕", "❌") if turn % 2 else ("❌", "⭕")), "")
        """,
    "a move that is printed": """
        def next_move(board): print(*divmod(top(board, "O", "X", "_"), 4))
        """,
    "a mark that starts empty in the main block": """
        def ai_move(board, ai_piece): return top(board, ai_piece, human_piece, " ")
        if __name__ == "__main__":
            ai_piece, human_piece = "", input()
            ai_piece = "O" if human_piece == "X" else "X"
            ai_move([" "] * 8, ai_piece)
        """,
    "marks chosen as it starts, and a random opening": """
        from random import choice
        def ai_move(board):
            if board.count("_") == 8:
                return choice([2, 3])
            return top(board, computer, human, "_") + 1
        human = input("X or O? ")
        computer = "O" if human == "X" else "X"
        """,
}


def audited(source, **settings):
    return answer(Request(source, rules=RULES, **settings), Budget())


@pytest.mark.parametrize("shape", SHAPES)
def test_it_is_fitted_with_no_options_and_a_planted_fault_is_found(shape):
    source = SEARCH + dedent(SHAPES[shape])
    sound = audited(source, side="X")
    assert sound.result, sound
    assert sound.result.unbeatable
    assert sound.others == ("RandomPlayer.get_move",) * ("RandomPlayer" in source)
    assert "tkinter" not in sys.modules or hasattr(sys.modules["tkinter"], "__file__")

    broken = source.replace(", (5, 6, 7)]", "]")
    faulty = audited(broken, side="X")
    assert faulty.result.sides["X"].faults
    assert faulty.adapter == sound.adapter


@pytest.mark.parametrize(
    "source",
    [
        """
        def best_move(board, player):
            return top(board, "X", "O", ".") if player == "X" else board.index(".")
        """,
        """
        def best_move(board):
            turn = "X" if board.count("X") <= board.count("O") else "O"
            return top(board, "X", "O", ".") if turn == "X" else board.index(".")
        """,
    ],
    ids=["told its side", "counts the marks"],
)
def test_a_bot_for_both_sides_is_not_given_the_one_that_works(source):
    reply = audited(SEARCH + dedent(source))
    assert [side.unbeatable for side in reply.result.sides.values()] == [True, False]
    assert "written to go first" in reply.notes[-1]


def test_a_fault_in_the_caller_of_a_sound_search_is_found():
    source = 'def ai_move(board): return top(board, "O", "X", " ") or None'
    assert audited(SEARCH + source, side="O").result.sides["O"].faults[0].kind == "illegal_move"


def test_a_misspelt_name_is_shown_with_the_adapter():
    source = SEARCH + dedent(SHAPES["own mark"]).replace("AI, HUMAN, ", "AI, HUMEN, ")
    request = Request(source, rules=RULES)
    reply = answer(request, Budget())
    assert reply.result.cause.startswith("NameError: name 'HUMEN'")
    assert reply.failing_line(request).startswith("def best_move")
    assert "return best_move(grid)" in reply.adapter


@pytest.mark.parametrize(
    "start",
    [
        "q_table = {}\ndef train(): q_table[0] = 1",
        "q_table = {} if __name__ != '__main__' else load()",
        "import numpy\nq_table = numpy.zeros(99)\ndef train(): q_table[0] += 1",
    ],
    ids=["trained later", "loaded later", "an array"],
)
def test_an_agent_is_not_blamed_for_training_that_did_not_run(start):
    reply = audited(f"""{start}
def choose_move(board):
    return max((i for i in range(8) if board[i] == " "), key=lambda i: i in q_table)
""")
    assert "No verdict" in reply.result.cause
    assert "q_table" in reply.result.cause


def test_two_lists_of_cells_are_not_tried_both_ways_round():
    source = SEARCH + dedent("""
        def best_move(reds, blues):
            return top([1 if i in reds else 2 if i in blues else 0 for i in range(8)], 1, 2, 0)
        """)
    assert isinstance(audited(source, side="X").result, Failure)


GUESSED = {
    "depth": 'def best_move(board, depth): return top(board, "O", "X", " ")',
    "mark and player": """
def best_move(board, mark, player): return top(board, mark, player, " ")""",
}


@pytest.mark.parametrize("names", GUESSED)
def test_a_search_is_not_blamed_outright_if_an_argument_was_a_guess(names):
    source, guess = SEARCH + GUESSED[names], f"the adapter guesses at {names}."
    assert guess not in " ".join(audited(source, side="X").notes)

    faulty = audited(source.replace(", (5, 6, 7)]", "]"), side="X")
    assert faulty.result.sides["X"].faults
    assert f"Its faults may come from how it was called, as {guess}" in faulty.notes

    hopeless = audited(source.replace("return max((", "return min(("), side="X").result
    assert hopeless.cause.startswith("No verdict")
    assert hopeless.cause.endswith(guess)


@pytest.mark.parametrize(("depth", "is_sound"), [("int(input())", True), ("1", False)])
def test_a_search_goes_as_deep_as_its_program_may_ask(depth, is_sound):
    source = SEARCH + dedent(f"""
        def best_move(board, depth=1):
            return [board.index(" "), top(board, "O", "X", " ")][depth >= board.count(" ")]
        def play(board):
            search_depth = {depth}
            return best_move(board, search_depth)
        """)
    assert audited(source, side="X", function="best_move").result.unbeatable == is_sound


REFUSALS = {
    "is_invalid": "return bad",
    "validate": "return not bad, 'checked'",
    "validate_board": "if bad: raise ValueError('no')",
    "validate_grid": "return 'The counts are off.' if bad else None",
    "game_state": "return 'Impossible' if bad else 'Playing'",
}


@pytest.mark.parametrize("name", REFUSALS)
def test_a_validator_may_refuse_in_its_own_way(name):
    source = f"""
def {name}(board):
    bad = board.count("X") - board.count("O") not in (0, 1)
    {REFUSALS[name]}"""
    audit = answer(Request(source, rules=Rules(1, 4, 3)), Budget()).result
    assert (audit.wrongly_refused, audit.wrongly_accepted) == (0, 0)


def test_a_bot_is_not_blamed_for_a_search_that_never_ran():
    reply = audited(
        SEARCH
        + """
import os
def ai_move(board):
    worst = min((i for i in range(8) if board[i] == " "), key=lambda i: i % 4 in (1, 2))
    return top(board, "O", "X", " ") if os.path.exists("no such file") else worst""",
        side="X",
    )
    assert "its search didn't run" in reply.result.cause


def test_a_hopeless_search_is_blamed_if_nothing_was_a_guess():
    source = SEARCH + 'def best_move(board): return top(board, "O", "X", " ")'
    reply = audited(source.replace("return max((", "return min(("), side="X")
    assert not reply.result.unbeatable
    assert "how it was called" not in " ".join(reply.notes)


def test_a_bot_keeps_the_mark_that_its_game_gives_it():
    source = SEARCH + dedent("""
        def best_move(board): return top(board, "O", "X", " ")
        def play(board, player):
            if player == "O":
                board[int(input())] = player
            else:
                cell = best_move(board)
                board[cell] = player
        """)
    reply = audited(source, side="X")
    assert '{player: "X"' in reply.adapter
    assert reply.result.sides["X"].faults


@pytest.mark.parametrize("line", ["from .search import top", "from . import search"])
def test_a_file_of_a_package_imports_its_neighbours(line):
    name = "top" if line.endswith("top") else "search.top"
    source = f'{line}\ndef best_move(board): return {name}(board, "O", "X", " ")'
    assert audited(source, side="X", beside={"search.py": SEARCH}).result.unbeatable


def test_a_bot_that_saves_its_score_leaves_the_file_alone(tmp_path):
    (scores := tmp_path / "scores.txt").write_text("7")
    source = SEARCH + dedent(f"""
        def save_score():
            with open({str(scores)!r}, "w") as file: file.write(str(calls))
        def best_move(board):
            global calls
            calls += 1
            save_score()
            return top(board, "O", "X", " ")
        def main():
            global calls
            calls = 0
        """)
    assert audited(source, side="X").result.unbeatable
    assert scores.read_text() == "7"


def test_a_turn_that_it_never_reads_does_not_make_it_play_both_marks():
    source = SEARCH + dedent("""
        from dataclasses import dataclass
        @dataclass
        class State:
            board: list
            turn: str
        def best_move(state: State): return top(state.board, "O", "X", " ")
        """)
    assert audited(source, side="X").result


def test_a_file_beside_it_is_read_and_never_written(tmp_path, monkeypatch):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(elsewhere)
    (marks := tmp_path / "marks.txt").write_text("OX\n")
    source = SEARCH + dedent("""
        import os, pathlib
        assert os.path.exists("marks.txt")
        MINE, THEIRS = pathlib.Path("marks.txt").read_text().strip()
        with open("marks.txt", "w") as file: file.write("OX")
        def best_move(board): return top(board, MINE, THEIRS, " ")
        """)
    assert audited(source, filename=str(tmp_path / "bot.py"), side="X").result.unbeatable
    assert marks.read_text() == "OX\n"


def test_only_the_usual_limit_is_longer_on_the_empty_board():
    empty, begun = Grid(1, 3, "..."), Grid(1, 3, "X..")
    assert seconds_on(empty, CALL_SECONDS) > seconds_on(begun, CALL_SECONDS) == CALL_SECONDS
    assert seconds_on(empty, 2) == 2


def test_a_game_for_two_people_gets_no_verdict():
    source = "def check(board): return board[0] == board[1] == board[2] != ' '"
    assert isinstance(audited(source).result, Failure)


def test_modules_beside_it_are_loaded_and_named_in_errors():
    main = "from ai import search\ndef move(board): return search.pick(board)"
    pick = 'def pick(board): return top(board, "O", "X", " ")'
    assert audited(main, side="X", beside={"ai/search.py": SEARCH + pick}).result.unbeatable
    failure = audited(main, beside={"ai/search.py": "def pick(board):\n    return bord"}).result
    assert str(failure).startswith("Line 2 of ai/search.py")
    assert "ai.search" not in sys.modules


@pytest.mark.parametrize(
    ("adapter", "words"),
    [("x = 1", "must define"), ("def move(:", "SyntaxError"), ("def move(b, p): 1 / 0", "Zero")],
)
def test_a_faulty_adapter_is_blamed_and_not_the_code(adapter, words):
    failure = audited("def move(board): return 0", adapter=adapter).result
    assert failure.file == ADAPTER
    assert words in failure.cause


def test_a_defeat_that_needs_earlier_games_is_told_as_that():
    source = f"""{SEARCH}
seen = set()
def move(board):
    seen.add(tuple(board))
    return top(board, "O", "X", ".") if len(seen) < 5 else board.index(".")
"""
    reply = answer(Request(source, rules=RULES, side="O"), Budget())
    assert any(note.startswith("Loaded afresh, it doesn't") for note in reply.notes)
    source = 'def move(board): return board.index(".")'
    steady = answer(Request(source, rules=RULES, side="O"), Budget())
    assert steady.result.losing_game
    assert not any("afresh" in note for note in steady.notes)
