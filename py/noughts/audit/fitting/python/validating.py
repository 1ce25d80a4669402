"""How a validator says no: by a false value, a word, an exception or a list of errors."""

import ast
import builtins
from collections.abc import Iterator, Sequence
from typing import Final

from noughts.audit.conventions import read_verdict
from noughts.audit.fitting.names import says
from noughts.audit.fitting.python.answers import PLAIN, Pick
from noughts.audit.fitting.python.outline import Routine, literal, name_of

_REFUSING: Final = r"in ?valid\w*|illegal|impossible|unreachable|not valid"


def verdict_picks(routine: Routine, answers: Sequence[object]) -> Iterator[Pick]:
    """Only its name and its own words say which way it means: a free choice would flatter it."""
    texts = (node.value for node in routine.nodes if isinstance(node, ast.Constant))
    refusals = [t for t in texts if isinstance(t, str) and says(t, f"^({_REFUSING})$")]
    clear = sum(read_verdict(each) is not None for each in answers)
    is_negative = says(routine.name, _REFUSING)
    if 2 * clear > len(answers) and not _only_complains(routine):
        yield Pick("true means not valid", ("return not answer",)) if is_negative else PLAIN
    elif all(isinstance(each, tuple) and [*map(type, each[:1])] == [bool] for each in answers):
        yield Pick("its answer comes first", (f"return {'not ' * is_negative}answer[0]",))
    elif refusals and all(isinstance(each, str | None) for each in answers):
        word = literal(refusals[0])
        yield Pick(f"any answer but {word} means valid", (f"return answer != {word}",))
    elif says(routine.name, "validate|errors?|problems?") and all(map(_is_complaint, answers)):
        yield Pick("it returns what is wrong, if anything", ("return not answer",))


def catching_refusals(lines: Sequence[str], routine: Routine) -> list[str]:
    """`lines`, which end with the call, for a function that refuses a board by raising."""
    raised = [node.exc for node in routine.nodes if isinstance(node, ast.Raise) and node.exc]
    names = {name_of(getattr(each, "func", each)) for each in raised}
    known = sorted(name for name in names if name in routine.module.names or name in vars(builtins))
    if not known or any(getattr(each, "value", None) is not True for each in _returned(routine)):
        return list(lines)
    *before, call = lines
    caught = known[0] if len(known) == 1 else f"({', '.join(known)})"
    return [
        *before,
        "try:",
        f"    {call.removeprefix('answer = ')}",
        "    answer = True",
        f"except {caught}:",
        "    answer = False",
    ]


def _returned(routine: Routine) -> list[ast.expr]:
    """What it may return, other than None."""
    values = (node.value for node in routine.nodes if isinstance(node, ast.Return))
    ways = (w for v in values for w in ((v.body, v.orelse) if isinstance(v, ast.IfExp) else [v]))
    return [each for each in ways if each and getattr(each, "value", each) is not None]


def _only_complains(routine: Routine) -> bool:
    """Then None is its yes, where for others it is a no."""
    values = [getattr(each, "value", None) for each in _returned(routine)]
    are_words = all(isinstance(each, str) and not read_verdict(each) for each in values)
    return bool(values) and are_words


def _is_complaint(answer: object) -> bool:
    return answer is None or isinstance(answer, list | str)
