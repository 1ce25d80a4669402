"""Somebody's JavaScript with the files that it needs, ready to be loaded and called."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from itertools import count
from pathlib import PurePath
from typing import Any, Final, NamedTuple

from noughts.audit.guard import ADAPTER, CodeError, Failure, Raised, overtime
from noughts.audit.runners.javascript.decorations import decorations
from noughts.audit.runners.javascript.engine import Message
from noughts.audit.runners.javascript.jsx import without_markup
from noughts.audit.runners.javascript.modules import (
    SUFFIXES,
    companions,
    imported,
    is_module,
    linking,
    meanings,
    suppliers,
)
from noughts.audit.runners.javascript.outline import Function, outline
from noughts.audit.runners.javascript.rewriting import Edits, rewrite, showing_variables
from noughts.audit.runners.javascript.searches import watch_searches
from noughts.audit.runners.javascript.webpage import (
    Script,
    is_named_alike,
    is_page,
    page_among,
    scripts_of,
)
from noughts.board import Grid

ENDLESS: Final = "It seems never to end: it was still running long after others would answer."


class _Part(NamedTuple):
    """One of the files in a unit, and the line of the unit at which it starts."""

    file: str
    line: int


class Program:
    """The harness runs `units`: a module each, but one for all the scripts that share globals.

    `tops` are the outlines of the files, the main one first. `page` names its web page, if any.
    With `whole_page` the program is all that this page runs, which is each of the `roots` in turn.
    """

    def __init__(
        self,
        source: str,
        filename: str,
        beside: Mapping[str, str],
        whole_page: bool = False,
        is_menu: bool = False,
    ) -> None:
        self._main, self._is_menu = filename if is_menu else PurePath(filename).name, is_menu
        self._files = {self._main: source} | {n: t for n, t in beside.items() if n != self._main}
        self.page, self.html = page_among(self._files)
        self.pages = {name: text for name, text in self._files.items() if is_page(text, name)}
        self._on_page = scripts_of(self.html)
        self._sources = self._files | {each.file: each.text for each in self._on_page if each.text}
        self._numbers = count()
        self._parts: dict[str, list[_Part]] = {ADAPTER: [_Part(ADAPTER, 1)]}
        self.tops: list[Function] = []
        self.units: dict[str, Message] = {}
        self.companions: list[str] = []
        self.suppliers: list[str] = []
        groups = self._page_groups() if whole_page or is_page(source, filename) else self._groups()
        self.roots = [group[0] for group in groups]
        for group in groups:
            unit = self.units[group[0]] = self._unit(group, on_page=whole_page)
            known = [each[0] for each in groups]
            groups += [
                [file] for file in dict.fromkeys(unit["files"].values()) if file not in known
            ]
        self._copy_constant_imports()

    @property
    def uses_p5(self) -> bool:
        in_page = re.search(r"""<script[^<>]*\bp5\b""", self.html)
        return bool(in_page) or any("createCanvas" in top.free for top in self.tops)

    def with_its_page(self) -> "Program":
        return Program(self._sources[self._main], self._main, self._files, whole_page=True)

    def site(self) -> Message:
        """For the harness: this page, and any others, which may be the menus that lead to it."""
        others = {n: t for n, t in self.pages.items() if n != self.page}
        scripts = {n: t for n, t in self._files.items() if n != self.page and n not in others}
        programs = {self.page: self}
        programs |= {
            n: Program(t, n, scripts, whole_page=True, is_menu=True) for n, t in others.items()
        }
        pages = {
            PurePath(name).name: {
                "html": each.html,
                "units": each.units,
                "roots": each.roots,
                "usesP5": each.uses_p5,
                **decorations(each.html, each.tops),
            }
            for name, each in programs.items()
        }
        return {"name": PurePath(self.page).name, "pages": pages}

    def adapter(self, source: str) -> str:
        top = outline(source)
        for function in top.family():  # Its own closures are none of the code's variables.
            function.name, function.number = "", -1
        rewrite(top, edits := Edits(top.tokens))
        return edits.result()

    def error(self, found: Message, seconds: float, board: Grid | None = None) -> CodeError:
        """From the harness's account of what went wrong."""
        halts = {"time": overtime(seconds), "ticks": Failure(ENDLESS)}
        failure = replace(halts.get(found["halt"], Failure(found["cause"])), board=board)
        line = found["line"] or math.inf
        for file, first in self._parts.get(found["unit"], []):
            if first <= line:
                within = found["line"] and found["line"] - first + 1
                failure = replace(failure, line=within, file=file * (file != self._main))
        return (CodeError if found["halt"] else Raised)(failure)

    def _scripts(self) -> dict[str, str]:
        """With those that are written in the page."""
        return {
            name: text
            for name, text in self._sources.items()
            if name.endswith(SUFFIXES) or name not in self._files or name == self._main
            if not is_page(text, name)
        }

    def _groups(self) -> list[list[str]]:
        """The main file with the scripts that share its variables, and any that makes its game."""
        source = self._sources[self._main]
        others = {n: t for n, t in self._scripts().items() if n != self._main}
        self.companions = companions(source, others)
        known = [*self.companions, *imported(source, self._main, others.__contains__).values()]
        self.suppliers = [file for file in suppliers(source, others) if file not in known]
        return [[self._main, *self.companions], *([file] for file in self.suppliers)]

    def _page_groups(self) -> list[list[str]]:
        scripts = [each._replace(file=self._found(each.file)) for each in self._on_page]
        scripts = [script for script in dict.fromkeys(scripts) if script.file]
        if not self._is_menu and not any(script.file in self._files for script in scripts):
            scripts += self._entries()
        plain = [script.file for script in scripts if not script.is_module]
        return [*filter(None, [plain]), *([script.file] for script in scripts if script.is_module)]

    def _entries(self) -> list[Script]:
        """What a build would have put in the page: the scripts that nothing imports."""
        exists = self._files.__contains__
        wanted = {f for n, t in self._files.items() for f in imported(t, n, exists).values()}
        left = [name for name in self._scripts() if name in self._files and name not in wanted]
        return [Script(name, is_module(self._files[name])) for name in reversed(left)]

    def _found(self, file: str) -> str:
        ways = [file] * (file not in self._files) + meanings(file, self.page)
        ways += [name for name in self._files if is_named_alike(name, file)]
        return next(filter(self._sources.__contains__, ways), "")

    def _copy_constant_imports(self) -> None:
        """A live import needs `with`, under which a search runs ten times slower."""
        try:
            TopologicalSorter({n: u["files"].values() for n, u in self.units.items()}).prepare()
        except CycleError:
            return
        varying = {name for top in self.tops for name in top.declared_by("let", "var")}
        for unit in self.units.values():
            if not varying & {*unit["imports"].values()}:
                for name in unit["imports"]:
                    unit["opening"] += f"var {name}; try {{ {name} = __imports.{name} }} catch {{}}"
                unit["imports"] = {}

    def _unit(self, group: list[str], on_page: bool) -> dict[str, Any]:
        self._parts[group[0]] = parts = []
        if group[0].endswith(".json"):
            parts.append(_Part(group[0], 1))
            text = f"module.exports = {self._sources[group[0]]}"
            return {"opening": "", "text": text, "files": {}, "imports": {}}
        prepared = without_markup if on_page else str
        tops = {file: outline(prepared(self._sources[file])) for file in group}
        self.tops += tops.values()
        for function in (each for top in tops.values() for each in top.family()):
            function.number = next(self._numbers)
        text, opening, files, imports = "", "", dict[str, str](), dict[str, str]()
        order = sorted(group, key=lambda file: _needs(tops[file], list(tops.values())))
        listed = [self._found(script.file) for script in self._on_page]
        if {*group} <= {*listed}:
            order.sort(key=listed.index)
        for file in group if on_page else order:
            edits = Edits(tops[file].tokens)
            links, bound = linking(edits)
            rewrite(tops[file], edits)
            if on_page:
                watch_searches(tops[file], edits)
            strict = links or (len(group) == 1 and edits.tokens[0][1:-1] == "use strict")
            opening += '"use strict";' * bool(strict) + showing_variables(tops[file]) + links
            text += "\n;" * bool(parts)
            parts.append(_Part(file if file in self._files else self.page, text.count("\n") + 1))
            # An error in one script mustn't stop the game, but wrapping would hide variables.
            is_apart = (
                on_page and self._main in group[group.index(file) + 1 :] and not tops[file].declared
            )
            text += f"__apart(() => {{{edits.result()}\n}})" if is_apart else edits.result()
            files |= imported(self._sources[file], file, self._sources.__contains__)
            imports |= bound
        return {"opening": opening, "text": text, "files": files, "imports": imports}


def _needs(top: Function, group: list[Function]) -> tuple[int, int]:
    """A script that uses the others as it loads goes after them."""
    used = {top.tokens[index] for index in top.own_tokens} & top.free
    return sum(len(used & other.declared) for other in group), -top.number
