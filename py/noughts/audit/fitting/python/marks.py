"""The symbols that some code uses for the two sides and for a blank, and which side is its own.

A symbol is kept as source text, such as `"X"`, `-1` or `Cell.EMPTY`.
"""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from functools import cached_property
from itertools import combinations
from typing import Final

from noughts.audit.fitting.names import is_machine, is_person, role_of, says
from noughts.audit.fitting.python.adapter import is_numbered
from noughts.audit.fitting.python.outline import Outline, Routine, literal, name_of, value_of
from noughts.audit.fitting.symbols import BLANK_NAMES, SIDE_NAMES, USUAL, Symbols, letter_pairs

_BLANKS: Final = ('"."', '" "', '"_"', '"-"', '""', '"*"', '"b"', '"E"', "None", "0")
_USUAL_BLANKS: Final = (*_BLANKS[:5], "None", "0", "i", "i + 1", "str(i)", "str(i + 1)")
_NUMBERS: Final = (("1", "2"), ("1", "-1"))


class Evidence:
    """What one function, with all that it calls, shows about its marks."""

    def __init__(self, routine: Routine, outline: Outline) -> None:
        self._routine, self._outline = routine, outline
        self._reach = outline.reach(routine)
        nodes = [(node, each.module) for each in self._reach for node in each.nodes]
        shown = {id(each) for node, _ in nodes for each in _only_for_show(node)}
        self._nodes = [(node, module) for node, module in nodes if id(node) not in shown]
        self._used = {name_of(node) for node, _ in self._nodes}

    @cached_property
    def mentioned(self) -> list[str]:
        """The simple values in its code, and in the constants that it names."""
        found = [literal(value_of(node, module)) for node, module in self._nodes if _simple(node)]
        found += [text for name, text in self._named if name in self._used]
        for each in self._reach:  # As in scores = {"X": 1, "O": -1}.
            for value in map(each.module.names.get, each.globals_read):
                if isinstance(value, dict | list | tuple) and len(value) <= 4:
                    found += map(literal, value)
        runs = [text for text in found if re.fullmatch(r'"([XOxo0])\1+"|"(XO|OX|xo|ox)"', text)]
        return list(dict.fromkeys([*found, *(f'"{c}"' for run in runs for c in run[1:-1])]))

    @cached_property
    def anywhere(self) -> list[str]:
        """The constants of the whole program."""
        nodes = (node for node, _ in self._outline.nodes if isinstance(node, ast.Constant))
        return list(dict.fromkeys(literal(node.value) for node in nodes))

    def symbols(self, blanks: Iterable[str]) -> tuple[list[Symbols], list[Symbols]]:
        """Those that the code mentions, and the other usual ones. `blanks` were seen on boards."""
        letters = letter_pairs(self.mentioned)
        seen = [*blanks, *(text for name, text in self._named if says(name, BLANK_NAMES))]
        compared = self._compared()
        seen += [text for text in _BLANKS if text in compared]
        seen += [text for text in compared if re.fullmatch(r'"[^XOxo\d]"', text)]
        seen += [text for text in _BLANKS[:-2] if text in self.mentioned]
        seen += [text for text in _BLANKS[-2:] if text in self._sought()]
        named = self._named_pairs()
        seen += ["-1"] * (("1", "0") in named and "-1" in self._sought())
        pairs = [*letters, *named, *letter_pairs(self.anywhere)]
        pairs = [('" X "', '" O "')] * ('"   "' in seen[:1]) + pairs
        numeric = "0" in seen or not letters
        two = "2" in (*compared, *self._sought()) or "-1" not in self.mentioned
        signed = _NUMBERS if two else _NUMBERS[::-1]
        pairs += [*signed, ("0", "1"), ("True", "False")] if numeric else []
        if not letters and not {"0", "-1", "None"} & {*seen[:1]}:
            pairs.insert(len(named) + len(letter_pairs(self.anywhere)), USUAL[:2])
        grounded = [Symbols(*pair, blank) for pair in pairs for blank in seen]
        grounded = [*self._of_one_enum(seen), *grounded]
        spare = [*letters, USUAL[:2], *_NUMBERS]
        others = [Symbols(*pair, blank) for pair in spare for blank in _USUAL_BLANKS]
        grounded = [s for s in dict.fromkeys(grounded) if _go_together(s, s[:2] in named)]
        return grounded, [s for s in dict.fromkeys(others) if _go_together(s) and s not in grounded]

    def _of_one_enum(self, blanks: list[str]) -> Iterator[Symbols]:
        """If the blank is a member of an enum, its two other members are the marks."""
        for blank in filter(_is_member, blanks):
            members = {
                t for name, t in self._named if _kind(t) == _kind(blank) and not says(t, "tie|draw")
            }
            if len(sides := members - {blank}) == 2:
                x, o = sorted(sides, key=lambda text: (not says(text, "x|cross"), text))
                yield Symbols(x, o, blank)

    def own_mark(self, symbols: Symbols) -> str | None:
        """The side that a name such as `AI` or `HUMAN` shows to be the bot's."""
        pair, votes = symbols[:2], set()
        for name, text in self._named:
            if name in self._used and text in pair and role_of(name) in ("mine", "theirs"):
                votes |= {text} if is_machine(name) else set()
                votes |= set(pair) - {text} if is_person(name) else set()
        return votes.pop() if len(votes) == 1 else None

    def placed(self, passed: Mapping[str, str]) -> list[str]:
        """What the function writes into cells, or hands to a helper that does, in order.

        Branches that can't be taken with the constants that it is `passed` are left out.
        """
        writers = {each.name for each in self._reach[1:] if any(map(_is_store, each.nodes))}
        marks: list[ast.expr] = []
        for node in self._taken(self._routine.node, passed):
            match node:
                case ast.Assign([ast.Subscript(), *_], mark):
                    marks.append(mark)
                case ast.Expr(ast.Call(function, given)) if name_of(function) in writers:
                    marks += given
        marks.sort(key=lambda node: node.lineno)
        return [literal(value_of(node, self._routine.module)) for node in marks]

    def _taken(self, node: ast.AST, passed: Mapping[str, str]) -> Iterator[ast.AST]:
        yield node
        inner: Iterable[ast.AST] = ast.iter_child_nodes(node)
        match node:
            case ast.If(ast.Name(name)) if name in passed:
                inner = node.orelse if passed[name] in ("False", "0") else node.body
            case ast.If(ast.Compare(ast.Name(name), [ast.Eq()], [right])) if name in passed:
                if text := literal(value_of(right, self._routine.module)):
                    inner = node.body if text == passed[name] else node.orelse
        for each in inner:
            yield from self._taken(each, passed)

    def only_places(self, name: str) -> bool:
        """Whether it puts this mark on the board, and leaves the rest to a search not told it."""
        nodes = self._routine.nodes
        stored = (node.value for node in nodes if isinstance(node, ast.Assign) and _is_store(node))
        placed = {id(each) for value in stored if _simple(value) for each in ast.walk(value)}
        uses = {id(node) for node in nodes if isinstance(node, ast.Name) and node.id == name}
        return bool(uses) and uses <= placed and self._outline.searches(self._routine)

    @cached_property
    def counts_turns(self) -> bool:
        """Whether it works out whose turn it is, so that it has no mark of its own."""
        for each in self._reach:
            tallies = {
                name_of(target)
                for node in each.nodes
                if isinstance(node, ast.AugAssign)
                or (isinstance(node, ast.Assign) and _tally(node))
                for target in ast.walk(node.target if isinstance(node, ast.AugAssign) else node)
                if isinstance(getattr(target, "ctx", None), ast.Store)
            }
            branches = [node for node in each.nodes if isinstance(node, ast.If | ast.IfExp)]
            if any(_picks_a_side(node) and _weighs(node.test, tallies) for node in branches):
                return True
            asks = says(each.name, "^(get |current |next |whose? )*(player|turn)$")
            if asks and each is not self._routine and (tallies or _tally(each.node)):
                return True
        return False

    @cached_property
    def _named(self) -> list[tuple[str, str]]:
        """Each name with the simple value that it has, or else with all that it is ever given."""
        found: list[tuple[str, object]] = []
        for module in self._outline.modules:
            found += module.names.items()
            for kind in module.names.values():
                if isinstance(kind, type) and issubclass(kind, Enum):
                    found += kind.__members__.items()
        settled = {name for name, value in found if literal(value) not in ("", '""', "None")}
        for name, node, module in self._outline.assignments:
            if _simple(node) and name not in settled:
                found.append((name, value_of(node, module)))
        return [(name, literal(value)) for name, value in found if literal(value) and name]

    def _compared(self) -> list[str]:
        """What cells are compared with, or set to."""
        found = []
        for node, module in self._nodes:
            if isinstance(node, ast.Compare) and isinstance(
                node.ops[0], ast.Eq | ast.NotEq | ast.Is
            ):
                sides = [node.left, *node.comparators]
                if any(isinstance(side, ast.Subscript) for side in sides):
                    found += [value_of(side, module) for side in sides if _simple(side)]
            elif isinstance(node, ast.Assign) and _is_store(node) and _simple(node.value):
                found.append(value_of(node.value, module))
        return [text for text in dict.fromkeys(map(literal, found)) if text]

    def _sought(self) -> Iterator[str]:
        """What it tests for or looks up. Merely to mention 0 or None says nothing."""
        for node, module in self._nodes:
            match node:
                case ast.Compare(left, [ast.Eq() | ast.NotEq() | ast.Is() | ast.In()], [right]):
                    yield from (literal(value_of(n, module)) for n in (left, right) if _simple(n))
                case ast.Call(ast.Attribute(_, "index" | "count"), [sought]):
                    yield literal(value_of(sought, module))

    def _named_pairs(self) -> list[tuple[str, str]]:
        sides = ("mine", "theirs", "mark")
        named = [
            t
            for name, t in self._named
            if role_of(name) in sides or says(name, f"^({SIDE_NAMES})$")
        ]
        members = [t for name, t in self._named if _is_member(t) and not says(name, BLANK_NAMES)]
        found = []
        for texts in (named, self._compared(), members):
            marks = [t for t in dict.fromkeys(texts) if t in self.mentioned or t in named[:2]]
            marks = [text for text in marks if text not in _BLANKS[:-1] and len(text) < 20]
            for pair in combinations(marks[:4], 2):
                x, o = sorted(pair, key=lambda t: ("x" not in t.lower(), t != "1"))
                found += [(x, o)] if _kind(x) == _kind(o) else []
        return found


