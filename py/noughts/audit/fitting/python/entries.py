"""Which functions may be the bot or the validator, likeliest first."""

import ast
import inspect
from dataclasses import dataclass, replace

from noughts.audit.conventions import ADAPTED, Kind
from noughts.audit.fitting.names import says
from noughts.audit.fitting.python.outline import Outline, Routine, name_of
from noughts.audit.fitting.ranking import VAGUE, Traits, promise, ranked
from noughts.audit.guard import CodeError, Failure
from noughts.audit.words import listed, quoted


@dataclass(frozen=True)
class Entry:
    """`kinds` are those that it may be; its answers decide. One that is `named` was asked for."""

    routine: Routine
    kinds: tuple[Kind, ...]
    rank: int = 0
    named: bool = False

    @property
    def is_called_a_validator(self) -> bool:
        return self.kinds == ("validator",)


def entries(outline: Outline, name: str | None, kind: Kind | None) -> list[Entry]:
    if name:
        return [_named(outline, name, kind)]
    routines = [each for each in outline.routines if callable(each.live) and _is_written(each)]
    for usual in ADAPTED.values():  # It may be a lambda, or come from elsewhere.
        if not any(each.title == usual for each in routines):
            routines += filter(None, [_look_up(outline, usual)])
    found = [_entry(each, outline, kind) for each in routines if _is_public(each)]
    found = [entry for entry in found if entry.kinds and entry.rank]
    found = _without_the_game_round_it(found, outline)
    used = {r for e in found if e.kinds == ("bot",) for r in outline.reach(e.routine)[1:]}
    found = [entry for entry in found if "bot" in entry.kinds or entry.routine not in used]
    found = [replace(e, kinds=("bot",)) if e.routine in used else e for e in found]
    found = [replace(e, rank=5) if _is_usual(e) and e.routine not in used else e for e in found]
    found = [e if e.routine in outline.in_use else replace(e, rank=VAGUE) for e in found]
    if not found:
        kinds = [kind] if kind else list(ADAPTED)
        wanted = listed([f"`def {ADAPTED[each]}(board)`" for each in kinds], "or")
        raise _missing(outline, f"There is no {wanted}. Nothing else looks like one.")
    return sorted(found, key=lambda entry: _likelihood(entry, outline), reverse=True)


def _without_the_game_round_it(found: list[Entry], outline: Outline) -> list[Entry]:
    """If the file that was named has a search, what calls it from other files isn't the bot."""
    own = [entry for entry in found if entry.routine.module is outline.modules[0]]
    searches = {entry.routine for entry in own if outline.searches(entry.routine)}
    return [e for e in found if e in own or searches.isdisjoint(outline.reach(e.routine))]


def _entry(routine: Routine, outline: Outline, kind: Kind | None) -> Entry:
    traits = Traits(
        routine.owner if routine.name == "__call__" else routine.name,
        routine.title,
        _required(routine),
        outline.searches(routine),
        "input" in routine.globals_read,
        _runs_the_game(routine, outline),
    )
    kinds, rank = ranked(traits)
    rank = 0 if _plays_to_the_end(routine) else rank
    return Entry(routine, tuple(each for each in kinds if kind in (None, each)), rank)


def _is_public(routine: Routine) -> bool:
    return routine.name == "__call__" or not routine.name.startswith("__")


def _is_written(routine: Routine) -> bool:
    """In the code that was named, and not just declared for a subclass to write."""
    last = getattr(routine.node, "body", [None])[-1]
    is_declared = (
        len(routine.nodes) < 25 and routine.owner and isinstance(last, ast.Pass | ast.Raise)
    )
    return not (routine.module.is_neighbour or is_declared)


def _plays_to_the_end(routine: Routine) -> bool:
    """As in `while not game.over:`, in a rollout or a game of the bot against itself."""
    loops = (node for node in getattr(routine.node, "body", ()) if isinstance(node, ast.While))
    tested = (node for loop in loops for node in ast.walk(loop.test))
    asked = (
        n.func if isinstance(n, ast.Call) else n for n in tested if not isinstance(n, ast.Name)
    )
    return any(says(name_of(each), "done|over|winner|finished|terminal|full") for each in asked)


def _runs_the_game(routine: Routine, outline: Outline) -> bool:
    loops = any(isinstance(node, ast.While) for node in routine.nodes)
    return loops and any({"input", "pygame"} & {*r.globals_read} for r in outline.reach(routine))


def _required(routine: Routine) -> list[str]:
    try:
        parameters = inspect.signature(routine.live).parameters.values()
    except (TypeError, ValueError):
        return []
    names = [each.name for each in parameters if each.default is each.empty]
    return [name for name in names if name not in ("self", "position", "pos") or name != names[0]]


def _is_usual(entry: Entry) -> bool:
    routine = entry.routine
    most = 2 if routine.title == "move" else 1
    return (
        routine.title in ADAPTED.values()
        and entry.rank > VAGUE
        and 0 < len(_required(routine)) <= most
    )


def _likelihood(entry: Entry, outline: Outline) -> tuple[int, ...]:
    routine, reach = entry.routine, outline.reach(entry.routine)
    is_called = bool(outline.calls_of(routine.name, reach))
    return entry.rank, *promise(routine.name, routine.title), is_called, len(reach)


def _named(outline: Outline, name: str, kind: Kind | None) -> Entry:
    routine = _look_up(outline, name)
    if routine is None:
        raise _missing(outline, f"There is no function {quoted(name)}.")
    kinds = (kind,) if kind else _entry(routine, outline, None).kinds
    return Entry(routine, kinds, named=True)


def _look_up(outline: Outline, name: str) -> Routine | None:
    found = [each for each in outline.routines if each.title == name]
    owner, _, method = name.rpartition(".")
    if not found:  # What it runs is unknown, so the whole file stands for its source.
        main = outline.modules[0]
        inherited = [r.node for r in outline.routines if owner and r.name == method]
        found = [Routine(method, owner, inherited[0] if inherited else main.tree, main)]
        found += [each for each in outline.routines if each.name == name]
    return next((each for each in found if callable(each.live)), None)


def _missing(outline: Outline, cause: str) -> CodeError:
    public = [r.title for r in outline.routines if isinstance(r.node, ast.FunctionDef)]
    if names := [name for name in public if "__" not in name][:10]:
        cause += f" Name the function to audit: {listed(names, 'or')}."
    return CodeError(Failure(cause, remedy="function" if names else None))
