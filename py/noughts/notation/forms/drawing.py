"""One board drawn over several lines: bare rows, grids and frames, Markdown, spreadsheet cells.

A line may be a row, a rule or a heading, and a row may begin or end with a label. Every way of
taking them that accounts for all the marks is offered to the chooser.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, product, takewhile

from noughts.board import EMPTY, column_name
from noughts.errors import Message, NotationError, Remedy
from noughts.notation.chooser import Attempt, Failure
from noughts.notation.entry import Line, Options
from noughts.notation.forms.rows import cuts
from noughts.notation.marks import FILLERS, Row, from_rows, meaning, shows_blanks

only_ruling = re.compile(r"[ \t\-=+|:_~*#.'`^/\\]*+").fullmatch
LEFT_LABEL = re.compile(
    r"\A\s*(?:\|\s*|Row ?)?[*\[(]*(\d{1,4}|[A-Za-z])\b[*\])]*(?:[.:](?=[\s|])|:| ?-?>)?[,;\t ]?"
)
RIGHT_LABEL = re.compile(r"(?<![\w-])(\d{1,4}|[A-Za-z])\s*\Z")
_CORNER = re.compile(r"\A\s*[ryRY][\\/][cxCX]\b")
_JOINT = re.compile(r"=|:-|-:|[-_*~.#] ?\+ ?[-_*~.#]|\+--|--\+|--\||\|--|-- \| --")


def is_rule(text: str) -> bool:
    """Whether the line can only be part of a frame: dashes alone may be a row of blanks."""
    return bool(only_ruling(text) and _JOINT.search(text))


def heading_width(text: str) -> int:
    """How many columns the line names, as a, b, c or 1, 2, 3; or 0 if it is no heading."""
    names = re.findall(r"[^\s,;|*\"\[\]()\\/+=_:-]+", _CORNER.sub("", text[:10_000]))
    names = list(names[0]) if len(names) == 1 else names
    return len(names) if len(names) > 1 and _in_sequence(names) else 0


def _in_sequence(names: list[str]) -> bool:
    names = [name.lower().lstrip("0") or "0" for name in names]
    if names[0] in ("0", "1"):
        numbers = enumerate(names, int(names[0]))
        return all(name in (str(n), str(n % 10), f"{n:x}") for n, name in numbers)
    letters = [column_name(number) for number in range(len(names) + 1)] if names[0] == "a" else []
    return names in (letters[:-1], letters[:8] + letters[9:])  # Go boards have no column I.


def drawings(lines: Sequence[Line], options: Options) -> Iterator[Attempt]:
    rules = rule_lines(lines)
    if aligned := _under_heading([line.text for line in lines if line not in rules]):
        yield from from_rows(aligned, options)
        return
    for body, named in _without_headings(lines, rules):
        for picked, picking in _row_lines(body, rules):
            numbers, kept = [line.number for line in picked], set(picked)
            ruled = (line.text for line in body if line not in kept and line.text.strip("| "))
            rule = next((text for text in ruled if re.search("[+|]", text)), "")
            for texts, labelled in _without_labels([line.text for line in picked]):
                beside = not labelled or rule.startswith("   ")  # It doesn't run under the labels.
                for rows, cutting in cuts(texts, rule if beside else ""):
                    doubt = picking + cutting + 2 * _mixes_blanks(rows)
                    strip = (named or labelled) and 1 in (len(rows), len(rows[0]))
                    doubt += 2 * bool(strip or named not in (0, len(rows[0])))
                    for attempt in from_rows(rows, options, numbers, doubt):
                        yield attempt if options.size else _checked(attempt, picked)


def _under_heading(texts: list[str]) -> list[list[str]] | None:
    """Labelled rows whose blanks are spaces, if each mark stands below the name of its column."""
    heading, *rows = texts or [""]
    places = [name.start() for name in re.finditer(r"\S+", heading[:200])]
    if not 2 < len(places) == heading_width(heading) == len(rows):
        return None
    cells = [[row[place : place + 1].strip() for place in places] for row in rows]
    marks = ["".join(row[places[0] :].split()) for row in rows]
    labels = [row[: places[0]].strip(" |:.)") for row in rows]
    is_all = marks == [*map("".join, cells)] and not "".join(marks).strip("XOxo")
    return cells if is_all and _in_sequence(labels) else None


def _checked(attempt: Attempt, lines: list[Line]) -> Attempt:
    """Rows that aren't a square may not be the board that was meant."""
    if isinstance(attempt, Failure) or attempt.grid.rows == attempt.grid.columns > 2:
        return attempt
    rows, columns = attempt.size
    gapped = rows <= columns and lines[-1].number - lines[0].number >= rows
    if gapped and not any(shows_blanks(line.text) or "|" in line.text for line in lines):
        cause = "An empty line lies between the rows. If it is a row, write its blanks as dots."
        return Failure(NotationError(cause), -1)
    note = f"The lines were read as the rows of one {rows}x{columns} board. To confirm it, "
    return attempt._replace(note=Message(note, Remedy("this_size", (rows, columns)), "."))


