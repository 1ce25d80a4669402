"""Lines of marks that don't say what they are. Every form that fits them is weighed."""

import re

from noughts.board import MAX_SIDE
from noughts.errors import LimitError, Message, Remedy
from noughts.notation.chooser import Attempt, Reading, counts_fit, is_sure
from noughts.notation.entry import Line, Options
from noughts.notation.feed import Feed
from noughts.notation.forms import several
from noughts.notation.forms.asides import is_aside, is_reply
from noughts.notation.forms.drawing import heading_width, is_rule, rule_lines
from noughts.notation.forms.line import slashed_rows
from noughts.notation.forms.rows import row_tokens
from noughts.notation.forms.several import SAMPLE, sure_drawing
from noughts.notation.forms.words import is_row, is_words, unwrapped
from noughts.notation.marks import all_cells, shows_blanks
from noughts.notation.memo import remembered

_MOST_LINES = 2 * MAX_SIDE + 3  # The rows, a rule round each, and coordinates.
_DRAWN = re.compile(r"\|.*\||\].*\[|[1-9]\d\W+[1-9]\d")
"""Bars or boxes between the cells, or blanks that are numbered past nine."""
_BLANK_LAST = re.compile(r"[,;] *[^\s\w,;]$|_$")
_SPACED_LABEL = re.compile(r"\s*(?:[A-Za-z] |[^\s,;]+ +(?:\S{1,2}\s+){3})[^,;]*$")
"""Outside a CSV, a label beside the cells may be a lettered edge, or one more cell."""


