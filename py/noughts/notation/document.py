"""Go through a text once, offering the lines at its head to each form in turn."""

import re
from collections.abc import Iterable, Iterator

from noughts.errors import Message, NotationError, NoughtsError, Remedy
from noughts.notation.chooser import Attempt, Reading, choose, entry_for
from noughts.notation.entry import MAX_DEPTH, Entry, Line, Options, quoted, too_deep, unreadable
from noughts.notation.feed import Feed
from noughts.notation.forms import asides, games, words
from noughts.notation.forms.arff import arff
from noughts.notation.forms.drawing import is_rule, only_ruling
from noughts.notation.forms.line import one_line, slashed_rows
from noughts.notation.forms.lists import lists
from noughts.notation.forms.markup import LINK, links, markup
from noughts.notation.forms.rows import row_tokens
from noughts.notation.forms.several import SAMPLE, whole_line
from noughts.notation.forms.table import table
from noughts.notation.forms.template import templated
from noughts.notation.marks import shows_blanks
from noughts.notation.memo import REMEMBERED, SHORT
from noughts.notation.passages import is_blank_row, weigh
from noughts.words import counted

_NOTATION = re.compile(r"[XO.]++(?:/[XO.]++)++")
_SIGNS = {
    r"^\s*<(?:[!?]|[a-z][\w-]*(?:>\s*(?:<|$)|\s+[\w:-]+=)|pre|div|p>|t[dr])|<table": markup,
    r"^\s*@(?:relation|attribute)\s": arff,
    r"^\s*\(\s*;": games.sgf,
    r"^Piskvorky \d{1,4}x\d{1,4}\b": games.psq,
    r"^\s*(?!(?:[xobe]\d+_?)+\s*$)(?:[a-z][1-9]\d?_?){2,}+\s*$": games.named_moves,
    LINK: links,
    r"[\[({]": lists,
}
"""Forms that their first line gives away."""
_SIGNED_FORMS = [(re.compile(sign, re.I), form) for sign, form in _SIGNS.items()]


