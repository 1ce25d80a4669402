"""An argument that holds the board among other things: a dict, a tuple or a named tuple."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from noughts.audit.fitting.names import role_of
from noughts.audit.fitting.python.outline import Outline, Routine, name_of


class Record(NamedTuple):
    """`template` is its source text, with a `%s` for each of its `fields`."""

    template: str
    fields: list[str]


def record_for(parameter: str, routine: Routine, outline: Outline) -> Record | None:
    """By what is taken from it, in the function or under the same name in a helper."""
    found = _records(parameter, routine, outline)
    return next((each for each in found if [*map(role_of, each.fields)].count("board") == 1), None)


def _records(parameter: str, routine: Routine, outline: Outline) -> Iterator[Record]:
    keys, attributes = dict[str, None](), set()
    for node in (node for each in outline.reach(routine) for node in each.nodes):
        match node:
            case ast.Subscript(ast.Name(name), ast.Constant(str(key))) | ast.Call(
                ast.Attribute(ast.Name(name), "get"), [ast.Constant(str(key)), *_]
            ) if name == parameter and key.isidentifier():
                keys[key] = None
            case ast.Attribute(ast.Name(name), attribute) if name == parameter:
                attributes.add(attribute)
            case ast.Assign([ast.Tuple(parts)], ast.Name(name)) if name == parameter:
                yield Record(f"({', '.join(['%s'] * len(parts))})", [*map(name_of, parts)])
    yield Record("{" + ", ".join(f'"{key}": %s' for key in keys) + "}", [*keys])
    for name, kind in routine.module.names.items():
        fields = [*vars(kind).get("_fields", ())] if isinstance(kind, type) else []
        if attributes & {*fields}:
            made = outline.spelling(name, routine.module)
            yield Record(f"{made}({', '.join(['%s'] * len(fields))})", fields)
