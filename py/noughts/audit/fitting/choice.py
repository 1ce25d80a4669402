"""Choose a function and a reading of it, from their trials. Nothing here knows a language.

The source proposes and the trials only confirm. The likeliest reading stands unless another is
clearly better, so that a faulty bot isn't flattered by one that happened to do well.
"""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Final

from noughts.audit.fitting.readings import Candidate, NoFit, Reading, Runner
from noughts.audit.fitting.trials import Trial
from noughts.audit.guard import Failure
from noughts.audit.words import listed

_SECONDS_TO_FIT: Final = 3.0
_SECONDS_TO_IMPROVE: Final = 8.0
_SECONDS: Final = 3.0
_CLEARLY_FEWER: Final = 0.7
_MOST_CANDIDATES: Final = 12

Attempt = Callable[[Reading, float], Trial]
"""Tries a reading, and gives up after so many wrong answers."""


@dataclass(frozen=True)
class Fit:
    """`rivals` are the function's readings that weren't tried; `others`, other players."""

    name: str
    trial: Trial
    rivals: Iterator[Reading]
    others: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def choose(candidates: Sequence[Candidate], attempt: Attempt, runner: Runner) -> Fit:
    """The candidates come likeliest first. Raises `NoFit`."""
    deadline = time.process_time() + _SECONDS
    fits: dict[str, Fit] = {}
    named = {candidate.name: candidate for candidate in candidates}
    for candidate in candidates[:_MOST_CANDIDATES]:
        wanted = not any(_helps(candidate, named[name]) for name in fits)
        wanted &= candidate.evident or not fits or bool(candidate.calls & fits.keys())
        wanted &= time.process_time() < deadline + _SECONDS * bool(fits)
        if wanted and (fit := _fit(candidate, attempt)):
            if candidate.evident or not _is_a_menu(candidate, [named[name] for name in fits]):
                fits[candidate.name] = fit
        elif candidate is candidates[0] and _is_misspelling(failed := runner.furthest(candidate)):
            raise failed
    # A function that another player calls is its helper, and the caller may add faults of its own.
    players = [name for name in fits if not any(_helps(named[name], named[n]) for n in fits)]
    leading = [name for name in players if named[name].rank == candidates[0].rank]
    if not leading:
        failed = runner.furthest(candidates[0])
        evident = candidates[0].evident or list(named) == ["move"]
        if not evident:
            tried = listed([candidate.name for candidate in candidates[:5]], "or")
            cause = f"No bot or validator was found. Name the function to audit: {tried}."
            raise NoFit(Failure(cause, remedy="function"), failed.adapter)
        raise NoFit(failed.failure, failed.adapter, tuple(players))
    fit, notes = fits[leading[0]], list[str]()
    for other in candidates[:_MOST_CANDIDATES]:
        if other.name in fits or other.rank < named[fit.name].rank:
            continue
        failed, helps = runner.furthest(other), _helps(named[fit.name], other)
        if helps and not fit.trial.throughout:
            raise NoFit(failed.failure, failed.adapter, tuple(players))
        if helps and not notes:
            notes.append(f"{other.name}, which calls it, couldn't be called, so it is untested.")
    kind = fit.trial.reading.kind
    others = [n for n in players if n != fit.name and fits[n].trial.reading.kind == kind]
    return Fit(fit.name, fit.trial, fit.rivals, tuple(others), tuple(notes))


def clearly_better(rival: Trial, best: Trial) -> bool:
    if best.reading.grounded and not rival.reading.grounded:
        return False
    if rival.throughout and not best.throughout:
        return rival.wrong <= best.wrong
    # Nonsense beats a bot that plays to lose, and a random one varies by a move or two.
    margin = best.wrong - rival.wrong >= (3 if rival.wrong else 1)
    return margin and rival.wrong < _CLEARLY_FEWER * best.wrong and rival.beats_chance


def _fit(candidate: Candidate, attempt: Attempt) -> Fit | None:
    started = time.process_time()
    readings = iter(candidate.readings)
    best: Trial | None = None
    assumed: Trial | None = None
    for reading in readings:
        if best and best.reading.grounded and not reading.grounded:
            break
        plays = best and best.reading.kind == "bot" and best.throughout and best.beats_chance
        if best and plays and reading.shape != best.reading.shape:
            break  # It understands this board, and so its faults are its own.
        share = _CLEARLY_FEWER if best and best.throughout else 1
        trial = attempt(reading, share * best.wrong if best else math.inf)
        assumed = assumed or (trial if reading.assumed else None)
        if trial.fits and (best is None or clearly_better(trial, best)):
            best = trial
        if best and not best.wrong:
            break
        if time.process_time() - started > (_SECONDS_TO_IMPROVE if best else _SECONDS_TO_FIT):
            if best and not best.reading.hunch:
                best.reading = replace(best.reading, hunch="it is too slow to try every way")
            break
    best = best or assumed
    return Fit(candidate.name, best, readings) if best else None


def _is_a_menu(candidate: Candidate, players: Sequence[Candidate]) -> bool:
    """Whether it only seems to play because it hands over to one of several players."""
    called = [each for each in players if _helps(each, candidate)]
    return sum(not any(_helps(each, other) for other in called) for each in called) > 2


def _is_misspelling(failed: NoFit) -> bool:
    """That is wrong under every reading, so it is the answer that its author needs."""
    return failed.failure.cause.startswith(("NameError", "ReferenceError"))


def _helps(helper: Candidate, caller: Candidate) -> bool:
    return helper.name in caller.calls and caller.name not in helper.calls
