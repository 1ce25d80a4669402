"""Sort a class's files into submissions: a file each, or a folder each."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import PurePosixPath
from typing import Final

from noughts.audit.guard import Failure
from noughts.audit.request import Reply
from noughts.errors import NotationError

CODE_SUFFIXES: Final = (".py", ".pyw", ".js", ".mjs", ".cjs", ".jsx", ".html", ".htm")
_TABLE_SUFFIXES: Final = (".json", ".pkl", ".pickle", ".npy", ".csv", ".tsv", ".jsonl", ".txt")
MOST_TRIED: Final = 4
"""Of one folder's files."""

_REMEDIES: Final = {
    ".zip": "Unpack this zip, and audit its folder.",
    ".ipynb": "A notebook can't be audited. Export it as a Python script.",
} | dict.fromkeys(
    (".c", ".cc", ".cpp", ".cs", ".go", ".java", ".kt", ".rs", ".exe", ".out", ".jar"),
    "Only Python, JavaScript and tables are read as files. "
    "Build it, and run it with noughts audit --command.",
)

_NOT_WORK: Final = re.compile(
    r"(^|/)(\.|__MACOSX|__pycache__|node_modules/|venv/|site-packages/)"
    r"|(^|/)((readme|licen[cs]e|requirements)(\.txt)?|package(-lock)?\.json)$"
    r"|(^|/)(desktop\.ini|thumbs\.db)$"
    r"|\.(md|pdf|docx?|xlsx?|odt|png|jpe?g|gif|svg|css|pyc|class|o|toml|ya?ml|rst)$",
    re.IGNORECASE,
)
_TEST: Final = re.compile(r"(^|[/_.])(tests?|setup|conftest)([/_.]|$)", re.IGNORECASE)
_PLAYS: Final = re.compile(
    r"\b(?:def|function|const|let|var)\s+\w*"
    r"(?:mini_?max|negamax|alpha_?beta|best|computer|ai_?move|\bmove|is_?valid)",
    re.IGNORECASE,
)


def is_work(path: str) -> bool:
    """Whether a file may be something handed in, and not a document or a tool's leftovers."""
    return not _NOT_WORK.search(path)


def check_suffix(path: str) -> None:
    """Read as Python, these would get a syntax error that isn't their author's."""
    if remedy := _REMEDIES.get(PurePosixPath(path).suffix.lower()):
        raise NotationError(remedy)


def by_submission(paths: Iterable[str]) -> dict[str, list[str]]:
    """Paths start inside the class's folder, and their first part names the submission."""
    found = defaultdict(list)
    for path in sorted(filter(is_work, paths), key=_natural):
        found[path.partition("/")[0]].append(path)
    return dict(found)


def likeliest(paths: Sequence[str], text_of: Callable[[str], str]) -> list[str]:
    """The files of one submission that may hold its bot, in the order to try them."""
    if len(paths) == 1:
        return list(paths)
    code = [path for path in paths if path.lower().endswith(CODE_SUFFIXES)]
    code.sort(key=lambda path: (bool(_TEST.search(path)), -len(_PLAYS.findall(text_of(path)))))
    tables = [path for path in paths if PurePosixPath(path).suffix.lower() in _TABLE_SUFFIXES]
    return (code + tables or list(paths))[:MOST_TRIED]


def first_with_a_player(paths: Sequence[str], audit: Callable[[str], Reply]) -> tuple[str, Reply]:
    """A file whose own code fails is reported, and never passed over for a lesser one."""
    replies = []
    for path in paths:
        replies.append((path, reply := audit(path)))
        if not isinstance(reply.result, Failure) or reply.result.line or reply.result.board:
            return path, reply
    return replies[0]


def _natural(path: str) -> list[int | str]:
    """So that student2 comes before student10."""
    parts = re.split(r"([0-9]{1,9})", path.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)]
