"""Lines of text from whatever holds them, in whichever encoding, a piece at a time."""

import codecs
from collections.abc import Iterator
from functools import partial
from io import BytesIO, IncrementalNewlineDecoder, StringIO
from itertools import chain
from json import detect_encoding
from typing import Any
from unicodedata import category

from noughts.errors import NotationError
from noughts.notation.entry import MAX_CHARACTERS, too_long

_PIECE = 1 << 16
_BINARY = "The file is binary, not text: a workbook, a zip archive or the like. Save it as CSV."


def holds_text(source: object) -> bool:
    return isinstance(source, str | bytes | bytearray | memoryview) or hasattr(source, "read")


def lines_of(source: object) -> Iterator[str]:
    """The lines of a string, bytes or an open file, without their endings."""
    return chain.from_iterable(line_batches(source))


def line_batches(source: object) -> Iterator[list[str]]:
    """Lines, as many at a time as have arrived."""
    unfinished, endings = "", IncrementalNewlineDecoder(None, translate=True)
    for piece in _text_pieces(source):
        lines = endings.decode(piece.replace("\r\r\n", "\n")).replace("\ufeff", "").split("\n")
        unfinished += lines[0]
        if len(unfinished) > MAX_CHARACTERS:
            raise too_long("The line")
        if len(lines) > 1:
            yield [unfinished, *lines[1:-1]]
            unfinished = lines[-1]
    if unfinished:
        yield [unfinished]


def _text_pieces(source: Any) -> Iterator[str]:
    if not hasattr(source, "read"):
        source = StringIO(source, newline="") if isinstance(source, str) else BytesIO(source)
    # `read1` hands over what a pipe holds now, without waiting for a whole piece.
    read = partial(getattr(source, "read1", None) or source.read, _PIECE)
    try:
        first = read()
        pieces: Iterator[Any] = chain([first], iter(read, first[:0]) if first else ())
        if isinstance(first, bytes):
            pieces = codecs.iterdecode(pieces, detect_encoding(first), "surrogateescape")
        for number, piece in enumerate(pieces):
            if not number and _is_binary(piece[:4096]):
                raise NotationError(_BINARY)
            yield piece
    except UnicodeError:
        raise NotationError("The file's encoding can't be read. Save it as UTF-8.") from None


def _is_binary(text: str) -> bool:
    """Text may have a stray control, private or unassigned character, but hasn't many kinds."""
    return sum(category(c) in ("Cc", "Co", "Cn") for c in set(text) - set("\t\n\v\f\r\x1b")) > 3
