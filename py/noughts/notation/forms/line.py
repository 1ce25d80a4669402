"""A whole board on one line: its rows with something between them, or all its cells in turn."""

import re
from collections.abc import Iterator
from math import isqrt

from noughts.board import MAX_SIDE
from noughts.errors import Message, Remedy
from noughts.notation.chooser import Attempt, Failure, Reading
from noughts.notation.entry import Options
from noughts.notation.forms.rows import cuts, delimiter_in, fields, row_tokens
from noughts.notation.marks import Row, all_cells, from_cells, from_rows, shows_blanks
from noughts.notation.memo import remembered

_THREES = re.compile(r"\s*(?:[XO._-]{3} ){2}[XO._-]{3}\s*", re.I)


def one_line(text: str, options: Options, alone: bool = False) -> list[Attempt]:
    """Only `alone`, with no other board round it, may a line without rows be of any length."""
    whole = is_whole(text, options.cells)
    if rows := slashed_rows(text) or (not whole and _groups(text)):
        return list(listed_rows(rows, options))
    cells = flat_tokens(text, options.cells)
    square = isqrt(len(cells)) ** 2 == len(cells)
    free = not (whole or options.size or " " in cells) and all_cells(cells)
    strip = alone and isinstance(cells, str) and not (square and len(cells) > MAX_SIDE)
    if free and (strip or len(cells) < 9):
        as_row = from_rows([cells], options)
        if strip or isinstance(as_row[0], Failure):
            note = _about_a_strip(len(cells))
            return [a._replace(note=note) if isinstance(a, Reading) else a for a in as_row]
    any_size = options.size or (free and (not square or (alone and len(cells) > 9)))
    return from_cells(cells, options if any_size else options._replace(size=(3, 3)))


def _about_a_strip(length: int) -> Message:
    side = isqrt(length)
    remedy = Remedy("this_size", (side, side)) if side**2 == length > 1 else Remedy("size")
    note = f"Found {length} cells, but a 3x3 board has 9. " * (length in (8, 10))
    note += f"With no / between rows, this is a 1x{length} board. For another shape, "
    return Message(note, remedy, ".")


def listed_rows(rows: list[str], options: Options) -> Iterator[Attempt]:
    """Strings that each hold just one row, so that their spaces may be blanks."""
    for cells, doubt in cuts(rows, exact=True) if "".join(rows).strip("XO.") else [(rows, 0)]:
        yield from from_rows(cells, options, doubt=doubt)


def slashed_rows(text: str) -> list[str] | None:
    """The rows of a line that says where they end."""
    if "\\n" in text:
        return text.removesuffix("\\n").split("\\n")
    if "/" in text and "n/a" not in text.lower():
        rows = (text.strip() if shows_blanks(text) else text).rstrip("\t,;").split("/")
        # A closing slash may also be all that is left of a last row of spaces.
        closed = not rows[-1] and len(rows) - 1 in (1, len(row_tokens(rows[0])))
        return rows[:-1] if closed else rows
    return None


def flat_tokens(text: str, wanted: int) -> Row:
    """The line's cells, split in the way that gives a whole board if there is one."""
    if len(bare := text.split() if " " in text else text) == wanted and {*bare} <= {*"XO."}:
        return bare
    if wanted == 9 and _THREES.fullmatch(text):
        return "".join(bare)
    tokens = row_tokens(text)
    ways = [] if isinstance(tokens, str) and " " in tokens and shows_blanks(text) else [tokens]
    if not shows_blanks(text) and "\t" not in text.strip("\t"):
        ways += [text, text.strip("\t")] + [text[::2]] * (not text[1::2].strip())
    if delimiter_in(text):
        ways += [tokens[:-1]] * (not tokens[-1].strip())
        ways += [tokens[1:-1]] * (not (tokens[0] + tokens[-1]).strip())
        ways.append(re.split(r"[\s,;|]+", text.strip(" \t,;|")))
    return next((cells for cells in ways if len(cells) == wanted and all_cells(cells)), tokens)


@remembered
def is_whole(text: str, wanted: int) -> bool:
    """Whether the line has the cells of exactly one board."""
    cells = flat_tokens(text, wanted) if len(text) < 100 * wanted else ""
    uneven = isinstance(cells, str) and " " in cells and shows_blanks(text)
    return len(cells) == wanted and all_cells(cells) and not uneven


def _groups(text: str) -> list[str] | None:
    """Rows on one line, as in `XO. .X. ..O` or `X,O,.; .,X,.; .,.,O`."""
    for delimiter in [*(mark for mark in ";|,\t" if mark in text), ""]:
        parts = [part.strip("'") for part in fields(text.strip(",;|"), delimiter)]
        if len(parts) > 1 and all(len(part) > 1 for part in parts) and not all_cells(parts):
            widths = {len(row_tokens(part)) for part in parts}
            if len(widths) == 1 or len(set(map(len, parts))) == 1:
                return parts
    return None
