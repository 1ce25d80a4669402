"""Can one side force a win? The complete search for normal play."""

from noughts.solver.blocking import Blocking
from noughts.solver.chains import defences, find_chain
from noughts.solver.layout import Layout
from noughts.solver.memo import Memo
from noughts.solver.state import NO_MOVE, State
from noughts.solver.tasks import Task


class Proof:
    """The side that tries to win is the attacker. The other, the defender, is content to draw."""

    def __init__(self, layout: Layout) -> None:
        self._blocking = Blocking(layout)
        self.answers = Memo()
        """The answers of `winning_move`, by the state's key."""

    def winning_move(self, state: State) -> Task[int]:
        """A move with which the side to move forces a win, or `NO_MOVE` if there is none."""
        move = self.answers.get(state.key)
        if move is None:
            move = self.answers.keep(state.key, (yield from self._attack(state)))
        return move

    def is_lost(self, state: State) -> Task[bool]:
        """Whether the side to move loses, whatever it does."""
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
                    untried &= zone
                elif (yield self.is_lost(state.play(cell))):
                    return cell
        return NO_MOVE