class Document:
    def __init__(self, lines: Iterable[Line], options: Options, depth: int = 0) -> None:
        self._feed, self._options, self._depth = Feed(lines), options, depth
        self._words: list[Line] = []
        """The first lines that were passed over, and the latest."""
        self._drawn: list[Line] = []
        """The lines of the latest drawing."""
        self._count: Line | None = None
        self._found, self._many, self._misses = 0, False, 0
        self._known: dict[str, Entry] = {}
        """Short lines that gave one board, whatever stood round them."""

    def entries(self) -> Iterator[Entry]:
        feed, known = self._feed, self._known
        try:
            for line in feed:
                if entry := known.get(line.text):
                    self._found += 1
                    yield entry.placed(line.number)
                elif line.text:
                    feed.put_back([line])
                    for entry in self._at_head(line):
                        self._found += 1
                        yield self._under_words(entry) if self._found == 1 else entry
        except NoughtsError as error:  # The source itself failed, so nothing more can be read.
            yield unreadable(error, feed.reached + 1)
            return
        is_reply = self._found == 1 and self._words  # As typed in a game, above its board.
        if self._count and not is_reply and (count := int(self._count.text)) != self._found:
            found = "1 follows" if self._found == 1 else f"{self._found:,} follow"
            cause = f"The count says {counted(count, 'board')}, but {found}."
            yield unreadable(cause, self._count.number)
        elif self._words and not self._found:
            number, text = self._words[0]
            yield unreadable(f"{quoted(text)} is not a board. Write one as XO./.X./..O.", number)

    def _at_head(self, line: Line) -> Iterable[Entry]:
        feed, options, text = self._feed, self._options, line.text
        if _NOTATION.fullmatch(text):
            return self._on_one_line([text])
        if self._found and 2 < len(text) < 9 and not text.strip("XO."):
            return self._passage(line.number)  # A bare row, which no other form would take.
        below = "".join(line.text for line in feed.sample(2)[bool(text.strip()) :][:1])
        if not text.strip():
            row = (under := feed.peek(1)) and is_blank_row(text, under.text)
            board = not (self._found or shows_blanks(below)) and whole_line(text, options)
            kept = row or (board and not words.is_words(below))
            return self._passage(line.number) if kept else self._pass_over(worded=False)
        if (found := self._templated(line.number)) is not None:
            return found
        if not text.strip().isdigit() and asides.is_aside(text, self._drawn or feed.sample(3)):
            return self._pass_over()
        opens = not self._found and len(self._words) < SAMPLE and text.lstrip()[0] not in "<@"
        if opens and (found := self._opening(line)) is not None:
            return found
        answer = self._words and asides.answers(self._words[-1], line, below)
        if (answer or asides.is_reply(text, below)) and (below or self._found):
            return self._pass_over()
        for form in (form for sign, form in _SIGNED_FORMS if sign.search(text, 0, 10_000)):
            try:
                found = form(feed, options, self._inner)
            except NotationError as error:
                return [unreadable(error, line.number)]
            if found is not None:
                after = feed.peek() if isinstance(found, list) else None
                on_its_own = after and after.number == line.number + 1
                return self._remember(text, list(found)) if on_its_own else found
        boards, rest = words.boards_among(text, options.cells)
        if boards:
            return self._on_one_line(boards, rest if re.fullmatch(r"[-+]?\w+\.?", rest) else "")
        if words.is_words(text):
            return self._pass_over()
        if slashed_rows(inner := words.unwrapped(text)) and re.search(r"[\w.]|^[^|=+]*$", inner):
            return self._on_one_line([inner])
        return self._passage(line.number)

    def _templated(self, number: int) -> Iterable[Entry] | None:
        """The search is slow, so a long text that has shown no such board is spared it."""
        self._misses += 1
        if self._misses > 4 * SAMPLE or self._many:
            return None
        length, attempts = templated(self._feed, self._options)
        if not attempts:
            return None
        self._misses = 0
        for _ in range(length):
            self._feed.take()
        return [entry_for(attempts, self._options, number)]

    def _pass_over(self, worded: bool = True) -> Iterable[Entry]:
        line = self._feed.take()
        if worded:
            self._words[SAMPLE:] = [line]
        return ()

    def _opening(self, line: Line) -> Iterable[Entry] | None:
        """What can only come before the first board: a count, or the start of a table."""
        feed, options = self._feed, self._options
        prompted = len(self._words) > 1 or any(asides.PROMPT.search(t) for _, t in self._words)
        if not (self._count or prompted) and asides.is_count(feed.sample(2), options):
            self._count, self._many = line, int(line.text) > 1
            return self._pass_over(worded=False)
        if found := games.game_rows(feed, options):
            return found
        reading = table(feed, options, self._inner)
        # Rows with nothing but cells may also be the rows of one board.
        doubtful = all(words.is_row(text) and "/" not in text for _, text in feed.sample(2))
        return reading and (self._passage(line.number, reading) if doubtful else reading.entries)

    def _passage(self, number: int, as_table: Reading | None = None) -> Iterable[Entry]:
        feed, options = self._feed, self._options
        try:
            lines, attempts = weigh(feed, options, self._many, as_table)
            text, below = lines[0].text, feed.sample(1)
            divides = self._found or below or is_rule(text)
            if divides and _only_rules(lines, attempts, self._many):
                return ()
            if len(lines) == 1 and not attempts:
                alone = not self._found and all(words.is_words(line.text) for line in below)
                attempts += one_line(words.unwrapped(text), options, alone)
            reading = choose(attempts, options)
        except NoughtsError as error:
            return [unreadable(error, number)]
        feed.put_back(lines[reading.length :] if reading.length is not None else [])
        self._many |= reading.boards > 2
        if reading.size == (3, 3) and len(lines) > 2 and reading.boards == 1 and not self._many:
            near = self._drawn or feed.sample(SAMPLE // 3)
            if not reading.grid.cells.strip(".") and asides.is_key(lines, near):
                return ()
            self._drawn = lines
        return reading.found(number)

    def _on_one_line(self, boards: list[str], label: str = "") -> list[Entry]:
        (number, text), options = self._feed.take(), self._options
        entries = [entry_for(one_line(board, options), options, number) for board in boards]
        return self._remember(text, [entry.placed(number, label) for entry in entries])

    def _remember(self, text: str, entries: list[Entry]) -> list[Entry]:
        room = len(text) < SHORT and len(self._known) < REMEMBERED
        if room and len(entries) == 1 and entries[0].grid:
            self._known[text] = entries[0]
        return entries

    def _under_words(self, entry: Entry) -> Entry:
        """The first entry, saying what was skipped above it."""
        if not (self._words and (grid := entry.grid)):
            return entry
        number, text = self._words[-1]
        if grid.rows + 1 == grid.columns == 3 == len(row_tokens(words.unwrapped(text))):
            cause = f"{quoted(text)} would fit as the board's first row, but isn't all marks."
            return unreadable(cause, number)
        if words.REMARK.match(text):
            return entry
        note = f"Line {number}, {quoted(text)}, was skipped, as are any other words."
        if re.fullmatch(r"\s*\d+ +\d+\s*", text):
            note = Message(note, " If its numbers are n and k, ", Remedy("judge"), ".")
        return entry.changed(note=Message(note, " ", entry.note) if entry.note else note)

    def _inner(self, lines: Iterable[Line], options: Options) -> Iterable[Entry]:
        if self._depth >= MAX_DEPTH:
            raise too_deep()
        return Document(lines, options, self._depth + 1).entries()


def _only_rules(lines: list[Line], attempts: list[Attempt], many: bool) -> bool:
    """Whether the lines only divide the text. Nine dashes are a board only among other boards."""
    if not all(only_ruling(re.sub("[,;]", "", text)) for _, text in lines):
        return False
    dashes = len(lines) == 1 and not many and not lines[0].text.strip("-*#~+_")
    return dashes or not any(isinstance(attempt, Reading) for attempt in attempts)
