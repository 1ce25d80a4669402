"""The many spellings of X, O and a blank, and how rows of them become a grid."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from math import isqrt

from noughts.board import EMPTY, Grid
from noughts.board.rules import check_size
from noughts.errors import Message, NotationError, NoughtsError, Remedy
from noughts.notation.chooser import Attempt, Failure, Reading
from noughts.notation.entry import Options, quoted
from noughts.notation.memo import remembered
from noughts.words import counted

Row = Sequence[str]
"""One token for each cell. A string is a row of one-character tokens."""
Symbol = str | int | None
_Key = tuple[dict[Symbol, str], int, str]
"""A way to take one board's symbols: the mark for each, its doubt, and its name."""

_BLANK_WORDS = "none null nil nan na n/a undefined empty blank \\0 -- __ ___"
FILLERS = frozenset("*#+")
"""Blanks in some programs, and marks in others."""
_SPELLINGS: dict[str, str] = {
    **dict.fromkeys([*"x×✕✖✗✘❌❎╳☓⨯хχ", "cross"], "X"),
    **dict.fromkeys([*"o○◯⭕〇🅾◦оο", "nought", "circle"], "O"),
    **dict.fromkeys([*"._-be?·•∙⋅⬜⬛□▢☐◻◼◽◾▫▪🔲🔳➖", "", *_BLANK_WORDS.split()], EMPTY),
    **{filler: filler for filler in FILLERS},
}
_DIGIT_NAMES = "zero one two three four five six seven eight nine"
_SHORTCODES = {
    **dict.fromkeys(["x", "heavy_multiplication_x", "negative_squared_cross_mark"], "X"),
    **dict.fromkeys(["o", "o2"], "O"),
    **{name: str(number) for number, name in enumerate(_DIGIT_NAMES.split())},
}
_LOOKALIKES = {
    "|": "│┃║┆┊╎¦‖",
    "=": "─━═┄┈╌‾¯―",
    "-": "‐‑‒–—−\udc96\udc97",
    "'": "‘’‚\udc91\udc92",
    '"': "“”„«»\udc93\udc94",
    " ": "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000\udca0",
    "": "\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\u20e3",
    "...": "…\udc85",
    "·": "\udcb7\udc95",
    "×": "\udcd7",
}
"""From \\udc80 on they are bytes that aren't UTF-8: the same symbols as Windows saves them."""
_PUNCTUATION = {
    **dict.fromkeys(range(0x2500, 0x2571), "+"),
    **dict.fromkeys(range(0xDC80, 0xDD00), "\ufffd"),
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
    **{ord(fancy): plain for plain, group in _LOOKALIKES.items() for fancy in group},
}
_NUMBER = re.compile(r"[-+]?[0-9]{1,7}(?:\.0*)?(?:e\+?00?)?")
KEYPAD = (7, 8, 9, 4, 5, 6, 1, 2, 3)
_COORDINATES = [[10 * (n // 3) + n % 3 + first for n in range(9)] for first in (0, 11)]
DROPPED_SPACES = " Web pages and editors drop spaces; write each blank as a dot."


def tidied(text: str) -> str:
    """Typography, terminal colours and emoji names made plain."""
    if not text.isascii():
        text = text.translate(_PUNCTUATION)
    if not text.isprintable():  # C programs print an unset cell as a zero byte.
        text = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]|\x1b[(c]B?|\x1a", "", text).replace("\0", " ")
    if "&" in text:
        text = re.sub("&nbsp;", " ", text, flags=re.I)
    if ":" in text:
        text = re.sub(r":([a-z][a-z_2]{0,30}):", _shortcode, text, flags=re.I)
    return text


def _shortcode(match: re.Match[str]) -> str:
    name = match[1].lower()
    return _SHORTCODES.get(name, EMPTY if "square" in name else match[0])


@remembered
def meaning(token: str) -> Symbol:
    """X, O or a dot; a number or a filler, which only the whole board can settle; or None."""
    token = token.strip().lower()
    if token in _SPELLINGS:
        return _SPELLINGS[token]
    if _NUMBER.fullmatch(token):
        return int(float(token))
    if not 2 <= len(token) <= 40:
        return None
    if token[0] + token[-1] in ("''", '""', "``", "**", "__", "[]", "()", "{}", "<>"):
        return meaning(token[1:-1])
    if member := re.fullmatch(r"(?![xobe]+\b)[a-z]{3,}(?:\.|::)([a-z]+)", token):  # Cell.X
        return _SPELLINGS.get(member[1])
    return None


def all_cells(tokens: Row) -> bool:
    return None not in map(meaning, set(tokens))


def shows_blanks(text: str) -> bool:
    """Whether the text has a blank that can be seen, so that its spaces aren't blanks."""
    found = set(map(meaning, set(text) - {" ", "\t"}))
    return bool(found & {EMPTY, 1, 2, *FILLERS}) or (0 in found and found & {"X", "O"} != {"X"})


def from_rows(
    rows: Sequence[Row], options: Options, lines: Sequence[int] = (), doubt: int = 0
) -> list[Attempt]:
    """The readings of these rows. `lines` holds the line number of each, for errors."""
    tokens, width = list(chain.from_iterable(rows)), len(rows[0])
    named = {_as_named(s): m for s, m in zip(options.marks, "XO.", strict=False)}
    symbols = {token: named.get(_as_named(token), meaning(token)) for token in set(tokens)}
    readings: list[Attempt] = []
    try:
        check_size(len(rows), max(1, *map(len, rows)))
        if None in symbols.values():
            raise _stray(rows, lines)
        if not width or set(map(len, rows)) != {width}:
            raise _ragged(rows, lines)
        for key, odd, name in _keys({*symbols.values()}, map(symbols.get, tokens), options):
            cells = "".join(map({t: key[s] for t, s in symbols.items()}.__getitem__, tokens))
            readings.append(Reading(Grid(len(rows), width, cells), doubt + odd, name))
    except NoughtsError as error:
        return [Failure(error, [*map(symbols.get, tokens)].count(None))]
    return readings


def _as_named(token: str) -> Symbol:
    """Blanks are told apart here, as one of them may be named as a mark, like b for black."""
    return token.strip().lower() if (symbol := meaning(token)) in (EMPTY, None) else symbol


def from_cells(cells: Row, options: Options) -> list[Attempt]:
    """The readings of cells with no sign of where rows end: a square, or the size given."""
    rows, columns = options.size or (isqrt(len(cells)),) * 2
    if not all_cells(cells):
        return [Failure(_stray([cells], ()), sum(meaning(cell) is None for cell in cells))]
    if cells and len(cells) == rows * columns:
        return from_rows(
            [cells[at : at + columns] for at in range(0, len(cells), columns)], options
        )
    cause = f"Found {counted(len(cells), 'cell')}, but a "
    if options.size:
        cause += f"{rows}x{columns} board has {rows * columns}." + DROPPED_SPACES * (" " in cells)
        return [Failure(NotationError(cause))]
    unused = "If the first is a placeholder, leave it out. " * (len(cells) == 10)
    cause += f"3x3 board has 9. {unused}For another shape, put / between the rows or "
    return [Failure(NotationError(Message(cause, Remedy("size"), ".")))]


def _ragged(rows: Sequence[Row], lines: Sequence[int]) -> NotationError:
    widths = [len(row) for row in rows]
    usual = max(widths, key=widths.count) or max(widths) or 1
    index = next(index for index, width in enumerate(widths) if width != usual)
    cause = f"Row {index + 1} is empty."
    if rows[index]:
        found = f"row {index + 1} has {counted(widths[index], 'cell')}"
        cause = f"The rows are ragged: {found}, but row {widths.index(usual) + 1} has {usual}."
    if not any(shows_blanks("".join(row)) for row in rows):
        cause += DROPPED_SPACES
    return NotationError(cause, lines[index] if lines else None)


def _stray(rows: Sequence[Row], lines: Sequence[int]) -> NotationError:
    index = next(index for index, row in enumerate(rows) if not all_cells(row))
    place, token = next((n, t) for n, t in enumerate(rows[index], 1) if meaning(t) is None)
    where = f"row {index + 1}, column {place}" if len(rows) > 1 else f"place {place}"
    cause = f"{quoted(token)} ({where}) is not a mark. Write X, O, or a dot for a blank."
    return NotationError(cause, lines[index] if lines else None)


def _keys(found: set[Symbol], cells: Iterable[Symbol], options: Options) -> list[_Key]:
    plain: dict[Symbol, str] = {"X": "X", "O": "O", EMPTY: EMPTY}
    if found <= plain.keys():
        return [(plain, 0, "")]
    values = list(cells)
    keys = [
        (key, doubt, ",".join(map(str, symbols)))
        for symbols, doubt in _conventions(found, values.count)
        if found <= (key := plain | dict(zip(symbols, "XO.", strict=True))).keys()
    ]
    if keys and not options.marks:
        return keys
    numbers = {value for value in found - plain.keys() if isinstance(value, int)}
    for own in (range(len(values)), range(1, len(values) + 1), KEYPAD, *_COORDINATES):
        key = plain | ({0: "O"} if own[0] and "X" in found else {})
        if len(own) == len(values) and all(
            value == number or value in key for value, number in zip(values, own, strict=True)
        ):
            return [(dict.fromkeys(found, EMPTY) | key, 0, "")]
    if found & {"X", "O"} and numbers - {0}:
        cause = f"{min(numbers - {0})} is not a mark, nor the number of the cell that it is in."
    elif strays := numbers - {-1, 0, 1, 2}:
        cause = f"{min(strays)} is not a mark: 1 is X, 2 or -1 is O, and 0 is a blank. "
        cause = Message(cause, "For a list of moves, ", Remedy("moves"), ".")
    else:
        odd = " and ".join(sorted(map(str, found - {"X", "O"}), reverse=True))
        cause = f"The board has {odd}. Name the symbols for X, O and a blank: "
        cause = Message(cause, Remedy("marks", ("X,O,.",)), ", with yours in their places.")
    raise NotationError(cause)


def _conventions(
    found: set[Symbol], count: Callable[[Symbol], int]
) -> Iterator[tuple[tuple[Symbol, ...], int]]:
    """The symbols that people use for X, O and a blank on such a board, each with its doubt."""
    filler = min(found & FILLERS, key=str, default=None)
    if filler and EMPTY in found:  # Beside a plain blank, it may be the mark of a missing side.
        yield from [((filler, "O", EMPTY), 0)] * ("X" not in found)
        yield from [(("X", filler, EMPTY), 0)] * ("O" not in found)
        yield from [(("X", "O", filler), 0)] * (filler == "*")
    elif found & {"X", "O"} == {"X"} and 0 in found:
        yield ("X", 0, filler or EMPTY), 0
        if filler == "*":  # The further stars are from having taken turns, the less likely.
            yield ("X", filler, 0), max(0, abs(count(filler) - count("X")) - 1)
        elif not filler and EMPTY not in found and count(0) > count("X") + 1:
            yield ("X", "O", 0), 0
    elif found & {"X", "O"}:
        # Beside O and another blank, 0 is a slip for O.
        yield ("X", 0, filler or EMPTY) if filler or EMPTY in found else ("X", "O", 0), 0
    elif 0 in found and (filler or EMPTY in found):
        yield (1, 0, filler or EMPTY), 0
        yield from [((0, 1, filler or EMPTY), 0)] * (1 in found)
    else:
        yield from (((1, nought, filler or 0), 0) for nought in (2, -1))
        if count(-1) > count(1) + 1 and abs(count(0) - count(1)) <= 1:
            yield (1, 0, -1), 1
