"""Numbered, tidied lines that can be looked at before they are taken."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator

from noughts.notation.entry import MAX_CHARACTERS, Line, too_long
from noughts.notation.marks import tidied

_IGNORED = re.compile(
    r"""\s*(?:```[\w+-]*\s*$|~~~|(?:\w+\s*=\s*)?(?:\"\"\"|''')\s*$|sep=.\s*$"""
    r"|\[/?(?i:code|pre|quote)(?:=[^\]]*)?\]\s*$)"  # A forum's fences.
)
_QUOTING = re.compile(r">>> |(?:> ?)+")


def numbered(texts: Iterable[str]) -> Iterator[Line]:
    return _single_spaced(_unfenced(texts))


def _single_spaced(lines: Iterator[Line]) -> Iterator[Line]:
    """Without each empty line that has a lone line on either side, as in double spacing."""
    held: list[Line] = []  # An empty line under a lone one, and then the line under that.
    run = 0
    for line in lines:
        if len(held) == 2:
            yield from held if line.text else held[1:]
            held, run = [], 1
        if held and line.text:
            held.append(line)
        elif not line.text and run == 1:
            held, run = [line], 0
        else:
            yield from held
            yield line
            held, run = [], run + 1 if line.text else 0
    yield from held[1:]


def _unfenced(texts: Iterable[str]) -> Iterator[Line]:
    """Fences become empty lines, and the attributes of an ARFF file become a CSV header."""
    attributes: list[str] = []
    for number, text in enumerate(texts, 1):
        text = tidied(text)
        if text[:1] == "@" and (words := text[1:].split(None, 2)):
            keyword = words[0].lower()
            if keyword == "attribute" and len(words) > 1 and len(attributes) < 1000:
                attributes.append(words[1].strip("'\""))
            if keyword in ("relation", "attribute", "data"):
                text = ",".join(attributes) if keyword == "data" else ""
        elif text[:1] == "%" or _IGNORED.match(text):
            text = ""
        elif quoting := _QUOTING.match(text):
            text = text[quoting.end() :]
        yield Line(number, text)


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

    def put_back(self, lines: Iterable[Line]) -> None:
        self._ahead.extendleft(reversed(list(lines)))

    def __iter__(self) -> Iterator[Line]:
        while self.peek():
            yield self.take()

    def sample(self, most: int) -> list[Line]:
        """The next lines that aren't empty, left in place."""
        found: list[Line] = []
        characters = 0
        for distance in range(4 * most):
            if len(found) == most or characters > 100_000 or not (line := self.peek(distance)):
                break
            if line.text.strip():
                found.append(line)
                characters += len(line.text)
        return found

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
