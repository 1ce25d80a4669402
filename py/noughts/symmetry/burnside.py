"""Burnside's lemma: the number of classes is the average number that a motion fixes."""

from collections.abc import Iterator
from dataclasses import dataclass

from noughts.symmetry.family import MARK_NAMES, MARKS, Family, in_words
from noughts.symmetry.fixed import Deal, Share, deals, fixed_count
from noughts.symmetry.group import Group, Symmetry
from noughts.words import counted

_CYCLE_NAMES = {1: "single cell", 2: "pair", 4: "four"}


@dataclass(frozen=True)
class Term:
    """A product of binomials (n, k) and powers (base, exponent), and what it counts."""

    binomials: tuple[tuple[int, int], ...]
    powers: tuple[tuple[int, int], ...]
    meaning: str

    def __str__(self) -> str:
        factors = [f"C({n},{k})" for n, k in self.binomials]
        factors += [f"{base}^{exponent}" for base, exponent in self.powers]
        return " ".join(factors) or "1"


@dataclass(frozen=True)
class Row:
    """One motion's line in the working."""

    family: Family
    symmetry: Symmetry

    @property
    def fixed(self) -> int:
        """How many of the family's arrangements the motion leaves unchanged."""
        return fixed_count(self.symmetry.cycle_type, tuple(self.family.quotas.values()))

    @property
    def cycles_in_words(self) -> str:
        return in_words(
            [counted(n, _CYCLE_NAMES[length]) for length, n in self.symmetry.cycle_type]
        )

    @property
    def term_count(self) -> int:
        return sum(1 for _ in deals(self.symmetry.cycle_type, tuple(self.family.quotas.values())))

    def terms(self) -> Iterator[Term]:
        """The products that add up to `fixed`. There are none when no board is fixed."""
        quotas = self.family.quotas
        for deal in deals(self.symmetry.cycle_type, tuple(quotas.values())):
            yield _term(deal, "".join(quotas))


def working(family: Family) -> list[Row]:
    """A row for each motion, the identity first."""
    return [Row(family, symmetry) for symmetry in family.symmetries]


def class_count(family: Family) -> int:
    rows = working(family)
    return sum(row.fixed for row in rows) // len(rows)


def count_arrangements(
    rows: int = 3,
    columns: int = 3,
    *,
    x: int | None = None,
    o: int | None = None,
    blanks: int | None = None,
    group: Group = "all",
) -> int:
    """How many arrangements differ under the group. A number left out may be anything."""
    return class_count(Family(rows, columns, x, o, blanks, group))


def _term(deal: Deal, placed: str) -> Term:
    binomials: list[tuple[int, int]] = []
    for share in deal:
        # After the first mark, a choice of none or of all that is left says nothing.
        picks = share.binomials()
        binomials += picks[:1] + [(n, k) for n, k in picks[1:] if 0 < k < n]
    choices, left = deal[0].choices, sum(share.left for share in deal)
    powers = ((choices, left),) if choices > 1 and left else ()
    clauses = [
        f"{MARK_NAMES[mark]} takes {in_words(parts)}"
        for index, mark in enumerate(placed)
        if (parts := [_taken(share, index) for share in deal if share.taken[index]])
    ]
    if left:
        *others, last = (MARK_NAMES[mark] for mark in MARKS if mark not in placed)
        options = f"{', '.join(others)} or {last}" if others else last
        clauses.append(f"{'each other' if clauses else 'each'} cycle is {options}")
    return Term(tuple(binomials), powers, "; ".join(clauses))


def _taken(share: Share, index: int) -> str:
    return counted(share.taken[index], _CYCLE_NAMES[share.length])
