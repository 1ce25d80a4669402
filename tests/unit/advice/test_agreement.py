"""Suggestions beside the other parts that value the same play."""

import pytest

from noughts import MDP, Budget, Position, Rules, advise, read_moves, suggest
from noughts.mdp.comparison import compare_strategies


def test_suggestions_have_the_returns_of_the_comparison():
    for opponent, results in compare_strategies(MDP()):
        for strategy in ("mdp", "safe", "perfect"):
            chances = suggest(Position.start(), strategy, opponent).moves[0].chances
            lead = chances.expected - results[strategy].value
            # Only perfect play holds moves of different returns equal.
            assert lead >= 0 if strategy == "perfect" else lead == 0


@pytest.mark.parametrize("strategy", ["safe", "mdp", "perfect"])
def test_a_win_on_the_spot_ends_the_search(strategy):
    position = read_moves("h8 g8 i8 a3 j8 a5 k8 a7", Rules(15, 15))
    (only,) = advise(position, strategy, budget=Budget(60))
    assert (position.rules.cell_name(only.move), only.exact) == ("l8", True)
