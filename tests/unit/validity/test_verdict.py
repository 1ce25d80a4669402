"""The verdict on every grid of many small games, held to plain search."""

from collections import Counter

import pytest

from noughts.board import Grid, Rules
from noughts.validity import judge
from tests import plain_validity

SHAPES = [
    (1, 1, 1),
    (1, 1, 2),
    (2, 2, 1),
    (2, 2, 2),
    (2, 2, 3),
    (2, 3, 2),
    (3, 2, 3),
    (1, 6, 3),
    (6, 1, 2),
]
GAMES = [
    *(Rules(*shape, first) for shape in SHAPES for first in ("X", "O", "either")),
    Rules(2, 3, 2, "either", misere=True),
    Rules(1, 8, 2),  # Room for runs of 2k - 1 and 2k marks with the counts right.
    Rules(2, 4, 2, "O", misere=True),
    Rules(4, 2, 3),
    Rules(),
    Rules(first="O", misere=True),
    Rules(first="either"),
]


def verdict_on(notation, **rules):
    grid = Grid.from_notation(notation)
    return judge(grid, Rules(grid.rows, grid.columns, **rules))


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_every_grid_agrees_with_plain_search(rules):
    for board in plain_validity.boards(rules):
        verdict = judge(Grid(rules.rows, rules.columns, board), rules)
        assert verdict.status == plain_validity.status(rules, board), board
        assert verdict.games == plain_validity.games(rules, board), board
        found = sorted((problem.code, problem.cells) for problem in verdict.problems)
        assert found == plain_validity.problems(rules, board), board
        if verdict.valid:
            assert plain_validity.replay(verdict.position.rules, verdict.moves) == board
            assert verdict.position.grid == verdict.grid
        else:
            assert verdict.moves is None


def test_the_known_totals():
    rules = Rules()
    grids = [Grid(3, 3, board) for board in plain_validity.boards(rules)]
    valid = [verdict for verdict in map(judge, grids) if verdict.valid]
    boards, games = Counter(), Counter()
    for verdict in valid:
        boards[verdict.status] += 1
        games[verdict.status] += verdict.games
    assert len(valid) == 5478
    assert [boards[end] for end in ("x_won", "o_won", "draw")] == [626, 316, 16]
    assert [games[end] for end in ("x_won", "o_won", "draw")] == [131_184, 77_904, 46_080]
    assert sum(judge(grid, Rules(first="either")).valid for grid in grids) == 8533


@pytest.mark.parametrize(
    ("notation", "status", "codes", "words"),
    [
        ("XXO/OXO/OOO", "invalid", ["too_many_o"], "O has 6 marks to X's 3"),
        ("XXO/OOX/XOX", "draw", [], "draw"),
        ("OXX/XOX/OOX", "x_won", [], "X has won"),
        ("XO./OXO/X.X", "x_won", [], "X has won"),
        ("XXX/OOX/OOX", "x_won", [], "one move, c1, completed all"),
        ("XXX/OO./..O", "invalid", ["played_after_win"], "O moved after X"),
        ("OOO/XX./X.X", "invalid", ["played_after_win"], "X moved after O"),
        ("XXX/.../OOO", "invalid", ["both_won"], "both sides"),
        ("XXX.XXX/OO.O.OO/.......", "invalid", ["no_single_last_move"], "no single move"),
        ("XXXXX../OO.OO..", "x_won", [], "X has won"),
        ("XXXXXX./OO.OO.O", "invalid", ["no_single_last_move"], "no single move"),
    ],
)
def test_the_usual_quarrels(notation, status, codes, words):
    verdict = verdict_on(notation, k=3)
    assert (verdict.status, [problem.code for problem in verdict.problems]) == (status, codes)
    assert words in verdict.sentence
