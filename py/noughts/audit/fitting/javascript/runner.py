"""Run adapters on loaded JavaScript: the `Runner` that the choice between readings needs."""

import json
import math
import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, Final, cast

from noughts.audit.conventions import Answer, Kind, read_move, read_verdict
from noughts.audit.faults import find_fault
from noughts.audit.fitting.javascript.adapter import BLANK_ADAPTER
from noughts.audit.fitting.javascript.code import Value
from noughts.audit.fitting.ranking import HARDEST
from noughts.audit.fitting.readings import FailureLog, Reading
from noughts.audit.guard import ADAPTER, KEPT_OUTPUT, CodeError, Failure, Guard, Raised
from noughts.audit.runners.javascript.engine import Message, Send
from noughts.audit.runners.javascript.program import Program
from noughts.board import Grid, Position, Rules

CLICKING: Final = "page.play"
"""What an adapter calls to play the game on its own page."""

_TRIAL_TICKS: Final = 3_000_000  # A plain minimax makes about a thousand on a trial board.
_TOP_LEVELS: Final = [*HARDEST.split("|"), "optimal|insane|invincible|smart|imposs?i\\w+|dif\\w+il"]
_LOADS: Final = 20
_LOADING_TICKS: Final = 30_000_000

Moves = Callable[[Position], Answer | dict[Answer, int]]


class JavaScriptRunner(FailureLog):
    """What the code prints goes to the `guard`.

    `stumble` is an error that the code met as it loaded, and `missing` a package that it lacks.
    `read_page` has something that it asked of a stand-in while it was graded, and `titles` the
    function that is called, each by adapter. Fitting stops after `most_adaptations`.
    """

    def __init__(
        self, program: Program, send: Send, rules: Rules, seconds: float, guard: Guard
    ) -> None:
        super().__init__(BLANK_ADAPTER)
        self.program, self._send, self._rules = program, send, rules
        self._seconds, self._guard = seconds, guard
        self._ticks: int | None = None
        self._listing = self._on_page = False
        self._loading = {
            "do": "load",
            "seed": random.getrandbits(32),
            "longest": KEPT_OUTPUT,
            "size": rules.size,
            "usesP5": program.uses_p5,
            "roots": program.roots,
            "ticks": _LOADING_TICKS,
        }
        self.read_page: dict[str, str] = {}
        self.titles: dict[str, str] = {}
        self.progress, self.last_read, self.adaptations = 0, "", 0
        self.most_adaptations = math.inf
        self._request({"do": "compile", "units": program.units})
        loaded = self._request(self._loading)
        self._adapter, self.missing = "", str(loaded["missing"])
        self._drawn = self._drawn_variables() if loaded["drew"] else set()
        self.stumble = loaded["stumble"] and program.error(loaded["stumble"], seconds).failure

    def variables(self) -> dict[str, Value]:
        if self._on_page:
            self._switch(on_page=False)
            self._request(self._loading)
        return dict(self._request({"do": "describe", "ticks": _TRIAL_TICKS})["variables"])

    def adapt(self, adapter: str) -> Kind:
        """Load the code again, as other readings may have filled its cache with wrong boards."""
        if adapter != self._adapter:
            self._guard.forget_output()
        self._adapter = adapter
        self.adaptations += 1
        self._switch(on_page=CLICKING in adapter)
        self._request(self._loading)
        if not (
            kind := self._request({"do": "adapt", "text": self.program.adapter(adapter)})["kind"]
        ):
            cause = "An adapter must define `move(board, player)` or `isValid(board)`."
            raise CodeError(Failure(cause, file=ADAPTER))
        return cast(Kind, kind)

    def call(self, board: Position | Grid) -> Message:
        grid, player = (board.grid, board.to_move) if isinstance(board, Position) else (board, "")
        message = {"do": "ask", "board": grid.cells, "player": player, "listing": self._listing}
        reply = self._request(message | {"ticks": self._ticks}, grid)
        if self.last_read and not self._ticks and not self._ends_game(board, reply):
            self.read_page.setdefault(self._adapter, self.last_read)
        return reply

    def asker(self, reading: Reading, *, afresh: bool) -> Callable[[Any], Any]:
        self.adapt(reading.adapter)
        self._listing = afresh and reading.kind == "bot"
        if reading.kind != "bot":
            return self._accepts
        moves = partial(self._moves, afresh)
        return _until_blamed(moves, reading) if afresh and reading.doubt else moves

    @contextmanager
    def leash(self) -> Iterator[None]:
        self._ticks, self._listing = _TRIAL_TICKS, False
        try:
            yield
        finally:
            self._ticks = None

    def games_on_page(self) -> Iterator[tuple[int, Message | None]]:
        """Each game that can be started, with how far that departs from the likeliest way."""
        self._switch(on_page=True)
        search = {"do": "nextGame", "ticks": _LOADING_TICKS}
        while "cost" in (reply := self._request(search)):
            yield reply["cost"], reply.get("game")

    @cached_property
    def whole_game(self) -> Program:
        """With all the scripts of its page."""
        if not self.program.page:
            raise CodeError(Failure(f"{CLICKING} needs the game's HTML file.", file=ADAPTER))
        return self.program.with_its_page()

    def _switch(self, *, on_page: bool) -> None:
        if on_page == self._on_page:
            return
        program = self.whole_game if on_page else self.program
        site = on_page and program.site() | {
            "size": self._rules.size,
            "columns": self._rules.columns,
            "hardest": _TOP_LEVELS,
        }
        self._on_page = on_page
        self._request({"do": "compile", "units": program.units, "page": site})

    def _ends_game(self, board: Position | Grid, reply: Message) -> bool:
        """Such a move is never a fault, so an error in the page's celebrations doesn't matter."""
        if not (self._on_page and isinstance(board, Position)):
            return False
        endings = [str(cell) for cell in board.moves() if not board.play(cell).moves()]
        return all(value in endings for value, _ in reply["outcomes"])

    def _drawn_variables(self) -> set[str]:
        """Those that loading leaves to chance, as when it shuffles its favourite cells."""
        first, found = self.variables(), set[str]()
        for seed in [*(random.getrandbits(32) for _ in range(_LOADS)), self._loading["seed"]]:
            self._request(self._loading | {"seed": seed})
            found |= {name for name, value in self.variables().items() if value != first.get(name)}
        return found

    def _moves(self, weighed: bool, position: Position) -> Answer | dict[Answer, int]:
        reply = self.call(position)
        chances: dict[Answer, Fraction] = defaultdict(Fraction)
        for value, draws in reply["outcomes"]:
            cell = read_move(_plain(value), self._rules)
            answer = cell if isinstance(cell, int) else source_of(value)
            chances[answer] += math.prod(Fraction(*chance) for chance in draws)
        drawn = () if self._on_page else self._drawn
        left_to_chance = any(f"{name} = " not in self._adapter for name in drawn)
        if weighed and (left_to_chance or not reply["listed"]):
            self._listing = False
            random.random()  # The survey watches this generator to learn that it has only a sample.
        if len(chances) == 1:
            return next(iter(chances))
        common = math.lcm(*(chance.denominator for chance in chances.values()))
        return {answer: int(chance * common) for answer, chance in chances.items()}

    def _accepts(self, grid: Grid) -> bool:
        value = self.call(grid)["outcomes"][0][0]
        if (verdict := verdict_of(value)) is None:
            raise Raised(Failure(f"It returned {source_of(value)}, not true or false.", board=grid))
        return verdict

    def _request(self, message: Message, board: Grid | None = None) -> Message:
        reply = self._send({"seconds": self._seconds} | message)
        self.progress, self.last_read = reply["ticks"], reply["readPage"]
        if printed := reply["output"] + reply["errors"]:
            self._guard.keep(printed)
        if error := reply.get("error"):
            raise (self.whole_game if self._on_page else self.program).error(
                error, self._seconds, board
            )
        return reply


