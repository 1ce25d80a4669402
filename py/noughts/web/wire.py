"""Python objects as text, for the trip between the two workers."""

import pickle
from base64 import b64decode, b64encode
from typing import Any


def pack(value: object) -> str:
    return b64encode(pickle.dumps(value)).decode()


def unpack(text: str) -> Any:
    """For text from `pack` in this page's own workers, never from a link or a file."""
    return pickle.loads(b64decode(text))
