"""A 3x3 board in a style of its own. A program prints every row through the same template.

So the cells stand evenly spaced in three evenly spaced lines, with the same wall between each two,
and all else in those lines is alike but for its numbers. No list of walls or labels is needed.
"""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise, product, takewhile

from noughts.notation.chooser import Attempt, Reading, is_sure
from noughts.notation.entry import Options
from noughts.notation.feed import Feed
from noughts.notation.forms.drawing import heading_width, only_ruling
from noughts.notation.forms.several import SAMPLE, one_drawing, whole_line
from noughts.notation.forms.words import is_words
from noughts.notation.marks import from_rows

_MARK = re.compile(r"(?<![^\W_])[XOxo](?![^\W_])")
_WORD = re.compile(r"[^\W\d_]{2}")
_COUNTER = re.compile(r"\d|\b[A-Ca-c]\b")
_KEY_BESIDE = re.compile(r"  \W*1\W+1\W+1\W*$|^\W*1\W+1\W+1\W*  ")
_ORDINARY_WALL = re.compile(r" *(\S)\1? *")


def templated(feed: Feed, options: Options) -> tuple[int, list[Attempt]]:
    """How many lines the board at the head has, and its readings, unless other forms read it."""
    lines = list(filter(None, takewhile(bool, map(feed.peek, range(SAMPLE)))))
    texts = [line.text[:200].expandtabs() for line in lines]
    attempts, length = list[Attempt](), 0
    for rows, end in _row_lines(texts) if options.size in (None, (3, 3)) else ():
        for cells, wall in _fits(texts[:end], rows):
            usual = one_drawing([line for line in lines[:end] if line.text], options)
            is_read = any(isinstance(each, Reading) and each.doubt < 2 for each in usual)
            if is_sure(usual, options) and "" in texts[:end] and "|" in wall:
                return end, usual  # Empty lines would part it into several passages.
            if is_sure(usual, options) or (is_read and _ORDINARY_WALL.fullmatch(wall)):
                return 0, []
            if len(wall.split()) == 2 or not whole_line(texts[rows[0]], options):
                found = [a for a in from_rows(cells, options, doubt=1) if isinstance(a, Reading)]
                attempts, length = attempts + found + usual * bool(found), max(length, end)
    return length, attempts


def _row_lines(texts: list[str]) -> Iterator[tuple[range, int]]:
    """Three lines that hold all the marks of the drawing at the head, and where it ends."""
    first = next((n for n, text in enumerate(texts) if _MARK.search(text)), len(texts))
    for step, row in product(range(1, 7), range(3)):
        top = first - row * step
        end = top + 2 * step + 1
        if top < 0 or not first < end <= len(texts) or any(len(text) < 4 for text in texts[:top]):
            continue
        rows = range(top, end, step)
        end += len([*takewhile(_is_frame, texts[end:])])
        others = [text for n, text in enumerate(texts[:end]) if n not in rows]
        below = [text for text in texts[end : end + step] if text.strip()][:1]
        is_bare = not any(_MARK.search(text) or _WORD.search(text) for text in others)
        if is_bare and all(map(is_words, below)):
            yield rows, end


def _is_frame(text: str) -> bool:
    bare = re.sub(r"\d", "", text) if "|" in text else text  # Cells may have captions.
    return bool(bare.strip() and only_ruling(bare)) or heading_width(text) == 3


def _fits(texts: list[str], rows: range) -> Iterator[tuple[list[str], str]]:
    """The cells and the wall, by each template that the rows fit."""
    mark = next(filter(None, map(_MARK.search, texts))).start()
    for pitch, column in product(range(2, 20), range(3)):
        if (left := mark - column * pitch) >= 0:
            cells, parts = zip(*(_cut(texts[n], left, pitch) for n in rows), strict=True)
            if len(set(parts)) == 1 and _is_template(parts[0], "".join(cells)):
                fitting = [_cut(text, left, pitch)[1] == parts[0] for text in texts]
                yield from [(list(cells), parts[0][1])] * _are_all(rows, fitting)


def _are_all(rows: range, fitting: list[bool]) -> bool:
    """Whether there is no fourth row. Other lines may fit only as the padding of tall cells."""
    runs = [list(run) for fits, run in groupby(range(len(fitting)), fitting.__getitem__) if fits]
    return sum(fitting) == 3 or (len(runs) == 3 and all(map(list.__contains__, runs, rows)))


def _cut(text: str, left: int, pitch: int) -> tuple[str, tuple[str, ...]]:
    """A line's three cells, and what lies before, between and after them."""
    text = text.ljust(left + 2 * pitch + 1)
    edges = [-1, left, left + pitch, left + 2 * pitch, len(text.rstrip())]
    parts = (_COUNTER.sub("1", text[start + 1 : end]) for start, end in pairwise(edges))
    return text[left::pitch][:3], tuple(parts)


def _is_template(parts: tuple[str, ...], cells: str) -> bool:
    """A wall is drawn, and has no cell in it. A side with more than one hides a fourth column."""
    before, wall, second, after = parts
    ink = wall.replace(" ", "")
    has_cell = set(ink) & set(cells) - {"1"} or sum(map(ink.count, "|,;")) > 2
    if wall != second or not ink.strip("1") or has_cell or _WORD.search(wall):
        return False
    sides = (_KEY_BESIDE.sub("", side) for side in (before, after))
    is_closed = all(sum(map(side.count, set(ink))) <= len(ink) for side in sides)
    is_boxed = not re.search(r"\| +\|", wall) or ("|" in before and "|" in after)
    return is_closed and is_boxed and not _MARK.search(" ".join(parts))
