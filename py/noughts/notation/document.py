"""Go through a text once, telling its forms apart and handing each to its own reader."""

import re
from collections.abc import Iterable, Iterator
from math import isqrt

from noughts.errors import LimitError, NotationError, NoughtsError
from noughts.notation import literals
from noughts.notation.blocks import Blocks
from noughts.notation.drawn import is_column_heading, is_divider, is_rule
from noughts.notation.entry import (
    MAX_DEPTH,
    Entry,
    Line,
    Size,
    counted,
    quoted,
    too_deep,
    unreadable,
)
from noughts.notation.feed import Feed, numbered
from noughts.notation.flat import (
    cell_count,
    fields,
    is_whole,
    line_grid,
    resembles_marks,
    row_tokens,
    slashed_rows,
    unwrapped,
)
from noughts.notation.marks import all_cells, flat_grid
from noughts.notation.memo import REMEMBERED, SHORT, remembered
from noughts.notation.sources import lines_of
from noughts.notation.tables import Table, find_table
from noughts.notation.values import ValueReader, is_row

_SAMPLE = 30
_NOTATION = re.compile(r"[XO.]++(?:/[XO.]++)++")
_DOCUMENT = re.compile(r"<(?:table|tr|svg|html|pre|div|p\b|body|meta|google|[!?])", re.I)
_REMARK = re.compile(
    r"\s*+(?:\#(?![a-z/0]+[!?,;\t])|//\s"  # A comment, but not a spreadsheet's #N/A.
    r"|.*:\s*+$|(?:board|game|case|example|test|position)\W*+\d+\W*+$|[3-9]x[3-9]\s*$"
    r"|(?:output|explanation|expected|result)\s*:|(?:import|from) \w|end\s*$)",
    re.I,
)


