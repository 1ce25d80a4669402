"""The ways to cut the rows of one board into cells."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, product, takewhile
from math import gcd

from noughts.notation.forms.literals import flat_list
from noughts.notation.marks import Row, all_cells, meaning, shows_blanks
from noughts.notation.memo import remembered

DELIMITERS = "\t;,|"
_WALLS = (*"#*+-", " # ", " * ", " + ", " - ", "| |")
"""Between the cells of some square boards, though elsewhere they are blanks."""
_BOXED = re.compile(r"\s*+(?:(?:\[[^\[\],]{0,5}\]|\([^(),]{0,3}\)|\{[^{},]{0,3}\})\s*+){2,}+")

Cut = tuple[Sequence[Row], int]
"""The cells of each row, and the doubt about cutting them so."""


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
def row_tokens(text: str) -> Row:
    """The cells of one row, whatever separates them."""
    if _BOXED.fullmatch(text):
        return re.findall(r"[\[({](.*?)[\])}]", text)
    if items := flat_list(text):
        return items
    if delimiter := delimiter_in(text):
        return fields(text, delimiter)
    words = text.split()
    strays = {word for word in set(words) if meaning(word) is None}
    few = not strays or len(words) > 2 * sum(word in strays for word in words)
    if len(words) > 1 and few and not any(map(all_cells, strays)):
        return words
    if len(words) == 1 and "-1" in text and re.fullmatch(r"(?:-?1|0)+", words[0]):
        return re.findall(r"-?\d", text)
    return text.strip()


def cuts(texts: list[str], rule: str = "", exact: bool = False) -> Iterator[Cut]:
    """`rule` is a line drawn between the rows. `exact` rows, being quoted, have no margins."""
    if all(re.search(r"\| [^|] \| \| [^|] \|", text[:50]) for text in texts):  # Boxed cells.
        texts = [text.replace("| |", "||") for text in texts]
    joined = "".join(texts)
    for wall in _WALLS if 2 < len(texts) < 20 and re.search(r"\w", joined) else ():
        frame, cells = f"[{wall.strip()[0]}]?", re.escape(wall).join(["(.)"] * len(texts))
        walled = (re.fullmatch(rf"\s*{frame} ?{cells} ?{frame}\s*", text + "  ") for text in texts)
        if wall in texts[0] + " " and len(rows := [*takewhile(bool, walled)]) == len(texts):
            yield [row.groups() for row in rows if row], "-" in wall
    delimiter = "|" if "|" in joined else max(map(delimiter_in, texts))
    if not delimiter and all("\t" in text for text in texts) and not shows_blanks(joined):
        delimiter = "\t"
    if any(_BOXED.fullmatch(text) or flat_list(text) for text in texts):
        yield [row_tokens(text) for text in texts], 0
    elif delimiter:
        yield from _delimited([fields(text, delimiter) for text in texts], delimiter, rule)
        if delimiter in ",;" and not any(delimiter in text.rstrip(" ,;") for text in texts):
            yield from _spaced([text.strip().rstrip(",;").strip("\"'") for text in texts], True)
    else:
        yield from _spaced(texts, exact)


def _delimited(rows: list[list[str]], delimiter: str, rule: str) -> Iterator[Cut]:
    """An empty column at an edge may be cells, or only what lies outside a frame."""
    barred, padded = delimiter == "|", any(" " in "".join(row[1:-1]) for row in rows)
    if barred and "" in rows[0][1:-1] and len({tuple(map(bool, row[1:-1])) for row in rows}) == 1:
        single = [[row[0], *filter(None, row[1:-1]), row[-1]] for row in rows]  # Doubled bars.
        yield from _delimited(single, delimiter, re.sub("[+|]+", "+", rule))
        if padded:
            return
    # A rule with a joint for each bar shows whether there is a frame: it stops short there.
    spans = [len(span) for span in re.split("[+|]", rule.strip())]
    jointed = barred and len(spans) == len(rows[0]) > 2
    edges = ((0,) if any(row[edge].strip() for row in rows) else (1, 0) for edge in (0, -1))
    for left, right in product(*edges):
        inner = [row[left : len(row) - right] for row in rows]
        cells = list(chain.from_iterable(inner))
        if not barred:  # A spreadsheet's empty column is a margin only if no cell is empty.
            closing = delimiter == "\t" and not left and not any(row[-1] for row in rows)
            doubt = 2 * (left + right > 0 and not all(cells if closing else map(str.strip, cells)))
        elif jointed:
            doubt = 2 * ((left, right) != (2 * spans[0] < spans[1], 2 * spans[-1] < spans[1]))
        else:
            last = len(rows[0][-1])  # A cell there is as wide as the others, unless it was trimmed.
            oblong = len(rows) != len(inner[0]) and not any(row[-1] for row in rows)
            doubt = (1 + oblong) * (left > right and (len(rows), len(inner[0])) != (3, 3))
            doubt += right > left and last > padded
            thin = rows[0][-1] == " " and max(map(len, rows[0][1:]), default=0) > 1
            doubt += not right and thin and len(rows) > 3
        if barred and all(rows[0][1:-1]) and not left and not any(row[0] for row in rows):
            doubt += 2  # Nothing at all lies left of the first bar.
        if all(inner) and (doubt < 2 or len(rows) < 100):  # Odd cuts of huge boards cost time.
            yield inner, doubt
        if barred and len(cells) == len(rows) and all(len(cell) > 3 for cell in cells):  # | X O   |
            margins = all(cell[0] == cell[-1] == " " for cell in cells)
            yield from _spaced([cell[margins : len(cell) - margins] for cell in cells], False)


def _spaced(texts: list[str], exact: bool) -> Iterator[Cut]:
    """Rows with nothing between their cells but, perhaps, spaces."""
    tokens, side, width = [row_tokens(text) for text in texts], len(texts), len(texts[0])
    even = all(len(text) == width for text in texts)
    if " " not in "".join(texts) or shows_blanks("".join(texts)):
        yield tokens, 0
        yield from [(texts, 0)] * (even and width == side)
        return
    # Spaces are blanks here, and perhaps padding too.
    used = {column for text in texts for column, mark in enumerate(text) if mark != " "}
    complete = all(len(row) == len(tokens[0]) > 1 and " " not in row for row in tokens)
    # Marks that don't line up, in rows of one length, were placed by the spaces between them.
    placed = even and len(used) > len(tokens[0]) == len("".join(tokens[0]))
    aligned = complete and not placed
    full = aligned and len(tokens[0]) == side
    if complete or all(isinstance(row, list) for row in tokens):
        yield tokens, placed
    # So many marks would hardly leave every other column empty by chance.
    many = len("".join(texts).replace(" ", "")) > (2 * side if aligned else 9)
    parted = many and len(used) > 2 and gcd(*(column - min(used) for column in used)) > 1
    yield texts, max(full, parted * (1 + (side != width)))
    if exact or full or not even:
        return
    for step in (4, 3, 2, 1) if side > 2 else ():
        spare = width - (side - 1) * step - 1
        for start in range(spare + 1) if spare <= 2 else (0, spare):
            fits = used <= set(range(start, start + side * step, step))
            if fits and (step > 1 or len(used) == side):
                yield [text[start::step][:side] for text in texts], spare > 2 or side == width
    for step, start in product((2, 3), (0, 1)):  # These needn't be square.
        if len(texts[0][start::step]) > 1 and used <= set(range(start, width, step)):
            yield [text[start::step] for text in texts], 2 * (parted and aligned)
