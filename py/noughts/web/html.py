"""The one builder of markup. Whatever it is given is escaped, unless it built it."""

from collections.abc import Iterable
from typing import TypeAlias

_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})
_VOID = frozenset({"br", "hr", "img", "input", "wbr"})


class Html(str):
    """Markup that is safe to put in the page."""

    __slots__ = ()


Child: TypeAlias = str | int | Iterable["Child"] | None
"""Text, markup, or any nesting of them. None and booleans give nothing."""


def join(*children: Child) -> Html:
    parts: list[str] = []
    for child in children:
        if isinstance(child, Html):
            parts.append(child)
        elif isinstance(child, str):
            parts.append(child.translate(_ESCAPES))
        elif child is not None and not isinstance(child, bool):
            parts.append(str(child) if isinstance(child, int) else join(*child))
    return Html("".join(parts))


def el(selector: str, /, *children: Child, **attributes: object) -> Html:
    """An element: `el("p.note.quiet", "Hello", aria_label="Greeting")`.

    In an attribute's name `_` becomes `-`, and a closing one is dropped (`for_`). `class_` adds
    to the selector's classes. None and False leave an attribute out, except that ARIA states
    are spelt "true" and "false".
    """
    tag, *classes = selector.split(".")
    if extra := attributes.pop("class_", None):
        classes.append(str(extra))
    opening = f' class="{" ".join(classes).translate(_ESCAPES)}"' if classes else ""
    for key, value in attributes.items():
        name = key.rstrip("_").replace("_", "-")
        if isinstance(value, bool) and name.startswith("aria-"):
            value = "true" if value else "false"
        if value is True:
            opening += f" {name}"
        elif value is not None and value is not False:
            opening += f' {name}="{str(value).translate(_ESCAPES)}"'
    if tag in _VOID:
        return Html(f"<{tag}{opening}>")
    content: str = join(*children)
    if tag in ("textarea", "pre") and content.startswith("\n"):
        content = "\n" + content  # The HTML parser drops one opening line break.
    return Html(f"<{tag}{opening}>{content}</{tag}>")
