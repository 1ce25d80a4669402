"""Lists and objects written as text, over any number of lines and with any words round them."""

import re
from collections.abc import Iterable

from noughts.errors import NotationError, NoughtsError
from noughts.notation.entry import Entry, Line, Options, Reader, quoted, unreadable
from noughts.notation.feed import Feed
from noughts.notation.forms import literals
from noughts.notation.forms.values import ValueReader
from noughts.notation.forms.words import NOT_A_BOARD, REMARK, is_row, unwrapped
from noughts.notation.memo import SHORT

_OPENING = re.compile(r"\A\s*[\[({](?:\s?[\[({])*")


def lists(feed: Feed, options: Options, read: Reader) -> Iterable[Entry] | None:
    first, *below = feed.sample(2)
    before = re.split(r"[\[({]", first.text, maxsplit=1)[0]
    nested = re.match(r'\s*(?:\{\W*\w+\W*:|\[\[|\["[XO. ]{3}")', first.text)
    if not nested and is_row(first.text) and not literals.depth_change(first.text):
        flat = literals.flat_list(unwrapped(first.text))
        if not (flat or literals.flat_list(first.text)) or (below and is_row(below[0].text)):
            return None  # A row of a drawing, or one of many boards a line.
    if NOT_A_BOARD.search(before) or (REMARK.match(first.text) and not nested):
        return None
    lines = _lines(feed, first, len(before))
    # Where nothing says that a board is meant, a list that isn't one is part of the words.
    meant = re.search(r"(?:board|grid)\W*$|^[\w\s\[\]*&:<>.]*=[\w\s.!]*$", before, re.I)
    meant = meant or re.match(r"[\w\s<>]*(?:\[\w*\])+\s*=", first.text)
    try:
        values = literals.parse([Line(first.number, first.text[len(before) :]), *lines[1:]])
        if re.match(r"[*+]", rest := " ".join(values.words)):
            raise NotationError(f"{quoted(rest)} follows the list. Code is never run.")
    except NoughtsError as error:
        if meant or not before.strip():
            return [unreadable(error, first.number)]
        feed.put_back(lines)
        return None
    reader = ValueReader(options, read)
    rows = (literals.is_cells(value) and len(value) != options.cells for value in values)
    if len(values) > 1 and not values.words and all(rows):
        return reader.entries(values, first.number)
    each = zip(values, values.lines, strict=True)
    if not (values.words or before.strip()):
        entries = (entry for value, line in each for entry in reader.entries(value, line))
        return list(entries) if len(lines) == 1 and len(first.text) < SHORT else entries
    found = [list(reader.entries(value, line)) for value, line in each]
    if boards := [entry for entries in found if any(map(_is_board, entries)) for entry in entries]:
        return boards
    if meant and found and len(str(values[-1])) > 12:
        return found[-1]
    feed.put_back(lines)
    return None


def _is_board(entry: Entry) -> bool:
    if entry.grid:
        return min(entry.grid.rows, entry.grid.columns) > 2
    return bool(getattr(entry.error, "candidates", ()))


def _lines(feed: Feed, first: Line, start: int) -> list[Line]:
    """The lines of one list. An unclosed one ends where the next record plainly begins."""
    previous = first.text[start:]
    depth = literals.depth_change(previous)
    opening = _OPENING.findall(first.text) if previous.strip("[({ \t") else None

    def belongs(line: Line) -> bool:
        nonlocal depth, previous
        if depth <= 0 or (opening and _OPENING.findall(line.text) == opening):
            return False
        text = line.text
        # Only NumPy's rows follow one another with no comma, and those are in square brackets.
        openers = "._" if first.text[start] == "[" else "._[({"
        unindented = text[:1].isalnum() or text.startswith(tuple(openers))
        if unindented and ("/" in text or previous.rstrip()[-1:] not in ",;:[({"):
            return False
        depth += literals.depth_change(text)
        previous = text if text.strip() else previous
        return True

    return feed.gather(belongs, "The list")
