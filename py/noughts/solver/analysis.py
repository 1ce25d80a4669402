"""The work on one position: a complete search and a selective one take turns on one ledger."""

from functools import lru_cache
from itertools import islice

from noughts.board import Position, Rules
from noughts.solver.chains import defences, find_chain
from noughts.solver.layout import Layout, members
from noughts.solver.ledger import DRAW, LOSS, WIN, Ledger
from noughts.solver.lookahead import WIDTH, likeliest
from noughts.solver.misere import MisereProver
from noughts.solver.normal import NormalProver
from noughts.solver.prover import Prover
from noughts.solver.state import NO_MOVE, State
from noughts.solver.tasks import Runner, Task
from noughts.solver.threats import Threats

_GLANCE_STEPS = 300
_MOST_DEPTH = 12
_MOST_PLIES = 6
_PROVABLE_CELLS = 64  # With more empty cells, the complete search seldom ends.

_layout = lru_cache(maxsize=4)(Layout)


def _new_prover(rules: Rules) -> Prover:
    return MisereProver() if rules.misere else NormalProver(_layout(rules))


_kept_prover = lru_cache(maxsize=1)(_new_prover)


class Analysis:
    """Of an unfinished position.

    It builds on earlier proofs in the same game, unless `afresh`, so that a win once proved
    can be followed and a longer think doesn't start again.
    """

    def __init__(self, position: Position, *, afresh: bool = False) -> None:
        rules = position.rules
        self._state = State.of(position, _layout(rules))
        self._prover = _new_prover(rules) if afresh else _kept_prover(rules)
        self.ledger = Ledger(self._state)
        self._complete = Runner(self._prove())
        self._selective = Runner(self._probe())
        self._complete_share = 0.85 if position.empty.bit_count() <= _PROVABLE_CELLS else 0.4

    def glance(self) -> None:
        """A small, fixed amount of work, which is enough for a sensible move."""
        self._selective.run(steps=_GLANCE_STEPS)

    def work(self, seconds: float) -> None:
        share = 1 if self._selective.done else self._complete_share
        self._complete.run(seconds * share)
        if not self._complete.done:
            self._selective.run(seconds * (1 - share))

    def _prove(self) -> Task[None]:
        """Prove the position's outcome, and then that of each move."""
        state, ledger, prover = self._state, self.ledger, self._prover
        if (move := (yield prover.winning_move(state))) != NO_MOVE:
            ledger.at_least(move, WIN)
        else:
            for cell in ledger.open_moves():
                ledger.at_most(cell, DRAW)
            if not state.opposing and not state.layout.rules.misere:
                # Strategy stealing: a win for the second player would serve the first too.
                for cell in ledger.open_moves():
                    ledger.at_least(cell, DRAW)
        for cell in ledger.open_moves():
            after = state.play(cell)
            if ledger.ceiling[cell] == WIN:
                if (yield prover.is_lost(after)):
                    ledger.at_least(cell, WIN)
                    continue
                ledger.at_most(cell, DRAW)
            if ledger.ceiling[cell] > LOSS:
                if (yield prover.winning_move(after)) == NO_MOVE:
                    ledger.at_least(cell, DRAW)
                else:
                    ledger.refute(cell, _MOST_DEPTH + 2)

    def _probe(self) -> Task[None]:
        """Look ever deeper for wins by threats, for both sides, and for a likely move."""
        state, ledger = self._state, self.ledger
        if state.layout.rules.misere:
            return
        if chain := (yield find_chain(state)):
            ledger.at_least(chain.move, WIN)
        if not state.completions:
            for cell in members(state.empty ^ (yield defences(state))):
                if ledger.ceiling[cell] > LOSS:
                    ledger.refute(cell, 1)
        threats = Threats(self._prover.answers)
        for depth in range(_MOST_DEPTH):
            if depth and not ledger.settled:
                yield self._seek_win(threats, depth)
            likely = list(islice(ledger.open_moves(), 2 * WIDTH))
            if not ledger.settled and (plies := depth + 2) <= _MOST_PLIES:
                ledger.favour((yield likeliest(state, likely, plies)))
            yield self._test_moves(threats, depth)

    def _seek_win(self, threats: Threats, depth: int) -> Task[None]:
        if depth == 2 and (chain := (yield find_chain(self._state, thorough=True))):
            self.ledger.at_least(chain.move, WIN)
        elif (move := (yield threats.winning_move(self._state, depth))) != NO_MOVE:
            self.ledger.at_least(move, WIN)

    def _test_moves(self, threats: Threats, depth: int) -> Task[None]:
        """Refute the favourites until one stands. Once the outcome is known, test every move."""
        ledger = self.ledger
        for cell in ledger.open_moves():
            after = self._state.play(cell)
            if (yield threats.winning_move(after, depth)) != NO_MOVE:
                ledger.refute(cell, depth + 1)
            elif not ledger.settled:
                return
            elif ledger.ceiling[cell] == WIN and (yield threats.is_lost(after, depth)):
                ledger.at_least(cell, WIN)
