"""What a game uses of the libraries that its page names and an audit doesn't load.

Each gets a stand-in. So only a name that is in a library's address counts, as any other may be
misspelt; and only one whose results are thrown away, as any other may choose a move.
"""

from typing import Final

from noughts.audit.runners.javascript.engine import Message
from noughts.audit.runners.javascript.outline import Function
from noughts.audit.runners.javascript.tokens import Tokens, ends_a_value
from noughts.audit.runners.javascript.webpage import library_addresses

_SHORTEST_NAME: Final = 4


def decorations(html: str, tops: list[Function]) -> Message:
    """The globals that are `libraries`, and the methods that may be jQuery `plugins`."""
    addresses = library_addresses(html)
    members, discarded, used = set[str](), set[str](), set[str]()
    for top in tops:
        for index, word in enumerate(top.tokens.words):
            if len(word) < _SHORTEST_NAME or word.lower() not in addresses:
                continue
            is_discarded = _starts_statement(top.tokens, index)
            if top.tokens.is_member(index):
                (members if is_discarded else used).add(word)
            elif word in top.free:
                (discarded if is_discarded else used).add(word)
    return {"libraries": sorted(discarded - used), "plugins": sorted(members - used)}


def _starts_statement(tokens: Tokens, index: int) -> bool:
    """Whether the chain of members and calls that leads to this name does."""
    while tokens.is_member(index):
        index -= 2
        while tokens[index] in (")", "]"):
            index = tokens.partner.get(index, 0) - 1
    index -= tokens[index - 1] == "new"
    return tokens[index - 1] in ("", ";", "{", "}", "else") or ends_a_value(tokens[index - 1])
