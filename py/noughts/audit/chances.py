"""A bot's chances against each opponent, beside the best possible."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Final, NamedTuple

from noughts.audit.survey import Survey
from noughts.audit.tree import Tree
from noughts.board import Mark, Position, other
from noughts.budget import Budget
from noughts.mdp.expected import Question, solved
from noughts.mdp.opponents import Opponent

OPPONENTS: Final = ("random", "greedy", "noisy:0.25", "perfect")

Chance = Fraction | float
"""A fraction when exact, and a float when estimated."""


class Results(NamedTuple):
    win: Chance
    draw: Chance
    loss: Chance


@dataclass(frozen=True)
class Match:
    """`best` belongs to the play with the highest wins minus losses against this opponent."""

    bot: Results
    best: Results


def matches(tree: Tree, side: Mark, survey: Survey, budget: Budget) -> dict[str, Match]:
    return {
        opponent.name: Match(
            _played(tree, side, survey, opponent, budget),
            _best(tree.positions[0], side, opponent, budget),
        )
        for opponent in map(Opponent.named, OPPONENTS)
    }


def _played(tree: Tree, side: Mark, survey: Survey, opponent: Opponent, budget: Budget) -> Results:
    """Unlike `evaluate_policy`, which refuses it, this scores a missing or illegal move: a loss."""
    certain: Chance = 1.0 if survey.doubt else Fraction(1)
    reaching: dict[int, Chance] = defaultdict(int, {0: certain})
    winning = dict.fromkeys((side, None, other(side)), 0 * certain)
    for number, _ in tree.walk(side, survey.answers):
        budget.check(None, f"Playing every game against {opponent}")
        if not (chance := reaching.pop(number, 0)):
            continue
        position, children = tree.positions[number], tree.children[number]
        if not children:
            winning[position.winner] += chance
        elif tree.movers[number] != side:
            replies: Mapping[int, Chance] = opponent.replies(position)
            for cell, share in replies.items():
                reaching[children[cell]] += chance * share
        else:
            given = survey.answers[number]
            for answer, times in given.items():
                share = chance * times / given.total()
                if isinstance(answer, int) and answer in children:
                    reaching[children[answer]] += share
                else:
                    winning[other(side)] += share
    return Results(*winning.values())


def _best(start: Position, side: Mark, opponent: Opponent, budget: Budget) -> Results:
    return Results(*solved(start, Question(side, opponent, "mdp"), budget).prospect(start).chances)
