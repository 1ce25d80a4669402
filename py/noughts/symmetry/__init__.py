"""The board's symmetries, and counting up to them.

The page loads this at start, so the counting modules are imported by their own names.
"""

from noughts.symmetry.group import (
    GROUPS,
    Group,
    Symmetry,
    canonical,
    equivalent_moves,
    images,
    stabiliser,
    symmetries,
)

__all__ = [
    "GROUPS",
    "Group",
    "Symmetry",
    "canonical",
    "equivalent_moves",
    "images",
    "stabiliser",
    "symmetries",
]
