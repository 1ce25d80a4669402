"""Validity by definition, with no theory: what play reaches, and what is wrong with the rest."""

from dataclasses import replace
from itertools import product

from tests import plain


def boards(rules):
    return map("".join, product(".XO", repeat=rules.rows * rules.columns))


def openings(rules):
    """The rules once for each side that may begin."""
    return [replace(rules, first=first) for first in "XO" if rules.first in (first, "either")]


def valid_boards(rules):
    return set().union(*map(plain.reachable, openings(rules)))


def games(rules, board):
    counts = [plain.reachable(opening).get(board, 0) for opening in openings(rules)]
    return sum(counts) if board.strip(".") else 1  # No moves is one game, whoever would begin.


def status(rules, board):
    possible = [opening for opening in openings(rules) if board in plain.reachable(opening)]
    if not possible:
        return "invalid"
    if winner := plain.winner(rules, board):
        return f"{winner.lower()}_won"
    if "." not in board:
        return "draw"
    if len(possible) == 2:
        return "either_to_move"
    return f"{plain.to_move(possible[0], board).lower()}_to_move"


def problems(rules, board):
    """Each problem's code and cells."""
    lines = {
        mark: [set(line) for line in plain.windows(rules) if all(board[c] == mark for c in line)]
        for mark in "XO"
    }
    found = []
    for mark in "XO":
        lead = board.count(mark) - board.count(plain.other(mark))
        if lead > (rules.first != plain.other(mark)):
            found.append(
                (f"too_many_{mark.lower()}", {c for c, m in enumerate(board) if m == mark})
            )
    counts_fit = not found
    if lines["X"] and lines["O"]:
        found.append(("both_won", set().union(*lines["X"], *lines["O"])))
    for mark in "XO":
        if lines[mark] and counts_fit and not lines[plain.other(mark)]:
            lead = board.count(mark) - board.count(plain.other(mark))
            if lead not in [int(opening.first == mark) for opening in openings(rules)]:
                found.append(("played_after_win", set().union(*lines[mark])))
        if lines[mark] and not set.intersection(*lines[mark]):
            found.append(("no_single_last_move", set().union(*lines[mark])))
    return sorted((code, tuple(sorted(cells))) for code, cells in found)


def replay(rules, moves):
    """The board after the moves, or None if one is illegal."""
    board = "." * (rules.rows * rules.columns)
    for cell in moves:
        if cell not in plain.moves(rules, board):
            return None
        board = plain.play(rules, board, cell)
    return board


def distance(one, another):
    return sum(map(str.__ne__, one, another))


def nearest(valid, board):
    """The least distance to a valid board, and every valid board that near."""
    distances = {candidate: distance(candidate, board) for candidate in valid}
    least = min(distances.values())
    return least, {candidate for candidate, far in distances.items() if far == least}
