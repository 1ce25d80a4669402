"""Split JavaScript into tokens, and pair its brackets. Finding its errors is left to the engine."""

import re
from collections.abc import Iterator
from typing import Final

KEYWORDS: Final = frozenset(
    re.findall(
        r"\w+",
        """arguments await break case catch class const continue debugger default delete do else
        enum eval export extends false finally for function if import in instanceof let new null
        return super switch this throw true try typeof var void while with yield""",
    )
)
_VALUES: Final = ("arguments", "false", "null", "super", "this", "true")
_OPENERS: Final = ("(", "[", "{")
_CLOSERS: Final = (")", "]", "}")
_SPACE: Final = re.compile(r"(?:[\s\ufeff]+|//.*|<!--.*|/\*[\s\S]*?\*/|\A#!.*)*")
_NAME: Final = re.compile(r"#?(?:[^\W\d]|\$)[\w$]*")
_TOKEN: Final = re.compile(
    rf"""{_NAME.pattern}|\.?\d(?:[eE][-+]|[\w.])*|"(?:\\[\s\S]|[^"\\\n])*"|'(?:\\[\s\S]|[^'\\\n])*'"""
    r"|=>|\.\.\.|\?\.(?!\d)|\+\+|--|[=!]==?|(?:\*\*|<<|>>>?|&&|\|\||\?\?|[-+*/%&|^<>])=?|[\s\S]"
)
_PATTERN: Final = re.compile(r"/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n\[])+/\w*")
_TEMPLATE_PART: Final = re.compile(r"\\[\s\S]|`|\$\{")
_MARKUP_PART: Final = re.compile(r"</[^>]*>|/>|<|\{")


def is_name(word: str) -> bool:
    return bool(_NAME.fullmatch(word)) and word not in KEYWORDS


def is_markup(word: str) -> bool:
    """A React element, which is one token."""
    return word.startswith("<") and word.endswith(">")


def ends_a_value(word: str) -> bool:
    literal = word[:1].isdigit() or (len(word) > 1 and word[0] in "\"'`/." and word not in _SIGNS)
    return is_name(word) or literal or is_markup(word) or word in (*_VALUES, *_CLOSERS, "++", "--")


_SIGNS: Final = ("...", "/=")


class Tokens:
    """`tokens[i]` is a token's text, and is empty beyond either end."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.spans = list(_spans(source, 0))
        self.words = [source[start:end] for start, end in self.spans]
        self._count = len(self.words)
        self.partner: dict[int, int] = {}
        opened: list[int] = []
        for index, word in enumerate(self.words):
            if word in _OPENERS:
                opened.append(index)
            elif word in _CLOSERS and opened:
                self.partner[index] = opened.pop()
                self.partner[self.partner[index]] = index

    def __getitem__(self, index: int) -> str:
        return self.words[index] if 0 <= index < self._count else ""

    def __len__(self) -> int:
        return self._count

    def text(self, part: range) -> str:
        return "".join(self.words[part.start : part.stop])

    def after(self, index: int) -> int:
        """The next token, stepping over a bracket and all that it holds."""
        return max(index, self.partner.get(index, index)) + 1

    def is_member(self, index: int) -> bool:
        return self[index - 1] in (".", "?.")

    def starts_line(self, index: int) -> bool:
        return "\n" in self.source[self.spans[index - 1][1] : self.spans[index][0]]

    def expression(self, start: int) -> range:
        """Up to a comma, a closing bracket or the end of the statement."""
        index = start
        while self[index] not in ("", ",", ";", *_CLOSERS):
            worded = _NAME.match(self[index]) and self[index] not in ("in", "instanceof")
            could_end = index > start and worded and ends_a_value(self[index - 1])
            if could_end and self.starts_line(index):
                break
            index = self.after(index)
        return range(start, index)

    def operand(self, start: int) -> range:
        """One value with its members and calls, as in `free(board).length`."""
        index = self.after(start + (self[start] == "new"))
        while self[index] in (".", "?.", "(", "["):
            index = self.after(index + (self[index] in (".", "?.")))
        return range(start, min(index, len(self)))

    def items(self, bracket: int) -> list[range]:
        """What the commas part, inside the bracket that opens here."""
        found, index = [], bracket + 1
        while index < self.partner.get(bracket, 0):
            found.append(item := self.expression(index))
            index = max(item.stop + (self[item.stop] == ","), index + 1)
        return found


def _spans(source: str, at: int) -> Iterator[tuple[int, int]]:
    last = ""
    while (space := _SPACE.match(source, at)) and (token := _TOKEN.match(source, space.end())):
        start, at = token.span()
        if source[start] == "`":
            at = _template_end(source, at)
        elif source[start] == "/" and not ends_a_value(last):
            at = (_PATTERN.match(source, start) or token).end()
        elif token[0] == "<" and not ends_a_value(last):
            at = _markup_end(source, start) or at
        last = source[start:at]
        yield start, at


def _template_end(source: str, at: int) -> int:
    while part := _TEMPLATE_PART.search(source, at):
        if part[0] == "`":
            return part.end()
        at = code_end(source, part.end()) if part[0] == "${" else part.end()
    return len(source)


def _markup_end(source: str, at: int) -> int | None:
    depth = 0
    while part := _MARKUP_PART.search(source, at):
        at = code_end(source, part.end()) if part[0] == "{" else part.end()
        depth += {"<": 1, "{": 0}.get(part[0], -1)
        if not depth:
            return at
    return None


def code_end(source: str, at: int) -> int:
    """Just past the brace that closes code inside a template or markup."""
    depth = 1
    for start, end in _spans(source, at):
        depth += {"{": 1, "}": -1}.get(source[start:end], 0)
        if not depth:
            return end
    return len(source)
