"""Choose the command, run it, and turn its failures into messages and exit statuses.

A command's module has `EXAMPLES`, `configure(parser)` and `run(arguments) -> exit status`.
"""

import argparse
import io
import os
import sys
import textwrap
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from noughts.cli.parsing import CommandParser
from noughts.errors import NoughtsError

COMMANDS = {
    "check": "Say whether boards can arise in play, and if not, why.",
    "suggest": "Suggest a move, with the reason and the value of every move.",
    "solve": "Prove a board won, drawn or lost under perfect play.",
    "mdp": "Solve the game as a Markov decision process, and export it.",
    "count": "Count arrangements of marks up to symmetry, by Burnside's lemma.",
    "census": "Count the positions and games of real play.",
    "audit": "Grade your own bot or validator exactly.",
    "serve": "Build the page and serve it on this computer.",
    "build": "Build the page as a self-contained static site.",
}

_SUMMARY = "Exact, explained analysis of tic-tac-toe and of k in a row."
_EXAMPLES = """\
noughts check XO./.X./..O
noughts suggest X../.O./..X
noughts serve
noughts count --help"""

BAD_INPUT = 2
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if sys.stderr is None:  # Closed. `print` would put messages among the answers instead.
        sys.stderr = io.StringIO()
    if sys.stdout is None:
        return _fail("Standard output is closed.", BAD_INPUT)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A narrow encoding mustn't end the run.
    try:
        status = _run(words)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes again at exit, and would complain about the same pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except NoughtsError as error:
        return _fail(str(error), BAD_INPUT)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        return _fail(f"{place}{error.strerror or error}.", BAD_INPUT)
    except KeyboardInterrupt:
        return _fail("Stopped.", INTERRUPTED)
    return status


def _run(words: list[str]) -> int:
    if not words or words[0] == "help":
        words = [*words[1:2], "--help"]
    name, *rest = words
    if name not in COMMANDS:
        _refuse_or_help(name)
    module = import_module(f"noughts.cli.{name}")  # One command alone keeps start-up short.
    parser = _parser(f"noughts {name}", COMMANDS[name], module.EXAMPLES)
    module.configure(parser)
    status: int = module.run(parser.parse_words(rest))
    return status


def _refuse_or_help(word: str) -> NoReturn:
    parser = _parser("noughts", _SUMMARY, _EXAMPLES)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    if word in ("-h", "--help"):
        parser.print_help()
        parser.exit()
    parser.error(f"{word[:40]!r} is not a command. Begin with one of {', '.join(COMMANDS)}.")


def _parser(name: str, summary: str, examples: str) -> CommandParser:
    return CommandParser(
        prog=name,
        description=summary,
        epilog="examples:\n" + textwrap.indent(examples, "  "),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )


def _fail(message: str, status: int) -> int:
    erase = "\r\x1b[K" if sys.stderr.isatty() else ""
    print(f"{erase}noughts: {message}", file=sys.stderr)
    return status
