"""Load the files round a bot, which show what it is given: often an object of their own class."""

import ast
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from pathlib import PurePath
from types import ModuleType
from typing import Final

from noughts.audit.fitting.names import says
from noughts.audit.guard import CodeError, Guard
from noughts.audit.runners.python import Module, Program
from noughts.audit.runners.top_level import called_by

_HARMLESS: Final = {"range", "list", "dict", "float", "namedtuple", "Enum", "zeros", "array"}
_DEFINITIONS: Final = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class Project(Program):
    """The main file, and then its neighbours: the files that lead to it, and what they import.

    Nobody asked for those to be run, and one may train a model or overwrite a file. So only their
    definitions and constants are.
    """

    def __init__(self, source: str, beside: Mapping[str, str], guard: Guard) -> None:
        above = {file.rpartition("../")[2]: text for file, text in beside.items()}
        super().__init__(source, {**above, **beside}, guard)
        self._name = _stem(guard.filename)
        self._run: dict[str, ModuleType] = {}
        self._as_module = False
        self._needed: set[str] | None = None
        """Once the main file is loaded, the words in the imports of all that it ran."""

    def load(self) -> list[Module]:
        own, missing = len(self._load_main()), self.missing
        run = [self.sources[file] for file in self._run]
        self._needed = {word for text in run for word in _imported_by(text)}
        users = self._users()
        for file, text in self.sources.items():
            is_near = _stem(file) in self._needed or _stem(file) in users
            if is_near and text not in run and not file.startswith("."):
                name = file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
                with suppress(CodeError):
                    self.guard.run(partial(import_module, name))
        self.missing = missing
        return [each._replace(is_neighbour=i >= own) for i, each in enumerate(self.modules)]

    def _load_main(self) -> list[Module]:
        """As a script; or as a module, if it and its game import each other and that fails."""
        self._run, self._needed = {}, None
        try:
            return super().load()
        except CodeError as error:
            if self._as_module or "partially initialized" not in error.failure.cause:
                raise
        self._as_module = True
        return self._load_main()

    def _users(self) -> list[str]:
        """The files that import the main one, however indirectly. Tests have only mock-ups."""
        found = [self._name]
        for name in found:
            users = (file for file, text in self.sources.items() if name in _imported_by(text))
            stems = dict.fromkeys(map(_stem, users))
            found += [stem for stem in stems if stem not in found and not says(stem, "tests?")]
        return found[1:]

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """A file is run once, by whatever name, as a copy would have classes of its own."""
        spec, stem = super().find_spec(name, path, target), name.rpartition(".")[2]
        if spec and spec.submodule_search_locations is not None:
            return spec
        text = self.sources.get(spec.origin or "") if spec else None
        for file, module in self._run.items():
            is_same = self.sources[file] == text
            if file == self.guard.filename:
                is_same = self._as_module or self._needed is not None
            if is_same and _stem(file) == stem:
                self._imported.append(name)
                return ModuleSpec(name, self, loader_state=module)
        return spec

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return spec.loader_state or super().create_module(spec)

    def _execute(self, module: ModuleType, filename: str) -> None:
        self._run[filename] = module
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
