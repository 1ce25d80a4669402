"""A slow, obvious audit: every game is played out. A bot here maps a board string to a cell."""

from fractions import Fraction

from tests import plain


def games(rules, bot, side, board=None, moves=(), chance=Fraction(1)):
    """Every game against a random opponent: (moves, its chance, the winner, whether forfeited)."""
    board = board or "." * rules.size
    legal = plain.moves(rules, board)
    own_turn = plain.to_move(rules, board) == side
    if not legal:
        yield moves, chance, plain.winner(rules, board), False
    elif own_turn and bot(board) not in legal:
        yield moves, chance, plain.other(side), True
    else:
        cells = [bot(board)] if own_turn else legal
        for cell in cells:
            after = plain.play(rules, board, cell)
            yield from games(rules, bot, side, after, (*moves, cell), chance / len(cells))


def boards_met(rules, played, side):
    met = set()
    for moves, *_ in played:
        board = "." * rules.size
        for cell in (*moves, None):
            if plain.moves(rules, board) and plain.to_move(rules, board) == side:
                met.add(board)
            board = board if cell is None else plain.play(rules, board, cell)
    return met


def fault(rules, board, cell):
    legal, side = plain.moves(rules, board), plain.to_move(rules, board)
    if cell not in legal:
        return "no_entry" if cell is None else "illegal_move"
    best, best_plies = plain.minimax(rules, board)
    score, plies = plain.move_value(rules, board, cell)

    def exposes(move):
        after = plain.play(rules, board, move)
        replies = (plain.play(rules, after, reply) for reply in plain.moves(rules, after))
        return any(plain.winner(rules, reply) == plain.other(side) for reply in replies)

    if score == 1:
        return "slow_win" if plies > best_plies else None
    if (best, best_plies) == (1, 1):
        return "missed_win"
    if not rules.misere and exposes(cell) and not all(map(exposes, legal)):
        return "missed_block"
    if best == 1:
        return "missed_win"
    if score < best:
        return "losing_move" if rules.misere else "fork_allowed"
    return None


def perfect(rules, board):
    best = plain.minimax(rules, board)
    return next(c for c in plain.moves(rules, board) if plain.move_value(rules, board, c) == best)
