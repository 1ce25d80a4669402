"""Load the files round a bot, which show what it is given: often an object of their own class."""

import ast
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from pathlib import PurePath
from types import ModuleType
from typing import Final

from noughts.audit.guard import CodeError, Guard
from noughts.audit.runners.python import MAIN, Module, Program
from noughts.audit.runners.top_level import called_by

_HARMLESS: Final = {"range", "list", "dict", "float", "namedtuple", "Enum", "zeros", "array"}
_DEFINITIONS: Final = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class Project(Program):
    """The main file, and then its neighbours: the files that import it, and what they import.

    Nobody asked for those to be run, and one may train a model or overwrite a file. So only their
    definitions and constants are.
    """

    def __init__(self, source: str, beside: Mapping[str, str], guard: Guard) -> None:
        above = {file.rpartition("../")[2]: text for file, text in beside.items()}
        super().__init__(source, {**above, **beside}, guard)
        self._name = _stem(guard.filename)
        self._run: list[str] = []
        self._needed: set[str] | None = None
        """Once the main file is loaded, the words in the imports of all that it ran."""

    def load(self) -> list[Module]:
        self._run, self._needed = [], None
        own, missing = len(super().load()), self.missing
        run = [self.sources[file] for file in self._run]
        self._needed = {word for text in run for word in _imported_by(text)}
        for file, text in self.sources.items():
            is_near = _stem(file) in self._needed or self._name in _imported_by(text)
            if is_near and text not in run and not file.startswith("."):
                name = file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
                with suppress(CodeError):
                    self.guard.run(partial(import_module, name))
        self.missing = missing
        return [each._replace(is_neighbour=i >= own) for i, each in enumerate(self.modules)]

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """A neighbour gets the main file itself, as a copy would have classes of its own."""
        spec = super().find_spec(name, path, target)
        is_package = spec and spec.submodule_search_locations is not None
        if self._needed is None or is_package or name.rpartition(".")[2] != self._name:
            return spec
        self._imported.append(name)
        return ModuleSpec(name, self, loader_state=MAIN)

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return sys.modules[MAIN] if spec.loader_state else super().create_module(spec)

    def _execute(self, module: ModuleType, filename: str) -> None:
        self._run.append(filename)
        super()._execute(module, filename)

    def _kept(self, tree: ast.Module, filename: str) -> Iterator[ast.stmt | None]:
        is_needed = self._needed is None or _stem(filename) in self._needed
        for step in super()._kept(tree, filename):
            yield step if is_needed or _only_defines(step) else None


def _only_defines(step: ast.stmt | None) -> bool:
    if isinstance(step, ast.Assign | ast.AnnAssign):
        return set(called_by(step)) <= _HARMLESS
    return isinstance(step, _DEFINITIONS)


def _stem(file: str) -> str:
    return PurePath(file.removesuffix("/__init__.py")).stem


@lru_cache(maxsize=64)
def _imported_by(source: str) -> frozenset[str]:
    """Every word of its import lines."""
    lines = re.findall(r"(?m)^[ \t]*(?:from|import) [^#\n]*", source)
    return frozenset(re.findall(r"\w+", " ".join(lines)))
