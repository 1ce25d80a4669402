"""Let code read the data files in its own folder, wherever the audit was started."""

import builtins
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any


@contextmanager
def reading_beside(filename: str) -> Iterator[None]:
    """Writing isn't redirected, or made-up games would end up in its saved tables."""
    folder, opening, stat = Path(filename).absolute().parent, io.open, os.stat

    def found(file: Any) -> Any:
        if not isinstance(file, str | Path) or os.access(file, os.F_OK):
            return file
        # A module's `__file__` is a bare name, so a path made from it starts at the working folder.
        beside = folder / str(file).removeprefix(os.getcwd() + os.sep)
        return beside if os.access(beside, os.F_OK) else file

    def opened(file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
        return opening(found(file) if {*mode} <= {*"rbt"} else file, mode, *more, **options)

    vars(builtins)["open"] = vars(io)["open"] = opened
    vars(os)["stat"] = lambda path, **options: stat(found(path), **options)  # For `exists`.
    try:
        yield
    finally:
        vars(builtins)["open"] = vars(io)["open"] = opening
        vars(os)["stat"] = stat