def weigh(
    feed: Feed, options: Options, many: bool, as_table: Reading | None
) -> tuple[list[Line], list[Attempt]]:
    """Take the passage at the head of the feed. `many` says that a batch is to be expected."""
    first = feed.take()
    # Past this many lines they can't be one square board, so a batch needn't wait for more.
    most = SAMPLE * (1 + min(len(row_tokens(first.text[:9000])), MAX_SIDE) // 11)
    lines = _extend(feed, [first], most)
    tabular = as_table and len(rule_lines(lines)) < 4  # Data has no rule under every row.
    batches = [as_table] if as_table and tabular else [*several.lined(lines, feed, options, many)]
    attempts: list[Attempt] = [*batches]
    if not attempts and (drawn := sure_drawing(lines, options) or _rejoined(feed, lines, options)):
        return lines, [drawn]
    long = len(lines) == most and not attempts
    stacked = [*several.stacked(lines, options, many, more=True)] if long else []
    if (len(lines) in (1, most) or many) and is_sure(attempts + stacked, options):
        return lines, attempts + stacked
    if len(_extend(feed, lines, _MOST_LINES + 1)) > _MOST_LINES:
        while len(lines) > 1:  # Pass over the rest of it.
            lines = _extend(feed, lines[-1:], _MOST_LINES)
        cause = f"The board that begins here is past the limit of {MAX_SIDE} rows. "
        raise LimitError(Message(cause, "If the lines are many boards, ", Remedy("size"), "."))
    if len(lines) > 1:
        drawings = several.one_drawing(lines, options)
        doubt = _doubt_about_list(lines, drawings, bool(as_table)) if len(lines) < most else 0
        attempts = [*(each._replace(doubt=max(each.doubt, doubt)) for each in batches), *drawings]
    if not is_sure(attempts, options):
        attempts += [*several.stacked(lines, options, many), *several.side_by_side(lines, options)]
    return lines, attempts


def _doubt_about_list(lines: list[Line], drawings: list[Attempt], labelled: bool) -> int:
    """The doubt that lines are a board each. It matches the drawing's where we should ask."""
    first, last = lines[0].text, lines[-1].text
    alternate = ({text for _, text in lines[start::2]} for start in (0, 1) if lines[start + 2 :])
    padded = any(len(t) == 1 and re.fullmatch(r"[\W_]*\|[\W_]*", min(t)) for t in alternate)
    if padded or len(rule_lines(lines)) > 1:
        return 3
    readings = [found for found in drawings if isinstance(found, Reading)]
    if not (drawn := min(readings, key=lambda reading: reading.rank, default=None)):
        return 0
    headed = heading_width(first) and not re.search("[,;\t]", first)
    # A list may have a label or a few impossible boards, so those count only in a possible game.
    impossible = sum(not counts_fit(row) for row in drawn.grid.row_texts())
    blank_label = drawn.size[1] == 10 and any(_BLANK_LAST.search(text) for _, text in lines)
    odd_label = labelled and (blank_label or _SPACED_LABEL.match(last))
    wide = drawn.size[1] > 10 and drawn.doubt < 2
    hint = odd_label or wide or impossible > max(2, len(lines) / 2)
    evident = headed or _DRAWN.search(last) or (hint and counts_fit(drawn.grid.cells))
    return max(1, drawn.rank) if evident else 0


def _extend(feed: Feed, lines: list[Line], most: int) -> list[Line]:
    """Add the passage's next lines to these. They may be evenly spaced by empty lines."""
    while len(lines) < most:
        gap = 0
        while (line := feed.peek(gap)) and not line.text and gap < 3:
            gap += 1
        if not line or not _continues(line.text, lines):
            break
        first = len(lines) == 1 or (len(lines) == 2 and heading_width(lines[0].text))
        even = first or lines[-1].number - lines[-2].number == gap + 1
        even = even and (not gap or is_row(line.text))
        if gap and (not even or _begins_another(line, feed.peek(gap + 1), lines)):
            break
        lines.append([feed.take() for _ in range(gap + 1)][-1])
    return lines


def _begins_another(line: Line, below: Line | None, above: list[Line]) -> bool:
    """After a gap, it does if a row lies right below it. A divider there only ends this board."""
    if not (below and _continues(below.text, [line])):
        return False
    return below not in rule_lines([*above[:SAMPLE], line, below])


def _rejoined(feed: Feed, lines: list[Line], options: Options) -> Reading | None:
    """The square board that these lines begin, if only empty lines part them from its rest."""
    taken, joined = list[Line](), list(lines)
    rows = sum(not (is_rule(text) or heading_width(text)) for _, text in lines[:SAMPLE])
    while len(joined) < SAMPLE and (more := feed.sample(1)) and _continues(more[0].text, joined):
        taken += iter(feed.take, more[0])
        if any(is_blank_row(text, joined[-1].text) for _, text in taken if not text.strip()):
            feed.put_back(more)
            break
        taken += _extend(feed, more, SAMPLE)
        joined += more
        if rows and (sure_drawing(more, options) or (rows > 1 and len(more) == len(lines))):
            break  # Those are another board.
        if reading := sure_drawing(joined, options):
            return reading
    feed.put_back(taken)
    return None


def _continues(text: str, above: list[Line]) -> bool:
    last = above[-1].text
    if not text.strip():
        return is_blank_row(text, last) and is_blank_row(text, above[0].text)
    if len(above) > 2 and is_aside(text, above[-2:]):
        return False
    if not _stands_apart(text):
        is_label = text.isdecimal() and len(above) - int(text[:4]) in (0, 1)  # Of a trimmed row.
        return not is_reply(text, last) or (is_label and heading_width(above[0].text) > 2)
    # Something shaped like the rows above it is a row with mistakes, not a remark.
    if text.count("|") == last.count("|") > 1:
        return len(text) <= len(last) + 1
    return len(text) == len(last) > len(above) and text.isalpha() and text.lower() != "end"


@remembered
def _stands_apart(text: str) -> bool:
    notation = slashed_rows(inner := unwrapped(text)) and re.search(r"[\w.]", text)
    prompted = len(text) > len(inner) + 16 and text.endswith(inner)
    other_form = re.search(r"[\[({<]", text) and not is_row(text)
    return bool(notation or prompted or other_form or is_words(text))


def is_blank_row(spaces: str, neighbour: str) -> bool:
    """Whether a line of white space is a row of blanks, judging by a row beside it."""
    if "\t" in spaces:
        cells = neighbour.split("\t")
        unwritten = not shows_blanks(neighbour) or not all(map(str.strip, cells))
        return unwritten and spaces.count("\t") == len(cells) - 1 and all_cells(cells)
    alike = len(spaces) == len(neighbour) > 1
    return alike and all_cells(neighbour) and not shows_blanks(neighbour.replace("0", ""))