def _kind(text: str) -> str:
    return "text" if text[0] in "\"'" else "number" if text[-1].isdigit() else text.split(".")[0]


def _is_member(text: str) -> bool:
    return _kind(text).isidentifier() and "." in text and _kind(text) not in ("text", "number")


def _go_together(symbols: Symbols, named: bool = False) -> bool:
    x, o, blank = symbols
    if blank in (x, o) or x == "True":
        return x == "True" and blank == "None"
    if _is_member(blank):
        return _kind(x) == _kind(blank)
    numbered = is_numbered(blank)
    odd = _kind(x) == "number" and blank == '"."' and not named
    return _kind(x) == "text" or not (numbered or odd)


def _simple(node: ast.AST) -> bool:
    if isinstance(node, ast.UnaryOp):
        return isinstance(node.operand, ast.Constant)
    return isinstance(node, ast.Constant | ast.Name | ast.Attribute)


def _only_for_show(node: ast.AST) -> Iterable[ast.AST]:
    match node:
        case ast.Attribute(separator, "join"):
            return [separator]
        case ast.Call(ast.Name("print")):
            return ast.walk(node)
    return []


def _is_store(node: ast.AST) -> bool:
    return isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Subscript)


def _tally(node: ast.AST) -> bool:
    calls = (name_of(each.func) for each in ast.walk(node) if isinstance(each, ast.Call))
    return any(name in ("count", "sum", "len", "count_nonzero") for name in calls)


def _weighs(test: ast.expr, tallies: set[str]) -> bool:
    """Whether a condition compares two counts, or takes the parity of one."""

    def counted(node: ast.AST) -> bool:
        return _tally(node) or any(
            name_of(each) in tallies for each in ast.walk(node) if _simple(each)
        )

    def parts() -> Iterator[bool]:
        for node in ast.walk(test):
            match node:
                case ast.Compare(left, _, [right]):
                    yield counted(left) and counted(right)
                case ast.BinOp(left, ast.Mod(), ast.Constant(2)):
                    yield counted(left)

    return any(parts())


def _picks_a_side(branch: ast.If | ast.IfExp) -> bool:
    first = branch.body if isinstance(branch, ast.IfExp) else branch.body[0]
    value = first.value if isinstance(first, ast.Return | ast.Assign) else first
    parts = value.elts if isinstance(value, ast.Tuple) else [value]
    return all(part is not None and _simple(part) for part in parts)
