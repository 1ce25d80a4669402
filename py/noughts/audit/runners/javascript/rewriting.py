"""Prepare a file for the harness. No edit moves a line, so errors keep their line numbers.

Loops and calls tick, so that they can be stopped. Closures show their variables. Draws of a whole
number say how many outcomes they have. An `async` function becomes a generator that the harness
drives, since Python in the page's worker can't wait for a promise.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Final

from noughts.audit.fitting.names import says
from noughts.audit.runners.javascript.outline import Function
from noughts.audit.runners.javascript.tokens import Tokens, ends_a_value, is_markup

_ROUNDING: Final = {"floor": 1, "trunc": 1, "ceil": 1, "parseInt": 1, "round": 2}
"""With how many equal parts each unit must be cut into, for the rounding to be alike in each."""
_RESTARTING: Final = (
    r"^(re(set|start|play)|init\w*|(re|)(set|start|new|clear|init\w*) ?(game|board))$"
)
_PAUSE: Final = r"(delay|(think\w*|wait\w*) time|timeout)( ms)?$"


class Edits:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self._words: dict[int, str] = {}
        self._before: dict[int, str] = defaultdict(str)
        self._after: dict[int, str] = defaultdict(str)

    def replace(self, part: range, text: str = "") -> None:
        for index in part:
            self._words[index] = text * (index == part.start) + "\n" * self.tokens[index].count(
                "\n"
            )

    def wrap(self, part: range, before: str, after: str = "") -> None:
        """An outer part must be wrapped before an inner one."""
        self._before[part.start] += before
        self._after[part.stop - 1] = after + self._after[part.stop - 1]

    def result(self) -> str:
        source, pieces, at = self.tokens.source, [], 0
        for index, (start, end) in enumerate(self.tokens.spans):
            word = self._words.get(index, source[start:end])
            pieces += [source[at:start], self._before[index], word, self._after[index]]
            at = end
        return re.sub(r"\A#!", "//", "".join([*pieces, source[at:]]))


def rewrite(top: Function, edits: Edits) -> None:
    tokens = top.tokens
    functions = {each.head: each for each in top.family() if each.parent}
    yielding = {index for each in functions.values() if _yields(each) for index in each.own_tokens}
    pauses = {index for part in _lengths_of_pauses(tokens) for index in part}
    for index, word in enumerate(tokens.words):
        if index in functions:
            _function(functions[index], edits)
        if word == "useState":
            _state(index, edits)
        if tokens.is_member(index):
            continue
        if word in ("while", "for"):
            _loop(index + (tokens[index + 1] == "await"), edits)
        elif word == "await":
            edits.replace(range(index, index + 1))
            if tokens[index - 1] != "for":
                opening = "__wait(" + "yield " * (index in yielding)
                edits.wrap(range(index, tokens.operand(index + 1).stop), opening, ")")
        elif index in pauses:
            if _is_random(tokens, index):
                edits.replace(range(index, index + 5), "0.5")
        elif word == "Math":
            _whole_draw(index + 2, edits)
            _coin(index, edits)
        elif word == "parseInt":
            _whole_draw(index, edits)
        elif word == "import" and tokens[index + 1] == ".":
            edits.replace(range(index, index + 3), "({ env: {} })")  # For import.meta.
        elif is_markup(word):
            edits.replace(range(index, index + 1), "null")


def showing_variables(function: Function) -> str:
    """A statement that lets the harness read and set what the function declares."""
    ways = (f"{name}: [() => {name}, (__v) => {name} = __v]" for name in sorted(function.declared))
    return f"__scope({function.number}, () => ({{{', '.join(ways)}}}));"


def _function(function: Function, edits: Edits) -> None:
    tokens, body = function.tokens, function.body
    edits.wrap(range(function.head, function.head + 1), "", f"/*@{function.number}*/")
    edits.replace(function.async_word)
    waits = bool(function.async_word)
    start, end = ("function* () {", "}, this)") if _yields(function) else ("() => {", "})")
    if not function.has_braces:
        edits.wrap(body, f"__async({start}return " * waits, end * waits)
        return
    opening = "__tick();" + "__look();" * says(function.name, _RESTARTING)
    opening += f"return __async({start}" * waits
    if any(child.name for child in function.children):
        opening += showing_variables(function)
    strict = tokens[body.start + 1][1:-1] == "use strict"
    edits.wrap(range(body.start, body.start + 1 + strict), "", ";" + opening)
    edits.wrap(range(body.stop - 1, body.stop), end * waits)


def _yields(function: Function) -> bool:
    """Elsewhere, `await` runs the queued events until its value is there."""
    words = function.tokens.words[function.body.start : function.body.stop]
    return bool(function.async_word) and "await" in words and not {"super", "arguments"} & {*words}


def _lengths_of_pauses(tokens: Tokens) -> Iterator[range]:
    """Time costs nothing here, so a pause of random length needn't make a bot count as random."""
    for index, word in enumerate(tokens.words):
        if word == "setTimeout" and tokens[index + 1] == "(":
            yield from tokens.items(index + 1)[1:2]
        elif word in ("sleep", "delay", "wait") and tokens[index + 1] == "(":
            yield from tokens.items(index + 1)[:1]
        elif tokens[index + 1] == "=" and says(word, _PAUSE):
            value = tokens.expression(index + 2)
            yield from [value] * {"=>", "function"}.isdisjoint(
                tokens.words[value.start : value.stop]
            )


