"""Read a pickle of plain data, or a .npy file. Nothing that it names is imported or called."""

import ast
import io
import pickle
import struct
import sys
from collections.abc import Callable
from typing import Any, Final

from noughts.errors import NotationError
from noughts.notation.marks import meaning

_FORMATS: Final = {"f8": "d", "f4": "f", "f2": "e", "b1": "?", "i8": "q", "i4": "i", "i2": "h"} | {
    "i1": "b",
    "u8": "Q",
    "u4": "I",
    "u2": "H",
    "u1": "B",
}
_NPY: Final = b"\x93NUMPY\x01\x00"


def is_pickle(data: bytes) -> bool:
    """By how a pickle of protocol 2 or later begins, a dict of protocol 0 or 1, or a .npy."""
    return data.startswith((b"\x80", b"(dp", b"}q", b"ccollections\n", _NPY))


def read_pickle(data: bytes) -> object:
    try:
        if data.startswith(_NPY):
            return _saved_array(data[len(_NPY) :])
        return _Unpickler(io.BytesIO(data), encoding="latin-1").load()
    except NotationError:
        raise
    except Exception:  # The documentation of `pickle` sets no limit on what bad data raises.
        raise NotationError("The pickle is damaged or cut short.") from None


class _Number:
    """In place of a NumPy dtype."""

    def __init__(self, code: str, *_: object) -> None:
        self._code, self._order = code, "<"

    def __setstate__(self, state: tuple[object, ...]) -> None:
        self._order = ">" if state[1] == ">" else "<"

    def unpack(self, data: bytes | str | list[object]) -> list[object]:
        if isinstance(data, list):
            return data
        data = data.encode("latin-1") if isinstance(data, str) else data
        if self._code.startswith("U"):
            width = 4 * int(self._code[1:])
            cut = (data[start : start + width] for start in range(0, len(data), width))
            return [text.decode("utf-32-le").rstrip("\0") for text in cut]
        return [item for (item,) in struct.iter_unpack(self._order + _FORMATS[self._code], data)]


class _Array(list[object]):
    """In place of a NumPy array: its items, in rows if it has more than one dimension."""

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        _, shape, number, by_columns, data = state
        items = number.unpack(data)
        if shape[:9] == (3,) * 9 and not by_columns:  # An axis for each cell, then the moves.
            shape = (3**9, *shape[9:])
        if len(shape) < 2:
            self.extend(items)
        elif by_columns and len(shape) > 2:
            raise NotationError("The pickle holds an array in Fortran order. Save it in C order.")
        else:
            rows = min(shape[0], len(items))
            width = len(items) // max(rows, 1)
            starts = range(0, len(items), width)
            cut = [items[row::rows] for row in range(rows)] if by_columns else []
            self.extend(cut or [items[start : start + width] for start in starts])


def _from_buffer(data: bytes, number: _Number, shape: tuple[int, ...], order: str) -> _Array:
    array = _Array()
    array.__setstate__((1, shape, number, order == "F", data))
    return array


def _saved_array(data: bytes) -> object:
    """After its header come the numbers, or a pickle if it holds a dict."""
    end = 2 + int.from_bytes(data[:2], "little")
    header = ast.literal_eval(data[2:end].decode("latin-1"))
    if header["descr"] == "|O":
        return _Unpickler(io.BytesIO(data[end:]), encoding="latin-1").load()
    order = "F" if header["fortran_order"] else "C"
    return _from_buffer(data[end:], _Number(header["descr"].lstrip("<|")), header["shape"], order)


def _member(kind: object, name: str) -> object:
    """Early releases of Python 3.11 save an enum's member by its name, as in X or EMPTY."""
    return meaning(name) or name


_STAND_INS: Final[dict[tuple[str, str], Callable[..., object]]] = {
    ("collections", "defaultdict"): lambda *_: {},
    ("collections", "OrderedDict"): dict,
    ("collections", "Counter"): dict,
    ("functools", "partial"): lambda *_: _Attributes(),  # A defaultdict's factory.
    ("builtins", "getattr"): _member,
    ("_codecs", "encode"): lambda text, _: str.encode(text, "latin-1"),
    ("numpy", "dtype"): _Number,
    ("numpy", "scalar"): lambda number, data: _Number.unpack(number, data)[0],
    ("numpy", "_reconstruct"): lambda *_: _Array(),
    ("numpy", "_frombuffer"): _from_buffer,
}


class _Attributes(dict[object, object]):
    """In place of any other object, such as an agent with a table among its attributes."""

    def __setstate__(self, state: object) -> None:
        self.update(state if isinstance(state, dict) else {})


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> object:
        """A new object each time, since a pickle can set attributes on what it is given."""
        if stand_in := _STAND_INS.get((module.partition(".")[0], name)):
            return lambda *arguments: stand_in(*arguments)

        def refuse(*_: object) -> None:
            raise NotationError(
                f"The pickle would call {module}.{name}, and only plain data is read. "
                "Save the table as a dict of strings, tuples and numbers."
            )

        def made(kind: type[_Attributes], *given: object) -> object:
            """An enum's member is read as its value, and a named tuple as a plain one."""
            if not given or not name[:1].isupper() or module in sys.stdlib_module_names:
                return _Attributes.__new__(kind)
            return given if given[1:] else given[0]

        methods = {"__new__": made, "__init__": refuse, "__hash__": object.__hash__}
        return type("Named", (_Attributes,), methods)
