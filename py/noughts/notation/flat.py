"""A whole board on one line: notation, or its cells one after another."""

import csv
import re
from contextlib import suppress
from math import isqrt

from noughts.board import EMPTY, MAX_SIDE, Grid
from noughts.errors import NotationError
from noughts.notation.entry import Size
from noughts.notation.marks import Row, all_cells, flat_grid, grid_of, meaning, shows_blanks
from noughts.notation.memo import remembered

DELIMITERS = "\t;,|"
BRACKETED_CELLS = re.compile(r"\s*+(?:(?:\[[^\[\],]{0,3}\]|\([^(),]{0,3}\))\s*+)++")

_CAPTION = re.compile(r"\s*(?:[^\W\d][\w \[\]#.*<>]{0,60}?\s*(?::(?!:)|=)|\d{1,7}[):]) ?(?=.*\S)")
_LINK = re.compile(r"[#&?]board=([^&\s]+)", re.I)


def cell_count(size: Size | None) -> int:
    return size[0] * size[1] if size else 9


def fields(text: str, delimiter: str) -> list[str]:
    """A line split as in CSV. No delimiter means runs of spaces."""
    if not delimiter:
        return text.split()
    if '"' in text:
        with suppress(csv.Error):
            return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    return text.split(delimiter)


def delimiter_in(text: str) -> str:
    inner = text.strip()
    commonest = max(DELIMITERS, key=inner.count)
    return commonest if commonest in inner else "\t" if text.count("\t") > 1 else ""


@remembered
def unwrapped(text: str) -> str:
    """The line without a caption before it, a comment after it, or quotes round it."""
    if link := _LINK.search(text):
        return link[1].replace("%2F", "/").replace("%2f", "/")
    if (caption := _CAPTION.match(text)) and not all_cells(caption[0].rstrip(":= ")):
        text = text[caption.end() :]
    if comment := re.search(r"\s(?:#|//)\s", text):
        text = text[: comment.start()]
    inner = text.strip().rstrip(",;")
    if row := re.fullmatch(r"\[([^\[\]]{3,})\]", inner):
        return f"|{row[1]}|" if "|" in inner else row[1]
    for quote in ('"""', "```", '"', "'", "`"):
        if inner[:1] == quote[0] == inner[-1:] and inner.count(quote) == 2:
            return inner[len(quote) : -len(quote)]
    return text


def row_tokens(text: str) -> Row:
    """The cells of one row, whatever separates them."""
    if delimiter := delimiter_in(text):
        return fields(text, delimiter)
    if BRACKETED_CELLS.fullmatch(text):
        return re.findall(r"[\[(](.*?)[\])]", text)
    words = text.split()
    if len(words) > 1 and all_cells(words):
        return words
    if len(words) == 1 and "-1" in text and re.fullmatch(r"(?:-?1|0)+", words[0]):
        return re.findall(r"-?\d", text)
    return text.strip()


def rows_grid(rows: list[str], size: Size | None) -> Grid:
    """A grid from strings that each hold just one row, so spaces in them may be blanks."""
    readings: list[list[Row]] = [list(rows), [row_tokens(row) for row in rows]]
    joined = "".join(rows)
    full_and_spaced = all(len(row.split()) == len(rows) > 2 for row in rows)
    if shows_blanks(joined) or delimiter_in(joined) or full_and_spaced:
        readings.reverse()
    try:
        return grid_of(readings[0], size)
    except NotationError:
        with suppress(NotationError):
            grid = grid_of(readings[1], size)
            if size or grid.rows == grid.columns:
                return grid
        raise


def slashed_rows(text: str) -> list[str] | None:
    """The rows of a line that says where they end."""
    if "\\n" in text:
        return text.removesuffix("\\n").split("\\n")
    if "/" in text and "n/a" not in text.lower():
        rows = text.rstrip("\t,;").split("/")
        # A closing slash may also be all that is left of a last row of spaces.
        closed = not rows[-1] and len(rows) - 1 in (1, len(row_tokens(rows[0])))
        return rows[:-1] if closed else rows
    return None


