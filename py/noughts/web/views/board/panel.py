"""The Board view's own state."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import Any

from noughts.board import Mark, Position
from noughts.web.state import Setup, State


@dataclass(frozen=True)
class Game:
    """A game against the AI. `step` of its moves are on the board: all, until it is over."""

    start: Position
    seed: int
    moves: tuple[int, ...] = ()
    step: int = 0

    @cached_property
    def positions(self) -> list[Position]:
        return list(accumulate(self.moves, Position.play, initial=self.start))

    @property
    def position(self) -> Position:
        return self.positions[self.step]

    @property
    def over(self) -> bool:
        return self.positions[-1].finished


@dataclass(frozen=True)
class Preferences:
    """Choices that outlast any one board."""

    tool: str = "auto"
    zoom: bool = False
    values: bool = False
    strategy: str = "safe"
    opponent: str = "random"
    form: str = "notation"
    folds: frozenset[str] = frozenset()
    human: Mark = "X"
    strength: str = "hard"
    hints: bool = False
    game: Game | None = None


@dataclass(frozen=True)
class Scratch:
    """What belongs to one board, and is forgotten when the board changes."""

    setup: Setup | None = None
    refused: tuple[str, str, str] = ("", "", "")
    """A field whose text couldn't be used: its action, the text, and why."""
    patience: int = 0
    """How many times "Think longer" was pressed."""
    moves_page: int = 0
    replay_step: int | None = None
    replaying: bool = False


def preferences(state: State) -> Preferences:
    return state.panel(Preferences)


def prefer(state: State, **changes: Any) -> State:
    return state.with_panel(replace(preferences(state), **changes))


def scratch(state: State) -> Scratch:
    held = state.panel(Scratch)
    return held if held.setup is state.setup else Scratch(state.setup)


def jot(state: State, **changes: Any) -> State:
    return state.with_panel(replace(scratch(state), **changes))
