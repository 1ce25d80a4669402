"""Which of a project's files go with one of them, whether they are on a disk or in a zip."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Final

from noughts.audit.runners.javascript.modules import SUFFIXES, imported, loaded_with
from noughts.audit.runners.javascript.webpage import (
    PAGE_SUFFIXES,
    is_named_alike,
    is_page,
    scripts_of,
    uses_react,
)

_MOST_IN_A_FOLDER: Final = 20
_FOLDERS_UP: Final = 4
_LONGEST_NEIGHBOUR: Final = 50_000  # A longer one is a library.
_LONGEST_SNIPPET: Final = 600  # A longer script in a page may be a game of its own.
_PAGE_FOLDERS: Final = ("", "public", "src", "dist")
_SERVED_FOLDERS: Final = ("public", "views", "templates", "html", "pages", "dist", "build")
_BUILT: Final = re.compile(r"(^|/)(dist|build)/|bundle")
_NO_ENTRY: Final = re.compile(r"test|spec|config|stories", re.IGNORECASE)
_ENTRY: Final = re.compile(r"(index|main)\.jsx?$")

Texts = dict[str, str]


@dataclass(frozen=True)
class Project:
    """Paths are absolute, with slashes. `read` gives None for what can't be read as text."""

    read: Callable[[str], str | None]
    names_in: Callable[[str], Iterable[str]]

    @classmethod
    def of(cls, texts: Texts) -> "Project":
        def names_in(folder: str) -> list[str]:
            return [posixpath.basename(p) for p in texts if posixpath.dirname(p) == folder]

        return cls(texts.get, names_in)

    def beside(self, main: str, text: str) -> Texts:
        """Its page, the scripts that it needs and all that they import, by path from its folder."""
        if is_page(text, main):
            found = self._page_with_scripts(main, text)
        else:
            found = self._loading_page(main) or self._built_app(main, text)
            found = self._with_imports(found | {main: text})
        folder = posixpath.dirname(main)
        return {posixpath.relpath(path, folder): t for path, t in found.items() if path != main}

    def home_page(self, folder: str) -> str:
        """The `index.html` that runs a script, if this folder is one web project."""
        for inner in _PAGE_FOLDERS:
            page = posixpath.join(folder, inner, "index.html")
            if (html := self.read(page)) and (_is_game(html) or self.beside(page, html)):
                return page
        return ""

    def _page_with_scripts(self, page: str, html: str) -> Texts:
        """Where a build was to make its script, the sources of that."""
        if (found := self._loaded_by(page, html)) or _is_game(html):
            return found
        sources = (posixpath.join(folder, "src") for folder in _folders_above(page)[:2])
        entries = (each for folder in sources for each in self._texts_in(folder, SUFFIXES))
        return next((self._with_imports({p: t}) for p, t in entries if _ENTRY.search(p)), {})

    def _loading_page(self, main: str) -> Texts:
        above = _folders_above(main)
        aside = [posixpath.join(folder, name) for folder in above for name in _SERVED_FOLDERS]
        for folder in above + aside:
            for page, html in self._texts_in(folder, PAGE_SUFFIXES):
                if main in (found := self._loaded_by(page, html, posixpath.dirname(main))):
                    return {page: html} | found | self._menus(page)
        return {}

    def _menus(self, page: str) -> Texts:
        """The pages nearby that lead to this one, with their scripts."""
        found, name = Texts(), posixpath.basename(page)
        for folder in _folders_above(page)[:2]:
            for path, html in self._texts_in(folder, PAGE_SUFFIXES):
                texts = {path: html} | self._loaded_by(path, html)
                if not is_named_alike(path, page) and any(name in text for text in texts.values()):
                    found |= texts
        return found

    def _built_app(self, main: str, text: str) -> Texts:
        """For a file that no page names: all that a bundler would join it to, and their page."""
        near = (
            each for folder in _folders_above(main) for each in self._texts_in(folder, SUFFIXES)
        )
        starts = ({p: t} for p, t in near if not _NO_ENTRY.search(posixpath.basename(p)))
        apps = [app for app in map(self._with_imports, starts) if main in app]
        found = max((app for app in apps if len(app) > 1), key=len, default={})
        if any(map(uses_react, [text, *found.values()])):
            return found
        return self._empty_page(main) | (found or self._neighbours(main, text))

    def _empty_page(self, main: str) -> Texts:
        """The nearest `index.html`, if it runs no game but the one that a build would give it."""
        for folder in _folders_above(main)[:3]:
            for page in (posixpath.join(folder, each, "index.html") for each in _PAGE_FOLDERS):
                if html := self.read(page):
                    own = (posixpath.relpath(path, folder) for path in self._loaded_by(page, html))
                    return (
                        {} if _is_game(html) or not all(map(_BUILT.search, own)) else {page: html}
                    )
        return {}

    def _neighbours(self, main: str, text: str) -> Texts:
        """The scripts in its folder whose variables it shares."""
        texts = self._texts_in(posixpath.dirname(main), (".js",))
        near = {p: t for p, t in texts if p != main and len(t) <= _LONGEST_NEIGHBOUR}
        return {path: near[path] for path in loaded_with(text, near)}

    def _loaded_by(self, page: str, html: str, likely_folder: str = "") -> Texts:
        named = [script.file for script in scripts_of(html) if not script.text]
        paths = (posixpath.normpath(posixpath.join(posixpath.dirname(page), n)) for n in named)
        paths = (self._wherever(path, likely_folder) for path in paths)
        found = self._with_imports({page: html} | dict(self._texts(paths)))
        return {path: text for path, text in found.items() if path != page}

    def _wherever(self, path: str, likely_folder: str) -> str:
        folders = [] if self._exists(path) else [posixpath.dirname(path), likely_folder]
        near = (posixpath.join(f, name) for f in filter(None, folders) for name in self.names_in(f))
        return next((each for each in near if is_named_alike(each, path)), path)

    def _with_imports(self, scripts: Texts) -> Texts:
        found, queue = dict(scripts), list(scripts)
        for path in queue:
            wanted = imported(found[path], path, self._exists)
            fresh = dict(self._texts(file for file in wanted.values() if file not in found))
            found |= fresh
            queue += fresh
        return found

    def _exists(self, path: str) -> bool:
        return "/" in path and bool(self.read(path))

    def _texts_in(self, folder: str, suffixes: tuple[str, ...]) -> Iterator[tuple[str, str]]:
        names = sorted(name for name in self.names_in(folder) if name.lower().endswith(suffixes))
        names.sort(key=lambda name: not name.startswith(("index.", "main.")))
        return self._texts(posixpath.join(folder, name) for name in names[:_MOST_IN_A_FOLDER])

    def _texts(self, paths: Iterable[str]) -> Iterator[tuple[str, str]]:
        return ((path, text) for path in paths if (text := self.read(path)) is not None)


def _folders_above(path: str) -> list[str]:
    return [str(folder) for folder in PurePosixPath(path).parents[:_FOLDERS_UP]]


def _is_game(html: str) -> bool:
    return any(len(script.text.strip()) > _LONGEST_SNIPPET for script in scripts_of(html))
