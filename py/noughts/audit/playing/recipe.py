"""How to play one side of a whole game, and the adapter that says so."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Final

from noughts.audit.playing.sitting import Action
from noughts.board import Mark

WHOLE_GAME: Final = "WholeGame"
"""What an adapter calls to give a side its recipe."""


@dataclass(frozen=True)
class Recipe:
    """`script` is run, `start` begins a game, and `moves` has each cell's action.

    The program keeps its cells in `board`, or in that `part` of each. `marks` are the person's and
    the bot's. A `coin` settles two-way draws before the game, as for who goes first.
    """

    script: str
    start: Sequence[Action]
    moves: Sequence[Action]
    board: str
    marks: tuple[str, str]
    part: str = ""
    coin: int | None = None


def adapter_for(recipes: Mapping[Mark, Recipe]) -> str:
    lines = []
    for side, recipe in recipes.items():
        parts = {name: value for name, value in asdict(recipe).items() if value not in ("", None)}
        lines += [f"as_{side.lower()} = {WHOLE_GAME}(", f'    "{side}",']
        lines += [f"    {name}={spelt(value)}," for name, value in parts.items()] + [")"]
    first, *second = (f"as_{side.lower()}(board)" for side in recipes)
    choice = "".join(f' if player == "{next(iter(recipes))}" else {each}' for each in second)
    return "\n".join([*lines, "", "def move(board, player):", f"    return {first}{choice}", ""])


def spelt(value: object) -> str:
    """As Python, with double quotes."""
    if isinstance(value, list | tuple):
        parts = ", ".join(map(spelt, value))
        return f"[{parts}]" if isinstance(value, list) else f"({parts})"
    return json.dumps(value, ensure_ascii=False)
