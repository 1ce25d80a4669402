"""The stretch of Pólya's expansion in which a family's count is a coefficient."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from noughts.board import EMPTY
from noughts.symmetry.burnside import class_count
from noughts.symmetry.family import MARKS, Family
from noughts.words import digits

_LETTERS = {"X": "x", "O": "o", EMPTY: "b"}


class Monomial(NamedTuple):
    coefficient: int
    powers: tuple[tuple[str, int], ...]
    asked: bool


@dataclass(frozen=True)
class Expansion:
    """What the cycle index becomes when a_i is the sum of `letters` to the i, plus `constant`.

    `terms` are consecutive. `before` and `after` say whether others are left out on that side.
    """

    letters: str
    constant: int
    terms: tuple[Monomial, ...]
    before: bool = False
    after: bool = False

    def latex(self) -> str:
        parts = [r"\cdots"] * self.before
        for coefficient, powers, asked in self.terms:
            number = rf"\boxed{{{digits(coefficient)}}}" if asked else digits(coefficient)
            factors = [number] if asked or coefficient > 1 or not powers else []
            factors += [letter + f"^{{{n}}}" * (n > 1) for letter, n in powers]
            parts.append(" ".join(factors))
        return " + ".join(parts + [r"\cdots"] * self.after)


def expansion(family: Family, reach: int) -> Expansion:
    """The family's term with up to `reach` others on each side.

    A letter counts each mark whose number matters, and any other mark adds 1 to the constant.
    With all three numbers settled, the terms are those with the same number of blanks.
    """
    quotas = family.quotas
    if not quotas:
        return Expansion("", len(MARKS), (Monomial(class_count(family), (), True),))
    if len(quotas) == 1:
        ((mark, asked),) = quotas.items()
        letters, constant, total, blanks = _LETTERS[mark], len(MARKS) - 1, family.size, None
    else:
        asked, o, blanks = (quotas.get(m, family.size - sum(quotas.values())) for m in MARKS)
        letters, constant, total = "xo", int(blanks > 0), asked + o
    most, least = min(total, asked + reach), max(0, asked - reach)
    terms = []
    for n in range(most, least - 1, -1):
        # Renaming marks keeps the count, so X can stand for whichever mark varies.
        coefficient = class_count(replace(family, x=n, o=None, blanks=blanks))
        powers = tuple(pair for pair in zip(letters, (n, total - n), strict=False) if pair[1])
        terms.append(Monomial(coefficient, powers, n == asked))
    # With blanks allowed, terms of other degrees lie on both sides.
    partial = bool(blanks)
    before, after = most < total or partial, least > 0 or (partial and total > 0)
    return Expansion(letters, constant, tuple(terms), before, after)
