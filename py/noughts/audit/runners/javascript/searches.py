"""Let the harness see each recursive function start and end, so that a replay can skip it."""

from typing import Final

from noughts.audit.fitting.names import says
from noughts.audit.runners.javascript.outline import Function
from noughts.audit.runners.javascript.rewriting import Edits

_TABLES: Final = r"memo\w*|cache\w*|transposition\w*|table|tt|dp|visited|seen|known|lookup|hash\w*"
"""A search that fills one can't be skipped, as later moves read it."""


def watch_searches(top: Function, edits: Edits) -> None:
    """After `rewrite`, whose own words must come first in each function."""
    results = {each: _results(each) for each in top.family() if each.name and each.has_braces}
    valued = [each for each, found in results.items() if found and not each.async_word]
    for function in valued:
        body, number = function.body, function.number
        remembers = any(says(word, _TABLES) for word in function.free | function.members)
        is_strict = top.tokens[body.start + 1][1:-1] == "use strict"
        if _calls_itself(function, valued) and not (remembers or is_strict):
            entering = f"if (__enter({number})) return __recalled(); let __result; try {{"
            edits.wrap(body[:1], "", entering)
            edits.wrap(body[-1:], f"}} finally {{ __leave({number}, __result) }}")
            for index in results[function]:
                edits.wrap(range(index, index + 1), "", " __result =")


def _calls_itself(function: Function, through: list[Function]) -> bool:
    called = [function]
    for each in called:
        names = each.free | each.members
        called += [other for other in through if other.name in names and other not in called[1:]]
    return function in called[1:]


def _results(function: Function) -> list[int]:
    """Each `return` of its own that has a value."""
    tokens = function.tokens
    found = (i for i in function.own_tokens if tokens[i] == "return" and not tokens.is_member(i))
    return [
        i
        for i in found
        if tokens[i + 1] not in ("", ";", "}", ":") and not tokens.starts_line(i + 1)
    ]
