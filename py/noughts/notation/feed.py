"""Numbered, tidied lines that can be looked at before they are taken."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, takewhile

from noughts.board import MAX_SIDE
from noughts.errors import LimitError
from noughts.notation.entry import MAX_CHARACTERS, Line, too_long
from noughts.notation.marks import meaning, tidied
from noughts.notation.memo import remembered

_FENCE = re.compile(
    r"""\s*(?:(?:```|~~~)[\w+-]*|(?:\w+\s*=\s*)?(?:\"\"\"|''')|sep=."""
    r"|\[/?(?i:code|pre|quote)(?:=[^\]]*)?\])\s*$|%"
)
_OTHER_BARS = re.compile(
    r"(?!.*(?:[^\W\d]{2}|\d\d:\d\d|\w: |[|'\",]))(?=.*(?:[:!].*| )[:!])"
    r"(?:[^:!]{0,20}+[:!])++[^:!]{0,9}"
)
_TIME = r"\[?(?:[\d/-]{10}[ T])?\d\d:\d\d:\d\d[\d.,Z]*\]?(?: -)? "
_LEVEL = r"\[?(?:INFO|DEBUG|TRACE|WARN|WARNING)\]?(?::[\w.]+:|:? (?:- )?)"
_PREFIX = re.compile(rf"\A(?:>>> |(?:> ?)+|(?:{_TIME}|{_LEVEL})+)")
"""What a quotation or a log puts before every line."""


def numbered(texts: Iterable[str], marks: Sequence[str] = ()) -> Iterator[Line]:
    """Fences become empty lines, and any of `marks` that no form knows become X, O and a dot."""
    pairs = zip(marks, "XO.", strict=False)
    if unknown := {symbol: mark for symbol, mark in pairs if meaning(symbol) is None}:
        symbols = re.compile("|".join(map(re.escape, unknown)))
        texts = (symbols.sub(lambda found: unknown[found[0]], text) for text in texts)
    # This is Line._make, without a Python call for each of a million lines.
    return map(partial(tuple.__new__, Line), enumerate(map(_plain, texts), 1))


@remembered
def _plain(text: str) -> str:
    # NumPy writes a cell as 0., which counts twice. Many brackets may mean many small boards.
    huge = len(text) > 2 * MAX_SIDE**2 and sum(map(text.count, "[({<\"'")) < MAX_SIDE
    if huge and sum(map(text.count, "XOxo.012")) > 2 * MAX_SIDE**2 + MAX_SIDE:
        raise LimitError(f"The line has more cells than the limit of {MAX_SIDE}x{MAX_SIDE}.")
    text = tidied(text)
    if (":" in text or "!" in text) and _OTHER_BARS.fullmatch(text):
        return text.replace(":", "|").replace("!", "|")
    return "" if _FENCE.match(text) else _PREFIX.sub("", text)


class Feed:
    def __init__(self, lines: Iterable[Line]) -> None:
        self._lines = iter(lines)
        self._ahead: deque[Line] = deque()
        self.reached = 0
        """The number of the last line fetched."""

    def peek(self, distance: int = 0) -> Line | None:
        while len(self._ahead) <= distance:
            if (line := next(self._lines, None)) is None:
                return None
            self._ahead.append(line)
            self.reached = line.number
        return self._ahead[distance]

    def take(self) -> Line:
        """The line last peeked at."""
        return self._ahead.popleft()

    def put_back(self, lines: Sequence[Line]) -> None:
        self._ahead.extendleft(reversed(lines))

    def __iter__(self) -> Iterator[Line]:
        ahead = self._ahead
        while line := ahead.popleft() if ahead else next(self._lines, None):
            self.reached = line.number if not ahead else self.reached
            yield line

    def sample(self, most: int) -> list[Line]:
        """The next lines that aren't empty, left in place."""
        lines = filter(None, takewhile(bool, map(self.peek, range(4 * most))))
        return list(islice((line for line in lines if line.text.strip()), most))

    def gather(self, belongs: Callable[[Line], bool], what: str) -> list[Line]:
        """The next line, and those after it for as long as they belong with it."""
        lines = [self.take()]
        characters = len(lines[0].text)
        while (line := self.peek()) and belongs(line):
            characters += len(line.text) + 1
            if characters > MAX_CHARACTERS:
                raise too_long(what)
            lines.append(self.take())
        return lines
