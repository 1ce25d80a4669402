"""One run of a game: a person's actions are given in turn, and it is stopped when they run out."""

import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from copy import deepcopy
from functools import wraps
from types import FrameType
from typing import Any, Final, NamedTuple, NoReturn

from noughts.audit.guard import Guard
from noughts.audit.playing.tape import Found, Tape, is_plain

Action = str | int | tuple[int, int]
"""Lines to type, a control's label, or a key; a control's number; or a point to click."""
Scope = Mapping[str, object]

_PAUSE: Final = re.compile(r"(?i)(press|hit) \W?(enter|return|any key)\W? (to|for|when)[^\n]*\s*$")
_COLOUR: Final = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_MOST_TURNS_OF_A_LOOP: Final = 200_000
_PROMPT: Final = 1_000
_SEARCHING: Final = 3  # So many levels down, it is no retry or delegation.


class Turn(NamedTuple):
    """An action and all that the program does until it next waits. The launch has no action."""

    action: Action | None
    tape: Tape


class Wait(NamedTuple):
    """What a person sees when the program waits: a `prompt` to type at, or else a window."""

    prompt: str | None = None
    controls: Mapping[Action, str] = {}
    """With their labels."""
    area: tuple[int, int, int, int] | None = None
    """Left, top, width and height of the part that takes clicks anywhere."""


class Stop(BaseException):
    """Ends a run. Not an `Exception`, so `except Exception` lets it through."""


class Watcher:
    """Follows the last turn. It is given a `look` whenever a person might see something new."""

    def look(self, sitting: "Sitting") -> None:
        """The program prints, sleeps, draws a frame or waits."""

    def before_search(self, sitting: "Sitting") -> None:
        """It calls a function that may be a search."""

    def searching(self, sitting: "Sitting") -> None:
        """It is deep in a search."""

    def has_seen_enough(self, frames: int) -> bool:
        return frames > 5


class Sitting:
    """Replays the `past` turns, and then records one more, which begins with `action`.

    A `coin` settles each two-way draw up to the turn `toss_until`, as for who goes first. Without
    `skipping`, the searches of past turns are run again.
    """

    def __init__(
        self,
        past: Sequence[Turn],
        action: Action | None,
        watcher: Watcher,
        *,
        coin: int | None = None,
        toss_until: int = 0,
        skipping: bool = True,
    ) -> None:
        self.turns = (*past, Turn(action, Tape()))
        self.wait: Wait | None = None
        self.error: BaseException | None = None
        self.tossed = self.stopped = self.ran_audited_code = False
        self.seconds = 0.0
        """That it has slept or idled, which its clocks show."""
        self.modules: list[Scope] = []
        self._callers: dict[FrameType, None] = {}
        self._watcher, self._skipping = watcher, skipping
        self._coin, self._toss_until = coin, toss_until
        self._lines: list[str] = []
        self._printed, self._depth, self._turn = "", 0, -1
        self._draws = self._searches = self._loops = self._frames_idled = 0
        self._begin_turn()

    def join(self, guard: Guard) -> None:
        self._guard = guard

    @property
    def is_recording(self) -> bool:
        return self._turn == len(self.turns) - 1

    def scopes(self) -> Iterator[Scope]:
        running = [frame.f_locals for frame in self._frames()][::-1]
        scopes = [*running, *self.modules, *(frame.f_locals for frame in self._callers)]
        return iter({id(scope): scope for scope in scopes}.values())

    def keep_callers(self) -> None:
        """The board may be a variable of a call that ends before the next look."""
        self._callers.update(dict.fromkeys(self._frames()))

    def note_audited_code(self) -> None:
        self.ran_audited_code = True

    def stop(self) -> NoReturn:
        self.stopped = True
        raise Stop

    def look(self) -> None:
        if self.is_recording and self._depth < 2 and not self.stopped:
            self._watcher.look(self)

    def tick(self) -> bool:
        """Called at each turn of a `while` loop, which may have swallowed a `Stop`."""
        self._loops += not self._depth
        if self.stopped or self._loops > _MOST_TURNS_OF_A_LOOP:
            self.stop()
        return self._guard.tick()

    def write(self, text: str) -> None:
        self._printed = (self._printed + _COLOUR.sub("", text))[-_PROMPT:]
        if "\n" in text:
            self.look()

    def sleep(self, seconds: object = 1) -> None:
        self.seconds += seconds if isinstance(seconds, int | float) else 1
        self.look()

    def read_line(self) -> str:
        if not self._lines and _PAUSE.search(self._printed.rstrip().rpartition("\n")[2]):
            self._printed = ""
            self.tick()
            return ""
        if not self._lines:
            self._lines = str(self.act(Wait(self._printed))).split("\n")
        return self._lines.pop(0)

    def act(self, wait: Wait) -> Action:
        """The person's next action. A last turn with none only looks."""
        self._printed, self._depth = "", 0
        action = None if self.stopped or self.is_recording else self._begin_turn()
        if action is None:
            self.wait = self.wait if self.stopped else wait
            self.look()
            self.stop()
        self.keep_callers()
        return action

    def idles(self) -> bool:
        """Whether a window should be given another frame before the person acts."""
        self.sleep(0.5)
        self.tick()
        self._frames_idled += 1
        if self.is_recording and not self._watcher.has_seen_enough(self._frames_idled):
            self._tape.frames = self._frames_idled
        return self._frames_idled <= self._tape.frames

    def drawn(self, draw: Callable[..., Any]) -> Callable[..., Any]:
        """A source of random numbers, on tape."""

        def taped(*arguments: Any, **options: Any) -> Any:
            draws = self._tape.draws
            if self.is_recording:
                is_toss = self._coin is not None and self._turn <= self._toss_until
                is_toss &= draw.__name__.endswith(("below", "getrandbits")) and arguments == (2,)
                self.tossed |= is_toss
                draws.append(self._coin if is_toss else draw(*arguments, **options))
            elif self._draws == len(draws):
                self.stop()
            self._draws += 1
            return draws[self._draws - 1]

        return taped

    def search(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """Only the second level is taped, as the first may leave its choice in a variable."""

        @wraps(function)
        def taped(*arguments: Any, **options: Any) -> Any:
            depth = self._depth
            if not depth and self.is_recording:
                self._watcher.before_search(self)
            elif depth == _SEARCHING and self.is_recording:
                self._watcher.searching(self)
            self._depth = depth + 1
            try:
                if depth == 1:
                    return self._result(lambda: function(*arguments, **options))
                return function(*arguments, **options)
            finally:
                self._depth = depth

        return taped

    def _result(self, call: Callable[[], object]) -> object:
        self.tick()
        searches, number = self._tape.searches, self._searches
        self._searches += 1
        if self.is_recording:
            searches.append(None)
            if (result := call()) is not None and is_plain(result):
                searches[number] = Found(deepcopy(result), self._draws)
            return result
        if self._skipping and number < len(searches) and (found := searches[number]):
            self._draws = found.draws
            return deepcopy(found.result)
        return call()

    def _begin_turn(self) -> Action | None:
        self._turn += 1
        action, self._tape = self.turns[self._turn]
        self._draws = self._searches = self._loops = self._frames_idled = 0
        self.ran_audited_code = False
        return action

    def _frames(self) -> Iterator[FrameType]:
        frame: FrameType | None = sys._getframe()
        while frame:
            if frame.f_code.co_filename in self._guard.files:
                yield frame
            frame = frame.f_back


SITTING: Final = ContextVar[Sitting]("sitting")
"""The run that the stand-ins belong to."""
