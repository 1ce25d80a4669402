"""Audit some JavaScript: load it, fit it unless it has an adapter, and have it graded."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Final, NamedTuple

from noughts.audit.conventions import Constraints, Kind
from noughts.audit.fitting.javascript.adapter import BLANK_ADAPTER
from noughts.audit.fitting.javascript.clicking import (
    grade_clicking,
    graded_by_clicking,
    second_opinion,
)
from noughts.audit.fitting.javascript.code import Code, by_path
from noughts.audit.fitting.javascript.entries import entries
from noughts.audit.fitting.javascript.fitter import NO_WAY, Fitter, place_of
from noughts.audit.fitting.javascript.runner import CLICKING, Doubted, JavaScriptRunner, page_doubt
from noughts.audit.fitting.javascript.starts import strongest_starts
from noughts.audit.fitting.ranking import VAGUE
from noughts.audit.fitting.readings import Candidate, NoFit
from noughts.audit.fitting.verdict import Examination, Graded, Withheld, is_faulted
from noughts.audit.guard import CodeError, Failure, Guard
from noughts.audit.runners.javascript.engine import started
from noughts.audit.runners.javascript.program import Program
from noughts.audit.words import listed
from noughts.board import Rules

_TRIES_BEFORE_PLAYING: Final = 150


class Wanted(NamedTuple):
    """What the user has said of the function to audit."""

    stated: Constraints = Constraints()
    name: str | None = None
    kind: Kind | None = None


@contextmanager
def loaded(
    source: str,
    filename: str,
    beside: Mapping[str, str],
    rules: Rules,
    seconds: float,
    guard: Guard,
    adapter: str,
) -> Iterator[JavaScriptRunner]:
    """A failure within becomes `NoFit`, with an adapter to edit."""
    runner = None
    try:
        with started() as send:
            runner = JavaScriptRunner(
                Program(source, filename, beside), send, rules, seconds, guard
            )
            yield runner
    except CodeError as error:
        raise _without_verdict(error, runner, adapter) from error


def fit_and_grade(runner: JavaScriptRunner, asked: Examination, wanted: Wanted) -> Graded:
    """Its page has the last word where no function can be called, or the one called is beaten."""
    if not runner.program.page or wanted not in (Wanted(), Wanted(kind="bot")):
        return _graded_by_calling(runner, asked, wanted)
    if starts := strongest_starts(runner, asked):
        runner.most_adaptations = runner.adaptations + _TRIES_BEFORE_PLAYING
        wanted = Wanted(kind="bot")
    try:
        called = _graded_by_calling(runner, asked, wanted)
    except CodeError as error:
        # An error with its line says more than a game that stopped.
        with suppress(*[CodeError] * bool(error.failure.line)):
            if starts:
                return graded_by_clicking(starts, runner, asked)
        raise
    return second_opinion(called, starts, runner, asked)


def grade_through(runner: JavaScriptRunner, asked: Examination, adapter: str) -> Graded:
    kind = runner.adapt(adapter)
    if CLICKING in adapter:
        return grade_clicking(adapter, asked)
    return asked.grade_through(adapter, kind)


def _graded_by_calling(runner: JavaScriptRunner, asked: Examination, wanted: Wanted) -> Graded:
    """Where a caller gets no verdict for want of a real page, the search that it calls may."""
    program = runner.program
    if not program.tops:
        raise CodeError(Failure("The page has no script of its own, or its files are missing."))
    code, values = Code(program.tops), by_path(runner.variables())
    found, passed_over = entries(code, values, wanted.name, wanted.kind), list[Withheld]()
    while True:
        candidates = [
            Candidate(
                entry.title,
                entry.rank,
                frozenset(e.title for e in found if e.function in code.reach(entry.function)[1:]),
                Fitter(entry, code, values, runner, asked, wanted.stated).readings(),
                evident=entry.rank > VAGUE,
            )
            for entry in found
        ]
        try:
            graded = _unless_doubted(runner, asked, candidates)
            if reason := _excuse(runner, graded.adapter) * is_faulted(graded.audit):
                raise Withheld(graded.name, reason, graded.adapter, graded.others)
            searches = any(code.searches(e.function) for e in found if e.title == graded.name)
            if passed_over and not searches and is_faulted(graded.audit):
                raise NoFit(passed_over[0].failure, graded.adapter)  # It may be only one rule.
            break
        except Withheld as withheld:
            passed_over.append(withheld)
            calls = next(each.calls for each in candidates if each.name == withheld.name)
            if not (found := [e for e in found if e.title in calls and e.rank == found[0].rank]):
                raise passed_over[0] from None
        except NoFit as error:
            raise passed_over[0] if passed_over else error from None
    notes = [
        f"{each.name}, which calls it, couldn't be called, so it is untested."
        for each in passed_over
    ]
    if program.suppliers:
        notes.append(f"Its game is made by {listed(program.suppliers)}, loaded with it.")
    if program.companions:
        notes.append(f"It shares its variables with {listed(program.companions)}, loaded with it.")
    return graded._replace(audit=replace(graded.audit, notes=(*graded.audit.notes, *notes)))


def _unless_doubted(
    runner: JavaScriptRunner, asked: Examination, candidates: list[Candidate]
) -> Graded:
    try:
        return asked.fit_and_grade(candidates)
    except Doubted as doubted:
        reading = doubted.reading
        raise Withheld(runner.titles[reading.adapter], reading.doubt, reading.adapter, ()) from None


def _without_verdict(error: CodeError, runner: JavaScriptRunner | None, adapter: str) -> NoFit:
    """What went wrong as the code loaded matters only now that it has failed."""
    failure = error.failure
    lacks = failure.cause.startswith("ReferenceError") or not (failure.line or failure.board)
    if (
        runner
        and runner.stumble
        and runner.stumble.line
        and lacks
        and not isinstance(error, Withheld)
    ):
        if failure.cause.startswith(NO_WAY):
            stop = f"It had stopped loading at {place_of(runner.stumble)}: {runner.stumble.cause}"
            failure = replace(failure, cause=f"{failure.cause.removesuffix('.')}. {stop}")
        elif "is not defined" not in failure.cause:
            failure = runner.stumble
    elif runner and runner.missing and not isinstance(error, Withheld):
        hint = f"It imports {runner.missing}, which is not among its files."
        failure = replace(failure, cause=f"{failure.cause.removesuffix('.')}. {hint}")
    adapter = getattr(error, "adapter", adapter) or BLANK_ADAPTER
    return NoFit(failure, adapter, getattr(error, "others", ()))


def _excuse(runner: JavaScriptRunner, adapter: str) -> str:
    if read := runner.read_page.get(adapter):
        return page_doubt(read)
    return f"it imports {runner.missing}, which is not among its files" * bool(runner.missing)
