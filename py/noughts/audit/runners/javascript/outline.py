"""The functions of one JavaScript file, and the names that each declares and uses."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final, NamedTuple

from noughts.audit.runners.javascript.tokens import KEYWORDS, Tokens, is_name

_DECLARING: Final = ("var", "let", "const")


class Parameter(NamedTuple):
    """`default` is source text. One that is written as a pattern has the `fields` that it takes."""

    name: str
    default: str = ""
    fields: tuple[str, ...] = ()


@dataclass(eq=False)
class Function:
    """`head` is its first parameter token, and `body` includes any braces.

    A file's top level counts as a function with no `parent`. `owner` names a method's class.
    """

    tokens: Tokens
    name: str
    head: int
    body: range
    parent: "Function | None" = None
    owner: str = ""
    number: int = 0
    declared: set[str] = field(default_factory=set)
    children: list["Function"] = field(default_factory=list)

    @cached_property
    def parameters(self) -> list[Parameter]:
        tokens = self.tokens
        if self.parent is None or tokens[self.head] != "(":
            return [Parameter(tokens[self.head])] if self.parent else []
        found = []
        for item in tokens.items(self.head):
            default = tokens.text(range(tokens.after(item.start) + 1, item.stop))
            if tokens[item.start] in ("{", "["):
                found.append(Parameter("", default, tuple(_bound(tokens, item.start))))
            elif tokens[item.start] != "...":
                found.append(Parameter(tokens[item.start], default))
        return found

    @cached_property
    def own_tokens(self) -> list[int]:
        """Those of its body that lie in no inner function."""
        inner = {i for child in self.children for i in range(child.head, child.body.stop)}
        return [index for index in self.body if index not in inner]

    @cached_property
    def free(self) -> frozenset[str]:
        """The names that it uses and doesn't declare."""
        tokens = self.tokens
        keys = {i for i in self.own_tokens if tokens[i + 1] == ":" and tokens[i - 1] in ("{", ",")}
        used = {tokens[i] for i in self.own_tokens if not tokens.is_member(i) and i not in keys}
        used.update(*(child.free for child in self.children))
        used.update(parameter.default for parameter in self.parameters)
        return frozenset(filter(is_name, used - self.declared))

    @cached_property
    def members(self) -> frozenset[str]:
        """The names that it reads off objects, after a dot or in a pattern."""
        tokens = self.tokens
        found = {tokens[index] for index in self.body if tokens.is_member(index)}
        patterns = (i for i in self.body if tokens[i] == "{" and tokens[i - 1] in _DECLARING)
        return frozenset(found.union(*(_bound(tokens, index) for index in patterns)))

    @cached_property
    def async_word(self) -> range:
        """Empty, unless it is declared `async`."""
        tokens, keyword = self.tokens, self.head - 1
        keyword -= tokens[keyword] != "async" and is_name(tokens[keyword])
        keyword -= tokens[keyword] == "function"
        is_async = tokens[keyword] == "async" and tokens[keyword - 1] != "function"
        return range(keyword, keyword + is_async)

    @property
    def promises(self) -> bool:
        return bool(self.async_word) or "Promise" in self.free

    @property
    def has_braces(self) -> bool:
        return self.parent is not None and self.tokens[self.body.start] == "{"

    def declared_by(self, *keywords: str) -> set[str]:
        starts = (index for index in self.own_tokens if self.tokens[index] in keywords)
        return {name for index in starts for name in declared_at(self.tokens, index)}

    def family(self) -> Iterator["Function"]:
        yield self
        for child in self.children:
            yield from child.family()


def outline(source: str) -> Function:
    tokens = Tokens(source)
    top = inner = Function(tokens, "", 0, range(len(tokens)))
    classes = dict(_classes(tokens))
    for head, body in _functions(tokens):
        while inner.parent and head >= inner.body.stop:
            inner = inner.parent
        owners = [name for span, name in classes.items() if head in span and span[0] >= inner.head]
        function = Function(tokens, _name(tokens, head), head, body, inner, "".join(owners[-1:]))
        inner.children.append(function)
        inner = function
    for function in top.family():
        function.declared.update(filter(is_name, _declarations(function)))
    return top


def declared_at(tokens: Tokens, index: int) -> Iterator[str]:
    """The names that a statement declares, if one starts at this token."""
    word = tokens[index]
    if word in ("function", "class"):
        yield tokens[index + 1 + (tokens[index + 1] == "*")]
    while word in _DECLARING:
        yield from _bound(tokens, index + 1)
        index = tokens.expression(index + 1).stop
        word = word if tokens[index] == "," else ""


def _functions(tokens: Tokens) -> Iterator[tuple[int, range]]:
    for index, word in enumerate(tokens.words):
        after = tokens.after(index)
        if tokens[after] == "=>" and (word == "(" or is_name(word)):
            braced = range(after + 1, tokens.after(after + 1))
            yield index, braced if tokens[after + 1] == "{" else tokens.expression(after + 1)
        elif word == "(" and tokens[after] == "{":
            before = tokens[index - 1]
            if before in ("function", "*") or (is_name(before) and tokens[index - 2] != "extends"):
                yield index, range(after, tokens.after(after))


def _name(tokens: Tokens, head: int) -> str:
    """What it is assigned to, or else its own name."""
    before, own = head - 1, ""
    if tokens[tokens.after(head)] != "=>" and is_name(tokens[before]):
        before, own = before - 1, tokens[before]
        if tokens[before] != "function":
            return own
    while tokens[before] in ("function", "async"):
        before -= 1
    if tokens[before] == "(" and tokens[before - 1] == "useCallback":
        before -= 2
    return tokens[before - 1].strip("\"'") if tokens[before] in ("=", ":") else own


def _classes(tokens: Tokens) -> Iterator[tuple[range, str]]:
    for index, word in enumerate(tokens.words):
        if word == "class" and not tokens.is_member(index) and tokens[index + 1] != ":":
            brace = index
            while tokens[brace] not in ("{", ""):
                brace = tokens.after(brace)
            name = tokens[index + 1] if is_name(tokens[index + 1]) else tokens[index - 2]
            yield range(brace, tokens.after(brace)), name


def _declarations(function: Function) -> Iterator[str]:
    tokens = function.tokens
    for parameter in function.parameters:
        yield from (parameter.name, *parameter.fields)
    for index in function.own_tokens:
        if tokens[index] in KEYWORDS and not tokens.is_member(index):
            yield from declared_at(tokens, index)


def _bound(tokens: Tokens, index: int) -> Iterator[str]:
    """The names in a pattern such as `{ row, col: column }`."""
    if tokens[index] not in ("{", "["):
        yield tokens[index]
        return
    for item in filter(None, tokens.items(index)):
        skipped = 2 if tokens[item.start + 1] == ":" else tokens[item.start] == "..."
        yield from _bound(tokens, item.start + skipped)
