"""Long work: what a view asks the second worker for, and how far it has got."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

Result = TypeVar("Result")
JobStatus = Literal["running", "done", "cancelled", "failed", "stalled"]


@dataclass(frozen=True)
class Job(Generic[Result]):
    """Runs `function(budget, *arguments)`, a module-level generator, in the second worker.

    Equal jobs are one job. Arguments and results travel by pickle. A job can stop between
    yields; one that doesn't yield in time is stopped by ending its worker.
    """

    function: Callable[..., Iterator[Result]]
    arguments: tuple[Hashable, ...] = ()
    keep_all: bool = False
    """Keep every result that it yields, not only the latest."""
    throwaway: bool = False
    """Use a fresh worker and end it afterwards. Such a job never restarts unasked."""
    stall_seconds: float = 120
    """End the worker when it has neither yielded nor reported progress for this long."""


@dataclass(frozen=True)
class Progress(Generic[Result]):
    """What has come of a job so far."""

    view: str
    status: JobStatus = "running"
    share: float | None = None
    note: str = ""
    results: tuple[Result, ...] = ()
    error: str = ""

    @property
    def latest(self) -> Result | None:
        return self.results[-1] if self.results else None

    @property
    def running(self) -> bool:
        return self.status == "running"

    @property
    def done(self) -> bool:
        return self.status == "done"
