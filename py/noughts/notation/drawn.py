"""One board written over several lines: bare rows, drawn grids, Markdown, spreadsheet cells.

The lines are split in every way that fits their punctuation. Of the ways that give a board,
one of the size asked for wins, then a square one, then the likeliest.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from string import ascii_lowercase

from noughts.board import Grid, column_name
from noughts.errors import NotationError
from noughts.notation.entry import Line, Size
from noughts.notation.flat import delimiter_in, fields, row_tokens
from noughts.notation.marks import Row, grid_of, shows_blanks

_ROW_LABEL = re.compile(r"\s*(?:\|\s*)?\**(\d{1,4}|[A-Za-z])\b\**[.:)]?[,;\t]?")


def is_rule(text: str) -> bool:
    """Whether the line can only be part of a frame: dashes alone may be a row of blanks."""
    if text.strip(" \t-=+|:_"):
        return False
    return "+" in text or "==" in text or ":-" in text or ("|" in text and "--" in text)


def is_divider(text: str, width: int) -> bool:
    """Whether the line underlines a title or parts two boards, being too long for a row."""
    return len(text) > width + 1 and len(text) != 9 and " " not in text and not text.strip("-=")


def is_column_heading(text: str) -> bool:
    """Whether the line is a, b, c or 1, 2, 3, and so on."""
    return _in_sequence(re.findall(r"[^\s,;|*\"]+", text))


def block_grid(lines: Sequence[Line], size: Size | None) -> Grid:
    grids, errors = [], []
    for body in filter(None, _bodies(lines)):
        numbers = [line.number for line in body]
        for rows in _splits([line.text for line in body], _framing(lines)):
            try:
                grid = grid_of(rows, None, numbers)
            except NotationError as error:
                errors.append(error)
                continue
            if (grid.rows, grid.columns) == (size or (grid.rows, grid.rows)):
                return grid
            grids.append(grid)
    if not grids:
        raise errors[0] if errors else NotationError("The frame has no cells in it.")
    return grid_of(grids[0].row_texts(), size)


def _bodies(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """The lines that may hold the rows, likeliest first."""
    body = _without_rules(lines)
    if not body:
        return
    heading = len(body) > 1 and is_column_heading(body[0].text)
    below = body[1:] if heading else body
    if heading and re.fullmatch(r"[ |]*-(?: ?\| ?-)+[ |]*", below[0].text):
        # Above labelled rows, this is Markdown's shortest rule and not a row of blanks.
        below = below[1:] if _without_labels(below[1:]) else below
    unlabelled = _without_labels(below)
    if heading and unlabelled and len(row_tokens(body[0].text)) < len(row_tokens(body[1].text)):
        yield unlabelled
    yield body
    if unlabelled:
        yield unlabelled
    if heading:
        yield below
    elif len(body) > 2 and is_column_heading(body[-1].text):
        yield _without_labels(body[:-1]) or body[:-1]
    if len(lines) > 2 and "|" in lines[1].text and not lines[0].text.strip("| "):
        yield body[1:]  # Markdown needs a header row, so people leave it empty.
    # Lines like -|-|- are rows of blanks, unless the board is square without them.
    ruled = [line for line in body[1::2] if "-" in line.text and not line.text.strip("-| ")]
    if ruled and "|" in ruled[0].text:
        yield [line for line in body if line != ruled[0]]
        if ruled == body[1::2]:
            yield body[::2]


def _without_rules(lines: Sequence[Line]) -> list[Line]:
    texts = [line.text for line in lines]
    barred = any("|" in text for text in texts)
    spaced = any(" " in text.strip() for text in texts) and shows_blanks("".join(texts[::2]))
    underlined = barred and len(lines) > 4 and not re.search("_[XOxo]", "".join(texts))

    def ruling(line: Line) -> bool:
        text = line.text.strip()
        if barred and "|" not in text and not text.strip("-_ "):
            return True
        dashes = spaced and len(text) > 3 and not text.strip("-")
        return is_rule(text) or dashes or (underlined and "__" in text and not text.strip("_|"))

    bands = [list(band) for ruled, band in groupby(lines, ruling) if not ruled]
    marked = [[line for line in band if line.text.strip("| ")] for band in bands]
    if len(bands) > 2 and all(len(band) > 1 for band in bands) and max(map(len, marked)) <= 1:
        # Tall cells: each band between rules is one row, padded with empty lines.
        return [(found or band)[0] for found, band in zip(marked, bands, strict=True)]
    return [line for band in bands for line in band]


def _framing(lines: Sequence[Line]) -> bool | None:
    """Whether bars at the edges are a frame, as far as the rules between the rows show."""
    for line in lines:
        if is_rule(line.text) and re.search(r"[+|]", line.text):
            return line.text.rstrip()[-1] in "+|"
    return None


def _without_labels(lines: list[Line]) -> list[Line] | None:
    labels = [label for line in lines if (label := _ROW_LABEL.match(line.text))]
    names = [label[1] for label in labels]
    if len(labels) < len(lines) or not (_in_sequence(names) or _in_sequence(names[::-1])):
        return None
    pairs = zip(lines, labels, strict=True)
    return [Line(line.number, line.text[label.end() :]) for line, label in pairs]


def _in_sequence(names: list[str]) -> bool:
    if not names or names[0].lower() not in ("0", "1", ascii_lowercase[0]):
        return False
    if names[0].isdigit():
        return all(name == str(number) for number, name in enumerate(names, int(names[0])))
    return all(name.lower() == column_name(number) for number, name in enumerate(names))


def _splits(texts: list[str], framed: bool | None) -> Iterator[Sequence[Row]]:
    delimiter = "|" if "|" in texts[0] else max(map(delimiter_in, texts))
    if not delimiter and all("\t" in text for text in texts) and not shows_blanks("".join(texts)):
        delimiter = "\t"
    if not delimiter:
        yield from _spaced(texts)
        return
    rows = [fields(text, delimiter) for text in texts]
    left = not any(row[0].strip() for row in rows)
    right = not any(row[-1].strip() for row in rows)
    inner = [row[left : len(row) - right] for row in rows]
    if delimiter == "|" and framed is not False and (left or right) and all(inner):
        if framed is None and left != right:
            yield rows
        yield inner
        if all(
            len(row) == 1 and len(row[0]) > 3 for row in inner
        ):  # A frame with no bars inside: | X O   |
            yield from _spaced([row[0] for row in inner])
        if framed:
            return
    yield rows
    # An empty column at an edge is padding only where blanks aren't written as nothing.
    if all(cell.strip() for row in inner for cell in row):
        yield inner
    if delimiter in ",;":
        yield from _spaced([text.strip().rstrip(",;").strip("\"'") for text in texts])


def _spaced(texts: list[str]) -> Iterator[Sequence[Row]]:
    """Rows with nothing between their cells but, perhaps, spaces."""
    tokens = [row_tokens(text) for text in texts]
    joined = "".join(texts)
    if " " not in joined or "[" in joined or "(" in joined:
        yield tokens
        return
    if shows_blanks(joined):
        yield tokens
        if {len(text) for text in texts} == {len(texts)}:
            yield texts
        return
    widths = set(map(len, tokens))
    if all(isinstance(row, list) for row in tokens) and (len(widths) == 1 or len(texts) in widths):
        yield tokens
    yield texts
    # Spaces are blanks here, and perhaps padding too: find the square of columns with marks.
    side, width = len(texts), len(texts[0])
    if any(len(text) != width for text in texts):
        if all(len(row) == side for row in tokens):
            yield tokens
        return
    if side < 3:
        return
    used = {column for column in range(width) if any(text[column] != " " for text in texts)}
    for step in (4, 3, 2, 1):
        spare = width - (side - 1) * step - 1
        starts = range(spare + 1) if spare <= 2 else (0, spare)
        fits = [s for s in starts if s >= 0 and used <= set(range(s, s + side * step, step))]
        if len(fits) == 1 and (step > 1 or len(used) == side):
            yield [text[fits[0] :: step][:side] for text in texts]
