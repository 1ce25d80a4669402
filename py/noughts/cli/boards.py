"""The boards that a command is given: as arguments, in a file, or on standard input."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import BinaryIO

from noughts.board import Grid
from noughts.cli import status
from noughts.cli.options import rules_from
from noughts.cli.streams import warn
from noughts.errors import NotationError, SettingError
from noughts.notation import Entry, read_boards, read_moves


def add_boards(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "boards", nargs="*", metavar="BOARD", help="a board such as XO./.X./..O, in any usual form"
    )
    parser.add_argument("--file", metavar="PATH", help="read boards from a file (- is the input)")
    parser.add_argument(
        "--moves", metavar="LIST", help="the board after these moves: '0 1 4' or 'a1 b1 b2'"
    )


def open_input(arguments: argparse.Namespace) -> AbstractContextManager[BinaryIO]:
    """The file named by `--file`, or else standard input."""
    if arguments.file not in (None, "-"):
        return open(arguments.file, "rb")
    if sys.stdin is None:
        raise SettingError("Give a board, or --file PATH: standard input is closed.")
    if sys.stdin.isatty():
        end = "Ctrl+Z and Enter" if sys.platform == "win32" else "Ctrl+D"
        warn(f"Type or paste boards, then press {end}.")
    return nullcontext(sys.stdin.buffer)


class GivenBoards:
    """Iterate for the grids, one at a time. Unreadable ones are reported and skipped.

    With `default`, a command given no board takes that one and leaves standard input alone.
    """

    def __init__(self, arguments: argparse.Namespace, default: Grid | None = None) -> None:
        ways = [bool(arguments.boards), arguments.file is not None, arguments.moves is not None]
        if sum(ways) > 1:
            raise SettingError("Give boards one way only: as arguments, --file or --moves.")
        self._arguments = arguments
        self._default = None if any(ways) else default
        self.unreadable = 0

    def __iter__(self) -> Iterator[Grid]:
        return (grid for grid, _ in self.with_entries())

    def with_entries(self) -> Iterator[tuple[Grid, Entry]]:
        """Each grid with its line and label."""
        found, last_note = False, ""
        for place, entry in self._entries():
            found = True
            if entry.note and entry.note != last_note:
                warn(f"{place}{entry.note}")
                last_note = entry.note
            if entry.grid:
                yield entry.grid, entry
            else:
                self.unreadable += 1
                warn(f"{place}{entry.error}")
        if not found:
            raise NotationError("There is no board in the input. Write one as XO./.X./..O.")

    def exit_status(self, any_invalid: bool = False) -> int:
        if self.unreadable:
            return status.BAD_INPUT
        return status.FAULT if any_invalid else status.DONE

    def _entries(self) -> Iterator[tuple[str, Entry]]:
        arguments = self._arguments
        if self._default:
            yield "", Entry(1, self._default)
        elif arguments.moves is not None:
            yield "", Entry(1, read_moves(arguments.moves, rules_from(arguments)).grid)
        elif arguments.boards and arguments.boards != ["-"]:
            yield from self._from_arguments(arguments.boards)
        else:
            with open_input(arguments) as stream:
                for entry in read_boards(stream, arguments.size):
                    yield "", entry

    def _from_arguments(self, words: list[str]) -> Iterator[tuple[str, Entry]]:
        size = self._arguments.size
        rows, columns = size or (3, 3)
        # Without quotes, the shell splits one board into its cells or its rows.
        if (len(words), {len(word) for word in words}) in (
            (rows * columns, {1}),
            (rows, {columns}),
        ):
            words = [("\n" if len(words) == rows else " ").join(words)]
        for number, word in enumerate(words, 1):
            place = f"Argument {number}: " if len(words) > 1 else ""
            # In a locale that can't decode them, emoji arrive as escaped bytes.
            entries = list(read_boards(word.encode(errors="surrogateescape"), size))
            if not any(entry.grid for entry in entries) and _is_file(word):
                cause = f"{word} is a file. To read it, write --file {word}"
                entries = [Entry(1, None, NotationError(cause))]
            for entry in entries or [Entry(1, None, NotationError("The board is empty."))]:
                yield place, entry


def _is_file(word: str) -> bool:
    try:
        return Path(word).is_file()
    except (OSError, ValueError):  # Too long or too odd to be a name.
        return False
