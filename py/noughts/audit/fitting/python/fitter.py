"""Propose the readings of each function that its source allows, and that a few calls bear out."""

import time
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, product
from typing import Any, Final

from noughts.audit.conventions import ADAPTED, Constraints, Kind, read_verdict
from noughts.audit.fitting.python import answers
from noughts.audit.fitting.python.adapter import Seat, unhidden, written
from noughts.audit.fitting.python.answers import PLAIN, Pick
from noughts.audit.fitting.python.boards import (
    Shape,
    standard_shapes,
    widget_shapes,
)
from noughts.audit.fitting.python.calls import Call, Caller
from noughts.audit.fitting.python.ending import stopped_at_its_move
from noughts.audit.fitting.python.entries import Entry, entries
from noughts.audit.fitting.python.flow import Flow
from noughts.audit.fitting.python.forms import Form, Forms
from noughts.audit.fitting.python.objects import Step
from noughts.audit.fitting.python.outline import Outline
from noughts.audit.fitting.python.plans import Plan, Planner
from noughts.audit.fitting.python.probe import Probe, probe
from noughts.audit.fitting.python.runner import PythonRunner
from noughts.audit.fitting.python.slots import SIDES
from noughts.audit.fitting.python.textbook import textbook_readings
from noughts.audit.fitting.python.validating import catching_refusals, verdict_picks
from noughts.audit.fitting.ranking import VAGUE
from noughts.audit.fitting.readings import Candidate, Reading
from noughts.audit.fitting.symbols import USUAL, Symbols
from noughts.audit.fitting.trials import trial_grids, trial_positions
from noughts.audit.fitting.verdict import Examination
from noughts.audit.guard import ADAPTER, Failure
from noughts.audit.words import listed, quoted

_PROBES: Final = 5
_SECONDS: Final = 1.5
_REHEARSED_FORMS: Final = 6
_UNSEARCHED: Final = "its search didn't run on the boards that were tried first"
_MOST_SETBACKS: Final = 4  # Then no other side or argument will make that blank or shape work.


def candidates(
    runner: PythonRunner,
    examination: Examination,
    constraints: Constraints,
    name: str | None = None,
    kind: Kind | None = None,
) -> list[Candidate]:
    outline = Outline(runner.modules)
    flow = Flow(outline)
    return [
        Candidate(
            entry.routine.title,
            entry.rank,
            frozenset(each.title for each in outline.reach(entry.routine)[1:]),
            _readings(entry, outline, flow, runner, examination, constraints),
            evident=entry.named or entry.rank > VAGUE,
        )
        for entry in entries(outline, name, kind)
    ]


def _readings(*arguments: Any) -> Iterator[Reading]:
    """A generator, so that a function that is never tried is never studied."""
    yield from _Fitter(*arguments).readings()


def _finds_moves(pick: Pick, probes: list[Probe], columns: int) -> bool:
    """Mostly legal, and not just as a row or a column may be when it is taken for a cell."""
    cells = [cell for each in probes if (cell := each.legal_move(pick)) is not None]
    spread = len(set(cells)) > 1 and not set(cells) <= set(range(columns))
    return 2 * len(cells) > _PROBES and (spread or len(cells) == _PROBES)


def _cells_in(shape: Shape, symbols: Symbols, plan: int) -> Hashable:
    """Equal for the readings that would meet the same TypeError."""
    return shape, symbols.blank, symbols.x.startswith('"'), plan


