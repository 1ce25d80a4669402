"""One policy, saved in the ways that people save theirs, must get one verdict."""

import io
import json
import pickle
from collections import defaultdict, namedtuple
from enum import Enum
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from noughts.audit import audit_bot
from noughts.audit.guard import Failure
from noughts.audit.request import Request, answer
from noughts.audit.tables import is_pickle
from noughts.board import Rules
from noughts.budget import Budget
from tests import plain, plain_audit

RULES = Rules()


@cache
def values(board):
    """For the mover, with faster wins higher."""
    found = {cell: plain.move_value(RULES, board, cell) for cell in plain.moves(RULES, board)}
    return {cell: score * (1 - plies / 16) for cell, (score, plies) in found.items()}


def best(board):
    return max(values(board), key=values(board).get)


@cache
def games(side):
    return list(plain_audit.games(RULES, best, side))


def boards(side="X"):
    return sorted(plain_audit.boards_met(RULES, games(side), side))


def wins(side):
    return sum(chance for _, chance, winner, _ in games(side) if winner == side)


def numbers(board, x=1, o=-1):
    return [{"X": x, "O": o, ".": 0}[mark] for mark in board]


def bits(board, side):
    return int("".join(str(int(mark == side)) for mark in board), 2)


def nine(board):
    return [values(board).get(cell, 0.0) for cell in range(9)]


def triples(side="X"):
    return [(board, *item) for board in boards(side) for item in values(board).items()]


def lines(rows, separator, header=""):
    return header + "".join(separator.join(map(str, row)) + "\n" for row in rows)


def audited(content, **settings):
    if isinstance(content, bytes):
        assert is_pickle(content)
        return answer(Request("", pickled=content, **settings), Budget())
    return answer(Request(content, "table.txt", **settings), Budget())


