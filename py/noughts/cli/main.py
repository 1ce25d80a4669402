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

_EXAMPLES = """\
noughts check XO./.X./..O
noughts suggest X../.O./..X
noughts serve
noughts count --help"""

BAD_INPUT = 2
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A narrow encoding mustn't end the run.
    try:
        arguments = _parser(words[0] if words else "").parse_args(words or ["--help"])
        status: int = arguments.run(arguments)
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


def _parser(chosen: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="noughts",
        description="Exact, explained analysis of tic-tac-toe and of k in a row.",
        epilog=_epilog(_EXAMPLES),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, description=summary, formatter_class=parser.formatter_class
        )
        if name == chosen:  # Importing one command alone keeps start-up short.
            module = import_module(f"noughts.cli.{name}")
            module.configure(command)
            command.epilog = _epilog(module.EXAMPLES)
            command.set_defaults(run=module.run)
    return parser


def _epilog(examples: str) -> str:
    return "examples:\n" + textwrap.indent(examples, "  ")


def _fail(message: str, status: int) -> int:
    erase = "\r\x1b[K" if sys.stderr.isatty() else ""
    print(f"{erase}noughts: {message}", file=sys.stderr)
    return status
