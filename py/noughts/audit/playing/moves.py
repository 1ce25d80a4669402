"""Learn how a person makes a move, by trying each way and watching the program's boards."""

from collections.abc import Iterator
from itertools import product
from string import ascii_lowercase
from typing import Final, NamedTuple

from noughts.audit.playing.boards import Place
from noughts.audit.playing.sitting import Action, Wait
from noughts.audit.playing.trials import Stage, Trials
from noughts.board import Rules

_LATTICE: Final = 11

Marked = dict[int, list[int]]
"""For each cell, the actions that marked it, by their index in some way to move."""


class Controls(NamedTuple):
    """Each of the `moves` puts `mark` in its cell of a board, but for any that is `taken`."""

    place: Place
    mark: str
    moves: list[Action]
    taken: set[int]


def controls_at(stage: Stage, trials: Trials) -> Iterator[Controls]:
    rules = trials.rules
    for way in _ways(stage.wait, rules) if stage.wait and stage.view.boards else []:
        for (place, mark), marked in _marks_made(way, stage, trials).items():
            if moves := _moves(marked, way, rules):
                yield Controls(place, mark, moves, set(range(rules.size)) - set(marked))


def _ways(wait: Wait, rules: Rules) -> Iterator[list[Action]]:
    """Lists that may have an action for every cell, each in the order of some grid."""
    if wait.prompt is not None:
        yield from _typed(rules)
    if wait.area:
        left, top, width, height = wait.area
        side = min(width, height)
        yield _lattice(left, top, side, side, rules.columns, rules.rows)
    if len(wait.controls) >= rules.size:
        yield list(wait.controls)
    if wait.area:
        yield _lattice(*wait.area, _LATTICE, _LATTICE)


def _typed(rules: Rules) -> Iterator[list[Action]]:
    for first in (1, 0):
        yield [str(cell + first) for cell in range(rules.size)]
    places = list(product(range(rules.rows), range(rules.columns)))
    for between, first in product((" ", ",", "\n", "", ", "), (1, 0)):
        yield [f"{row + first}{between}{column + first}" for row, column in places]
    for letters in (ascii_lowercase, ascii_lowercase.upper()):
        for form in ("{0}{1}", "{1}{0}", "{0} {1}", "{0}\n{1}", "{1}\n{0}"):
            yield [form.format(letters[column], row + 1) for row, column in places]
        yield [*letters[: rules.size]]
    yield [*"qweasdzxc"]


def _lattice(left: int, top: int, width: int, height: int, across: int, down: int) -> list[Action]:
    xs = [left + (2 * step + 1) * width // (2 * across) for step in range(across)]
    ys = [top + (2 * step + 1) * height // (2 * down) for step in range(down)]
    return [(x, y) for y in ys for x in xs]


def _marks_made(way: list[Action], stage: Stage, trials: Trials) -> dict[tuple[Place, str], Marked]:
    """A few actions from the middle come first, so that a wrong way is soon given up."""
    made: dict[tuple[Place, str], Marked] = {}
    samples = [int(len(way) * share) for share in (0.5, 0.58, 0.3, 0.7)[: len(way) // 4]]
    for tried, index in enumerate(dict.fromkeys([*samples, *range(len(way))])):
        if (tried == len(samples) and not made) or not trials.has_time():
            break
        after = trials.move(stage, way[index], hasty=True)
        for place in stage.view.boards:
            changes = after.changes(stage, place)
            for cell, mark in changes.items() if len(changes) <= 2 else []:
                made.setdefault((place, mark), {}).setdefault(cell, []).append(index)
    return made


def _moves(marked: Marked, way: list[Action], rules: Rules) -> list[Action]:
    """An action for each cell. One that the bot has taken is the fourth corner of a rectangle."""
    middles = {cell: sorted(found)[len(found) // 2] for cell, found in marked.items()}
    if len(middles) < rules.size - 1:
        return []
    for cell, corner in product(set(range(rules.size)) - set(middles), list(middles)):
        (row, column), (far_row, far_column) = (divmod(n, rules.columns) for n in (cell, corner))
        if row != far_row and column != far_column:
            beside = middles[row * rules.columns + far_column]
            middles[cell] = beside + middles[far_row * rules.columns + column] - middles[corner]
    chosen = [middles[cell] for cell in range(rules.size)]
    is_sound = len(set(chosen)) == rules.size and set(chosen) <= set(range(len(way)))
    return [way[index] for index in chosen] if is_sound else []
