"""Audit many submissions side by side, each apart from the others."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from noughts.audit.gradebook import Row
from noughts.audit.guard import Failure
from noughts.audit.limits import MAX_CODE_CHARACTERS
from noughts.audit.request import Reply, Request
from noughts.audit.runners.solutions import cores
from noughts.audit.submissions import by_submission, first_with_a_player, is_work, likeliest
from noughts.budget import Budget
from noughts.cli.auditing.files import main_file
from noughts.cli.auditing.run import audit_file
from noughts.cli.auditing.table import exported_table
from noughts.errors import NoughtsError, OutOfTime, SettingError

_BAR = 20


class Submission(NamedTuple):
    """`files` are those that may hold its bot, likeliest first."""

    name: str
    path: Path
    files: list[str]


class Audited(NamedTuple):
    submission: str
    file: str
    reply: Reply


def is_class(paths: Sequence[Path]) -> bool:
    return len(paths) > 1 or main_file(paths[0]).is_dir()


def submissions(paths: Sequence[Path]) -> list[Submission]:
    """A folder named alone is the class. Among several paths, each is one submission."""
    if len(paths) == 1 and is_class(paths):
        # With its slash, a student's folder such as smith.md isn't taken for a document.
        names = by_submission(each.name + "/" * each.is_dir() for each in paths[0].iterdir())
        inside = [paths[0] / name for name in names if not _is_gradebook(paths[0] / name)]
        if not inside:
            raise SettingError(f"The folder {paths[0]} has nothing in it to audit.")
        return [Submission(path.name, path, _files(path)) for path in inside]
    return [Submission(str(path), path, _files(path)) for path in paths]


def _files(path: Path) -> list[str]:
    if not exported_table(path).is_dir():
        return [str(path)]
    files: list[str] = []
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if is_work(f"{name}/"))
        files += [os.path.relpath(Path(folder, name), path) for name in sorted(names)]
    work = [file for file in files if is_work(Path(file).as_posix())]
    chosen = likeliest(work, lambda file: _beginning(path / file))
    return [str(path / file) for file in chosen]


def _beginning(path: Path) -> str:
    if path.is_file():
        with suppress(OSError), path.open(encoding="utf-8-sig", errors="replace") as file:
            return file.read(MAX_CODE_CHARACTERS)
    return ""


def _is_gradebook(path: Path) -> bool:
    """One from an earlier run, or the empty file that this run's output is going to."""
    return path.suffix == ".csv" and _beginning(path).partition("\n")[0] in (
        "",
        ",".join(Row._fields),
    )


def audit_all(
    found: Sequence[Submission],
    request_for: Callable[[Path], Request],
    seconds: float,
    budget: Budget,
) -> Iterator[Audited]:
    """In order. At Ctrl-C it gives all that are finished, and then raises it."""
    stopping = threading.Event()

    def halt_if_stopping(done: float | None, note: str) -> None:
        if stopping.is_set():
            raise OutOfTime("Stopped.")

    def audit(submission: Submission) -> Audited:
        own = Budget(seconds, halt_if_stopping)
        if not submission.files:
            nothing = Reply(Failure("It holds no code."))
            return Audited(submission.name, str(submission.path), nothing)
        file, reply = first_with_a_player(
            submission.files, lambda file: _audit(Path(file), request_for, own, seconds)
        )
        return Audited(submission.name, file, reply)

    pool = ThreadPoolExecutor(cores())
    futures, given = [pool.submit(audit, submission) for submission in found], 0
    try:
        for future in futures:
            while wait([future], 0.1).not_done:
                done = sum(each.done() for each in futures)
                bar = ("#" * (_BAR * done // len(found))).ljust(_BAR, "-")
                budget.report(None, f"[{bar}] {done} of {len(found)} audited")
            given += 1
            yield future.result()
    except KeyboardInterrupt:
        yield from [future.result() for future in futures[given:] if future.done()]
        raise
    finally:
        stopping.set()
        pool.shutdown(wait=False, cancel_futures=True)


def _audit(
    path: Path, request_for: Callable[[Path], Request], budget: Budget, seconds: float
) -> Reply:
    try:
        budget.check()
        return audit_file(request_for(path), budget, workers=1)
    except OutOfTime:
        cause = f"It was stopped at the limit of {seconds:g} s for a submission, which --time sets."
    except NoughtsError as error:
        cause = str(error).removeprefix(f"{path}: ")
    except OSError as error:
        cause = f"{error.strerror}."
    return Reply(Failure(cause))
