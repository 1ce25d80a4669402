"""Shortcuts that the page's Python takes from its first moment, as its `sitecustomize`.

They hold only where every module is precompiled, so users' code, which gets the whole library,
runs without them.
"""

import marshal
import zipimport
from typing import Any


def compiled_filename(importer: zipimport.zipimporter, name: str) -> str:
    """zipimport's own version unpacks the whole module for this, and then again to run it."""
    ending = "/__init__.pyc" if importer.is_package(name) else ".pyc"
    return f"{importer.archive}/{importer.prefix}{name.rpartition('.')[2]}{ending}"


def run_dataclass_source(source: str, scope: dict[str, Any], names: dict[str, Any]) -> None:
    """A dataclass writes its methods as source text. The build has compiled the engine's."""
    try:
        compiled = __import__("dataclass_methods").COMPILED[source]
    except (ImportError, KeyError):
        exec(source, scope, names)
    else:
        exec(marshal.loads(compiled), scope, names)


if __name__ == "sitecustomize":
    zipimport.zipimporter.get_filename = compiled_filename  # type: ignore[method-assign, assignment]
    vars(__import__("dataclasses"))["exec"] = run_dataclass_source
