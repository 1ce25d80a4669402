"""A board a row, with a header or with other columns: CSV, TSV, Markdown."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from math import isqrt
from typing import NamedTuple

from noughts.board import Grid
from noughts.errors import Message, Remedy
from noughts.notation.chooser import Reading, counts_fit, entry_for
from noughts.notation.entry import Entry, Line, Options, Reader, unreadable
from noughts.notation.feed import Feed
from noughts.notation.forms import columns as roles
from noughts.notation.forms.drawing import heading_width, is_rule
from noughts.notation.forms.line import is_whole
from noughts.notation.forms.rows import DELIMITERS, fields
from noughts.notation.forms.words import REMARK, is_words, resembles_marks
from noughts.notation.marks import all_cells, from_cells, meaning
from noughts.notation.memo import remembered
from noughts.words import counted

_SAMPLE = 30
_QUOTED_BOARD = re.compile(r'(?<![\w"])"[XOxo ]{9}"(?![\w"])')
"""Its spaces are blanks. Without the quotes, a nearly empty one would pass for a padded cell."""


class Columns(NamedTuple):
    """`cells` are the columns of the board: one for each cell, or one for all of it."""

    delimiter: str
    width: int
    cells: list[int]
    label: int | None
    header: list[str] | None = None
    start: int = 0
    """The line of the header, or of the first row."""
    empty_is_blank: bool = False
    doubt: int = 0
    note: str = ""

    def entries(self, feed: Feed, options: Options, read: Reader) -> Iterator[Entry]:
        """The rest of the text, without its headers, rules, empty rows and remarks."""
        for number, text in feed:
            text = self._unbroken(text, feed) if text.count('"') % 2 else text
            row = _fields(text, self.delimiter)
            if not text.strip(" " + self.delimiter):
                idle = not (self.empty_is_blank and len(row) == len(self.cells) > 1)
            elif not (idle := row == self.header or is_rule(text)) and len(row) != self.width:
                tabular = row[1:] and (self.delimiter or _holds_board(row, options.cells, " "))
                idle = bool(REMARK.match(text) or (not tabular and is_words(text)))
            if not idle:
                yield from self.in_row(number, row, options, read)

    def in_row(self, number: int, row: list[str], options: Options, read: Reader) -> list[Entry]:
        while len(row) > self.width and not row[-1].strip():
            row.pop()
        if len(row) != self.width:  # A short row is safe only if what it lacks can't be a cell.
            lacks_label = len(row) == max(self.cells) + 1 == len(self.cells) and all_cells(row)
            if not (lacks_label or (len(self.cells) == 1 and len(row) > self.cells[0])):
                found = f"Found {counted(len(row), 'field')}"
                return [unreadable(f"{found}, but the table's rows have {self.width}.", number)]
        label = "".join(row[self.label :][:1]).strip() if self.label is not None else ""
        if label[:2] in ("'=", "'+", "'-", "'@"):  # As our own CSV guards a formula.
            label = label[1:]
        entries = _in_fields("\x1f".join([row[n] for n in self.cells]), options, read)
        return [entry.placed(number, label, self.note) for entry in entries]

    def _unbroken(self, text: str, feed: Feed) -> str:
        """A row whose quoted field runs over several lines, if the quote closes soon."""
        below = [line.text for distance in range(_SAMPLE) if (line := feed.peek(distance))]
        count = next((n for n, line in enumerate(below, 1) if line.count('"') % 2), 0)
        if len(fields("\n".join([text, *below[:count]]), self.delimiter)) != self.width:
            return text
        return "\n".join([text, *(feed.take().text for _ in range(count))])


@remembered
def _in_fields(text: str, options: Options, read: Reader) -> list[Entry]:
    if len(cells := text.split("\x1f")) > 1:
        return [entry_for(from_cells(cells, options), options, 0)]
    entries = list(read([Line(0, line) for line in text.split("\n")], options))
    return entries or [unreadable("The board is empty.", 0)]


def table(feed: Feed, options: Options, read: Reader) -> Reading | None:
    """The table that begins at the head of the feed, if one does."""
    sample = feed.sample(_SAMPLE)
    lines = [line for line in sample if not re.match(r"[^,;\t|]*[\[({]", line.text)]
    filled = sum(bool(line.text.strip(" \t,;")) for line in lines)
    used = Counter({mark: sum(mark in line.text for line in lines) for mark in DELIMITERS})
    for delimiter in [mark for mark, count in used.most_common() if count] + [""] * (not used["|"]):
        rows = [(n, _fields(text, delimiter)) for n, text in lines if not is_rule(text)]
        rows = [(number, row) for number, row in rows if len(row) > 1 and "".join(row).strip()]
        if lines[:1] == sample[:1] and (found := _columns(rows, delimiter, options, filled)):
            if found.start > sample[0].number and is_words(sample[0].text):
                return None  # A title comes first.
            first = found.entries(Feed(sample), options, read)
            grid = next((entry.grid for entry in first if entry.grid), Grid.empty())
            entries = found.entries(feed, options, read)
            return Reading(grid, found.doubt, boards=2, entries=entries, length=0)
    return None


def _fields(text: str, delimiter: str) -> list[str]:
    if delimiter == "|" and text.strip()[:1] == "|" == text.strip()[-1:]:
        text = text.strip()[1:-1]
    if '"' in text:
        text = _QUOTED_BOARD.sub(lambda board: board[0].replace(" ", "."), text)
    return fields(text, delimiter)


def _columns(
    rows: list[tuple[int, list[str]]], delimiter: str, options: Options, lines: int
) -> Columns | None:
    wanted = options.cells
    holding = [index for index, (_, row) in enumerate(rows) if _holds_board(row, wanted, delimiter)]
    # A lone row is compared with itself: 1,2,...,9 is then an empty board.
    if holding and _numbers_columns(rows[holding[0]][1], rows[holding[:2][-1]][1], wanted):
        del holding[0]
    if not holding or 3 * len(holding) < lines - 6:
        return None
    width = Counter(len(rows[index][1]) for index in holding).most_common(1)[0][0]
    data = [rows[index][1] for index in holding if len(rows[index][1]) == width]
    start, header = rows[holding[0]][0], None
    for number, above in reversed(rows[: holding[0]]):
        worded = _numbers_columns(above, data[0], wanted) or not resembles_marks(" ".join(above))
        nearly = delimiter and abs(len(above) - width) == 1 and len(above) >= wanted
        filled = sum(bool(field.strip()) for field in above) > max(1, width // 4)
        if worded and filled and (len(above) == width or nearly):
            start, header = number, above
            break
    names = [name.strip().lower() for name in header or ()] * (len(header or ()) == width)
    columns = list(zip(*data, strict=True))
    doubt, note = 0, ""
    if boards := [n for n, column in enumerate(columns) if _boards(column, wanted)]:
        among_words = 4 * len(data) < 3 * (lines - 1) if not delimiter else len(data) == 1 < lines
        titled = header and not delimiter and not {*names} & {*roles.BOARD_NAMES}
        if titled or ((among_words or boards[1:]) and not (header and delimiter)):
            return None
        cells = [next((n for n in boards if names and names[n] in roles.BOARD_NAMES), boards[0])]
        note = f"Only the boards in column {cells[0] + 1} were read." if boards[1:] else ""
    else:
        cells = roles.cell_columns(columns, names, wanted)
        square = not options.size and isqrt(len(cells)) ** 2 == len(cells) > 9
        if (extras := len(cells) - wanted) > bool(header) and not square:
            marks = [[row[n] for n in cells] for row in data]
            doubt = _doubt_about_extras(marks, delimiter, options)
            what = "column was read as a label"
            what = f"{extras} columns were left aside" if extras > 1 else what
            note = Message(f"The last {what}. For a wider board, ", Remedy("size"), ".")
        cells = cells if square else cells[:wanted]
        sentence = not delimiter and len(data) == 1 and width > len(cells) + 2
        if doubt > 2 or extras < 0 or ((len(cells) == width or sentence) and not header):
            return None
        cells = roles.in_reading_order(cells, names)
    rest = [n for n in reversed(range(width)) if n not in cells]
    labels = [n for name in roles.LABEL_NAMES for n in rest if names[n : n + 1] == [name]]
    labels += [n for n in rest if "".join(columns[n]).strip(" ->") and len(rest) < 4]
    empty_is_blank = not roles.has_visible_blanks([columns[n] for n in cells])
    for number, row in reversed(rows[: holding[0]]) if empty_is_blank and not header else ():
        if len(row) == width and not "".join(row[n] for n in cells).strip():
            start = number  # An empty board, with only its label to show.
    label = next(iter(labels), None)
    return Columns(delimiter, width, cells, label, header, start, empty_is_blank, doubt, note)


def _doubt_about_extras(data: list[list[str]], delimiter: str, options: Options) -> int:
    """Whether rows of cells begin with a board, and go on with a label or flags. 3 says no."""
    width, wanted = len(data[0]), options.cells
    if options.size[1] == width if options.size else len(data) in (1, width):
        return 3
    if width == wanted + 1 and (options.size or delimiter in (",", ";")):
        return 0
    grids = [entry_for(from_cells(row[:wanted], options), options, 0).grid for row in data]
    numeric = all(isinstance(meaning(field), int) for row in data for field in row[wanted:])
    fit = 4 * sum(bool(grid and counts_fit(grid.cells)) for grid in grids) >= 3 * len(data)
    return int(width > wanted + 1 and not options.size) if numeric and fit else 3


def _holds_board(row: list[str], wanted: int, delimiter: str) -> bool:
    if len(row) >= wanted and any(field.strip() and meaning(field) is not None for field in row):
        cells = sum(n for token, n in Counter(row).items() if meaning(token) is not None)
        if cells >= wanted - (len(row) > wanted):
            return True
    # Spaces may be blanks, and between them more than a board and two labels is a sentence.
    parted = len(row) < 4 and all("/" not in f or re.fullmatch(r"(?:.../){2}...", f) for f in row)
    return bool(delimiter or parted) and any(_boards([field], wanted) for field in set(row[:50]))


def _boards(column: Sequence[str], wanted: int) -> bool:
    """Whether most of the fields are each a whole board."""

    def is_board(field: str) -> bool:
        if len(field) < 3 or meaning(field) is not None or not resembles_marks(field):
            return False
        if field.strip()[:1] in ("[", "("):
            return "," in field or field.count(" ") > 7
        if "/" in field:
            return not re.search(r"[3-9,;|\t]", field) and field.strip().lower() != "n/a"
        return not re.search("[3-9]", field) and is_whole(field, wanted)

    return 2 * sum(map(is_board, column)) > len(column)


def _numbers_columns(row: list[str], below: list[str], wanted: int) -> bool:
    """Whether the row is a header like 1,2,...,9,result, and not a board of numbered blanks."""
    numbered = any(heading_width(",".join(row[n : n + wanted])) == wanted > 3 for n in (0, 1))
    large = any(isinstance(value, int) and value > 2 for value in map(meaning, below))
    return numbered and (len(row) > wanted or not large)
