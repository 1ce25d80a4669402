"""Lines of text from whatever holds them, in whichever encoding, a piece at a time."""

import codecs
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from noughts.errors import NotationError
from noughts.notation.entry import MAX_CHARACTERS, too_long

_PIECE = 1 << 16
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or a workbook",
    b"\xd0\xcf\x11\xe0": "a workbook",
    b"\x1f\x8b": "compressed",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x93NUMPY": "a binary NumPy file",
}
_CONTROLS = frozenset(map(chr, range(32))) - frozenset("\t\n\v\f\r\x1b")


def holds_text(source: object) -> bool:
    return isinstance(source, str | bytes | bytearray | memoryview) or hasattr(source, "read")


def text_of(source: object) -> str:
    if holds_text(source):
        return "\n".join(lines_of(source))
    try:
        return str(source.tolist() if hasattr(source, "tolist") else source)
    except (RecursionError, ValueError):
        raise NotationError("The list is nested too deeply, or holds too long a number.") from None


def lines_of(source: object) -> Iterator[str]:
    """The lines of a string, bytes or an open file, without their endings."""
    return chain.from_iterable(line_batches(source))


def line_batches(source: object) -> Iterator[list[str]]:
    """Lines, as many at a time as have arrived."""
    unfinished: list[str] = []
    length, after_return = 0, False
    for piece in filter(None, _text_pieces(source)):
        text = piece.removeprefix("\n") if after_return else piece
        after_return = piece.endswith("\r")
        if "\r" in text:
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        lines = text.replace("\ufeff", "").split("\n")
        unfinished.append(lines[0])
        length += len(lines[0])
        if length > MAX_CHARACTERS:
            raise too_long("The line")
        if len(lines) > 1:
            lines[0] = "".join(unfinished)
            unfinished, length = [lines[-1]], len(lines[-1])
            yield lines[:-1]
    if length:
        yield ["".join(unfinished)]


def _text_pieces(source: object) -> Iterator[str]:
    if isinstance(source, str):
        return (source[start : start + _PIECE] for start in range(0, len(source), _PIECE))
    if isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source)
        return _decoded(data[start : start + _PIECE] for start in range(0, len(data), _PIECE))
    # `read1` hands over what a pipe holds now, without waiting for a whole piece.
    read = partial(getattr(source, "read1", None) or source.read, _PIECE)  # type: ignore[attr-defined]
    try:
        first = read()
    except UnicodeError:
        raise NotationError(
            "The file isn't in the encoding it was opened with; use 'rb'."
        ) from None
    if not first:
        return iter(())
    pieces = chain([first], iter(read, first[:0]))
    return pieces if isinstance(first, str) else _decoded(pieces)


def _decoded(pieces: Iterable[bytes]) -> Iterator[str]:
    pieces = iter(pieces)
    start = b""
    while len(start) < 4 and (piece := next(pieces, b"")):
        start += piece
    for signature, kind in _NOT_TEXT.items():
        if start.startswith(signature):
            raise NotationError(f"The file is {kind}, not text. Save the boards as CSV or text.")
    encoding = _encoding(start)
    codecs.register_error("noughts.western", _as_western)
    errors = "noughts.western" if encoding == "utf-8" else "replace"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    opening = decoder.decode(start)
    # Text may have a stray control character, or be padded with one, but hasn't many kinds.
    if len(_CONTROLS.intersection(opening[:4096])) > 4:
        raise NotationError("The file is binary, not text. Save the boards as CSV or text.")
    yield opening
    yield from map(decoder.decode, pieces)
    yield decoder.decode(b"", final=True)


def _encoding(start: bytes) -> str:
    """By the byte order mark, or by where plain characters leave zero bytes."""
    for encoding in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        if start.startswith("\ufeff".encode(encoding)):
            return encoding
    zeros = "".join("c" if byte else "0" for byte in start[:4])
    patterns = {"c000": "utf-32-le", "000c": "utf-32-be", "c0c0": "utf-16-le", "0c0c": "utf-16-be"}
    return patterns.get(zeros, "utf-8")


def _as_western(error: UnicodeError) -> tuple[str, int]:
    """Bytes that aren't UTF-8 most likely come from Windows in western Europe or America."""
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end