def _loop(keyword: int, edits: Edits) -> None:
    tokens, index = edits.tokens, keyword + 1
    if tokens[index] != "(":
        return
    if tokens[keyword] != "while":
        index += 1
        while tokens[index] not in (";", ")", ""):
            index = tokens.after(index)
    if tokens[index] != ")":
        edits.wrap(range(index, index + 1), "", "__tick()" + "," * (tokens[index + 1] != ";"))


def _state(index: int, edits: Edits) -> None:
    """`const [board, setBoard] = useState(...)` makes a variable, which its setter assigns."""
    tokens = edits.tokens
    start = index - 2 * tokens.is_member(index)
    name = tokens[start - 5]
    if tokens[start - 7] + tokens[start - 6] == "const[":
        edits.replace(range(start - 7, start - 6), "let")
        edits.replace(range(start, index + 1), f"__state(() => {name}, (__v) => {name} = __v)")


def _whole_draw(index: int, edits: Edits) -> None:
    """`Math.floor(Math.random() * n)`, with the factors in either order, and perhaps `+ m`."""
    tokens, bracket = edits.tokens, index + 1
    if tokens[index] not in _ROUNDING or tokens[bracket] != "(":
        return
    end, start = tokens.after(bracket) - 1, bracket + 1
    grouped = tokens[start] == "(" and _is_random(tokens, start + 1)
    first = tokens.operand(start + grouped)
    second = tokens.operand(first.stop + 1)
    rest = second.stop + (grouped and tokens[second.stop] == ")")
    if tokens[rest] in ("+", "-"):
        rest = tokens.operand(rest + 1).stop
    draws = [part for part in (first, second) if len(part) == 5 and _is_random(tokens, part.start)]
    if tokens[first.stop] == "*" and rest == end and len(draws) == 1:
        parts = _ROUNDING[tokens[index]]
        edits.wrap(range(bracket + 1, end), f"__midway({parts}, ", ")")
        edits.replace(draws[0])
        edits.replace(range(first.stop, first.stop + 1))
        edits.wrap(second if draws[0] is first else first, f"__scaled({parts}, ", ")")


def _coin(index: int, edits: Edits) -> None:
    """`Math.random() < 0.3`, where nothing on either side binds more tightly."""
    tokens = edits.tokens
    apart = tokens[index - 1] in ("(", "[", "=", "&&", "||", "return", "=>", ",")
    after = tokens[index + 7]
    apart = apart and (after in (")", "?", ";", "&&", "||", ",") or ends_a_value(after))
    compared = tokens[index + 5] in ("<", "<=", ">", ">=")
    limit = re.fullmatch(r"0?\.\d{1,3}", tokens[index + 6])
    if _is_random(tokens, index) and apart and compared and limit:
        edits.replace(range(index, index + 5), f"__either({tokens[index + 6]})")


def _is_random(tokens: Tokens, index: int) -> bool:
    return tokens.text(range(index, index + 5)) == "Math.random()"
