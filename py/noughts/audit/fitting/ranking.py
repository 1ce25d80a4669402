"""How likely a function is to be the bot or the validator. Nothing here knows a language."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from noughts.audit.conventions import Kind
from noughts.audit.fitting.names import is_machine, is_person, role_of, says

VAGUE: Final = 1
"""The rank of a function that nothing marks out as a bot or a validator."""
HARDEST: Final = r"impossible|unbeatable|expert|master|hard\w*|minimax|perfect|difficult"
"""The words for a game's top level of difficulty, the surest first."""
_STRONG: Final = (
    r"best\w*|min[i ]?max|nega ?max|alpha ?beta|optimal|perfect|smart|genius|unbeatable|hard"
    r"|impossible|expert|mcts"
)
ACTING: Final = (
    r"\w*move|choose|choice|pick|play|action|act|turn|think|decide|decision|select|policy|strategy"
    r"|predict|moves (ai|bot)$"
)
_WEAK: Final = r"rand|random\w*|easy|dumb|medium|simple|naive|cutoff|limited"
_VALIDATING: Final = r"\w*valid\w*|(il)?legal|(im)?possible|reachable|legit\w*"
_HELPING: Final = (
    r"print\w*|draw(?! move$)|display|show|render|reset|restart|init\w*|main|test|setup|create"
    r"|new|copy|undo|\w*win|wins|winner|winning|won|block\w*|full|over|terminal|tie|end|empty"
    r"|free|avail\w*|moves|actions|evaluate|(?<!and )score|utility|result|train|game$|^player$"
    r"|switch|strength|difficulty|level|factory|name|symbol|text|^set|^is|vs"
)


class Traits(NamedTuple):
    """`title` is its `name` with its owner's, and `required` are the parameters that it needs."""

    name: str
    title: str
    required: Sequence[str]
    searches: bool
    asks_a_person: bool = False
    runs_the_game: bool = False


def ranked(traits: Traits) -> tuple[tuple[Kind, ...], int]:
    """What it may be, and its rank. One of rank 0 is neither."""
    name, title = traits.name, traits.title
    evident = says(name, _STRONG) or is_machine(name)
    kinds: tuple[Kind, ...] = ("bot", "validator")
    if says(name, _VALIDATING) and not says(name, "moves?|cells?|actions?|input|positions"):
        kinds, rank = ("validator",), 3
    elif says(name, _HELPING) and not (evident and says(name, ACTING)):
        rank = 0
    elif is_person(title) or (traits.asks_a_person and not evident):
        rank = int(title == "move")
    elif not evident and traits.runs_the_game:
        rank = 0
    elif says(title, _WEAK):
        kinds, rank = ("bot",), 2
    elif evident or says(name, ACTING):
        kinds, rank = ("bot",), 4 if traits.searches else 3
    else:
        rank = 4 if traits.searches else VAGUE
    if any(role_of(each) == "cell" for each in traits.required[len(kinds) - 1 :]):
        rank = 0  # It is told where to play.
    return kinds, rank


def promise(name: str, title: str) -> tuple[int, ...]:
    """Orders functions of one rank by their names."""
    return title == "move", says(name, ACTING), strength(title) + is_machine(title)


def strength(name: str) -> int:
    """How well a player of this name is meant to play."""
    return says(name, _STRONG) - says(name, "heuristic") - says(name, "easy|rand|random|dumb")
