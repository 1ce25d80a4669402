"""Where the move may be, once their function has been called."""

import ast
import re
from collections.abc import Iterator, Sequence
from typing import Any, Final, NamedTuple

from noughts.audit.fitting.names import says
from noughts.audit.fitting.python.boards import Shape
from noughts.audit.fitting.python.outline import Routine, literal, name_of

_MOVE: Final = r"\w*move|choice|action|pos|position|index|idx|cell|square|spot|best"
_MISMARKED: Final = "It changed more than one cell, or made a mark that isn't its own."
_PAIRS: Final = (("row", "col(umn)?"), ("x", "y"), ("i", "j"), ("r", "c"))


class Pick(NamedTuple):
    """`lines` end by returning a cell or a (row, column), counted from 0."""

    words: str
    lines: tuple[str, ...]
    counts_from: int = 0

    @property
    def is_marked(self) -> bool:
        """Whether the move is read off the board."""
        return self.lines[0].startswith("after =")


PLAIN: Final = Pick("the answer is a cell or a (row, column), counted from 0", ("return answer",))


def returned(answer: Any, shape: Shape, column_first: bool) -> Iterator[Pick]:
    """The readings of an answer like this one."""
    parts = dict(_parts("answer", answer))
    for place, value in list(parts.items())[1:]:  # As in ((mark, cell), score).
        parts |= {} if ":" in place or place[0] == "(" else dict(_parts(place, value))
    for part, value in parts.items():
        yield from kept_in(part, value, shape, column_first)


def kept_in(place: str, value: Any, shape: Shape, column_first: bool = False) -> Iterator[Pick]:
    what = "the answer" if place == "answer" else place
    fetch = () if place == "answer" else (f"answer = {place}",)
    if place.startswith(("answer[", "answer.", "(answer")):
        fetch = (f"answer = None if answer is None else {place}",)

    def pick(form: str, origin: int, expression: str) -> Pick:
        guarded = (
            "answer" if expression == "answer" else f"None if answer is None else {expression}"
        )
        words = f"{what} is {form}" + f", counted from {origin}" * (not shape.keys)
        return Pick(words, (*fetch, f"return {guarded}"), origin)

    if shape.keys:
        yield pick("a key of the board", 0, "list(grid).index(answer)")
    elif _is_sequence(value) and len(value) == 2:
        if column_first:
            yield pick("a (column, row)", 0, "(answer[1], answer[0])")
        yield pick("a cell or a (row, column)", 0, "answer")
        yield pick("a (row, column)", 1, "(answer[0] - 1, answer[1] - 1)")
    elif isinstance(value, str) and re.fullmatch(r"[a-dA-D][1-4]", value):
        letter, digit = '"abcd".index(answer[0].lower())', "int(answer[1]) - 1"
        yield pick("a column's letter and a row", 1, f"({digit}, {letter})")
        yield pick("a row's letter and a column", 1, f"({letter}, {digit})")
    elif not _is_sequence(value):
        if shape.bits:
            yield pick("a cell's bit", 0, "[1 << i for i in range(len(board))].index(answer)")
        if not shape.first:
            yield pick("a cell or a (row, column)", 0, "answer")
        yield pick("a cell", 1, "int(answer) - 1")


def marked_on(place: str, shape: Shape, mine: str) -> Pick:
    """For a function that makes its move, or gives back the board after it."""
    return Pick(
        "the move is the cell that it marks",
        (
            f"after = {shape.flatten.format(place)}",
            "changed = [i for i, mark in enumerate(after) if mark != cells[i]]",
            f'assert [after[i] for i in changed] in ([], [{mine}]), "{_MISMARKED}"',
            "return changed[0] if changed else None",
        ),
    )


def boards_returned(answer: Any, shape: Shape, mine: str) -> Iterator[Pick]:
    for part, value in _parts("answer", answer):
        if hasattr(value, "__len__") and not part.endswith(":]") and len(value) > 2:
            yield marked_on(part, shape, mine)


def read_from_its_output(lines: Sequence[str]) -> list[str]:
    """`lines`, which end with the call, for a bot that prints its move and nothing else."""
    *before, call = lines
    return [
        *before,
        "import contextlib, io",
        "with contextlib.redirect_stdout(io.StringIO()) as printed:",
        f"    {call.removeprefix('answer = ')}",
        "answer = [int(word) for word in printed.getvalue().split()]",
    ]


def answers_column_first(routines: Sequence[Routine]) -> bool:
    """Only its own names may say so: a blind swap would hide a bot that mixes the two up."""
    for node in (node for routine in routines for node in routine.nodes):
        match node:
            case ast.Subscript(ast.Subscript(_, ast.Name("y")), ast.Name("x")):
                return True
            case ast.Subscript(
                ast.Subscript(_, ast.Subscript(_, ast.Constant(1))),
                ast.Subscript(_, ast.Constant(0)),
            ):
                return True
            case ast.Tuple([ast.BinOp(_, ast.Mod()), ast.BinOp(_, ast.FloorDiv())]):
                return True
            case ast.Tuple([first, second]) if says(name_of(first), "col|column"):
                return says(name_of(second), "row")
    return False


def may_hold_a_move(name: str) -> bool:
    return says(name, _MOVE)


def _parts(place: str, value: Any) -> Iterator[tuple[str, Any]]:
    yield place, value
    if isinstance(value, dict):
        fields = {str(key): f"{place}[{literal(key)}]" for key in value if literal(key)}
        values = {str(key): each for key, each in value.items()}
    elif _is_sequence(value):
        if 1 <= len(value) <= 4:
            yield from ((f"{place}[{index}]", each) for index, each in enumerate(value))
        if 3 <= len(value) <= 4:
            yield from ((f"{place}[:2]", value[:2]), (f"{place}[-2:]", value[-2:]))
        return
    else:
        values = getattr(value, "__dict__", {})
        fields = {name: f"{place}.{name}" for name in values}
    for pair in _PAIRS:
        row, column = (next((name for name in fields if says(name, word)), "") for word in pair)
        if row and column and row != column:
            yield f"({fields.pop(row)}, {fields.pop(column)})", (values[row], values[column])
    yield from ((text, values[name]) for name, text in fields.items() if not says(name, "score"))


def _is_sequence(value: object) -> bool:
    return isinstance(value, list | tuple) or getattr(value, "ndim", 0) == 1
