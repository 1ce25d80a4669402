"""Write a reading down as Python, and in words."""

import re
from collections.abc import Sequence
from typing import Final, NamedTuple

from noughts.audit.conventions import ADAPTED, Kind
from noughts.audit.fitting.python.boards import Shape
from noughts.audit.fitting.python.outline import Outline, module_spelling
from noughts.audit.fitting.symbols import USUAL, Symbols
from noughts.audit.runners.python import MAIN

_OBJECTS: Final = {"grid", "bot", "game"}
LOCALS: Final = _OBJECTS | {"board", "player", "other", "marks", "cells", "played", "i", "answer"}
"""With `move` and `is_valid`, the names that hide the code's own inside an adapter."""

_LIBRARIES: Final = ("asyncio", "logging", "random")

BLANK_ADAPTER: Final = """\
def move(board, player):
    # board is a list of "X", "O" and ".", row by row, and player is "X" or "O".
    # Call your code here, and return a cell from 0, or a (row, column).
    return board.index(".")
"""


class Seat(NamedTuple):
    """How our X and O become the code's symbols. With an `own` mark, the mover always has it."""

    symbols: Symbols
    own: str | None = None

    @property
    def mine(self) -> str:
        return self.own or ("player" if self.symbols == USUAL else "marks[player]")

    @property
    def theirs(self) -> str:
        x, o, _ = self.symbols
        if self.own:
            return o if self.own == x else x
        return "other" if self.symbols == USUAL else "marks[other]"

    def mark_of(self, side: str) -> str:
        return f'"{side}"' if self.symbols == USUAL and not self.own else f'marks["{side}"]'

    def lines(self) -> list[str]:
        x, o, blank = self.symbols
        if self.symbols == USUAL and not self.own:
            return ["cells = board"]
        sides = f"player: {self.mine}, other: {self.theirs}" if self.own else f'"X": {x}, "O": {o}'
        if is_numbered(blank):
            cells = f"[marks.get(mark, {blank}) for i, mark in enumerate(board)]"
            return [f"marks = {{{sides}}}", f"cells = {cells}"]
        return [f'marks = {{{sides}, ".": {blank}}}', "cells = [marks[mark] for mark in board]"]

    def words(self) -> str:
        x, o, blank = (_as_printed(text) for text in self.symbols)
        blank = "its number" if is_numbered(blank) else blank
        if self.own:
            sides = f"{_as_printed(self.mine)} for the bot, going first or second, "
            return f"{sides}{_as_printed(self.theirs)} for its opponent and {blank} for a blank"
        return f"{x} for X, {o} for O and {blank} for a blank"


def written(kind: Kind, seat: Seat, shape: Shape, body: Sequence[str], outline: Outline) -> str:
    """`body` has the board as `grid`, and says `your_move` for their own `move`, and so on."""
    lines = "\n".join([*seat.lines(), f"grid = {shape.build}", *body]).split("\n")
    if lines[-1] == "return answer" and lines[-2].startswith("answer = "):
        lines[-2:] = [lines[-2].replace("answer =", "return", 1)]
    if (
        not any(re.search(r"(?<![.\w])grid\b", line) for line in body)
        and "locals()" not in lines[-1]
    ):
        lines.remove(f"grid = {shape.build}")
    text = "\n".join(lines)
    if re.search(r"(?<![.\w])other\b(?!=)", text):
        lines.insert(0, 'other = "O" if player == "X" else "X"')
    words = set(re.findall(r"\w+", text))
    imports = [(module.name, module_spelling(module)) for module in outline.modules[1:]]
    head = [f"import {name} as {alias}" for name, alias in imports if alias in words]
    enums = ((name, module.name) for name, module in outline.enums.items() if f"{name}." in text)
    head += [f"from {module} import {name}" for name, module in enums if module != MAIN]
    head += ["import numpy"] * ("numpy." in text) + ["import tkinter as _tk"] * ("_tk." in text)
    head += [f"import {name} as _{name}" for name in _LIBRARIES if f"_{name}" in words]
    hidden = sorted(LOCALS | set(ADAPTED.values()))
    head += [f"your_{name} = {name}" for name in hidden if re.search(rf"\byour_{name}\b", text)]
    signature = "move(board, player)" if kind == "bot" else "is_valid(board)"
    function = [f"def {signature}:", *(f"    {line}" for line in lines)]
    return "\n".join([*head, *[""] * bool(head), *function, ""])


def unhidden(spelling: str) -> str:
    return f"your_{spelling}" if spelling in LOCALS or spelling in ADAPTED.values() else spelling


def is_numbered(blank: str) -> bool:
    return bool(re.fullmatch(r"(str\()?i( \+ 1)?\)?", blank))


def _as_printed(text: str) -> str:
    return text.replace('"', "'")