def rule_lines(lines: Sequence[Line]) -> set[Line]:
    """The lines that can't be rows, beside the others."""
    rows = [text.strip() for _, text in lines if not only_ruling(text)]
    rows = rows or [text.strip() for _, text in lines if not is_rule(text)]
    barred = any("|" in text for text in rows)
    spaced = any(re.search(r"\S[\s,;:!\])]+\S", text) for text in rows)
    shortest = min(map(len, rows), default=0)

    def ruling(text: str) -> bool:
        if not text or not only_ruling(text):
            return False
        if barred:
            return is_rule(text) or "|" not in text or bool(re.search(r"([~*#.+])\1\|\1", text))
        unbroken = len(text) > 2 and len(set(text)) == 1
        longer = len(text) > shortest + 1 or (spaced and len(text) > 3)
        return is_rule(text) or (unbroken and longer)

    return {line for line in lines if ruling(line.text.strip())}


def _without_headings(lines: Sequence[Line], rules: set[Line]) -> Iterator[tuple[list[Line], int]]:
    """With and without a heading above and below, and the number of columns that it names."""
    rows = [line for line in lines if line not in rules]
    ends = [(line, heading_width(line.text)) for line in rows[:1] + rows[1:][-1:] * (len(rows) > 2)]
    for taken in product(*([(line, width), None] if width else [None] for line, width in ends)):
        headings = dict(filter(None, taken))
        yield [line for line in lines if line not in headings], max(headings.values(), default=0)


def _row_lines(body: list[Line], rules: set[Line]) -> Iterator[tuple[list[Line], int]]:
    """The lines that hold the rows, where others only pad tall cells or rule with blanks."""
    bands = [list(band) for ruled, band in groupby(body, rules.__contains__) if not ruled]
    lines = [line for band in bands for line in band]
    marked = [[line for line in band if line.text.strip("| ")] for band in bands]
    if len(bands) > 2 and max(map(len, marked)) <= 1:
        yield [(found or band)[0] for found, band in zip(marked, bands, strict=True)], 0
        return
    if lines:
        yield lines, 0
    if len(lines) > 4 and lines[0].text == lines[-1].text and not lines[0].text.strip("-_*~#+ "):
        yield lines[1:-1], 1  # A frame no wider than the rows.
    barred = any("|" in line.text.strip()[1:-1] for line in lines)
    empty = {line for line in lines if not line.text.strip("|-_*#+~ ")}
    for line in lines[:2] if barred and len(lines) > 3 else ():  # Markdown's header and its rule.
        if not line.text.strip("|- ") and (len(bands) == 2 or "-" in line.text):
            yield [other for other in lines if other != line], 0
    padded = len(lines) > 4 or (barred and len(lines) == 3 and lines[1].text.strip("| "))
    for step in (2, 3, 4) if len(bands) == 1 and padded else ():
        for rows in (lines[start::step] for start in range(step)):
            if rows[1:] and empty.issuperset(others := {*lines} - {*rows}):
                # With no symbol of their own, the other lines may as well be rows of blanks.
                ink = {*"".join(line.text for line in others)} - {" "}
                alike = bool((ink - {"|"}) & {*"".join(line.text for line in rows)})
                between = len(lines) == 2 * len(rows) - 1
                yield rows, not barred or ink == {"|"} or (alike and not between)


def _without_labels(texts: list[str]) -> Iterator[tuple[list[str], bool]]:
    """With and without the numbers or letters that count the rows, up or down."""
    if any("_|" in text and re.search(r"(?:^|[_|])[XOxo]_\|", text) for text in texts):
        texts = [text.replace("_", " ") for text in texts]  # Underlined cells: _X_|___
    bare = texts
    for pattern in (LEFT_LABEL, RIGHT_LABEL):
        names = [label[1] for label in takewhile(bool, map(pattern.search, bare)) if label]
        least = 3 if pattern is RIGHT_LABEL and bare is texts else 2  # Two would often be chance.
        if len(names) == len(bare) >= least and (_in_sequence(names) or _in_sequence(names[::-1])):
            bare = [pattern.sub("", text) for text in bare]
            yield bare, True
    yield texts, False


def _mixes_blanks(rows: Sequence[Row]) -> bool:
    tokens = {token.strip().lower() for token in set[str]().union(*rows)}
    blanks = {token for token in tokens if meaning(token) in (EMPTY, *FILLERS)}
    numbers = {number for number in map(meaning, tokens) if isinstance(number, int)}
    noughts = numbers == {0} and "X" in map(meaning, tokens) and "O" not in map(meaning, tokens)
    return len(blanks) + bool(numbers and not noughts) > 1
