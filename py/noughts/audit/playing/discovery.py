"""Find a way through a program's menus to a game against its computer, for each side."""

import heapq
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Final, NamedTuple

from noughts.audit.guard import CodeError
from noughts.audit.playing.menus import Option, options, words_of
from noughts.audit.playing.moves import Controls, controls_at
from noughts.audit.playing.recipe import Recipe
from noughts.audit.playing.sitting import Action
from noughts.audit.playing.trials import Stage, Trials
from noughts.board import Mark, Position, other
from noughts.budget import Budget

_LONGEST_START: Final = 8
_STEP_COST: Final = 0.1


class Found(NamedTuple):
    recipe: Recipe
    has_top_level: bool


@dataclass(order=True)
class _Step:
    """An action to try after some stage. The first, which launches the script, has neither."""

    cost: float
    order: int
    after: Stage | None = field(compare=False, default=None)
    action: Action | None = field(compare=False, default=None)
    has_top_level: bool = field(compare=False, default=False)
    coin: int = field(compare=False, default=0)


class Discovery:
    """The cheapest steps are tried first, so each side's game is the likeliest to be meant."""

    def __init__(self, trials: Trials, sides: Sequence[Mark]) -> None:
        self._trials, self._wanted = trials, set(sides)
        self._words = words_of(trials.program.trees.values())
        self._first = Position.start(trials.rules).to_move
        self._order, self._seen = count(), set[object]()
        self._found: dict[Mark, Found] = {}

    def games(self, budget: Budget) -> dict[Mark, Found]:
        queue = [_Step(0, next(self._order))]
        while queue and self._wanted and self._trials.has_time():
            budget.check(None, "Looking for a way to play it")
            with suppress(CodeError):
                for step in self._take(heapq.heappop(queue)):
                    heapq.heappush(queue, step)
        return self._found

    def _take(self, step: _Step) -> Iterator[_Step]:
        hasty = self._first not in self._wanted
        stage = self._trials.step(step.after, step.action, step.coin, hasty=hasty)
        if stage.tossed and not step.coin and not (step.after and step.after.tossed):
            yield replace(step, order=next(self._order), coin=1)
        if not stage.wait or self._is_known(step, stage):
            return
        offered, moves = options(stage.wait, self._words), list[Action]()
        is_early = not step.has_top_level and any(option.level > 0 for option in offered)
        for controls in controls_at(stage, self._trials):
            if (is_early and stage.wait.prompt is None) or self._is_game(step, stage, controls):
                moves = controls.moves
                break
        if stage.wait.prompt is None:
            offered = [option for option in offered if option.action not in moves]
        if len(stage.turns) <= _LONGEST_START and not (moves and stage.wait.prompt is not None):
            yield from (self._step_after(step, stage, option) for option in offered)

    def _step_after(self, step: _Step, stage: Stage, option: Option) -> _Step:
        top = option.level > 0 or (step.has_top_level and not option.level)
        cost = step.cost + option.cost + _STEP_COST
        return _Step(cost, next(self._order), stage, option.action, top, step.coin)

    def _is_known(self, step: _Step, stage: Stage) -> bool:
        """Whether a console only asks again, or the program is as it has been before."""
        if stage.question and step.after and stage.question == step.after.question:
            return True
        controls = stage.wait and tuple(stage.wait.controls)
        boards = frozenset(stage.view.boards.items())
        state = stage.question, controls, boards, stage.view.settings, step.has_top_level
        known = state in self._seen
        self._seen.add(state)
        return known

    def _is_game(self, step: _Step, stage: Stage, controls: Controls) -> bool:
        """Keeps it, if it is against the computer on a side that is wanted."""
        place, before = controls.place, stage.view.boards[controls.place]
        has_begun = controls.taken or len(set(before)) == 2
        if (self._first if has_begun else other(self._first)) not in self._wanted:
            return True
        cell = self._trials.rules.size // 2 - (self._trials.rules.size // 2 in controls.taken)
        replied = self._trials.move(stage, controls.moves[cell], hasty=False)
        changes = replied.changes(stage, place)
        if changes.pop(cell, None) != controls.mark or len(changes) != 1:
            return not changes  # Two people play, or the mark that was followed is the bot's.
        (mark,) = changes.values()
        opening = {cell for cell, shown in enumerate(before) if shown == mark}
        if mark == controls.mark or len(opening) > 1 or not controls.taken <= opening:
            return False
        side = self._first if opening else other(self._first)
        if side in self._wanted and replied.ran_audited_code:
            is_free = not stage.tossed or (opening and self._opens_either_way(step, stage))
            marks, coin = (controls.mark, mark), None if is_free else step.coin
            parts = stage.start, controls.moves, place.board, marks, place.part, coin
            self._found[side] = Found(Recipe(self._trials.script, *parts), step.has_top_level)
            self._wanted.remove(side)
            self._trials.hurry()
        return True

    def _opens_either_way(self, step: _Step, stage: Stage) -> bool:
        """If so, a toss is no choice of who begins, and it may be the bot's choice of a move."""
        flipped = self._trials.step(None, None, 1 - step.coin, hasty=False)
        for action in stage.start:
            flipped = self._trials.step(flipped, action, 1 - step.coin, hasty=False)
        return any(controls.taken for controls in controls_at(flipped, self._trials))
