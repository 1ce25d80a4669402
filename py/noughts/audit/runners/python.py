"""Load somebody's Python without playing its game, and run an adapter on its definitions."""

import __future__

import ast
import os
import re
import sys
import time
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any, Final, NamedTuple

from noughts.audit.conventions import ADAPTED, Kind
from noughts.audit.guard import ADAPTER, CodeError, Failure, Guard, Halt
from noughts.audit.runners.beside import reading_beside
from noughts.audit.runners.toolkits import TOOLKITS, toolkit
from noughts.audit.runners.top_level import steps
from noughts.audit.subject import Function

Names = dict[str, Any]

MAIN: Final = "audited_code"
TICK: Final = "__noughts_tick__"
_CONSOLE: Final = re.compile(r"(?i)(cls|clear|pause|color|title)\b")


class Module(NamedTuple):
    """One of the user's files, loaded. The main file's `name` is `MAIN`."""

    name: str
    tree: ast.Module
    names: Names
    is_neighbour: bool = False
    """Whether the main file loads without it."""


class Importer(Loader):
    """Serves imports from `sources`, the text of files by path, as in `ai/search.py`."""

    def __init__(self, sources: Mapping[str, str]) -> None:
        self.sources = sources
        self._imported: list[str] = []

    @contextmanager
    def serving(self) -> Iterator[None]:
        installed = {n: sys.modules.pop(n) for n in list(sys.modules) if _is_toolkit(n)}
        sys.meta_path.insert(0, self)
        try:
            yield
        finally:
            sys.meta_path.remove(self)
            self._forget()
            sys.modules.update(installed)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        files = [file for file in (f"{stem}.py", f"{stem}/__init__.py") if file in self.sources]
        is_package = any(file.startswith(f"{stem}/") for file in self.sources)
        if not (files or is_package or _is_toolkit(name)):
            return None
        self._imported.append(name)
        return ModuleSpec(name, self, origin=files[0] if files else None, is_package=is_package)

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return self._stand_in(spec.name) if _is_toolkit(spec.name) and not spec.origin else None

    def exec_module(self, module: ModuleType) -> None:
        if module.__spec__ and (filename := module.__spec__.origin):
            self._execute(module, filename)

    @abstractmethod
    def _stand_in(self, name: str) -> ModuleType:
        """For a toolkit."""

    @abstractmethod
    def _execute(self, module: ModuleType, filename: str) -> None:
        """Run a file as that module."""

    def _forget(self) -> None:
        while self._imported:
            sys.modules.pop(self._imported.pop(), None)


