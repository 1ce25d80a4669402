"""A class's submissions: opening them, and a job for each, in a worker of its own."""

import re
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from io import BytesIO
from pathlib import PurePosixPath
from typing import Final

from noughts.audit.gradebook import Requirement, Row, row_for
from noughts.audit.guard import Failure
from noughts.audit.limits import MAX_FILE_BYTES, SUBMISSION_SECONDS, opening_seconds
from noughts.audit.request import Reply, Request, answer, decode
from noughts.audit.runners.javascript.modules import is_javascript
from noughts.audit.runners.javascript.project import Project
from noughts.audit.submissions import (
    CODE_SUFFIXES,
    by_submission,
    check_suffix,
    first_with_a_player,
    is_work,
    likeliest,
)
from noughts.audit.tables import is_pickle
from noughts.budget import Budget
from noughts.errors import LimitError, NotationError
from noughts.web.jobs import Job
from noughts.web.state import PageState

MOST_SUBMISSIONS: Final = 300
SPARE_SECONDS: Final = 5
"""Beyond the limit on one call, for a slow device to import the engine or send the report."""

Files = Mapping[str, bytes]


@dataclass(frozen=True)
class Classroom:
    files: Files = field(default_factory=dict)
    names: tuple[str, ...] = ()
    """The submissions. With none, no class is open."""
    jobs: Mapping[str, Job[tuple[str, Reply]]] = field(default_factory=dict)
    options: Request | None = None
    """Those of the last press of Run."""
    require: Requirement = "optimal"
    shown: str = ""
    """The submission whose report is open."""
    editing: bool = False
    """Whether the editor is in front, while the class and its results wait."""

    @property
    def in_front(self) -> bool:
        return bool(self.names) and not self.editing


def opened_class(given: Files) -> Classroom:
    """A zip that is given alone holds the class. Among other files, it is one submission."""
    files = dict(given)
    for name in [name for name in given if name.lower().endswith(".zip")]:
        room = MAX_FILE_BYTES - sum(map(len, files.values()))
        inside = _unzipped(name, files.pop(name), room)
        folder = "" if len(given) == 1 else f"{name[:-4]}/"
        files |= {folder + path: data for path, data in inside.items()}
    names = tuple(by_submission(files))
    if not names:
        raise NotationError("There is no code or table among these files.")
    if len(names) > MOST_SUBMISSIONS:
        raise LimitError(f"The page takes {MOST_SUBMISSIONS} submissions, not {len(names):,}.")
    return Classroom(files, names)


def _unzipped(name: str, data: bytes, room: int) -> dict[str, bytes]:
    try:
        archive = zipfile.ZipFile(BytesIO(data))
        work = {each.filename.replace("\\", "/"): each for each in archive.infolist()}
        work = {path: each for path, each in work.items() if is_work(path) and path[-1:] != "/"}
        if sum(each.file_size for each in work.values()) > room:
            raise LimitError(f"Unpacked, {name} is past the limit of {MAX_FILE_BYTES // 10**6} MB.")
        files = {path: archive.read(each) for path, each in work.items()}
    except LimitError:
        raise
    except Exception as error:  # Each method of compression has errors of its own.
        raise NotationError(f"{name} can't be unpacked: {error}") from None
    while len({path.partition("/")[0] for path in files}) == 1 and all("/" in p for p in files):
        files = {path.partition("/")[2]: content for path, content in files.items()}
    return files


def started(room: Classroom, options: Request, number: int) -> Classroom:
    options = replace(options, text="", beside={})
    jobs = {
        name: Job(
            _run,
            (tuple(paths), tuple(_with_imports(room.files, paths).items()), options, number),
            throwaway=True,
            stall_seconds=opening_seconds(options.call_seconds) + SPARE_SECONDS,
        )
        for name, paths in by_submission(room.files).items()
    }
    return replace(room, jobs=jobs, options=options, shown="")


def _with_imports(files: Files, paths: list[str]) -> dict[str, bytes]:
    """A file by itself may use a module that the teacher put beside them all."""
    found = {path: files[path] for path in paths}
    if "/" not in paths[0]:
        words = set(re.findall(rb"(?:import|from|require)\W+(\w+)", files[paths[0]]))
        found |= {p: files[p] for p in files if p.rpartition(".")[0].encode() in words}
    return found


def _run(
    budget: Budget,
    paths: tuple[str, ...],
    contents: tuple[tuple[str, bytes], ...],
    options: Request,
    number: int,
) -> Iterator[tuple[str, Reply]]:
    files, budget = dict(contents), budget.within(SUBMISSION_SECONDS)

    def audit(path: str) -> Reply:
        try:
            return answer(request_for(path, files, options), budget)
        except NotationError as error:
            return Reply(Failure(str(error)))

    yield first_with_a_player(likeliest(paths, lambda path: _text(files[path])), audit)


def request_for(path: str, files: Files, options: Request) -> Request:
    check_suffix(path)
    main = PurePosixPath(path)
    if is_pickle(files[path]):
        return replace(options, filename=main.name, pickled=files[path])
    if is_javascript(text := decode(files[path]), path):
        project = Project.of({f"/{other}": _text(data) for other, data in files.items()})
        return replace(
            options, filename=main.name, text=text, beside=project.beside(f"/{path}", text)
        )
    beside = {
        PurePosixPath(other).relative_to(main.parent).as_posix(): _text(data)
        for other, data in files.items()
        if other != path
        and other.lower().endswith(CODE_SUFFIXES)
        and PurePosixPath(other).is_relative_to(main.parent)
    }
    return replace(options, filename=main.name, text=text, beside=beside)


def _text(data: bytes) -> str:
    return data.decode("utf-8-sig", errors="replace")


def outcome(state: PageState, name: str) -> tuple[str, Reply] | None:
    """The file that was audited and what came of it, once a submission is finished."""
    room = state.panel(Classroom)
    if name not in room.jobs:
        return None
    progress = state.progress(room.jobs[name])
    if progress.status in ("stalled", "failed"):
        return name, Reply(Failure(progress.error))
    return progress.latest


def rows(state: PageState) -> dict[str, Row]:
    room = state.panel(Classroom)
    finished = ((name, outcome(state, name)) for name in room.names)
    return {name: row_for(name, *found, room.require) for name, found in finished if found}


def shown_request(state: PageState) -> Request | None:
    """The request behind the report that is open, if its file could be read."""
    room = state.panel(Classroom)
    found = outcome(state, room.shown)
    if not (found and room.options and found[0] in room.files):
        return None
    own = _with_imports(room.files, by_submission(room.files)[room.shown])
    try:
        return request_for(found[0], own, room.options)
    except NotationError:
        return None
