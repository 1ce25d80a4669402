"""A search that takes a game and one of its states, as in Russell and Norvig's textbook.

The game has `initial`, `actions(state)` and `result(state, action)`, so a position is reached by
its own rules, and the form of its board doesn't matter.
"""

from collections.abc import Iterator
from typing import Final

from noughts.audit.fitting.python.adapter import Seat, unhidden, written
from noughts.audit.fitting.python.boards import standard_shapes
from noughts.audit.fitting.python.outline import Outline, Routine
from noughts.audit.fitting.python.replay import taking_turns
from noughts.audit.fitting.readings import Reading
from noughts.audit.fitting.symbols import USUAL
from noughts.board import Rules

_ARGUMENTS: Final = {"game", "state"}


def textbook_readings(routine: Routine, outline: Outline, rules: Rules) -> Iterator[Reading]:
    """One for each game that has as many first moves as the board has cells."""
    if routine.owner or {*routine.parameters[:2]} != _ARGUMENTS:
        return
    function = unhidden(outline.spelling(routine.name, routine.module))
    for kind, module in outline.classes.items():
        if not (outline.method(kind, "actions") and outline.method(kind, "result")):
            continue
        lines = [
            f"game = {outline.spelling(kind.__name__, module)}()",
            "state = game.initial",
            "actions = sorted(game.actions(state))",
            f"assert len(actions) == {rules.size}",
            *taking_turns(rules, "state = game.result(state, actions[i])"),
            f"answer = {function}({', '.join(routine.parameters[:2])})",
            "answer = answer if answer in [*actions, None] else answer[-1]  # After its score.",
            "return None if answer is None else actions.index(answer)",
        ]
        adapter = written("bot", Seat(USUAL), standard_shapes(rules)["flat"], lines, outline)
        yield Reading("bot", adapter, (f"Assumed: the game is {kind.__name__}.",), form=kind)
