"""Call somebody's code, and turn its mishaps into messages with their line and board.

This is no sandbox. It catches accidents; whoever starts the process or the worker ends it
if the code stalls where the guard can't see.
"""

import io
import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from types import TracebackType
from typing import Final, Literal, NoReturn, TypeVar

from noughts.audit.limits import seconds_on
from noughts.board import Grid
from noughts.errors import NoughtsError

KEPT_OUTPUT: Final = 10_000
FLOOD: Final = 10_000_000
_LONGEST_CAUSE: Final = 500
ADAPTER: Final = "the adapter"
"""Stands for a file's name, in a failure that lies in the adapter."""
_TOP_LEVEL_HINT: Final = 'Put code that plays a game under `if __name__ == "__main__":`.'

_Result = TypeVar("_Result")
CallWatcher = Callable[[Grid | None], None]
"""Told the board as a call begins, and None as it ends."""
Setting = Literal["call_limit", "function", "marks", "pick"]


@dataclass(frozen=True)
class Failure:
    """Why a run stopped. `line` counts from 1, and `remedy` names a setting that may help.

    `file` is empty for the main file, and otherwise names a module beside it, or is `ADAPTER`.
    """

    cause: str
    line: int | None = None
    board: Grid | None = None
    remedy: Setting | None = None
    file: str = ""

    def __str__(self) -> str:
        within = f" of {self.file}" if self.file else ""
        places = [f"line {self.line}{within}"] if self.line else []
        places += [f"on the board {self.board}"] if self.board else []
        place = ", ".join(places)
        return f"{place[0].upper()}{place[1:]}: {self.cause}" if place else self.cause


class CodeError(NoughtsError):
    """The audited code couldn't be loaded, or failed on a board."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure)
        self.failure = failure


class Raised(CodeError):
    """The audited code raised an ordinary exception, so it can be called again."""


class Halt(BaseException):
    """Ends a call with a `Failure`. Not an `Exception`, so `except Exception` lets it through."""


def overtime(seconds: float) -> Failure:
    return Failure(
        f"One call ran for over {seconds:g} s, so it was stopped. It may be an endless loop. "
        "If the code is only slow, raise the limit on one call.",
        remedy="call_limit",
    )


class Guard:
    """`filename` is the name that the audited code was compiled under; `files` has them all."""

    def __init__(
        self, filename: str, seconds: float = math.inf, watcher: CallWatcher | None = None
    ) -> None:
        self.filename = filename
        self.files = {filename}
        self._seconds = self._allowed = seconds
        self._watcher = watcher
        self._deadline = math.inf
        self._halt: Halt | None = None
        self._kept = ""
        self._printed = 0
        self._printed_before_call = 0

    @property
    def output(self) -> str:
        """The start of what the code printed."""
        if more := self._printed - len(self._kept):
            return f"{self._kept}\n[and {more:,} more characters]"
        return self._kept

    def forget_output(self) -> None:
        self._kept, self._printed = "", 0

    @contextmanager
    def capturing(self) -> Iterator[None]:
        """Stand in for the standard streams."""
        streams = sys.stdin, sys.stdout, sys.stderr
        sys.stdin = sys.stdout = sys.stderr = _Console(self)
        try:
            yield
        finally:
            sys.stdin, sys.stdout, sys.stderr = streams

    def run(self, call: Callable[[], _Result], board: Grid | None = None) -> _Result:
        self._halt, self._printed_before_call = None, self._printed
        self._allowed = seconds_on(board, self._seconds)
        self._deadline = time.monotonic() + self._allowed
        if self._watcher:
            self._watcher(board)
        try:
            result = call()
            self.tick()  # The code may have swallowed a halt.
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise self.explain(self._halt or error, board) from error
        finally:
            if self._watcher:
                self._watcher(None)
        return result

    def tick(self) -> bool:
        """Called at each turn of a `while` loop."""
        if not self._halt and time.monotonic() > self._deadline:
            self._halt = Halt(overtime(self._allowed))
        if self._halt:
            raise self._halt
        return True

    def halt(self, cause: str) -> NoReturn:
        self._halt = self._halt or Halt(Failure(cause))
        raise self._halt

    def resume(self) -> None:
        """Carry on after a halt, unless time ran out."""
        if self._halt and self._halt.args[0].remedy:
            raise self._halt
        self._halt = None

    def keep(self, text: str) -> None:
        self._printed += len(text)
        if len(self._kept) < KEPT_OUTPUT:
            printable = text[: KEPT_OUTPUT - len(self._kept)].encode(errors="replace").decode()
            self._kept += printable

    def record(self, text: str) -> None:
        self.keep(text)
        if self._printed - self._printed_before_call > FLOOD:
            self.halt(f"One call printed over {FLOOD:,} characters, so it was stopped.")

    def explain(self, error: BaseException, board: Grid | None = None) -> CodeError:
        if isinstance(error, CodeError) and error.failure.file:  # A module that doesn't compile.
            return CodeError(error.failure)
        file, line = self._deepest_line(error.__traceback__)
        if isinstance(error, Halt | SystemExit):
            failure = (
                error.args[0] if isinstance(error, Halt) else Failure("The code called exit().")
            )
            cause = failure.cause if board else f"{failure.cause} {_TOP_LEVEL_HINT}"
            return CodeError(Failure(cause, line, board, failure.remedy, file))
        cause = type(error).__name__
        with suppress(Exception):  # Its own `__str__` may be broken too.
            cause = f"{cause}: {error}".removesuffix(": ")[:_LONGEST_CAUSE]
        kind = Raised if isinstance(error, Exception) else CodeError
        return kind(Failure(cause, line, board, file=file))

    def _deepest_line(self, trace: TracebackType | None) -> tuple[str, int | None]:
        file, line = self.filename, None
        while trace:
            if (name := trace.tb_frame.f_code.co_filename) in self.files or name == ADAPTER:
                file, line = name, trace.tb_lineno
            trace = trace.tb_next
        return "" if file == self.filename else file, line


class Console(io.TextIOBase):
    """In place of all three standard streams."""

    encoding = "utf-8"

    def close(self) -> None:
        """`exit()` closes standard input, which here is standard output too."""

    def reconfigure(self, **settings: object) -> None:
        """Scripts written for Windows often set their output's encoding."""


class _Console(Console):
    def __init__(self, guard: Guard) -> None:
        self._guard = guard

    def write(self, text: str) -> int:
        self._guard.record(text)
        return len(text)

    def read(self, size: int | None = -1) -> NoReturn:
        self._guard.halt("The code asked for input(), but nobody can type during an audit.")

    def readline(self, size: int | None = -1) -> NoReturn:
        self.read()
