"""The boards on which conventions are tried, and the leash for those calls."""

import random
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from types import FrameType
from typing import Any, Final

from noughts.audit.faults import find_fault
from noughts.audit.guard import Guard
from noughts.board import EMPTY, Grid, Mark, Position, Rules

_TRIAL_POSITIONS: Final = 40
_TRIAL_BLANKS: Final = 4  # With so few cells left, even a plain minimax answers at once.
_TRIAL_LINES: Final = 100_000


def trial_positions(rules: Rules, sides: Sequence[Mark]) -> list[Position]:
    """Late positions, with those first in which the move matters: they tell the marks apart."""
    games = _trial_games(rules, 100)
    turns = dict.fromkeys(at for game in games for at in game[:-1] if at.to_move in sides)
    blanks = max(_TRIAL_BLANKS, min((len(at.moves()) for at in turns), default=0))
    late = [at for at in turns if len(at.moves()) <= blanks]
    late.sort(key=lambda at: not any(find_fault(at, cell) for cell in at.moves()))
    return late[:_TRIAL_POSITIONS]


def _trial_games(rules: Rules, count: int) -> Iterator[list[Position]]:
    chance = random.Random(0)
    for _ in range(count):
        game = [Position.start(rules)]
        while moves := game[-1].moves():
            game.append(game[-1].play(chance.choice(moves)))
        yield game


def trial_grids(rules: Rules, full_only: bool) -> list[Grid]:
    """The ends of games, and each with one cell changed, which is often not valid."""
    chance, grids = random.Random(0), []
    for game in _trial_games(replace(rules, first="O" if rules.first == "O" else "X"), 16):
        for grid in (position.grid for position in game[-2:]):
            cells = [chance.randrange(rules.size), *grid.cells_with(EMPTY)[:1]]
            grids += [grid, *(grid.with_cell(cell, chance.choice("XO")) for cell in cells)]
    return [grid for grid in dict.fromkeys(grids) if not (full_only and EMPTY in grid.cells)]


@contextmanager
def few_lines(guard: Guard) -> Iterator[None]:
    """Halt a long loop: code that draws cells until one is blank never ends on the wrong marks."""

    def follow(frame: FrameType, event: str, argument: object) -> Any:
        lines = 0

        def count(frame: FrameType, event: str, argument: object) -> Any:
            nonlocal lines
            lines += 1
            if lines > _TRIAL_LINES:
                guard.halt("A trial call ran too long.")
            return count

        return count if frame.f_code.co_filename == guard.filename else None

    previous = sys.gettrace()
    sys.settrace(follow)
    try:
        yield
    finally:
        sys.settrace(previous)