class Program(Importer):
    """Only the definitions of a file, and of the modules `beside` it that it imports.

    `missing` is the first import that failed. It matters only if the code then needs it.
    """

    def __init__(self, source: str, beside: Mapping[str, str], guard: Guard) -> None:
        super().__init__({**beside, guard.filename: source})
        self.guard = guard
        self.modules: list[Module] = []
        self.missing: Failure | None = None
        self._trees: dict[str, ast.Module] = {}
        self._steps: dict[str, list[CodeType | None]] = {}
        guard.files.update(beside)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Serve its imports, and spare it from pausing and from clearing the screen."""
        sleep, system = time.sleep, os.system
        vars(time)["sleep"] = lambda seconds: None
        vars(os)["system"] = lambda line: 0 if _CONSOLE.match(line) else system(line)
        try:
            with self.serving(), reading_beside(self.guard.filename):
                yield
        finally:
            vars(time)["sleep"], vars(os)["system"] = sleep, system

    def load(self) -> list[Module]:
        """Run the top level afresh. The main file comes first."""
        self._forget()
        self.modules = []
        filename = self.guard.filename
        module = sys.modules[MAIN] = ModuleType(MAIN)  # Dataclasses look their module up.
        self._imported.append(MAIN)
        self._compile(filename)
        self.guard.run(lambda: self._execute(module, filename))
        return self.modules

    def _stand_in(self, name: str) -> ModuleType:
        return toolkit(name, list(self._trees.values()), self._refuse_to_wait)

    def _refuse_to_wait(self) -> None:
        self.guard.halt("The code waits for a click or a key, but an audit has no window.")

    def _compile(self, filename: str) -> None:
        if filename not in self._steps:
            with _syntax_errors(self.guard, filename):
                source = self.sources[filename]
                compiled(ast.parse(source), filename)  # Lines that are left out must parse too.
                self._trees[filename] = ast.parse(source)
                depth = 0 if filename == self.guard.filename else filename.count("/")
                # A second tree gets the ticks, so that the fitting reads the code as written.
                self._steps[filename] = [
                    compiled(ast.Module([step], []), filename) if step else None
                    for step in self._kept(Unpackaged(depth).visit(ast.parse(source)), filename)
                ]

    def _kept(self, tree: ast.Module, filename: str) -> Iterator[ast.stmt | None]:
        return steps(tree)

    def _execute(self, module: ModuleType, filename: str) -> None:
        self._compile(filename)
        names = vars(module)
        names.update({TICK: self.guard.tick, "__file__": filename})
        self.modules.append(Module(module.__name__, self._trees[filename], names))
        skipped = False
        for step in self._steps[filename]:
            try:
                if step:
                    exec(step, names)
            except ModuleNotFoundError as error:
                self.missing = self.missing or self.guard.explain(error).failure
                step = None
            except (Halt, SystemExit):
                self.guard.resume()
                step = None
            except Exception as error:
                # It may only lack what a line that was left out, or a real toolkit, would have set.
                if not skipped or isinstance(error, CodeError | OSError):
                    raise
            skipped = skipped or not step or any(map(_is_toolkit, self._imported))


class Unpackaged(ast.NodeTransformer):
    """The main file is in no package, so an import relative to its folder becomes a plain one."""

    def __init__(self, depth: int) -> None:
        self._depth = depth

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt:
        if node.level <= self._depth:
            return node
        plain = (
            ast.ImportFrom(node.module, node.names, 0) if node.module else ast.Import(node.names)
        )
        return ast.copy_location(plain, node)


def adapted(adapter: str, names: Names, guard: Guard) -> tuple[Kind, Function]:
    """Run an adapter in the code's namespace. The code keeps its own `move` and `is_valid`."""
    with _syntax_errors(guard, ADAPTER):
        code = _compiled_adapter(adapter)
    names[TICK] = guard.tick
    theirs = {name: names[name] for name in ADAPTED.values() if name in names}
    try:
        guard.run(lambda: exec(code, names))
        made = {kind: names.get(name) for kind, name in ADAPTED.items()}
    finally:
        for name in ADAPTED.values():
            names.pop(name, None)
        names.update(theirs)
    for kind, function in made.items():
        if callable(function) and function is not theirs.get(ADAPTED[kind]):
            return kind, function
    cause = "An adapter must define `move(board, player)` or `is_valid(board)`."
    raise CodeError(Failure(cause, file=ADAPTER))


@lru_cache(maxsize=8)
def _compiled_adapter(adapter: str) -> CodeType:
    return compiled(ast.parse(adapter, ADAPTER), ADAPTER)


def compiled_file(source: str, guard: Guard) -> CodeType:
    """All of it, with nothing left out."""
    with _syntax_errors(guard, guard.filename):
        return compiled(ast.parse(source), guard.filename)


def _is_toolkit(module: str) -> bool:
    return module.partition(".")[0] in TOOLKITS


@contextmanager
def _syntax_errors(guard: Guard, filename: str) -> Iterator[None]:
    file = "" if filename == guard.filename else filename
    try:
        yield
    except SyntaxError as error:
        cause = f"{type(error).__name__}: {error.msg}"
        raise CodeError(Failure(cause, error.lineno, file=file)) from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise CodeError(Failure(f"This can't be read as Python: {error}", file=file)) from None


def compiled(tree: ast.Module, filename: str) -> CodeType:
    """With a tick in each `while` loop, at which the guard can stop it."""
    for node in ast.walk(tree):
        if isinstance(node, ast.While):
            tick = ast.Call(ast.Name(TICK, ast.Load()), [], [])
            node.test = ast.copy_location(ast.BoolOp(ast.And(), [tick, node.test]), node.test)
    # Judges' templates annotate with `List` and never import it, so annotations stay unevaluated.
    flags = __future__.annotations.compiler_flag
    code: CodeType = compile(ast.fix_missing_locations(tree), filename, "exec", flags)
    return code
