"""A memo of bounded size, so that a search can run for any length of time."""

from itertools import islice

ENTRIES = 100_000


class Memo(dict[int, int]):
    """Read it as a dict, and write to it with `keep`."""

    def keep(self, key: int, value: int) -> int:
        """Store a value and return it. A full memo forgets its older half."""
        if len(self) >= ENTRIES:
            for old in list(islice(self, ENTRIES // 2)):
                del self[old]
        self[key] = value
        return value
