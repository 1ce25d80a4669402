"""An HTML page, and the scripts that it runs."""

import posixpath
import re
from collections.abc import Mapping
from typing import Final, NamedTuple

PAGE_SUFFIXES: Final = (".html", ".htm")

_START: Final = re.compile(r"\s*<(!doctype|html|head|body)\b", re.IGNORECASE)
_COMMENT_OR_SCRIPT: Final = re.compile(
    r"<!--.*?(?:-->|\Z)|<script\b([^<>]*)>(.*?)(?:</script\s*>|\Z)", re.DOTALL | re.IGNORECASE
)
_NOT_CODE: Final = re.compile(r"""\btype=["']?[\w/+-]*(json|template|importmap|html)""", re.I)
_LIBRARY: Final = re.compile(
    r"//|\.min\.js$|(^|/)(jquery|bootstrap|p5|lodash|underscore|modernizr)([.-][^/]*)?\.js$", re.I
)
_SOURCE: Final = re.compile(
    r"""\bsrc\s*=\s*["']?(?:\{[{%][^{}]*["'](?=[^"']+\.js))?([^"'?\s\0]+)"""
)
"""With any call that a server's template wraps it in."""
_REACT: Final = re.compile(r"""(from|require\()\s*["']react(-dom[\w/]*)?["']""")
_ASKING: Final = re.compile(r"""["'](node:)?readline|\bprompt\(|process\.stdin""")
_DRAWING: Final = re.compile(r"""\bdocument\b|\$\(|["']react["']|createCanvas""")


class Script(NamedTuple):
    """One that is written in the page has its `text`, on the lines that it has there."""

    file: str
    is_module: bool
    text: str = ""


def is_page(text: str, filename: str) -> bool:
    return filename.lower().endswith(PAGE_SUFFIXES) or bool(_START.match(text))


def is_named_alike(path: str, other: str) -> bool:
    """For a script that isn't where its page says: a server, a build or Windows would find it."""
    return posixpath.basename(path).lower() == posixpath.basename(other).lower()


def uses_react(source: str) -> bool:
    return bool(_REACT.search(source))


def page_among(files: Mapping[str, str]) -> tuple[str, str]:
    """The name and the text of the first HTML file, or of a page for a React app.

    A game for the terminal has the name of the file that asks for input, and no text.
    """
    code = {name: text for name, text in files.items() if not is_page(text, name)}
    asking = [name for name, text in code.items() if _ASKING.search(text)]
    if asking and not any(map(_DRAWING.search, code.values())):
        return asking[0], ""
    for name, text in files.items():
        if is_page(text, name):
            return name, text
    if not (app := {name: text for name, text in files.items() if uses_react(text)}):
        return "", ""
    name = next((name for name in app if "react-dom" in app[name]), next(iter(app)))
    ids = re.findall(r"""(?:getElementById\(\s*["']|querySelector\(\s*["']#)([\w-]+)""", app[name])
    return name, "".join(f'<div id="{each}"></div>' for each in ids[-1:]) or "<div></div>"


def library_addresses(html: str) -> str:
    """Those of the scripts that are not loaded, run together in lower case."""
    sources = (_SOURCE.search(tag[1] or "") for tag in _COMMENT_OR_SCRIPT.finditer(html))
    found = (source[1] for source in sources if source and _LIBRARY.search(source[1]))
    return " ".join(re.sub(r"[-_.]", "", address).lower() for address in found)


def scripts_of(html: str) -> list[Script]:
    """The page's own, in the order in which they run."""
    found: list[Script] = []
    for tag in _COMMENT_OR_SCRIPT.finditer(html):
        if (attributes := tag[1]) is None or _NOT_CODE.search(attributes):
            continue
        is_module = bool(re.search(r"""type=["']?module""", attributes))
        if not (source := _SOURCE.search(attributes)):
            lines_before = "\n" * html.count("\n", 0, tag.start(2))
            found.append(
                Script(f"script {len(found) + 1} of its page", is_module, lines_before + tag[2])
            )
        elif not _LIBRARY.search(source[1]):
            found.append(Script(source[1].lstrip("/"), is_module))
    return sorted(found, key=lambda script: script.is_module)
