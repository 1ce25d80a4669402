"""What an adapter uses to put a question to a whole game: it plays the game up to that board."""

from collections.abc import Iterator, Sequence
from typing import Final

from noughts.audit.playing.boards import Cells, Place, read
from noughts.audit.playing.program import WholeProgram
from noughts.audit.playing.recipe import Recipe
from noughts.audit.playing.sitting import Action, Sitting, Turn, Watcher
from noughts.board import EMPTY, Mark, Position, Rules, other

MOST_FRAMES: Final = 150
_FRAMES_AFTER_A_MOVE: Final = 3
_LOOKS_AT_AN_END: Final = 12  # Some games then print or sleep for ever.

Route = tuple[tuple[Turn, ...], Action | None]
"""The turns that lead to a position, and the action that brings the bot's answer."""


class Stuck(Exception):
    """The game can't be played on. That may be no fault of the program's."""


class Game:
    """The bot as one side. Positions must be asked about in an order in which they can arise."""

    def __init__(
        self, program: WholeProgram, recipe: Recipe, side: Mark, rules: Rules, *, skipping: bool
    ) -> None:
        self._program, self._recipe, self.side, self._rules = program, recipe, side, rules
        self._skipping = skipping
        turns: tuple[Turn, ...] = ()
        *before, self._opening = None, *recipe.start
        for action in before if side == rules.first else [*before, self._opening]:
            turns = self._sit(turns, action, Watcher()).turns
        self._start = turns
        self._played = {} if side == rules.first else {EMPTY * rules.size: turns}

    def reply(self, board: Sequence[str]) -> int | None:
        """None on a board that the bot never lets arise."""
        cells = "".join(board)
        answer: int | None = None
        for route in self._routes(cells):
            cell, turns = self._answer(cells, route)
            if answer not in (None, cell):
                raise Stuck("The computer's move depends on the order of the earlier ones.")
            self._played.setdefault(_marked(cells, cell, self.side), turns)
            answer = cell
            if turns[-1].tape.draws:  # Another route would draw again.
                break
        return answer

    def repeats(self, game: Sequence[int]) -> bool:
        """Whether the last position that the bot left in a game arises with nothing skipped."""
        position, left = Position.start(self._rules), EMPTY * self._rules.size
        for cell in game:
            position = position.play(cell)
            left = position.grid.cells if position.grid.cells in self._played else left
        self._skipping = False
        watcher = _Reply(self, left)
        self._sit(self._played[left], None, watcher)
        return left in watcher.boards

    def shown(self, sitting: Sitting) -> Iterator[str]:
        """The board as the program has it now, in our marks."""
        place = Place(self._recipe.board, self._recipe.part)
        return map(self._in_our_marks, read(place, sitting.scopes(), self._rules))

    def _in_our_marks(self, cells: Cells) -> str:
        ours = dict(zip(self._recipe.marks, (other(self.side), self.side), strict=True))
        return "".join(ours.get(cell, EMPTY) for cell in cells)

    def _routes(self, cells: str) -> Iterator[Route]:
        if not cells.strip(EMPTY):
            yield self._start, self._opening
        for cell, mark in enumerate(cells):
            if mark == other(self.side) and (turns := self._played.get(_marked(cells, cell))):
                yield turns, self._recipe.moves[cell]

    def _answer(self, cells: str, route: Route) -> tuple[int, tuple[Turn, ...]]:
        watcher = _Reply(self, cells)
        sitting = self._sit(*route, watcher)
        if (cell := watcher.cell) is not None:
            after = _marked(cells, cell, self.side)
            if (sitting.wait and after in watcher.boards) or self.is_over(after):
                return cell, sitting.turns
        if self._skipping:  # A search that was skipped may have been needed for more than a result.
            self._skipping = False
            return self._answer(cells, route)
        if sitting.error:
            raise sitting.error
        raise Stuck("The computer made no move, or the game didn't go on after it.")

    def is_over(self, cells: str) -> bool:
        """For the bot, which has no turn after the person's last."""
        x, o = (sum(1 << n for n, cell in enumerate(cells) if cell == mark) for mark in "XO")
        return cells.count(EMPTY) < 2 or Position.trusted(self._rules, x, o).finished

    def _sit(self, past: Sequence[Turn], action: Action | None, watcher: Watcher) -> Sitting:
        recipe = self._recipe
        coin, until = recipe.coin, len(recipe.start)
        sitting = Sitting(
            past, action, watcher, coin=coin, toss_until=until, skipping=self._skipping
        )
        return self._program.run(recipe.script, sitting)


class _Reply(Watcher):
    """Looks for the board with one more mark of the bot's. A game that ends may then be cleared."""

    def __init__(self, game: Game, cells: str) -> None:
        self._game, self._cells = game, cells
        self.cell: int | None = None
        self.boards: list[str] = []
        self._waited = self._steady = 0

    def look(self, sitting: Sitting) -> None:
        self.boards = list(self._game.shown(sitting))
        for shown in self.boards:
            changed = [cell for cell, mark in enumerate(self._cells) if shown[cell] != mark]
            own = [cell for cell in changed if shown[cell] == self._game.side]
            # Some games fill the last cell for the person.
            is_one_move = len(changed) == 1 or (len(changed) == 2 and EMPTY not in shown)
            if len(own) == 1 and is_one_move and all(self._cells[c] == EMPTY for c in changed):
                self._steady = self._steady + 1 if self.cell == own[0] else 0
                self.cell = own[0]
                if self._steady > _LOOKS_AT_AN_END and self._game.is_over(shown):
                    sitting.stop()
                return

    def has_seen_enough(self, frames: int) -> bool:
        self._waited += self.cell is not None
        return self._waited > _FRAMES_AFTER_A_MOVE or frames > MOST_FRAMES


def _marked(cells: str, cell: int, mark: str = EMPTY) -> str:
    return cells[:cell] + mark + cells[cell + 1 :]
