"""Words round boards, as in a log, a prompt or a chat message, and the boards among them."""

import re

from noughts.board import MAX_SIDE
from noughts.notation.forms.drawing import (
    LEFT_LABEL,
    RIGHT_LABEL,
    heading_width,
    only_ruling,
)
from noughts.notation.forms.line import is_whole
from noughts.notation.forms.rows import row_tokens
from noughts.notation.marks import all_cells, meaning
from noughts.notation.memo import remembered

REMARK = re.compile(
    r"\s*+(?:\#+ ?(?![a-z/0]+[!?,;\t]|[xo#]+\b)[a-z]{3}|//\s"  # But not a spreadsheet's #N/A.
    r"|.*\w\W*:\s*+$|(?:board|game|case|example|test|position)\W*+\d+\W*+$"
    r"|(?!3x5|4x6|6x8|7x9)[3-9]x[3-9]\s*$"  # A size, but not a row of numbered blanks.
    r"|(?:output|explanation|expected|result)\s*:|(?:import|from) \w|end\s*$"
    r"|([-_.~])\1+ *(?![xobe]+\b)[a-z]{3}.*\1\s*$|\W*y/n"
    r"|[xo](?:: | or | & | -> |,y|/[xo][?:]| = ?\d*\s*$| - \d+ +[xo] - )"
    r"|\d\d?/\d\d?/\d\d(?:\d\d)?\s*$"
    r"|(?=\w\w)\w*[^\W\dxobe_]\w* \?\s*$"  # A word and a question mark, as in French.
    r"|[^(]*[a-z]{2}\W*\([xo]\)[^(]*$|(?:\w+ = \w+\s*){2,9}$"  # Ann (X), and 7 = a1  8 = b1.
    r"|(?-i:[BE][a-z]+)\s*$)",  # Bob is no row.
    re.I,
)
NOT_A_BOARD = re.compile(
    r"(?:moves|actions|mask|avail|legal|free|choices|options|scores|values|prob)[\w ]*\W*$", re.I
)
"""The end of a caption that says that what follows is something else."""

_CAPTION = re.compile(
    r"(?:[^|]{0,200}(?![xXoO]{2})[^\W\d_]{2}[^|]{0,60}?(?:(?<!:):(?!:)|=)"
    r"|\s*\d{1,7}(?:[):]|\.?(?: ->)?(?= [\[(][^\])]*,))) ?(?=.*\S)"
)
_is_plain = re.compile(r"[XOxo._\-012 ,|+]*+").fullmatch
_MARK = r"[XO._\-?*b0-2]"
_BOARD = re.compile(
    rf"(?<![\w/.\-])(?:(?P<row>{_MARK}{{2,}}+)(?:/{_MARK}++)++|{_MARK}{{9,}}+)(?![\w/])"
    r"|(?<=[a-z]{2} )(?:[XO._-], ?){8}[XO._-](?![\w,])"
    r"|(?<=[\"'`])[XO /]{9,}+(?=[\"'`])|(?<![\w/])[XO ]{3}/[XO ]{3}/[XO ]{3}(?![\w/])",
    re.I,
)


@remembered
def unwrapped(text: str) -> str:
    """The line without a caption before it, a remark after it, or quotes round it."""
    if _is_plain(text):
        return text
    text = re.split(r"(?<=\S)\s++(?:#|//|<-+)\s+[^\W\d]{2}|(?<=[^\s:])   ++[A-Z][a-z]{2}", text)[0]
    if (caption := _CAPTION.match(text)) and not NOT_A_BOARD.search(caption[0]):
        text = text[caption.end() :]
    inner = text.strip().rstrip(",;")
    if row := re.fullmatch(r"\[([^\[\],'\" ]{3,}|[^\[\],]*\|[^\[\],]*)\]", inner):
        return f"|{row[1]}|" if "|" in inner else row[1]
    for quote in ('"""', "```", '"', "'", "`"):
        if inner[:1] == quote[0] == inner[-1:] and inner.count(quote) == 2:
            return inner[len(quote) : -len(quote)]
    return text


@remembered
def is_row(text: str) -> bool:
    """Whether the line is nothing but cells, perhaps with labels; or a rule or a heading."""
    if len(text) > 30 * MAX_SIDE:
        return False
    bare = LEFT_LABEL.sub("", text)
    tries = (unwrapped(text), bare, RIGHT_LABEL.sub("", bare).strip(" |"))
    cells = any((tokens := row_tokens(each)) and all_cells(tokens) for each in tries)
    only_a_label = bare != text and len(bare) > 1 and not bare.strip()
    return cells or only_a_label or bool(only_ruling(text) or heading_width(text))


@remembered
def is_words(text: str) -> bool:
    if _is_plain(text):
        return False
    inner = unwrapped(text)
    # After a caption, a mark or a few numbers are a reply or a score.
    captioned = re.search(r"[^\W\d]{2}", text[: max(0, text.rfind(inner))])
    slight = re.search("[1-9]|^[-=*_ ]*$", inner) or len(inner.replace(" ", "")) < 4
    row = re.search(r"(?i:row|board)\W*\d*\W*[:=].* .* |\|.*\|", text[:300])
    if NOT_A_BOARD.search(re.split(r"[\[({\d]", text[:300])[0]) and ":" in text and inner == text:
        return True
    if REMARK.match(text) or (captioned and slight and not row and not is_whole(inner, 9)):
        return True
    return not (is_row(text) or resembles_marks(inner))


@remembered
def resembles_marks(text: str) -> bool:
    """Whether the line is a try at a board or a row, as opposed to a title or a remark."""
    words = [word for word in re.split(r"[\s,;|/\[\](){}\"'+=*#~]+", text[:2000]) if word]
    cells = [word for word in words if meaning(word) is not None or all_cells(word)]
    others = "".join(word for word in words if word not in cells)
    letters = sum(character.isalpha() and character not in "xoXO" for character in others)
    marks = sum(len(word) if all_cells(word) and not word.isdigit() else 1 for word in cells)
    marks += sum(character in "xoXO._" for character in others)
    labelled = len(cells) >= 8 and len(words) - len(cells) < 3
    return not others or labelled or marks > max(letters, 1) * (1 + (letters > 2))


def boards_among(text: str, cells: int) -> tuple[list[str], str]:
    """The boards in a sentence or in a list of them, and the words that are left."""
    boards: list[str] = []

    def taken(match: re.Match[str]) -> str:
        board, row = match[0], match["row"]
        length = (len(row) + 1) * (board.count("/") + 1) - 1 if row else cells
        sentence = row or len(text.strip()) > len(board) + 3
        if sentence and " " not in board and not board[length:].strip(".?"):  # Its full stop.
            board = board[:length]
        marked = re.search("[XOxo]", board) or re.fullmatch("[012]{9,}|.{3,}/.{3,}/.{3,}", board)
        quoted_last = not board.strip() and match.end() + 1 == len(text.rstrip())
        if not (marked or quoted_last) or not ("/" in board or is_whole(board, cells)):
            return match[0]
        boards.append(board)
        return " "

    rest = _BOARD.sub(taken, text).strip(" \t,;|") if len(text) < 100_000 else text
    labelled = "/" in text and not re.search(r"[XOxo][XOxo.]|/|^[XOxo.]$", rest.rstrip("."))
    worded = labelled or not (resembles_marks(rest) or re.search("[XO.]/|/[XO.]{2}", rest))
    return boards * (worded if rest else len(boards) not in (1, 9)), rest
