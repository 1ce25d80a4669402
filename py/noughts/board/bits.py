"""Bitboards: a set of cells as an int, with bit n standing for cell n."""


def cells_of(bits: int) -> list[int]:
    """The cells in a bitboard, in order."""
    return [cell for cell, digit in enumerate(bin(bits)[:1:-1]) if digit == "1"]


def bits_of(digits: str) -> int:
    """The bitboard of a string of 0s and 1s that lists cell 0 first."""
    return int(digits[::-1], 2)
