"""Slow, obvious versions of the game, to hold the engine to. They share no code with it.

A board here is a string of X, O and dots, row by row.
"""

from functools import cache


@cache
def windows(rules):
    found = set()
    for row in range(rules.rows):
        for column in range(rules.columns):
            for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
                places = [(row + down * i, column + across * i) for i in range(rules.k)]
                if all(0 <= r < rules.rows and 0 <= c < rules.columns for r, c in places):
                    found.add(tuple(r * rules.columns + c for r, c in places))
    return sorted(found)


def has_line(rules, board, mark):
    return any(all(board[cell] == mark for cell in window) for window in windows(rules))


def other(mark):
    return "O" if mark == "X" else "X"


def to_move(rules, board):
    return rules.first if board.count("X") == board.count("O") else other(rules.first)


@cache
def winner(rules, board):
    for mark in "XO":
        if has_line(rules, board, mark):
            return other(mark) if rules.misere else mark
    return None


def moves(rules, board):
    return [] if winner(rules, board) else [c for c, mark in enumerate(board) if mark == "."]


def play(rules, board, cell):
    return board[:cell] + to_move(rules, board) + board[cell + 1 :]


@cache
def reachable(rules):
    """Every board that play reaches, with the number of games that reach it."""
    layer = {"." * (rules.rows * rules.columns): 1}
    found = {}
    while layer:
        found |= layer
        following = {}
        for board, games in layer.items():
            for cell in moves(rules, board):
                child = play(rules, board, cell)
                following[child] = following.get(child, 0) + games
        layer = following
    return found


@cache
def minimax(rules, board):
    """(1, 0 or -1 for the side to move, plies to the end), winning fast and losing slowly."""
    if won := winner(rules, board):
        return (1 if won == to_move(rules, board) else -1), 0
    values = [move_value(rules, board, cell) for cell in moves(rules, board)]
    return max(values, key=lambda value: (value[0], -value[0] * value[1]), default=(0, 0))


def move_value(rules, board, cell):
    score, plies = minimax(rules, play(rules, board, cell))
    return -score, plies + 1
