"""The rules of one game, and the names of its cells."""

from dataclasses import dataclass
from typing import Final, Literal

from noughts.errors import LimitError, SettingError, require

Mark = Literal["X", "O"]
First = Literal["X", "O", "either"]

EMPTY: Final = "."
MAX_SIDE: Final = 1000


def other(mark: Mark) -> Mark:
    return "O" if mark == "X" else "X"


def default_k(rows: int, columns: int) -> int:
    """The longer side, at most 5."""
    return min(max(rows, columns), 5)


def column_name(column: int) -> str:
    """Letters as in a spreadsheet: a to z, then aa."""
    leading, last = divmod(column, 26)
    return (column_name(leading - 1) if leading else "") + chr(ord("a") + last)


def _require_positive(name: str, value: object) -> None:
    if not isinstance(value, int) or isinstance(value, bool) or value < 1:
        raise SettingError(f"{name} must be a whole number, 1 or more, not {value!r}.")


def check_size(rows: int, columns: int) -> None:
    _require_positive("The number of rows", rows)
    _require_positive("The number of columns", columns)
    if max(rows, columns) > MAX_SIDE:
        raise LimitError(f"A {rows}x{columns} board is past the limit of {MAX_SIDE}x{MAX_SIDE}.")


@dataclass(frozen=True, init=False)
class Rules:
    """k in a row on rows x columns. Under misère, completing a line loses.

    `k` defaults to the longer side, at most 5. `first="either"` serves validity alone:
    a position always knows who began.
    """

    rows: int
    columns: int
    k: int
    first: First
    misere: bool

    def __init__(
        self,
        rows: int = 3,
        columns: int = 3,
        k: int | None = None,
        first: First = "X",
        misere: bool = False,
    ) -> None:
        check_size(rows, columns)
        if k is None:
            k = default_k(rows, columns)
        _require_positive("k", k)
        if first not in ("X", "O", "either"):
            raise SettingError(f"The first player must be X, O or either, not {first!r}.")
        if isinstance(misere, str):  # Or "no" would count as true.
            raise SettingError(f"misere must be True or False, not {misere!r}.")
        vars(self).update(rows=rows, columns=columns, k=k, first=first, misere=bool(misere))

    @staticmethod
    def given(rules: "Rules | None", rows: int = 3, columns: int = 3) -> "Rules":
        """The caller's rules, or else the usual ones for this size."""
        if rules is None:
            return Rules(rows, columns)
        require(rules, Rules, "The rules must be a Rules, as in Rules(3, 4, k=3)")
        return rules

    @property
    def size(self) -> int:
        """The number of cells."""
        return self.rows * self.columns

    @property
    def full(self) -> int:
        """The bitboard of every cell."""
        return (1 << self.size) - 1

    def cell_name(self, cell: int) -> str:
        """The name that people see: column letter, then row number, with a1 at the top left."""
        row, column = divmod(cell, self.columns)
        return f"{column_name(column)}{row + 1}"

    def __str__(self) -> str:
        parts = [f"{self.rows}x{self.columns}", f"{self.k} in a row"]
        if self.first != "X":
            parts.append("either side first" if self.first == "either" else "O first")
        if self.misere:
            parts.append("misère")
        return ", ".join(parts)
