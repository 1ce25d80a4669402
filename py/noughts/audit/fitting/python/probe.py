"""Make one call of their function, and look at everything that it left behind."""

from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType
from typing import Any

from noughts.audit.conventions import Answer, read_move
from noughts.audit.fitting.python.answers import Pick
from noughts.audit.fitting.python.leash import ENDLESS
from noughts.audit.fitting.python.runner import PythonRunner
from noughts.audit.guard import CodeError, Failure
from noughts.board import Grid, Position


@dataclass
class Probe:
    """`names` holds the adapter's variables after the call; `lines` has their lines that ran."""

    board: Position | Grid
    names: dict[str, Any] = field(default_factory=dict)
    lines: set[tuple[str, int]] = field(default_factory=set)
    failure: Failure | None = None
    endless: bool = False
    misshapen: bool = False

    @property
    def grid(self) -> Grid:
        return self.board.grid if isinstance(self.board, Position) else self.board

    @property
    def hopeless(self) -> bool:
        """Other sides and arguments won't end a loop, or mend a misspelt name."""
        return self.endless or bool(self.failure and self.failure.cause.startswith("NameError"))

    def value(self, expression: str) -> Any:
        try:
            return eval(expression, self.names)
        except Exception:
            return None

    def legal_move(self, pick: Pick) -> Answer | None:
        if self.failure or not isinstance(self.board, Position):
            return None
        names = dict(self.names)
        try:
            exec(_compiled(pick), names)
            cell = read_move(names["found"], self.board.rules)
        except Exception:
            return None
        return cell if cell in self.board.moves() else None


def probe(runner: PythonRunner, adapter: str, board: Position | Grid) -> Probe:
    """The adapter ends with `return locals()`."""
    found = Probe(board)
    grid = found.grid
    side = [board.to_move] if isinstance(board, Position) else []
    lines: set[tuple[str, int]] = set()
    try:
        function = runner.function(adapter)
        with runner.leash() as lines:
            variables: Any = runner.guard.run(lambda: function(list(grid.cells), *side), grid)
        theirs = dict(runner.modules[0].names)
        found.names = theirs | variables | {"globals": lambda: theirs}
    except CodeError as error:
        found.failure = error.failure
        found.endless = error.failure.cause.startswith((ENDLESS, "RecursionError"))
        found.misshapen = isinstance(error.__cause__, TypeError | IndexError | AttributeError)
    found.lines = lines
    return found


@lru_cache(maxsize=256)
def _compiled(pick: Pick) -> CodeType:
    *lines, last = pick.lines
    return compile("\n".join([*lines, last.replace("return", "found =", 1)]), "", "exec")
