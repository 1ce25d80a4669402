"""Can one side force a win? The complete search for normal play."""

from noughts.solver.blocking import Blocking
from noughts.solver.chains import defences, find_chain
from noughts.solver.layout import Layout
from noughts.solver.prover import Prover
from noughts.solver.state import NO_MOVE, State
from noughts.solver.tasks import Task


class NormalProver(Prover):
    """Chains settle wins early, and the blocking search settles draws."""

    def __init__(self, layout: Layout) -> None:
        super().__init__()
        self._blocking = Blocking(layout)

    def is_lost(self, state: State) -> Task[bool]:
        if state.completions or not state.empty:
            return False
        for cell in state.choices((yield from defences(state))):
            if (yield self.winning_move(state.play(cell))) == NO_MOVE:
                return False
        return True

    def _attack(self, state: State) -> Task[int]:
        if chain := (yield from find_chain(state)):
            return chain.move
        untried = yield from defences(state)
        if not untried or (yield self._blocking.against_mover(state)) >= 0:
            return NO_MOVE
        for cell in state.choices(untried):
            if untried >> cell & 1:
                zone = yield self._blocking.against_move(state, cell)
                if zone >= 0:
                    untried &= zone  # Any attack outside the zone can be blocked too.
                elif (yield self.is_lost(state.play(cell))):
                    return cell
        return NO_MOVE
