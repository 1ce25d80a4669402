"""Run adapters on loaded Python: the `Runner` that the choice between readings needs."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Final

from noughts.audit.fitting.python.adapter import BLANK_ADAPTER
from noughts.audit.fitting.python.leash import leashed
from noughts.audit.fitting.readings import FailureLog, Reading
from noughts.audit.guard import Guard
from noughts.audit.runners.python import Module, adapted
from noughts.audit.subject import Function, asking_for_moves, asking_for_verdicts

_QUICK_LOAD_SECONDS: Final = 0.02


class PythonRunner(FailureLog):
    """`load` runs the code's top level."""

    def __init__(self, load: Callable[[], list[Module]], guard: Guard) -> None:
        super().__init__(BLANK_ADAPTER)
        self.guard, self._load = guard, load
        self._fresh = True
        self._graded = ""
        """The adapter being graded. What the code prints under it is kept over a reload."""
        self._reload()

    def function(self, adapter: str) -> Function:
        return adapted(adapter, self.modules[0].names, self.guard)[1]

    def asker(self, reading: Reading, *, afresh: bool) -> Callable[[Any], Any]:
        # Other readings may have filled its cache with boards in the wrong form.
        if afresh or self._load_seconds < _QUICK_LOAD_SECONDS:
            if not afresh or reading.adapter != self._graded:
                self.guard.forget_output()
            self._graded = reading.adapter if afresh else ""
            self._reload()
        asking = asking_for_moves if reading.kind == "bot" else asking_for_verdicts
        return asking(self.function(reading.adapter), self.guard)

    @contextmanager
    def leash(self) -> Iterator[set[tuple[str, int]]]:
        first, self._fresh = self._fresh, False
        with leashed(self.guard, first=first) as lines:
            yield lines

    def _reload(self) -> None:
        started = time.process_time()
        self.modules, self._fresh = self._load(), True
        self._load_seconds = time.process_time() - started
