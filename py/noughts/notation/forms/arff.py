"""ARFF, as Weka defines it: declared attributes, then full or sparse rows, perhaps with weights."""

import re
from collections.abc import Iterator

from noughts.notation.entry import Entry, Options, Reader, unreadable
from noughts.notation.feed import Feed
from noughts.notation.forms.columns import BOARD_NAMES, cell_columns, in_reading_order
from noughts.notation.forms.table import Columns
from noughts.notation.forms.words import REMARK

_VALUE = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|[^\s,{}%]++|%.*"""
_MISSING = "\0"
_SPARSE = "A sparse row is pairs of an attribute's number, from 0, and a value."


def arff(feed: Feed, options: Options, read: Reader) -> Iterator[Entry]:
    names, allowed = [], []
    for _, text in feed:
        keyword, *values = _values(text) or [""]
        if keyword.lower() == "@data":
            break
        if keyword.lower() == "@attribute" and len(values) > 1:
            names.append(values[0].lower())
            numeric = values[1].lower() in ("numeric", "integer", "real")
            # A sparse row leaves out the first of the values.
            allowed.append(values[1:] if "{" in text else ["0"] if numeric else ["text"])
    cells = [n for n, name in enumerate(names) if name in BOARD_NAMES][:1]
    cells = cells or cell_columns(allowed, names, options.cells)[: options.cells]
    if len(cells) != options.cells and (len(cells) != 1 or allowed[cells[0]] != ["text"]):
        yield from read(feed, options)  # The rows must speak for themselves.
        return
    label = max({*range(len(names))} - {*cells}, default=None)
    columns = Columns(",", len(names), in_reading_order(cells, names), label)
    defaults = [values[0] for values in allowed]
    for number, text in (line for line in feed if not REMARK.match(line.text)):
        if (row := _row(text, defaults)) is None:
            yield unreadable(_SPARSE, number)
        elif lost := [names[n] for n in cells if row[n : n + 1] == [_MISSING]]:
            yield unreadable(f"The value of {lost[0]} is missing: ? is not a blank.", number)
        elif row:
            yield from columns.in_row(number, [v.replace(_MISSING, "") for v in row], options, read)


def _row(text: str, defaults: list[str]) -> list[str] | None:
    values = _values(re.sub(r",\s*\{[^{},]*\}\s*(?:%.*)?$", "", text))  # Without the weight.
    if text.lstrip()[:1] != "{":
        return values
    given = dict(zip(values[::2], values[1::2], strict=False))
    row = [given.pop(str(number), default) for number, default in enumerate(defaults)]
    return None if given or len(values) % 2 else row


def _values(text: str) -> list[str]:
    values = (value for value in re.findall(_VALUE, text) if value[0] != "%")
    return [v[1:-1] if v[0] in "'\"" else _MISSING if v == "?" else v for v in values]
