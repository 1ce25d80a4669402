"""Which functions may be the bot or the validator, likeliest first."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from noughts.audit.conventions import Kind
from noughts.audit.fitting.javascript.code import Code, Value, is_array, last_name
from noughts.audit.fitting.names import is_machine, is_person, says
from noughts.audit.fitting.ranking import VAGUE, Traits, promise, ranked
from noughts.audit.guard import CodeError, Failure
from noughts.audit.runners.javascript.outline import Function
from noughts.audit.words import listed, quoted

_USUAL: Final = ("move", "isValid", "is_valid")
_HANDLING: Final = (
    r"play as|swap|prompt|handle\w*|\w*click\w*|^on|pressed|listener|start|update|toggle|change"
)
_MAKING: Final = r"create|make|init\w*|game|start|main|setup|factory|controller|module|app|player"


class Entry(NamedTuple):
    """`maker` is the class or function that must be called before there is a `path` to it."""

    function: Function
    title: str
    path: str
    maker: str
    kinds: tuple[Kind, ...]
    rank: int


def entries(
    code: Code, values: Mapping[str, Value], name: str | None, kind: Kind | None
) -> list[Entry]:
    found: dict[str, Entry] = {}
    for function in code.functions:
        if function.name != "constructor" and (entry := _entry(function, code, values)):
            found.setdefault(entry.title, entry)
    if name:
        named = [e for e in found.values() if name in (e.title, e.path, e.function.name)]
        if not named:
            raise _missing(list(found), f"There is no function {quoted(name)}.")
        return [named[0]._replace(kinds=(kind,) if kind else named[0].kinds, rank=5)]
    likely = [each for each in found.values() if each.rank and kind in (None, *each.kinds)]
    if not kind and any(
        "document" in each.free or is_machine(each.name) for each in code.functions
    ):
        # In a game, only its name tells a validator from a test for the end of play.
        likely = [e._replace(kinds=e.kinds[:1]) for e in likely]
    used = {f for e in likely if e.kinds == ("bot",) for f in code.reach(e.function)[1:]}
    likely = [each for each in likely if "bot" in each.kinds or each.function not in used]
    likely = [e._replace(kinds=(kind,)) if kind else e for e in likely]
    likely = [e._replace(rank=5) if _is_usual(e) and e.function not in used else e for e in likely]
    if not likely:
        wanted = "`function isValid(board)`" if kind == "validator" else "`function move(board)`"
        raise _missing(list(found), f"There is no {wanted}. Nothing else looks like one.")

    def likelihood(entry: Entry) -> tuple[int, ...]:
        names = promise(last_name(entry.title), entry.title)
        in_main_file = entry.function.tokens is code.functions[0].tokens
        return entry.rank, in_main_file, *names, len(code.reach(entry.function))

    return sorted(likely, key=likelihood, reverse=True)


def path_to(function: Function, values: Mapping[str, Value]) -> str:
    """An object that the code made comes before its class."""
    number = str(function.number)
    paths = [
        p for p, value in values.items() if isinstance(value, dict) and value.get("()") == number
    ]
    return min(paths, key=lambda path: ".prototype." in path, default="")


def _entry(function: Function, code: Code, values: Mapping[str, Value]) -> Entry | None:
    path, parent = path_to(function, values), function.parent
    maker = path.partition(".prototype.")[0] * (".prototype." in path)
    if not path and function.name and parent:
        maker = _maker(function, parent, code, values)
    if not (path or maker):
        return None
    name = function.name or last_name(path)
    owner = function.owner or last_name(maker or path.rpartition(".")[0])
    title = f"{owner}.{name}" if owner not in ("", "exports", "module", "default") else name
    required = [each.name for each in function.parameters if not each.default]
    if name in ("exports", "default"):
        name = "move"
    evident = is_machine(name) or says(name, "best|min[i ]?max")
    handles = says(name, _HANDLING) and not evident
    simple = [each for each in required if not is_array(function, each)]
    kinds, rank = ranked(Traits(name, title, simple, code.searches(function), False, handles))
    unremarkable = not (evident or any(promise(name, title)))
    holds = any(child.name for child in function.children)
    makes = name[:1].isupper() and not says(name, "move")
    if holds and (makes or (unremarkable and not required)):
        rank = 0  # It only holds the program, or makes an object.
    if kinds == ("validator",) and says(name, "wins?|winner"):
        rank = 0
    if "prompt" in function.free and not evident and not is_person(name):
        rank = 0
    return Entry(function, title, path, maker, kinds, rank)


def _maker(function: Function, parent: Function, code: Code, values: Mapping[str, Value]) -> str:
    if owner := function.owner or parent.owner * (parent.name == "constructor"):
        return next((path for path in values if last_name(path) == owner), "")
    makes = parent.name[:1].isupper() or says(parent.name, _MAKING) or is_machine(parent.name)
    return path_to(parent, values) if makes and not says(parent.name, "move|turn|best") else ""


def _is_usual(entry: Entry) -> bool:
    return entry.title in _USUAL and entry.rank > VAGUE and 0 < len(entry.function.parameters) < 3


def _missing(names: list[str], cause: str) -> CodeError:
    if names:
        cause += f" Name the function to audit: {listed(names[:10], 'or')}."
    return CodeError(Failure(cause, remedy="function" if names else None))
