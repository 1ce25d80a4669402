"""Work out a function's conventions: from the constants in its code, then by trial calls.

The usual conventions are kept if they work, and any other must do better than those before it
to be chosen, so that a faulty function isn't flattered by a form that it was never written for.
"""

import inspect
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Final, NamedTuple

from noughts.audit.clues import likely_marks, takes_player
from noughts.audit.conventions import LAYOUTS, Conventions, Layout, Marks, Wishes
from noughts.audit.faults import find_fault
from noughts.audit.guard import CodeError, Failure, Guard, Raised
from noughts.audit.source import Function
from noughts.audit.subject import Subject
from noughts.audit.trials import few_lines, trial_grids, trial_positions
from noughts.board import Mark, Rules
from noughts.budget import Budget
from noughts.validity import judge

_NOTE: Final = "Working out its conventions"


class Score(NamedTuple):
    """How a function fared on the trial boards. Higher is better."""

    throughout: bool = False
    usable: int = 0
    right: int = 0


def bot_conventions(
    function: Function,
    wishes: Wishes,
    rules: Rules,
    sides: Sequence[Mark],
    guard: Guard,
    budget: Budget,
) -> Conventions:
    positions = trial_positions(rules, sides)

    def score(conventions: Conventions) -> Score:
        subject, legal, good = Subject(function, conventions, guard), 0, 0
        for position in positions:
            budget.check(None, _NOTE)
            with suppress(Raised), few_lines(guard):
                answer = subject.move(position)
                legal += answer in position.moves()
                good += find_fault(position, answer) is None
        throughout = legal == len(positions)
        if not throughout and (legal * 2 <= len(positions) or conventions.count_from):
            return Score()  # A few legal moves can be luck.
        return Score(throughout, legal, good)

    player = takes_player(function) if wishes.player is None else wishes.player
    origins = (0, 1) if wishes.count_from is None else (wishes.count_from,)
    forms = [(layout, origin) for origin in origins for layout in _layouts(wishes)]
    return _best(function, wishes, forms, player, score, first_form_suffices=True)


def validator_conventions(
    function: Function, wishes: Wishes, rules: Rules, full_only: bool, guard: Guard, budget: Budget
) -> Conventions:
    grids = trial_grids(rules, full_only)

    def score(conventions: Conventions) -> Score:
        subject, answers = Subject(function, conventions, guard), {}
        for grid in grids:
            budget.check(None, _NOTE)
            with suppress(Raised), few_lines(guard):
                answers[grid] = subject.accepts(grid)
        if len(set(answers.values())) < 2:
            return Score()  # One answer to everything shows no grasp of the board.
        right = sum(judge(grid, rules).valid == answer for grid, answer in answers.items())
        return Score(len(answers) == len(grids), len(answers), right)

    forms = [(layout, 0) for layout in _layouts(wishes)]
    return _best(function, wishes, forms, False, score, first_form_suffices=False)


def _best(
    function: Function,
    wishes: Wishes,
    forms: Sequence[tuple[Layout, int]],
    player: bool,
    score: Callable[[Conventions], Score],
    first_form_suffices: bool,
) -> Conventions:
    _check_arguments(function, player)
    choices = [Marks.named(wishes.marks)] if wishes.marks else likely_marks(function)
    candidates = [
        Conventions(layout, marks, player, origin)
        for marks in choices
        for layout, origin in forms
        if marks.suit(layout)
    ] or [Conventions(forms[0][0], Marks(), player, forms[0][1])]
    best, top = candidates[0], Score()
    settled: set[Marks] = set()
    for conventions in candidates if len(candidates) > 1 else []:
        if conventions.marks in settled:
            continue
        try:
            found = score(conventions)
        except CodeError:  # It hung or quit. If these marks are chosen, the audit will say so.
            settled.add(conventions.marks)
            continue
        if found.throughout and conventions is candidates[0] and conventions.marks == Marks():
            return conventions
        if found > top:
            best, top = conventions, found
        if found.throughout and first_form_suffices:
            settled.add(conventions.marks)
    return best


def _layouts(wishes: Wishes) -> list[Layout]:
    return [wishes.layout] if wishes.layout else list(LAYOUTS)


def _check_arguments(function: Function, player: bool) -> None:
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return
    try:
        signature.bind(*[None] * (1 + player))
    except TypeError as error:
        given = "the board and the player" if player else "the board alone"
        cause = f"The function can't be called with {given}: {error}. Wrap it in one that can."
        raise CodeError(Failure(cause)) from None
