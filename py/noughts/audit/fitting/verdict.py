"""Fit, grade, and look again before blaming. Nothing here knows a language."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final, NamedTuple

from noughts.audit.bot import BotAudit, SideAudit, first_departure, grade_side
from noughts.audit.conventions import Kind
from noughts.audit.fitting.choice import Fit, choose
from noughts.audit.fitting.readings import Candidate, NoFit, Reading, Runner
from noughts.audit.fitting.trials import Boards, Trial, trial_grids, trial_positions, try_reading
from noughts.audit.guard import CodeError, Failure
from noughts.audit.validator import ValidatorAudit, grade_validator
from noughts.audit.words import listed
from noughts.board import Mark, Rules
from noughts.board.graph import game_graph
from noughts.budget import Budget

_SECOND_LOOK_BOARDS: Final = 8
_SECOND_LOOK_SECONDS: Final = 2.0

Audit = BotAudit | ValidatorAudit


class Graded(NamedTuple):
    audit: Audit
    adapter: str
    others: tuple[str, ...] = ()
    name: str = ""


class Withheld(NoFit):
    """The function `name` went wrong, and the adapter may be to blame."""

    def __init__(self, name: str, doubt: str, adapter: str, others: tuple[str, ...]) -> None:
        cause = f"No verdict: {name} went wrong, but that may be how it was called, as {doubt}."
        super().__init__(Failure(cause), adapter, others)
        self.name = name


@dataclass(frozen=True)
class Examination:
    """What is asked of some code, and the runner that puts the questions to it."""

    runner: Runner
    rules: Rules
    sides: tuple[Mark, ...]
    full_only: bool
    budget: Budget
    patient: bool = False

    def fit_and_grade(self, candidates: Sequence[Candidate]) -> Graded:
        fit = choose(candidates, self._attempt, self.runner)
        reading = fit.trial.reading
        if (doubt := reading.doubt or reading.hunch) and not fit.trial.beats_chance:
            raise _withheld(fit, doubt)
        audit = self.grade(reading, fit.others)
        if _failed_on(audit) and (rival := self._second_look(fit, _failed_on(audit))):
            try:
                again = self.grade(rival)
            except CodeError:
                again = audit
            if not _failed_on(again):
                reading, audit = rival, again
        if reading.doubt and _failed_on(audit):
            raise _withheld(fit, reading.doubt)
        notes = [f"The {reading.kind} is the function {fit.name}.", *reading.notes, *fit.notes]
        if reading.hunch and _failed_on(audit):
            notes.append(f"Its faults may come from how it was called, as {reading.hunch}.")
        if fit.others:
            notes.append(f"The code also has {listed(fit.others)}, which can be audited by name.")
        audit = replace(audit, notes=(*notes, *audit.notes))
        return Graded(audit, reading.adapter, fit.others, fit.name)

    def grade_through(self, adapter: str, kind: Kind) -> Graded:
        """With the user's own adapter, as it stands."""
        audit = self.grade(Reading(kind, adapter))
        notes = (f"The {kind} was called through your adapter.", *audit.notes)
        return Graded(replace(audit, notes=notes), adapter)

    def grade(self, reading: Reading, others: tuple[str, ...] = ()) -> Audit:
        try:
            if reading.kind == "validator":
                accepts = self.runner.asker(reading, afresh=True)
                return grade_validator(accepts, self.rules, self.full_only, self.budget)
            graph, sides = game_graph(self.rules, self.budget), {}
            for side in self.sides:  # Afresh, as its cache may not record who began the game.
                ask = self.runner.asker(reading, afresh=True)
                sides[side] = grade_side(ask, graph, side, self.budget, self.patient)
            unrepeated = [side for side in sides if not self._loses_afresh(reading, sides[side])]
        except CodeError as error:
            raise NoFit(error.failure, reading.adapter, others) from error
        audit = BotAudit(sides)
        notes = [
            f"Loaded afresh, it doesn't play that game as {side}. So its moves depend on the "
            "boards that it has met before, as when a cache holds wrong values."
            for side in unrepeated
        ]
        return replace(audit, notes=(*notes, *_one_sidedness(audit)))

    def _loses_afresh(self, reading: Reading, audit: SideAudit) -> bool:
        """Whether a first game may follow its defeat. Another of its draws is no sign against."""
        if not (audit.exact and audit.defeat) or audit.defeat.forfeit:
            return True
        if not (departure := first_departure(self.runner.asker(reading, afresh=True), audit)):
            return True
        position, answer = departure
        return isinstance(answer, dict) or answer in audit.moves[position]

    def _attempt(self, reading: Reading, tolerance: float, boards: Boards | None = None) -> Trial:
        if boards is None and reading.kind == "bot":
            boards = trial_positions(self.rules, self.sides)
        elif boards is None:
            boards = trial_grids(self.rules, self.full_only)
        return try_reading(reading, boards, self.rules, self.runner, self.budget, tolerance)

    def _second_look(self, fit: Fit, failed: Boards) -> Reading | None:
        """Another reading that the code allows, and that is right wherever this one failed.

        The trials have settled the form of the board: another could only hide a rare fault.
        """
        deadline, chosen = time.process_time() + _SECOND_LOOK_SECONDS, fit.trial.reading
        for rival in fit.rivals:
            if time.process_time() > deadline or rival.grounded < chosen.grounded:
                break
            alike = rival.form == chosen.form and not self._attempt(rival, 0).wrong
            if alike and not self._attempt(rival, 0, failed).wrong:
                return rival
        return None


def _withheld(fit: Fit, doubt: str) -> Withheld:
    return Withheld(fit.name, doubt, fit.trial.reading.adapter, fit.others)


def is_faulted(audit: Audit) -> bool:
    return bool(_failed_on(audit))


def _failed_on(audit: Audit) -> Boards:
    """The latest boards with a fault that matters, since a search is quickest there."""
    if isinstance(audit, ValidatorAudit):
        return [mistake.simplest.grid for mistake in audit.mistakes]
    faults = [f for side in audit.sides.values() for f in side.faults if f.kind != "slow_win"]
    positions = sorted((fault.position for fault in faults), key=lambda position: -position.ply)
    return positions[:_SECOND_LOOK_BOARDS]


def _one_sidedness(audit: BotAudit) -> tuple[str, ...]:
    sound = [side for side in audit.sides.values() if side.unbeatable]
    if len(audit.sides) < 2 or len(sound) != 1 or not _failed_on(audit):
        return ()
    side = sound[0]
    turn = "first" if side.side == side.rules.first else "second"
    return (f"It is sound only as {side.side}, so it may have been written to go {turn}.",)
