"""The two questions that a complete search answers, in normal play or under misère."""

from abc import ABC, abstractmethod

from noughts.solver.memo import Memo
from noughts.solver.state import State
from noughts.solver.tasks import Task


class Prover(ABC):
    """The side that tries to win is the attacker. The other, the defender, is content to draw."""

    def __init__(self) -> None:
        self.answers = Memo()
        """The answers of `winning_move`, by the state's key."""

    def winning_move(self, state: State) -> Task[int]:
        """A move with which the side to move forces a win, or `NO_MOVE` if there is none."""
        move = self.answers.get(state.key)
        if move is None:
            move = self.answers.keep(state.key, (yield from self._attack(state)))
        return move

    @abstractmethod
    def is_lost(self, state: State) -> Task[bool]:
        """Whether the side to move loses, whatever it does."""

    @abstractmethod
    def _attack(self, state: State) -> Task[int]:
        """`winning_move`, without the memo."""