class Document:
    """`single` says that one board is expected, which settles some doubts."""

    def __init__(
        self, lines: Iterable[Line], size: Size | None, single: bool = False, depth: int = 0
    ) -> None:
        self._feed = Feed(lines)
        self._size, self._single, self._depth = size, single, depth
        self._values = ValueReader(size, single, self._inner_text)
        self._blocks = Blocks(self._feed, size, single, _stands_alone)
        self._titles: list[Line] = []
        self._count: Line | None = None
        self._found = 0
        self._known: dict[str, Entry] = {}
        """Short lines that gave one board, whatever stood round them."""

    def entries(self) -> Iterator[Entry]:
        try:
            for entry in self._scan():
                if self._titles and not self._found:
                    entry = _under_titles(entry, self._titles)
                self._found += 1
                yield entry
        except NoughtsError as error:  # The source itself failed, so nothing more can be read.
            yield unreadable(error, self._feed.reached + 1)
            return
        if self._count and (count := int(self._count.text)) != self._found:
            found = "1 follows" if self._found == 1 else f"{self._found:,} follow"
            yield unreadable(
                f"The count says {counted(count, 'board')}, but {found}.", self._count.number
            )
        elif self._titles and not self._found:
            yield _not_a_board(self._titles[0])

    def _scan(self) -> Iterator[Entry]:
        feed = self._feed
        table_ruled_out = False
        while line := feed.peek():
            text = line.text
            if known := self._known.get(text):
                self._blocks.last_whole = feed.take().number
                yield Entry(line.number, *known[1:])
            elif _NOTATION.fullmatch(text):
                yield from self._on_one_line(feed.take(), text)
            elif (not text.strip() and not self._blocks.starts_with_spaces()) or (
                is_divider(text, 3) and self._follows_something(line)
            ):
                feed.take()
            elif re.match(r"\s*<[A-Za-z!?]", text) or "<table" in text.lower():
                yield from self._markup(line)
            elif (start := literals.list_start(text)) is not None:
                yield from self._lists(line, start)
            elif not self._found and not self._count and self._is_count(line):
                self._count = feed.take()
                self._blocks.count = int(text)
            elif not self._found and not table_ruled_out and (table := self._table_here(line)):
                yield from self._table(table)
            elif self._is_prose(text):
                yield from self._prose(feed.take())
                table_ruled_out = len(self._titles) > _SAMPLE
            elif slashed_rows(inner := unwrapped(text)):
                yield from self._on_one_line(feed.take(), inner)
            else:
                yield from self._blocks.entries()

    def _follows_something(self, line: Line) -> bool:
        """Whether a title or a board comes before the line, which is no board itself."""
        return bool(self._titles or self._found) and not is_whole(line.text, self._size)

    def _is_count(self, line: Line) -> bool:
        if not re.fullmatch(r"\s*[0-9]{1,8}\s*", line.text):
            return False
        following = [below.text.strip() for below in self._feed.sample(2)[1:]]
        if not following:
            return not is_whole(line.text, self._size) and bool(line.text.strip(" 012"))
        # Digits above more digits are the rows of a board, unless those are whole boards.
        longer = len(following[0]) > len(line.text.strip()) and is_whole(following[0], self._size)
        return not following[0].isdigit() or longer

    def _is_prose(self, text: str) -> bool:
        if is_rule(text) or not text.strip():
            return False
        if _REMARK.match(text) and "board=" not in text.lower():
            return True
        if not self._found and re.fullmatch(r"\s*(?:[3-9]|[1-9][0-9]{1,3}) +[0-9]{1,4}\s*", text):
            return len(self._feed.sample(2)) == 2  # A judge's "n k".
        return not (resembles_marks(unwrapped(text)) or is_column_heading(text))

    def _prose(self, line: Line) -> Iterator[Entry]:
        if not self._found and not self._count:
            self._titles += [line] * (len(self._titles) <= _SAMPLE)
        elif not _REMARK.match(line.text) and not self._blocks.rows_follow():
            yield _not_a_board(line)

    def _on_one_line(self, line: Line, text: str) -> Iterator[Entry]:
        self._blocks.last_whole = line.number
        words = text.replace(",", " ").replace(";", " ").split()
        several = len(words) > 1 and all(_NOTATION.fullmatch(word.upper()) for word in words)
        for board in words if several else [text]:
            try:
                grid = line_grid(board, self._size)
            except NoughtsError as error:
                yield unreadable(error, line.number)
            else:
                entry = Entry(line.number, grid)
                yield entry if several else self._remember(line, entry)

    def _remember(self, line: Line, entry: Entry) -> Entry:
        if entry.grid and len(line.text) < SHORT and len(self._known) < REMEMBERED:
            self._known[line.text] = entry
        return entry

    def _table_here(self, line: Line) -> Table | None:
        sample = [
            below for below in self._feed.sample(_SAMPLE) if literals.list_start(below.text) is None
        ]
        table = find_table(sample, self._size)
        if table and table.start > line.number and not self._is_prose(line.text):
            return table  # What comes before is a rule, or a row with a mistake in it.
        return table if table and table.start <= line.number else None

    def _table(self, table: Table) -> Iterator[Entry]:
        side = isqrt(len(table.cells))
        size = self._size or (side, side)
        for number, text in self._feed:
            if text.count('"') % 2:
                text = self._with_quoted_breaks(text, table)
            try:
                if (row := table.split(text)) is None:
                    continue
                cells, label = row
                if len(table.cells) > 1:
                    yield Entry(number, flat_grid(cells, size), None, label, table.note)
                elif _NOTATION.fullmatch(cells[0]):
                    yield Entry(number, line_grid(cells[0], self._size), None, label)
                else:
                    for entry in self._values.entries(cells[0], number):
                        yield entry._replace(label=label)
            except NoughtsError as error:
                if not _REMARK.match(text):
                    yield unreadable(error, number)

    def _with_quoted_breaks(self, text: str, table: Table) -> str:
        """A row whose quoted field runs over several lines, if the quote closes soon."""
        joined = text
        for distance in range(_SAMPLE):
            if not (below := self._feed.peek(distance)):
                break
            joined += "\n" + below.text
            if below.text.count('"') % 2:
                if len(fields(joined, table.delimiter)) != table.width:
                    break
                for _ in range(distance + 1):
                    self._feed.take()
                return joined
        return text

    def _lists(self, first: Line, start: int) -> Iterator[Entry]:
        lines = self._list_lines(first, start)
        try:
            values = literals.parse(lines)
            if len(lines) == 1 and len(values) == 1 and self._is_short_row(values[0]):
                self._add_rows_below(values)
        except NoughtsError as error:
            if isinstance(error, LimitError) or resembles_marks(lines[0].text) or not start:
                yield unreadable(error, first.number)
            else:
                yield from self._prose(first)
            return
        if start and not isinstance(values[0], list | dict) and not all_cells(str(values[0])):
            yield from self._prose(first)  # A title such as "Round 2: Ann(X)".
        elif len(values) > 1 and all(map(self._is_short_row, values)):
            yield from self._values.entries(values, first.number)
        elif len(lines) == len(values) == 1 and len(first.text) < SHORT:
            entries = list(self._values.entries(values[0], first.number))
            if len(entries) == 1 and not self._is_short_row(values[0]):
                self._remember(first, entries[0])
            yield from entries
        else:
            for value, number in zip(values, values.lines, strict=True):
                yield from self._values.entries(value, number)

    def _list_lines(self, first: Line, start: int) -> list[Line]:
        """The lines of one list. An unclosed one ends where the next record plainly begins."""
        previous = first.text[start:]
        depth = literals.depth_change(previous)
        opening = _opening(first.text) if previous.strip("[({ \t") else None

        def belongs(line: Line) -> bool:
            nonlocal depth, previous
            if depth <= 0 or (opening and _opening(line.text) == opening):
                return False
            text = line.text
            if text[:1].isalnum() and previous.rstrip()[-1:] not in ",;:[({" and "," not in text:
                return False
            depth += literals.depth_change(text)
            previous = text if text.strip() else previous
            return True

        lines = self._feed.gather(belongs, "The list")
        return [Line(first.number, first.text[start:]), *lines[1:]]

    def _is_short_row(self, value: object) -> bool:
        if not isinstance(value, list) or not is_row(value):
            return False
        if self._size:
            return len(value) == self._size[1] != cell_count(self._size)
        return len(value) < 8 or (len(value) > 10 and isqrt(len(value)) ** 2 != len(value))

    def _add_rows_below(self, rows: literals.Items) -> None:
        """Take in the lists that follow a row, as `print(row)` in a loop writes them."""
        most = self._size[0] if self._size else 1001
        while len(rows) < most and (line := self._feed.peek()):
            if literals.list_start(line.text) is None or literals.depth_change(line.text):
                return
            try:
                below = literals.parse([line])
            except NoughtsError:
                return
            if len(below) != 1 or not self._is_short_row(below[0]):
                return
            rows.append(below[0])
            rows.lines.append(self._feed.take().number)

    def _markup(self, first: Line) -> Iterator[Entry]:
        from noughts.notation.markup import shown

        # A document runs to the end of the text; a stray tag spoils only its own line.
        whole = bool(_DOCUMENT.search(first.text))
        lines = self._feed.gather(lambda _: whole, "The HTML")
        try:
            parts = shown(lines)
            entries = [entry for part in parts for entry in self._inner(part).entries()]
        except NoughtsError as error:
            entries = [unreadable(error, lines[0].number)]
        yield from entries or [unreadable("The HTML has no table in it.", lines[0].number)]

    def _inner(self, lines: Iterable[Line]) -> "Document":
        if self._depth >= MAX_DEPTH:
            raise too_deep()
        return Document(lines, self._size, self._single, self._depth + 1)

    def _inner_text(self, text: str) -> Iterator[Entry]:
        if _NOTATION.fullmatch(text):
            return iter([Entry(1, line_grid(text, self._size))])
        return self._inner(numbered(lines_of(text))).entries()


