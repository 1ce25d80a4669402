"""Go through a text once, telling its forms apart and handing each to its own reader."""

import re
from collections.abc import Iterable, Iterator
from math import isqrt

from noughts.board import MAX_SIDE
from noughts.errors import LimitError, NoughtsError
from noughts.notation import literals
from noughts.notation.blocks import Blocks
from noughts.notation.drawn import is_divider
from noughts.notation.entry import (
    MAX_DEPTH,
    Entry,
    Line,
    Size,
    too_deep,
    unreadable,
)
from noughts.notation.feed import Feed, numbered
from noughts.notation.flat import (
    fields,
    is_whole,
    line_grid,
    resembles_marks,
    slashed_rows,
    unwrapped,
)
from noughts.notation.list_lines import add_rows_below, is_short_row, list_lines
from noughts.notation.marks import all_cells, flat_grid
from noughts.notation.memo import REMEMBERED, SHORT
from noughts.notation.prose import REMARK, is_prose, not_a_board, under_titles
from noughts.notation.sources import lines_of
from noughts.notation.tables import Table, find_table
from noughts.notation.values import ValueReader
from noughts.words import counted

_SAMPLE = 30
_RULES_IN_LINK = "Only the board was taken from the link, not its rules."
_NOTATION = re.compile(r"[XO.]++(?:/[XO.]++)++")
_DOCUMENT = re.compile(r"<(?:table|tr|svg|html|pre|div|p\b|body|meta|google|[!?])", re.I)


class Document:
    """`single` says that one board is expected, which settles some doubts."""

    def __init__(
        self, lines: Iterable[Line], size: Size | None, single: bool = False, depth: int = 0
    ) -> None:
        self._feed = Feed(lines)
        self._size, self._single, self._depth = size, single, depth
        self._values = ValueReader(size, single, self._inner_text)
        self._blocks = Blocks(self._feed, size, single)
        self._titles: list[Line] = []
        self._count: Line | None = None
        self._found = 0
        self._known: dict[str, Entry] = {}
        """Short lines that gave one board, whatever stood round them."""

    def entries(self) -> Iterator[Entry]:
        try:
            for entry in self._scan():
                if self._titles and not self._found:
                    entry = under_titles(entry, self._titles)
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
            yield not_a_board(self._titles[0])

    def _scan(self) -> Iterator[Entry]:
        feed = self._feed
        table_ruled_out = False
        while line := feed.peek():
            text = line.text
            if known := self._known.get(text):
                self._blocks.last_whole = feed.take().number
                yield Entry(line.number, *known[1:])
            elif _too_many_cells(text):
                limit = f"The line has more cells than the limit of {MAX_SIDE}x{MAX_SIDE}."
                yield unreadable(LimitError(limit), feed.take().number)
            elif _NOTATION.fullmatch(text):
                yield from self._on_one_line(feed.take(), text)
            elif self._is_gap(text):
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

    def _is_gap(self, text: str) -> bool:
        """Whether the line is empty, or is ruled under a title or a board."""
        if not text.strip():
            return not self._blocks.starts_with_spaces()
        under_something = bool(self._titles or self._found)
        return under_something and is_divider(text, 3) and not is_whole(text, self._size)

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
        if not self._found and re.fullmatch(r"\s*(?:[3-9]|[1-9][0-9]{1,3}) +[0-9]{1,4}\s*", text):
            return len(self._feed.sample(2)) == 2  # A judge's "n k".
        return is_prose(text)

    def _prose(self, line: Line) -> Iterator[Entry]:
        if not self._found and not self._count:
            self._titles += [line] * (len(self._titles) <= _SAMPLE)
        elif not REMARK.match(line.text) and not self._blocks.rows_follow():
            yield not_a_board(line)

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
                linked = re.search("[#&](?:k|first|misere)=", line.text)
                entry = Entry(line.number, grid, note=_RULES_IN_LINK if linked else "")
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
                if not REMARK.match(text):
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
        lines = list_lines(self._feed, first, start)
        try:
            values = literals.parse(lines)
            if len(lines) == 1 and len(values) == 1 and is_short_row(values[0], self._size):
                add_rows_below(self._feed, values, self._size)
        except NoughtsError as error:
            if start and len(lines) == 1 and not resembles_marks(lines[0].text):
                yield from self._prose(first)
            else:
                yield unreadable(error, first.number)
            return
        if start and not isinstance(values[0], list | dict) and not all_cells(str(values[0])):
            yield from self._prose(first)  # A title such as "Round 2: Ann(X)".
        elif len(values) > 1 and all(is_short_row(value, self._size) for value in values):
            yield from self._values.entries(values, first.number)
        elif len(lines) == len(values) == 1 and len(first.text) < SHORT:
            entries = list(self._values.entries(values[0], first.number))
            if len(entries) == 1 and not is_short_row(values[0], self._size):
                self._remember(first, entries[0])
            yield from entries
        else:
            for value, number in zip(values, values.lines, strict=True):
                yield from self._values.entries(value, number)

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


def _too_many_cells(text: str) -> bool:
    """A quick refusal of one huge board. Many brackets or quotes may mean many small ones."""
    most = 2 * MAX_SIDE**2  # NumPy writes a cell as 0., which counts twice here.
    return (
        len(text) > most
        and sum(map(text.count, "XOxo.012")) > most + MAX_SIDE
        and sum(map(text.count, "[({<\"'")) < MAX_SIDE
    )
