"""Python objects as text, for the trip between the two workers."""

import pickle
import zlib
from base64 import b64decode, b64encode
from typing import Any


def pack(value: object) -> str:
    """Compressed, because it passes through the main thread, which megabytes would stall."""
    return b64encode(zlib.compress(pickle.dumps(value), 1)).decode()


def unpack(text: str) -> Any:
    """For text from `pack` in this page's own workers, never from a link or a file."""
    return pickle.loads(zlib.decompress(b64decode(text)))
