"""What one function needs round it: the objects to make, and the places that hold its board."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Final, NamedTuple

from noughts.audit.fitting.javascript.adapter import unhidden
from noughts.audit.fitting.javascript.arguments import Step, step_for
from noughts.audit.fitting.javascript.code import (
    UNSET,
    Code,
    Value,
    by_path,
    last_name,
    members_of,
    words_of,
)
from noughts.audit.fitting.javascript.entries import Entry, path_to
from noughts.audit.fitting.javascript.forms import Evidence, Shape, as_board
from noughts.audit.fitting.javascript.lists import is_list_of_cells
from noughts.audit.fitting.names import role_of
from noughts.audit.runners.javascript.outline import Function
from noughts.board import Rules

PAGE: Final = "page.board"
_SEARCHES: Final = {"querySelectorAll", "getElementsByClassName", "getElementsByTagName"}

Rehearse = Callable[[list[Step]], dict[str, Value] | None]
"""Makes some objects, and describes them with all of the code's variables; or fails."""


class Plan(NamedTuple):
    """`boards` and `variables` are by their place in an adapter, and are set before the `call`."""

    made: list[Step]
    call: Step
    boards: dict[str, tuple[Shape, str] | None]
    variables: dict[str, Value]
    reads_cells: bool
    """Whether it may also look at the text of the page's cells."""


