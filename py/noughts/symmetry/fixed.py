"""How many arrangements one motion leaves unchanged.

Such an arrangement has one mark all round each cycle, so marks are dealt to whole cycles.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import comb, perm, prod
from typing import NamedTuple

from noughts.symmetry.family import MARKS
from noughts.symmetry.group import CycleType


class Share(NamedTuple):
    """Of the `cycles` cycles of one length, each mark with a quota gets its number in `taken`."""

    length: int
    cycles: int
    taken: tuple[int, ...]

    @property
    def left(self) -> int:
        return self.cycles - sum(self.taken)

    @property
    def choices(self) -> int:
        """How many marks a cycle that is left over can hold."""
        return len(MARKS) - len(self.taken)

    def binomials(self) -> list[tuple[int, int]]:
        """The (n, k) of each mark's choice, from the cycles that earlier marks left."""
        return [(self.cycles - sum(self.taken[:i]), k) for i, k in enumerate(self.taken)]

    def ways(self) -> int:
        return prod(comb(n, k) for n, k in self.binomials()) * int(self.choices**self.left)


Deal = tuple[Share, ...]
"""One share for each length of cycle, which together meet the quotas."""


def deals(cycle_type: CycleType, quotas: Sequence[int]) -> Iterator[Deal]:
    """Every way to make up the quotas from whole cycles."""
    if not cycle_type:
        if not any(quotas):
            yield ()
        return
    (length, cycles), longer = cycle_type[0], cycle_type[1:]
    options = [_takings(quota, length, cycles, longer) for quota in quotas]
    for taken in product(*options):
        if sum(taken) <= cycles:
            owed = [quota - length * k for quota, k in zip(quotas, taken, strict=True)]
            for rest in deals(longer, owed):
                yield (Share(length, cycles, taken), *rest)


def _takings(quota: int, length: int, cycles: int, longer: CycleType) -> Sequence[int]:
    """The numbers of these cycles that leave a quota which the longer ones might make up."""
    if not longer:
        return [quota // length] if quota >= 0 and quota % length == 0 else []
    # Lengths are 1, 2 and 4, so the next one divides all that follow.
    most = min(cycles, quota // length)
    return [k for k in range(most + 1) if (quota - k * length) % longer[0][0] == 0]


@lru_cache(maxsize=256)
def fixed_count(cycle_type: CycleType, quotas: tuple[int, ...]) -> int:
    """The sum over the deals of the product of their shares' ways."""
    total, ways = 0, 0
    previous: Deal | None = None
    for deal in deals(cycle_type, quotas):
        if previous is None:
            ways = prod(share.ways() for share in deal)
        else:
            ways = _stepped(ways, previous, deal)
        total += ways
        previous = deal
    return total


def _stepped(ways: int, old: Deal, new: Deal) -> int:
    """The next deal's ways from the last one's: a small ratio, where `comb` would be slow."""
    times = over = 1
    for before, after in zip(old, new, strict=True):
        for was, now in zip((*before.taken, before.left), (*after.taken, after.left), strict=True):
            times *= perm(was, max(0, was - now))
            over *= perm(now, max(0, now - was))
        times *= after.choices ** max(0, after.left - before.left)
        over *= after.choices ** max(0, before.left - after.left)
    return ways * times // over
