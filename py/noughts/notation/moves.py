"""A game written as a list of moves."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from noughts import errors
from noughts.board import Position, Rules, column_name
from noughts.errors import IllegalMove, Message, NotationError, NoughtsError, Remedy
from noughts.notation.entry import Entry, Options, quoted, unreadable

MAX_MOVES = 10_000

_NUMBER = r"-?\d{1,9}"
_BARE_PAIRS = r"(?:\d++,\d++[\s;]++){2,}+|(?:\d++[, ]++\d++ *+\n\s*+){2,}+"
_MOVE = (
    r"(?P<gap>[\s,;_'\"`‘’“”\ufeff]+|\d+[.):]\s|->|→|(?<=\d)-|^\s*(?:moves?|game)\s*[=:])"
    rf"|[\[({{]\s*'?(?P<row>{_NUMBER})'?\s*[,\s]\s*'?(?P<column>{_NUMBER})'?\s*[\])}}]"
    r"|(?P<bracket>[\[\](){}])"
    rf"|(?P<cell>{_NUMBER})(?![^\W_]|\.)"
    r"|(?P<letters>[a-z]{1,3})(?P<digits>\d{1,4})(?!\d)"
    r"|(?P<other>[^\s,;]+)"
)


class Played(NamedTuple):
    position: Position
    cells: tuple[int, ...]
    note: str = ""


def read_moves(
    moves: Iterable[object], rules: Rules | None = None, count_from: int | None = None
) -> Position:
    """Play moves from the empty board: cell numbers, [row, column] pairs, or names like b2.

    Numbers start at `count_from`. By default that is 0, unless one is then off the board.
    """
    return read_game(moves, rules, count_from).position


def read_game(
    moves: Iterable[object], rules: Rules | None = None, count_from: int | None = None
) -> Played:
    """As `read_moves`, with the cells in order and a note if the numbers may start elsewhere."""
    if count_from not in (None, 0, 1):
        raise errors.SettingError(f"Moves are counted from 0 or 1, not {count_from!r}.")
    text, start = _as_text(moves), Position.start(rules)
    if count_from is not None:
        return _played(text, start, count_from)
    try:
        from_one = _played(text, start, 1)
    except IllegalMove:
        return _played(text, start, 0)
    if any(cell is None for _, cell in _cells(text, start.rules, 0)):
        return from_one._replace(note="The moves were counted from 1, as they can only be.")
    other = Message(" Counted from 1 they are legal: for that, ", Remedy("count_from", (1,)), ".")
    try:
        game = _played(text, start, 0)
    except IllegalMove as error:
        raise IllegalMove(Message(error, " The moves were counted from 0.", other)) from None
    both = Message("The moves were counted from 0.", other)
    return game if game.cells == from_one.cells else game._replace(note=both)


def game_entry(moves: str, options: Options, line: int, stated: Mapping[str, Any]) -> Entry:
    """The board at the end of a game that a file records."""
    try:
        rules = {**stated, **dict(options.rules)}
        rules["first"] = rules.get("first", "X").replace("either", "X")
        game = read_game(moves, Rules(*options.size or (), **rules), options.count_from)
    except NoughtsError as error:
        return unreadable(error.cause if isinstance(error, NotationError) else error, line)
    entry = Entry(line, game.position.grid, note=game.note)
    return entry.changed(stated=stated, moves=game.cells)


def _played(text: str, position: Position, count_from: int) -> Played:
    rules, cells = position.rules, []
    for number, (written, cell) in enumerate(_cells(text, rules, count_from), 1):
        if number > MAX_MOVES:
            raise errors.LimitError(f"A move list is limited to {MAX_MOVES:,} moves.")
        try:
            if cell is None:
                span = f": cells run from {count_from} to {rules.size - 1 + count_from}"
                span = span if written.lstrip("-").isdecimal() else ": give the size of yours"
                raise IllegalMove(f"It is off the {rules.rows}x{rules.columns} board{span}.")
            position = position.play(cell)
        except IllegalMove as error:
            raise IllegalMove(f"Move {number}, {written}, is illegal. {error}") from None
        cells.append(cell)
    return Played(position, tuple(cells))


def _as_text(moves: Any) -> str:
    from noughts.notation.sources import holds_text, lines_of

    if not holds_text(moves):
        from noughts.notation.forms.values import plain

        moves = str(plain(moves))
    text = "\n".join(lines_of(moves))
    text = re.sub(r"np\.u?int\d+\((-?\d+)\)", r"\1", text)  # As a list prints NumPy's integers.
    # The outer brackets go, so that the two moves [0, 4] aren't taken for one pair.
    text = re.sub(r"\A([^\[({\d]*+)\[(.*)\][\s;`]*+\Z", r"\1\2", text, flags=re.S)
    if re.fullmatch(_BARE_PAIRS, text.strip() + "\n"):
        return re.sub(r"(\d+)[, ]+(\d+)", r"(\1,\2)", text)
    return text


def _cells(text: str, rules: Rules, start: int) -> Iterator[tuple[str, int | None]]:
    """Each move as written, with its cell; None if it is off the board."""
    columns = {column_name(column): column for column in range(rules.columns)}
    for move in re.finditer(_MOVE, text, re.I):
        if move["other"]:
            raise NotationError(
                f"{quoted(move[0])} is not a move. Write cells (0 1 4), "
                "[row, column] pairs, or names (a1 b1 b2).",
                text.count("\n", 0, move.start()) + 1,
            )
        if move["cell"]:
            row, column = divmod(int(move["cell"]) - start, rules.columns)
        elif move["row"]:
            row, column = int(move["row"]) - start, int(move["column"]) - start
        elif move["letters"]:
            row, column = int(move["digits"]) - 1, columns.get(move["letters"].lower(), -1)
        else:
            continue
        inside = 0 <= row < rules.rows and 0 <= column < rules.columns
        yield move[0], row * rules.columns + column if inside else None
