"""The symbols for the two sides and a blank, as source text. Strings have double quotes."""

import re
from typing import Final, NamedTuple

SIDE_NAMES: Final = r"x|o|cross|nought|circle|p[12]|player ?([12xo]|one|two)|me|you|max|min"
BLANK_NAMES: Final = r"empty|blank|free|none|nobody|vacant"
_LOOK_ALIKES: Final = (
    "❌✖✕✗\u00d7\u0425\u0445",
    "⭕○◯\u3007\u041e\u043e",
)  # With Cyrillic letters.


class Symbols(NamedTuple):
    x: str
    o: str
    blank: str


USUAL: Final = Symbols('"X"', '"O"', '"."')


def letter_pairs(texts: list[str]) -> list[tuple[str, str]]:
    """Such as X and O, x and o, X and 0, or letters padded with spaces."""
    found = []
    for text in dict.fromkeys(texts):
        if letter := re.fullmatch(r'"( ?)([XOxo])( ?)"', text):
            x, o = ("X", "O") if letter[2].isupper() else ("x", "o")
            spelt = [f'"{letter[1]}{mark}{letter[3]}"' for mark in (x, o, "0")]
            zero = spelt[1] not in texts and spelt[2] in texts
            found += [(spelt[0], spelt[2])] * zero + [(spelt[0], spelt[1])]
    crosses, rings = (
        [t for t in texts if re.fullmatch(f'"[{s}]\ufe0f?"', t)] for s in _LOOK_ALIKES
    )
    found += zip(crosses[:1], rings[:1], strict=False)
    return sorted(dict.fromkeys(found), key=lambda pair: -sum(text in texts for text in pair))
