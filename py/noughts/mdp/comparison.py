"""The MDP's policy beside other ways to play, and the places where it gambles."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Final, NamedTuple

from noughts.board import Position
from noughts.budget import Budget
from noughts.mdp.evaluation import Evaluation, evaluate_policy
from noughts.mdp.methods import backward_pass
from noughts.mdp.model import MDP
from noughts.mdp.opponents import Opponent
from noughts.mdp.preference import highest, preferred, safe_moves
from noughts.mdp.process import Process
from noughts.mdp.solution import Solution
from noughts.mdp.tabulation import merger
from noughts.solver import Outcome, move_values
from noughts.symmetry.group import images

STRATEGIES: Final = ("mdp", "safe", "perfect", "random")

_Moves = Callable[[Position], list[int]]


class Comparison(NamedTuple):
    """The result of each of the `STRATEGIES` against one opponent."""

    opponent: Opponent
    results: dict[str, Evaluation]


class Gamble(NamedTuple):
    """A position in which every MDP-best move gives away the outcome under perfect play.

    `safe_move` is the best by the same values of those that keep it. The position stands for
    `images` positions, itself included.
    """

    position: Position
    images: int
    move: int
    value: Fraction
    outcome: Outcome | None
    safe_move: int
    safe_value: Fraction
    safe_outcome: Outcome | None


def compare_strategies(mdp: MDP, budget: Budget | None = None) -> Iterator[Comparison]:
    """Each opponent in turn, with the result of each strategy when it knows whom it is playing.

    Every strategy picks evenly among the moves that it holds equal.
    """
    budget = Budget.given(budget)
    noisy = mdp.opponent if mdp.opponent.kind == "noisy" else "noisy:0.25"
    safe = cache(safe_moves)
    for name in ("random", "greedy", noisy, "perfect"):
        match = replace(mdp, opponent=Opponent.named(name), symmetric=True)
        process = match.process(budget)
        players = (
            _planned(match, process, budget),
            _planned(match, _limited(match, safe, budget), budget),
            lambda position: preferred(position, position.moves()),
            Position.moves,
        )
        results = (_evaluated(moves, match, budget) for moves in players)
        yield Comparison(match.opponent, dict(zip(STRATEGIES, results, strict=True)))


def gambles(solution: Solution, budget: Budget | None = None) -> list[Gamble]:
    """One position of each symmetry class, the earliest first."""
    mdp, budget, found = solution.mdp, Budget.given(budget), []
    process, boards = mdp.process(), mdp.tabulation().boards
    canonical = merger(mdp.rules, symmetric=True)
    for number, board in enumerate(boards):
        budget.check(number / len(boards), "Looking for gambles")
        if process.actions[number] and board == canonical(board):
            position = mdp.position_at(number)
            best = highest(process.action_values(number, solution.sweep.previous))
            if set(best).isdisjoint(safe := safe_moves(position)):
                found.append(_gamble(solution, position, best, safe))
    return found


def _gamble(solution: Solution, position: Position, best: list[int], safe: list[int]) -> Gamble:
    values = solution.action_values(position)
    outcomes = {move.cell: move.outcome for move in move_values(position)}
    bold, careful = preferred(position, best)[0], max(safe, key=values.__getitem__)
    sides = (bold, values[bold], outcomes[bold], careful, values[careful], outcomes[careful])
    return Gamble(position, len(images(position.grid)), *sides)


def _limited(mdp: MDP, allowed: _Moves, budget: Budget) -> Process:
    process, actions = mdp.process(), []
    for number, places in enumerate(process.actions):
        budget.check(number / len(process.actions), "Finding the safe moves")
        actions.append({cell: places[cell] for cell in allowed(mdp.position_at(number))})
    return replace(process, actions=actions)


def _planned(mdp: MDP, process: Process, budget: Budget) -> _Moves:
    """The best moves of a process, for the positions that stand for their classes."""
    values = next(backward_pass(process, budget)).values
    return lambda position: preferred(
        position, highest(process.action_values(mdp.number(position), values))
    )


def _evaluated(moves: _Moves, mdp: MDP, budget: Budget) -> Evaluation:
    even = Fraction(1)
    return evaluate_policy(
        lambda position: dict.fromkeys(moves(position), even), mdp, budget, symmetric=True
    )
