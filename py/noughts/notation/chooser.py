"""The one place that chooses between the readings of a text.

A form gives each reading a doubt: 1 for something a little unusual, such as boards with no gap
between them, and 2 for something odd, such as two kinds of blank. A shape that isn't square adds 1.
The least doubtful reading is used, close rivals are named in a note, and a tie is a question.
Only 3x3 boards and batches are so common that they win by their shape alone.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from noughts.board import Grid
from noughts.errors import Message, NotationError, NoughtsError, Remedy
from noughts.notation.entry import Candidate, Entry, Options, unreadable

_MOST_CANDIDATES = 6


class Reading(NamedTuple):
    """A way to account for some text. `grid` is its first board, and `entries` gives them all."""

    grid: Grid
    doubt: int = 0
    marks: str = ""
    """The symbols taken for X, O and a blank, where they could be taken another way."""
    note: str = ""
    boards: int = 1
    entries: Iterable[Entry] = ()
    length: int | None = None
    """How many lines it accounts for, if it leaves some to be read afresh."""

    @property
    def size(self) -> tuple[int, int]:
        return self.grid.rows, self.grid.columns

    @property
    def rank(self) -> int:
        return self.doubt + (self.grid.rows != self.grid.columns)

    def found(self, line: int) -> Iterator[Entry]:
        """Its entries, with its note on the first."""
        for n, entry in enumerate(self.entries or [Entry(line, self.grid)]):
            yield entry.changed(note=self.note) if self.note and not n else entry


class Failure(NamedTuple):
    """Why a form declined. The one with the fewest `strays`, or unknown symbols, got furthest."""

    error: NoughtsError
    strays: int = 0


Attempt = Reading | Failure


def choose(attempts: Iterable[Attempt], options: Options) -> Reading:
    """The reading to use. Raises a question, or the error of the form that got furthest."""
    attempts = list(attempts)
    readings = sorted((a for a in attempts if isinstance(a, Reading)), key=lambda r: r.rank)
    if len(readings) == 1 and options.size in (None, readings[0].size):
        return readings[0]
    if not readings:
        failures = [attempt for attempt in attempts if isinstance(attempt, Failure)]
        nothing = Failure(NotationError("The frame has no cells in it."))
        raise min(failures, key=lambda failure: failure.strays, default=nothing).error
    distinct: dict[tuple[Grid, int], Reading] = {}
    for reading in readings:
        if options.size in (None, reading.size):
            distinct.setdefault((reading.grid, reading.boards), reading)
    if not distinct:
        found, given = ("{}x{}".format(*size) for size in (readings[0].size, options.size or ()))
        raise NotationError(f"The board is {found}, but the size given is {given}.")
    best, *_ = readings = list(distinct.values())
    close = [other for other in readings if other.rank <= best.rank + 1]
    by_shape = best.size == (3, 3) or best.boards > 1
    # How much more doubtful a rival may be, and still be worth a question.
    margin = -1 if by_shape else int(not best.grid.rows == best.grid.columns > 2)
    tied = [r for r in readings if r.rank == best.rank or r.doubt <= best.doubt + margin]
    if options.single:
        tied = [other for other in tied if other.boards == 1] or tied
    best, *rivals = tied
    # Most batches could be one tall board. That is worth saying only if it might be a game.
    worth_naming = (r for r in close if best.boards == 1 or counts_fit(r.grid.cells))
    named = [*tied, *(other for other in worth_naming if other not in tied)]
    if len(named) == 1:
        return best
    names, offered = zip(*(_offer(each, named) for each in named[:_MOST_CANDIDATES]), strict=True)
    offers = [Message(f" For {names[n]}, ", each.remedy, ".") for n, each in enumerate(offered)]
    if rivals:
        question = Message(f"This can be read in {len(offered)} ways.", *offers)
        raise NotationError(question, None, offered)
    return best._replace(note=Message(f"This was read as {names[0]}.", *offers[1:]))


def counts_fit(cells: str) -> bool:
    """Whether the sides may have taken turns, which is evidence for a reading."""
    return abs(cells.count("X") - cells.count("O")) <= 1


def is_sure(attempts: Iterable[Attempt], options: Options) -> bool:
    """Whether some reading is beyond doubt, so that less likely forms needn't be tried."""
    readings = (attempt for attempt in attempts if isinstance(attempt, Reading))
    return any(not r.doubt and r.size == (options.size or (r.grid.rows,) * 2) for r in readings)


def entry_for(attempts: Iterable[Attempt], options: Options, line: int) -> Entry:
    """The entry for a text that holds one board."""
    try:
        return next(choose(attempts, options).found(line))
    except NoughtsError as error:
        return unreadable(error, line)


def _offer(reading: Reading, among: list[Reading]) -> tuple[str, Candidate]:
    """Its name, and the option that tells it from its rivals."""
    size, remedy = "{}x{}".format(*reading.size), Remedy("this_size", reading.size)
    name = f"several {size} boards" if reading.boards > 1 else f"one {size} board"
    if [other.size for other in among].count(reading.size) > 1:
        remedy = Remedy("notation", (str(reading.grid),))
        if reading.marks:
            name = "{} as X, {} as O and {} as a blank".format(*reading.marks.split(","))
            remedy = Remedy("marks", (reading.marks,))
    return name, Candidate(reading.grid, reading.boards, remedy)
