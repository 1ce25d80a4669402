"""Start the harness: in this worker on the page, and otherwise in Node.js."""

import json
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from typing import Any, Final

from noughts.audit.guard import CodeError, Failure, overtime
from noughts.errors import SettingError

Message = dict[str, Any]
Send = Callable[[Message], Message]

_PARTS: Final = (
    "clock events draws page react node scopes loading "
    "markup tree elements firing jquery lodash p5 rendering router window "
    "boards shortcuts clicking levels menus terminal requests"
)
_SPARE_SECONDS: Final = 10.0
_ROOM_FOR_NEW_OBJECTS: Final = "--max-semi-space-size=64"  # A page is built for each question.
_LINE_BY_LINE: Final = """
const fs = require("fs"), out = process.stdout, evaluate = eval;
let serve = process.argv[1] && evaluate(fs.readFileSync(process.argv[1], "utf8"));
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  if (serve) out.write(serve(line) + "\\n");
  else serve = evaluate(JSON.parse(line));
});
"""

_evaluators: list[Callable[[str], Callable[[str], str]]] = []


def run_here(evaluate: Callable[[str], Callable[[str], str]]) -> None:
    """For a browser's worker, which hands over its own `eval`."""
    _evaluators[:] = [evaluate]


def harness() -> str:
    """An expression for a function from a request to its reply, each a line of JSON."""
    folder = files(__package__) / "harness"
    parts = "\n".join((folder / f"{part}.js").read_text("utf-8") for part in _PARTS.split())
    return f"(() => {{\n{parts}\nreturn serve;\n}})()"


def node() -> str:
    if not (found := shutil.which("node") or shutil.which("nodejs")):
        raise SettingError(
            "JavaScript needs Node.js, and there is no `node` on the PATH. "
            "Install it from nodejs.org, or use Test my code on the page."
        )
    return found


def node_server(*file: str) -> list[str]:
    """The command that answers lines with the function in a file, or else in its first line."""
    return [node(), _ROOM_FOR_NEW_OBJECTS, "-e", _LINE_BY_LINE, *file]


@contextmanager
def started() -> Iterator[Send]:
    if _evaluators:
        serve = _evaluators[0](harness())
        yield lambda message: json.loads(serve(json.dumps(message)))
        return
    from noughts.audit.runners.process import Conversation  # The page has no processes.

    def send(message: Message) -> Message:
        process.say(json.dumps(message))
        try:
            reply: Message = json.loads(process.hear(message["seconds"] + _SPARE_SECONDS))
        except TimeoutError:
            raise Lost(overtime(message["seconds"])) from None
        except (EOFError, ValueError):
            raise Lost(Failure("The code crashed Node.js, or ran out of memory.")) from None
        return reply

    process = Conversation(node_server())
    try:
        process.say(json.dumps(harness()))
        yield send
    except Lost as lost:
        raise CodeError(lost.args[0]) from None
    finally:
        process.end()


class Lost(Exception):
    """Node.js is past answering. Not a `CodeError`, as the fitting would carry on after one."""
