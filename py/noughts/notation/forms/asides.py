"""Lines that look like cells but belong to no board: typed replies, scores, counts and keys."""

import re

from noughts.board import EMPTY
from noughts.notation.entry import Line, Options
from noughts.notation.forms.drawing import heading_width, only_ruling
from noughts.notation.forms.rows import row_tokens
from noughts.notation.forms.words import NOT_A_BOARD, is_words
from noughts.notation.marks import all_cells, meaning

PROMPT = re.compile(r"[:?]\s*$|\b(?:enter|choose|pick|select|move|turn)\b", re.I)


def is_reply(text: str, neighbour: str) -> bool:
    """Whether the line is a number or two, as typed at a prompt, and no row like its neighbour."""
    if len(text) > 8 or not re.fullmatch(r" *\(?\d{1,2}(?:[ ,]+\d{1,2})?\)? {0,2}", text):
        return False
    noughts = not (text + neighbour).strip("Xx0 ,")
    alike = len(text) == len(neighbour) and (noughts or (" " in text) <= (" " in neighbour))
    near = neighbour.strip("-") and len(neighbour) < len(text) + 5
    numeric = near and re.fullmatch(r"[-0-2\s,]{2,17}", f"{text} {neighbour}")
    return not (alike or numeric)


def is_aside(text: str, near: list[Line]) -> bool:
    """Whether a short line, such as a score or a move, is no part of a drawing with bars."""
    if len(text) > 14 or "|" in text or not any(row.count("|") > 1 for _, row in near):
        return False
    tokens, marks = row_tokens(text), len(re.findall("[XOxo]", text))
    is_heading = heading_width(text) > (0 if text[0] == " " else 2)
    if marks > 2 or only_ruling(text) or is_heading or "/" in text:
        return False
    if all_cells(tokens):
        return len(tokens) == 1 or (len(tokens) == 2 and bool(re.search(r"\d", text)))
    return bool(re.search(r"\d|\w \w", text)) and not re.search(r"\]\W*\[|\.\.|__|--", text)


def answers(prompt: Line, line: Line, below: str) -> bool:
    """Whether the line is a mark or a move typed at a prompt, or a list under "Legal moves:"."""
    if re.fullmatch(r" ?(?:[XOxo]|\d[a-i]?|[a-i]\d)", line.text):
        return below[:1] not in tuple("XO.")
    under = prompt.number + 1 == line.number and NOT_A_BOARD.search(prompt.text[-80:])
    return bool(under and re.fullmatch(r"\s*[\[({][\W\d]*[\])}]\s*", line.text))


def is_key(lines: list[Line], near: list[Line]) -> bool:
    """Whether an empty board shows its cells' numbers, where the rows near it have other blanks."""
    if not any("8" in text for _, text in lines):
        return False
    rows = [text for _, text in near if not (is_words(text) or only_ruling(text))]
    cells = {meaning(token) for text in rows for token in row_tokens(text.strip("|"))}
    return EMPTY in cells and cells.isdisjoint(range(4, 10))


def is_count(lines: list[Line], options: Options) -> bool:
    """Whether the first line gives the number of boards that begin on the second."""
    count, below = lines[0].text, lines[-1].text
    if not re.fullmatch(r"(?! +123)\s*(0|[1-9]\d{0,7})\s*", count) or len(lines) < 2:
        return False
    if below.strip().isdigit():  # Digits above more digits are rows, unless those are longer.
        return len(below.strip()) > len(count.strip()) + 1
    row = len(count) == len(below) and (" " in count or re.match("123.*[4-6]", count + below))
    labelled_row = row or count.count("\t") >= options.cells
    return not labelled_row and (not is_words(below) or bool(re.search(r"[,;\t]|\d:?$", below)))