class Planner:
    def __init__(
        self,
        entry: Entry,
        code: Code,
        values: Mapping[str, Value],
        rules: Rules,
        player: bool | None,
    ) -> None:
        self._entry, self._code, self._values, self._rules = entry, code, values, rules
        self._player, self._reach = player, code.reach(entry.function)
        self._evidence = Evidence(entry.function, code, values)
        self._free = {name for each in self._reach for name in each.free}
        self._members = {name for each in self._reach for name in each.members}

    def plans(self, rehearse: Rehearse) -> Iterator[Plan]:
        """With the board as it is, and with it inside each kind of object that can hold one."""
        entry = self._entry
        bot = [self._making("bot", entry.maker)] if entry.maker else []
        for game in self._games():
            holder = game.target if game else ""
            made = [*filter(None, [game]), *(step.given(holder or "grid") for step in bot)]
            found = rehearse(made) if made else {}
            if found is None:
                continue
            own = by_path({step.target: found[step.target] for step in made})
            theirs = by_path(found["your"]) if made else self._values
            path = path_to(entry.function, own) or unhidden(path_to(entry.function, theirs))
            places = own | {unhidden(path): value for path, value in self._lasting(theirs)}
            places = self._unborn_members(path.rpartition(".")[0]) | places
            used = {place: value for place, value in places.items() if self._is_used(place)}
            boards = {p: as_board(v, self._rules) for p, v in used.items() if self._is_board(p, v)}
            variables = {place: value for place, value in used.items() if place not in boards}
            listed = any(is_list_of_cells(*each) for each in variables.items())
            call = self._calling(path, not (boards or listed))
            names = {slot.name for slot in call.slots or ()}
            if holder and any(member for each in self._reach for member in _asked(each, names)):
                call = call.given(holder)
            on_page = self._reads_text() and any(
                _SEARCHES & f.members for f in self._code.functions
            )
            listed = listed or call.takes_cells
            if on_page and not (boards or call.takes_board or listed):
                boards[PAGE] = as_board(['""'] * self._rules.size, self._rules)
            if path and (boards or listed or any(step.takes_board for step in (*made, call))):
                reads = on_page and PAGE not in boards
                yield Plan(made, call, boards, variables, reads)

    def _reads_text(self) -> bool:
        words = words_of(self._code.deciding(self._entry.function))
        shown = ("textContent", "innerText", "innerHTML")
        return any(each.tokens[i] in shown and each.tokens[i + 1] != "=" for each, i in words)

    def _calling(self, path: str, needs_board: bool) -> Step:
        function = self._entry.function
        sites = self._code.calls_of(function.name, self._reach)
        sites = sites or self._code.calls_of(function.name, [function])
        return step_for("answer", path, function, sites, self._evidence, needs_board, self._player)

    def _making(self, target: str, path: str, bare: bool = False) -> Step:
        name, value = last_name(path), self._values[path]
        function = next(iter(self._code.named(name)), None)
        uses_this = function and "this" in function.tokens.words[function.head : function.body.stop]
        new = "new " * bool(value["()"] == "class" or (uses_this and "prototype" in value))
        sites = self._code.calls_of(name, [])
        sites = [[]] if bare or (target == "game" and ([] in sites or not sites)) else sites
        return step_for(target, new + unhidden(path), function, sites, self._evidence)

    def _games(self) -> Iterator[Step | None]:
        """Objects whose members it uses on a parameter, and then no object at all."""
        makers = self._code.named(last_name(self._entry.maker))
        names = {p.name for f in (self._entry.function, *makers[:1]) for p in f.parameters}
        wanted = {member for each in self._reach for member in _asked(each, names)}
        kept = {
            self._members_of(value) & wanted: path for path, value in [*self._values.items()][::-1]
        }
        if wanted and (shared := max(kept, key=len)):
            path = kept[shared]
            if path.endswith(".prototype") or "()" in self._values[path]:
                maker = path.removesuffix(".prototype")
                yield from dict.fromkeys(
                    self._making("game", maker, bare) for bare in (True, False)
                )
            else:
                yield Step("game", unhidden(path), None)
        for path, value in self._values.items() if wanted else ():
            makers = self._code.named(last_name(path)) if isinstance(value, dict) else []
            inner = {each.name for maker in makers for each in maker.children}
            if wanted & inner and path != self._entry.maker and "()" in value:
                yield self._making("game", path)
        if {"board"} <= {*map(role_of, wanted)} and not wanted & self._called():
            yield Step(
                "game", f"{{ {', '.join(f'{name}: undefined' for name in sorted(wanted))} }}", None
            )
        yield None

    def _called(self) -> set[str]:
        return {each.tokens[i] for each, i in words_of(self._reach) if each.tokens[i + 1] == "("}

    def _members_of(self, value: Value) -> frozenset[str]:
        return frozenset(value if isinstance(value, dict) else ())

    def _lasting(self, values: Mapping[str, Value]) -> Iterator[tuple[str, Value]]:
        """With the globals that are never declared, and that nothing has yet assigned."""
        yield from values.items()
        unborn = (name for name in sorted(self._free) if name in self._code.changes)
        yield from ((name, "undefined") for name in unborn if name not in values)

    def _unborn_members(self, owner: str) -> dict[str, Value]:
        """Those that it reads off `this`, and that some other function assigns."""
        own = self._entry.function
        fellows = (f for f in self._reach if (f.owner, f.parent) == (own.owner, own.parent))
        read = (member for each in fellows for member in members_of(each, "this"))
        names = [name for name in read if f".{name}" in self._code.changes]
        wanted = (name for name in names if not self._code.named(name))
        return {f"{owner}.{name}": "undefined" for name in wanted if owner and role_of(name)}

    def _is_used(self, place: str) -> bool:
        root, *members = place.removeprefix("your.").split(".")
        if ".prototype" in place or root == "module":
            return False
        ours = place.split(".")[0] in ("bot", "game")
        if not members:
            return root in self._free and not ours
        holds = ours or root in self._free or self._entry.path.startswith(f"{root}.")
        return members[-1] in self._members and (holds or members[0] in self._members)

    def _is_board(self, place: str, value: Value) -> bool:
        name = last_name(place)
        if value in (*UNSET, [[]] * self._rules.rows):
            is_board = role_of(name) == "board" and name != "game"
            return is_board and not is_list_of_cells(place, value)
        if not (found := as_board(value, self._rules)) or role_of(name) == "free":
            return False
        stored = rf"\b{re.escape(name)}(\[[^=;]*\])+=(?!=)"
        source = " ".join(each.tokens.text(each.body) for each in self._code.functions)
        if found[1] == "i" and re.search(rf"\b{re.escape(name)}\.splice\([^;]*?,1\)", source):
            return False  # A list of the free cells, which shrinks.
        plain = found[1] not in ("0", "i", "false")
        return role_of(name) == "board" or plain or bool(re.search(stored, source))


def _asked(function: Function, names: set[str]) -> Iterator[str]:
    """The members that it reads off any of these names that may be a game."""
    return (
        each for name in names if role_of(name) == "board" for each in members_of(function, name)
    )
