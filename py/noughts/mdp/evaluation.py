"""The exact result of any policy against any opponent."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from math import lcm
from typing import Final, NamedTuple

from noughts.board import EMPTY, Mark, Position, other
from noughts.budget import Budget
from noughts.errors import IllegalMove, require
from noughts.mdp.model import MDP, State, state_of
from noughts.mdp.tabulation import Board, marked, merger, position_of, whole_weights

Choice = int | Mapping[int, Fraction]
"""A cell, or cells with the weight of each."""

Policy = Callable[[Position], Choice] | Mapping[State, Choice]

Weigh = Callable[[Position, Board], dict[int, int]]
"""Gives a whole weight to each of the agent's moves."""

FORFEIT: Final = -1
"""In place of a cell: the agent has no legal move to give, and loses there and then."""

_POSITIONS_BETWEEN_CHECKS: Final = 256


class Evaluation(NamedTuple):
    """The expected return, and the chance of each result, from the empty board."""

    value: Fraction
    win: Fraction
    draw: Fraction
    loss: Fraction


def evaluate_policy(
    policy: Policy, mdp: MDP | None = None, budget: Budget | None = None, *, symmetric: bool = False
) -> Evaluation:
    """Play a policy as the MDP's agent, exactly. It is asked once about each state it can reach.

    `symmetric` promises that the policy treats a board's images alike, and saves asking about them.
    """
    if not callable(policy):
        require(policy, Mapping, "A policy is a function or a map, such as solution.policy")
    weigh = partial(_weights, policy)
    return play_out(weigh, MDP.given(mdp), Budget.given(budget), symmetric=symmetric)


def play_out(weigh: Weigh, mdp: MDP, budget: Budget, *, symmetric: bool = False) -> Evaluation:
    """Every game at once, a ply at a time, with the agent's moves as likely as `weigh` says."""
    rules, merged = mdp.rules, merger(mdp.rules, symmetric)
    results: dict[Mark | None, Fraction] = dict.fromkeys(("X", "O", None), Fraction(0))
    value = Fraction(0)
    # The chance of reaching each board of one ply is its mass over the whole.
    masses, whole = {EMPTY * rules.size: 1}, 1
    for ply in range(rules.size + 1):
        ended: dict[Mark | None, int] = dict.fromkeys(results, 0)
        going: list[tuple[Board, Mark, int, dict[int, int]]] = []
        for seen, (board, mass) in enumerate(masses.items()):
            if not seen % _POSITIONS_BETWEEN_CHECKS:
                budget.check((ply + seen / len(masses)) / (rules.size + 1), "Playing every game")
            position = position_of(rules, board)
            if position.finished:
                ended[position.winner] += mass
            elif position.to_move == mdp.agent:
                going.append((board, mdp.agent, mass, weigh(position, board)))
            else:
                replies = whole_weights(mdp.opponent.replies(position))
                going.append((board, other(mdp.agent), mass, replies))
        common = lcm(*{sum(weights.values()) for *_, weights in going})
        ended = {winner: mass * common for winner, mass in ended.items()}
        masses, whole = {}, whole * common
        for board, mark, mass, weights in going:
            share = mass * common // sum(weights.values())
            for cell, weight in weights.items():
                if cell == FORFEIT:
                    ended[other(mark)] += share * weight
                else:
                    following = merged(marked(board, cell, mark))
                    masses[following] = masses.get(following, 0) + share * weight
        decisions = (ply + (mdp.agent == rules.first)) // 2
        for winner, mass in ended.items():
            chance = Fraction(mass, whole)
            results[winner] += chance
            value += chance * mdp.payoff(winner) * mdp.gamma ** max(0, decisions - 1)
    return Evaluation(value, results[mdp.agent], results[None], results[other(mdp.agent)])


def _weights(policy: Policy, position: Position, board: Board) -> dict[int, int]:
    choice = policy(position) if callable(policy) else policy.get(state_of(board))
    if choice is None:
        raise IllegalMove(f"The policy has no move for {position}.")
    shares = choice.items() if isinstance(choice, Mapping) else [(choice, Fraction(1))]
    legal, chances = position.moves(), {}
    for cell, share in shares:
        if not share:
            continue
        if cell not in legal:
            raise IllegalMove(f"On {position} the policy plays {cell!r}, not an empty cell.")
        try:
            chances[int(cell)] = share if isinstance(share, Fraction) else Fraction(str(share))
        except ValueError:
            raise IllegalMove(
                f"On {position} the policy's weight {share!r} is no number."
            ) from None
    weights = whole_weights(chances)
    if min(weights.values(), default=0) <= 0:
        raise IllegalMove(f"On {position} the policy's weights must be 0 or more, and not all 0.")
    return weights
