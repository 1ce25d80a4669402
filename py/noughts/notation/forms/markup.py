"""What comes from the web: HTML tables, our own SVG pictures, and our own links."""

import re
from collections.abc import Iterable
from html.parser import HTMLParser
from urllib.parse import parse_qsl

from noughts.errors import NotationError
from noughts.notation.entry import Entry, Line, Options, Reader, unreadable
from noughts.notation.feed import Feed
from noughts.notation.forms.values import ValueReader
from noughts.notation.marks import tidied

LINK = r"(?:[#?](?:\w+=[^\s&#]*&)*|&)board=[^\s)>\]\"']+"
_DOCUMENT = re.compile(r"<(?:table|tr|svg|html|pre|div|p\b|body|meta|google|[!?])", re.I)
_HIDDEN = ("style", "script", "title", "caption", "svg")


def links(feed: Feed, options: Options, read: Reader) -> Iterable[Entry]:
    """A link's fields are those of a JSON object. Only the board may end in a full stop."""
    number, text = feed.take()
    for link in re.findall(LINK, text, re.I):
        fields = parse_qsl(link[1:])
        record = {name: v if name.lower() == "board" else v.rstrip(".,;!?") for name, v in fields}
        yield from ValueReader(options, read).entries(record, number)


def markup(feed: Feed, options: Options, read: Reader) -> Iterable[Entry]:
    first = feed.sample(1)[0]
    # A document runs to the end of the text; a stray tag spoils only its own line.
    whole = bool(_DOCUMENT.search(first.text))
    lines = feed.gather(lambda _: whole, "The HTML")
    page, source = _Page(first.number), "\n".join(line.text for line in lines)
    if source.count("<") > source.count(">") + 100:  # The parser would take quadratic time.
        raise NotationError("The HTML has tags that never close.")
    try:
        page.feed(source)
        page.close()
    except (AssertionError, ValueError):  # The parser's ways of refusing broken markup.
        raise NotationError("The HTML is malformed.") from None
    page.end_row()
    shown = (Line(first.number, text) for text in tidied("".join(page.text)).split("\n"))
    entries = [e for part in [*filter(None, page.parts)] or [[*shown]] for e in read(part, options)]
    return entries or [unreadable("The HTML has no table in it.", first.number)]


class _Page(HTMLParser):
    """`parts` has each table as a drawn grid and each picture as notation."""

    def __init__(self, first_line: int) -> None:
        super().__init__()
        self.parts: list[list[Line]] = [[]]
        self.text: list[str] = []
        self._row: list[list[str]] = []
        self._offset, self._row_line = first_line - 1, first_line
        self._hidden_by = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        line, attributes = self.getpos()[0] + self._offset, dict(attrs)
        if tag == "svg" and (board := attributes.get("data-board")):
            self.parts += [[Line(line, board)], []]
        if tag in _HIDDEN:
            self._hidden_by = self._hidden_by or tag
        elif tag in ("table", "tr"):
            self.end_row()
            self._row_line = line
            self.parts += [[]] * (tag == "table")
        elif tag in ("td", "th"):
            self._row.append([])
        elif tag in ("img", "input"):
            self.handle_data(attributes.get("alt") or attributes.get("value") or "")
        elif tag == "br":
            self.text.append("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag == self._hidden_by:
            self._hidden_by = ""
        elif tag in ("table", "tr"):
            self.end_row()
        elif tag in ("p", "div"):
            self.text.append("\n")

    def handle_data(self, data: str) -> None:
        if not self._hidden_by:
            (self._row[-1] if self._row else self.text).append(data)

    def end_row(self) -> None:
        if self._row:
            texts = (tidied("".join(cell)).replace("|", "!") for cell in self._row)
            cells = (" ".join(text.split()) for text in texts)
            drawn = f"| {' | '.join(cells)} |", "+---" * len(self._row) + "+"
            self.parts[-1] += [Line(self._row_line, text) for text in drawn]
            self._row = []
