"""The MDP straight from its definition, by recursion over boards, in fractions."""

from fractions import Fraction
from functools import cache

from tests import plain


def as_state(board):
    return tuple(".XO".index(mark) for mark in board)


def as_board(state):
    return "".join(".XO"[mark] for mark in state)


def keeping_moves(rules, board):
    score = plain.minimax(rules, board)[0]
    return [c for c in plain.moves(rules, board) if plain.move_value(rules, board, c)[0] == score]


@cache
def replies(rules, opponent, board):
    moves, mover = plain.moves(rules, board), plain.to_move(rules, board)

    def completing(mark):
        return [c for c in moves if plain.has_line(rules, board[:c] + mark + board[c + 1 :], mark)]

    if opponent != "greedy":
        favoured = keeping_moves(rules, board)
    elif rules.misere:
        favoured = [cell for cell in moves if cell not in completing(mover)] or moves
    else:
        favoured = completing(mover) or completing(plain.other(mover)) or moves
    noise = Fraction(opponent.partition(":")[2] or int(opponent == "random"))
    chances = {c: noise / len(moves) + (1 - noise) * (c in favoured) / len(favoured) for c in moves}
    return {cell: chance for cell, chance in chances.items() if chance}


class PlainMDP:
    """Takes only the settings from the product's MDP."""

    def __init__(self, mdp):
        self.mdp, self.rules = mdp, mdp.rules
        self.empty = "." * mdp.rules.size
        self.value = cache(self.value)

    def boards(self):
        return {board for board in plain.reachable(self.rules) if self.is_state(board)}

    def is_state(self, board):
        rules = self.rules
        return not plain.moves(rules, board) or plain.to_move(rules, board) == self.mdp.agent

    def reward(self, board):
        if plain.moves(self.rules, board):
            return 0
        winner = plain.winner(self.rules, board)
        return {None: self.mdp.draw, self.mdp.agent: self.mdp.win}.get(winner, self.mdp.loss)

    def following(self, board):
        if self.is_state(board):
            return {board: 1}
        chances = replies(self.rules, self.mdp.opponent.name, board)
        return {plain.play(self.rules, board, cell): p for cell, p in chances.items()}

    def action_value(self, board, cell):
        following = self.following(plain.play(self.rules, board, cell))
        gamma = self.mdp.gamma
        return sum(p * (self.reward(b) + gamma * self.value(b)) for b, p in following.items())

    def value(self, board):
        return max((self.action_value(board, c) for c in plain.moves(self.rules, board)), default=0)

    def start_value(self):
        following = self.following(self.empty)
        return sum(p * (self.reward(b) + self.value(b)) for b, p in following.items())

    def evaluate(self, choose):
        """(return, win, draw, loss) when the agent picks evenly among `choose(board)`."""
        rules, agent = self.rules, self.mdp.agent

        @cache
        def results(board, decisions):
            if not plain.moves(rules, board):
                winner = plain.winner(rules, board)
                paid = self.reward(board) * self.mdp.gamma ** max(0, decisions - 1)
                return paid, winner == agent, winner is None, winner == plain.other(agent)
            if plain.to_move(rules, board) == agent:
                cells, decisions = choose(board), decisions + 1
                branches = {plain.play(rules, board, c): Fraction(1, len(cells)) for c in cells}
            else:
                branches = self.following(board)
            return tuple(
                sum(p * results(b, decisions)[part] for b, p in branches.items())
                for part in range(4)
            )

        return results(self.empty, 0)
