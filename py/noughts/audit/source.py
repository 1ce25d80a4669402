"""Load Python source, and find the function to audit in it."""

import __future__

import ast
import inspect
import re
import sys
from collections.abc import Callable
from types import CodeType, ModuleType
from typing import Any, Final

from noughts.audit.conventions import Kind
from noughts.audit.guard import CodeError, Failure, Guard
from noughts.audit.words import listed, quoted

Function = Callable[..., object]

_MODULE: Final = "audited_code"
_TICK: Final = "__noughts_tick__"
_USUAL_NAMES: Final[dict[Kind, str]] = {"bot": "move", "validator": "is_valid"}
_TELLING_NAMES: Final[dict[Kind, str]] = {
    "bot": r"move|choose|pick|bot|agent|polic|strateg|minimax|negamax|action|(^|_)ai($|_)",
    "validator": r"(valid|legal|possible|reachable)(?!.*(move|cell|action))",
}


class Program:
    """Somebody's source, compiled so that its `while` loops can be stopped."""

    def __init__(self, source: str, guard: Guard) -> None:
        self._guard = guard
        try:
            self._tree = ast.parse(source, guard.filename)
            self._code = _compile_with_ticks(self._tree, guard.filename)
        except SyntaxError as error:
            cause = f"{type(error).__name__}: {error.msg}"
            raise CodeError(Failure(cause, error.lineno)) from None
        except (ValueError, RecursionError, MemoryError) as error:
            raise CodeError(Failure(f"This can't be read as Python: {error}")) from None

    def load(self, name: str | None, kind: Kind | None) -> tuple[str, Function]:
        """Run the top level afresh. Gives the function, and its name if none was given."""
        module = sys.modules[_MODULE] = ModuleType(_MODULE)  # Dataclasses look their module up.
        names = vars(module)
        names.update({_TICK: self._guard.tick, "__file__": self._guard.filename})
        self._guard.run(lambda: exec(self._code, names))
        name = name or self._choose(names, kind)
        function = self._guard.run(lambda: _look_up(names, name))
        if not callable(function):
            raise self._missing(f"There is no function {quoted(name)}.")
        return name, function

    def kind_of(self, name: str) -> Kind:
        """By the function's name, or failing that by whether it returns a condition."""
        if _tells(name, "validator"):
            return "validator"
        node = _board_functions(self._tree).get(name)
        judges = node and not _tells(name, "bot") and _returns_condition(node)
        return "validator" if judges else "bot"

    def _choose(self, names: dict[str, Any], kind: Kind | None) -> str:
        kinds = [kind] if kind else list(_USUAL_NAMES)
        functions = _board_functions(self._tree)
        # A function that another one calls is a helper.
        entries = [
            name
            for name, node in functions.items()
            if not any(_calls(other, node) for other in functions.values() if other is not node)
        ]
        for each in kinds:
            usual = _USUAL_NAMES[each]
            helps = usual in functions and usual not in entries and not kind and each != "bot"
            if callable(names.get(usual)) and not helps:
                return usual
        telling = [name for name in entries if any(_tells(name, each) for each in kinds)]
        if len(telling) != 1 and callable(names.get(usual := _USUAL_NAMES[kinds[-1]])):
            return usual
        if len(telling or entries) == 1:
            return (telling or entries)[0]
        wanted = listed([f"`def {_USUAL_NAMES[each]}(board)`" for each in kinds], "or")
        raise self._missing(f"There is no {wanted}.")

    def _missing(self, cause: str) -> CodeError:
        if names := list(_board_functions(self._tree))[:10]:
            cause += f" Name the function to audit: {listed(names, 'or')}."
        return CodeError(Failure(cause, remedy="function" if names else None))


def _returns_condition(function: ast.FunctionDef) -> bool:
    last = function.body[-1]
    match last.value if isinstance(last, ast.Return) else None:
        case ast.Compare() | ast.UnaryOp(ast.Not()) | ast.Constant(bool()) | ast.BoolOp(ast.And()):
            return True
    return False


def _tells(name: str, kind: Kind) -> bool:
    return bool(re.search(_TELLING_NAMES[kind], name.rpartition(".")[2], re.IGNORECASE))


def _compile_with_ticks(tree: ast.Module, filename: str) -> CodeType:
    for node in ast.walk(tree):
        if isinstance(node, ast.While):
            tick = ast.Call(ast.Name(_TICK, ast.Load()), [], [])
            node.test = ast.copy_location(ast.BoolOp(ast.And(), [tick, node.test]), node.test)
    # Judges' templates annotate with `List` and never import it, so annotations stay unevaluated.
    flags = __future__.annotations.compiler_flag
    code: CodeType = compile(ast.fix_missing_locations(tree), filename, "exec", flags)
    return code


def _board_functions(tree: ast.Module) -> dict[str, ast.FunctionDef]:
    """The functions and public methods that can be called with one argument or two."""
    found = {}
    for top in tree.body:
        owner = f"{top.name}." if isinstance(top, ast.ClassDef) else ""
        for node in top.body if isinstance(top, ast.ClassDef) else [top]:
            if isinstance(node, ast.FunctionDef) and not node.name.startswith("_"):
                taken = [a for a in node.args.posonlyargs + node.args.args if a.arg != "self"]
                if taken and len(taken) - len(node.args.defaults) <= 2:
                    found[owner + node.name] = node
    return found


def _calls(caller: ast.FunctionDef, callee: ast.FunctionDef) -> bool:
    called = (node.func for node in ast.walk(caller) if isinstance(node, ast.Call))
    return any(getattr(node, "id", getattr(node, "attr", "")) == callee.name for node in called)


def _look_up(names: dict[str, Any], name: str) -> object:
    owner, _, method = name.partition(".")
    found = names.get(owner)
    if method and inspect.isclass(found):
        found = found()
    return getattr(found, method, None) if method else found
