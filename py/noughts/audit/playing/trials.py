"""Try one more action on a program, and see what it then holds."""

import time
from typing import Final, NamedTuple

from noughts.audit.playing.boards import Cells, Place, View, read, view
from noughts.audit.playing.game import MOST_FRAMES
from noughts.audit.playing.menus import question_in
from noughts.audit.playing.program import WholeProgram
from noughts.audit.playing.sitting import Action, Sitting, Turn, Wait, Watcher
from noughts.board import Position, Rules

_SECONDS: Final = 3.5
_SECONDS_IN_A_HURRY: Final = 1.5
_SPARED_SEARCHES: Final = 4  # A game's first searches are needed, and don't count as time lost.
_FEW_FRAMES: Final = 2
_MENU_FRAMES: Final = 12


class Stage(NamedTuple):
    """Where a run stopped. `tossed` is whether a coin has been tossed on the way."""

    turns: tuple[Turn, ...]
    wait: Wait | None
    view: View
    tossed: bool
    ran_audited_code: bool

    @property
    def start(self) -> list[Action]:
        return [turn.action for turn in self.turns if turn.action is not None]

    @property
    def question(self) -> str:
        return question_in((self.wait and self.wait.prompt) or "")

    def changes(self, earlier: "Stage", place: Place) -> dict[int, str]:
        before = earlier.view.boards[place]
        now = self.view.boards.get(place, before)
        return {cell: mark for cell, mark in enumerate(now) if mark != before[cell]}


class Trials:
    def __init__(self, program: WholeProgram, script: str, rules: Rules) -> None:
        self.program, self.script, self.rules = program, script, rules
        self._deadline, self._searches = time.process_time() + _SECONDS, 0

    def has_time(self) -> bool:
        return time.process_time() < self._deadline

    def hurry(self) -> None:
        """Once the likeliest game has been found or missed. Many offer only one side."""
        self._deadline = time.process_time() + _SECONDS_IN_A_HURRY

    def step(self, after: Stage | None, action: Action | None, coin: int, *, hasty: bool) -> Stage:
        """Through a menu. A `hasty` run stops at a search."""
        return self._run(after, action, _Looking(self.rules, hasty), coin)

    def move(self, after: Stage, action: Action, *, hasty: bool) -> Stage:
        """Only the boards that were there before are followed."""
        return self._run(after, action, _Looking(self.rules, hasty, after.view.boards), None)

    def _run(
        self, after: Stage | None, action: Action | None, looking: "_Looking", coin: int | None
    ) -> Stage:
        past = after.turns if after else ()
        sitting = Sitting(past, action, looking, coin=coin, toss_until=len(past))
        started, empty = time.process_time(), Position.start(self.rules).grid
        self.program.guard.run(lambda: self.program.run(self.script, sitting), empty)
        if looking.has_searched and self._searches < _SPARED_SEARCHES:
            self._searches += 1
            self._deadline += time.process_time() - started
        tossed = sitting.tossed or bool(after and after.tossed)
        is_audited = sitting.ran_audited_code or self.script == self.program.name
        return Stage(sitting.turns, sitting.wait, looking.view, tossed, is_audited)


class _Looking(Watcher):
    def __init__(self, rules: Rules, hasty: bool, known: dict[Place, Cells] | None = None) -> None:
        self.view, self.has_searched = View({}), False
        self._rules, self._hasty, self._known = rules, hasty, known

    def look(self, sitting: Sitting) -> None:
        if self._hasty and self._known:
            self.before_search(sitting)
        elif sitting.wait:
            self.view = self._seen(sitting)

    def before_search(self, sitting: Sitting) -> None:
        """A board's first change is the person's. A later one may be a search's trial."""
        if self._hasty and self._known:
            earlier = self.view.boards.items()
            changed = {place: cells for place, cells in earlier if cells != self._known[place]}
            self.view = View(self._seen(sitting).boards | changed)

    def searching(self, sitting: Sitting) -> None:
        if self._hasty:
            sitting.stop()
        self.has_searched = True

    def has_seen_enough(self, frames: int) -> bool:
        if self._known is None:
            return frames > _MENU_FRAMES
        return frames > (_FEW_FRAMES if self._hasty else MOST_FRAMES)

    def _seen(self, sitting: Sitting) -> View:
        if self._known is None:
            return view(sitting.scopes(), self._rules)
        scopes, boards = list(sitting.scopes()), {}
        for place, before in self._known.items():
            changed = (cells for cells in read(place, scopes, self._rules) if cells != before)
            boards[place] = next(changed, before)
        return View(boards)
