"""Sort a script's top level into what defines its logic and what plays its game."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Final

_PLAYING: Final = {"input", "raw_input", "exit", "quit", "mainloop", "stdin", "button", "rerun"}
_SHOWING: Final = {"print", "sleep", "flip", "tick"}
_DEFINITIONS: Final = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


def steps(tree: ast.Module) -> Iterator[ast.stmt | None]:
    """The statements to run, with None in place of each that plays or only prints."""
    bodies = _bodies(tree)
    for statement in tree.body:
        if isinstance(statement, ast.If) and "__name__" in _names([statement.test]):
            yield None
            yield from (inner for inner in statement.body if _is_plain(inner, tree))
        elif isinstance(statement, _DEFINITIONS):
            yield statement
        else:
            reached = _reached(statement, bodies)
            endless = isinstance(statement, ast.While) and reached & _SHOWING
            yield None if reached & _PLAYING or endless or _prints(statement) else statement


def _prints(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Call(ast.Name("print"))):
            return True
    return False


def _is_plain(statement: ast.stmt, tree: ast.Module) -> bool:
    """A script's main block often sets the constants that its functions read."""
    if not isinstance(statement, ast.Assign):
        return isinstance(statement, _DEFINITIONS)
    calls = [node.func for node in ast.walk(statement) if isinstance(node, ast.Call)]
    earlier = [each for each in tree.body if isinstance(each, ast.Assign)]
    taken = _names(target for each in earlier for target in each.targets)
    new = all(isinstance(target, ast.Name | ast.Tuple) for target in statement.targets)
    return new and _names(calls) <= {"range", "list"} and not _names(statement.targets) & taken


def _bodies(tree: ast.Module) -> dict[str, ast.AST]:
    """What a call of each name runs. A name that several methods share is left out."""
    found: dict[str, list[ast.AST]] = defaultdict(list)
    for top in tree.body:
        for node in top.body if isinstance(top, ast.ClassDef) else [top]:
            if isinstance(node, ast.FunctionDef):
                found[getattr(top, "name", "") if node.name == "__init__" else node.name] += [node]
    return {name: nodes[0] for name, nodes in found.items() if len(nodes) == 1}


def _reached(statement: ast.AST, bodies: dict[str, ast.AST]) -> set[str]:
    reached: set[str] = set()
    queue = [statement]
    for node in queue:
        new = set(called_by(node)) - reached
        reached |= new
        queue += [bodies[name] for name in new if name in bodies]
    return reached


def called_by(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Call):
        yield getattr(node.func, "id", getattr(node.func, "attr", ""))
    elif isinstance(node, ast.Attribute) and node.attr == "stdin":
        yield node.attr
    if not isinstance(node, ast.Lambda):  # A button's command isn't run by making the button.
        for child in ast.iter_child_nodes(node):
            yield from called_by(child)


def _names(nodes: Iterable[ast.AST]) -> set[str]:
    inner = (each for node in nodes for each in ast.walk(node))
    return {each.id for each in inner if isinstance(each, ast.Name)}