def flat_tokens(text: str, size: Size | None) -> Row:
    """The line's cells, split in the way that gives a whole board if there is one."""
    wanted = cell_count(size)
    tokens = row_tokens(text)
    if len(tokens) == wanted and not (" " in tokens and shows_blanks(text)) and all_cells(tokens):
        return tokens
    readings: list[Row] = []
    if not shows_blanks(text):
        readings += [text, text.strip("\t")]
        if not text[1::2].strip():
            readings.append(text[::2])
    if delimiter_in(text):
        readings += [tokens[:-1]] * (not tokens[-1].strip())
        readings += [tokens[1:-1]] * (not (tokens[0] + tokens[-1]).strip())
        readings.append(re.split(r"[\s,;|]+", text.strip(" \t,;|")))
    readings.append(tokens)
    return next((cells for cells in readings if len(cells) == wanted and all_cells(cells)), tokens)


@remembered
def is_whole(text: str, size: Size | None) -> bool:
    """Whether the line has the cells of exactly one board."""
    cells = flat_tokens(text, size)
    return len(cells) == cell_count(size) and all_cells(cells)


def line_grid(text: str, size: Size | None, alone: bool = False) -> Grid:
    """The board on one line. Only `alone`, with no batch round it, may it be of any length."""
    if rows := slashed_rows(text):
        if shows_blanks(text):
            rows = slashed_rows(text.strip()) or rows
        return rows_grid(rows, size)
    cells = flat_tokens(text, size)
    if size or (len(cells) == 9 and " " not in cells) or is_whole(text, size):
        with suppress(NotationError):
            if len(cells) != cell_count(size) and (groups := _groups(text)):
                return rows_grid(groups, size)
        return flat_grid(cells, size)
    if groups := _groups(text):
        return rows_grid(groups, size)
    if not isinstance(cells, str):
        if not all_cells(cells) and all_cells(text.replace(" ", "")):
            raise NotationError("The cells are unevenly spaced. Write each blank as a dot.")
        return flat_grid(cells, None if alone and len(cells) > 9 else _usual(cells))
    if " " in cells and all_cells(cells):
        raise NotationError(
            f"Found {len(text)} characters, but a 3x3 board has 9. Web pages and editors drop "
            "spaces; write each blank as a dot, with / between the rows."
        )
    if alone and len(cells) > MAX_SIDE and isqrt(len(cells)) ** 2 == len(cells):
        return flat_grid(cells, None)
    return grid_of([cells], None) if alone else flat_grid(cells, _usual(cells))


def _usual(cells: Row) -> Size | None:
    # With no size, `flat_grid` takes any square, and explains better why others fail.
    return (3, 3) if isqrt(len(cells)) ** 2 == len(cells) else None


def _groups(text: str) -> list[str] | None:
    """Rows on one line, as in `XO. .X. ..O` or `X,O,.; .,X,.; .,.,O`."""
    for delimiter in [*(mark for mark in ";|,\t" if mark in text), ""]:
        parts = [part.strip("'") for part in fields(text.strip(",;|"), delimiter)]
        if len(parts) > 1 and all(len(part) > 1 for part in parts) and not all_cells(parts):
            widths = {len(row_tokens(part)) for part in parts}
            if len(widths) == 1 or len(set(map(len, parts))) == 1:
                return parts
    return None


@remembered
def resembles_marks(text: str) -> bool:
    """Whether the line is a try at a board or a row, as opposed to a title or a remark."""
    words = [word for word in re.split(r"[\s,;|/\[\](){}\"'+=]+", text[:2000]) if word]
    if all_cells(words):
        return True
    sides = sum(meaning(word) in ("X", "O") for word in words)
    if sides and 2 * sum(meaning(word) is not None for word in words) > len(words):
        return True
    sure = sum(len(word) for word in words if _is_marks(word))
    letters = "".join(word for word in words if not _is_marks(word))
    # B and E are blanks, but so common in words that they are no evidence.
    marks = sum(c not in "beBE" and isinstance(meaning(c), str) for c in letters)
    return 2 * (sure + marks) > sure + len(letters)


def _is_marks(word: str) -> bool:
    if isinstance(meaning(word), str):
        return True
    found = set(map(meaning, set(word)))
    return None not in found and (found <= {EMPTY, 0, 1, 2} or bool(found & {"X", "O"}))
