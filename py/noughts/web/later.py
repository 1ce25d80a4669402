"""Importing the modules that a built page downloads after its first verdict."""

from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import ModuleSpec
from pathlib import Path
from zipimport import ZipImportError, zipimporter


class NotDownloaded(ImportError):
    """Its message is for the user."""


class LaterModules:
    """For the end of `sys.meta_path`, where Python asks about what it found nowhere else."""

    def __init__(self, archive: Path, download: Callable[[], str]) -> None:
        """`download()` writes the archive, or says why it couldn't."""
        self._archive = archive
        self._download = download

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not name.startswith("noughts."):
            return None
        if self._archive.exists():
            with suppress(NotDownloaded):  # A copy that came in the background may be damaged.
                return self._found(name)
        if cause := self._download():
            raise NotDownloaded(self._failure(cause))
        return self._found(name)

    def _found(self, name: str) -> ModuleSpec | None:
        try:
            folder = zipimporter(str(self._archive.joinpath(*name.split(".")[:-1])))
        except ZipImportError:
            self._archive.unlink()
            raise NotDownloaded(self._failure("it is damaged")) from None
        return folder.find_spec(name)

    def _failure(self, cause: str) -> str:
        return (
            f"{self._archive.name} didn't load: {cause}. "
            "Check your connection, then try again or reload; your board is kept."
        )
