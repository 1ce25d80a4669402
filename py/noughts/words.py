"""Numbers as people read them."""

from typing import SupportsFloat


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def percent(chance: SupportsFloat) -> str:
    """To a tenth, and never rounded into certainty or impossibility."""
    if chance in (0, 1):
        return f"{float(chance):.0%}"
    text = f"{float(chance):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text)
