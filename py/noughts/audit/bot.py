"""Grade a bot: whether it can be beaten, its chances, and its faults."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import inf

from noughts.audit.causes import Choices, likely_cause
from noughts.audit.chances import Pairing, pairings
from noughts.audit.faults import Fault
from noughts.audit.game import Defeat
from noughts.audit.survey import Ask, Survey, commonest_fault, survey, sweep
from noughts.board import Mark, Position, Rules, other
from noughts.board.graph import GameGraph
from noughts.budget import Budget
from noughts.players.player import FORFEIT, Weights
from noughts.solver import move_values
from noughts.words import counted


@dataclass(frozen=True)
class Gaps:
    """A sparse table that plays at random in its gaps: `missing` of the `positions` it meets."""

    missing: int
    positions: int
    against: Mapping[str, Pairing]
    defeat: Defeat | None

    def __str__(self) -> str:
        boards = counted(self.positions, "board")
        return f"it has no entry for {self.missing:,} of the {boards} that it can reach"


@dataclass(frozen=True, repr=False)
class SideAudit:
    """The bot as one side. `doubt` says why its figures are estimates, if they are.

    `faults` lie in the positions that some opponent can lead it to, and `unreachable_faults`
    in the others, of which `unchecked` weren't tried. Both come earliest first.
    """

    side: Mark
    rules: Rules
    defeat: Defeat | None
    doubt: str
    against: Mapping[str, Pairing]
    reachable: int
    faults: tuple[Fault, ...]
    unreachable: int
    unreachable_faults: tuple[Fault, ...]
    unchecked: int
    moves: Mapping[Position, Weights] = field(default_factory=dict, compare=False)
    """What it plays in each position that it can reach, and in those others where that is known."""
    cause: str = ""
    gaps: Gaps | None = None
    proviso: str = ""
    """An assumption that the verdict depends on, as in "if ties go to the first cell"."""

    @property
    def exact(self) -> bool:
        return not self.doubt

    @property
    def unbeatable(self) -> bool:
        return self.exact and self.defeat is None

    @property
    def losing_game(self) -> tuple[int, ...] | None:
        return self.defeat.moves if self.defeat else None

    @property
    def sentence(self) -> str:
        return f"{self._verdict[:-1]}, {self.proviso}." if self.proviso else self._verdict

    @property
    def _verdict(self) -> str:
        if self.defeat is None:
            if self.exact:
                return f"As {self.side} it is unbeatable."
            return f"As {self.side} no loss was found, but a sample can't prove it unbeatable."
        if self.defeat.forfeit and self.gaps:
            return f"As {self.side} it is sparse: {self.gaps}."
        if self.defeat.forfeit:
            return f"As {self.side} it forfeits: on {self.defeat.end} it has no legal move."
        beaten = f"As {self.side} it can be beaten in {counted(len(self.defeat.moves), 'move')}"
        return beaten + (", though perfect play loses too." if self._doomed else ".")

    @property
    def shown_defeat(self) -> Defeat | None:
        """A gap in a table is no lost game, unless a random move there can lose one."""
        return (
            self.gaps.defeat if self.gaps and self.defeat and self.defeat.forfeit else self.defeat
        )

    @property
    def defeat_title(self) -> str:
        lucky = "" if self.shown_defeat is self.defeat else ", if it plays at random in the gaps"
        return f"The shortest game that beats it as {self.side}{lucky}"

    @property
    def sparseness(self) -> str:
        """What follows the verdict on a sparse table."""
        if not self.gaps or not self.defeat:
            return ""
        if not self.defeat.forfeit:
            return f"It is also sparse: {self.gaps}. These chances are for random play there."
        moves = len(self.gaps.defeat.moves) if self.gaps.defeat else 0
        fate = f"can be beaten in {counted(moves, 'move')}" if moves else "still never loses"
        return f"If it plays at random in the gaps it {fate}, and has these chances."

    @property
    def caveat(self) -> str:
        return self.doubt and f"These figures are estimates from a sample, as {self.doubt}."

    @property
    def reachable_summary(self) -> str:
        reaches = "can reach" if self.exact else "reached"
        positions = counted(self.reachable, "position")
        return f"{_found(self.faults)} in the {positions} that it {reaches}{self._by_entries}."

    @property
    def unreachable_summary(self) -> str:
        reaches = "can't reach" if self.exact else "didn't reach"
        positions = counted(self.unreachable, "position")
        words = f"{_found(self.unreachable_faults)} in the {positions} that it {reaches}"
        if not self.unchecked:
            return f"{words}{self._by_entries}."
        return (
            f"{words}, of which {self.unchecked:,} were not tried, for lack of time. These "
            "counts may differ on another run; the verdict doesn't depend on them."
        )

    @property
    def _by_entries(self) -> str:
        return " by its entries alone" if self.gaps else ""

    @property
    def _doomed(self) -> bool:
        start = Position.start(self.rules)
        outcomes = {value.outcome for value in move_values(start)}
        return outcomes == {"loss"} if start.to_move == self.side else "win" in outcomes

    def __repr__(self) -> str:
        if self.defeat and self.defeat.moves:
            return f"{self.sentence[:-1]}: {self.defeat} ({self.defeat.end})."
        if self.faults and not self.defeat:
            return f"{self.sentence} {self.faults[0].name} ({self.faults[0].position})."
        return self.sentence


@dataclass(frozen=True, repr=False)
class BotAudit:
    """True when the bot has no fault in any position that it can reach."""

    sides: Mapping[Mark, SideAudit]
    notes: tuple[str, ...] = ()

    @property
    def unbeatable(self) -> bool:
        return all(side.unbeatable for side in self.sides.values())

    @property
    def losing_game(self) -> tuple[int, ...] | None:
        """The shortest on any side that was audited."""
        defeats = [side.defeat for side in self.sides.values() if side.defeat]
        return min(defeats, key=_directness).moves if defeats else None

    def __bool__(self) -> bool:
        return not any(side.faults for side in self.sides.values())

    def __repr__(self) -> str:
        # pytest shows 240 characters of this when an assertion fails.
        return f"<{' '.join(map(repr, self.sides.values()))}>"


def grade_side(
    ask: Ask, graph: GameGraph, side: Mark, budget: Budget, patient: bool = False
) -> SideAudit:
    """If `patient`, even a slow bot is asked about the boards that it can't reach."""
    found = survey(ask, graph, side, budget)
    turns = filter(found.has_turn, range(len(graph.positions)))
    others = [graph.positions[number] for number in turns if number not in found.answers]
    swept = list(sweep(ask, others, inf if patient else found.sweep_seconds, budget))
    faults = _faults(found, budget)
    reached = (graph.positions[number] for number in found.answers)
    moves = {position: found.weights(position) for position in reached}
    return SideAudit(
        side=side,
        rules=graph.rules,
        defeat=_shortest_defeat(found),
        doubt=found.doubt,
        against=pairings(found, budget),
        reachable=len(found.answers),
        faults=faults,
        unreachable=len(others),
        unreachable_faults=tuple(tried.fault for tried in reversed(swept) if tried.fault),
        unchecked=len(others) - len(swept),
        moves=moves | {tried.position: tried.weights for tried in swept if tried.weights},
        cause=likely_cause(_choices(moves), faults) if faults else "",
    )


