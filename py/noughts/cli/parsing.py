"""A command's parser: boards may begin with a dash, and may stand among the options."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from noughts.errors import SettingError

# A dash is a common blank, and the sign of a fraction. argparse knows only plain numbers like -2.
_DASHED_VALUE = r"(?!--$|-\d*\.?\d+$)-(?:[-XxOo0-9._/, ]+$|[^=]*[\n/|])"
_SHIELD = "\0"
"""Put before such a value, so that it isn't taken for an option. No real argument can hold it."""


class CommandParser(argparse.ArgumentParser):
    def parse_words(self, words: Sequence[str]) -> argparse.Namespace:
        shielded = [_SHIELD + word if self._is_dashed_value(word) else word for word in words]
        # Intermixed parsing loses the meaning of --, after which there are no options anyway.
        parse = self.parse_args if "--" in words else self.parse_intermixed_args
        parsed = vars(parse(shielded))
        return argparse.Namespace(**{name: _unshielded(value) for name, value in parsed.items()})

    def error(self, message: str) -> NoReturn:
        """The cause comes first and alone, where argparse would bury it under the usage."""
        cause = message.replace(_SHIELD, "").replace(repr(_SHIELD).strip("'"), "")
        cause = re.sub(r"invalid int value: (.*)", r"\1 is not a whole number", cause)
        cause = re.sub(r"invalid float value: (.*)", r"\1 is not a number", cause)
        raise SettingError(f"{cause}\nFor the options, see: {self.prog} --help")

    def _is_dashed_value(self, word: str) -> bool:
        looks_so = re.match(_DASHED_VALUE, word)
        return bool(looks_so) and word not in re.findall(r"--\w+", self.format_usage())


def _unshielded(value: object) -> object:
    if isinstance(value, list):
        return [_unshielded(item) for item in value]
    if isinstance(value, str | Path):
        return type(value)(str(value).removeprefix(_SHIELD))
    return value
