"""The board's symmetries, and counting up to them."""

from noughts.symmetry.group import GROUPS, Group, Symmetry, canonical, images, symmetries

__all__ = ["GROUPS", "Group", "Symmetry", "canonical", "images", "symmetries"]