def saved(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


def drawn(board):
    return "|".join(board[n : n + 3] for n in (0, 3, 6)).replace(".", " ").replace("O", "0")


Cell = Enum("Cell", {"X": 1, "O": -1, "EMPTY": 0})
Pair = namedtuple("Pair", "state action")


class Agent:
    def __init__(self):
        self.epsilon, self.q = 0.1, {(board, cell): value for board, cell, value in triples()}


FILES = {
    "action values": lambda: json.dumps({b: values(b) for b in boards()}),
    "pair keys": lambda: json.dumps({str((b.replace(".", " "), c)): v for b, c, v in triples()}),
    "rows and columns": lambda: repr({(tuple(b), divmod(c, 3)): v for b, c, v in triples()}),
    "printed arrays": lambda: json.dumps(
        {str(np.array(numbers(b), float).reshape(3, 3)): nine(b) for b in boards()}
    ),
    "numpy scalars": lambda: json.dumps(
        {str(tuple(np.array(numbers(b)))): float(best(b)) for b in boards()}
    ),
    "cells from 1": lambda: json.dumps({b: best(b) + 1 for b in boards()}),
    "boards after the move": lambda: json.dumps(
        {plain.play(RULES, b, c): v for b, c, v in triples()}
    ),
    "a move and its score": lambda: json.dumps(
        {
            b: {"score": 0.5, "best_move": {"row": best(b) // 3, "col": best(b) % 3}}
            for b in boards()
        }
    ),
    "the next boards and their values": lambda: json.dumps(
        {
            b: {
                "is_over": False,
                "next_states": [list(plain.play(RULES, b, cell)) for cell in values(b)],
                "q_values": [*values(b).values()],
            }
            for b in boards()
        }
    ),
    "the next board": lambda: json.dumps({b: plain.play(RULES, b, best(b)) for b in boards()}),
    "a move as a board with one mark": lambda: repr(
        {b: {(0,) * c + (1,) + (0,) * (8 - c): v for c, v in values(b).items()} for b in boards()}
    ),
    "bits for each side": lambda: repr({(bits(b, "X"), bits(b, "O")): best(b) for b in boards()}),
    "a bead for the best move": lambda: json.dumps(
        {b: [7 * (cell == best(b)) for cell in range(9)] for b in boards()}
    ),
    "among settings": lambda: json.dumps({"alpha": 0.1, "q": {b: nine(b) for b in boards()}}),
    "numbers and a move": lambda: lines(([*numbers(b), best(b)] for b in boards()), " "),
    "csv": lambda: lines(triples(), ",", "state,action,q\n"),
    "columns by name": lambda: lines(
        ((v, c, f" {b} ", "checked") for b, c, v in triples()), ",", "value,action,state,note\n"
    ),
    "decimal commas": lambda: lines(
        ((b, c, str(v).replace(".", ",")) for b, c, v in triples()), ";", "Stand;Zug;Wert\n"
    ),
    "tabs": lambda: lines(
        (["".join(map(str, numbers(b, 1, 2))), *nine(b)] for b in boards()), "\t"
    ),
    "pickled arrays": lambda: pickle.dumps({b: np.array(nine(b)) for b in boards()}),
    "pickled defaultdict": lambda: pickle.dumps(
        defaultdict(float, {(tuple(numbers(b)), c): np.float64(v) for b, c, v in triples()}), 2
    ),
    "by action, then by board": lambda: json.dumps(
        {
            "settings": {"alpha": 0.1},
            "agent": {"q": {n: {b: v for b, c, v in triples() if c == n} for n in range(9)}},
        }
    ),
    "index 0 unused": lambda: json.dumps({f".{b}": best(b) + 1 for b in boards()}),
    "rows and columns as digits": lambda: json.dumps(
        {b: [(f"{c // 3}{c % 3}", v) for c, v in values(b).items()] for b in boards()}
    ),
    "a score and a move": lambda: json.dumps({b: (0, best(b)) for b in boards()}),
    "bytes in a .npy": lambda: saved(
        {np.array(numbers(b)).tobytes(): {f"{best(b) // 3}_{best(b) % 3}": 0.5} for b in boards()}
    ),
    "pickled agent": lambda: pickle.dumps(Agent()),
    "columns named by cell, in any order": lambda: lines(
        ([drawn(b), *nine(b)[::-1]] for b in boards()),
        ",",
        "".join(f',"{divmod(cell, 3)}"' for cell in reversed(range(9))) + "\n",
    ),
    "a column for each board": lambda: lines(
        [["", *boards()], *zip(range(9), *map(nine, boards()), strict=True)], ","
    ),
    "parallel lists": lambda: json.dumps({"states": boards(), "q": [*map(nine, boards())]}),
    "labels": lambda: "".join(f"State: {b}, Action: {c}, Q-value: {v}\n" for b, c, v in triples()),
    "yaml": lambda: "".join(
        f"{b}:\n" + lines(((f"  {c}", v) for c, v in values(b).items()), ": ") for b in boards()
    ),
    "moves with their mark": lambda: json.dumps(
        {b: {str((c, "X")): v for c, v in values(b).items()} for b in boards()}
    ),
    "two lines each": lambda: lines(((b, best(b)) for b in boards()), "\n"),
    "wrapped arrays": lambda: lines(((b, np.array(nine(b)) / 3) for b in boards()), ": "),
    "a line of Python": lambda: "Q = " + repr({(c, b): v for b, c, v in triples()}),
    "pickled enums in a named tuple": lambda: pickle.dumps(
        {Pair(tuple(map(Cell, numbers(b))), c): v for b, c, v in triples()}
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_one_policy_in_many_files(name):
    found = audited(FILES[name](), side="X").result.sides["X"]
    assert (found.unbeatable, found.faults, found.reachable) == (True, (), len(boards()))
    assert found.against["random"].bot.win == wins("X")


def test_a_bad_value_in_a_named_column_is_found():
    header = "state," + ",".join(f"q{cell}" for cell in reversed(range(9))) + ",visits\n"
    rows = {board: nine(board) for board in boards()}
    board = next(b for b in rows if min(values(b).values()) < 0 < max(values(b).values()))
    rows[board][worst := min(values(board), key=values(board).get)] = 5.0
    table = lines(([b, *row[::-1], 7] for b, row in rows.items()), ",", header)
    faults = audited(table).result.sides["X"].faults
    assert (board, worst) in [("".join(f.position.grid.cells), f.move) for f in faults]


def test_a_value_for_every_board_shows_its_digits_by_what_it_has_learnt():
    def place(board, digits):
        return int(board.translate(str.maketrans("XO.", digits)), 3)

    worths = [0.0] * 3**9
    worths[place("XXX......", "012")], worths[place("OOO......", "012")] = 1.0, -1.0
    for side, digits in (("X", "012"), ("O", "102")):
        for board, cell, value in triples(side):
            worths[place(plain.play(RULES, board, cell), digits)] = value + 2 + board.count(".") / 7
    audit = audited(lines(([worth] for worth in worths), "")).result
    assert {s: a.against["random"].bot.win for s, a in audit.sides.items()} == {
        side: wins(side) for side in "XO"
    }


def test_the_mover_may_be_1_on_either_side():
    table = {tuple(numbers(board)): nine(board) for board in boards()}
    table |= {tuple(numbers(board, -1, 1)): nine(board) for board in boards("O")}
    audit = audit_bot(table)
    assert {s: a.against["random"].bot.win for s, a in audit.sides.items()} == {
        side: wins(side) for side in "XO"
    }
    assert "The mover is 1 on either side" in audit.notes[1]


def test_a_key_may_name_the_mover():
    swap = str.maketrans("XO", "OX")
    table = {f"{b.translate(swap)}|O-{cell}": value for b, cell, value in triples()}
    table |= {f"{b}|O-{cell}": value for b, cell, value in triples("O")}
    audit = audit_bot(table)
    assert (list(audit.sides), bool(audit)) == (["X", "O"], True)


def test_a_table_may_merge_rotations_and_not_reflections():
    def rotations(board):
        return [board := "".join(board[int(n)] for n in "630741852") for _ in range(4)]

    mirrored = [b[2::-1] + b[5:2:-1] + b[:5:-1] for b in boards("O")]
    kept = {min(rotations(board)) for board in [*boards("O"), *mirrored]}
    audit = audit_bot({board: values(board) for board in kept})
    assert "No key is a rotation of another" in audit.notes[1]
    assert not audit.sides["O"].faults


@pytest.mark.parametrize(
    "written",
    [lambda rows: saved(np.reshape(rows, (3,) * 9 + (9,))), saved, lambda rows: lines(rows, " ")],
    ids=["an axis for each cell", "npy", "text"],
)
def test_an_array_may_have_a_row_for_every_board(written):
    rows = [[0.0] * 9] * 3**9
    for board in boards():
        rows[int("".join(map(str, numbers(board, 1, 2))), 3)] = nine(board)
    audit = audited(written(rows)).result
    assert audit.sides["X"].against["random"].bot.win == wins("X")


def test_a_side_with_only_a_stray_entry_is_not_graded():
    assert list(audit_bot({b: values(b) for b in ["." * 9, *boards("O")]}).sides) == ["O"]


def test_a_learner_may_be_o_and_go_first_with_zeros_for_its_opponent():
    table = {b: nine(b) for b in boards()} | {b: [0.0] * 9 for b in boards("O")}
    audit = audit_bot({b.translate(str.maketrans("XO", "OX")): e for b, e in table.items()})
    assert (list(audit.sides), audit.unbeatable) == (["X"], True)


def test_one_sides_values_may_serve_both():
    table = {b: {c: -v for c, v in values(b).items()} for b in boards("O")}
    audit = audit_bot(table | {board: values(board) for board in boards()})
    assert "Its values are X's" in audit.notes[1]
    assert audit


def test_the_games_in_a_table_may_show_who_began_them():
    game = [".........", ".....O...", "X....O...", "XO...O...", "XOX..O...", "XOX..O.O."]
    moves = [5, 0, 1, 2, 7, 3]
    table = dict(zip([*game, "XOXX.O.O.", "XOXX.O.OO"], [*moves, 8, 4], strict=True))
    assert "In this table O goes first" in audit_bot(table, "X").notes[1]


def test_a_planted_fault_is_found_and_not_read_away():
    table = {board: dict(values(board)) for board in boards("O")}
    table["XX..O...."][8] = 1.0
    table["XX..O...O"] = {}
    found = audit_bot(table).sides["O"]
    assert found.losing_game == (0, 4, 1, 8, 2)
    assert [fault.kind for fault in found.faults if fault.move is not None] == ["missed_block"]


def test_values_that_point_down_are_asked_about():
    text = json.dumps({b: {c: -v for c, v in values(b).items()} for b in boards()})
    asked = audited(text).result
    assert (type(asked), asked.remedy) == (Failure, "pick")
    assert audited(text, pick="lowest").result.unbeatable
    assert not audited(text, pick="highest").result.unbeatable


def test_an_unclear_mover_is_asked_about():
    table = {".........": 4, "....O....": 0, "X...O....": 8, "X...O...O": 2, ".O.......": 4}
    asked = audited(json.dumps(table)).result
    assert asked.remedy == "marks"
    assert "X,O,. or O,X,." in asked.cause


def test_a_verdict_that_rests_on_ties_says_so():
    table = {b: {c: float(c >= best(b)) - 0.5 for c in values(b)} for b in boards()}
    first = audit_bot(table)
    assert first.sides["X"].sentence == "As X it is unbeatable, if ties go to the first cell."
    assert "If they are broken at random, it can be beaten." in first.notes[-1]
    assert not audit_bot(table, ties="random").unbeatable


def test_beads_are_drawn_in_proportion():
    rules = Rules(1, 3, 2)
    beads = {
        "...": [1, 3, 0],
        "XO.": [0, 0, 1],
        "X.O": [0, 2, 0],
        "OX.": [0, 0, 5],
        ".XO": [9, 0, 0],
    }
    found = audit_bot(beads, "X", rules).sides["X"]
    assert found.against["random"].bot.win == Fraction(3, 4) + Fraction(1, 4) / 2


def test_a_sparse_table_plays_at_random_in_its_gaps():
    found = audit_bot({".........": 4}).sides["X"]

    @cache
    def chance(board):
        cells = [4] if board == "." * 9 else plain.moves(RULES, board)
        after = [chance(plain.play(RULES, board, cell)) for cell in cells]
        return sum(after) / len(after) if after else Fraction(plain.winner(RULES, board) == "X")

    assert found.gaps.against["random"].bot.win == chance("." * 9)
    assert found.gaps.missing == found.gaps.positions - 1
    assert found.sentence.startswith("As X it is sparse: it has no entry for ")
    assert not found.unbeatable


def test_a_pickle_runs_nothing(tmp_path):
    class Writes:
        def __reduce__(self):
            return open, (str(tmp_path / "made"), "w")

    refused = audited(pickle.dumps({".........": Writes()})).result
    assert "open, and only plain data is read" in refused.cause
    assert list(tmp_path.iterdir()) == []
    assert "cut short" in audited(pickle.dumps({".........": 4})[:-3]).result.cause


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (FILES["csv"]() + "Total,0,3\n", "The key ('Total', '0') is not a board"),
        (FILES["csv"]().replace("\n.........", "\nabout", 1), "The key ('about', '0') is not"),
        (json.dumps({str((0,) * n + (1, 2) + (0,) * (10 - n)): 4 for n in range(9)}), "12 cells"),
        (json.dumps({b: {"north": 0.5, "0": 0.1} for b in boards()}), "would be misread"),
        ("\n", "is empty"),
    ],
    ids=["a total", "a damaged first row", "another size", "moves that are no cells", "empty"],
)
def test_a_refusal_names_its_cause(text, words):
    assert words in audited(text).result.cause