class Doubted(Exception):
    """A bot went wrong under a doubtful reading. Not a `CodeError`, which would be its fault."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading


def _until_blamed(moves: Moves, reading: Reading) -> Moves:
    """No verdict can follow the first fault in a game that the bot can be led to, so stop there."""
    reachable = set[Position]()

    def watched(position: Position) -> Answer | dict[Answer, int]:
        if position.ply > 1 and position not in reachable:
            return moves(position)
        try:
            answers = moves(position)
        except Raised:
            raise Doubted(reading) from None
        for answer in answers if isinstance(answers, dict) else [answers]:
            fault = find_fault(position, answer)
            if not isinstance(answer, int) or (fault and fault.kind != "slow_win"):
                raise Doubted(reading)
            after = position.play(answer)
            reachable.update(map(after.play, after.moves()))
        return answers

    return watched


def page_doubt(read: str) -> str:
    return f"it reads {read} from a page that an audit doesn't have"


def verdict_of(value: Value) -> bool | None:
    return read_verdict(_plain(value))


def source_of(value: Value) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(source_of, value))}]"[:80]
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key}: {source_of(v)}' for key, v in value.items())}}}"[:80]
    return str(value)


def _plain(value: Value) -> object:
    if not isinstance(value, str):
        return list(map(_plain, value)) if isinstance(value, list) else value
    try:
        return None if value == "undefined" else json.loads(value)
    except ValueError:
        return value