class _Fitter:
    def __init__(
        self,
        entry: Entry,
        outline: Outline,
        flow: Flow,
        runner: PythonRunner,
        examination: Examination,
        stated: Constraints,
    ) -> None:
        self._entry, self._outline, self._runner = entry, outline, runner
        self._asked, self._stated, self._rules = examination, stated, examination.rules
        self._planner = Planner(entry.routine, outline, flow, self._rules, stated.player)
        self._state = self._planner.state
        self._caller = Caller(entry.routine, outline, self._state, self._rules)
        self._forms = Forms(entry.routine, outline, self._planner, self._rules, stated)
        self._likeliest = next(self._forms.likeliest_first())
        self._reach = outline.reach(entry.routine)
        self._column_first = answers.answers_column_first(self._reach)
        self._searches = outline.searches(entry.routine)
        self._setbacks: Counter[object] = Counter()
        self._deadline = time.process_time() + _SECONDS

    def readings(self) -> Iterator[Reading]:
        if self._stated == Constraints():
            yield from textbook_readings(self._entry.routine, self._outline, self._rules)
        plans = self._plans()
        for grounded, plan in product((True, False), plans):
            self._deadline = time.process_time() + (_SECONDS if grounded else _SECONDS / 4)
            for kind, form, seat, call, assumed in self._setups(plan, grounded):
                self._asked.budget.check(None, "Working out how to call it")
                if time.process_time() > self._deadline:
                    break
                doubt, hunch = self._doubt(plan, call, form), self._hunch(kind, call)
                for reading in self._confirmed(kind, plan, form.shape, seat, call, assumed):
                    yield replace(
                        reading, grounded=grounded, doubt=doubt, hunch=hunch or reading.hunch
                    )
                    self._deadline = time.process_time() + _SECONDS  # It is on the right track.
        if name := self._caller.lacking or self._planner.second_board:
            self._fail_early(Failure(f"It isn't clear what to pass as {name}."), [])

    def _plans(self) -> list[Plan]:
        """A constructor may refuse a board in the wrong form, so a few are rehearsed."""
        for form in islice(self._forms.likeliest_first(), _REHEARSED_FORMS):
            if plans := list(self._planner.plans(partial(self._rehearse, form))):
                return plans
        return []

    def _setups(self, plan: Plan, grounded: bool) -> Iterator[tuple[Kind, Form, Seat, Call, bool]]:
        forms = enumerate(self._forms.likeliest_first(plan))
        for (number, form), kind in product(forms, self._entry.kinds):
            assumed = not number and len(plan.slots) <= 2 and self._is_assumed(form)
            keys = form.symbols.blank, _cells_in(form.shape, form.symbols, id(plan))
            for seat in (
                self._forms.seats(kind, plan, form.symbols) if form.grounded == grounded else ()
            ):
                for call in self._caller.calls(plan, seat):
                    if max(self._setbacks[key] for key in keys) < _MOST_SETBACKS:
                        yield kind, form, seat, call, assumed

    def _confirmed(
        self, kind: Kind, plan: Plan, shape: Shape, seat: Seat, call: Call, assumed: bool
    ) -> Iterator[Reading]:
        if kind == "validator" and self._entry.is_called_a_validator:
            call = call._replace(lines=catching_refusals(call.lines, self._entry.routine))
        probes = self._probes(kind, shape, seat, call)
        answered = [each for each in probes if not each.failure]
        if kind == "bot":
            picks = self._legal_picks(plan, shape, seat, probes)
        else:
            given = [each.names["answer"] for each in answered]
            picks = [*verdict_picks(self._entry.routine, given)] * (2 * len(given) > _PROBES)
        self._note_failure(probes, kind, seat, shape, call, bool(picks))
        usual = self._usual_pick(kind, shape, answered) if assumed else None
        if kind == "bot" and all(pick.is_marked for pick in picks):
            stopped = call._replace(lines=stopped_at_its_move(call.lines, self._reach))
            probes = self._probes(kind, shape, seat, stopped) if stopped.lines else []
            if marked := [p for p in self._legal_picks(plan, shape, seat, probes) if p.is_marked]:
                call, picks, usual = stopped, marked, None
        is_silent = answered and all(each.names["answer"] is None for each in answered)
        if kind == "bot" and not picks and is_silent and "print" in self._entry.routine.called:
            heard = call._replace(lines=answers.read_from_its_output(call.lines))
            if picks := self._legal_picks(
                plan, shape, seat, self._probes(kind, shape, seat, heard)
            ):
                call, usual = heard, None
        picks += [usual] if usual and usual not in picks and (kind == "bot" or not picks) else []
        for pick in picks:
            said = [f"the board is {shape.words}, with {seat.words()}", *call.words]
            said += [pick.words] * (kind == "bot" or pick != PLAIN)
            notes = [f"Assumed: {'; '.join(said)}."]
            if not pick.is_marked and any(self._has_changed(each, shape) for each in answered):
                notes.append("It changes the board that it is given, so each call gets a copy.")
            adapter = self._adapter(kind, seat, shape, [*call.lines, *pick.lines])
            form = kind, shape, frozenset(seat.symbols)
            is_usual, hunch = pick == usual, _UNSEARCHED * self._skips_its_search(answered)
            yield Reading(
                kind, adapter, tuple(notes), form, assumed=is_usual, hunch=hunch, shape=shape
            )

    def _skips_its_search(self, probes: list[Probe]) -> bool:
        ran = {line for each in probes for line in each.lines}
        recursive = [each for each in self._reach if self._outline.recurses(each)]
        lines = {
            (each.module.names.get("__file__"), getattr(node, "lineno", 0))
            for each in recursive
            for node in each.nodes
        }
        return self._searches and bool(recursive) and ran.isdisjoint(lines)

    def _probes(self, kind: Kind, shape: Shape, seat: Seat, call: Call) -> list[Probe]:
        adapter = self._adapter(kind, seat, shape, [*call.lines, "return locals()"])
        boards = (
            trial_positions(self._rules, self._asked.sides)
            if kind == "bot"
            else trial_grids(self._rules, self._asked.full_only)
        )
        probes: list[Probe] = []
        for index in range(_PROBES):
            probes.append(found := probe(self._runner, adapter, boards[index * 3 % len(boards)]))
            failures = sum(bool(each.failure) for each in probes)
            if 2 * failures > _PROBES or (found.endless and failures == len(probes)):
                self._setbacks[seat.symbols.blank] += found.hopeless * _MOST_SETBACKS // 2
                self._setbacks[_cells_in(shape, seat.symbols, call.plan)] += found.misshapen
                break
        return probes

    def _legal_picks(self, plan: Plan, shape: Shape, seat: Seat, probes: list[Probe]) -> list[Pick]:
        picks = self._picks(plan, shape, seat.mine, [each for each in probes if not each.failure])
        return [pick for pick in picks if _finds_moves(pick, probes, self._rules.columns)]

    def _picks(self, plan: Plan, shape: Shape, mine: str, probes: list[Probe]) -> list[Pick]:
        swapped = (
            plan.replay.column_first if plan.replay and plan.replay.board else self._column_first
        )
        given = [each.names["answer"] for each in probes]
        picks = [pick for answer in given for pick in answers.returned(answer, shape, swapped)]
        picks = [pick for pick in picks if self._stated.count_from in (None, pick.counts_from)]
        places = [each.place for each in plan.boards] or ["grid"]
        # A board held by a module or a global object has been replaced by the later probes'.
        places += ["grid"] * any(each.is_shared for each in plan.boards)
        picks += [answers.marked_on(place, shape, mine) for place in places]
        picks += [pick for answer in given for pick in answers.boards_returned(answer, shape, mine)]
        for each in plan.variables if probes else []:
            if answers.may_hold_a_move(each.name) and self._state.is_set_here(each.name):
                picks += answers.kept_in(each.place, probes[0].value(each.place), shape)
        return list(dict.fromkeys(picks))

    def _usual_pick(self, kind: Kind, shape: Shape, answered: list[Probe]) -> Pick | None:
        """The documented way to answer, if nothing that it returned points to another."""
        given = [each.names["answer"] for each in answered]
        plain = [isinstance(each, int | None) or read_verdict(each) is not None for each in given]
        if not (self._stated.layout and self._stated.marks) and not (plain and all(plain)):
            return None
        origin = shape.first if self._stated.count_from is None else self._stated.count_from
        picks = list(answers.kept_in("answer", 0, shape._replace(first=0)))
        return picks[origin] if kind == "bot" else PLAIN

    def _is_assumed(self, form: Form) -> bool:
        shape, symbols, _ = form
        if not self._entry.named and self._entry.routine.title not in ADAPTED.values():
            return False
        flat = self._stated.layout or shape == standard_shapes(self._rules)["flat"]
        return bool(flat and (self._stated.marks or symbols == USUAL))

    def _hunch(self, kind: Kind, call: Call) -> str:
        if kind == "validator" and not (self._entry.named or self._entry.is_called_a_validator):
            return "nothing shows that it is a validator"
        return f"the adapter guesses at {listed(sorted({*call.guessed}))}" if call.guessed else ""

    def _doubt(self, plan: Plan, call: Call, form: Form) -> str:
        shape, symbols, _ = form
        if call.unset:
            return (
                f"it reads {listed(sorted({*call.unset}))}, which the rest of the program keeps up"
            )
        if unknown := [slot.name for slot in plan.slots if slot.unexplained]:
            return f"it isn't clear what to pass as {listed(unknown)}"
        if self._state.reads_widgets and shape not in widget_shapes(self._rules):
            return "it reads the window's buttons as well as the board"
        mentioned = [*self._forms.evidence.mentioned, *self._forms.evidence.anywhere]
        guessed = not self._stated.marks and not {*symbols[:2]} & {*mentioned}
        is_told_both = sum(slot.role in SIDES or bool(slot.part) for slot in plan.slots) > 1
        if guessed and self._searches and not is_told_both:
            return "its marks are only a guess"
        return ""

    def _has_changed(self, found: Probe, shape: Shape) -> bool:
        return bool(found.value(f"{shape.flatten.format('grid')} != cells"))

    def _note_failure(
        self, probes: list[Probe], kind: Kind, seat: Seat, shape: Shape, call: Call, fits: bool
    ) -> None:
        last = max(probes, key=lambda each: (bool(each.failure), len(each.lines)))
        failure = last.failure
        if failure is None:
            answer = quoted(last.names["answer"])
            wanted = "an empty cell" if kind == "bot" else "True or False"
            cause = f"It returned {answer}, not {wanted}."
            unsteady = "Its answers don't follow the board, however it is given."
            failure = Failure(unsteady if fits else cause, board=last.grid)
        # An error in their own lines says most, and a misspelt name is wrong under any reading.
        progress = 2 * len(last.lines) + (failure.file != ADAPTER and bool(failure.line))
        progress += 1_000 * failure.cause.startswith("NameError")
        progress = 1 if failure.file == ADAPTER else progress
        self._fail(progress, failure, kind, seat, shape, call.lines)

    def _fail(
        self,
        progress: int,
        failure: Failure,
        kind: Kind,
        seat: Seat,
        shape: Shape,
        lines: list[str],
    ) -> None:
        adapter = self._adapter(kind, seat, shape, [*lines, *PLAIN.lines])
        self._runner.failed(self._entry.routine.title, progress, failure, adapter)

    def _fail_early(self, failure: Failure, lines: list[str]) -> None:
        """No call could be put together, so the adapter leaves its arguments to the user."""
        routine, (shape, symbols, _) = self._entry.routine, self._likeliest
        owner = routine.owner and ("bot." if lines else f"{routine.owner}().")
        call = f"answer = {owner}{unhidden(routine.name)}(grid, ...)"
        self._fail(0, failure, self._entry.kinds[0], Seat(symbols), shape, [*lines, call])

    def _rehearse(self, form: Form, made: list[Step], more: list[str]) -> dict[str, Any] | None:
        seat = Seat(form.symbols)
        lines = [line for step in made for line in self._caller.lines(step, seat)[:1]]
        if len(lines) < len(made) or time.process_time() > self._deadline:
            return None
        adapter = self._adapter("bot", seat, form.shape, [*lines, *more, "return locals()"])
        found = probe(self._runner, adapter, trial_positions(self._rules, self._asked.sides)[0])
        if found.failure and not more:
            self._fail_early(found.failure, lines)
        return None if found.failure else found.names

    def _adapter(self, kind: Kind, seat: Seat, shape: Shape, lines: list[str]) -> str:
        return written(kind, seat, shape, lines, self._outline)
