"""What a repair aims at. A grid is valid exactly when, for one of its rules' endings, X leads
by the right number of marks and no line is left once some mark of the last mover is lifted.
"""

from typing import NamedTuple

from noughts.board import Mark, Rules


class Ending(NamedTuple):
    last_mover: Mark
    x_lead: int


def endings(rules: Rules) -> list[Ending]:
    x_first = [Ending("X", 1), Ending("O", 0)]
    o_first = [Ending("O", -1), Ending("X", 0)]
    return {"X": x_first, "O": o_first, "either": x_first + o_first}[rules.first]