def first_departure(ask: Ask, audit: SideAudit) -> tuple[Position, object] | None:
    """Where a bot that is asked again leaves the game that beat it, and its answer there."""
    position = Position.start(audit.rules)
    for cell in audit.losing_game or ():
        if position.to_move == audit.side and (answer := ask(position)) != cell:
            return position, answer
        position = position.play(cell)
    return None


def _choices(weights: Mapping[Position, Weights]) -> Choices:
    return {position: moves for position, moves in weights.items() if FORFEIT not in moves}


def _found(faults: tuple[Fault, ...]) -> str:
    return counted(len(faults), "fault") if faults else "No faults"


def _faults(found: Survey, budget: Budget) -> tuple[Fault, ...]:
    faults = []
    for number, answers in sorted(found.answers.items()):
        budget.check(None, "Grading its moves")
        faults.append(commonest_fault(found.graph.positions[number], answers))
    return tuple(filter(None, faults))


def _shortest_defeat(found: Survey) -> Defeat | None:
    graph = found.graph
    defeats = (
        Defeat(game, graph.positions[number])
        for number, game in found.reach()
        if graph.positions[number].winner == other(found.side)
        or not found.answers.get(number, {}).keys() <= graph.children[number].keys()
    )
    return min(defeats, key=_directness, default=None)


def _directness(defeat: Defeat) -> tuple[bool, int]:
    """A game that is played out says more than a forfeit, which the faults list anyway."""
    return defeat.forfeit, len(defeat.moves)
