"""What people's names for things usually mean."""

import re
from functools import lru_cache
from typing import Final, Literal

Role = Literal[
    "free", "board", "level", "count", "depth", "alpha", "beta", "flag", "turn", "theirs", "mine",
    "mark", "score", "size", "window", "title", "cell", "outcome", "memory", "chatter", "effort",
    "opener", "chance", "logger",
]  # fmt: skip

_MACHINE: Final = r"ai|comp|computers?|com|bot|cpu|pc|ia|machine|robot|agent"
_PERSON: Final = r"humano?|hu|user|person"
_ROLES: Final[dict[Role, str]] = {  # The first that matches.
    "memory": r"q ?(table|values?)|memo\w*|cache|transposition|lookup|history|states? values?",
    "outcome": r"winner|(?<!^)win|wins|won|over|result",
    "free": r"avail\w*|free|empty|empties|remaining|possible|open|legal|unused|vacant|left"
    r"|playable|valid (moves|actions|cells)|^(positions|actions|options|choices)$",
    "opener": r"(start|starting|first) (mark|symbol)",
    "level": r"diff?icul\w*|level|mode|nivel|(ai|bot) type",
    "logger": r"logger",
    "chatter": r"verbose|debug|^(show|print|display|render|log)",
    "effort": r"simulations?|sims|iterations?|iters?|rollouts?|playouts?",
    "chance": r"^(rng|rnd|rand|random (source|generator|gen))$",
    "alpha": r"alpha|alfa",
    "beta": r"beta",
    "depth": r"depth|profund\w*|ply|plies|^d$",
    "flag": r"(is)?m(ax|in)i?mi[sz]\w+|is max|is min|^i?s?max$|^maxi$|max (player|turn)|flag"
    rf"|^is ({_MACHINE})|({_MACHINE}|my) turn",
    "count": r"count|counter|^(num |n |total )?(moves|turns|steps?|rounds?)( made| played)?$"
    r"|(turn|move) (number|num|no)|filled",
    "size": r"size|dimension|^n$|^rows$|^col(umn)?s$|linhas|filas",
    "board": r"\w*board|grid|states?|field|cells|squares|matrix|^brd$|^bo?$|^game$|table|tablero"
    r"|^arr(ay)?$|spaces|tiles|boxes|plateau|tabuleiro",
    "turn": r"turn|to (move|play)|whose|^(current|curr?|active)$"
    r"|(current|curr?|active|next) ?(player|mark|marker|symbol|letter|piece|side|user|sign)",
    "theirs": rf"{_PERSON}|opp\w*|other|enemy|foe|rival|adversary"
    r"|(last|prev|previous) (player|mark|symbol)",
    "mine": _MACHINE,
    "mark": r"player\d?|mark|marker|side|symbol|sym|letter|piece|me|who|colou?r|sign|token|char"
    r"|team|j[ou]gador|joueur|spieler|^le$|^p$",
    "score": r"score|value|best",
    "window": r"root|^win$|master|parent|window|screen|surface|canvas|frame",
    "title": r"name|title",
    "cell": r"row|col|column|pos|position|index|idx|cell|move|square|spot|event|button|btn|action"
    r"|^[ijrcxy]$",
}


@lru_cache(maxsize=20_000)
def says(name: str, pattern: str) -> bool:
    """Whether the pattern matches whole words of a name in snake case or camel case."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[_.]+", " ", name)
    return bool(re.search(rf"\b({pattern})\b", words.lower().strip()))


def role_of(name: str) -> Role | None:
    return next((role for role, pattern in _ROLES.items() if says(name, pattern)), None)


def is_machine(name: str) -> bool:
    return says(name, _MACHINE)


def is_person(name: str) -> bool:
    return says(name, _PERSON)
