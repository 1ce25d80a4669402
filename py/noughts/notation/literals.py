"""Lists as JSON, Python, C, Java or NumPy write them. They are parsed, never evaluated."""

import json
import re
from collections.abc import Sequence

from noughts.errors import NotationError
from noughts.notation.entry import MAX_DEPTH, Line, quoted, too_deep
from noughts.notation.flat import BRACKETED_CELLS
from noughts.notation.marks import tidied

_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_COMMENT = r"\#[^\n]*|//[^\n]*|/\*[^\n]{0,200}?\*/"
_TOKEN = re.compile(rf"{_STRING}|{_COMMENT}|(?:::|[^\s\[\](){{}},;:=\"'])++|, {{2,}}(?=\])|\S|\n")
_DECLARATION = r"""[^"'=|,]{1,120}=|[^\W\d][\w ]{0,40}:|"\w+"\s*:|return |[\w:<>]{1,60} (?=\w+\{)"""
_MAKER = r"(?:new )?(?:[a-z_][\w.:<>]{1,40}!?)?(?:\[\d*\])*?"
_START = re.compile(
    rf"\s*+(?:{_DECLARATION})?\s*+{_MAKER}(?:\s*+\{{|[\[(](?!\d*\]\s*[\[{{]))", re.I
)
_CLOSERS = {"[": "]", "(": ")", "{": "}"}


class Items(list[object]):
    """A parsed list, with the line of each item."""

    def __init__(self) -> None:
        self.lines: list[int] = []


def list_start(text: str) -> int | None:
    """Where a list begins in the line, after any declaration."""
    if not re.search(r"[\[({]", text) or BRACKETED_CELLS.fullmatch(text):
        return None
    start = _START.match(text)
    if not start or "|" in text[start.end() : start.end() + 6]:
        return None
    return start.end() - 1


def depth_change(text: str) -> int:
    bare = re.sub(f"{_STRING}|{_COMMENT}|[\"'].*", "", text)
    return sum(map(bare.count, "[({")) - sum(map(bare.count, "])}"))


def parse(lines: Sequence[Line]) -> Items:
    """The lists in these lines, as nested `Items`, dicts and strings."""
    stack = [_Open("", lines[0].number)]
    for number, text in lines:
        glued = False
        for match in _TOKEN.finditer(text):
            token, current = match[0], stack[-1]
            if token in _CLOSERS:
                if len(stack) > MAX_DEPTH:
                    raise too_deep()
                if glued and text[match.start() - 1] not in " \t":
                    current.drop_name()
                stack.append(_Open(token, number))
            elif token in "])}":
                if token != _CLOSERS.get(current.bracket):
                    raise NotationError(f"The bracket {token} closes nothing.", number)
                stack.pop()
                stack[-1].add(current.closed(), current.line)
            elif token[0] in ",;:=" and token[:2] != "::":
                current.punctuate(token, number)
            elif token in "\"'":
                raise NotationError(f"The quote {token} is never closed.", number)
            elif token[0] in "\"'":
                if glued and text[match.start() - 1] in "bu":
                    current.drop_name()
                current.add(_unquoted(token), number)
            elif token[0] != "#" and token[:2] not in ("//", "/*"):
                if len(stack) == 1:
                    rest = quoted(text[match.start() :])
                    raise NotationError(f"{rest} follows the list. Code is never run.", number)
                current.add(token, number)
                glued = token[0].isalpha()
                continue
            glued = False
    if len(stack) > 1:
        reach = f" by line {lines[-1].number}" if len(lines) > 1 else ""
        raise NotationError(f"The bracket {stack[-1].bracket} isn't closed{reach}.", stack[-1].line)
    return stack[0].items


def _unquoted(token: str) -> str:
    text = token[1:-1]
    if "\\" in text:
        try:
            return tidied(json.loads(f'"{text}"'))
        except ValueError:
            return text
    return text


class _Open:
    """A bracket whose items are still being read."""

    def __init__(self, bracket: str, line: int) -> None:
        self.bracket, self.line = bracket, line
        self.items = Items()
        self._named: dict[str, object] = {}
        self._name: str | None = None
        self._rows = Items()
        self._expecting = True

    def add(self, value: object, line: int) -> None:
        if self._name is not None:
            self._named[self._name] = value
        else:
            self.items.append(value)
            self.items.lines.append(line)
        self._expecting = False

    def drop_name(self) -> None:
        """Forget the word just read: it names a function or a type, as in array(...)."""
        if self._name is None:
            self.items.pop()
            self.items.lines.pop()

    def punctuate(self, mark: str, line: int) -> None:
        if mark in ":=":
            if not self.bracket:
                raise NotationError(f"The {mark} after the list is out of place.", line)
            if self.items and self._name is None:
                self._name = str(self.items.pop())
                self.items.lines.pop()
            return
        if self.bracket and mark[0] == "," and self._name is None:
            # JavaScript leaves holes, and Java prints a space as a bare space: [X, O,  ].
            for _ in range(self._expecting + (len(mark) > 1)):
                self.add("", line)
        elif mark == ";" and self.bracket == "[":  # MATLAB ends a row with a semicolon.
            self._end_row()
        self._name, self._expecting = None, True

    def _end_row(self) -> None:
        if self.items:
            self._rows.append(self.items)
            self._rows.lines.append(self.items.lines[0])
            self.items = Items()

    def closed(self) -> object:
        if self._rows:
            self._end_row()
            return self._rows
        if self._named and not (self.items and self.bracket == "("):
            return self._named
        # Brackets round one value, as in array([...], dtype=int), are not a list of their own.
        if self.bracket == "(" and len(self.items) == 1 and not self._expecting:
            return self.items[0]
        return self.items
