"""Run a whole program from its start, with a `Sitting` in place of the person and the window."""

import ast
import builtins
import io
import os
import random
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property, partial
from pathlib import PurePath
from types import CodeType, ModuleType
from typing import Any, Final

from noughts.audit.guard import Console, Guard, Halt
from noughts.audit.playing import pygame, tk
from noughts.audit.playing.sitting import SITTING, Sitting, Stop
from noughts.audit.playing.tape import searches
from noughts.audit.runners.beside import reading_beside
from noughts.audit.runners.python import TICK, Importer, Unpackaged, compiled
from noughts.audit.runners.toolkits import StandIn, toolkit

_SEARCH: Final = "__noughts_search__"
_CALLED: Final = "__noughts_called__"
_NUMPY_DRAWS: Final = ("choice", "randint", "rand", "random", "uniform")
_CHANGES_TO_THE_COMPUTER: Final = (
    "system",
    "remove",
    "unlink",
    "rename",
    "replace",
    "mkdir",
    "rmdir",
)
_NO_COLOUR: Final = type("Colour", (), {"__getattr__": lambda self, name: ""})()
_TEXT: Final[dict[str, object]] = {
    **dict.fromkeys(("Fore", "Back", "Style"), _NO_COLOUR),
    "colored": lambda text, *style, **options: str(text),
    "cprint": lambda text, *style, **options: print(text),
}


class WholeProgram(Importer):
    """The audited file and those `beside` it. Any of them may be the one to start."""

    def __init__(self, source: str, beside: Mapping[str, str], guard: Guard) -> None:
        self.name = PurePath(guard.filename).name
        super().__init__({**beside, self.name: source})
        self.guard = guard
        # A script in the folder above imports the audited file by another path.
        self._shown_as = {f: guard.filename if t == source else f for f, t in self.sources.items()}
        self._code: dict[str, CodeType] = {}
        self._toolkits: dict[str, ModuleType] = {}
        guard.files.update(beside)

    @cached_property
    def trees(self) -> dict[str, ast.Module]:
        """Each file that parses, with its searches ready to be taped."""
        trees: dict[str, ast.Module] = {}
        for file, text in self.sources.items():
            with suppress(SyntaxError, ValueError, RecursionError):  # Unless it is imported.
                trees[file] = ast.parse(text)
        for function in searches(trees.values()):
            decorator = ast.copy_location(ast.Name(_SEARCH, ast.Load()), function)
            function.decorator_list.append(decorator)
        for file, tree in trees.items():
            if len(trees) > 1 and self._shown_as[file] == self.guard.filename:
                _announce_calls(tree)
        return trees

    def run(self, script: str, sitting: Sitting) -> Sitting:
        """Only the guard's halts escape. The program's own error is left in the sitting."""
        sitting.join(self.guard)
        token = SITTING.set(sitting)
        tk.forget()
        pygame.forget()
        try:
            with self.serving(), reading_beside(self.guard.filename), _surroundings(sitting):
                self._execute(ModuleType("__main__"), script)
        except (Halt, KeyboardInterrupt):
            raise
        except (Stop, SystemExit):
            pass
        except Exception as error:
            sitting.error = None if sitting.stopped else error
        with suppress(Stop):
            sitting.look()
        SITTING.reset(token)
        return sitting

    def _stand_in(self, name: str) -> ModuleType:
        if name not in self._toolkits:
            plain = toolkit(name, list(self.trees.values()), SITTING.get().stop)
            if name.partition(".")[0] in tk.TOOLKITS:
                vars(plain)["__getattr__"] = tk.member
            elif name.partition(".")[0] == "pygame":
                vars(plain)["__getattr__"] = lambda part: pygame.member(f"{name}.{part}")
            else:
                vars(plain).update(_TEXT)
            self._toolkits[name] = plain
        return self._toolkits[name]

    def _execute(self, module: ModuleType, filename: str) -> None:
        if filename not in self._code:
            tree = self.trees.get(filename) or ast.parse(self.sources[filename])
            depth = 0 if module.__name__ == "__main__" else filename.count("/")
            tree = Unpackaged(depth).visit(tree)
            tree.body = [_optional(line) if _is_import(line) else line for line in tree.body]
            self._code[filename] = compiled(tree, self._shown_as[filename])
        sitting, names = SITTING.get(), vars(module)
        names.update({TICK: sitting.tick, _SEARCH: sitting.search, "__file__": filename})
        names[_CALLED] = sitting.note_audited_code
        sitting.modules.append(names)
        exec(self._code[filename], names)


def _is_import(statement: ast.stmt) -> bool:
    is_future = getattr(statement, "module", "") == "__future__"
    return isinstance(statement, ast.Import | ast.ImportFrom) and not is_future


def _optional(statement: ast.stmt) -> ast.stmt:
    """A package that isn't installed matters only if the game then uses it."""
    missing = ast.ExceptHandler(ast.Name("ModuleNotFoundError", ast.Load()), None, [ast.Pass()])
    return ast.copy_location(ast.Try([statement], [missing], [], []), statement)


def _announce_calls(tree: ast.Module) -> None:
    """Another script's game may not use this file's player at all."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and not node.name.startswith("__"):
            call = ast.Expr(ast.Call(ast.Name(_CALLED, ast.Load()), [], []))
            node.body.insert(0, ast.copy_location(call, node))


@contextmanager
def _surroundings(sitting: Sitting) -> Iterator[None]:
    """A game is played hundreds of times, so it mustn't pause, clear the screen or save a score."""
    generator, console, now = vars(random)["_inst"], _Console(sitting), time.time
    numpy = sys.modules.get("numpy.random")
    draws = [(generator, "_randbelow"), (generator, "random"), (random, "random")]
    draws += [(numpy, name) for name in _NUMPY_DRAWS if numpy]
    changes: list[tuple[object, str, object]] = [
        *((owner, name, sitting.drawn(getattr(owner, name))) for owner, name in draws),
        *((sys, stream, console) for stream in ("stdin", "stdout", "stderr")),
        *((owner, "open", _without_writing(open)) for owner in (builtins, io)),
        (random, "seed", lambda *seed: None),
        (time, "sleep", sitting.sleep),
        (time, "time", lambda: now() + sitting.seconds),
        *((os, name, lambda *arguments, **options: 0) for name in _CHANGES_TO_THE_COMPUTER),
        *((subprocess, name, StandIn) for name in ("call", "run", "Popen")),
        (os, "_exit", sys.exit),
        (threading, "Thread", _AtOnce),
        (threading, "Timer", lambda seconds, *call, **more: _AtOnce(None, *call, **more)),
    ]
    with ExitStack() as undoing:
        for owner, name, value in changes:
            if name in vars(owner):
                undoing.callback(setattr, owner, name, getattr(owner, name))
            else:
                undoing.callback(delattr, owner, name)
            setattr(owner, name, value)
        yield


def _without_writing(opening: Callable[..., Any]) -> Callable[..., Any]:
    def opened(file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
        if set(mode) & set("wax+"):
            file, mode = os.devnull, mode.replace("x", "w")
        return opening(file, mode, *more, **options)

    return opened


class _AtOnce(StandIn):
    """A thread whose work is done as it starts."""

    def __init__(self, group: object = None, target: Any = None, args: Any = (), **more: Any):
        self._work = partial(target, *args, **more.get("kwargs", {}))

    def start(self) -> None:
        self._work()

    def is_alive(self) -> bool:
        return False


class _Console(Console):
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting

    def write(self, text: str) -> int:
        self._sitting.write(text)
        return len(text)

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        return self._sitting.read_line() + "\n"