@remembered
def _stands_alone(text: str) -> bool:
    """Whether the line begins something that can't be a row of the lines above it."""
    inner = unwrapped(text)
    if slashed_rows(inner) or literals.list_start(text) is not None or text.lstrip()[:1] == "<":
        return True
    if _REMARK.match(text):
        return True
    return not (is_rule(text) or resembles_marks(inner) or is_column_heading(text))


def _opening(text: str) -> str:
    match = re.match(r"\s*(?:[\[({]\s?)+", text)
    return match[0].rstrip() if match else ""


def _under_titles(entry: Entry, titles: list[Line]) -> Entry:
    """The first entry, saying what was skipped above it."""
    last, grid = titles[-1], entry.grid
    if grid and grid.rows + 1 == grid.columns == len(row_tokens(last.text)):
        cause = f"{quoted(last.text)} would fit as the board's first row, but isn't all marks."
        return unreadable(cause, last.number)
    if _REMARK.match(last.text):
        return entry
    note = f"Line {last.number}, {quoted(last.text)}, was skipped as a title."
    if re.fullmatch(r"[\d\s]+", last.text):
        note += " To read it as n and k, give --judge kattis-tictactoe."
    return entry._replace(note=f"{note} {entry.note}".rstrip())


def _not_a_board(line: Line) -> Entry:
    error = NotationError(f"{quoted(line.text)} is not a board. Write one as XO./.X./..O.")
    return unreadable(error, line.number)
