"""Several boards in one passage: one on each line, one above another, or side by side."""

import re
from collections.abc import Iterator
from contextlib import suppress
from math import isqrt

from noughts.board import Grid
from noughts.errors import NoughtsError
from noughts.notation.chooser import Attempt, Reading, choose, entry_for, is_sure
from noughts.notation.entry import Entry, Line, Options
from noughts.notation.feed import Feed
from noughts.notation.forms.drawing import drawings, is_rule, only_ruling, rule_lines
from noughts.notation.forms.line import is_whole, one_line
from noughts.notation.forms.rows import row_tokens
from noughts.notation.forms.words import unwrapped
from noughts.notation.marks import shows_blanks
from noughts.notation.memo import remembered

SAMPLE = 24


def one_drawing(lines: list[Line], options: Options) -> list[Attempt]:
    texts = (unwrapped(text.expandtabs() if "|" in text else text) for _, text in lines)
    return list(drawings([*map(Line, (line.number for line in lines), texts)], options))


def sure_drawing(lines: list[Line], options: Options) -> Reading | None:
    """The board in these few lines, if there is no doubt about it."""
    few = 1 < len(lines) < SAMPLE
    return _sure_drawing("\n".join([line.text for line in lines]), options) if few else None


@remembered
def _sure_drawing(text: str, options: Options) -> Reading | None:
    if re.fullmatch(r"(?:[XO.]{3}\n){2}[XO.]{3}", text) and not (options.size or options.marks):
        return Reading(Grid(3, 3, text.replace("\n", "")))  # Long batches are mostly these.
    attempts = one_drawing([Line(*line) for line in enumerate(text.split("\n"))], options)
    with suppress(NoughtsError):
        return choose(attempts, options) if is_sure(attempts, options) else None
    return None


@remembered
def whole_line(text: str, options: Options) -> Entry | None:
    """The entry for a line that has the cells of exactly one board."""
    whole = is_whole(text := unwrapped(text), options.cells)
    return entry_for(one_line(text, options), options, 0) if whole else None


def lined(lines: list[Line], feed: Feed, options: Options, many: bool) -> Iterator[Reading]:
    """A board on each line. Its entries go on past these lines, for as long as the batch does."""
    texts = [unwrapped(line.text) for line in lines]
    width, doubt = len(row_tokens(texts[0])), 0
    if not options.size and isqrt(width) ** 2 == width > 9 and "|" not in texts[0] and texts[1:]:
        options = options._replace(size=(isqrt(width), isqrt(width)))
        doubt = texts[0].lstrip()[0] not in "[("
    if not (whole := {text: entry for text in texts if (entry := whole_line(text, options))}):
        return
    others = [text for text in texts if text not in whole]
    grids = [e.grid for text, e in whole.items() if e.grid and not (others and only_ruling(text))]
    wide = sum(len(row_tokens(text)) > 4 for text in others)
    if not grids or 2 * wide > len(texts) or any(map(is_rule, others)):
        return
    refused = 2 * sum(not entry.grid for entry in whole.values()) >= len(whole)
    flawed = bool(others) or all(map(_is_spaced, texts)) or refused
    doubt += 2 * (1 < len(texts) < SAMPLE and not many and flawed)
    if texts[0] in others and (drawn := sure_drawing(lines[:width], options)):
        yield drawn._replace(doubt=doubt, length=width)
    else:
        yield Reading(grids[0], doubt, "", "", len(lines), _batch(feed, options, texts), 0)


def _batch(feed: Feed, options: Options, sample: list[str]) -> Iterator[Entry]:
    """Up to the next line that isn't a board. If that comes first, it is a mistake."""
    tokens = any(len(text.split()) == options.cells for text in sample)
    written = shows_blanks("".join(sample))  # Then a row of only commas is no board.
    for place, line in enumerate(feed):
        if (written if line.text else sample[1:]) and not line.text.strip(" \t,;"):
            continue
        cut_short = tokens and _is_spaced(line.text)
        text = ",".join(line.text.split()) if cut_short else line.text
        if not (entry := whole_line(text, options)) and place and not cut_short:
            feed.put_back([line])
            return
        entry = entry or entry_for(one_line(unwrapped(text), options), options, 0)
        yield entry.placed(line.number)


def _is_spaced(text: str) -> bool:
    """A line like X O X O X is a board with spaces for blanks only if nothing else will do."""
    return len(text) == 9 and not re.search(r"\S\S|\t", text)


def stacked(
    lines: list[Line], options: Options, many: bool, more: bool = False
) -> Iterator[Reading]:
    """Boards of one height with no gap between them. `more` says that the passage goes on."""
    expected, rules = many or bool(options.size), rule_lines(lines)
    ruled = [line.text.strip() * (line in rules) for line in lines]
    least = options.size[0] if options.size else 3
    for height in range(least, min(2 * least + 6, (len(lines) + 3) // 2)):
        starts = range(0, len(lines) - more * (height - 1), height)
        parts = [lines[start : start + height] for start in starts]
        each = _drawn_entry if options.size else sure_drawing
        grids = [found.grid for part in parts if (found := each(part, options)) and found.grid]
        enough = len(grids) == len(parts) or (expected and len(parts[-1]) == height)
        if grids and (enough or (expected and parts[2:])) and ruled[height:] == ruled[:-height]:
            sized = options._replace(size=(grids[0].rows, grids[0].columns))
            entries = [_drawn_entry(part, sized) for part in parts]
            doubt = not expected and ruled[2:] == ruled[:-2]
            yield Reading(grids[0], doubt, "", "", len(parts), entries, len(parts) * height)
            return


def _drawn_entry(lines: list[Line], options: Options) -> Entry:
    if sure := sure_drawing(lines, options):
        return Entry(lines[0].number, sure.grid, note=sure.note)
    return entry_for(one_drawing(lines, options), options, lines[0].number)


def side_by_side(lines: list[Line], options: Options) -> Iterator[Reading]:
    """Drawings parted by a gutter that runs through every line."""
    width = max(len(line.text.expandtabs()) for line in lines)
    texts = [line.text.expandtabs().ljust(width) for line in lines if width < 200]
    ink = "".join("#" if "".join(column).strip() else " " for column in zip(*texts, strict=True))
    spans = [slice(*part.span()) for part in re.finditer(r"#(?: {0,3}#)*", ink)]
    pad = " " * ("|" in "".join(texts))  # Blank cells at the edges leave no ink.
    parts = ([Line(0, pad + text[span] + pad) for text in texts] for span in spans)
    drawn = [(found.grid, part) for part in parts if (found := sure_drawing(part, options))]
    # One with nothing but the numbers of its cells is only a key to them.
    grids = [g for g, part in drawn if g.cells.strip(".") or not re.search("[4-9]", str(part))]
    grids = grids or [grid for grid, _ in drawn]
    if len(drawn) == len(spans) > 1:
        entries = [Entry(lines[0].number, grid) for grid in grids]
        bare = not (pad or shows_blanks("".join(texts)))  # The gutter may be columns of blanks.
        yield Reading(grids[0], bare, boards=len(grids), entries=entries)
