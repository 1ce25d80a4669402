"""Whose turn a table's boards are.

With unequal counts the board says so. With equal counts it doesn't: a learner that is always 1, and
sometimes goes second, has the same keys as a table of games that -1 began. So the two sets of
boards are read apart, and the marks of either may be swapped to make them games under our rules.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Final, NamedTuple

from noughts.audit.tables.marks import TableMarks
from noughts.audit.tables.table import Unclear, Values
from noughts.board import Rules, cells_of
from noughts.board.lines import has_line
from noughts.board.tactics import threats
from noughts.players.opponents import highest

_CLEAR: Final = 5
"""So many boards, and three times as many as say otherwise, are more than chance."""
_NEARLY_ALL: Final = 0.9


class Board(NamedTuple):
    """The cells of the side that is taken to begin, and of the other, as bitboards."""

    first: int
    second: int

    @property
    def lead(self) -> int:
        return self.first.bit_count() - self.second.bit_count()

    def swapped(self) -> "Board":
        return Board(self.second, self.first)


class Swaps(NamedTuple):
    """Whether to swap the marks on boards with equal counts, and on the others."""

    equal: bool = False
    unequal: bool = False

    def apply(self, board: Board) -> Board:
        return board.swapped() if (self.unequal if board.lead else self.equal) else board

    def describe(self, marks: TableMarks, rules: Rules, after_move: bool) -> str:
        first, second = (marks.o, marks.x) if rules.first == "O" else (marks.x, marks.o)
        if self.equal and self.unequal:
            return f"In this table {second} goes first, so it is graded as {rules.first}."
        if not self.equal and not self.unequal:
            return ""
        mover = second if self.equal != after_move else first
        return f"The mover is {mover} on either side, so the marks are swapped to suit."


def swaps_of_turns(
    turns: Sequence[str | None], boards: Sequence[Board], first: str | None, second: str | None
) -> tuple[Swaps, list[int]] | None:
    """If each key names the mark to move: the swaps, and the entries that belong with them.

    Such a table may hold games that either side began. Ours are kept, unless it has few of them.
    """
    if None in turns or not {*turns} <= {first, second}:
        return None
    kinds = list(zip(turns, (board.lead for board in boards), strict=True))
    count = Counter(kinds)
    if count[first, 1] + count[second, -1] > count[second, 1] + count[first, -1]:
        return None  # The mark is whoever moved last.
    swaps = Swaps(count[second, 0] > 2 * count[first, 0], count[first, -1] > 2 * count[second, 1])
    ours = ((second if swaps.equal else first, 0), (first, -1) if swaps.unequal else (second, 1))
    return swaps, [number for number, kind in enumerate(kinds) if kind in ours]


def swaps_of_moves(
    rated: Mapping[Board, Values], marks: TableMarks, rules: Rules, stated: bool
) -> Swaps:
    """For boards before the move, each with the values of the empty cells that it lists."""
    unequal = _other_leads(list(rated))
    if stated or all(board.lead for board in rated):
        return Swaps(False, unequal)
    if not unequal and any(_rates_wins_lowest(rated, rules, lead) for lead in (0, 1)):
        return Swaps()  # One side's values serve both, so its boards aren't turned round.
    choices = {
        board: highest({cell: values.get(cell, 0) for cell in _empty(board, rules)})
        for board, values in rated.items()
        if values
    }
    # Whether it wins or blocks when it could do either is a habit. Where the mover is known, the
    # habit shows; on boards with equal counts, the habit then shows the mover.
    lead = -1 if unequal else 1
    known = _wins_first(choices, rules, lead, lambda board: board if unequal else board.swapped())
    doubted = _wins_first(choices, rules, 0, lambda board: board)
    if known is not None and doubted is not None:
        if known or not doubted:
            return Swaps(known != doubted, unequal)
    elif doubted or (doubted is None and not unequal):
        return Swaps(False, unequal)
    elif doubted is False and unequal:  # The side that leads is the one that it wins for.
        return Swaps(True, True)
    if traced := _by_its_games(rated, unequal):
        return traced
    x, o, blank = marks.x or "X", marks.o or "O", marks.blank or "space"
    raise Unclear(
        f"The table doesn't show whether it plays {x} or {o} on boards with as many of each. "
        f"Give the marks with that one {'first' if rules.first == 'X' else 'second'}: "
        f"{x},{o},{blank} or {o},{x},{blank}.",
        "marks",
    )


def swaps_of_values(boards: Sequence[Board], rules: Rules, stated: bool) -> Swaps:
    """For boards after the move. Whoever has a line moved last."""
    unequal = _other_leads(boards)
    equal = [board for board in boards if not board.lead]
    first, second = (sum(has_line(rules, board[side]) for board in equal) for side in (0, 1))
    if first > 3 * second or second > 3 * first:
        return Swaps(first > second, unequal)
    return Swaps(unequal and not stated, unequal)


def swaps_of_either_start(
    met: Sequence[Board], values: Mapping[Board, Mapping[Any, float]], rules: Rules
) -> Swaps | None:
    """For a value on every board, if both sides began games: it plays the one whose win is high."""
    leads = Counter(board.lead for board in met)
    if 2 * min(leads[1], leads[-1]) < max(leads[1], leads[-1]):
        return None
    row = (1 << rules.columns) - 1
    first, second = (sum(values[board].values()) for board in (Board(row, 0), Board(0, row)))
    return Swaps(first > second, first < second)


def _empty(board: Board, rules: Rules) -> list[int]:
    return cells_of(rules.full ^ board.first ^ board.second)


def _rates_wins_lowest(rated: Mapping[Board, Values], rules: Rules, lead: int) -> bool:
    """On boards with this lead, if the sides take turns as usual."""
    lowest = []
    for board, values in rated.items():
        if board.lead == lead and len({*values.values()}) > 1 and not rules.misere:
            winning = threats(rules, *(board.swapped() if lead else board))
            if wins := [value for cell, value in values.items() if winning >> cell & 1]:
                lowest.append(min(wins) == min(values.values()))
    return sum(lowest) >= max(_CLEAR, _NEARLY_ALL * len(lowest))


def _by_its_games(rated: Mapping[Board, Values], unequal: bool) -> Swaps | None:
    """If it played itself, each reply follows a move that it lists, under the right marks only."""
    replies = {Swaps(False, unequal).apply(board) for board in rated if board.lead}
    followed = {}
    for swaps in (Swaps(False, unequal), Swaps(True, unequal)):
        before = ((swaps.apply(board), cells) for board, cells in rated.items() if not board.lead)
        after = {Board(b.first | 1 << cell, b.second) for b, cells in before for cell in cells}
        followed[swaps] = len(replies & after)
    worse, better = sorted(followed, key=followed.__getitem__)
    is_clear = followed[worse] <= min(followed[better] - 3, _NEARLY_ALL * followed[better])
    return better if is_clear and followed[better] >= _NEARLY_ALL * len(replies) else None


def _other_leads(boards: Sequence[Board]) -> bool:
    leads = Counter(board.lead for board in boards)
    return leads[-1] > 2 * leads[1]


def _wins_first(
    choices: Mapping[Board, Sequence[int]],
    rules: Rules,
    lead: int,
    movers_first: Callable[[Board], Board],
) -> bool | None:
    """Whether it takes a win before a block, on boards with this lead. None if that is unclear."""
    wins = blocks = 0
    for board, cells in choices.items():
        if board.lead == lead and cells and not rules.misere:
            own, opposing = movers_first(board)
            winning = threats(rules, own, opposing)
            blocking = threats(rules, opposing, own) if winning else 0
            if blocking and not winning & blocking:
                wins += all(winning >> cell & 1 for cell in cells)
                blocks += all(blocking >> cell & 1 for cell in cells)
    clear = max(wins, blocks) >= max(_CLEAR, 3 * min(wins, blocks))
    return wins > blocks if clear else None
