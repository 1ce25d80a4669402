"""Wins in which every move threatens a chain, such as those by open threes in five in a row.

Only some attacks are tried, but every defence is. So a win is a proof, and a miss is not.
"""

from noughts.solver.chains import defences, find_chain
from noughts.solver.memo import Memo
from noughts.solver.state import NO_MOVE, State
from noughts.solver.tasks import Task

_ATTACKS_TRIED = 12


class Threats:
    """`depth` counts the attacker's free moves before the chain. Forced blocks don't count."""

    def __init__(self, answers: Memo) -> None:
        self._answers = answers  # Shared with the complete search, so it takes only wins.
        self._missed_at = Memo()

    def winning_move(self, state: State, depth: int) -> Task[int]:
        key = state.key
        if (known := self._answers.get(key)) is not None:
            return known
        if self._missed_at.get(key, -1) >= depth:
            return NO_MOVE
        if chain := (yield from find_chain(state)):
            return chain.move
        if state.threats:
            cells, depth_left = (yield from defences(state)), depth
        elif depth:
            cells = state.gaps(state.needs[2] | state.needs[3])
            cells, depth_left = cells and cells & (yield from defences(state)), depth - 1
        else:
            return NO_MOVE
        for cell in state.ranked(cells)[:_ATTACKS_TRIED]:
            if (yield self.is_lost(state.play(cell), depth_left)):
                return self._answers.keep(key, cell)
        self._missed_at.keep(key, depth)
        return NO_MOVE

    def is_lost(self, state: State, depth: int) -> Task[bool]:
        if state.completions:
            return False
        cells = yield from defences(state)
        if cells == state.empty:  # Nothing is threatened.
            return False
        for cell in state.ranked(cells):
            if (yield self.winning_move(state.play(cell), depth)) == NO_MOVE:
                return False
        return True
